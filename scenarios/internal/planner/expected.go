package planner

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// Expected holds the means of a plan's day.
type Expected struct{ Gained, Wins float64 }

// mostFollowed is the most states of a day that its means are taken over.
const mostFollowed = 5000

// Expected follows a plan down every branch. It reports false if they are too many.
func (plan *Plan) Expected() (Expected, bool) {
	if plan.Advice != nil {
		return Expected{}, false
	}
	if plan.expected == nil {
		plan.expected = new(plan.follow())
	}
	return *plan.expected, !math.IsNaN(plan.expected.Gained)
}

func (plan *Plan) follow() Expected {
	p := plan.planner
	d := &p.follower
	d.Begin(plan)
	// With no foes and no prices, a table's values are the mean gains.
	if t, ok := plan.policy.(*table); ok && t.rows[0].values != nil && !plan.foes && !slices.ContainsFunc(p.Prices, func(price float64) bool { return price != 0 }) {
		return Expected{Gained: t.rows[0].values[t.cellOf(d.Left)]}
	}
	p.followed = p.followed[:0]
	clear(p.reached)
	means := d.expected()
	if len(p.reached) > mostFollowed {
		means.Gained = math.NaN()
	}
	return means
}

// expected returns the means of the rest of a day, and leaves the day as it was.
func (d *Day) expected() (sum Expected) {
	p := d.plan.planner
	if d.plan.over(d.at) || len(p.reached) > mostFollowed {
		return sum
	}
	key := stateCode(d.at, d.Left)
	if known, ok := p.reached[key]; ok {
		return known
	}
	at, saved := d.at, d.savePools()
	switch o := d.Next(); {
	case o == nil:
	case o.odds != nil:
		p.tree(o, d.view()).Settle(func(at *tree) int {
			d.before = append(d.before[:0], d.Left...)
			return d.bestOption(o, at).option
		}, func(e *outcome, chance float64) {
			sum = sum.plus(chance, d.expectedAfter(o, e.power, e.out, *e.changes...))
		})
	default:
		sum = sum.plus(o.chance, d.expectedAfter(o, o.power, o.chance == 0, rules.Change{Pool: o.pool, Amount: -o.cost}))
		sum = sum.plus(1-o.chance, d.expectedAfter(o, 0, o.chance == 1, rules.Change{Pool: o.pool, Amount: -o.fail}))
	}
	d.restorePools(saved)
	d.at, p.reached[key] = at, sum
	return sum
}

func (e Expected) plus(share float64, more Expected) Expected {
	return Expected{e.Gained + share*more.Gained, e.Wins + share*more.Wins}
}

// expectedAfter is expected for one way that an option ends, with what that gains.
func (d *Day) expectedAfter(o *Option, power float64, last bool, changes ...rules.Change) (sum Expected) {
	at := d.at
	next, gain := d.plan.after(at, o.rounds, power)
	if sum.Gained = gain; at.need > 0 && gain > 0 {
		sum.Wins = 1
	}
	if last {
		return sum
	}
	saved := d.savePools()
	for _, c := range changes {
		if c.Pool != rules.NoPool {
			d.Left[c.Pool] = c.Apply(d.Left[c.Pool], d.Sizes[c.Pool])
		}
	}
	d.at = next
	sum = sum.plus(1, d.expected())
	d.at = at
	d.restorePools(saved)
	return sum
}

func (d *Day) savePools() (place int) {
	p := d.plan.planner
	p.followed = append(p.followed, d.Left...)
	return len(p.followed) - len(d.Left)
}

func (d *Day) restorePools(place int) {
	p := d.plan.planner
	copy(d.Left, p.followed[place:])
	p.followed = p.followed[:place]
}
