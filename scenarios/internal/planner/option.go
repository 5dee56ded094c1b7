package planner

import (
	"errors"
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// An Option is a cast or a rest, with the odds of its rule.
type Option struct {
	pool       int
	cost, fail int // a cast that cannot fail has them equal
	rounds     int // the same for all that are too slow for any fight

	size float64 // as declared

	// These are for a cast whose choices are made for their own sake. They are
	// 0 where the rule looks at the day, since they then depend on it.
	chance float64
	lands  float64 // expected power
	power  float64 // when it works; the mean if that varies
	// worth is the same as lands, except that a simple option's choices are made
	// with its prices in mind, and those are taken off.
	worth float64

	// A simple option is told in full by the fields above: it takes cost or fail
	// from its pool, and nothing else that comes of it bears on the rest of the day.
	// The short cuts take only those.
	simple bool
	looks  bool  // at the day, or has so many choices that it is planned as if it did
	rolled bool  // its size is not always the one declared
	odds   *odds // nil for a simple option without choices

	// Label is the number of the cast's label.
	Label int
	// Cast is nil for a rest.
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

// raise lifts the records for one round and for any time to some worth.
func (o *Option) raise(burst, peak *float64, worth float64) {
	if *peak = max(*peak, worth); o.rounds == 1 {
		*burst = max(*burst, worth)
	}
}

// weigh makes o the option of a cast. It reports false if that is always forbidden.
func (p *Planner) weigh(o *Option, c *rules.Cast, where fault.Place) bool {
	*o = Option{pool: c.Pool, size: c.Size, rounds: min(c.Rounds, p.Schedule.longest+1), Label: p.Label(c.Label), Cast: c}
	if c.Pool != rules.NoPool {
		o.cost, o.fail = c.Cost, c.FailCost
	}
	if c.Resolve != nil || !p.weighRoll(o, where) {
		o.odds = &odds{where: where, rule: func(r rules.Roller, d *rules.Day) (float64, bool) { return d.Cast(r, c) }}
		o.chance, o.lands, o.worth, o.rolled = 0, 0, 0, true
		t := p.fixedTree(o)
		if o.looks = t == nil || t.Shares; o.looks {
			return true
		}
		if forbids(t.tree) {
			return false
		}
		o.chance, o.lands = t.chance, t.lands
		if o.worth = o.lands; p.simplify(o, t.tree) && len(t.Branches) == 0 {
			o.odds = nil
		}
	}
	if o.chance > 1-margin {
		o.chance, o.fail = 1, o.cost
	}
	return true
}

// weighRoll weighs a cast that is only a casting roll, with no need of a day.
// It reports whether the cast is simple.
func (p *Planner) weighRoll(o *Option, where fault.Place) bool {
	var (
		c, sizes = o.Cast, 0
		size     float64
		worked   bool
	)
	visit := func(chance float64) {
		if worked {
			o.rolled = o.rolled || size != c.Size
			if power := p.powerOf(size); sizes == 0 || power != o.power {
				o.power, sizes = power, sizes+1
			}
			o.chance, o.worth = o.chance+chance, o.worth+chance*o.power
		}
	}
	if size, worked, p.budget = c.Size, true, p.ruleWork(); c.Roll == nil {
		visit(1)
	} else if err := solve.Enumerate(&p.budget, func(r rules.Roller) { size, worked = c.Roll(r, c) }, visit); err != nil {
		if errors.Is(err, rules.ErrTooLarge) && p.Adviser != nil {
			return false
		}
		refuseRule(o, where, err)
	}
	if o.lands = o.worth; sizes > 1 {
		o.power = o.worth / o.chance
	}
	o.simple = sizes <= 1 || !p.Schedule.foes
	return o.simple
}

// simplify marks an option as simple if its tree has that shape. Against a foe,
// that takes one power and no price. With choices, it takes a certain cost.
func (p *Planner) simplify(o *Option, t *tree) bool {
	chooses, fail, power, simple := len(t.Branches) > 0, -1, -1.0, true
	if chooses {
		fail = o.cost
	}
	eachEnd(t, func(e *outcome) {
		taken := 0
		for _, c := range *e.changes {
			taken, simple = -c.Amount, simple && !c.Set && c.Pool == o.pool && c.Amount < 0 && len(*e.changes) == 1
		}
		if !e.worked && fail < 0 {
			fail = taken
		} else if e.worked && power < 0 {
			power = e.power
		}
		simple = simple && !e.out && (e.worked && taken == o.cost || !e.worked && taken == fail) &&
			!(p.Schedule.foes && (chooses || e.price != 0 || e.worked && e.power != power))
	})
	if !simple {
		return false
	}
	if o.simple, o.power, o.fail, o.worth = true, max(power, 0), max(fail, 0), t.Value(netOfPrices); !p.Schedule.foes && o.chance > 0 {
		o.power = o.lands / o.chance
	}
	return true
}

func eachEnd(t *tree, visit func(*outcome)) {
	t.Each(func(t *tree) {
		for i := range t.Ends {
			visit(&t.Ends[i].Result)
		}
	})
}

// powerOf prices a cast that works. One of no size, as when it is evaded, lands
// nothing, whatever the formula would make of that.
func (p *Planner) powerOf(size float64) float64 {
	if size == 0 {
		return 0
	}
	return p.Power(size)
}

// refuseRule raises the fault that stopped a rule's odds being worked out.
func refuseRule(o *Option, where fault.Place, err error) {
	if !errors.Is(err, rules.ErrTooLarge) {
		fault.Raise(err)
	}
	fault.Raise(&fault.Mistake{Where: where, Err: fmt.Errorf("the rule of %s %w; "+
		"end its loops sooner, or %s", o.name(), errTooManyWays, fewerRolls)})
}

var errTooManyWays = errors.New("can go too many ways to plan, or never ends")

const fewerRolls = `compare each roll where it is made, and let one roll do the work of several, as roll("max(d8!, d6!)") and roll("12d6cs>4") do`

func (o *Option) name() string {
	if o.Cast == nil {
		return "the rest"
	}
	return fmt.Sprintf("the cast %q", o.Cast.Label)
}
