// Package planner decides what a caster prepares, and what to cast and choose at
// each moment of a day, from a [rules.Kit] alone. It gets the odds of each cast
// by enumerating the cast's own rule.
//
// Under the policy [Best] every plan is exactly optimal. The search in search.go
// solves any day. The rest are short cuts, chosen by the shape of the odds: a
// ranking where greed is enough, a table where the pools have few states, and a
// sharing of the rounds among pools with certain costs. A kit that would take
// more than maxWork or maxStates is refused with a fault.
package planner

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
)

const (
	// maxWork is the most steps that planning one kit may take. A step is about
	// one cast tried in one cell of a table.
	maxWork = 2_000_000_000
	// maxStates is the most cells that a table may have. Other methods, whose
	// states are larger, may hold an eighth as many.
	maxStates  = 4_000_000
	largeState = 8
	// ruleWork is the [rules.Budget] for the odds of one rule in one state, and
	// ruleStep the steps that a unit of it counts as.
	ruleWork, ruleStep = 20_000_000, 50
	// maxPoints bounds pools and rooms, so that sums of them cannot overflow.
	maxPoints = 1 << 40
	// margin is the share by which an option must beat an earlier one, so that
	// rounding does not decide ties. It is that of [solve.Beats].
	margin = 1e-11
)

// A Policy is a way of choosing casts.
type Policy int

// The policies.
const (
	Best    Policy = iota // the most expected power over the day, less prices
	Biggest               // the largest size that can be paid for and has time
)

// A Config is what some kits are planned under.
type Config struct {
	Schedule *Schedule
	Policy   Policy
	// Power returns what a cast of some size is worth, 0 or more.
	Power func(size float64) float64
	// Prices holds the power that a unit of each tally costs.
	Prices []float64
	// Label numbers the labels of casts and pools, from 0.
	Label func(label string) int
	// Where is the place of the career in its script, for messages.
	Where fault.Place
	// Patience is how many times the usual limits a kit may take. 0 counts as 1.
	Patience int
	// Adviser, if set, decides in place of the Policy. Forbids says that it must ask whether
	// each cast is forbidden.
	Adviser Adviser
	Forbids bool
}

// A Planner plans kits, and keeps what it has worked out. It and its plans
// belong to one goroutine.
type Planner struct {
	Config
	// PlanBytes is about how much memory its list of plans takes, and Bytes how much
	// all else does. No plan depends on what it holds.
	PlanBytes, Bytes int
	// Full stops it adding to the list. The first plans tend to be the commonest.
	Full bool
	// Work is the steps that all its plans have taken.
	Work int
	// MostWork, unless it is 0, is the Work past which it refuses any kit.
	MostWork int

	plans       map[uint64]*Plan // by the hash of the key, or the code of the loadout
	bySpell     map[*rules.Spell]*spellOptions
	rests       map[*rules.Rest]*rest
	changes     map[string]*[]rules.Change
	timetables  map[uint64]*timetable
	partials    map[uint64]*partialTable
	relaxed     map[uint64]steps
	searched    map[uint64]*searched
	sketches    map[uint64]*spellSketch
	firstCasts  map[*rules.Spell]firstCast
	dawnChances map[spellAtDawn]float64
	codes       int // given out so far

	plainWork int // the budget for a rule's odds before its branches are merged

	kit   kit // the current one
	work  int // spent on it
	pools int // that it has

	// The rest is scratch.
	chosen, more              []*spellOptions
	budget                    rules.Budget
	simple                    menu
	sketched                  []*spellSketch
	appraisals                [2][]*Appraisal
	offered                   []int32
	listed, spare, favourites menu
	values, chances, stack    []float64
	choices                   []uint16
	sharing                   sharing
	follower                  Day
	followed                  []int
	reached                   map[uint64]Expected
	noShortCuts               bool // for tests, which hold them against the search
}

// New returns a planner.
func New(c Config) *Planner {
	return &Planner{
		Config: c, plainWork: 30_000, plans: map[uint64]*Plan{}, bySpell: map[*rules.Spell]*spellOptions{}, rests: map[*rules.Rest]*rest{},
		changes: map[string]*[]rules.Change{}, timetables: map[uint64]*timetable{}, partials: map[uint64]*partialTable{}, searched: map[uint64]*searched{},
		reached: map[uint64]Expected{}, firstCasts: map[*rules.Spell]firstCast{}, sketches: map[uint64]*spellSketch{},
		dawnChances: map[spellAtDawn]float64{}, relaxed: map[uint64]steps{},
	}
}

