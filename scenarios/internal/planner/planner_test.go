package planner

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// TestMain fixes the seed of the random kits; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "300")); err != nil {
		panic(err)
	}
	m.Run()
}

func linear(size float64) float64 { return size }

func newPlanner(policy Policy, power func(float64) float64, fights []int, unhurried int) *Planner {
	var labels []string
	return New(Config{NewSchedule(fights, unhurried), policy, power, func(label string) int {
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		return slices.Index(labels, label)
	}, new(atomic.Int64)})
}

// rulebook plays a kit by the words of [rules.Cast], with no cleverness.
type rulebook struct {
	casts     []rules.Cast
	power     func(float64) float64
	fights    []int
	unhurried int
}

// after returns the moment after a cast that starts at t, or -1 if it does not fit.
func (b *rulebook) after(t, rounds int) int {
	end := 0
	for _, fight := range b.fights {
		if end += fight; t < end {
			if t+rounds > end {
				return -1
			}
			return t + rounds
		}
	}
	if t < end+b.unhurried {
		return t + 1
	}
	return -1
}

func (b *rulebook) possible(c *rules.Cast, t int, left []int) bool {
	return b.after(t, c.Rounds) >= 0 && (c.Pool == rules.NoPool || left[c.Pool] > 0 && left[c.Pool] >= c.Cost)
}

func (b *rulebook) worth(c *rules.Cast) (worth float64) {
	if c.Sizes == nil {
		return c.Chance * b.power(c.Size)
	}
	for _, o := range c.Sizes {
		worth += c.Chance * o.Chance * b.power(o.Size)
	}
	return worth
}

func paid(left []int, pool, cost int) []int {
	left = slices.Clone(left)
	if pool != rules.NoPool {
		left[pool] = max(left[pool]-cost, 0)
	}
	return left
}

// optimum tries every cast, and passing, at every moment.
func (b *rulebook) optimum(t int, left []int, memo map[string]float64) float64 {
	if b.after(t, 1) < 0 {
		return 0
	}
	key := fmt.Sprint(t, left)
	if value, ok := memo[key]; ok {
		return value
	}
	best := b.optimum(t+1, left, memo)
	for i := range b.casts {
		if c := &b.casts[i]; b.possible(c, t, left) {
			next := b.after(t, c.Rounds)
			best = max(best, b.worth(c)+c.Chance*b.optimum(next, paid(left, c.Pool, c.Cost), memo)+
				(1-c.Chance)*b.optimum(next, paid(left, c.Pool, c.FailCost), memo))
		}
	}
	memo[key] = best
	return best
}

// loadouts lists every way to prepare a kit.
func loadouts(kit *rules.Kit) [][]int {
	all := [][]int{{}}
	for _, pool := range kit.Pools {
		var longer [][]int
		for _, loadout := range all {
			for amount := pool.Size; amount == pool.Size || kit.Limited && amount >= 0; amount-- {
				longer = append(longer, append(slices.Clone(loadout), amount))
			}
		}
		all = longer
	}
	return slices.DeleteFunc(all, func(sizes []int) bool { return kit.Limited && demand(kit, sizes) > kit.Room })
}

// follow plays a plan down every branch and returns its expected power. It
// shows each choice, a pass as nil, to inspect.
func (b *rulebook) follow(t rapid.TB, day Day, inspect func(at int, left []int, c *rules.Cast)) float64 {
	at := day.Moment
	o := day.Next()
	for ; at < day.Moment; at++ {
		inspect(at, day.Left, nil)
	}
	if o == nil {
		return 0
	}
	c := o.Cast
	if !b.possible(c, at, day.Left) || day.Moment != at {
		t.Fatalf("the plan casts %+v at moment %d with %v left", c, day.Moment, day.Left)
	}
	inspect(at, day.Left, c)
	value := b.worth(c)
	for _, branch := range []struct {
		worked bool
		chance float64
		cost   int
	}{{true, c.Chance, c.Cost}, {false, 1 - c.Chance, c.FailCost}} {
		if branch.chance > 0 {
			next := day
			next.Left = slices.Clone(day.Left)
			next.Record(o, branch.worked)
			if want := paid(day.Left, c.Pool, branch.cost); !slices.Equal(next.Left, want) || next.Moment != b.after(at, c.Rounds) {
				t.Fatalf("after %+v at %d: moment %d with %v left, want %v", c, at, next.Moment, next.Left, want)
			}
			value += branch.chance * b.follow(t, next, inspect)
		}
	}
	return value
}

