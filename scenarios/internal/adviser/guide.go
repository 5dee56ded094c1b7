package adviser

import (
	"math"
	"slices"
	"unsafe"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
)

const (
	// A guide has so many cells for the amounts in a pool, and so many prices of time.
	mostCells, mostPrices = 81, 8
)

// A guide guesses what the rest of a day is worth, if nothing refills the pools and each cast
// is as it is at dawn. Each pool is planned by itself, and pays a price for the time that it
// takes from the others. Any price gives too much, so the guess is the least of several.
type guide struct {
	day    *planner.Schedule
	casts  []cast // by pool, and then the cheapest first
	pools  []pool
	prices []float32  // of a moment
	values []float32  // of all the pools
	key    rules.Name // of all that the values depend on
}

type cast struct {
	*planner.Appraisal
	pool int // among the guide's
	// It takes so many cells from its pool if it works, and if it fails.
	chance, works float32
	fails         int
}

// newCast rounds what a failure takes to whole cells, and lets a success make up the difference.
func newCast(a *planner.Appraisal, pool int, scale float64) cast {
	const unlikely = 0.01
	c := cast{Appraisal: a, pool: pool, chance: 1, works: float32(a.Spends * scale)}
	if a.Chance > unlikely && a.Chance < 1-unlikely {
		c.chance, c.fails = float32(a.Chance), int(a.Wastes*scale/(1-a.Chance)+1e-6)
		c.works = max(0, c.works-(1-c.chance)*float32(c.fails)) / c.chance
	}
	return c
}

type pool struct {
	index int     // in the kit, or NoPool
	cells int     // of which the first is for an empty pool, and the last for a full one
	scale float32 // cells for each point
	// values holds what the pool's casts gain after paying for their time: by price, then by
	// moment, then by cell.
	values []float32
}

// plan makes it the guide for some casts. It reuses its memory.
func (g *guide) plan(day *planner.Schedule, pools []planner.Pool, appraisals []*planner.Appraisal) {
	g.day, g.casts, g.pools = day, slices.Grow(g.casts[:0], len(appraisals)), g.pools[:0]
	cells := 0
	for i, a := range appraisals {
		if index := a.Pool; i == 0 || index != appraisals[i-1].Pool {
			own := pool{index: index, cells: 1}
			if index != rules.NoPool {
				own.cells = min(pools[index].Size+1, mostCells)
				own.scale = float32(own.cells-1) / float32(pools[index].Size)
			}
			g.pools, cells = append(g.pools, own), cells+own.cells
		}
		g.casts = append(g.casts, newCast(a, len(g.pools)-1, float64(g.pools[len(g.pools)-1].scale)))
	}
	g.priceTime()
	rows := len(g.prices) * (day.Len() + 1)
	key := g.keyOf(pools)
	known := key == g.key // as for the drained day after the rested one
	if g.key = key; !known {
		g.values = append(g.values[:0], make([]float32, rows*cells)...)
	}
	casts, values := g.casts, g.values
	for i := range g.pools {
		p, n := &g.pools[i], 1
		for n < len(casts) && casts[n].pool == i {
			n++
		}
		p.values, values = values[:rows*p.cells], values[rows*p.cells:]
		if !known {
			g.fill(p, pools, casts[:n])
		}
		casts = casts[n:]
	}
}

func (g *guide) keyOf(pools []planner.Pool) rules.Name {
	key := rules.Name(1)
	for _, c := range g.casts {
		for _, x := range [...]float64{float64(c.Pool), float64(c.Need), float64(c.Rounds), c.Chance, c.Worth, c.Spends, c.Wastes} {
			key = key.With(math.Float64bits(x))
		}
	}
	for _, p := range pools {
		if key = key.With(uint64(p.Size)); p.PerFight {
			key = key.With(uint64(p.Start))
		}
	}
	return key
}

