package planner

import "github.com/spellcurve/spellcurve/rules"

// A Plan says what to prepare, and what to cast however the rolls fall. It
// never changes.
type Plan struct {
	// Burst is the expected power of the best cast of one round, by a caster
	// who prepared for it. Peak is the same with no time limit.
	Burst, Peak float64
	// Pools has an entry for each of the kit's pools.
	Pools []Pool
	// Offered holds the labels of the casts that the kit could pay for.
	Offered []int32
	// Bytes is about how much memory the plan keeps alive.
	Bytes int

	schedule *Schedule
	// A plan has one of three forms. With options alone, the first that is
	// possible is cast. With a table, that picks among the options. With
	// neither, the steps from the first are followed.
	options menu
	table   table
	first   *step
}

// A Pool is one of a kit's pools, as prepared.
type Pool struct {
	Label int
	Size  int // 0 if it was left out
	Least int // what its cheapest cast needs; 0 if it can pay for none
}

// A step is a cast at a set moment, and what follows it. Nil ends the day.
type step struct {
	option         *Option
	at             int
	worked, failed *step
}

// A Day follows a plan through the rolls of one day. It may be reused.
type Day struct {
	// Moment is when the cast that Next returned begins.
	Moment int
	// Left is what each pool holds.
	Left []int

	plan *Plan
	step *step
}

// Begin starts a day with the pools as prepared. Where a kit has only one pool,
// that may start some points short; see [rules.Recoverer].
func (d *Day) Begin(plan *Plan, missing int) {
	d.Moment, d.plan, d.step, d.Left = 0, plan, plan.first, d.Left[:0]
	for i := range plan.Pools {
		d.Left = append(d.Left, max(plan.Pools[i].Size-missing, 0))
	}
}

// Next passes until the plan has a cast, and returns it, or nil when the day
// is over. [Day.Record] must follow before the next call.
func (d *Day) Next() *Option {
	if d.step != nil {
		d.Moment = d.step.at
		return d.step.option
	}
	plan := d.plan
	for ; d.Moment < plan.schedule.Len(); d.Moment++ {
		if plan.table.choices != nil {
			if choice := plan.table.choice(d.Moment, d.Left); choice != pass {
				return plan.options[choice-1]
			}
		} else if o := plan.options.firstPossible(plan.schedule, d.Moment, d.Left); o != nil {
			return o
		}
	}
	return nil
}

// firstPossible returns the first option that can be paid for and has time.
func (m menu) firstPossible(s *Schedule, t int, left []int) *Option {
	for _, o := range m {
		if o.affordable(left) {
			if _, fits := s.after(t, o.rounds); fits {
				return o
			}
		}
	}
	return nil
}

// Record pays for a cast, and lets its time go by.
func (d *Day) Record(o *Option, worked bool) {
	d.Moment, _ = d.plan.schedule.after(d.Moment, o.rounds)
	if o.pool != rules.NoPool {
		cost := o.fail
		if worked {
			cost = o.cost
		}
		d.Left[o.pool] = max(d.Left[o.pool]-cost, 0)
	}
	switch {
	case d.step == nil:
	case worked:
		d.step = d.step.worked
	default:
		d.step = d.step.failed
	}
}
