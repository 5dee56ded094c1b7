package workbench

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// sweepBoxes holds the keys of the knob and of its values, for each of two axes.
var sweepBoxes = [2]struct{ knob, values string }{{"sweep", "values"}, {"sweep2", "values2"}}

// sweepable returns the knobs that may be swept.
func (v *view) sweepable() []control {
	return seq.Filter(v.controls(), func(c control) bool { return c.sweep != "" && reads(v.targets, c.Key) })
}

// suggestSweep starts the tab on an edited knob, or on a common one, and fills in
// the values of a knob that has just been chosen.
func (v *view) suggestSweep() {
	knobs := v.sweepable()
	for i, box := range sweepBoxes {
		at := slices.IndexFunc(knobs, func(c control) bool { return c.Key == v.address.Get(box.knob) })
		switch {
		case at < 0 && i == 0 && len(knobs) > 0:
			c := v.likeliest(knobs)
			v.imply(box.knob, c.Key)
			v.imply(box.values, v.sweepOf(c))
		case at < 0 && v.address.Has(box.knob):
			v.imply(box.knob, "")
		case at >= 0 && !v.address.Has(box.values):
			v.imply(box.values, v.sweepOf(knobs[at]))
		}
	}
}

// sweepOf suggests values for a knob. A range leaves out those at its ends that the rules forbid.
func (v *view) sweepOf(c control) string {
	const most, mostTried = 14, 100
	if c.Slider == nil || v.playsCareers() {
		return c.sweep
	}
	axis, _ := study.ParseAxis(c.Key + "=" + c.Slider.span(mostTried)) // a span is sound
	s, _ := v.studyUnder(v.edits)
	s.Variants = nil
	resolved, err := v.work.resolve(v.running(s, v.targets, []study.Axis{axis}))
	if err != nil {
		return c.sweep
	}
	var allowed []float64
	for _, cell := range resolved.Runs[0].Cells {
		if x, ok := formula.ParseNumber(cell.At[0].Value); ok && cell.Cases[0].Forbidden == "" {
			allowed = append(allowed, x)
		}
	}
	if len(allowed) < 2 {
		return c.sweep
	}
	return (&slider{slices.Min(allowed), slices.Max(allowed), c.Slider.Step}).span(most)
}

// likeliest picks the knob that a user most likely wants to move.
func (v *view) likeliest(knobs []control) control {
	return slices.Concat(
		seq.Filter(knobs, func(c control) bool { return c.Slider != nil && sets(v.edited(), c.Key) }),
		seq.Filter(knobs, func(c control) bool { return c.Slider != nil && c.Common }),
		knobs)[0]
}

// isSwept reports whether the page sweeps a knob.
func (v *view) isSwept(knob string) bool {
	return v.tab == sweepTab && (v.address.Get(sweepBoxes[0].knob) == knob || v.address.Get(sweepBoxes[1].knob) == knob)
}

// axes returns the one or two knobs that the page sweeps.
func (v *view) axes() ([]study.Axis, error) {
	var axes []study.Axis
	for _, box := range sweepBoxes {
		if v.address.Get(box.knob) == "" {
			continue
		}
		axis, err := study.ParseAxis(v.address.Get(box.knob) + "=" + v.address.Get(box.values))
		axis.Source = boxSource(box.values)
		axes = append(axes, axis)
		if err == nil && cells(axes) > maxCells {
			err = fmt.Errorf("the workbench sweeps at most %d cells, and this is %d; take larger steps", maxCells, cells(axes))
		}
		if err != nil {
			return nil, inBox(box.values, err)
		}
	}
	if axes == nil {
		return nil, errors.New("there is no knob here to sweep")
	}
	return axes, nil
}

func cells(axes []study.Axis) int64 {
	n := int64(1)
	for _, a := range axes {
		n *= int64(len(a.Values))
	}
	return n
}

func (v *view) sweepTool() section {
	knobs, first, second := seq.Map(v.sweepable(), control.option), sweepBoxes[0], sweepBoxes[1]
	s := section{Hint: "Give a range, as `1..10` or `0..1 step 0.1`, or a list, as `d6, 2d4, 5`.", Fields: []field{
		{Key: first.knob, Label: "Sweep", Options: knobs, Clears: []string{first.values}, Wide: true},
		{Key: first.values, Label: "Over", Code: true, KeepsEmpty: true},
		{Key: second.knob, Label: "And also", Options: orNone("Nothing else", knobs), Clears: []string{second.values}, Wide: true},
	}}
	if v.address.Get(second.knob) != "" {
		s.Fields = append(s.Fields, field{Key: second.values, Label: "Over", Code: true, KeepsEmpty: true})
	}
	return s
}
