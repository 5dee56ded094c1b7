package scenarios

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/scenarios/internal/search"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A houseRule is the part of a study that tuning changes: its free numbers, and
// the formulas that use them. A candidate is played as the very text that would
// be pasted, with the numbers written into the formulas.
type houseRule struct {
	numbers   []study.Number
	byRequest [][]blank             // the formulas that each request of a suite reads
	knobs     map[string]rules.Knob // of all the study's systems, by full name
}

// A blank is a setting whose formula uses a free number.
type blank struct {
	rules.Setting
	knob *rules.Knob
}

// word matches a name, and also a number or dice whole, so that the k of 4d6kh3
// is not taken for one.
var word = regexp.MustCompile(`[\pL\d_]+`)

func (l *Lab) houseRule(s *suite, m *mistakes) *houseRule {
	h := &houseRule{numbers: l.study.Vary, knobs: map[string]rules.Knob{}}
	if len(h.numbers) == 0 && len(l.early) == 0 {
		m.note(errors.New("the study has nothing to tune; declare free numbers, as in \"vary: {k: 1..20}\", and use them in a formula under \"set\""))
	}
	for _, t := range slices.Concat(l.mentioned, targetsOf(s.requests)) {
		for _, knob := range l.knobsOf(t) {
			h.knobs[knob.FullName()] = knob
		}
	}
	used := make([]bool, len(h.numbers))
	for _, r := range s.requests {
		var blanks []blank
		settings := changed(l.settings, r.set)
		for _, knob := range l.knobsOf(r.target) {
			b, uses := blank{settings.Values[knob.FullName()], &knob}, false
			for _, w := range word.FindAllString(b.Value, -1) {
				if i := h.number(&knob, w); i >= 0 {
					used[i], uses = true, true
				}
			}
			if uses {
				blanks = append(blanks, b)
				m.note(h.misspelt(b))
			}
		}
		h.byRequest = append(h.byRequest, blanks)
	}
	// After a mistake, the formula that uses a number may be the one that was lost.
	if m.err() == nil {
		for i, n := range h.numbers {
			if !used[i] {
				m.note(n.Errorf("no formula that the checks read uses the free number %q; use it under \"set\", or remove it", n.Name))
			}
		}
	}
	return h
}

// misspelt returns a formula's mistake, unless it may lie in the numbers alone:
// a value out of range, or a division by zero, only spoils one candidate.
func (h *houseRule) misspelt(b blank) error {
	if b.knob.Kind == rules.KindList {
		return nil
	}
	var err error
	for _, p := range search.Scatter(h.sizes(), 4, 0) {
		spec := formula.Spec{Name: b.knob.FullName(), Vars: b.knob.Vars, Constants: h.constantsAt(p), Dice: b.knob.Dice != ""}
		if _, err = formula.Compile(strings.TrimSuffix(b.Value, "%"), spec); err == nil {
			return nil
		}
	}
	return b.Blame(b.knob.FullName(), err)
}

// number returns the index of the free number that a word in a knob's value
// stands for, or -1. A knob's own variable hides a number of the same name.
func (h *houseRule) number(knob *rules.Knob, w string) int {
	is := func(name string) bool { return strings.EqualFold(name, w) }
	numeric := []rules.Kind{rules.KindWhole, rules.KindNumber, rules.KindFormula, rules.KindList}
	if !slices.Contains(numeric, knob.Kind) || slices.ContainsFunc(knob.Vars, is) {
		return -1
	}
	return slices.IndexFunc(h.numbers, func(n study.Number) bool { return is(n.Name) })
}

func (h *houseRule) sizes() []int {
	var sizes []int
	for _, n := range h.numbers {
		sizes = append(sizes, len(n.Values))
	}
	return sizes
}

func (h *houseRule) written(p search.Point, number int) string {
	return strconv.FormatFloat(h.numbers[number].Values[p[number]], 'f', -1, 64)
}

// fill writes a candidate's numbers into a knob's value.
func (h *houseRule) fill(knob *rules.Knob, value string, p search.Point) string {
	return word.ReplaceAllStringFunc(value, func(w string) string {
		if i := h.number(knob, w); i >= 0 {
			return h.written(p, i)
		}
		return w
	})
}

// changes fills in some blanks, or restores their defaults if the point is nil.
func (h *houseRule) changes(blanks []blank, p search.Point) []change {
	var changes []change
	for _, b := range blanks {
		if p == nil {
			b.Value = b.knob.Default
		} else {
			b.Value = h.fill(b.knob, b.Value, p)
		}
		changes = append(changes, change{b.knob.FullName(), b.Setting})
	}
	return changes
}

// settled returns all of a study's settings under a candidate, in order of name.
func (h *houseRule) settled(s rules.Settings, p search.Point) []change {
	var changes []change
	for _, name := range slices.Sorted(maps.Keys(s.Values)) {
		c := change{name, s.Values[name]}
		c.Value = h.fill(new(h.knobs[name]), c.Value, p)
		changes = append(changes, c)
	}
	return changes
}

func (h *houseRule) numbersAt(p search.Point) []result.Setting {
	var numbers []result.Setting
	for i, n := range h.numbers {
		numbers = append(numbers, result.Setting{Knob: n.Name, Value: h.written(p, i)})
	}
	return numbers
}

func (h *houseRule) constantsAt(p search.Point) map[string]float64 {
	constants := map[string]float64{}
	for i, n := range h.numbers {
		constants[n.Name] = n.Values[p[i]]
	}
	return constants
}

// paste writes settings as the "set" section of a study.
func paste(changes []change) (string, error) {
	var s study.Study
	for _, c := range changes {
		s.Set = append(s.Set, study.Setting{Knob: c.knob, Value: c.Value})
	}
	text, err := s.YAML()
	_, section, _ := strings.Cut(string(text), "\n") // after the line of the format
	return cmp.Or(section, "# The numbers are used only by the checks' own settings.\n"), err
}
