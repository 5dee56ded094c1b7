package encyclopedia

import (
	"fmt"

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

	*sheet
	rating int
	limits []int // copies of each level that can be held, up to the highest

	holding holding
	ready   rules.Kit // whose slices are reused
	stacks  map[stacks]*rules.Spell
}

// A sheet is what a wizard carries from stage to stage.
type sheet struct {
	intelligence, strength int
	able                   bool // has the POW for wizardry
	known                  [maxLevel + 1]int
	highest                int // level ever known
}

func newWizard(k *rules.Knobs, y *rules.Yardstick) *rules.Caster {
	w := &wizard{
		yardstick: y, memory: readMemory(k), library: readLibrary(k), casting: readCasting(k),
		startingSpells: k.Dice(rules.Knob{
			Name: "starting_spells", Default: "4", Max: 100, Origin: rules.Assumed, Dice: rules.OncePerCaster, Plausible: []string{"2", "8"},
			Meaning: "The 1st-level spells in the book when a career begins.",
		}).Dice(),
		leastPow: readLeastPow(k), check: percentile.Read(k), limitsAt: make([][]int, y.Stages+1),
		sheet: rules.Sheet[sheet](y), stacks: map[stacks]*rules.Spell{},
	}
	if odds, err := y.Attribute.Odds(); err == nil && odds.Values[0] < w.leastPow {
		k.Note("a caster with POW under %d cannot learn wizardry, and counts as knowing and casting nothing", w.leastPow)
	}
	return &rules.Caster{
		Begin: w.begin, Advance: w.advance, Reach: w.reach, Study: w.study(w.sheet), Learning: w.learning,
		Book:    &rules.Book{Spells: w.spells, Learn: w.learn, Forget: func(level int) { w.known[level]-- }},
		Prepare: w.prepare, Kit: w.kit,
	}
}

func (w *wizard) begin(r rules.Roller) {
	attribute := w.yardstick.Attribute
	intelligence, pow := r.Roll("INT", attribute), r.Roll("POW", attribute)
	*w.sheet = sheet{intelligence: intelligence, strength: r.Roll("STR", attribute), able: pow >= w.leastPow, highest: 1}
	if w.able {
		w.known[1] = r.Roll("starting spells", w.startingSpells)
	} else if r.Telling() {
		r.Tell("This caster will learn nothing: %s.", tooWeakWilled(pow, w.leastPow))
	}
}

func (w *wizard) advance(r rules.Roller, stage int) {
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

func (w *wizard) reach() int {
	level := len(w.limits) - 1
	for level > 0 && (!w.able || w.limits[level] == 0) {
		level--
	}
	return level
}

// study is library research, of a spell of any level: Lore limits only what is readied.
func (w *wizard) study(student *sheet) *rules.Study {
	var level int
	return &rules.Study{
		Begin: func(offered int) bool {
			level = offered
			return student.able && level <= maxLevel
		},
		Weeks: func(r rules.Roller) float64 { return float64(r.Roll("weeks of study", w.library.weeks)) },
		Try:   func(r rules.Roller) bool { return w.library.inscribes(r, &w.check, student.intelligence) },
		End: func(r rules.Roller, learned bool) {
			if learned {
				w.learn(r, level)
			}
		},
	}
}

func (w *wizard) learn(_ rules.Roller, level int) {
	w.known[level]++
	w.highest = max(w.highest, level)
}

func (w *wizard) learning(level int) rules.Trial {
	for stage := 1; stage <= w.yardstick.Stages; stage++ {
		lore := w.yardstick.Rating.Whole(stage)
		if level <= min(w.memory.highest.Whole(lore), maxLevel) && w.memory.perLevel.Whole(lore, level) > 0 {
			attribute := w.yardstick.Attribute
			return rules.PerCaster([]rules.Trait{{Name: "INT", Dice: attribute}, {Name: "POW", Dice: attribute}}, func(values []int) rules.Trial {
				if pow := values[1]; pow < w.leastPow {
					return tooWeakWilled(pow, w.leastPow)
				}
				return w.study(&sheet{intelligence: values[0], able: true}).Trial(level, w.yardstick.StudyWeeks)
			})
		}
	}
	return rules.Forbidden(fmt.Sprintf("no Lore in a career readies a spell of level %d", level))
}

// usable reports whether a spell of some level can be readied.
func (w *wizard) usable(level int) bool {
	return w.able && level < len(w.limits) && w.known[level] > 0 && w.limits[level] > 0
}

// spells lists the book. To have the right spell at hand, a wizard spreads each
// level's copies over different spells as far as INT allows, from the top down.
func (w *wizard) spells(list []rules.KnownSpells, _ []int) []rules.KnownSpells {
	freeInt := w.intelligence
	for level := w.highest; level >= 0; level-- {
		spells := rules.KnownSpells{Level: level, Known: w.known[level]}
		if w.usable(level) && !w.yardstick.Bars(level) && w.memory.intFor(0) <= w.intelligence {
			spells.Usable = spells.Known
			for copies := 0; copies < w.limits[level] && w.memory.intFor(copies/spells.Known) <= freeInt; copies++ {
				freeInt -= w.memory.intFor(copies / spells.Known)
				spells.AtHand = min(copies+1, spells.Known)
			}
		}
		if spells.Known > 0 {
			list = append(list, spells)
		}
	}
	return list
}
