package analyse

import (
	"cmp"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Move takes one knob from the value in force to another.
type Move struct {
	Knob, From, To string
	Up             bool
	Diff           *result.Estimate // that it makes; nil unless it has been measured
}

// KnobMoves returns the moves of each of a run's knobs that may change a metric.
func KnobMoves(run *resolve.Run, metric string) (moves []Move) {
	settings := run.First().Settings
	for _, knob := range run.KnobsUnder(settings) {
		name, from := knob.FullName(), resolve.InForce(settings, &knob)
		// The career's length would change what is averaged, and not the rules.
		if !run.Reads(name) || run.IsCareer() && name == result.StagesKnob || !MayChange(name, run.Target, settings, metric) {
			continue
		}
		down, up := neighbours(&knob, from)
		switch {
		case name == result.PolicyKnob && run.IsCareer() && from != string(rules.Biggest):
			down, up = "", string(rules.Biggest) // the others are ways to find the same play
		case name == result.PolicyKnob && !run.IsCareer(), name == result.PracticeKnob, knob.Table != "" && from == "none":
			continue
		}
		moves = append(moves, Move{Knob: name, From: from, To: down}, Move{Knob: name, From: from, To: up, Up: true})
	}
	return slices.DeleteFunc(moves, func(m Move) bool { return m.To == "" })
}

// Effects gathers measured moves by knob, the largest effect first, and lists the others.
func Effects(moves []Move) (effects []result.Effect, leftOut []result.Setting) {
	effects = []result.Effect{}
	for _, m := range moves {
		if m.Diff == nil {
			leftOut = append(leftOut, result.Setting{Knob: m.Knob, Value: m.To})
			continue
		}
		if len(effects) == 0 || effects[len(effects)-1].Knob != m.Knob {
			effects = append(effects, result.Effect{Knob: m.Knob, Value: m.From})
		}
		if effect, move := &effects[len(effects)-1], (&result.Move{Value: m.To, Diff: *m.Diff}); m.Up {
			effect.Up = move
		} else {
			effect.Down = move
		}
	}
	slices.SortStableFunc(effects, func(a, b result.Effect) int { return cmp.Compare(swing(b), swing(a)) })
	return effects, leftOut
}

// swing returns the range that a knob's moves and the unchanged rules span.
func swing(e result.Effect) float64 {
	down, up := cmp.Or(e.Down, &result.Move{}).Diff.Mean, cmp.Or(e.Up, &result.Move{}).Diff.Mean
	return max(math.Abs(down), math.Abs(up), math.Abs(up-down))
}
