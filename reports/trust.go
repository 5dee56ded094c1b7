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
			either(low == high, "none of them changes that", "they move that between "+result.Amount(low)+" and "+result.Amount(high))+
				when(slices.ContainsFunc(t.Alternatives, b.changesUnit), ", other formulas for power aside"))
	}
	if b.doubtfulSizes() != nil {
		return ""
	}
	var sentences []string
	levels, by := []int{last}, when(b.hasFoes(), " by power")
	if b.whole {
		levels = slices.Compact([]int{t.Levels[0], last})
	}
	for _, level := range levels {
		groups := b.firmOrder(level)
		sentences = append(sentences, fmt.Sprintf("At level %d %s.", level,
			either(len(groups) == 1, "no part of the order"+by+" holds under all of them",
				"this much of the order"+by+" always holds: "+strings.Join(groups, "; then "))))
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

// changesUnit reports whether an alternative only measures power in another unit, which can
// change an order but moves no curve. Foes are a common measure.
func (b *report) changesUnit(a result.Alternative) bool {
	return a.Knob == result.PowerKnob && !b.hasFoes() && len(a.Curves) > 0
}

// band returns the least and the most that any alternative makes of a system's power.
func (b *report) band(system string, level int) (low, high float64) {
	low, high = b.inForceAt(system, level), b.inForceAt(system, level)
	for _, a := range b.Trust.Alternatives {
		if mean := b.Trust.Mean(a, system, level); !b.changesUnit(a) {
			low, high = min(low, mean), max(high, mean)
		}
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
	shown := seq.Filter(b.careers, func(run *result.Run) bool { return t.Tested(run.System) })
	for i, run := range shown {
		const width = 0.84 // of a system's part of the axis
		place := func(level int) float64 { return float64(level) }
		if f.X.Names = append(f.X.Names, b.DisplayName(run.System)); len(shown) > 1 {
			place = func(level int) float64 {
				return float64(i) + width*(float64(level)-float64(1+last)/2)/float64(max(last-1, 1))
			}
		}
		if run.System != b.Baseline && t.Tested(b.Baseline) {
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
	if len(shown) > 1 && t.Tested(b.Baseline) {
		f.Subtitle += "; the faint line is " + b.DisplayName(b.Baseline)
	}
	b.chart(result.TrustChart, of(m, shown...), f, join(
		"The wider a band, the more its curve owes to what is assumed. Several changes together could go further.",
		"The edges are rough, from "+counted(t.Trials, "career")+" each.",
		when(slices.ContainsFunc(t.Alternatives, b.changesUnit), "Other formulas for power are left out, since they change its unit.")))
}

// A decider is what the values of one knob do.
type decider struct {
	overturns int // orders of two systems at a level
	move          // that serves as an example
}

// A move is what an alternative does to a system at a level, and to any rival that it trades places with.
type move struct {
	result.Alternative
	system, rival string
	level         int
	size          float64
}

// note keeps the largest move that overturns an order, or else the largest.
func (d *decider) note(m move) {
	if overturns, overturned := m.rival != "", d.rival != ""; overturns && !overturned || overturns == overturned && m.size >= d.size {
		d.move = m
	}
}

// deciders lists the few knobs that overturn the most orders, or else move power furthest.
func (b *report) deciders() {
	const most, least = 3, 0.05 // of a system's power
	var all []*decider
	for _, a := range b.Trust.Alternatives {
		d := seq.First(all, func(d *decider) bool { return d.Knob == a.Knob })
		if d == nil {
			d = &decider{move: move{Alternative: a}}
			all = append(all, d)
		}
		for _, c := range b.Trust.Curves {
			for _, level := range b.Trust.Levels {
				was, now := b.inForceAt(c.System, level), b.Trust.Mean(a, c.System, level)
				if math.Abs(now-was) > least*was && !b.changesUnit(a) {
					d.note(move{a, c.System, "", level, math.Abs(now - was)})
				}
				for _, other := range b.Trust.Curves {
					lead, leadNow := was-b.inForceAt(other.System, level), now-b.Trust.Mean(a, other.System, level)
					if lead > 0 && leadNow < 0 {
						d.overturns++
						d.note(move{a, other.System, c.System, level, min(lead, -leadNow)})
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

// decision gives a decider's example.
func (b *report) decision(d *decider) string {
	outcome := func(system string) string {
		now, was := result.Amount(b.Trust.Mean(d.Alternative, system, d.level)), result.Amount(b.inForceAt(system, d.level))
		return join(b.DisplayName(system), either(now == was, join("still", b.lands(), was), join(b.lands(), "about", now, "and not", was)))
	}
	moved := func(system string) float64 {
		return math.Abs(b.Trust.Mean(d.Alternative, system, d.level) - b.inForceAt(system, d.level))
	}
	if d.rival != "" && moved(d.rival) > moved(d.system) {
		d.system, d.rival = d.rival, d.system
	}
	return fmt.Sprintf("%s (%s), %s: with %s in place of %s, %s at level %d%s.", result.Capitalised(b.knobName(d.Knob)), d.Knob, b.origin(d.Knob),
		d.Value, b.Knob(d.Knob).Value, outcome(d.system), d.level, when(d.rival != "", ", while "+outcome(d.rival)))
}
