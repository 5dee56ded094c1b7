package planner

import (
	"slices"
	"unsafe"

	"github.com/spellcurve/spellcurve/rules"
)

// A Plan says what to prepare, and what to do however the rolls fall.
type Plan struct {
	// Burst is the expected power of the best cast of one round, by a caster
	// who prepared for it. Peak is the same with no time limit.
	Burst, Peak float64
	// TopLevel is the highest level of a cast that can work with full pools.
	TopLevel int
	// Pools has an entry for each of the kit's pools.
	Pools []Pool
	// Offered holds the labels of the casts that can work with full pools.
	Offered []int32
	// Barred holds the labels of the pools that pay for casts, of which none can ever work.
	Barred []string
	// Chances holds, by level, the chance of the surest cast at dawn, for a caster
	// who prepared for it.
	Chances []float64
	// Advice is set if the plan is only a sketch; see [Adviser].
	Advice Advice
	// AnyStart says that the plan is also that of the kit with less in its pools.
	AnyStart bool
	kept     bool // by its planner
	// Certain is for whoever plays the plan to keep a day that made no roll.
	Certain *CertainDay

	*strategy
	expected *Expected
}

// fill gives a plan its pools as a kit has prepared them.
func (plan *Plan) fill(k *kit) {
	for i := range plan.Pools {
		plan.Pools[i].Size, plan.Pools[i].Start = k.sizes[i], k.starts[i]
	}
}

// saysTheSame reports whether two plans differ in nothing but their strategies.
func (plan *Plan) saysTheSame(other *Plan) bool {
	return plan.Burst == other.Burst && plan.Peak == other.Peak && plan.TopLevel == other.TopLevel && slices.Equal(plan.Pools, other.Pools) &&
		slices.Equal(plan.Offered, other.Offered) && slices.Equal(plan.Barred, other.Barred) && slices.Equal(plan.Chances, other.Chances)
}

func (plan *Plan) bytes() int {
	return int(unsafe.Sizeof(*plan)) + len(plan.Pools)*int(unsafe.Sizeof(Pool{})) + 4*len(plan.Offered) + 8*len(plan.Chances)
}

// A CertainDay is how every day of a plan goes.
type CertainDay struct {
	Gained       float64
	Wins, Rounds int
	Left, Casts  []int // what the pools hold at the end, and the label of each cast
}

// A Pool is one of a kit's pools, as prepared.
type Pool struct {
	Label    int
	Size     int // 0 if it was left out
	Start    int
	Least    int // what its cheapest cast needs; 0 if it can pay for none
	PerFight bool
}

// A strategy is the play of a day. Kits that differ only in what is never used
// may share one.
type strategy struct {
	timeline
	planner *Planner
	options menu
	rest    *Option
	resets  []rules.Change // as each fight begins
	plain   bool
	policy  policy
	decided map[decision]*bestOption
}

// A policy is one form in which a strategy's choice of casts is kept.
type policy interface {
	// next returns the cast to make now, or nil to pass.
	next(d *Day) *Option
}

// A decision is a choice inside a rule, in the state where the rule began.
type decision struct {
	state uint64
	at    *tree
}

// A bestOption is the option to take at a decision, and what each is worth.
type bestOption struct {
	option int
	worths []float64
}

func judge(at *tree, worth func(*outcome) float64) *bestOption {
	option, worths := at.Best(worth)
	return &bestOption{option, worths}
}

func (s *strategy) decide(d decision, v *bestOption) {
	if s.decided == nil {
		s.decided = map[decision]*bestOption{}
	}
	s.decided[d] = v
	s.planner.Bytes += 80 + 8*len(v.worths)
}

// newStrategy returns a strategy without a policy. It has its own copy of the
// options, in [tieOrder].
func (p *Planner) newStrategy(k *kit, m menu) *strategy {
	s := &strategy{timeline: timeline{Schedule: p.Schedule, rests: k.rest != nil}, planner: p, options: slices.Clone(m), plain: k.plain}
	p.Bytes += int(unsafe.Sizeof(*s)) + 8*len(m)
	slices.SortStableFunc(s.options, tieOrder)
	if k.rest != nil {
		s.rest = &k.rest.Option
	}
	for i := range k.Pools {
		if k.Pools[i].PerFight {
			s.resets = append(s.resets, rules.Change{Pool: i, Amount: k.starts[i], Set: true})
		}
	}
	if p.Schedule.foes && !p.noShortCuts {
		s.most = p.mostLanded(m)
	}
	return s
}

// mostLanded returns [timeline.most] for some options.
func (p *Planner) mostLanded(m menu) []int64 {
	const plenty = 1 << 61
	most := make([]int64, p.Schedule.longest+2)
	for _, o := range m {
		if o.looks {
			return nil
		}
		power := o.power
		if !o.simple {
			eachEnd(o.odds.root.tree, func(e *outcome) { power = max(power, e.power) })
		}
		most[o.rounds] = max(most[o.rounds], billionths(power))
	}
	for rounds := range most {
		for first := 1; first < rounds; first++ {
			most[rounds] = min(plenty, max(most[rounds], most[first]+most[rounds-first]))
		}
	}
	return most
}

// ranking is the policy that takes the first option that can be paid for, has
// time and can work. Choices inside a cast are made for its own power, and a
// rest takes its first options.
type ranking struct{}

func (ranking) next(d *Day) *Option {
	for _, o := range d.plan.options {
		if o.affordable(d.Left) && d.plan.fits(d.at.moment, o.rounds) && (!o.looks || d.plan.planner.chance(o, d.view()) > 0) {
			return o
		}
	}
	return nil
}

// steps is the policy of making set casts, whatever is rolled. It holds the cast that
// begins at each moment, or nil.
type steps []*Option

func (s steps) next(d *Day) *Option { return s[d.at.moment] }
