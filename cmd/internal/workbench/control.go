package workbench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// A control is a knob, with what the page needs to offer it.
type control struct {
	rules.Knob
	Key string `json:"key"` // the full name
	// Start is the value without an edit: the study's, or else the default.
	Start  string  `json:"start"`
	Slider *slider `json:"slider,omitempty"` // where Start is a plain number
	// Sweep suggests values to sweep. It is empty for a file.
	Sweep string `json:"sweep,omitempty"`
	Swept bool   `json:"swept,omitempty"` // by the study's own experiment
}

// A slider covers the part of a knob's range that is worth dragging over.
type slider struct {
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
}

func newControl(knob rules.Knob, settings []study.Setting) control {
	c := control{Knob: knob, Key: knob.FullName(), Start: knob.Default}
	for _, s := range settings {
		if s.Knob == c.Key {
			c.Start = s.Value
		}
	}
	values := slices.Concat([]string{c.Start}, knob.Plausible, each(knob.Readings, func(r rules.Reading) string { return r.Value }))
	switch knob.Kind {
	case rules.KindFile:
		return c
	case rules.KindSwitch:
		c.Start, values = strconv.FormatBool(rules.IsOn(c.Start)), []string{"false", "true"}
	case rules.KindChoice:
		values = knob.Choices
		if i := slices.IndexFunc(values, func(choice string) bool { return rules.Fold(choice) == rules.Fold(c.Start) }); i >= 0 {
			c.Start = values[i]
		}
	case rules.KindWhole, rules.KindNumber, rules.KindFormula:
		if start, ok := formula.ParseNumber(strings.TrimSuffix(c.Start, "%")); ok {
			c.Slider = newSlider(knob, start)
			c.Sweep = c.Slider.sweep()
			return c
		}
	}
	c.Sweep = sweepList(values)
	return c
}

// newSlider reaches as far again as the starting value, to either side.
func newSlider(knob rules.Knob, start float64) *slider {
	if knob.Min == 0 && knob.Max == 0 {
		knob.Min, knob.Max = math.Inf(-1), math.Inf(1)
	}
	reach, step := max(10, math.Abs(start)), 1.0
	switch {
	case start == 0 && knob.Max > 1: // zero says nothing of the scale, so the range must
		reach = min(100, max(10, math.Round(knob.Max/10)))
	case knob.Kind == rules.KindNumber || start != math.Round(start):
		reach = max(1, math.Abs(start))
		step = math.Pow10(int(math.Floor(math.Log10(reach))) - 1)
	}
	return &slider{max(knob.Min, math.Floor(start-reach)), min(knob.Max, math.Ceil(start+reach)), step}
}

// sweep returns a range over the slider, of a dozen round values at most.
func (s *slider) sweep() string {
	const most = 12
	step := s.Step
	for i := 0; (s.Max-s.Min)/step >= most; i++ {
		step *= []float64{2, 2.5, 2}[i%3] // 1, 2, 5, 10, 20...
	}
	number := func(x float64) string { return strconv.FormatFloat(math.Round(x*1e6)/1e6, 'f', -1, 64) }
	text := number(math.Ceil(s.Min/step)*step) + ".." + number(math.Floor(s.Max/step)*step)
	if step != 1 {
		text += " step " + number(step)
	}
	return text
}

func sweepList(values []string) string {
	var list []string
	for _, value := range values {
		if strings.Contains(value, ",") {
			value = fmt.Sprintf(`"%s"`, value)
		}
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return strings.Join(list, ", ")
}
