package wizardry

import (
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// A wizard plays careers on the yardstick.
type wizard struct {
	yardstick *rules.Yardstick
	project   *project
	casting   *manipulation

	startingSpells, growth *dice.Dice
	restedMP, drainedMP    *formula.Formula
	amplifySize            float64 // spell levels for a point of Amplify
	roundRanks             int     // strike ranks in a round
	manner                 int     // percentiles for sound and gestures

	*sheet
	stage, rating, reach int
	preparation
}

// A sheet is what a wizard carries from stage to stage.
type sheet struct {
	intelligence, pow int
	book              []spell
}

type spell struct {
	level, manifest int
}

func newWizard(k *rules.Knobs, y *rules.Yardstick) *rules.Caster {
	w := &wizard{yardstick: y, sheet: rules.Sheet[sheet](y)}
	w.restedMP = k.Formula(rules.Knob{
		Name: "career_mp", Default: "pow + 2 * (stage - 1)", Vars: []string{"pow", "stage"}, Max: maxPoints,
		Origin: rules.Assumed, Common: true, Plausible: []string{"pow", "pow + 3 * (stage - 1)"},
		Meaning: "Magic points on a rested day. It grows because the text's own wizard spends 46 at once.",
	})
	w.drainedMP = k.Formula(rules.Knob{
		Name: "drained_mp", Default: "min(pow, rested)", Vars: []string{"pow", "stage", "rested"}, Max: maxPoints,
		Origin: rules.Borrowed, Plausible: []string{"min(pow, rested) // 2"},
		Meaning: "Magic points on the day after spending them all; rested is career_mp.",
	})
	w.amplifySize = k.Number(rules.Knob{
		Name: "amplify_size", Default: "0.5", Max: 100, Origin: rules.Assumed, Common: true, Plausible: []string{"0.25", "1"},
		Meaning: "Spell levels of size that a point of Amplify adds.",
	})
	w.growth = k.Dice(rules.Knob{
		Name: "manifest_growth", Default: "10", Max: percentile.MaxSkill, Percent: true,
		Origin: rules.Assumed, Common: true, Plausible: []string{"5", "20"},
		Meaning: "What each level adds to the Manifest of a spell already known, up to the rating.",
	}).Dice()
	manuscript := manuscripts().choose(k, rules.Knob{
		Name: "career_manuscript", Default: "description", Origin: rules.Assumed, Plausible: []string{none, "treatise"},
		Meaning: "The manuscript that comes with each offered spell.",
	})
	w.startingSpells = readStartingSpells(k)
	w.project, w.casting = readProject(k), readManipulation(k)
	w.project.aids = manuscript.bonus
	w.roundRanks = k.Whole(rules.Knob{
		Name: "round_ranks", Default: "10", Min: 1, Max: 1000, Origin: rules.Borrowed, Plausible: []string{"12"},
		Meaning: "Strike ranks in a round.",
	})
	w.manner = readSound(k).bonus + readGesture(k).bonus
	return &rules.Caster{
		Begin: w.begin, Advance: w.advance,
		Reach: func() int { return w.reach }, Study: w.study(&w.rating), Learning: w.learning,
		Book:    &rules.Book{Spells: w.spells, Learn: func(r rules.Roller, level int) { w.learn(r, level, percentile.Success) }, Forget: w.forget},
		Prepare: w.prepare, Kit: w.kit, Lacks: w.lacks,
	}
}

func (w *wizard) begin(r rules.Roller) {
	w.intelligence = r.Roll("INT", w.yardstick.Attribute)
	w.pow = r.Roll("POW", w.yardstick.Attribute)
	w.book = w.book[:0]
	manifest := w.yardstick.Rating.Whole(1)
	for range r.Roll("spells from apprenticeship", w.startingSpells) {
		w.book = append(w.book, spell{1, manifest})
	}
	if r.Telling() {
		r.Tell("The wizard starts with %d spells of level 1, at Manifest %d.", len(w.book), manifest)
	}
}

func (w *wizard) advance(r rules.Roller, stage int) {
	w.stage, w.rating = stage, w.yardstick.Rating.Whole(stage)
	w.reach = min(w.project.index.Whole(w.rating), maxLevel)
	for i := range w.book {
		if s := &w.book[i]; s.manifest < w.rating {
			s.manifest = min(w.rating, s.manifest+r.Roll("growth in Manifest", w.growth))
		}
	}
	if r.Telling() {
		r.Tell("The Art and the manipulation skills are at %d, which allows spells up to level %d.", w.rating, w.reach)
	}
}

// study is the research of an offered spell, by a wizard with some Art.
func (w *wizard) study(art *int) *rules.Study {
	var (
		p     = w.project
		level int
		s     progress
	)
	return &rules.Study{
		Begin: func(offered int) bool {
			level, s = offered, beginning(*art)
			return level >= 1 && level <= min(p.index.Whole(*art), maxLevel) && p.hoursPerLevel >= p.minHours
		},
		Weeks: func(rules.Roller) float64 { return float64(level*p.hoursPerLevel) / w.yardstick.HoursPerWeek },
		Practise: func(r rules.Roller) bool {
			if s.rolls == 0 {
				return false
			}
			s = p.practise(r, s)
			return true
		},
		Try: func(r rules.Roller) bool {
			s = p.attempt(r, s, level*p.hoursPerLevel, 0)
			return s.last.Passed()
		},
		End: func(r rules.Roller, learned bool) {
			if learned {
				w.learn(r, level, min(s.last, percentile.Success))
			}
		},
		Save: func() rules.State { return s },
		Load: func(saved rules.State) { s = saved.(progress) },
	}
}

func (w *wizard) learn(r rules.Roller, level int, grade percentile.Grade) {
	w.book = append(w.book, spell{level, w.project.open(r, grade, w.intelligence)})
}

// forget drops the spell of a level that was learned last.
func (w *wizard) forget(level int) {
	for i, s := range slices.Backward(w.book) {
		if s.level == level {
			w.book = slices.Delete(w.book, i, i+1)
			return
		}
	}
}

func (w *wizard) learning(level int) rules.Trial {
	var rule rules.Forbidden
	for stage := 1; stage <= w.yardstick.Stages; stage++ {
		art := w.yardstick.Rating.Whole(stage)
		if rule = w.project.forbids(art, level); rule == "" {
			return w.study(&art).Trial(level, w.yardstick.StudyWeeks)
		}
	}
	return rules.Forbidden(fmt.Sprintf("even at the last level, %s", rule))
}

// spells lists the book. A wizard prepares nothing, so every spell in reach is
// at hand. Most have grown to the rating, and are counted together.
// They come first, since the yardstick sorts spells from the surest.
func (w *wizard) spells(list []rules.KnownSpells, prepared []int) []rules.KnownSpells {
	add := func(s spell, count int) {
		list = append(list, rules.KnownSpells{})
		known := &list[len(list)-1] // filled in place, which is much quicker than to copy it
		known.Level, known.Known = s.level, count
		if s.level <= w.reach && prepared != nil {
			if known.Usable, known.AtHand = count, count; s.manifest < w.best[s.level] || w.yardstick.Extended {
				known.Spell = w.plainly(s) // the kit has only the best of each level
			}
		}
	}
	isGrown := func(s spell) bool { return s.manifest == w.rating && s.level <= w.reach }
	w.grown = append(w.grown[:0], make([]int, w.reach+1)...)
	for _, s := range w.book {
		if isGrown(s) {
			w.grown[s.level]++
		}
	}
	for level, count := range w.grown {
		if count > 0 {
			add(spell{level, w.rating}, count)
		}
	}
	for _, s := range w.book {
		if !isGrown(s) {
			add(s, 1)
		}
	}
	return list
}