func begin(plan *Plan, missing int) (day Day) {
	day.Begin(plan, missing)
	return day
}

func ignore(int, []int, *rules.Cast) {}

// A shape bounds the kits that are drawn.
type shape struct {
	name                         string
	pools, size, casts, slowest  int
	certain, oneEach, lost, free bool
	book                         bool // every cast is in a spell
}

func shapes() []shape {
	return []shape{
		{name: "free casts", casts: 5, slowest: 4, free: true},
		{name: "spell points", pools: 1, size: 12, casts: 8, slowest: 4, free: true},
		{name: "a book of spells", pools: 1, size: 12, casts: 12, slowest: 4, book: true},
		{name: "certain costs", pools: 3, size: 4, casts: 6, slowest: 1, certain: true, free: true},
		{name: "certain costs, slow casts", pools: 3, size: 4, casts: 6, slowest: 4, certain: true, free: true},
		{name: "one cast a pool", pools: 4, size: 3, slowest: 1, oneEach: true},
		{name: "lost on failure", pools: 6, size: 1, slowest: 1, oneEach: true, lost: true, free: true},
		{name: "lost on failure, slow casts", pools: 6, size: 1, slowest: 3, oneEach: true, lost: true, free: true},
		{name: "anything", pools: 3, size: 4, casts: 7, slowest: 3, free: true},
	}
}

func (s shape) drawCast(t *rapid.T, pool int) rules.Cast {
	c := rules.Cast{
		Label: fmt.Sprint("pool ", pool), Pool: pool,
		Size:   float64(rapid.IntRange(1, 6).Draw(t, "size")),
		Rounds: rapid.IntRange(1, s.slowest).Draw(t, "rounds"),
		Chance: rapid.SampledFrom([]float64{0.5, 1, 0.25, 0.8, 0.95, 0}).Draw(t, "chance"),
		Cost:   rapid.IntRange(0, 4).Draw(t, "cost"), FailCost: rapid.IntRange(0, 4).Draw(t, "fail cost"),
	}
	switch {
	case s.certain:
		c.Cost = max(c.Cost, 1)
		c.FailCost = c.Cost
	case s.lost:
		c.Cost, c.FailCost = 0, 1
	}
	if rapid.IntRange(0, 5).Draw(t, "rolled") == 5 {
		c.Sizes = []rules.Outcome{{Size: 1, Chance: 0.5}, {Size: c.Size, Chance: 0.5}}
		c.Size = (1 + c.Size) / 2
	}
	return c
}

