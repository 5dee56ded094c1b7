package reports

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A reading is a row, at its place along a chart's horizontal axis.
type reading struct {
	x     float64
	where string // such as "level 3"
	*result.Row
}

// byStage reads a metric along a career.
func byStage(c *result.Case, metric string) []reading {
	return seq.Map(rowsOf(c, metric), func(row *result.Row) reading {
		return reading{float64(row.Stage), "level " + strconv.Itoa(row.Stage), row}
	})
}

func levelAxis() chart.Axis { return chart.Axis{Label: "Caster level", Whole: true} }

// A sweptAxis is a swept knob, laid along an axis.
type sweptAxis struct {
	chart.Axis
	knob   string // as a sentence names it
	places map[string]float64
	index  int // among the sweep's axes
}

// namedAxis gives each of a knob's values an equal part of an axis.
func namedAxis(a result.Axis) sweptAxis {
	t := sweptAxis{Axis: chart.Axis{Label: axisTitle(a), Names: a.Values}, knob: axisName(a), places: map[string]float64{}}
	for i, v := range a.Values {
		t.places[v] = float64(i)
	}
	return t
}

// scaledAxis lays a knob's values out to scale if they are numbers in order.
func scaledAxis(a result.Axis) sweptAxis {
	t := namedAxis(a)
	numbers := seq.Map(a.Values, func(text string) float64 {
		v, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsInf(v, 0) {
			return math.NaN()
		}
		return v
	})
	inOrder := slices.IsSorted(numbers) || slices.IsSortedFunc(numbers, func(a, b float64) int { return cmp.Compare(b, a) })
	if len(numbers) < 2 || slices.ContainsFunc(numbers, math.IsNaN) || !inOrder {
		return t
	}
	t.Names, t.Whole = nil, !slices.ContainsFunc(numbers, func(v float64) bool { return v != math.Round(v) })
	for i, v := range a.Values {
		t.places[v] = numbers[i]
	}
	return t
}

// read reads a metric along the knob. A forbidden case has no value.
func (t sweptAxis) read(cases []*result.Case, metric string) []reading {
	return seq.Map(cases, func(c *result.Case) reading {
		row := finalRow(c, metric)
		if c.Forbidden != "" {
			row = &result.Row{Diff: row.Diff}
		}
		return reading{t.places[c.At[t.index]], t.knob + " " + c.At[t.index], row}
	})
}

// A spread is what the band around a curve of means shows.
type spread int

const (
	noBand         spread = iota
	percentileBand        // the 10th to the 90th percentile
	intervalBand          // the 95% interval of the mean
)

// means returns the curve of a metric's means. Its label names it in tips too.
func means(label string, ink chart.Ink, readings []reading, m result.Metric, band spread) chart.Line {
	return chart.Line{Label: label, Ink: ink, Band: band != noBand, Points: seq.Map(readings, func(r reading) chart.Point {
		s := r.Summary
		if s == nil {
			return chart.Point{X: r.x, Y: math.NaN()}
		}
		p := chart.Point{X: r.x, Y: s.Mean, Low: s.Low, High: s.High, Tip: tip(label, r.where, scale{s.Estimate, m.Chance}.withInterval())}
		if s.Min >= 0 { // the interval of a rare event reaches below what can be
			p.Low = max(p.Low, 0)
		}
		if band == percentileBand {
			p.Low, p.High = s.P10, s.P90
			p.Tip += "; 8 in 10 fall from " + roughly(s.P10, m) + " to " + roughly(s.P90, m)
		}
		return p
	})}
}

// differences returns the curve of a variant's differences, in their intervals.
func differences(label string, ink chart.Ink, readings []reading, m result.Metric) chart.Line {
	return chart.Line{Label: label, Ink: ink, Band: true, Points: seq.Map(readings, func(r reading) chart.Point {
		d := r.Diff
		if d == nil {
			return chart.Point{X: r.x, Y: math.NaN()}
		}
		return chart.Point{X: r.x, Y: d.Mean, Low: d.Low, High: d.High, Tip: tip(label, r.where, scale{*d, m.Chance}.asDifference())}
	})}
}

func faint(l chart.Line) chart.Line {
	l.Role, l.Band = chart.Faint, false
	return l
}

func tip(label, where, what string) string {
	return when(label != "", label+", ") + where + ": " + what
}

func (b *report) meanAxis(m result.Metric) chart.Axis {
	return chart.Axis{Label: b.measured(m), Percent: m.Chance, Zero: true}
}

func (b *report) differenceAxis(m result.Metric) chart.Axis {
	a := b.meanAxis(m)
	a.Label = "Change in " + result.InSentence(a.Label)
	return a
}

func (b *report) differenceCaption(f chart.Figure) string {
	return join("Above the zero line the house rule raises the value, and below it lowers it.",
		b.ifShaded(f, "The band is the 95% interval: where it touches zero, there is no clear difference."))
}

// A layer is one part of each of a row of stacked bars.
type layer struct {
	label   string
	heights []float64 // one for each bar
}

// stack draws layers as stacked bars, in ever darker shades of one colour.
// Each is marked with a short tag, since shades alone are hard to match.
func stack(f *chart.Figure, ink chart.Ink, bars []reading, layers []layer) {
	tags, named := shortTags(seq.Map(layers, func(l layer) string { return l.label }))
	tops := make([]float64, len(bars))
	for i, l := range layers {
		fill := chart.Shade(ink.Colour, (float64(i)+0.5)/float64(len(layers)))
		f.Key = append(f.Key, chart.Swatch{Label: named[i], Fill: fill})
		for j, height := range l.heights {
			if height > 0 {
				f.Boxes = append(f.Boxes, chart.Box{
					X0: bars[j].x - 0.42, X1: bars[j].x + 0.42, Y0: tops[j], Y1: tops[j] + height,
					Fill: fill, Labels: tags[i : i+1], Tip: tip(l.label, bars[j].where, result.Amount(height)),
				})
				tops[j] += height
			}
		}
	}
}

// shortTags tags each label with the number in it: "3" for "level 3", or else
// "3s" for "level 3 stacked". Where neither tells them all apart it uses
// letters, and puts those in the labels too.
func shortTags(labels []string) (tags, named []string) {
	for _, pattern := range []*regexp.Regexp{firstNumber, numberAndInitial} {
		tags = seq.Map(labels, func(label string) string { return strings.ReplaceAll(pattern.FindString(label), " ", "") })
		if len(slices.Compact(slices.Sorted(slices.Values(tags)))) == len(tags) {
			return tags, labels
		}
	}
	for i, label := range labels {
		tags[i] = string(rune('A' + i%26))
		named = append(named, tags[i]+": "+label)
	}
	return tags, named
}

var (
	firstNumber      = regexp.MustCompile(`\d+`)
	numberAndInitial = regexp.MustCompile(`\d+( \pL)?`)
)