// priceTime lists the prices worth trying: what some casts gain in a moment.
func (g *guide) priceTime() {
	var free float32
	for _, c := range g.casts {
		if c.Pool == rules.NoPool && c.Rounds == 1 {
			free = max(free, float32(c.Worth))
		}
	}
	if g.prices = append(g.prices[:0], free); len(g.pools) == 1 || len(g.pools) == 2 && g.pools[0].index == rules.NoPool {
		return
	}
	var prices []float32
	for _, c := range g.casts {
		if price := float32(c.Worth) / float32(c.Rounds); price > free {
			prices = append(prices, price)
		}
	}
	slices.Sort(prices)
	prices = slices.Compact(prices)
	for i, n := 1, min(len(prices), mostPrices); i <= n; i++ {
		g.prices = append(g.prices, prices[i*len(prices)/n-1])
	}
}

func (g *guide) row(p *pool, price, moment int) []float32 {
	return p.values[(price*(g.day.Len()+1)+moment)*p.cells:][:p.cells]
}

// between returns the value at a place in a row, which need not be a whole cell.
func between(row []float32, place float32) float32 {
	cell := int(place)
	if place <= 0 {
		return row[0]
	} else if cell >= len(row)-1 {
		return row[len(row)-1]
	}
	return row[cell] + (place-float32(cell))*(row[cell+1]-row[cell])
}

// fill plans a pool by itself, from the end of the day.
func (g *guide) fill(p *pool, pools []planner.Pool, casts []cast) {
	for price, perMoment := range g.prices {
		for t := g.day.Len() - 1; t >= 0; t-- {
			row := g.row(p, price, t)
			copy(row, g.row(p, price, t+1))
			for i := range casts {
				c := &casts[i]
				end, fits := g.day.After(t, c.Rounds)
				gain := float32(c.Worth) - perMoment*float32(end-t)
				if !fits || gain <= 0 {
					continue
				}
				c.improve(row, g.row(p, price, end), gain, int(float32(c.Need)*p.scale+0.999))
			}
			if m := g.day.At(t); p.index != rules.NoPool && pools[p.index].PerFight && (m.Round == 1 || m.Fight == 0) {
				start := between(row, float32(pools[p.index].Start)*p.scale)
				for cell := range row {
					row[cell] = start
				}
			}
		}
	}
}

// improve raises a row, from some cell on, to a gain plus the value in a later row of what the cast leaves.
func (c *cast) improve(row, later []float32, gain float32, first int) {
	var (
		whole            = int(c.works)
		part             = c.works - float32(whole)
		high, low, fails = c.chance * (1 - part), c.chance * part, 1 - c.chance
	)
	for cell := first; cell < len(row); cell++ {
		value := gain + high*later[max(0, cell-whole)] + low*later[max(0, cell-whole-1)] + fails*later[max(0, cell-c.fails)]
		if value > row[cell] {
			row[cell] = value
		}
	}
}

// totals holds a guess at each price of time.
type totals [mostPrices + 1]float32

// place returns where in its rows a pool stands.
func (p *pool) place(left []int) float32 {
	if p.index == rules.NoPool {
		return 0
	}
	return float32(left[p.index]) * p.scale
}

func (g *guide) totals(moment int, left []int) (all totals) {
	for price, perMoment := range g.prices {
		all[price] = perMoment * float32(g.day.Len()-moment)
		for i := range g.pools {
			all[price] += between(g.row(&g.pools[i], price, moment), g.pools[i].place(left))
		}
	}
	return all
}

// restOfDay guesses what the day gains from a moment on.
func (g *guide) restOfDay(moment int, left []int) float64 {
	all := g.totals(moment, left)
	return float64(slices.Min(all[:len(g.prices)]))
}

// after is restOfDay once a cast has been paid for, given the totals of that moment before it is.
func (g *guide) after(c *cast, all *totals, moment int, left []int) float64 {
	least, p := float32(math.Inf(1)), &g.pools[c.pool]
	place := p.place(left)
	for price := range g.prices {
		row := g.row(p, price, moment)
		own := c.chance*between(row, place-c.works) + (1-c.chance)*between(row, place-float32(c.fails))
		least = min(least, all[price]-between(row, place)+own)
	}
	return float64(least)
}

func (g *guide) bytes() int {
	return cap(g.casts)*int(unsafe.Sizeof(cast{})) + cap(g.pools)*int(unsafe.Sizeof(pool{})) + 4*cap(g.values)
}