// draw returns a kit, and its casts in one list.
func (s shape) draw(t *rapid.T) (*rules.Kit, []rules.Cast) {
	kit := &rules.Kit{Limited: rapid.Bool().Draw(t, "limited"), Room: rapid.IntRange(0, 9).Draw(t, "room")}
	var casts []rules.Cast
	for pool := range s.pools {
		kit.Pools = append(kit.Pools, rules.Pool{
			Size:  s.size - rapid.IntRange(0, s.size).Draw(t, "short"),
			Entry: rapid.IntRange(0, 2).Draw(t, "entry"), Each: rapid.IntRange(0, 2).Draw(t, "each"),
		})
		if s.oneEach {
			casts = append(casts, s.drawCast(t, pool))
			if pool > 0 && rapid.Bool().Draw(t, "twin") {
				kit.Pools[pool], casts[pool] = kit.Pools[pool-1], casts[pool-1]
				casts[pool].Pool = pool
			}
		}
	}
	if s.pools > 0 {
		for range s.casts {
			casts = append(casts, s.drawCast(t, rapid.IntRange(0, s.pools-1).Draw(t, "pool")))
		}
	}
	for s.free && len(casts) < 10 && rapid.Bool().Draw(t, "free cast") {
		casts = append(casts, s.drawCast(t, rules.NoPool))
	}
	for _, c := range casts {
		switch last := len(kit.Spells) - 1; {
		case !s.book && rapid.Bool().Draw(t, "loose"):
			kit.Casts = append(kit.Casts, c)
		case last >= 0 && kit.Spells[last].Casts[0].Pool == c.Pool && rapid.Bool().Draw(t, "same spell"):
			kit.Spells[last].Casts = append(kit.Spells[last].Casts, c)
		default:
			kit.Spells = append(kit.Spells, &rules.Spell{Casts: []rules.Cast{c}})
		}
	}
	return kit, casts
}

// forAllKits calls test with random kits of every shape, and their plans.
func forAllKits(t *testing.T, policy Policy, test func(*rapid.T, *rulebook, *rules.Kit, *Plan)) {
	tables := [][]float64{{1, 2, 3, 4, 5, 6}, {2, 3, 5, 6, 7, 9}, {1, 4, 9, 16, 25, 36}, {3, 0, 5, 1, 5, 0}}
	for _, s := range shapes() {
		t.Run(s.name, rapid.MakeCheck(func(t *rapid.T) {
			kit, casts := s.draw(t)
			table := rapid.SampledFrom(tables).Draw(t, "power")
			b := &rulebook{
				casts, func(size float64) float64 { return table[int(size)-1] },
				rapid.SliceOfN(rapid.IntRange(1, 3), 0, 2).Draw(t, "fights"), rapid.IntRange(0, 2).Draw(t, "unhurried"),
			}
			p := newPlanner(policy, b.power, b.fights, b.unhurried)
			plan := p.Plan(kit)
			p.Plan(&rules.Kit{Casts: slices.Repeat([]rules.Cast{{Pool: rules.NoPool, Size: 1, Rounds: 9}}, len(casts))}) // overwrites the scratch
			if sizes := begin(plan, 0).Left; !slices.ContainsFunc(loadouts(kit), func(l []int) bool { return slices.Equal(l, sizes) }) {
				t.Fatalf("the loadout %v is not allowed", sizes)
			}
			test(t, b, kit, plan)
		}))
	}
}

func TestBestMatchesBruteForce(t *testing.T) {
	forAllKits(t, Best, func(t *rapid.T, b *rulebook, kit *rules.Kit, plan *Plan) {
		want, memo := 0.0, map[string]float64{}
		for _, sizes := range loadouts(kit) {
			want = max(want, b.optimum(0, sizes, memo))
		}
		got := b.follow(t, begin(plan, 0), func(_ int, _ []int, c *rules.Cast) {
			if c != nil && b.worth(c) == 0 {
				t.Fatalf("the plan casts the worthless %+v", c)
			}
		})
		if math.Abs(got-want) > 1e-9 {
			t.Fatalf("the plan is worth %v, want %v", got, want)
		}
		if len(kit.Pools) == 1 && !kit.Limited {
			for missing := range kit.Pools[0].Size + 1 {
				got, want := b.follow(t, begin(plan, missing), ignore), b.optimum(0, []int{kit.Pools[0].Size - missing}, memo)
				if math.Abs(got-want) > 1e-9 {
					t.Fatalf("%d points short, the plan is worth %v, want %v", missing, got, want)
				}
			}
		}
	})
}

