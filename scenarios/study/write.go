package study

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/result"
)

// YAML writes the study as a file that [Parse] reads back. Of several settings
// of one knob it writes the last, which is the one in force. Paths are written
// as they were typed.
//
// A file has no sweep outside its experiments, so Study.Sweep is added to each
// of them; it is an error if there are none.
func (s Study) YAML() ([]byte, error) {
	if len(s.Sweep) > 0 && len(s.Experiments) == 0 {
		return nil, errors.New("a study file can hold a sweep only as part of an experiment")
	}
	file := mapping()
	put(file, "format", count(Format))
	put(file, "title", textNode(s.Title))
	if s.Seed != nil {
		put(file, "seed", textNode(strconv.FormatUint(*s.Seed, 10)))
	}
	put(file, "trials", count(s.Trials))
	if s.Precision > 0 {
		put(file, "precision", numberNode(&s.Precision))
	}
	put(file, "engine", textNode(string(s.Engine)))
	put(file, "systems", sequence(yaml.FlowStyle, s.Systems, func(n Name) *yaml.Node { return textNode(n.Text) }))
	put(file, "baseline", textNode(s.Baseline.Text))
	put(file, "vary", table(s.Vary, func(n Number) (string, *yaml.Node) { return n.Name, numbersNode(n.Values) }))
	put(file, "set", settingsNode(s.Set))
	put(file, "variants", table(s.Variants, variantNode))
	put(file, "experiments", sequence(0, s.Experiments, func(x Experiment) *yaml.Node {
		x.Sweep = slices.Concat(x.Sweep, s.Sweep)
		return experimentNode(x)
	}))
	put(file, "checks", sequence(0, s.Checks, checkNode))
	put(file, "charts", chartsNode(s.Charts))
	return yaml.Dump(file, yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
}

func variantNode(v Variant) (string, *yaml.Node) {
	if len(v.Set) == 0 {
		return v.Name, mapping()
	}
	return v.Name, settingsNode(v.Set)
}

func experimentNode(x Experiment) *yaml.Node {
	node := mapping()
	put(node, "run", textNode(x.Run.Text))
	put(node, "trials", count(x.Trials))
	put(node, "set", settingsNode(x.Set))
	put(node, "sweep", table(x.Sweep, func(a Axis) (string, *yaml.Node) { return a.Knob, valuesNode(a.Values) }))
	return node
}

func checkNode(c Check) *yaml.Node {
	node := mapping()
	put(node, "run", textNode(c.Run.Text))
	put(node, "metric", textNode(c.Metric.Text))
	put(node, "stages", numbersNode(c.Stages))
	put(node, "relative_to", textNode(c.RelativeTo.Text))
	if c.Min != nil && c.Max != nil {
		put(node, "between", sequence(yaml.FlowStyle, []*float64{c.Min, c.Max}, numberNode))
	} else {
		put(node, "at_least", numberNode(c.Min))
		put(node, "at_most", numberNode(c.Max))
	}
	put(node, "set", settingsNode(c.Set))
	return node
}

func chartsNode(c result.Charts) *yaml.Node {
	captions := func(texts map[string]string) *yaml.Node {
		return table(slices.Sorted(maps.Keys(texts)), func(name string) (string, *yaml.Node) { return name, textNode(texts[name]) })
	}
	node := mapping()
	put(node, "width", lengthNode(c.Width))
	put(node, "height", lengthNode(c.Height))
	put(node, "dpi", count(c.DPI))
	put(node, "formats", sequence(yaml.FlowStyle, c.Formats, textNode))
	put(node, "theme", textNode(c.Theme))
	put(node, "titles", captions(c.Titles))
	put(node, "names", captions(c.Names))
	return unlessEmpty(node)
}

// lengthNode writes inches, or millimetres where those are the rounder number.
func lengthNode(inches float64) *yaml.Node {
	if inches == 0 {
		return nil
	}
	text, metric := decimal(inches)+"in", fmt.Sprintf("%.6gmm", inches*25.4)
	if same, _ := parseLength("", metric); same == inches && len(metric) < len(text) {
		text = metric
	}
	return textNode(text)
}

func settingsNode(settings []Setting) *yaml.Node {
	return table(settings, func(s Setting) (string, *yaml.Node) { return s.Knob, valueNode(s.Value) })
}

// valueNode writes a knob's value, as a list if it is a list of numbers.
func valueNode(value string) *yaml.Node {
	entries := splitList(value)
	words := slices.ContainsFunc(entries, func(entry string) bool { _, ok := plainNumber(entry); return !ok })
	if !words && value == "["+strings.Join(entries, ", ")+"]" {
		return sequence(yaml.FlowStyle, entries, textNode)
	}
	return textNode(value)
}

// valuesNode writes a range where one spells out the same values, or else a list.
func valuesNode(values []string) *yaml.Node {
	if len(values) > 2 {
		first, second := exact(values[0]), exact(values[1])
		if first != nil && second != nil {
			ends := values[0] + ".." + values[len(values)-1]
			step, _ := second.Abs(second.Sub(second, first)).Float64()
			for _, text := range []string{ends, ends + " step " + decimal(step)} {
				if spelled, _ := spellOut([]string{text}); slices.Equal(spelled, values) {
					return textNode(text)
				}
			}
		}
	}
	return sequence(yaml.FlowStyle, values, valueNode)
}

func numbersNode[T int | float64](numbers []T) *yaml.Node {
	values := make([]string, len(numbers))
	for i, x := range numbers {
		values[i] = decimal(float64(x))
	}
	return valuesNode(values)
}

func numberNode(x *float64) *yaml.Node {
	if x == nil {
		return nil
	}
	return textNode(strconv.FormatFloat(*x, 'g', -1, 64))
}

func count[T int | int64](n T) *yaml.Node {
	if n == 0 {
		return nil
	}
	return textNode(fmt.Sprint(n))
}

// textNode returns nil for no text. It quotes what a reader would otherwise take
// for something else; the YAML library adds the quotes that syntax needs.
func textNode(text string) *yaml.Node {
	if text == "" {
		return nil
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	var n nesting
	for _, c := range text {
		n.add(c)
	}
	if n.open() || uncurl(text) != text || fault.Printable(text) != text || slices.Contains([]string{"~", "null", "<<"}, strings.ToLower(text)) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func mapping() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

func unlessEmpty(node *yaml.Node) *yaml.Node {
	if len(node.Content) == 0 {
		return nil
	}
	return node
}

// put adds a pair to a mapping, unless the value is nil.
func put(to *yaml.Node, key string, value *yaml.Node) {
	if value != nil && key != "" {
		to.Content = append(to.Content, textNode(key), value)
	}
}

// table returns a mapping with the last pair of each name, or nil for none.
func table[T any](items []T, pair func(T) (string, *yaml.Node)) *yaml.Node {
	keys, values, last := make([]string, len(items)), make([]*yaml.Node, len(items)), map[string]int{}
	for i, item := range items {
		keys[i], values[i] = pair(item)
		last[rules.Fold(keys[i])] = i
	}
	node := mapping()
	for i, key := range keys {
		if last[rules.Fold(key)] == i {
			put(node, key, values[i])
		}
	}
	return unlessEmpty(node)
}

// sequence returns a list, or nil for no items.
func sequence[T any](style yaml.Style, items []T, write func(T) *yaml.Node) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode, Style: style}
	for _, item := range items {
		if value := write(item); value != nil {
			node.Content = append(node.Content, value)
		}
	}
	return unlessEmpty(node)
}
