package reports

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// oddsOf turns a row's histogram into shares of its trials. A forbidden case has none.
func oddsOf(name string, c *result.Case, metric string) result.Odds {
	o, row := result.Odds{Expression: name}, finalRow(c, metric)
	if row.Summary == nil || c.Forbidden != "" {
		return o
	}
	h, total := row.Summary.Histogram, 0.0
	if h.Chances != nil {
		o.Values, o.Chances = h.Values, h.Chances
	}
	for _, n := range h.Counts {
		total += float64(n)
	}
	for i, n := range h.Counts {
		if n > 0 {
			o.Values, o.Chances = append(o.Values, h.Values[i]), append(o.Chances, float64(n)/total)
		}
	}
	return o
}

// atMost returns the chance of each value or a lower one.
func atMost(chances []float64) []float64 {
	sums, sum := make([]float64, len(chances)), 0.0
	for i, p := range chances {
		sum += p
		if sums[i] = min(sum, 1); i == len(chances)-1 {
			sums[i] = 1 // whatever rounding has lost
		}
	}
	return sums
}

// atLeast returns the chance of each value or a higher one. It adds from the
// top, so that a far tail keeps its precision.
func atLeast(chances []float64) []float64 {
	reversed := slices.Clone(chances)
	slices.Reverse(reversed)
	sums := atMost(reversed)
	slices.Reverse(sums)
	return sums
}

// percentile returns the smallest value whose cumulative chance reaches a
// share. It forgives rounding, so that nine tenths of a d10 reach 0.9.
func percentile(o result.Odds, share float64) float64 {
	i, _ := slices.BinarySearch(atMost(o.Chances), share-1e-11)
	return o.Values[i]
}

// A bin is a value, or a range of them, with its chance under each of some odds.
type bin struct {
	low, high float64 // the least and the greatest value in it
	place     float64 // its value, or its lower edge; infinite for a tail
	chances   []float64
}

func (b bin) label() string {
	switch {
	case b.low == b.high:
		return value(b.low)
	case math.IsInf(b.place, -1):
		return value(b.high) + " or less"
	case math.IsInf(b.place, 1):
		return value(b.low) + " or more"
	}
	return value(b.low) + " to " + value(b.high)
}

