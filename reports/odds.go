package reports

import (
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// PrintOdds writes exact odds side by side: in full as CSV or JSON, and
// otherwise as tables that group the values of a long distribution.
func PrintOdds(w io.Writer, odds []result.Odds, f Format, t Terminal) error {
	switch f {
	case CSV:
		return writeOddsCSV(w, odds)
	case JSON:
		return writeJSON(w, struct {
			Format int           `json:"format"`
			Odds   []oddsSummary `json:"odds"`
		}{result.Format, seq.Map(odds, summariseOdds)})
	default:
		b := &report{Results: new(result.Results), histograms: f != Markdown && t.Width > 0}
		b.oddsSummaries(odds)
		b.oddsTable(odds)
		return printPage(w, b.body, f, t)
	}
}

type oddsSummary struct {
	result.Odds
	Mean float64  `json:"mean"`
	SD   float64  `json:"sd"`
	Min  *float64 `json:"min"` // nil where there is none
	P10  float64  `json:"p10"`
	P50  float64  `json:"p50"`
	P90  float64  `json:"p90"`
	Max  *float64 `json:"max"`
}

func summariseOdds(o result.Odds) oddsSummary {
	s := oddsSummary{Odds: o}
	if len(o.Values) > 0 {
		s.Mean, s.SD = stat.PopMeanStdDev(o.Values, o.Chances)
		if !o.NoMin {
			s.Min = &o.Values[0]
		}
		if !o.NoMax {
			s.Max = &o.Values[len(o.Values)-1]
		}
		s.P10, s.P50, s.P90 = percentile(o, 0.1), percentile(o, 0.5), percentile(o, 0.9)
	}
	return s
}

// OddsBody is [Body] for a report on some odds.
func OddsBody(odds []result.Odds) string { return composeOdds(odds).fragment(nil) }

// OddsCharts is [Charts] for a report on some odds.
func OddsCharts(odds []result.Odds) []Chart { return composeOdds(odds).charts }

// composeOdds returns a whole report on some odds.
func composeOdds(odds []result.Odds) *report {
	names := strings.Join(seq.Map(odds, func(o result.Odds) string { return o.Expression }), ", ")
	if len(odds) > 3 {
		names = counted(len(odds), "roll")
	}
	b := &report{Results: &result.Results{Title: "The odds of " + names}, whole: true}
	b.head = page.Page{page.Heading{Level: 1, Text: b.Title}, page.Aside("These odds are exact: nothing was simulated.")}
	inks := make([]chart.Ink, len(odds))
	for i := range inks {
		inks[i] = chart.Style(i)
	}
	b.oddsSummaries(odds)
	b.distributionCharts("", subject{}, chart.Figure{Title: names, X: chart.Axis{Label: "Value rolled"}}, "", odds, inks)
	b.oddsTable(odds)
	return b
}

func (b *report) oddsSummaries(odds []result.Odds) {
	b.table(page.Table{
		Header: []string{"Roll", "Average", "Standard deviation", "Least", "1 in 10 below", "Median", "1 in 10 above", "Most"},
		Rows: seq.Map(odds, func(o result.Odds) []string {
			s := summariseOdds(o)
			return append([]string{o.Expression, brief(s.Mean, 5), brief(s.SD, 4)}, seq.Map([]*float64{s.Min, &s.P10, &s.P50, &s.P90, s.Max}, valueOrNone)...)
		}),
	})
	for _, o := range odds {
		if o.Words != "" {
			b.add(page.Aside(o.Expression + " is " + o.Words + "."))
		}
	}
}

func valueOrNone(x *float64) string {
	if x == nil {
		return "none"
	}
	return value(*x)
}

func (b *report) oddsTable(odds []result.Odds) {
	const wholeRows, groupedRows, tail = 101, 50, 0.0001 // a d100 is listed in full
	bins, width := binned(odds, wholeRows, tail)
	if width > 0 {
		bins, _ = binned(odds, groupedRows, tail)
	}
	t := page.Table{Header: []string{"Value"}, Rows: seq.Map(bins, func(b bin) []string { return []string{b.label()} })}
	for i, o := range odds {
		t.Header = append(t.Header, o.Expression, "At least")
		chances := seq.Map(bins, func(b bin) float64 { return b.chances[i] })
		for j, above := range atLeast(chances) {
			t.Rows[j] = append(t.Rows[j], when(chances[j] > 0, percent(chances[j])), percent(above))
		}
		if len(odds) == 1 {
			b.addTextBars(&t, chances)
		}
	}
	b.table(t)
	if slices.ContainsFunc(bins, func(b bin) bool { return b.low != b.high }) {
		b.add(page.Aside("Some values are grouped here. The CSV format lists every one."))
	}
}

// addTextBars gives a table a last column of bars, on a terminal.
func (b *report) addTextBars(t *page.Table, chances []float64) {
	const longest = 28
	if !b.histograms || len(chances) == 0 {
		return
	}
	tallest := slices.Max(chances)
	for i, p := range chances {
		t.Rows[i] = append(t.Rows[i], strings.Repeat("█", int(longest*p/tallest+0.5)))
	}
}
