package planner

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// A Day follows a plan through the rolls of one day. It may be reused.
type Day struct {
	rules.Day
	// Gained is the day's power so far: what has landed, or the foes beaten.
	Gained         float64
	Wins, Misfires int

	plan *Plan
	at   position

	before   []int // the pools as the rule in play began
	playing  *Option
	now      view
	follower solve.Follower[outcome]
}

// Begin starts a day with the pools as prepared.
func (d *Day) Begin(plan *Plan) {
	d.plan, d.Gained, d.Wins, d.Misfires, d.Out = plan, 0, 0, 0, false
	d.at = plan.enter(0)
	sizes, left := d.Sizes[:0], d.Left[:0]
	for i := range plan.Pools {
		sizes, left = append(sizes, plan.Pools[i].Size), append(left, plan.Pools[i].Start)
	}
	d.Sizes, d.Left = sizes, left
	d.Tallies = append(d.Tallies[:0], make([]float64, len(plan.planner.Prices))...)
}

// Plan returns the plan that the day follows.
func (d *Day) Plan() *Plan { return d.plan }

// Chance returns the chance that the cast that Next returned works, if its choices
// are made for that.
func (d *Day) Chance(o *Option) float64 { return d.plan.planner.chance(o, d.view()) }

// Moment returns when the cast that Next returned begins. A rest comes before it.
func (d *Day) Moment() int { return d.at.moment }

// Next passes until the plan has a cast or a rest, and returns it, or nil when
// the day is over. [Day.Play] must follow before the next call.
func (d *Day) Next() *Option {
	s := d.plan.strategy
	for !d.Out && !s.over(d.at) {
		if d.at.need == resting {
			d.Rounds = 0
			return s.rest
		}
		if s.resets != nil && s.fresh(d.at) {
			for _, c := range s.resets {
				d.Left[c.Pool] = c.Apply(0, d.Sizes[c.Pool])
			}
		}
		d.Rounds = s.moments[d.at.moment].left
		if o := s.policy.next(d); o != nil {
			return o
		}
		d.at, _ = s.after(d.at, 1, 0)
	}
	return nil
}

func (d *Day) view() *view {
	d.now = view{left: d.Left, sizes: d.Sizes, rounds: d.Rounds}
	return &d.now
}

// Play plays a cast or a rest by its own rule, and lets its time go by. It
// returns the power that lands.
func (d *Day) Play(r rules.Roller, o *Option) (power float64, worked bool) {
	p := d.plan.planner
	if advice := d.plan.Advice; advice != nil {
		r = advice.Chooser(r, d, o)
	} else if o.odds != nil {
		if t := p.tree(o, d.view()); len(t.Branches) > 0 {
			r = d.follow(r, o, t.tree)
		}
	}
	var size float64
	if o.Cast == nil {
		o.odds.rule(r, &d.Day)
	} else if size, worked = d.Cast(r, o.Cast); !worked {
		d.Misfires++
	} else if power = o.power; o.rolled {
		power = p.powerOf(size)
	}
	next, gain := d.plan.after(d.at, o.rounds, power)
	if d.at.need > 0 && gain > 0 {
		d.Wins++
	}
	d.at, d.Gained = next, d.Gained+gain
	return power, worked
}

// follow returns the Roller for a rule that has choices.
func (d *Day) follow(r rules.Roller, o *Option, t *tree) rules.Roller {
	f := &d.follower
	if f.Decide == nil {
		f.Decide = func(at *tree) int { return d.bestOption(d.playing, at).option }
		f.Worths = func(at *tree) []float64 { return d.bestOption(d.playing, at).worths }
	}
	d.before, d.playing = append(d.before[:0], d.Left...), o
	f.Begin(r, t)
	return f
}

func (d *Day) bestOption(o *Option, at *tree) *bestOption {
	s := d.plan.strategy
	key := decision{at: at}
	if !o.simple && s.planner.Policy == Best {
		key.state = stateCode(d.at, d.before)
	}
	if v := s.decided[key]; v != nil {
		return v
	}
	v := new(bestOption) // as on a tail too unlikely for the search
	switch t, tabled := s.policy.(*table); {
	case s.planner.Policy == Biggest:
		v.option, _ = at.Best(lands)
	case o.simple:
		v = judge(at, netOfPrices)
	case tabled:
		w := t.evaluator(s, slices.Clone(d.before))
		v = judge(at, w.outcomes(d.at, o, rules.NoPool))
	}
	s.decide(key, v)
	return v
}
