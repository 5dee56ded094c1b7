package study

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func (r *reader) check(e entry) (c Check, ok bool) {
	e.name, c.Source = "a check", r.source(e.place)
	bound := func(e entry) *float64 {
		return optional(scalar(r, e, func(text string) (float64, error) { return parseShare(e.name, text) }))
	}
	had := r.fields(e, "run: megaspell/chain", []field{
		{"run", func(e entry) { c.Run = r.name(e) }},
		{"metric", func(e entry) { c.Metric = r.name(e) }},
		{"stages", func(e entry) { c.Stages = r.stages(e) }},
		{"relative_to", func(e entry) { c.RelativeTo = r.name(e) }},
		{"between", func(e entry) { c.Min, c.Max = r.between(e) }},
		{"at_least", func(e entry) { c.Min = bound(e) }},
		{"at_most", func(e entry) { c.Max = bound(e) }},
		{"set", func(e entry) { c.Set = r.settings(e) }},
	})
	oneSided := had["at_least"] || had["at_most"]
	r.need(e, had["run"], `"run", such as run: megaspell/career`)
	r.need(e, had["metric"], `"metric", such as metric: day`)
	r.need(e, had["between"] || oneSided, `"between", "at_least" or "at_most", such as between: [0.85, 1.15]`)
	switch {
	case had["between"] && oneSided:
		r.fail(e.place, `a check takes either "between", or "at_least" and "at_most"; keep one form`)
	case c.Min != nil && c.Max != nil && *c.Min > *c.Max:
		r.fail(e.place, "no value is at least %g and at most %g; put the lower bound first", *c.Min, *c.Max)
	default:
		ok = c.Run.Text != "" && c.Metric.Text != "" && cmp.Or(c.Min, c.Max) != nil
	}
	return c, ok
}

// between reads [LOW, HIGH] or LOW..HIGH.
func (r *reader) between(e entry) (low, high *float64) {
	items := r.list(e)
	texts := each(items, r.text)
	if len(texts) == 0 || len(texts) < len(items) {
		return nil, nil
	}
	if len(texts) == 1 && !strings.Contains(texts[0], "...") {
		texts = strings.Split(texts[0], "..")
	}
	if len(texts) != 2 || plain(e.value) && decimalComma.MatchString(e.value.Value) {
		r.fail(at(e.value), "between takes two numbers, with dots for fractions, such as [0.85, 1.15]; for one bound, use at_least or at_most")
		return nil, nil
	}
	least, errLeast := parseShare(e.name, texts[0])
	most, errMost := parseShare(e.name, texts[1])
	if err := cmp.Or(errLeast, errMost); err != nil {
		r.fail(at(e.value), "%w", err)
		return nil, nil
	}
	return &least, &most
}

// stages reads a stage, a range or a list of them, and sorts it. How long the
// career is depends on a knob, so the upper limit here is only a loose one.
func (r *reader) stages(e entry) []int {
	return ascending(r, e, func(text string) (int, error) {
		stage, err := parseWhole("a stage", text, 1, MaxCells)
		return int(stage), err
	})
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (r *reader) number(e entry) (Number, bool) {
	if !identifier.MatchString(e.name) {
		r.fail(e.place, `%q cannot stand in a formula; under "vary", give a free number a name such as k, and use k in the knob under "set"`, e.name)
		return Number{}, false
	}
	values := ascending(r, e, func(text string) (float64, error) {
		if strings.HasSuffix(text, "%") {
			return 0, errors.New("a free number takes no percent sign; write it as its formulas need it, such as 75 or 0.75")
		}
		x, ok := plainNumber(text)
		if !ok {
			return 0, fmt.Errorf("%s takes numbers, such as 1..20, 0..1 step 0.1 or [1, 2, 5], not %q", e.name, text)
		}
		return x, nil
	})
	return Number{e.name, values, r.source(e.place)}, values != nil
}

// ascending reads a range or list of numbers, and sorts it.
func ascending[T cmp.Ordered](r *reader, e entry, parse func(text string) (T, error)) (numbers []T) {
	texts, ok := r.values(e)
	if !ok {
		return nil
	}
	for _, text := range texts {
		x, err := parse(text)
		if err != nil {
			r.fail(at(e.value), "%w", err)
			return nil
		}
		numbers = append(numbers, x)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
