package reports

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// CheckChartOptions returns every fault in the options that needs no results to
// be seen, so it can run before any trial.
func CheckChartOptions(o result.Charts) error { return o.Validate() }

// CheckCharts returns the faults of [CheckChartOptions], and one for each option
// that is for nothing in the report. If suggest is not nil, it ends that message
// with the nearest name, or returns "" to have them all listed.
func CheckCharts(r *result.Results, suggest func(word string, names []string) string) error {
	o := r.Charts
	faults := []error{CheckChartOptions(o)}
	check := func(keys iter.Seq[string], names []string, thing, option, plural string) {
		for _, name := range slices.Sorted(keys) {
			if slices.Contains(names, name) {
				continue
			}
			hint := ""
			if suggest != nil {
				hint = suggest(name, names)
			}
			hint = cmp.Or(hint, "; the "+plural+" are: "+cmp.Or(strings.Join(names, ", "), "none"))
			faults = append(faults, fmt.Errorf("there is no %s %q to give %s%s", thing, name, option, hint))
		}
	}
	if len(o.Titles)+len(o.Subtitles)+len(o.XLabels)+len(o.YLabels)+len(o.Notes)+len(o.YRanges) > 0 {
		charts := Charts(r)
		names := seq.Map(charts, func(c Chart) string { return c.Name })
		check(maps.Keys(o.Titles), names, "chart", "a title", "charts")
		check(maps.Keys(o.Subtitles), names, "chart", "a subtitle", "charts")
		check(maps.Keys(o.XLabels), names, "chart", "an x label", "charts")
		check(maps.Keys(o.YLabels), names, "chart", "a y label", "charts")
		check(maps.Keys(o.Notes), names, "chart", "a note", "charts")
		check(maps.Keys(o.YRanges), names, "chart", "a y range", "charts")
		faults = append(faults, seq.Map(charts, Chart.checkRange)...)
	}
	named := append(seq.Map(r.Systems, func(s result.System) string { return s.Name }), seq.Map(r.Variants, func(v result.Variant) string { return v.Name })...)
	check(maps.Keys(o.Names), named, "system or variant", "a name", "names")
	check(maps.Keys(o.Colours), named, "system or variant", "a colour", "names")
	return errors.Join(faults...)
}

// checkRange returns an error if the chart's vertical axis cannot have the ends that it was given.
func (c Chart) checkRange() error {
	y := c.figure.Y
	if y.Names != nil && y.Ends != (result.Range{}) {
		return fmt.Errorf("the chart %q has names down its side, so it takes no y range", c.Name)
	}
	return y.Ends.Suits(c.Name)
}

func anyEnd(r result.Range, holds func(float64) bool) bool {
	return r.Min != nil && holds(*r.Min) || r.Max != nil && holds(*r.Max)
}

// mapEnds returns a range with f applied to the ends that it has.
func mapEnds(r result.Range, f func(float64) float64) result.Range {
	if r.Min != nil {
		r.Min = new(f(*r.Min))
	}
	if r.Max != nil {
		r.Max = new(f(*r.Max))
	}
	return r
}

// drawingOptions returns the options that are the same for every chart.
func drawingOptions(o result.Charts) chart.Options {
	options := chart.Options{Width: o.Width, Height: o.Height, DPI: o.DPI, Greyscale: o.Theme == result.Greyscale, Transparent: o.Background == result.Transparent}
	if o.Font != nil {
		options.Font, _ = o.Font.Parse() // CheckChartOptions reports a bad one
	}
	return options
}

// asAsked returns a figure with the options for a chart's name.
func (b *report) asAsked(name string, f chart.Figure) chart.Figure {
	o := &b.Charts
	for text, asked := range map[*string]map[string]string{
		&f.Title: o.Titles, &f.Subtitle: o.Subtitles, &f.X.Label: o.XLabels, &f.Y.Label: o.YLabels, &f.Note: o.Notes,
	} {
		if words, given := asked[name]; given {
			*text = words
		}
	}
	f.Y.Ends = o.YRanges[name]
	// No chance is above 1, so such ends are the percentages that the axis shows.
	if f.Y.Percent && anyEnd(f.Y.Ends, func(end float64) bool { return math.Abs(end) > 1 }) {
		f.Y.Ends = mapEnds(f.Y.Ends, func(end float64) float64 { return end / 100 })
	}
	if o.NoBands {
		f.Lines = slices.Clone(f.Lines)
		for i := range f.Lines {
			f.Lines[i].Band = f.Lines[i].Role == chart.Goal
		}
	}
	return f
}

// ifShaded returns some words about a figure's bands, if it will show any.
func (b *report) ifShaded(f chart.Figure, text string) string {
	return when(!b.Charts.NoBands && slices.ContainsFunc(f.Lines, hasBand), text)
}

func hasBand(l chart.Line) bool {
	return l.Band && l.Role != chart.Goal && slices.ContainsFunc(l.Points, func(p chart.Point) bool { return p.High > p.Low })
}
