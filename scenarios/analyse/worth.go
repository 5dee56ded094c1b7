package analyse

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// mostOptions is how many of a run's options are left out in turn.
const mostOptions = 40

// An Option is one that the player could go without.
type Option struct {
	Choice, Name string
	// Share is the part of its choices in which it is taken, or NaN if that is not known.
	Share float64
}

// Options lists the player's options in a played case, as far as yardstick.without can
// name them. Those of a career are given. If there are too many, it has the most taken.
func Options(c *result.Case, ofCareer []string) (options []Option) {
	chosen, all := map[string]float64{}, 0.0
	for _, use := range c.Casts {
		chosen[use.Label], all = chosen[use.Label]+float64(use.Chosen), all+float64(use.Chosen)
	}
	for _, name := range ofCareer {
		share := math.NaN()
		if times, isCast := chosen[name]; isCast {
			share = times / all
		}
		options = append(options, Option{Name: name, Share: share})
	}
	for _, d := range seq.Filter(c.Decisions, func(d result.Decision) bool { return !d.Opponent && len(d.Options) > 1 }) {
		times := 0.0
		for _, o := range d.Options {
			times += o.Times
		}
		for _, o := range d.Options {
			options = append(options, Option{d.Label, o.Option, o.Times / times})
		}
	}
	options = seq.Filter(options, func(o Option) bool { return strings.TrimSpace(o.Name) != "" && !strings.Contains(o.Name, ";") })
	if len(options) > mostOptions {
		slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.Share, a.Share) })
	}
	return options[:min(len(options), mostOptions)]
}

// Worth judges an option by the difference that leaving it out makes to a metric,
// whose mean is otherwise base.
func Worth(o Option, metric rules.Metric, base float64, diff result.Estimate) result.Worth {
	const mustShare, mustPoints, hardlyEver = 0.2, 0.1, 0.02
	w := result.Worth{Choice: o.Choice, Option: o.Name, Loss: diff}
	if !metric.Cost { // 0 - x leaves no minus sign on a zero
		w.Loss.Mean, w.Loss.Low, w.Loss.High = 0-diff.Mean, 0-diff.High, 0-diff.Low
	}
	large := mustShare * math.Abs(base)
	if metric.Chance {
		large = min(large, mustPoints)
	}
	switch missed := w.Loss.Low > 0; {
	case missed && w.Loss.Mean >= large:
		w.Verdict = result.MustPick
	case !missed && (o.Share < hardlyEver || math.IsNaN(o.Share) && diff == result.Estimate{}):
		w.Verdict = result.Dead
	}
	return w
}
