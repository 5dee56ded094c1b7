package planner

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// A table holds the best choice at each moment, for each amount in one pool.
type table struct {
	choices []uint16 // pass, or 1 more than the index of an option
	pool    int32
	width   int32 // amounts from 0; any larger one plays as the last
}

const pass = 0

func (t *table) choice(moment int, left []int) uint16 {
	points := 0
	if t.pool != rules.NoPool {
		points = min(left[t.pool], int(t.width)-1)
	}
	return t.choices[moment*int(t.width)+points]
}

// tabulate plans a menu of at most one pool, working back from the day's end.
func (p *Planner) tabulate(plan *Plan, m menu, sizes []int) {
	moments, pool, width := p.Schedule.Len(), m[len(m)-1].pool, 1
	if pool != rules.NoPool {
		width += min(sizes[pool], m.appetite(moments))
	}
	p.spend(0, max(width, moments*width, len(m)*(MaxStates/math.MaxUint16+1)))
	p.spend(moments*width*len(m), 0)
	choices := make([]uint16, moments*width)
	// A cast looks no further ahead than the end of its fight, so rows are reused.
	rows := p.Schedule.longest + 1
	p.values = slices.Grow(p.values[:0], rows*width)[:rows*width]
	values := func(t int) []float64 { return p.values[t%rows*width:][:width] }
	clear(values(moments))
	for t := moments - 1; t >= 0; t-- {
		now, passing, chosen := values(t), values(t+1), choices[t*width:][:width]
		for points, value := range passing {
			now[points] = value * (1 - margin) // a cast that is as good as passing is made
		}
		for i, o := range m {
			if next, fits := p.Schedule.after(t, o.rounds); fits {
				o.improve(now, values(next), chosen, uint16(i+1))
			}
		}
		for points, choice := range chosen {
			if now[points] *= 1 / (1 + margin); choice == pass {
				now[points] = passing[points]
			}
		}
	}
	p.list(plan, m)
	plan.table = table{choices, int32(pool), int32(width)}
	plan.Bytes += 2 * len(choices)
}

// improve chooses the option at each amount of points where its value, given
// the values after it, clears the bar, and raises the bar there.
func (o *Option) improve(bars, after []float64, chosen []uint16, choice uint16) {
	works, fails := o.Cast.Chance, 1-o.Cast.Chance
	for points := o.need(); points < len(bars); points++ {
		if value := o.worth + works*after[points-o.cost] + fails*after[max(points-o.fail, 0)]; value > bars[points] {
			bars[points], chosen[points] = value*(1+margin), choice
		}
	}
}
