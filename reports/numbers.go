package reports

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// count writes a whole number with commas.
func count[N int | int64](n N) string { return message.NewPrinter(language.English).Sprint(n) }

// counted writes a number of things, such as "1 trial" or "1,000 trials".
func counted[N int | int64](n N, thing string) string {
	return count(n) + " " + thing + when(n != 1, "s")
}

// places returns the decimal places that show so many significant digits of v.
func places(v float64, digits int) int {
	const most = 9
	if v == 0 || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0
	}
	return min(max(digits-1-int(math.Floor(math.Log10(math.Abs(v)))), 0), most)
}

func fixed(v float64, decimals int) string {
	if math.Abs(v) >= 1e12 {
		return strconv.FormatFloat(v, 'g', 6, 64)
	}
	text := strconv.FormatFloat(v, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// brief writes up to so many significant digits, without trailing zeros.
func brief(v float64, digits int) string {
	rounded, _ := strconv.ParseFloat(fixed(v, places(v, digits)), 64)
	return numberCell(rounded)
}

// value writes a value that a trial or a die can take.
func value(v float64) string { return brief(v, 6) }

// percent writes a chance, and never rounds it to impossible or to certain.
func percent(p float64) string {
	switch {
	case p > 0 && p < 0.00005:
		return "<0.01%"
	case p < 1-1e-12 && p >= 0.99995:
		return ">99.99%"
	}
	return fixed(100*p, 2) + "%"
}

// A scale writes numbers as precisely as an estimate's interval warrants.
type scale struct {
	result.Estimate
	chance bool // write shares of 1 as percentages
}

func (s scale) write(v float64) string {
	times, unit := 1.0, ""
	if s.chance {
		times, unit = 100, "%"
	}
	if s.High <= s.Low || v == 0 || s.chance && v == 1 {
		return brief(times*v, 4) + unit
	}
	warranted := places(times*(s.High-s.Low)/4, 1)
	return fixed(times*v, min(max(warranted, places(times*s.Mean, 3)), warranted+1)) + unit
}

// exactly writes an exact value, to set beside the estimate.
func (s scale) exactly(v float64) string {
	if s.chance {
		return value(100*v) + "%"
	}
	return value(v)
}

func (s scale) signed(v float64) string { return when(v > 0, "+") + s.write(v) }

func (s scale) interval() string { return s.write(s.Low) + " to " + s.write(s.High) }

func (s scale) signedInterval() string {
	if s.High <= s.Low {
		return "±0"
	}
	return s.signed(s.Low) + " to " + s.signed(s.High)
}

func (s scale) withInterval() string {
	if s.High <= s.Low {
		return s.write(s.Mean)
	}
	return s.write(s.Mean) + " (95% interval " + s.interval() + ")"
}

// asDifference writes a difference with its interval.
func (s scale) asDifference() string {
	return s.signed(s.Mean) + " (95% interval " + s.signedInterval() + ")" + when(!s.Clear(), ", "+noClearDifference)
}

const noClearDifference = "no clear difference"

// roughly writes a metric's value for a crowded table or chart.
func roughly(v float64, m result.Metric) string {
	if m.Chance {
		return result.Amount(100*v) + "%"
	}
	return result.Amount(v)
}

// cell returns a word for a row that has no value to show, or else what write
// makes of its summary, marked if that is of fewer than all trials.
func cell(c *result.Case, row *result.Row, write func(*result.Summary) string) string {
	switch {
	case c.Forbidden != "":
		return page.Forbidden
	case row.Summary == nil:
		return page.NoValue
	}
	return write(row.Summary) + marks(c, row)
}

// preciseCell writes a row's mean as precisely as its interval warrants.
func preciseCell(c *result.Case, row *result.Row, m result.Metric) string {
	return cell(c, row, func(s *result.Summary) string { return scale{s.Estimate, m.Chance}.write(s.Mean) })
}

// meanCell writes a metric's mean at a stage, roughly.
func meanCell(c *result.Case, stage int, m result.Metric) string {
	return cell(c, rowAt(c, stage, m.Name), func(s *result.Summary) string { return roughly(s.Mean, m) })
}

// meansRow returns a name, and then a metric's mean at each of some stages.
func meansRow(name string, c *result.Case, stages []int, m result.Metric) []string {
	return append([]string{name}, seq.Map(stages, func(stage int) string { return meanCell(c, stage, m) })...)
}

// badToGood writes the range from the 10th to the 90th percentile.
func badToGood(s *result.Summary) string { return brief(s.P10, 3) + "–" + brief(s.P90, 3) }
