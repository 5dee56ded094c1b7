package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// trust says how far a comparison's power survives other plausible assumptions.
func (b *report) trust() {
	t := b.Trust
	if t == nil || len(t.Levels) == 0 || len(b.careers) == 0 {
		return
	}
	b.section("How far can you trust this?")
	if trials := unchanged(b.careers[0]).Trials; trials < result.FewestTrials {
		b.add(page.Paragraph(fmt.Sprintf(
			"With %s a system, there are too few to test the assumptions or to draw findings. Play at least %d.",
			counted(trials, "career"), result.FewestTrials)))
		return
	}
	if len(t.Curves) > 0 {
		b.add(page.Paragraph(join(b.tried(), b.whatHolds())))
		b.trustChart()
		b.deciders()
	}
	if untested := seq.Filter(b.careers, func(run *result.Run) bool { return !t.Tested(run.System) }); untested != nil {
		b.add(page.Paragraph("Working out the play again under each other assumption would take too long for " + b.named(untested, "and") +
			", so that was not tried. A sensitivity analysis does it."))
	}
	if len(t.LeftOut) > 0 && b.whole {
		b.add(page.Aside("Not every system could be played with these, so they are left out: " + settings(t.LeftOut) + "."))
	}
}

func (b *report) tried() string {
	return fmt.Sprintf("The assumptions, rulings and borrowed rules were changed one at a time, to %s in all.",
		counted(len(b.Trust.Alternatives), "other plausible value"))
}

// inForceAt returns a tested system's power at a level, under the rules in force.
func (b *report) inForceAt(system string, level int) float64 {
	return b.Trust.Mean(result.Alternative{}, system, level)
}

// whatHolds gives the part of the order that no alternative changes, or the range of a system by itself.
func (b *report) whatHolds() string {
	t := b.Trust
	last := t.Levels[len(t.Levels)-1]
	if len(t.Curves) == 1 {
		system := t.Curves[0].System
		low, high := b.band(system, last)
		return fmt.Sprintf("At level %d %s %s %s power a day, and %s.",
			last, b.DisplayName(system), b.lands(), result.Amount(b.inForceAt(system, last)),
			either(low == high, "none of them changes that", "they move that between "+result.Amount(low)+" and "+result.Amount(high)))
	}
	var sentences []string
	levels := []int{last}
	if b.whole {
		levels = slices.Compact([]int{t.Levels[0], last})
	}
	for _, level := range levels {
		groups := b.firmOrder(level)
		sentences = append(sentences, fmt.Sprintf("At level %d %s.", level,
			either(len(groups) == 1, "no part of the order holds under all of them",
				"this much of the order always holds: "+strings.Join(groups, "; then "))))
	}
	return join(sentences...)
}

// firmOrder groups the systems, the strongest first, so that each group stays ahead of
// all later ones under every alternative.
func (b *report) firmOrder(level int) (groups []string) {
	systems := seq.Map(b.Trust.Curves, func(c result.Curve) string { return c.System })
	slices.SortStableFunc(systems, func(x, y string) int { return cmp.Compare(b.inForceAt(y, level), b.inForceAt(x, level)) })
	from := 0
	for to := 1; to <= len(systems); to++ {
		open := slices.ContainsFunc(systems[:to], func(leader string) bool {
			return slices.ContainsFunc(systems[to:], func(other string) bool {
				_, overturned := b.Trust.Overturning(leader, other, level)
				return overturned || b.inForceAt(leader, level) <= b.inForceAt(other, level)
			})
		})
		if !open {
			names := result.Listed(seq.Map(systems[from:to], b.DisplayName), "and")
			groups, from = append(groups, names+when(to-from > 1, either(to-from == 2, ", in either order", ", in some order"))), to
		}
	}
	return groups
}

// againstBaseline reports whether the bands are measured against the baseline. Foes are
// a common measure already.
func (b *report) againstBaseline() bool {
	return len(b.Trust.Curves) > 1 && b.Trust.Tested(b.Baseline) && !b.hasFoes()
}

// moved returns where an alternative puts a system. What the yardstick does to the
// baseline too is taken out. Without one, another unit of power is no move at all.
func (b *report) moved(a result.Alternative, system string, level int) float64 {
	t := b.Trust
	switch baseline := t.Mean(a, b.Baseline, level); {
	case b.againstBaseline() && studyWide(b.Knob(a.Knob)) && baseline > 0 && b.inForceAt(b.Baseline, level) > 0:
		return t.Mean(a, system, level) / baseline * b.inForceAt(b.Baseline, level)
	case a.Knob == result.PowerKnob && !b.hasFoes():
		return b.inForceAt(system, level)
	}
	return t.Mean(a, system, level)
}

// band returns the least and the most that any alternative makes of a system's power.
func (b *report) band(system string, level int) (low, high float64) {
	low, high = b.inForceAt(system, level), b.inForceAt(system, level)
	for _, a := range b.Trust.Alternatives {
		low, high = min(low, b.moved(a, system, level)), max(high, b.moved(a, system, level))
	}
	return low, high
}

