package sim

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// maxTraceLines is the most lines that a trace may have.
const maxTraceLines = 200_000

// A Line is one line of a trace.
type Line struct {
	Kind LineKind `json:"kind"`
	Text string   `json:"text"`
}

// A LineKind says who wrote a line of a trace.
type LineKind string

// The kinds of line.
const (
	RollLine    LineKind = "roll"    // a die, with its target
	StoryLine   LineKind = "story"   // a sentence of the rule's own
	OutcomeLine LineKind = "outcome" // what the trial produced; see [rules.Produced]
	HeadingLine LineKind = "heading" // the start of a part; see [rules.Heading]
)

// Trace replays one trial, counted from 0, of the [Dice] engine's job with the
// given seed and name. It returns the story and the trial's metrics. After a
// fault it returns the story so far.
func (s Subject) Trace(seed uint64, name string, trial int64) ([]Line, []rules.Value, error) {
	t, tally := &tracer{}, s.tally()
	coach := newCoach(seed, name, 0)
	coach.share = Share{Index: 1 + LearnerOf(trial), Count: Learners, Dealt: true}
	player, err := s.settleAndBind(coach, t)
	if err != nil {
		return nil, nil, err
	}
	t.Begin(stream.NewKey(seed, name), trial)
	err = fault.Catch(func() { player.play(tally) })
	return t.lines, tally.Values[:len(s.Metrics)], err
}

// A tracer is the Roller that writes down the dice of a stream.
type tracer struct {
	stream.Roller
	lines []Line
	faces []string // of the roll in progress
}

func (t *tracer) Die(sides int) int {
	face := t.Roller.Die(sides)
	t.faces = append(t.faces, strconv.Itoa(face))
	return face
}

// roll rolls d, and describes it as "what: 2d6 rolls 9 (4, 5)".
func (t *tracer) roll(what string, d *dice.Dice) (int, string) {
	const mostFaces = 40
	t.faces = t.faces[:0]
	value := d.Roll(t)
	switch {
	case len(t.faces) == 0:
		return value, fmt.Sprintf("%s: %d", what, value)
	case d.Sides() > 0:
		return value, fmt.Sprintf("%s: %s rolls %d", what, d, value)
	case len(t.faces) > mostFaces:
		t.faces = append(t.faces[:mostFaces], "...")
	}
	return value, fmt.Sprintf("%s: %s gives %d (dice: %s)", what, d, value, strings.Join(t.faces, ", "))
}

func (t *tracer) write(kind LineKind, text string) {
	if len(t.lines) >= maxTraceLines {
		fault.Raisef("the trace is longer than the limit of %d lines", maxTraceLines)
	}
	t.lines = append(t.lines, Line{kind, text})
}

func (t *tracer) Roll(what string, d *dice.Dice) int {
	value, text := t.roll(what, d)
	if len(t.faces) > 0 {
		t.write(RollLine, text)
	}
	return value
}

func (t *tracer) AtLeast(what string, d *dice.Dice, target int) bool {
	value, text := t.roll(what, d)
	return t.check(text, target, "more", value >= target)
}

func (t *tracer) AtMost(what string, d *dice.Dice, target int) bool {
	value, text := t.roll(what, d)
	return t.check(text, target, "less", value <= target)
}

func (t *tracer) check(text string, target int, side string, passed bool) bool {
	outcome := "failure"
	if passed {
		outcome = "success"
	}
	t.write(RollLine, fmt.Sprintf("%s, needing %d or %s: %s", text, target, side, outcome))
	return passed
}

func (t *tracer) Pick(what string, d *dice.Dice, bands []rules.Band) int {
	value, text := t.roll(what, d)
	i := rules.BandOf(value, bands)
	var within string
	switch {
	case len(bands) == 1:
	case i == 0:
		within = fmt.Sprintf(" (%d or less)", bands[0].Top)
	case i == len(bands)-1:
		within = fmt.Sprintf(" (%d or more)", bands[i-1].Top+1)
	default:
		within = fmt.Sprintf(" (%d to %d)", bands[i-1].Top+1, bands[i].Top)
	}
	t.write(RollLine, fmt.Sprintf("%s: %s%s", text, bands[i].Name, within))
	return i
}

func (*tracer) Telling() bool { return true }

func (t *tracer) Tell(format string, args ...any) {
	kind := StoryLine
	if rest, ok := strings.CutPrefix(format, rules.Produced); ok {
		kind, format = OutcomeLine, rest
	} else if rest, ok := strings.CutPrefix(format, rules.Heading); ok {
		kind, format = HeadingLine, rest
	}
	t.write(kind, fmt.Sprintf(format, args...))
}
