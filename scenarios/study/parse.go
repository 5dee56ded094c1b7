package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/spellcurve/spellcurve/rules"
)

// Parse reads a study file. The path only places its parts and its mistakes.
// The error joins all the mistakes in file order, and comes with the parts of
// the study that were sound.
func Parse(path string, data []byte) (Study, error) {
	if len(data) > MaxFileSize {
		return Study{}, fmt.Errorf("%s: the file is too large for a study; the limit is %s bytes", path, grouped(MaxFileSize))
	}
	r := &reader{path: path, blanked: map[int]bool{}}
	root := r.document(data)
	if root == nil {
		return Study{}, r.err()
	}
	if err := r.newerFormat(root); err != nil {
		return Study{}, err
	}
	s := r.study(entry{"a study", at(root), root})
	return s, r.err()
}

// newerFormat refuses a file from a later release, whose keys would otherwise
// all look like mistakes.
func (r *reader) newerFormat(root *yaml.Node) error {
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		key, value := root.Content[i], resolved(root.Content[i+1])
		if format, _ := parseFormat(typed(value)); rules.Fold(key.Value) == "format" && format > Format {
			return r.source(at(value)).Errorf("this study has format %d, which is newer than the format %d that this spellcurve reads; install a newer spellcurve", format, Format)
		}
	}
	return nil
}

func parseFormat(text string) (uint64, error) {
	format, err := parseWhole("format", text, 1, math.MaxUint64)
	if err != nil {
		err = fmt.Errorf("format is the version of the study format, which is %d, not %q; the form of the output is chosen with --format", Format, text)
	}
	return format, err
}

func (r *reader) study(e entry) (s Study) {
	r.fields(e, "trials: 10000", []field{
		{"format", func(e entry) { scalar(r, e, parseFormat) }},
		{"title", func(e entry) { s.Title = r.words(e) }},
		{"seed", func(e entry) { s.Seed = optional(scalar(r, e, ParseSeed)) }},
		{"trials", func(e entry) { s.Trials, _ = scalar(r, e, ParseTrials) }},
		{"precision", func(e entry) { s.Precision, _ = scalar(r, e, ParsePrecision) }},
		{"engine", func(e entry) { s.Engine, _ = scalar(r, e, ParseEngine) }},
		{"systems", func(e entry) { s.Systems = r.systems(e) }},
		{"baseline", func(e entry) { s.Baseline = r.name(e) }},
		{"set", func(e entry) { s.Set = r.settings(e) }},
		{"variants", func(e entry) { s.Variants = r.variants(e) }},
		{"experiments", func(e entry) { s.Experiments = each(r.items(e), r.experiment) }},
		{"checks", func(e entry) { s.Checks = each(r.items(e), r.check) }},
		{"vary", func(e entry) { s.Vary = each(r.entries(e, "k: 1..20"), r.number) }},
		{"charts", func(e entry) { s.Charts = r.charts(e) }},
	})
	return s
}

func optional[T any](value T, ok bool) *T {
	if !ok {
		return nil
	}
	return &value
}

// each reads every entry, and keeps the sound ones.
func each[T any](entries []entry, read func(entry) (T, bool)) (sound []T) {
	for _, e := range entries {
		if value, ok := read(e); ok {
			sound = append(sound, value)
		}
	}
	return sound
}

// list returns the entries of a list that must have some. It may be written
// without brackets: a, b.
func (r *reader) list(e entry) []entry {
	if !r.given(e) {
		return nil
	}
	items := r.items(e)
	if plain(e.value) {
		items = nil
		for _, text := range splitList(typed(e.value)) {
			item := *e.value
			item.Value = text
			items = append(items, entry{e.name, at(e.value), &item})
		}
	}
	if len(items) == 0 {
		r.fail(e.place, "%q is an empty list; give it a value, or remove it", e.name)
	}
	return items
}

// atMost refuses a list that is past its limit.
func (r *reader) atMost(limit int, e entry, entries []entry) []entry {
	if len(entries) > limit {
		r.fail(e.place, "there are %d %s; the limit is %d", len(entries), e.name, limit)
		return nil
	}
	return entries
}