// newCode returns a code for something that is part of the keys of plans.
func (p *Planner) newCode() uint64 {
	p.codes++
	return code(-1 - p.codes)
}

// A kit is a [rules.Kit] as the planner has read it.
type kit struct {
	rules.Kit
	spells []*spellOptions
	rest   *rest
	// sizes is the most of each pool that could be prepared by itself, until a
	// loadout is chosen, and starts is what each then holds at dawn.
	sizes, starts []int
	// A plain kit has only simple options, and nothing refills its pools.
	plain  bool
	atDawn view
	// largeRule is an option that has gone very many ways, for a refusal to name.
	largeRule *Option
}

// A rest is the option of a [rules.Rest].
type rest struct {
	Option
	code uint64
	idle bool // nothing that comes of it bears on the day
}

// read weighs a kit. The result is scratch.
func (p *Planner) read(given rules.Kit) *kit {
	k := &p.kit
	*k, p.work = kit{Kit: given, spells: k.spells[:0], sizes: k.sizes[:0], starts: k.starts[:0], plain: !p.noShortCuts}, 0
	for i := range k.Pools {
		pool := &k.Pools[i]
		size := min(max(pool.Size, 0), maxPoints)
		if k.Limited {
			size = fitting(pool, size, k.Room)
		}
		k.sizes, k.starts = append(k.sizes, size), append(k.starts, k.start(i, size))
		k.plain = k.plain && !pool.PerFight
	}
	for _, spell := range k.Spells {
		d := p.optionsOf(spell, k.sizes)
		k.spells, k.plain = append(k.spells, d), k.plain && d.isSimple(k.sizes)
	}
	if k.Rest != nil {
		k.rest = p.restOf(k.Rest, len(k.sizes))
		k.plain = k.plain && k.rest.idle
	}
	return k
}

// restOf returns the option of a rest, in a day of so many pools.
func (p *Planner) restOf(given *rules.Rest, pools int) *rest {
	if p.rests[given] != nil {
		return p.rests[given]
	}
	r := &rest{code: p.newCode(), Option: Option{pool: rules.NoPool, odds: &odds{where: given.Where}}}
	r.odds.rule = func(roller rules.Roller, d *rules.Day) (float64, bool) {
		given.Rule(roller, d)
		return 0, false
	}
	p.pools = pools
	if !p.Schedule.hasRest() {
		r.idle = true
	} else if t := p.fixedTree(&r.Option); t != nil && len(t.Branches) == 0 {
		r.idle = !slices.ContainsFunc(t.Ends, func(e solve.End[outcome]) bool {
			return len(*e.Result.changes) > 0 || e.Result.price != 0 || e.Result.out
		})
	}
	p.rests[given] = r
	return r
}

// start returns what a pool holds at dawn, if so much of it is prepared.
func (k *kit) start(pool, size int) int {
	return min(max(k.Pools[pool].Size-k.Pools[pool].Missing, 0), size)
}

// dawn returns what a rule sees of a cast at dawn.
func (k *kit) dawn() *view {
	k.atDawn = view{left: k.starts, sizes: k.sizes, rounds: 1}
	return &k.atDawn
}

// prepare settles the loadout.
func (k *kit) prepare(sizes []int) {
	for i, size := range sizes {
		k.sizes[i], k.starts[i] = size, k.start(i, size)
	}
}

// Plan returns the plan for the kit with some key, and asks for the kit only if
// that is new. It raises a fault for a kit that is past the limits, and passes
// on those of the rules and the power formula.
func (p *Planner) Plan(key []byte, kitOf func() rules.Kit) *Plan {
	hash := maphash.Bytes(keySeed, key)
	if plan := p.plans[hash]; plan != nil {
		return plan
	}
	return p.keep(hash, p.newPlan(p.read(kitOf())))
}

// keySeed hashes the keys of plans. Among a million, two agree less than once in 1e7 jobs.
var keySeed = maphash.MakeSeed()

// keep adds a plan to the list under some hash, if there is room.
func (p *Planner) keep(hash uint64, plan *Plan) *Plan {
	const entryBytes = 32
	if !p.Full {
		p.plans[hash] = plan
		if p.PlanBytes += entryBytes; !plan.kept {
			p.PlanBytes, plan.kept = p.PlanBytes+plan.bytes(), true
		}
	}
	return plan
}

