package planner

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// An Appraisal is what a cast comes to at dawn, if its choices are made in a way that could be
// kept up all day.
type Appraisal struct {
	*Option
	Name                     rules.Name // of its label
	Pool, Cost, Need, Rounds int        // as the Option has them
	// Lands is its expected power, and Worth that less the prices of its tallies. Spends is what
	// it takes from its pool on average, and Wastes the part of that which goes on failures.
	Chance, Lands, Worth, Spends, Wastes float64
	// Harmless says that it was never meant to land anything.
	Harmless bool
}

// A way is what a cast comes to on average, if its choices are made for some aim.
type way struct {
	chance, lands, worth float64
	spends, wastes       float64 // as in an [Appraisal]
	drains               float64 // of the other pools together
}

// ways holds two ways to make a cast: as if the other pools had no end, and taking as little as it
// can from them.
type ways struct {
	lavish, sparing way
	drained         int // the pool that the first takes from, or NoPool
}

func (w way) plus(times float64, other way) way {
	return way{
		w.chance + times*other.chance, w.lands + times*other.lands, w.worth + times*other.worth,
		w.spends + times*other.spends, w.wastes + times*other.wastes, w.drains + times*other.drains,
	}
}

func waysOf(o *Option, t *explored) *ways {
	const dear = 1e4 // times the cast's worth, for a point of another pool
	all := &ways{drained: rules.NoPool}
	ended := func(e *outcome) way {
		w := way{chance: works(e), lands: e.power, worth: netOfPrices(e)}
		for _, c := range *e.changes {
			switch {
			case c.Set: // and so depends on the day
			case c.Pool == o.pool:
				w.spends -= float64(c.Amount)
			case c.Amount < 0:
				w.drains, all.drained = w.drains-float64(c.Amount), c.Pool
			}
		}
		if !e.worked {
			w.wastes = w.spends
		}
		return w
	}
	// A point of its own pool is taken to be worth what it buys here.
	point := max(t.net, 0) / float64(max(o.cost, o.Cast.FailCost, 1))
	all.lavish = wayOf(t.tree, ended, point, 0, nil)
	all.sparing = all.lavish
	if len(t.Branches) > 0 && all.lavish.drains > 0 {
		all.sparing = wayOf(t.tree, ended, point, dear*(1+point), nil)
	}
	return all
}

// wayOf returns the best way through a tree, at some prices for what it spends and drains.
func wayOf(t *tree, ended func(*outcome) way, own, others float64, known map[*tree]way) (w way) {
	if known == nil && t.Shares {
		known = map[*tree]way{}
	} else if w, ok := known[t]; ok {
		return w
	}
	gains := func(w way) float64 { return w.worth - own*w.spends - others*w.drains }
	for i := range t.Ends {
		w = w.plus(t.Ends[i].Chance, ended(&t.Ends[i].Result))
	}
	for i, b := range t.Branches {
		if next := wayOf(b.Tree, ended, own, others, known); t.Choice == nil {
			w = w.plus(b.Chance, next)
		} else if i == 0 || solve.Beats(gains(next), gains(w)) {
			w = next
		}
	}
	if known != nil {
		known[t] = w
	}
	return w
}

// usual mixes the two ways, with as much of the lavish one as some pools allow in each of so many moments.
func (w *ways) usual(left []int, moments int) way {
	more := w.lavish.drains - w.sparing.drains
	if more <= 0 {
		return w.lavish
	}
	share := max(0, min(1, (float64(left[w.drained])/float64(max(1, moments))-w.sparing.drains)/more))
	return way{}.plus(share, w.lavish).plus(1-share, w.sparing)
}

func (p *Planner) appraise(k *kit, o *Option) Appraisal {
	w := way{chance: o.chance, lands: o.lands, worth: o.worth}
	if o.pool != rules.NoPool {
		w.wastes = (1 - w.chance) * float64(o.Cast.FailCost)
		w.spends = w.chance*float64(o.cost) + w.wastes
	}
	if !o.simple {
		v := k.dawn()
		if !o.affordable(v.left) {
			v = &view{left: slices.Clone(v.left), sizes: v.sizes, rounds: 1}
			v.left[o.pool] = o.need()
		}
		w = p.tree(o, v).ways.usual(v.left, p.Schedule.Len())
	}
	return Appraisal{
		Option: o, Name: rules.Name(0).Then(o.Cast.Label), Pool: o.pool, Cost: o.cost, Need: o.Cast.Need(), Rounds: o.rounds,
		Chance: w.chance, Lands: w.lands, Worth: w.worth, Spends: max(0, w.spends), Wastes: max(0, w.wastes),
		Harmless: w.lands == 0 && o.Cast.Size == 0,
	}
}

// appraisalOrder is by pool, then the cheapest first, and then the best.
func appraisalOrder(a, b *Appraisal) int {
	switch {
	case a.Pool != b.Pool:
		return a.Pool - b.Pool
	case a.Cost != b.Cost:
		return a.Cost - b.Cost
	}
	return cmp.Compare(b.Worth, a.Worth)
}

// joined appends two lists of casts to out, in order. If it prunes, it leaves out each that another
// of its pool beats in cost, time and worth, unless that was never meant to land anything.
func joined(out, a, b []*Appraisal, prunes bool) []*Appraisal {
	var (
		best [8]float64 // so far in this pool, within so many rounds
		pool = rules.NoPool - 1
	)
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && appraisalOrder(b[0], a[0]) < 0 {
			a, b = b, a
		}
		next := a[0]
		if a = a[1:]; next.Pool != pool {
			best, pool = [len(best)]float64{}, next.Pool
		}
		worth, rival := next.Worth, best[min(next.Rounds, len(best)-1)]
		if prunes && rival > 0 && worth <= rival && !next.Harmless {
			continue
		}
		out = append(out, next)
		for rounds := next.Rounds; rounds < len(best) && worth > best[rounds]; rounds++ {
			best[rounds] = worth
		}
	}
	return out
}