func (r *reader) systems(e entry) []Name {
	seen := names{}
	return each(r.atMost(MaxSystems, e, r.list(e)), func(item entry) (Name, bool) {
		name := r.name(item)
		item.name = name.Text
		return name, name.Text != "" && r.first(seen, item)
	})
}

func (r *reader) variants(e entry) []Variant {
	variants := r.entries(e, "gentler: {megaspell.stage_target: 5 * stage}")
	return each(r.atMost(MaxVariants, e, variants), func(v entry) (Variant, bool) {
		return Variant{v.name, r.settings(v), r.source(v.place)}, v.value.Kind == yaml.MappingNode
	})
}

// knobs returns the entries of a mapping of knobs, where nested keys join into
// dotted names.
func (r *reader) knobs(e entry, example string) (knobs []entry) {
	seen := names{}
	var flatten func(prefix string, e entry)
	flatten = func(prefix string, e entry) {
		for _, knob := range r.entries(e, example) {
			knob.name = prefix + knob.name
			if knob.value.Kind == yaml.MappingNode && len(knob.value.Content) > 0 {
				flatten(knob.name+".", knob)
			} else if r.first(seen, knob) {
				knobs = append(knobs, knob)
			}
		}
	}
	flatten("", e)
	return knobs
}

func (r *reader) settings(e entry) []Setting {
	return each(r.knobs(e, "megaspell.stages: 3"), func(knob entry) (Setting, bool) {
		value, ok := r.knobValue(knob)
		return Setting{knob.name, value, r.source(knob.place)}, ok
	})
}

// knobValue returns a knob's value as --set would give it.
func (r *reader) knobValue(e entry) (string, bool) {
	if e.value.Kind != yaml.SequenceNode {
		return r.text(e)
	}
	items := r.items(e)
	texts := each(items, r.knobValue)
	return "[" + strings.Join(texts, ", ") + "]", len(texts) == len(items)
}

// values reads a range, a list or a single value, and spells it out.
func (r *reader) values(e entry) ([]string, bool) {
	items := r.list(e)
	texts := each(items, r.knobValue)
	if len(texts) == 0 || len(texts) < len(items) || r.spelled > MaxValues {
		return nil, false
	}
	values, err := spellOut(texts)
	if r.spelled += len(values); r.spelled > MaxValues {
		err = fmt.Errorf("the study's ranges and lists have more than %s values in all, which is the limit", grouped(MaxValues))
	}
	if err != nil {
		r.fail(at(e.value), "%s: %w", printable(e.name), err)
	}
	return values, err == nil
}

func (r *reader) experiment(e entry) (x Experiment, ok bool) {
	if e.value.Kind == yaml.ScalarNode {
		x.Run = r.name(e)
		return x, x.Run.Text != ""
	}
	e.name = "an experiment"
	had := r.fields(e, "run: megaspell/chain", []field{
		{"run", func(e entry) { x.Run = r.name(e) }},
		{"set", func(e entry) { x.Set = r.settings(e) }},
		{"sweep", func(e entry) { x.Sweep = r.sweep(e) }},
		{"trials", func(e entry) { x.Trials, _ = scalar(r, e, ParseTrials) }},
	})
	r.need(e, had["run"], `"run", such as run: megaspell/chain`)
	return x, x.Run.Text != ""
}

// need complains of a mapping that lacks a key.
func (r *reader) need(e entry, had bool, key string) {
	if !had && e.value.Kind == yaml.MappingNode {
		r.fail(e.place, "%s needs %s", e.name, key)
	}
}

func (r *reader) sweep(e entry) []Axis {
	axes := each(r.knobs(e, "stages: 1..5"), func(knob entry) (Axis, bool) {
		values, ok := r.values(knob)
		return Axis{knob.name, values, r.source(knob.place)}, ok
	})
	cells := 1.0
	for _, axis := range axes {
		cells *= float64(len(axis.Values))
	}
	if cells > MaxCells {
		r.fail(e.place, "this sweep has %.0f cells; the limit is %s", cells, grouped(MaxCells))
		return nil
	}
	return axes
}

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
