package study

import (
	"fmt"
	"math"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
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
	return each(r.atMost(maxVariants, e, variants), func(v entry) (Variant, bool) {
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
	if len(texts) == 0 || len(texts) < len(items) || r.spelled > maxValues {
		return nil, false
	}
	values, err := spellOut(texts)
	if r.spelled += len(values); r.spelled > maxValues {
		err = fmt.Errorf("the study's ranges and lists have more than %s values in all, which is the limit", grouped(maxValues))
	}
	if err != nil {
		r.fail(at(e.value), "%s: %w", fault.Printable(e.name), err)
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