// trustChart draws each career in its band. Several stand side by side, each over the baseline's.
func (b *report) trustChart() {
	t, m := b.Trust, metricOf(b.careers[0], result.DayMetric)
	last := t.Levels[len(t.Levels)-1]
	f := chart.Figure{
		Title: "How far the assumptions move power", Y: b.meanAxis(m),
		Subtitle: "Shaded from the least to the most that any one change gives",
	}
	line := func(system string, place func(level int) float64) chart.Line {
		return chart.Line{Ink: b.ink(system), Band: true, Points: seq.Map(t.Levels, func(level int) chart.Point {
			p := chart.Point{X: place(level), Y: b.inForceAt(system, level)}
			p.Low, p.High = b.band(system, level)
			p.Tip = tip(b.DisplayName(system), "level "+strconv.Itoa(level),
				result.Amount(p.Y)+", from "+result.Amount(p.Low)+" to "+result.Amount(p.High))
			return p
		})}
	}
	var shown []*result.Run
	for _, run := range b.careers {
		if t.Tested(run.System) && (run.System != b.Baseline || !b.againstBaseline()) {
			shown = append(shown, run)
		}
	}
	for i, run := range shown {
		const width = 0.84 // of a system's part of the axis
		place := func(level int) float64 { return float64(level) }
		if f.X.Names = append(f.X.Names, b.DisplayName(run.System)); len(shown) > 1 {
			place = func(level int) float64 {
				return float64(i) + width*(float64(level)-float64(1+last)/2)/float64(max(last-1, 1))
			}
		}
		if b.againstBaseline() {
			f.Lines = append(f.Lines, faint(line(b.Baseline, place)))
		}
		f.Lines = append(f.Lines, line(run.System, place))
		if len(shown) > 3 { // a narrow chart has no room for every name on its axis
			f.Key = append(f.Key, chart.Swatch{Label: b.DisplayName(run.System), Fill: b.ink(run.System).Colour})
		}
	}
	if f.X.Label = "Each career, at " + levelsListed(t.Levels); len(shown) == 1 {
		f.X = levelAxis()
	}
	if !slices.ContainsFunc(f.Lines, hasBand) {
		return
	}
	caption := "The wider a band, the less its curve says about the rules. Several changes together could go further."
	caption += " The edges are rough, from " + counted(t.Trials, "career") + " each."
	if name := b.DisplayName(b.Baseline); b.againstBaseline() {
		f.Subtitle += "; the faint line is " + name
		caption += " What a change does to " + name + " as well, as a longer day does, is taken out."
	}
	b.chart(result.TrustChart, of(m, shown...), f, caption)
}

// A decider is what the values of one knob do.
type decider struct {
	overturns int // orders of two systems at a level
	// The rest is its largest move.
	result.Alternative
	system string
	level  int
	size   float64
}

// deciders lists the few knobs that overturn the most orders, or else move power furthest.
func (b *report) deciders() {
	const most, least = 3, 0.05 // of a system's power
	var all []*decider
	for _, a := range b.Trust.Alternatives {
		d := seq.First(all, func(d *decider) bool { return d.Knob == a.Knob })
		if d == nil {
			d = &decider{Alternative: a}
			all = append(all, d)
		}
		for _, c := range b.Trust.Curves {
			for _, level := range b.Trust.Levels {
				was := b.inForceAt(c.System, level)
				if size := math.Abs(b.moved(a, c.System, level) - was); size >= d.size && size > least*was {
					d.Alternative, d.system, d.level, d.size = a, c.System, level, size
				}
				for _, other := range b.Trust.Curves {
					if was > b.inForceAt(other.System, level) && b.Trust.Mean(a, c.System, level) < b.Trust.Mean(a, other.System, level) {
						d.overturns++
					}
				}
			}
		}
	}
	all = seq.Filter(all, func(d *decider) bool { return d.size > 0 })
	slices.SortStableFunc(all, func(x, y *decider) int { return cmp.Or(y.overturns-x.overturns, cmp.Compare(y.size, x.size)) })
	all = all[:min(len(all), most)]
	switch {
	case len(all) == 0:
	case b.whole:
		b.add(page.Paragraph(either(len(all) == 1, "This decides most. Set it", "These decide most. Set them") +
			" to suit your game before you rely on the rest."))
		b.list(seq.Map(all, b.decision))
	default:
		names := seq.Map(all, func(d *decider) string { return b.knobName(d.Knob) })
		b.add(page.Paragraph("Most is decided by " + result.Listed(names, "and") + "."))
	}
}

// decision gives a decider's largest move as an example.
func (b *report) decision(d *decider) string {
	changes := func(system string) bool {
		return b.Trust.Mean(d.Alternative, system, d.level) != b.inForceAt(system, d.level)
	}
	outcome := func(system string) string {
		was := result.Amount(b.inForceAt(system, d.level))
		if !changes(system) {
			return join(b.DisplayName(system), "still", b.lands(), was)
		}
		return join(b.DisplayName(system), b.lands(), "about", result.Amount(b.Trust.Mean(d.Alternative, system, d.level)), "and not", was)
	}
	text := fmt.Sprintf("%s (%s), %s: with %s in place of %s, %s at level %d",
		result.Capitalised(b.knobName(d.Knob)), d.Knob, b.origin(d.Knob), d.Value, b.Knob(d.Knob).Value, outcome(d.system), d.level)
	if b.againstBaseline() && d.system != b.Baseline && changes(b.Baseline) {
		text += ", while " + outcome(b.Baseline)
	}
	return text + "."
}