func TestBiggestTakesTheLargestThenSurestThenCheapest(t *testing.T) {
	merit := func(c *rules.Cast) []float64 {
		if c.Pool == rules.NoPool {
			return []float64{c.Size, c.Chance, 0}
		}
		return []float64{c.Size, c.Chance, -float64(c.Cost)}
	}
	forAllKits(t, Biggest, func(t *rapid.T, b *rulebook, _ *rules.Kit, plan *Plan) {
		b.follow(t, begin(plan, 0), func(at int, left []int, chosen *rules.Cast) {
			for i := range b.casts {
				if c := &b.casts[i]; b.possible(c, at, left) && (chosen == nil || slices.Compare(merit(c), merit(chosen)) > 0) {
					t.Fatalf("at moment %d with %v left, the plan takes %+v over %+v", at, left, chosen, c)
				}
			}
		})
	})
}

func TestBurstAndPeakAreTheBestSingleCasts(t *testing.T) {
	for _, policy := range []Policy{Best, Biggest} {
		forAllKits(t, policy, func(t *rapid.T, b *rulebook, kit *rules.Kit, plan *Plan) {
			b.fights, b.unhurried = nil, 1
			var burst, peak float64
			for _, sizes := range loadouts(kit) {
				for i := range b.casts {
					if c := &b.casts[i]; b.possible(c, 0, sizes) {
						if peak = max(peak, b.worth(c)); c.Rounds == 1 {
							burst = max(burst, b.worth(c))
						}
					}
				}
			}
			if math.Abs(plan.Burst-burst)+math.Abs(plan.Peak-peak) > 1e-9 {
				t.Fatalf("burst and peak are %v and %v, want %v and %v", plan.Burst, plan.Peak, burst, peak)
			}
		})
	}
}

// sizesCast plays a day on which every cast works.
func sizesCast(plan *Plan) (sizes []float64) {
	day := begin(plan, 0)
	for o := day.Next(); o != nil; o = day.Next() {
		sizes = append(sizes, o.Cast.Size)
		day.Record(o, true)
	}
	return sizes
}

// levels returns a kit with so many pools for each spell level from 1 to 9.
func levels(perLevel int, spell func(level int) (rules.Pool, rules.Cast)) *rules.Kit {
	kit := &rules.Kit{}
	for i := range 9 * perLevel {
		level := 1 + i/perLevel
		pool, cast := spell(level)
		cast.Pool, cast.Size, cast.Rounds = i, float64(level), max(cast.Rounds, 1)
		kit.Pools, kit.Casts = append(kit.Pools, pool), append(kit.Casts, cast)
	}
	return kit
}

func lostOnFailure(level int) (rules.Pool, rules.Cast) {
	return rules.Pool{Size: 1, Entry: 1}, rules.Cast{Chance: float64(14-level) / 20, FailCost: 1}
}

func TestLargeKitsArePlanned(t *testing.T) {
	prepared := levels(5, lostOnFailure)
	prepared.Limited, prepared.Room = true, 12
	slowSlots := levels(1, func(level int) (rules.Pool, rules.Cast) {
		return rules.Pool{Size: 4}, rules.Cast{Chance: 1, Cost: 1, Rounds: (level + 2) / 3}
	})
	for name, test := range map[string]struct {
		kit    *rules.Kit
		fights []int
		want   []float64
	}{
		"45 spells lost on failure": {levels(5, lostOnFailure), []int{5, 5, 5, 5}, slices.Repeat([]float64{7}, 21)},
		"12 of them prepared":       {prepared, []int{1, 3, 3}, slices.Repeat([]float64{7}, 8)},
		// No round can yield more than 3, nor the unhurried cast more than 9.
		"slots with slow casts": {slowSlots, []int{5, 5, 5, 5}, []float64{3, 3, 3, 6, 6, 6, 6, 9, 9, 9, 9}},
	} {
		got := sizesCast(newPlanner(Best, linear, test.fights, 1).Plan(test.kit))
		if sum(got) != sum(test.want) {
			t.Errorf("%s: cast %v, want as much as %v", name, got, test.want)
		}
	}
}

