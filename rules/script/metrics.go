package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

const maxMetrics = 64

var errTooManyMetrics = errors.New("too many metrics: the limit is 64")

// metricArguments is what an experiment or a career says about its metrics.
type metricArguments struct {
	meanings, units, titles, outcomes table
	costs                             words
}

// metricsOf lists the metrics that are described, then the others that a function
// is seen to return.
func (m *machine) metricsOf(fn function, a metricArguments) (metrics []rules.Metric, err error) {
	named := func(name string) *rules.Metric {
		i, missing := findMetric(metrics, name)
		if missing != nil {
			i, metrics, err = len(metrics), append(metrics, rules.Metric{Name: name}), cmp.Or(err, checkName(name, "_"))
		}
		return &metrics[i]
	}
	existing := func(name string) *rules.Metric {
		_, missing := findMetric(metrics, name)
		err = cmp.Or(err, missing)
		return named(name)
	}
	for _, e := range a.meanings {
		err = cmp.Or((*text)(&named(e.name).Meaning).Unpack(e.value), err)
	}
	if fn.Function != nil {
		if def := m.outline.defAt(fn.Position()); def != nil {
			for _, name := range def.metrics {
				named(name)
			}
		}
	}
	for i, metric := range metrics {
		if m.valuesOf(fn, metric.Name).areTruths {
			metrics[i] = rules.Succeeds(metric.Name, metric.Meaning)
		}
	}
	for _, e := range a.outcomes {
		named(e.name)
	}
	for _, e := range a.units {
		bad := (*text)(&existing(e.name).Unit).Unpack(e.value)
		err = cmp.Or(err, bad)
	}
	for _, e := range a.titles {
		bad := (*text)(&existing(e.name).Title).Unpack(e.value)
		err = cmp.Or(err, bad)
	}
	if err == nil {
		metrics, err = m.withOutcomes(fn, metrics, a.outcomes)
	}
	for _, name := range a.costs {
		existing(name).Cost = true
	}
	if len(metrics) > maxMetrics {
		return nil, errTooManyMetrics
	}
	return metrics, err
}

func metricName(m rules.Metric) string { return m.Name }

func findMetric(metrics []rules.Metric, name string) (int, error) {
	for i := range metrics {
		if metrics[i].Name == name {
			return i, nil
		}
	}
	hint := cmp.Or(fault.Suggest(name, seq.Map(metrics, metricName)), `; list it, as in metrics = {"name": "meaning"}`)
	return 0, fmt.Errorf("%.60q is not one of the metrics%s", name, hint)
}

// withMetrics adds the career's metrics and prices to those of its base.
func (c *career) withMetrics(base []rules.Metric) ([]rules.Metric, error) {
	metrics := seq.Union(slices.Clone(base), c.metrics, metricName)
	for _, e := range c.prices {
		i, err := findMetric(metrics, e.name)
		if err != nil {
			return nil, fmt.Errorf("prices: %w", err)
		}
		price, ok := e.value.Number()
		if f, isFormula := sandbox.As[*formulaValue](e.value); isFormula && len(f.vars) == 0 {
			price, ok = f.formula.Number(), true
		}
		if !ok || !(price >= -maxAmount && price <= maxAmount) {
			return nil, fmt.Errorf("the price of %s must be a number within 1,000,000: the power that the player would give up to avoid one", e.name)
		}
		m := &metrics[i]
		m.Priced, m.Price, m.Cost = true, m.Price+price, m.Cost || price >= 0
	}
	return metrics, nil
}
