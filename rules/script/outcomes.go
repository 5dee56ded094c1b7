package script

import (
	"fmt"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

// withOutcomes replaces each metric whose values are texts by the chance of each.
func (m *machine) withOutcomes(fn function, metrics []rules.Metric, listed table) (all []rules.Metric, err error) {
	for _, metric := range metrics {
		texts := m.valuesOf(fn, metric.Name).texts
		if i := slices.IndexFunc(listed, func(e entry) bool { return e.name == metric.Name }); i >= 0 {
			texts = nil
			if err := (*words)(&texts).Unpack(listed[i].value); err != nil || len(texts) == 0 {
				return nil, fmt.Errorf(`outcomes lists a metric's texts, as in {%q: ["win", "loss"]}`, metric.Name)
			}
		}
		if len(texts) > maxMetrics {
			return nil, fmt.Errorf("%s may be any of %d texts, and the limit is %d; list those that it takes, as in outcomes = {%[1]q: [...]}",
				metric.Name, len(texts), maxMetrics)
		}
		if texts == nil {
			all = append(all, metric)
		}
		for _, text := range seq.Distinct(texts) {
			all = append(all, rules.Outcome(metric, fault.Printable(text)))
		}
	}
	return all, nil
}

// valuesOf returns what a function is seen to give a metric. That is found while the
// script is loaded, so that every setup has the same metrics.
func (m *machine) valuesOf(fn function, metric string) metricValues {
	if fn.Function == nil {
		return metricValues{}
	}
	defined := m.outline.defAt(fn.Position())
	if defined == nil {
		return metricValues{}
	}
	key := variable{defined.def, metric}
	if _, known := m.outcomes[key]; m.loading && !known {
		g := guesser{outline: m.outline, globals: map[string]sandbox.Value{}, known: map[variable][]guess{}}
		m.thread.Module().Globals(func(name string, value sandbox.Value) { g.globals[name] = value })
		m.outcomes[key] = g.metric(defined.def, metric)
	}
	return m.outcomes[key]
}

// eachOutcome visits the chances that stand for a metric whose values are texts. It
// reports false if there are none.
func (m *machine) eachOutcome(fn *sandbox.Function, name string, value sandbox.Value, names []string, visit func(int, float64)) bool {
	text, isText := value.Text()
	text = fault.Printable(text)
	found, matched := false, value == sandbox.None
	for i, full := range names {
		if len(full) <= len(name) || full[len(name)] != '.' || full[:len(name)] != name {
			continue
		}
		found = true
		switch {
		case value == sandbox.None:
			visit(i, math.NaN())
		case isText && full[len(name)+1:] == text:
			matched = true
			visit(i, 1)
		default:
			visit(i, 0)
		}
	}
	switch {
	case found && !matched && !isText:
		m.blame(fn, "returned %.60s for %q, whose other values are texts; a metric has texts or numbers, and not both", value, name)
	case found && !matched:
		m.blameText(fn, name, text)
	}
	return found
}

func (m *machine) blameText(fn *sandbox.Function, metric, text string) {
	m.blame(fn, "returned %.60q for %q, which could not be foreseen; list all its texts, as in outcomes = {%[2]q: [%.60[1]q, ...]}, or return a number",
		text, metric)
}
