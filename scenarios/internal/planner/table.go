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

func (t *table) bytes() int { return 2 * len(t.choices) }

// tabulate plans a menu with one pool of up to so many points, or none, working
// back from the day's end. It also returns the expected power from each cell
// on, with a last row for the end, in the space of scratch.
func (p *Planner) tabulate(m menu, pool, points int, scratch []float64) (table, []float64) {
	moments, width := p.Schedule.Len(), points+1
	p.spend(0, max((moments+1)*width, len(m)*(maxStates/math.MaxUint16+1)))
	p.spend(moments*width*len(m), 0)
	choices, values := make([]uint16, moments*width), slices.Grow(scratch[:0], (moments+1)*width)[:(moments+1)*width]
	clear(values[moments*width:])
	for t := moments - 1; t >= 0; t-- {
		now, passing, chosen := values[t*width:][:width], values[(t+1)*width:][:width], choices[t*width:][:width]
		for points, value := range passing {
			now[points] = value * (1 - margin) // a cast that is as good as passing is made
		}
		p.improveRow(m, t, values, now, chosen)
		for points, choice := range chosen {
			if now[points] *= 1 / (1 + margin); choice == pass {
				now[points] = passing[points]
			}
		}
	}
	return table{choices, int32(pool), int32(width)}, values
}

// improveRow chooses an option at moment t for each amount of points where its
// value clears the bar, and raises the bar there.
func (p *Planner) improveRow(m menu, t int, values, bars []float64, chosen []uint16) {
	for i, o := range m {
		if next, fits := p.Schedule.after(t, o.rounds); fits {
			o.improve(values[next*len(bars):], bars, chosen, uint16(i+1))
		}
	}
}

// improve is the planner's inner loop, so it is written without bounds checks.
func (o *Option) improve(after, bars []float64, chosen []uint16, choice uint16) {
	from, worth, works, fails := o.need(), o.worth, o.chance, 1-o.chance
	for ; from < min(o.fail, len(bars)); from++ { // a failure takes all that is left
		if value := worth + works*after[from-o.cost] + fails*after[0]; value > bars[from] {
			bars[from], chosen[from] = value*(1+margin), choice
		}
	}
	if from >= len(bars) {
		return
	}
	bars = bars[from:]
	worked, failed := after[from-o.cost:][:len(bars)], after[from-o.fail:][:len(bars)]
	chosen = chosen[from:][:len(bars)]
	for i, bar := range bars {
		if value := worth + works*worked[i] + fails*failed[i]; value > bar {
			bars[i], chosen[i] = value*(1+margin), choice
		}
	}
}
