package encyclopedia

import (
	"fmt"
	"math"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// A wizard plays careers on the yardstick, in one school.
type wizard struct {
	yardstick      *rules.Yardstick
	library        source
	memory         memory
	casting        casting
	check          percentile.Check
	leastPow       int
	startingSpells *dice.Dice
	limitsAt       [][]int // by stage, as they are needed

	intelligence, castChance int
	able                     bool // has the POW for wizardry
	rating                   int
	limits                   []int // copies of each level that can be held, up to the highest
	known                    [maxLevel + 1]int
	spells                   int
	weeks                    float64

	holding holding
	kit     rules.Kit // whose slices are reused
}

func newWizard(k *rules.Knobs, y *rules.Yardstick) rules.Caster {
	w := &wizard{
		yardstick: y, memory: readMemory(k), library: readLibrary(k), casting: readCasting(k),
		startingSpells: k.Dice(rules.Knob{
			Name: "starting_spells", Default: "4", Max: 100, Origin: rules.Assumed, Dice: rules.OncePerCaster, Plausible: []string{"2", "8"},
			Meaning: "The 1st-level spells in the book when a career begins.",
		}).Dice(),
		leastPow: readLeastPow(k), check: percentile.Read(k), limitsAt: make([][]int, y.Stages+1),
	}
	if odds, err := y.Attribute.Odds(); err == nil && odds.Values[0] < w.leastPow {
		k.Note("a caster with POW under %d cannot learn wizardry, and counts as knowing and casting nothing", w.leastPow)
	}
	return w
}

func (w *wizard) Begin(r rules.Roller) {
	attribute := w.yardstick.Attribute
	w.intelligence = r.Roll("INT", attribute)
	pow := r.Roll("POW", attribute)
	w.castChance = w.casting.chance.Whole(r.Roll("STR", attribute), 0)
	w.known, w.spells, w.weeks = [maxLevel + 1]int{}, 0, 0
	if w.able = pow >= w.leastPow; w.able {
		w.spells = r.Roll("starting spells", w.startingSpells)
		w.known[1] = w.spells
	} else if r.Telling() {
		r.Tell("This caster will learn nothing: %s.", tooWeakWilled(pow, w.leastPow))
	}
}

func (w *wizard) Advance(r rules.Roller, stage int) {
	w.rating = w.yardstick.Rating.Whole(stage)
	if w.limitsAt[stage] == nil {
		limits := make([]int, min(w.memory.highest.Whole(w.rating), maxLevel)+1)
		for level := 1; level < len(limits); level++ {
			limits[level] = w.memory.perLevel.Whole(w.rating, level)
		}
		w.limitsAt[stage] = limits
	}
	w.limits = w.limitsAt[stage]
	if r.Telling() {
		r.Tell("Lore and Memorization are at %d. Copies that can be held, from level 1 up: %v.", w.rating, w.limits[1:])
	}
}

func (w *wizard) Reach() int {
	level := len(w.limits) - 1
	for level > 0 && (!w.able || w.limits[level] == 0) {
		level--
	}
	return level
}

// Study researches a spell of any level: Lore limits only what is readied.
func (w *wizard) Study(r rules.Roller, level int) {
	if !w.able || level < 0 || level > maxLevel {
		return
	}
	spent := 0
	for range rules.MaxSteps {
		spent += r.Roll("weeks of study", w.library.weeks)
		if float64(spent) > w.yardstick.StudyWeeks {
			w.weeks += w.yardstick.StudyWeeks
			if r.Telling() {
				r.Tell("The time is up, and the spell is abandoned.")
			}
			return
		}
		if w.library.inscribes(r, &w.check, w.intelligence) {
			w.weeks += float64(spent)
			w.known[level]++
			w.spells++
			return
		}
	}
	rules.NeverEnds()
}

// usable reports whether a spell of a level up to the highest can be readied.
func (w *wizard) usable(level int) bool {
	return w.known[level] > 0 && w.limits[level] > 0
}

func (w *wizard) Standing() rules.Standing {
	top := w.Reach()
	for top > 0 && !w.usable(top) {
		top--
	}
	return rules.Standing{TopLevel: top, Known: rules.Value(w.spells) * rules.One, Weeks: rules.ValueOf(w.weeks)}
}

func (w *wizard) Learning(level int) rules.Trial {
	for stage := 1; stage <= w.yardstick.Stages; stage++ {
		lore := w.yardstick.Rating.Whole(stage)
		if level <= w.memory.highest.Whole(lore) && w.memory.perLevel.Whole(lore, level) > 0 {
			attribute := w.yardstick.Attribute
			return rules.PerCaster([]rules.Trait{{Name: "INT", Dice: attribute}, {Name: "POW", Dice: attribute}},
				func(values []int) rules.Trial { return w.learning(values[0], values[1]) })
		}
	}
	return rules.Forbidden(fmt.Sprintf("no stage's Lore readies a spell of level %d", level))
}

// learning is library research. Its state is the whole weeks of study time
// left, or -1 once they are past.
func (w *wizard) learning(intelligence, pow int) rules.Trial {
	if pow < w.leastPow {
		return tooWeakWilled(pow, w.leastPow)
	}
	return rules.Steps[int]{
		Start: int(math.Floor(w.yardstick.StudyWeeks)),
		Step: func(r rules.Roller, left int, t *rules.Tally) (int, bool) {
			weeks, inscribed := w.library.attempt(r, &w.check, intelligence)
			t.Add(rules.WeeksToLearn, weeks)
			if !inscribed {
				return max(-1, left-weeks), false
			}
			t.AddIf(rules.LearnedInTime, weeks <= left)
			return 0, true
		},
	}.Trial()
}
