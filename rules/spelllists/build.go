package spelllists

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
)

// The metrics of a build. Each total is followed by its parts, by spell level.
const (
	totalQuota     = 0
	totalKnown     = totalQuota + levels + 1
	rollsMade      = totalKnown + levels + 1
	specialtyKnown = rollsMade + 1
)

func buildExperiment() rules.Experiment {
	var metrics []rules.Metric
	titled := titles().Metrics
	for _, total := range [][2]string{{"quota", "the schedule allows"}, {"known", "the wizard knows"}} {
		name, what := total[0], total[1]
		metrics = append(metrics, rules.Metric{Name: name, Unit: "spells", Meaning: "Spells that " + what + "."})
		for level := 1; level <= levels; level++ {
			metrics = append(metrics, rules.Metric{
				Name: fmt.Sprintf("%s_%d", name, level), Title: fmt.Sprintf("%s of level %d", titled[name], level),
				Unit: "spells", Meaning: fmt.Sprintf("Spells of level %d that %s.", level, what),
			})
		}
	}
	return rules.Experiment{
		Name:  "build",
		About: "Grow one wizard's repertoire from the first experience level.",
		Metrics: append(metrics,
			rules.Metric{Name: "rolls", Unit: "rolls", Cost: true, Meaning: "Learning rolls made."},
			rules.Metric{Name: "specialty_known", Unit: "spells", Meaning: "Known spells that are of the specialty."},
		),
		Setup: setUpBuild,
	}
}

// A build is the growth of one wizard's repertoire.
type build struct {
	*training
	knowledge, experience int
	quotas                *[levels + 1][]int // by spell level and experience level

	traced [levels + 1][piles]int // spells learned, kept only for a trace to name
}

// growth is how far a build has come. Spell levels do not affect one another,
// so each is taken through all the experience levels before the next.
type growth struct {
	level, experience int32
	shelf
}

func setUpBuild(k *rules.Knobs) rules.Trial {
	reason := readReason(k)
	b := &build{knowledge: readKnowledge(k), experience: readExperience(k), training: readTraining(k)}
	b.quotas = b.schedule.allQuotas(reason, b.experience)
	return rules.Steps[growth]{Start: growth{level: 1, shelf: b.empty[1]}, Step: b.step, Finish: b.finish}.Trial()
}

// step draws one spell, or else goes on to an experience level that opens places.
func (b *build) step(r rules.Roller, g growth, t *rules.Tally) (growth, bool) {
	var h gained
	level := int(g.level)
	if g.open > 0 {
		b.draw(r, &g.shelf, &h, func(school relation) bool { return b.learns(r, b.knowledge, level, school, 0) })
	} else {
		for g.open == 0 && int(g.experience) < b.experience {
			g.experience++
			b.levelUp(r, &g.shelf, level, int(g.experience), b.quotas[level][g.experience], &h)
		}
	}
	b.tally(r, t, level, &h)
	switch {
	case g.open > 0 || int(g.experience) < b.experience:
		return g, false
	case level == levels:
		return growth{}, true
	}
	return growth{level: g.level + 1, shelf: b.empty[level+1]}, false
}

func (b *build) tally(r rules.Roller, t *rules.Tally, level int, h *gained) {
	learned := 0
	for p, spells := range h.learned {
		learned += spells
		if spells > 0 && r.Telling() {
			b.traced[level][p] += spells
		}
	}
	t.Add(totalKnown, learned)
	t.Add(totalKnown+level, learned)
	t.Add(specialtyKnown, h.learned[specialist]+h.learned[ownSignature])
	t.Add(rollsMade, h.rolls)
}

func (b *build) finish(r rules.Roller, _ growth, t *rules.Tally) {
	for level := 1; level <= levels; level++ {
		t.Add(totalQuota, b.quotas[level][b.experience])
		t.Add(totalQuota+level, b.quotas[level][b.experience])
	}
	if b.schedule.top < levels {
		t.Omit(totalQuota + levels)
		t.Omit(totalKnown + levels)
	}
	if r.Telling() {
		b.tellList(r)
	}
}

// tellList names the spells. Their dice come after all the others, so a traced
// trial has the same result as an untraced one.
func (b *build) tellList(r rules.Roller) {
	r.Tell("The spells of each kind were counted so far; now dice say which they are.")
	var list [levels + 1][]spell
	for level := range list {
		list[level] = b.name(r, level)
	}
	b.traced = [levels + 1][piles]int{}
	r.Tell(rules.Produced+"The spell list of a level %d specialist in %s", b.experience, b.outlook.specialty)
	for level := 1; level <= levels; level++ {
		if quota := b.quotas[level][b.experience]; quota > 0 {
			r.Tell(rules.Produced+"Level %d (%d of %d):", level, len(list[level]), quota)
		}
		for _, s := range list[level] {
			r.Tell(rules.Produced+"  %s (%s)", s.name, s.schools)
		}
	}
}

// name picks the learned spells of one level evenly from their piles.
func (b *build) name(r rules.Roller, level int) (known []spell) {
	var sorted [piles][]spell
	for _, s := range b.catalog[level] {
		if p, open := b.pileOf(s); open {
			sorted[p] = append(sorted[p], s)
		}
	}
	for p, spells := range sorted {
		for len(spells) > b.traced[level][p] && b.traced[level][p] > 0 {
			i := r.Roll("which spell", b.d(len(spells))) - 1
			known, spells = append(known, spells[i]), slices.Delete(spells, i, i+1)
			b.traced[level][p]--
		}
		// What is still owed is nothing, or the whole pile.
		known = append(known, spells[:b.traced[level][p]]...)
	}
	slices.SortStableFunc(known, func(a, b spell) int { return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) })
	return known
}
