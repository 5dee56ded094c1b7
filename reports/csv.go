package reports

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// The columns of results.csv, before and after those of the swept knobs.
const (
	caseColumns = "system,variant,experiment"
	rowColumns  = "stage,metric,trials,mean,stderr,ci_low,ci_high,sd,min,p10,p50,p90,max,exact,diff,diff_low,diff_high,note,play"
)

func writeCSV(w io.Writer, r *result.Results) error {
	var swept []string
	for _, run := range r.Runs {
		swept = seq.Distinct(append(swept, seq.Map(run.Sweep, func(a result.Axis) string { return a.Knob })...))
	}
	out := csv.NewWriter(w)
	_ = out.Write(csvHeader(swept)) // the writer keeps its first error until the end
	for _, run := range r.Runs {
		for _, c := range run.Cases {
			record := append([]string{textCell(run.System), textCell(c.Variant), textCell(run.Experiment)}, make([]string, len(swept))...)
			at := record[len(record)-len(swept):]
			for i, value := range c.At {
				at[slices.Index(swept, run.Sweep[i].Knob)] = textCell(value)
			}
			shared, remark := len(record), cmp.Or(c.Forbidden, strings.Join(c.Notes, "; "))
			for _, row := range c.Rows {
				record = appendRow(record[:shared], row, noteOn(&c, &row, remark))
				_ = out.Write(record)
			}
		}
	}
	for _, g := range cmp.Or(r.Tornado, new(result.Tornado)).Groups {
		for _, e := range g.Effects {
			for _, m := range moves(e) {
				record := append([]string{textCell(g.System), textCell(e.Knob + "=" + m.Value), textCell(g.Experiment)}, make([]string, len(swept))...)
				_ = out.Write(appendRow(record, result.Row{Metric: g.Measure, Diff: &m.Diff}, "a knob moved by itself"))
			}
		}
	}
	out.Flush()
	return out.Error()
}

// noteOn returns a row's own note or else its case's, after saying if its mean
// is over fewer than all trials.
func noteOn(c *result.Case, row *result.Row, remark string) string {
	if share := shareOf(c, row); share < 1 && row.Note == "" {
		return "the mean is over only the " + result.Percent(share) + " of trials that have a value" + when(remark != "", "; "+remark)
	}
	return cmp.Or(row.Note, remark)
}

// csvHeader names the columns. A swept knob that has a fixed column's name is
// prefixed with "knob_".
func csvHeader(swept []string) []string {
	header, last := strings.Split(caseColumns, ","), strings.Split(rowColumns, ",")
	for _, knob := range swept {
		name := textCell(knob)
		for slices.Contains(header, name) || slices.Contains(last, name) || name != knob && slices.Contains(swept, name) {
			name = "knob_" + name
		}
		header = append(header, name)
	}
	return append(header, last...)
}

func appendRow(record []string, row result.Row, note string) []string {
	numbers := func(known bool, values ...float64) {
		for _, v := range values {
			cell := ""
			if known {
				cell = numberCell(v)
			}
			record = append(record, cell)
		}
	}
	s, diff := cmp.Or(row.Summary, new(result.Summary)), cmp.Or(row.Diff, new(result.Estimate))
	numbers(row.Stage > 0, float64(row.Stage))
	record = append(record, textCell(row.Metric), strconv.FormatInt(s.Trials, 10))
	spread := row.Summary != nil && !s.MeanOnly
	numbers(row.Summary != nil, s.Mean, s.StdErr, s.Low, s.High)
	numbers(spread, s.SD)
	numbers(spread && !s.NoMin, s.Min)
	numbers(spread, s.P10, s.P50, s.P90)
	numbers(spread && !s.NoMax, s.Max)
	numbers(row.Exact != nil, *cmp.Or(row.Exact, new(float64)))
	numbers(row.Diff != nil, diff.Mean, diff.Low, diff.High)
	return append(record, textCell(note), string(row.Play))
}

func writeOddsCSV(w io.Writer, odds []result.Odds) error {
	out := csv.NewWriter(w)
	_ = out.Write([]string{"expression", "value", "probability", "at_least", "at_most"})
	for _, o := range odds {
		expression, above, below := textCell(o.Expression), atLeast(o.Chances), atMost(o.Chances)
		for i, v := range o.Values {
			_ = out.Write([]string{expression, numberCell(v), numberCell(o.Chances[i]), numberCell(above[i]), numberCell(below[i])})
		}
	}
	out.Flush()
	return out.Error()
}

func writeGridCSV(w io.Writer, g Grid) error {
	records := append([][]string{g.Header}, g.Rows...)
	for i, row := range records {
		records[i] = seq.Map(row, textCell)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// numberCell writes a number in full precision, with an exponent only if it is extreme.
func numberCell(v float64) string {
	switch size := math.Abs(v); {
	case size == 0:
		return "0"
	case size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

var signedNumber = regexp.MustCompile(`^[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?%?$`)

// textCell puts an apostrophe before text that a spreadsheet would run as a formula.
func textCell(text string) string {
	text = Plain(text)
	if start := strings.TrimSpace(text); start != "" && strings.ContainsAny(start[:1], "=+-@") && !signedNumber.MatchString(start) {
		return "'" + text
	}
	return text
}
