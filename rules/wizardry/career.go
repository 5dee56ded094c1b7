package wizardry

import (
	"fmt"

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
	manner                 int     // percentiles for plain sound and gestures

	pow, stage    int
	rating, reach int
	intelligence  int
	book          []spell
	weeks         float64

	preparation
}

type spell struct {
	level, manifest int
}

func newWizard(k *rules.Knobs, y *rules.Yardstick) rules.Caster {
	w := &wizard{yardstick: y}
	w.restedMP = k.Formula(rules.Knob{
		Name: "career_mp", Default: "pow + 2 * (stage - 1)", Vars: []string{"pow", "stage"}, Max: maxPoints,
		Origin: rules.Assumed, Common: true, Plausible: []string{"pow", "pow + 3 * (stage - 1)"},
		Meaning: "Magic points on a rested day. It grows because the text's own wizard spends 46 at once.",
	})
	w.drainedMP = k.Formula(rules.Knob{
		Name: "drained_mp", Default: "pow", Vars: []string{"pow", "stage"}, Max: maxPoints,
		Origin: rules.Borrowed, Plausible: []string{"pow // 2"},
		Meaning: "Magic points on the day after spending them all.",
	})
	w.amplifySize = k.Number(rules.Knob{
		Name: "amplify_size", Default: "0.5", Max: 100, Origin: rules.Assumed, Common: true, Plausible: []string{"0.25", "1"},
		Meaning: "Spell levels of size that a point of Amplify adds.",
	})
	w.growth = k.Dice(rules.Knob{
		Name: "manifest_growth", Default: "10", Max: percentile.MaxSkill, Percent: true,
		Origin: rules.Assumed, Common: true, Plausible: []string{"5", "20"},
		Meaning: "What each stage adds to the Manifest of a spell already known, up to the rating.",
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
	w.manner = sounds().bonus(k, plainSound).bonus + gestures().bonus(k, plainGesture).bonus
	return w
}

func (w *wizard) Begin(r rules.Roller) {
	w.intelligence = r.Roll("INT", w.yardstick.Attribute)
	w.pow = r.Roll("POW", w.yardstick.Attribute)
	w.book, w.weeks = w.book[:0], 0
	manifest := w.yardstick.Rating.Whole(1)
	for range r.Roll("spells from apprenticeship", w.startingSpells) {
		w.book = append(w.book, spell{1, manifest})
	}
	if r.Telling() {
		r.Tell("The wizard starts with %d spells of level 1, at Manifest %d.", len(w.book), manifest)
	}
}

func (w *wizard) Advance(r rules.Roller, stage int) {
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

func (w *wizard) Reach() int { return w.reach }

// attemptsInTime returns how many attempts of some hours fit the study time.
func (w *wizard) attemptsInTime(hours int) int {
	const slack = 1e-9 // an attempt that ends just as the time does is complete
	return int(w.yardstick.StudyWeeks*w.yardstick.HoursPerWeek/float64(hours) + slack)
}

func (w *wizard) Study(r rules.Roller, level int) {
	p := w.project
	if level < 1 || level > w.reach || p.hoursPerLevel < p.minHours {
		if r.Telling() {
			r.Tell("The rules do not let the wizard research it.")
		}
		return
	}
	hours := level * p.hoursPerLevel
	s := beginning(w.rating)
	for made := range w.attemptsInTime(hours) {
		for s.rolls > 0 {
			s = p.practise(r, s)
		}
		if s = p.attempt(r, s, hours, 0); s.last.Passed() {
			w.book = append(w.book, spell{level, w.project.open(r, s.last, w.intelligence)})
			w.weeks += float64((made+1)*hours) / w.yardstick.HoursPerWeek
			return
		}
	}
	w.weeks += w.yardstick.StudyWeeks
	if r.Telling() {
		r.Tell("The time is up, and the spell is abandoned.")
	}
}

func (w *wizard) Standing() rules.Standing {
	top := 0
	for _, s := range w.book {
		if s.level <= w.reach {
			top = max(top, s.level)
		}
	}
	return rules.Standing{TopLevel: top, Known: rules.Value(len(w.book)) * rules.One, Weeks: rules.ValueOf(w.weeks)}
}

func (w *wizard) Learning(level int) rules.Trial {
	var rule rules.Forbidden
	for stage := 1; stage <= w.yardstick.Stages; stage++ {
		art := w.yardstick.Rating.Whole(stage)
		if rule = w.project.forbids(art, level); rule == "" {
			return w.learning(art, level*w.project.hoursPerLevel)
		}
	}
	return rules.Forbidden(fmt.Sprintf("even at the last stage, %s", rule))
}

func (w *wizard) learning(art, hours int) rules.Trial {
	type studying struct {
		progress
		inTime int32 // attempts that still fit the study time
	}
	step := func(r rules.Roller, s studying, t *rules.Tally) (studying, bool) {
		if s.rolls > 0 {
			s.progress = w.project.practise(r, s.progress)
			return s, false
		}
		t.AddNumber(rules.WeeksToLearn, float64(hours)/w.yardstick.HoursPerWeek)
		if s.progress = w.project.attempt(r, s.progress, hours, 0); s.last.Passed() {
			t.AddIf(rules.LearnedInTime, s.inTime > 0)
			return studying{}, true
		}
		s.inTime = max(0, s.inTime-1)
		return s, false
	}
	return rules.Steps[studying]{Start: studying{beginning(art), int32(w.attemptsInTime(hours))}, Step: step}.Trial()
}