// binned sorts the values of some odds into about so many bins at most. Where
// there are more values, or mostly unlikely ones, each tail of less than a
// chance becomes one bin. Where there are still too many, bins are ranges of a
// round width, which is returned.
func binned(odds []result.Odds, most int, tail float64) (bins []bin, width float64) {
	var values []float64
	low, high := math.Inf(1), math.Inf(-1)
	for _, o := range odds {
		if values = append(values, o.Values...); len(o.Values) > 0 {
			low, high = min(low, percentile(o, tail)), max(high, percentile(o, 1-tail))
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	const few = 24
	switch likely := slices.Index(values, high) - slices.Index(values, low) + 1; {
	case len(values) <= min(most, max(2*likely, few)):
		low, high = math.Inf(-1), math.Inf(1)
	case likely > most:
		width = chart.Step((high - low) / float64(most))
	}
	next := make([]int, len(odds))
	for _, v := range values {
		if place := placeOf(v, low, high, width); len(bins) == 0 || bins[len(bins)-1].place != place {
			bins = append(bins, bin{low: v, place: place, chances: make([]float64, len(odds))})
		}
		last := &bins[len(bins)-1]
		last.high = v
		for i, o := range odds {
			for ; next[i] < len(o.Values) && o.Values[next[i]] <= v; next[i]++ {
				last.chances[i] += o.Chances[next[i]]
			}
		}
	}
	return bins, width
}

func placeOf(v, low, high, width float64) float64 {
	if width > 0 {
		edge := func(v float64) float64 { return width * math.Floor(v/width+1e-9) }
		v, low, high = edge(v), edge(low), edge(high)
	}
	switch {
	case v < low:
		return math.Inf(-1)
	case v > high:
		return math.Inf(1)
	}
	return v
}

// distributionCharts draws the chance of each value, and of at least each value.
// Its words are those of a figure that has a title, a subtitle and a label for the values.
func (b *report) distributionCharts(key string, s subject, words chart.Figure, meaning string, odds []result.Odds, inks []chart.Ink) {
	const mostBins, tail = 120, 0.0005
	bins, width := binned(odds, mostBins, tail)
	x := chart.Axis{Label: words.X.Label, Whole: !slices.ContainsFunc(bins, func(b bin) bool { return b.low != math.Round(b.low) })}
	exactly := chart.Figure{Title: words.Title + ": the chance of each value", Subtitle: words.Subtitle, X: x, Y: chart.Axis{Label: "Chance", Percent: true, Zero: true}}
	orMore := chart.Figure{Title: words.Title + ": the chance of reaching each value", Subtitle: words.Subtitle, X: x, Y: chart.Axis{Label: "Chance of this value or more", Percent: true, Zero: true}}
	if width > 0 {
		exactly.Y.Label = "Chance of each range of " + value(width)
	}
	if slices.ContainsFunc(bins, func(b bin) bool { return math.IsInf(b.place, 0) }) {
		exactly.Note = "The most extreme values, rarer than 1 in 2,000 at either end, are not shown."
		orMore.Note = exactly.Note
	}
	for i, o := range odds {
		if len(o.Values) == 0 {
			continue
		}
		label := when(len(odds) > 1, o.Expression)
		curve, steps := chart.Line{Label: label, Ink: inks[i]}, chart.Line{Label: label, Ink: inks[i]}
		above := atLeast(seq.Map(bins, func(b bin) float64 { return b.chances[i] }))
		whole := !slices.ContainsFunc(o.Values, func(v float64) bool { return v != math.Round(v) })
		for j, bin := range bins {
			// Another expression's fraction is no gap in this one's values.
			if foreign := bin.chances[i] == 0 && width == 0 && !(whole && bin.low == math.Round(bin.low)); foreign {
				continue
			}
			if p := bin.chances[i]; bin.high >= o.Values[0] && above[j] > 0 && !math.IsInf(bin.place, 0) {
				curve.Points = append(curve.Points, chart.Point{X: bin.place + width/2, Y: p, Tip: tip(label, bin.label(), percent(p))})
				steps.Points = append(steps.Points, chart.Point{X: bin.low, Y: above[j], Tip: tip(label, value(bin.low)+" or more", percent(above[j]))})
			}
		}
		exactly.Lines, orMore.Lines = append(exactly.Lines, curve), append(orMore.Lines, stepped(steps))
	}
	if len(odds) == 1 || len(bins)*len(odds) <= 40 {
		asBars(&exactly, width)
	}
	b.chart(key+"distribution", s, exactly, join(meaning, "The higher the chart stands over a value, the more often that value comes up."))
	b.chart(key+"at-least", s, orMore, "Find the value that you need along the bottom. The height of the line there is the chance of reaching it.")
}

// stepped makes an "at least" line fall straight after each value, where its
// values lie far apart. A slope there would show chances that no value has.
func stepped(l chart.Line) chart.Line {
	const apart = 30 // a gap counts if so many would cover the line
	if len(l.Points) < 2 {
		return l
	}
	span := l.Points[len(l.Points)-1].X - l.Points[0].X
	points := l.Points[:1:1]
	for i, p := range l.Points[1:] {
		if gap := p.X - l.Points[i].X; gap != 1 && gap > span/apart {
			points = append(points, chart.Point{X: l.Points[i].X, Y: p.Y, Corner: true})
		}
		points = append(points, p)
	}
	l.Points = points
	return l
}

// asBars turns a figure's lines into bars, which stand side by side at each value.
func asBars(f *chart.Figure, width float64) {
	var xs []float64
	for _, l := range f.Lines {
		xs = append(xs, seq.Map(l.Points, func(p chart.Point) float64 { return p.X })...)
	}
	slices.Sort(xs)
	xs = slices.Compact(xs)
	room := 1.0
	if n := len(xs); n > 1 {
		span := xs[n-1] - xs[0]
		room = max(span/8, 1)
		for i := range n - 1 {
			room = min(room, max(xs[i+1]-xs[i], span/200))
		}
	}
	room = 0.85 * max(room, width)
	thickness := room / float64(len(f.Lines))
	for i, l := range f.Lines {
		fill, hatched := l.Ink.Colour, i%2 == 1
		if hatched {
			fill = chart.Tint(fill, 0.55)
		}
		if l.Label != "" {
			f.Key = append(f.Key, chart.Swatch{Label: l.Label, Fill: fill, Hatched: hatched})
		}
		for _, p := range l.Points {
			left := p.X - room/2 + thickness*float64(i)
			f.Boxes = append(f.Boxes, chart.Box{X0: left, X1: left + thickness, Y1: p.Y, Fill: fill, Hatched: hatched, Bar: true, Tip: p.Tip})
		}
	}
	f.Lines = nil
}
