package workbench

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A control is a knob, with what the page needs to offer it.
type control struct {
	rules.Knob
	Key        string `json:"key"`        // the full name
	Provenance string `json:"provenance"` // its origin, as a sentence
	// Start is the value without an edit: the study's, or else the default.
	Start   string   `json:"start"`
	Slider  *slider  `json:"slider,omitempty"`  // where Start is a plain number
	Options []option `json:"options,omitempty"` // of a choice or a file
	// Fixed says that an edit would have no effect here. Note says why, or what else it would do.
	Fixed bool   `json:"fixed,omitempty"`
	Note  string `json:"note,omitempty"`

	group string // its title
	sweep string // values to suggest; empty for a file
}

var provenances = map[rules.Origin]string{
	rules.Text:     "The rule text states it.",
	rules.Ruling:   "The text is unclear, and this is one reading.",
	rules.Borrowed: "From the base game that the text assumes.",
	rules.Assumed:  "Not in any text: Spellcurve assumes it.",
}

// A slider covers the part of a knob's range that is worth dragging over.
type slider struct {
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
}

func (v *view) control(knob rules.Knob, group string) control {
	knob.Title = result.Title(knob.Title, knob.Name)
	c := control{Knob: knob, Key: knob.FullName(), Provenance: provenances[knob.Origin], group: group}
	if knob.Kind == rules.KindFormula && !slices.Contains(knob.Vars, rules.LevelName) {
		c.Vars = append(slices.Clip(knob.Vars), rules.LevelName)
	}
	c.Start = valueOf(slices.Concat(v.start.Set, v.ownSettings(v.start)), c.Key, knob.Default)
	for i, t := range v.resolved.Experiments {
		// A comparison offers the knobs of the study's experiments too.
		if v.run == comparison && t.Knob(c.Key) != nil && !reads(v.targets, c.Key) {
			c.Start = valueOf(v.resolved.Written.Experiments[i].Set, c.Key, c.Start)
		}
	}
	values := slices.Concat([]string{c.Start}, knob.Plausible, seq.Map(knob.Readings, func(r rules.Reading) string { return r.Value }))
	switch knob.Kind {
	case rules.KindFile:
		c.Options = v.fileOptions(c)
		return c
	case rules.KindSystem:
		c.Options = v.systemOptions(c)
		values = append([]string{c.Start}, scenarios.DefaultSystems()...)
	case rules.KindSwitch:
		c.Start, values = strconv.FormatBool(rules.IsOn(c.Start)), []string{"false", "true"}
	case rules.KindChoice:
		values, c.Options = knob.Choices, seq.Map(knob.Choices, plainOption)
		if i := slices.IndexFunc(values, func(choice string) bool { return rules.Fold(choice) == rules.Fold(c.Start) }); i >= 0 {
			c.Start = values[i]
		}
	case rules.KindWhole, rules.KindNumber, rules.KindFormula:
		if start, ok := formula.ParseNumber(strings.TrimSuffix(c.Start, "%")); ok {
			c.Slider = newSlider(knob, start)
			c.sweep = c.Slider.span(12)
			return c
		}
	}
	c.sweep = sweepList(values)
	return c
}

// fileOptions offers a knob the work's files of its kind.
func (v *view) fileOptions(c control) []option {
	files := v.work.paths(isTable)
	if c.Name == result.ScriptKnob {
		files = v.houseRules(c.Owner)
	}
	set := []string{valueOf(v.edits, c.Key, c.Start), valueOf(v.inForce(), c.Key, c.Start)}
	values := slices.Concat([]string{c.Start}, files, set, []string{cmp.Or(c.Default, c.Start)})
	return seq.Map(seq.Distinct(values), func(value string) option { return option{Value: value, Label: cmp.Or(value, "none")} })
}

// systemOptions offers every system that has casters.
func (v *view) systemOptions(c control) []option {
	options := seq.Map(seq.Filter(v.systems(), hasCareer), func(s *resolve.System) option {
		return option{Value: s.Written.Text, Label: v.systemTitle(s)}
	})
	typed := []option{plainOption(c.Start), plainOption(valueOf(v.inForce(), c.Key, c.Start))}
	return seq.Union(options, slices.Compact(typed), func(o option) string { return o.Value })
}

// explain says what else bears on a knob in this view.
func (v *view) explain(c *control) {
	switch {
	case v.isSwept(c.Key):
		c.Fixed, c.Note = true, "This is being swept. Set its values on the Sweep tab."
	case v.isTuned(c.Key):
		c.Fixed, c.Note = true, "This is being tuned."
	case v.tab != sweepTab && slices.ContainsFunc(v.start.Experiments, func(e study.Experiment) bool { return sweeps(e.Sweep, c.Key) }):
		c.Note = "The study sweeps this. An edit fixes it at one value."
	}
}

func (c control) option() option {
	return option{Value: c.Key, Label: result.WithName(c.Title, c.Name), Group: c.group}
}

// newSlider reaches as far again as the starting value, to either side.
func newSlider(knob rules.Knob, start float64) *slider {
	if knob.Min == 0 && knob.Max == 0 {
		knob.Min, knob.Max = math.Inf(-1), math.Inf(1)
	}
	reach, step := max(10, math.Abs(start)), 1.0
	switch {
	case knob.Percent && knob.Min >= 0 && knob.Max <= 100:
		reach = 100
	case start == 0 && knob.Max > 1: // zero says nothing of the scale, so the range must
		reach = min(100, max(10, math.Round(knob.Max/10)))
	case knob.Kind == rules.KindNumber || start != math.Round(start):
		reach = max(1, math.Abs(start))
		step = math.Pow10(int(math.Floor(math.Log10(reach))) - 1)
	}
	return &slider{max(knob.Min, math.Floor(start-reach)), min(knob.Max, math.Ceil(start+reach)), step}
}

// span returns a range of round values over the slider.
func (s *slider) span(most float64) string {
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
	return strings.Join(seq.Map(seq.Distinct(values), func(value string) string {
		if strings.Contains(value, ",") {
			return `"` + value + `"`
		}
		return value
	}), ", ")
}
