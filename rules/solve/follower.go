package solve

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

// A Listener passes on the rolls of another Roller, and reports each as the
// [Turn.Answer] that it would be in a tree.
type Listener struct {
	rules.Roller
	Hear func(answer int)
}

// Spend passes work on.
func (l *Listener) Spend(work int) { rules.Spend(l.Roller, work) }

// side numbers the outcomes of a check as the enumerator does, the low one first.
func (l *Listener) side(high bool) {
	if high {
		l.Hear(1)
	} else {
		l.Hear(0)
	}
}

// Roll returns the value of d.
func (l *Listener) Roll(what string, d *dice.Dice) int {
	value := l.Roller.Roll(what, d)
	if _, fixed := d.Fixed(); !fixed {
		l.Hear(value)
	}
	return value
}

// AtLeast reports whether d reaches target.
func (l *Listener) AtLeast(what string, d *dice.Dice, target int) bool {
	passed := l.Roller.AtLeast(what, d, target)
	l.side(passed)
	return passed
}

// AtMost reports whether d is no higher than target.
func (l *Listener) AtMost(what string, d *dice.Dice, target int) bool {
	passed := l.Roller.AtMost(what, d, target)
	l.side(!passed)
	return passed
}

// Pick returns the band that d falls in.
func (l *Listener) Pick(what string, d *dice.Dice, bands []rules.Band) int {
	band := l.Roller.Pick(what, d, bands)
	l.Hear(band)
	return band
}

// Part plays a part of a rule, whose result is one answer.
func (l *Listener) Part(part func(rules.Roller) int) int {
	result := rules.Part(l.Roller, part)
	l.Hear(result)
	return result
}

// RollEach rolls a hand. Its answers are how many dice show each face in turn.
func (l *Listener) RollEach(what string, count int, die *dice.Dice, faces []int) []int {
	faces = rules.RollEach(l.Roller, what, count, die, faces)
	values, hand := oddsOf(die).Values, faces[len(faces)-count:]
	for i := 0; len(hand) > 0 && i < len(values)-1; i++ {
		showing, _ := slices.BinarySearch(hand, values[i]+1)
		l.Hear(showing)
		hand = hand[showing:]
	}
	return faces
}

// A Follower is the Roller with which a rule is played once its tree is known.
// It takes its rolls from another Roller, and its choices from the tree.
type Follower[R comparable] struct {
	Listener
	// Decide returns the option to take at a tree's choice.
	Decide func(*Tree[R]) int
	// Worths, if set, tells a trace what each option of a choice is worth, or nil.
	Worths func(*Tree[R]) []float64

	at *Tree[R] // nil once no choice can follow
}

// Begin gets ready to play the rule of a tree with some dice.
func (f *Follower[R]) Begin(r rules.Roller, t *Tree[R]) {
	if f.Hear == nil {
		f.Hear = f.follow
	}
	f.Roller, f.at = r, t
}

func (f *Follower[R]) follow(answer int) {
	if at := f.at; at != nil {
		f.at = nil
		for _, b := range at.Branches {
			if b.Answer == answer {
				f.at = b.Tree
				break
			}
		}
	}
}

// Choose returns the option that Decide takes. On a tail so unlikely that the
// tree leaves it out, that is the first.
func (f *Follower[R]) Choose(c *rules.Choice) int {
	if f.at == nil || f.at.Choice == nil {
		return 0
	}
	option := f.Decide(f.at)
	if f.Telling() {
		var worths []float64
		if f.Worths != nil {
			worths = f.Worths(f.at)
		}
		Verdict{Option: option, Worths: worths}.Tell(f.Roller, c)
	}
	f.follow(option)
	return option
}

// A Verdict is how a choice was made, for a trace.
type Verdict struct {
	Option int
	// Worths, if known, holds what each option is worth, or NaN for one that was ruled out.
	Worths []float64
	// Aim is what the choice was made for, if that needs saying.
	Aim string
	// Learned says that the worths are good play's estimates.
	Learned bool
}

// Tell writes the verdict on a choice to a trace.
func (v Verdict) Tell(r rules.Roller, c *rules.Choice) {
	var (
		whose, verb, places = "Choice", " is worth ", 1e4
		worths              []string
		aim, details        string
	)
	if c.Opponent {
		whose = "The opponent's choice"
	}
	if v.Learned {
		verb, places = " seems worth ", 1e2
	}
	for i, worth := range v.Worths {
		if !math.IsNaN(worth) {
			worths = append(worths, c.Option(i)+verb+strconv.FormatFloat(math.Round(worth*places)/places+0, 'f', -1, 64))
		}
	}
	if worths != nil {
		details = " (" + strings.Join(worths, ", ") + ")"
	}
	if v.Aim != "" {
		aim = " It aims at " + v.Aim + "."
	}
	r.Tell("%s, %s: %s%s.%s", whose, c.Label, c.Option(v.Option), details, aim)
}
