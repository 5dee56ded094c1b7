package planner

import (
	"unsafe"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// An Option is a cast, weighed by the power formula.
type Option struct {
	pool       int
	cost, fail int // a cast that cannot fail has them equal
	rounds     int // the same for all that are too slow for any fight
	chance     float64
	worth      float64 // expected power
	// Power is what the cast lands when it works; the mean if its size is rolled.
	Power float64
	// Label is the number of the cast's label.
	Label int
	// kept is the copy that plans may hold, since the option itself may be
	// scratch. It is nil until a plan asks for it.
	kept *Option
	Cast *rules.Cast
}

// need returns what the pool must hold for a try.
func (o *Option) need() int {
	if o.pool == rules.NoPool {
		return 0
	}
	return max(o.cost, 1)
}

// affordable reports whether pools holding so much allow a try.
func (o *Option) affordable(left []int) bool {
	return o.pool == rules.NoPool || left[o.pool] >= max(o.cost, 1)
}

// certain reports whether every try takes the same from the pool, and something.
func (o *Option) certain() bool {
	return o.cost == o.fail && o.cost == o.need()
}

// check raises a fault for a cast that breaks the contract of [rules.Cast].
func check(c *rules.Cast, pools int) {
	if c.Pool < rules.NoPool || c.Pool >= pools || c.Rounds < 1 || min(c.Cost, c.FailCost) < 0 || !(c.Chance >= 0 && c.Chance <= 1) {
		fault.Raisef("the cast %q needs a pool of its own kit or none, at least 1 round, costs of 0 or more, and a chance from 0 to 1", c.Label)
	}
}

// weigh makes o the option of a cast.
func (p *Planner) weigh(o *Option, c *rules.Cast) {
	*o = Option{pool: c.Pool, rounds: min(c.Rounds, p.Schedule.longest+1), Label: p.Label(c.Label), chance: c.Chance, Cast: c}
	if c.Pool != rules.NoPool {
		o.cost, o.fail = c.Cost, c.FailCost
		if c.Chance == 1 {
			o.fail = c.Cost
		}
	}
	if len(c.Sizes) == 0 {
		o.Power = p.Power(c.Size)
	}
	for _, outcome := range c.Sizes {
		o.Power += outcome.Chance * p.Power(outcome.Size)
	}
	o.worth = c.Chance * o.Power
}

// keep returns o in a form that outlives the planning of this kit.
func (p *Planner) keep(plan *Plan, o *Option) *Option {
	if o.kept == nil {
		kept := &struct {
			option Option
			cast   rules.Cast
		}{*o, *o.Cast}
		o.kept, kept.option.Cast = &kept.option, &kept.cast
		plan.Bytes += int(unsafe.Sizeof(*kept)) + len(o.Cast.Sizes)*int(unsafe.Sizeof(rules.Outcome{}))
	}
	return o.kept
}

// payable reports whether full pools allow a cast.
func payable(c *rules.Cast, sizes []int) bool {
	return c.Pool == rules.NoPool || sizes[c.Pool] >= max(c.Cost, 1)
}

// raise lifts the records for one round and for any time to the option's worth.
func (o *Option) raise(burst, peak *float64) {
	if *peak = max(*peak, o.worth); o.rounds == 1 {
		*burst = max(*burst, o.worth)
	}
}
