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
	mostCells, mostPrices = 21, 8
)

// A guide guesses what the rest of a day is worth, if nothing refills the pools and each cast
// always does its mean. Each pool is planned by itself, and pays a price for the time that it
// takes from the others. Any price gives too much, so the guess is the least of several.
type guide struct {
	day    *planner.Schedule
	casts  []cast // by pool, and then the cheapest first
	pools  []pool
	prices []float32 // of a moment
}

type cast struct {
	option       *planner.Option
	name         rules.Name
	pool         int // among the guide's
	rounds, need int
	// lands is its mean power, worth that less its prices, and spends what it takes on average.
	lands, worth, spends, chance float64
}

type pool struct {
	index int     // in the kit, or NoPool
	cells int     // of which the first is for an empty pool, and the last for a full one
	scale float32 // cells for each point
	// values holds what the pool's casts gain after paying for their time: by price, then by
	// moment, then by cell.
	values []float32
}

func newGuide(day *planner.Schedule, pools []planner.Pool, appraisals []*planner.Appraisal) guide {
	g := guide{day: day, casts: make([]cast, len(appraisals))}
	for i, a := range appraisals {
		c := &g.casts[i]
		*c = cast{option: a.Option, rounds: a.Rounds, need: a.Cast.Need(), lands: a.Lands, worth: a.Worth(), chance: a.Chance}
		if a.Pool != rules.NoPool {
			c.spends = a.Chance*float64(a.Cost) + (1-a.Chance)*float64(a.Cast.FailCost)
		}
		if index := a.Pool; i == 0 || index != appraisals[i-1].Pool {
			own := pool{index: index, cells: 1}
			if index != rules.NoPool {
				own.cells = min(pools[index].Size+1, mostCells)
				own.scale = float32(own.cells-1) / float32(pools[index].Size)
			}
			g.pools = append(g.pools, own)
		}
		c.pool, c.name = len(g.pools)-1, castNames.Then(c.option.Cast.Label)
	}
	g.prices = g.pricesOfTime()
	for i, casts := 0, g.casts; i < len(g.pools); i++ {
		n := 1
		for n < len(casts) && casts[n].pool == i {
			n++
		}
		g.fill(&g.pools[i], pools, casts[:n])
		casts = casts[n:]
	}
	return g
}

// pricesOfTime returns the prices worth trying: what some casts gain in a moment.
func (g *guide) pricesOfTime() []float32 {
	var (
		free   float32
		prices []float32
	)
	for _, c := range g.casts {
		if c.option.Cast.Pool == rules.NoPool && c.rounds == 1 {
			free = max(free, float32(c.worth))
		}
		prices = append(prices, float32(c.worth)/float32(c.rounds))
	}
	if len(g.pools) == 1 || len(g.pools) == 2 && g.pools[0].index == rules.NoPool {
		return []float32{free}
	}
	prices = slices.DeleteFunc(prices, func(price float32) bool { return price <= free })
	slices.Sort(prices)
	prices = slices.Compact(prices)
	thinned := []float32{free}
	for i, n := 1, min(len(prices), mostPrices); i <= n; i++ {
		thinned = append(thinned, prices[i*len(prices)/n-1])
	}
	return thinned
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
	p.values = make([]float32, len(g.prices)*(g.day.Len()+1)*p.cells)
	for price, perMoment := range g.prices {
		for t := g.day.Len() - 1; t >= 0; t-- {
			row := g.row(p, price, t)
			copy(row, g.row(p, price, t+1))
			for i := range casts {
				c := &casts[i]
				end, fits := g.day.After(t, c.rounds)
				gain := float32(c.worth) - perMoment*float32(end-t)
				if !fits || gain <= 0 {
					continue
				}
				improve(row, g.row(p, price, end), gain, int(float32(c.need)*p.scale+0.999), float32(c.spends)*p.scale)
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

// improve raises a row, from some cell on, to a gain plus a later row so many cells lower.
func improve(row, later []float32, gain float32, first int, lower float32) {
	whole := int(lower)
	part := lower - float32(whole)
	for cell := first; cell < len(row); cell++ {
		value := gain + later[0]
		if at := cell - whole; at > 0 {
			value = gain + later[at] + part*(later[at-1]-later[at])
		}
		if value > row[cell] {
			row[cell] = value
		}
	}
}

// totals holds a guess at each price of time.
type totals [mostPrices + 1]float32

// value returns what one pool adds to a guess, if it holds so much less than it does.
func (g *guide) value(p *pool, price, moment int, left []int, less float64) float32 {
	if p.index == rules.NoPool {
		return g.row(p, price, moment)[0]
	}
	return between(g.row(p, price, moment), (float32(left[p.index])-float32(less))*p.scale)
}

func (g *guide) totals(moment int, left []int) (all totals) {
	for price, perMoment := range g.prices {
		all[price] = perMoment * float32(g.day.Len()-moment)
		for i := range g.pools {
			all[price] += g.value(&g.pools[i], price, moment, left, 0)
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
	for price := range g.prices {
		least = min(least, all[price]-g.value(p, price, moment, left, 0)+g.value(p, price, moment, left, c.spends))
	}
	return float64(least)
}

func (g *guide) bytes() int {
	bytes := cap(g.casts) * int(unsafe.Sizeof(cast{}))
	for _, p := range g.pools {
		bytes += 64 + 4*len(p.values)
	}
	return bytes
}