func (p *Planner) newPlan(k *kit) *Plan {
	plan := &Plan{Pools: make([]Pool, len(k.Pools))}
	for i, pool := range k.Pools {
		plan.Pools[i].Label, plan.Pools[i].PerFight = p.Label(pool.Label), pool.PerFight
	}
	if p.Adviser != nil {
		casts, bytes := p.sketch(plan, k), 0
		plan.fill(k)
		if plan.Advice, bytes = p.Adviser.Advise(plan, casts, !p.Full); !p.Full {
			p.PlanBytes += bytes
		}
		return plan
	}
	p.summarise(plan, k)
	p.findBarred(plan, k)
	if k.Limited && (demand(k.Pools, k.sizes) > k.Room || !k.plain && p.Policy == Best) {
		return p.planLoadout(plan, k)
	}
	plan.fill(k)
	if plan.strategy = p.solveBook(k); plan.strategy == nil {
		plan.strategy = p.solve(k, p.menu(k))
	}
	_, isTable := plan.policy.(*table)
	plan.AnyStart = isTable && k.plain
	return plan
}

// solve plans the day for pools of settled sizes.
func (p *Planner) solve(k *kit, m menu) *strategy {
	pool, pools := rules.NoPool, 0
	for own := range m.byPool() {
		if own != rules.NoPool {
			pool, pools = own, pools+1
		}
	}
	switch foes := p.Schedule.foes; {
	case p.Policy == Biggest, k.plain && !foes && p.greedSuffices(m) && !m.ordersRolls():
		return p.ranked(k, m)
	case k.plain && pools <= 1:
		sizes := make([]int, len(k.sizes))
		if pool != rules.NoPool {
			sizes[pool] = min(k.starts[pool], m.mostSpent(p.Schedule.Len()))
		}
		s, t := p.tabulate(k, m, sizes)
		p.Bytes -= t.dropValues()
		return s
	case k.plain && !foes && m.certain():
		s := p.newStrategy(k, nil)
		s.policy = p.share(k, m, k.starts, false)
		return s
	}
	return p.search(k, m, true).strategy
}

// greedSuffices reports whether, among simple options and with no foes, the best
// play is always the cast with the most expected power. It is when no pool has a
// choice of casts and no cast takes part of a fight: a cast then neither spoils
// nor crowds out a better one.
func (p *Planner) greedSuffices(m menu) bool {
	for i, o := range m {
		if o.rounds > 1 && o.rounds <= p.Schedule.longest || i > 0 && o.pool != rules.NoPool && o.pool == m[i-1].pool {
			return false
		}
	}
	return true
}

// ranked returns the strategy of taking the policy's favourite each time.
func (p *Planner) ranked(k *kit, m menu) *strategy {
	s := p.newStrategy(k, m)
	s.most, s.policy = nil, ranking{}
	p.rank(s.options)
	return s
}

// spend charges the current kit for some work, on so many states.
func (p *Planner) spend(work, states int) {
	if p.kit.plain { // whose steps are the quicker
		p.Work += work / 4
	} else {
		p.Work += work
	}
	p.charge(work, states)
}

// charge is spend for work that may have been done before. It still counts against the kit, so
// that no refusal depends on what is remembered.
func (p *Planner) charge(work, states int) {
	p.work += work
	patience := max(1, p.Patience)
	if p.Adviser == nil && (p.work > patience*maxWork || states > patience*maxStates || p.MostWork > 0 && p.Work > p.MostWork) {
		p.refuse()
	}
}

var errTooMany = errors.New("this caster's day has too many possibilities to plan")

// refuse raises the fault of a day that is too large to plan.
func (p *Planner) refuse() {
	k, cause, advice := &p.kit, "", "Try"
	if len(k.sizes) > 0 {
		largest := slices.Index(k.sizes, slices.Max(k.sizes))
		cause = fmt.Sprintf(": the pool %q holds %d", k.Pools[largest].Label, k.sizes[largest])
		if len(k.sizes) > 1 {
			cause += fmt.Sprintf(", and is the largest of %d", len(k.sizes))
		}
	}
	if k.largeRule != nil {
		cause += fmt.Sprintf(", and the rule of %s goes very many ways for each amount that it reads", k.largeRule.name())
		advice = "If you can, " + fewerRolls + ". Or try"
	}
	if p.Schedule.foes {
		cause += ", and each amount of harm to a foe is a state of its own"
	}
	fault.Raise(&fault.Mistake{Where: p.Where, Err: fmt.Errorf("%w%s. "+
		"%s smaller or fewer pools, fewer rounds in yardstick.fights, or yardstick.policy=auto", errTooMany, cause, advice)})
}
