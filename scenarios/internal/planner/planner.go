// Package planner decides what a caster prepares, and what to cast at each
// moment of a day, from a [rules.Kit] alone.
//
// Under the policy [Best] every plan is exactly optimal. The method depends on
// the kit's shape: a ranking where greed is enough, a table for one pool, a
// sharing of the rounds among pools with certain costs, and otherwise a search
// of every state that the day can reach. A kit that would take more than
// maxWork or maxStates is refused with a fault.
package planner

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

const (
	// maxWork is the most steps that planning one kit may take. A step is about
	// one cast tried in one cell of a table.
	maxWork = 1_000_000_000
	// maxStates is the most cells that a table may have. Other methods, whose
	// states are larger, may hold an eighth as many.
	maxStates = 4_000_000

	// maxPoints bounds pools and rooms, so that sums of them cannot overflow.
	maxPoints = 1 << 40
	// margin is the share by which an option must beat an earlier one, so that
	// rounding does not decide ties.
	margin = 1e-12
)

// A Policy is a way of choosing casts.
type Policy int

// The policies.
const (
	Best    Policy = iota // the most expected power over the day
	Biggest               // the largest size that can be paid for and has time
)

// A Config is what all the kits of a career are planned under.
type Config struct {
	Schedule *Schedule
	Policy   Policy
	// Power returns what a cast of some size is worth, 0 or more.
	Power func(size float64) float64
	// Label numbers the labels of casts and pools, from 0.
	Label func(label string) int
	// Held counts the bytes that planners hold to speed up later kits. Those
	// that share it keep to one limit together.
	Held *atomic.Int64
}

// A Planner plans kits for one goroutine. Its plans may be shared.
type Planner struct {
	Config
	digests    map[*rules.Spell]*digest
	timetables map[uint64]*timetable
	drafts     drafts
	work       int // spent on the current kit

	// The rest is scratch.
	sizes                     []int
	spells, chosen            []*digest
	weighed                   []Option
	offered                   []int32
	listed, spare, favourites menu
	values                    []float64
	choices                   []uint16
	sharing                   sharing
}

// New returns a planner.
func New(c Config) *Planner {
	return &Planner{Config: c, digests: map[*rules.Spell]*digest{}, timetables: map[uint64]*timetable{}}
}

// Plan plans a day with a kit. It raises a fault for a kit that is past the
// limits, and passes on those of the power formula.
func (p *Planner) Plan(kit *rules.Kit) *Plan {
	p.work = 0
	plan := &Plan{schedule: p.Schedule, Pools: make([]Pool, len(kit.Pools))}
	sizes, crowded := p.fullest(kit)
	p.offered = p.offered[:0]
	p.readSpells(plan, kit, sizes)
	switch {
	case crowded:
		p.solveCrowded(plan, p.menu(plan, kit, sizes), sizes, kit)
	case p.isBook(kit, sizes):
		p.solveBook(plan, sizes[0])
	default:
		p.solve(plan, p.menu(plan, kit, sizes), sizes)
	}
	plan.Offered = slices.Clone(p.offered)
	for i, size := range sizes {
		plan.Pools[i].Label, plan.Pools[i].Size = p.Label(kit.Pools[i].Label), size
	}
	plan.Bytes += int(unsafe.Sizeof(*plan)) + len(sizes)*int(unsafe.Sizeof(Pool{})) + 4*len(plan.Offered)
	return plan
}

// solveCrowded cuts sizes down to a loadout that fits, and plans the day.
func (p *Planner) solveCrowded(plan *Plan, m menu, sizes []int, kit *rules.Kit) {
	switch {
	case p.Policy == Biggest:
		p.biggestLoadout(m, sizes, kit)
	case m.certain():
		p.share(plan, m, sizes, kit)
		return
	default:
		p.bestLoadout(m, sizes, kit)
	}
	p.solve(plan, m.within(sizes), sizes)
}

// solve plans the day for pools of settled sizes.
func (p *Planner) solve(plan *Plan, m menu, sizes []int) {
	pools := 0
	for pool := range m.byPool() {
		if pool != rules.NoPool {
			pools++
		}
	}
	switch {
	case p.Policy == Biggest || p.greedSuffices(m):
		p.rank(m)
		p.list(plan, m)
	case pools <= 1:
		pool, points := m[len(m)-1].pool, 0
		if pool != rules.NoPool {
			points = min(sizes[pool], m.appetite(p.Schedule.Len()))
		}
		plan.table, p.values = p.tabulate(m, pool, points, p.values)
		plan.Bytes += plan.table.bytes()
		p.list(plan, m)
	case m.certain():
		p.share(plan, m, sizes, nil)
	default:
		plan.first = p.search(m, sizes).first
		p.keepSteps(plan)
	}
}

// greedSuffices reports whether the best play is always the cast with the most
// expected power. It is when no pool has a choice of casts and no cast takes
// part of a fight: a cast then neither spoils nor crowds out a better one.
func (p *Planner) greedSuffices(m menu) bool {
	for i, o := range m {
		if o.rounds > 1 && o.rounds <= p.Schedule.longest || i > 0 && o.pool != rules.NoPool && o.pool == m[i-1].pool {
			return false
		}
	}
	return true
}

// rank sorts options with the policy's favourite first.
func (p *Planner) rank(m menu) {
	slices.SortStableFunc(m, func(a, b *Option) int {
		if order := p.preference(a, b); order != 0 {
			return order
		}
		return a.rounds - b.rounds
	})
}

// list gives the plan its options.
func (p *Planner) list(plan *Plan, m menu) {
	plan.options = make(menu, len(m))
	for i, o := range m {
		plan.options[i] = p.keep(plan, o)
	}
	plan.Bytes += len(m) * int(unsafe.Sizeof(m[0]))
}

// spend charges the current kit for some work, on so many states.
func (p *Planner) spend(work, states int) {
	if p.work += work; p.work > maxWork || states > maxStates {
		fault.Raisef("this caster's day has too many possibilities to plan (the limits are %d steps and %d states); "+
			"try fewer rounds in yardstick.fights, smaller or fewer pools, or yardstick.policy=biggest", maxWork, maxStates)
	}
}
