// Package balance tests whether a statistic of a metric stays between bounds.
package balance

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// risk is the chance that any of a check's intervals misses its true value.
	risk = 0.05
	// rounding is the share of a bound by which a value may pass it, since
	// 0.85 * 20 / 20 need not be 0.85 in floating point.
	rounding = 1e-12
)

// A Check bounds a statistic of a metric, or its ratio to another.
type Check struct {
	result.Target
	Subject  string // what is run, such as "megaspell/chain"
	Min, Max string // the bounds as they were written; empty where there is none
}

// Test tests the check on a case, relative to against unless that is nil. A
// case that could not be played gives a failed check with no points.
func (c *Check) Test(own, against *result.Case) result.Check {
	tested := result.Check{Text: c.text(), Metric: c.measure(), Verdict: result.Failed, Target: &c.Target}
	if c.OfMean || c.RelativeTo != "" {
		tested.Metric += " relative to " + cmp.Or(c.base(), "its mean")
	}
	if len(own.Rows) == 0 {
		return tested
	}
	if first := c.Bounds[0].Range; !slices.ContainsFunc(c.Bounds, func(b result.Bounds) bool { return !reflect.DeepEqual(b.Range, first) }) {
		tested.Min, tested.Max = first.Min, first.Max
	}
	for i, bounds := range c.Bounds {
		r := c.read(own, against, bounds.Stage)
		point := result.CheckPoint{Stage: bounds.Stage, Value: r.value, Exact: r.exact, Verdict: r.verdict(bounds.Range)}
		if tested.Points = append(tested.Points, point); i == 0 || worse(&tested, i, tested.Worst) {
			tested.Worst, tested.Verdict = i, point.Verdict
		}
	}
	return tested
}

func (c *Check) read(own, against *result.Case, stage int) reading {
	row, intervals := own.Row(stage, c.Metric), len(c.Bounds)
	switch {
	case c.OfMean:
		return read(row, c.Stat, 2*intervals).over(read(row, "", 2*intervals), false)
	case against == nil:
		return read(row, c.Stat, intervals)
	case c.Stat != "":
		intervals *= 2
	}
	return read(row, c.Stat, intervals).over(read(against.Row(stage, c.Metric), c.Stat, intervals), c.Stat == "")
}

// Unvaried reports whether the check reads a mean or a standard deviation from
// trials that all agreed. Its verdict then needs [result.Row.Possible].
func (c *Check) Unvaried(played *result.Case) bool {
	return slices.ContainsFunc(c.Bounds, func(b result.Bounds) bool {
		row := played.Row(b.Stage, c.Metric)
		if row == nil || row.Summary == nil || row.Summary.Trials == 0 || row.Summary.Min < row.Summary.Max || row.Possible != nil {
			return false
		}
		return c.Stat == result.StatSD || (c.Stat == "" || c.OfMean) && row.Exact == nil
	})
}

// Unsolved returns an error if the exact engine has found only the mean of a
// metric whose spread the check needs.
func (c *Check) Unsolved(played *result.Case) error {
	if row := played.Row(0, c.Metric); c.Stat != "" && row != nil && row.Summary != nil && row.Summary.MeanOnly {
		return fmt.Errorf("%s: the exact engine cannot solve %s; use another engine", c.Subject, c.measure())
	}
	return nil
}

func (r reading) verdict(bounds result.Range) result.Verdict {
	switch {
	case r.vague:
		return result.TooClose
	case r.value == nil:
		return result.Failed
	}
	_, low, high := room(*r.value, r.exact, bounds.Min, bounds.Max)
	return Verdict(low, high)
}

// Verdict judges a value whose room inside its bounds is from low to high.
func Verdict(low, high float64) result.Verdict {
	switch {
	case low >= 0:
		return result.Held
	case high < 0:
		return result.Failed
	}
	return result.TooClose
}

// room returns how far inside the bounds an estimate's mean lies, and the least
// and the most that its interval allows, as shares of the larger bound. They
// are negative outside. Trials are rounded to millionths, so an estimate that is not
// exact is on a bound, such as 1/3, if the two round alike.
func room(e result.Estimate, exact bool, least, most *float64) (mean, low, high float64) {
	mean, low, high = math.Inf(1), math.Inf(1), math.Inf(1)
	scale := 0.0
	if least != nil {
		mean, low, high, scale = e.Mean-*least, e.Low-*least, e.High-*least, math.Abs(*least)
	}
	if most != nil {
		mean, low, high, scale = min(mean, *most-e.Mean), min(low, *most-e.High), min(high, *most-e.Low), max(scale, math.Abs(*most))
	}
	share := func(x float64) float64 {
		if math.Abs(x) < rounding*scale || !exact && e.Low == e.High && math.Abs(x) <= rules.Rounding {
			return 0
		}
		return x / cmp.Or(scale, 1)
	}
	return share(mean), share(low), share(high)
}

// Room returns how far inside its bounds a check's point lies, and the least and
// the most that its interval allows, as shares of the larger bound. They are
// negative outside, and -Inf for a point with no value.
func Room(c *result.Check, point int) (mean, low, high float64) {
	value, bounds := c.Points[point].Value, c.Target.Bounds[point]
	if value == nil {
		return math.Inf(-1), math.Inf(-1), math.Inf(-1)
	}
	return room(*value, c.Points[point].Exact, bounds.Min, bounds.Max)
}

// worse reports whether a check's point a is worse than its point b.
func worse(c *result.Check, a, b int) bool {
	if first, second := c.Points[a].Verdict, c.Points[b].Verdict; first != second {
		return Worst(first, second) == first
	}
	roomA, _, _ := Room(c, a)
	roomB, _, _ := Room(c, b)
	return roomA < roomB
}

// Worst returns the worse of two verdicts.
func Worst(a, b result.Verdict) result.Verdict {
	if a == result.Failed || b == result.Held {
		return a
	}
	return b
}

// measure names what is checked, such as "the median of day".
func (c *Check) measure() string {
	return map[string]string{
		result.StatP10: "the 10th percentile of ", result.StatP50: "the median of ",
		result.StatP90: "the 90th percentile of ", result.StatSD: "the standard deviation of ",
	}[c.Stat] + c.Metric
}

// base names the system whose value the bounds multiply, if any.
func (c *Check) base() string {
	if c.RelativeTo != "" && c.RelativeTo == c.System {
		return "the unchanged " + c.System
	}
	return c.RelativeTo
}

// text states what should hold.
func (c *Check) text() string {
	text := fmt.Sprintf("%s: %s is ", c.Subject, c.measure())
	switch {
	case c.Max == "":
		text += "at least " + c.Min
	case c.Min == "":
		text += "at most " + c.Max
	default:
		text += fmt.Sprintf("between %s and %s", c.Min, c.Max)
	}
	if c.OfMean {
		text += " times its mean"
	} else if c.RelativeTo != "" {
		text += " times " + result.Possessive(c.base())
	}
	levels := seq.Map(c.Bounds, func(b result.Bounds) string { return strconv.Itoa(b.Stage) })
	switch n := len(levels); {
	case n == 0 || c.Bounds[0].Stage == 0:
		return text
	case n == 1:
		return text + " at level " + levels[0]
	case c.Bounds[n-1].Stage-c.Bounds[0].Stage == n-1:
		return text + " at levels " + levels[0] + " to " + levels[n-1]
	}
	return text + " at levels " + result.Listed(levels, "and")
}