func sum(sizes []float64) (total float64) {
	for _, size := range sizes {
		total += size
	}
	return total
}

func TestBiggestPreparesTheLargestFirst(t *testing.T) {
	kit := levels(1, func(level int) (rules.Pool, rules.Cast) {
		return rules.Pool{Size: 2, Each: level}, rules.Cast{Chance: 1, Cost: 1}
	})
	kit.Limited, kit.Room = true, 29
	if got, want := sizesCast(newPlanner(Biggest, linear, []int{8}, 0).Plan(kit)), []float64{9, 9, 8, 3}; !slices.Equal(got, want) {
		t.Errorf("cast %v, want %v", got, want)
	}
}

func TestTiesGoToTheCheaperThenTheSurerCast(t *testing.T) {
	for _, pools := range [][]rules.Pool{{{Size: 100}}, {{Size: 100}, {Size: 1}}} {
		kit := &rules.Kit{Pools: pools, Casts: []rules.Cast{
			{Size: 1, Chance: 1, Cost: 3, FailCost: 3, Rounds: 1},
			{Size: 4, Chance: 0.25, Cost: 2, FailCost: 2, Rounds: 1},
			{Size: 2, Chance: 0.5, Cost: 2, FailCost: 2, Rounds: 1},
			{Size: 0.5, Chance: 0.5, Cost: 1, Rounds: 1, Pool: len(pools) - 1},
		}}
		if got, want := sizesCast(newPlanner(Best, linear, []int{2}, 1).Plan(kit)), []float64{2, 2, 2}; !slices.Equal(got, want) {
			t.Errorf("with %d pools, cast %v, want %v", len(pools), got, want)
		}
	}
}

func TestPowerIsNotAskedAboutCastsOutOfReach(t *testing.T) {
	spell := &rules.Spell{Casts: []rules.Cast{{Size: 20, Chance: 1, Cost: 20, Rounds: 1}, {Size: 2, Chance: 1, Cost: 2, Rounds: 1}}}
	largest := 0.0
	p := newPlanner(Best, func(size float64) float64 { largest = max(largest, size); return size }, []int{1}, 0)
	for _, test := range []struct{ points, asked, peak float64 }{{5, 2, 2}, {20, 20, 20}, {19, 20, 2}} {
		plan := p.Plan(&rules.Kit{Pools: []rules.Pool{{Size: int(test.points)}}, Spells: []*rules.Spell{spell}})
		if largest != test.asked || plan.Peak != test.peak || sum(sizesCast(plan)) != test.peak {
			t.Errorf("with %v points: asked about size %v, peak %v, cast %v", test.points, largest, plan.Peak, sizesCast(plan))
		}
	}
}

func TestUnplannableKitsAreRefused(t *testing.T) {
	tangled := levels(3, func(level int) (rules.Pool, rules.Cast) {
		return rules.Pool{Size: 9}, rules.Cast{Chance: 0.5, Cost: 2, FailCost: 1, Rounds: 1 + level%2}
	})
	vast := &rules.Kit{Pools: []rules.Pool{{Size: 1e9}}, Casts: []rules.Cast{
		{Size: 1, Chance: 1, Cost: 1e6, Rounds: 1}, {Size: 2, Chance: 1, Cost: 1e7, Rounds: 1},
	}}
	for _, test := range []struct {
		kit  *rules.Kit
		want string
	}{
		{tangled, "too many possibilities"},
		{vast, "too many possibilities"},
		{&rules.Kit{Casts: []rules.Cast{{Label: "stray", Pool: 3, Rounds: 1}}}, `the cast "stray" needs a pool`},
	} {
		err := fault.Catch(func() { newPlanner(Best, linear, []int{5, 5, 5, 5}, 1).Plan(test.kit) })
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
