package planner

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/property"
)

// TestMain asks for more random kits than usual.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.checks", "200"); err != nil {
		panic(err)
	}
	m.Run()
}

func linear(size float64) float64 { return size }

func fightsOf(rounds ...int) (fights []Fight) {
	for _, n := range rounds {
		fights = append(fights, Fight{Rounds: n})
	}
	return fights
}

func planFor(policy Policy, kit *rules.Kit, unhurried int, rounds ...int) *Plan {
	return newRulebook(policy, linear, fightsOf(rounds...), unhurried, kit).plan()
}

func kitOf(pools []rules.Pool, casts ...rules.Cast) *rules.Kit {
	kit := &rules.Kit{Pools: pools}
	for _, c := range casts {
		kit.Spells = append(kit.Spells, &rules.Spell{Casts: []rules.Cast{c}})
	}
	return kit
}

// forAllKits calls test with random kits of every shape, and their plans.
func forAllKits(t *testing.T, policy Policy, test func(*rapid.T, *rulebook, *Plan)) {
	tables := [][]float64{{1, 2, 3, 4, 5, 6}, {2, 3, 5, 6, 7, 9}, {1, 4, 9, 16, 25, 36}, {3, 0, 5, 1, 5, 0}}
	for _, s := range shapes() {
		holds := func(t *rapid.T) {
			table, fights := rapid.SampledFrom(tables).Draw(t, "power"), fightsOf(rapid.SliceOfN(rapid.IntRange(1, 3), 0, 2).Draw(t, "fights")...)
			foe := max(0, rapid.IntRange(-4, 4).Draw(t, "foe"))
			for i := range fights {
				fights[i].Foe, fights[i].Rest = float64(foe*fights[i].Rounds), rapid.Bool().Draw(t, "rest")
			}
			b := newRulebook(policy, func(size float64) float64 { return table[int(size)-1] }, fights, rapid.IntRange(0, 2).Draw(t, "unhurried"), s.draw(t))
			p := New(b.Config)
			plan := p.Plan(nil, func() rules.Kit { return *b.kit })
			p.Plan([]byte{1}, func() rules.Kit { // overwrites the scratch
				return *kitOf(nil, slices.Repeat([]rules.Cast{{Pool: rules.NoPool, Size: 1, Rounds: 9}}, 12)...)
			})
			if sizes := begin(plan).Sizes; !slices.ContainsFunc(loadouts(b.kit), func(l []int) bool { return slices.Equal(l, sizes) }) {
				t.Fatalf("the loadout %v is not allowed", sizes)
			}
			test(t, b, plan)
		}
		t.Run(s.name, func(t *testing.T) { property.Check(t, holds) })
	}
}

func TestBestMatchesBruteForceWithAndWithoutShortCuts(t *testing.T) {
	forAllKits(t, Best, func(t *rapid.T, b *rulebook, plan *Plan) {
		want := math.Inf(-1)
		for _, sizes := range loadouts(b.kit) {
			want = max(want, b.optimum(sizes))
		}
		plain := New(b.Config)
		plain.noShortCuts = true
		for i, plan := range []*Plan{plan, plain.Plan(nil, func() rules.Kit { return *b.kit })} {
			if got := b.follow(t, begin(plan), map[string]float64{}, func(*Day, *rules.Cast) {}); math.Abs(got-want) > 1e-9 {
				t.Fatalf("plan %d is worth %v, want %v", i, got, want)
			}
		}
	})
}

func TestTheExpectedDayIsThatOfItsRolls(t *testing.T) {
	for _, policy := range []Policy{Best, Biggest} {
		forAllKits(t, policy, func(t *rapid.T, b *rulebook, plan *Plan) {
			b.Prices = []float64{0}
			for _, plan := range []*Plan{plan, b.plan()} { // planned with a price, and with none
				got, _ := plan.Expected()
				if want := b.follow(t, begin(plan), map[string]float64{}, func(*Day, *rules.Cast) {}); !(math.Abs(got.Gained-want) <= 1e-9) {
					t.Fatalf("the day is expected to gain %v, and gains %v", got, want)
				}
			}
		})
	}
}

func TestBiggestTakesTheLargestThatCanWork(t *testing.T) {
	forAllKits(t, Biggest, func(t *rapid.T, b *rulebook, plan *Plan) {
		b.follow(t, begin(plan), map[string]float64{}, func(d *Day, chosen *rules.Cast) {
			for _, c := range b.casts() {
				if c.Size <= chosen.Size || !affords(c, d.Left) || c.Rounds > d.Rounds && b.Schedule.At(d.Moment()).Fight > 0 {
					continue
				}
				works := func(r rules.Roller, d *rules.Day) (float64, bool) { _, worked := d.Cast(r, c); return 1, worked }
				if b.best(d.Sizes, d.Left, d.Rounds, works, func(e *ending) float64 { return e.power }) > 0 {
					t.Fatalf("at moment %d with %v left, the plan takes %+v over %+v", d.Moment(), d.Left, chosen, c)
				}
			}
		})
	})
}

func TestBurstAndPeakAreTheBestSingleCasts(t *testing.T) {
	forAllKits(t, Best, func(t *rapid.T, b *rulebook, plan *Plan) {
		var burst, peak float64
		for _, sizes := range loadouts(b.kit) {
			for _, c := range b.casts() {
				left := b.starts(sizes)
				if !affords(c, left) {
					continue
				}
				worth := b.best(sizes, left, 1, casting(c), func(e *ending) float64 { return e.power })
				if peak = max(peak, worth); c.Rounds == 1 {
					burst = max(burst, worth)
				}
			}
		}
		if math.Abs(plan.Burst-burst)+math.Abs(plan.Peak-peak) > 1e-9 {
			t.Fatalf("burst and peak are %v and %v, want %v and %v", plan.Burst, plan.Peak, burst, peak)
		}
	})
}

// lucky is the Roller with which every casting roll works.
type lucky struct{ rules.Roller }

func (lucky) AtMost(string, *dice.Dice, int) bool { return true }

// sizesCast plays a day on which every cast works.
func sizesCast(plan *Plan) (sizes []float64) {
	day := begin(plan)
	for o := day.Next(); o != nil; o = day.Next() {
		sizes = append(sizes, o.Cast.Size)
		day.Play(lucky{}, o)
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
		kit.Pools, kit.Spells = append(kit.Pools, pool), append(kit.Spells, &rules.Spell{Casts: []rules.Cast{cast}})
	}
	return kit
}

func lostOnFailure(level int) (rules.Pool, rules.Cast) {
	return rules.Pool{Size: 1, Entry: 1}, rules.Cast{Roll: chanced(14 - level), FailCost: 1}
}

func TestLargeKitsArePlanned(t *testing.T) {
	prepared := levels(5, lostOnFailure)
	prepared.Limited, prepared.Room = true, 12
	slowSlots := levels(1, func(level int) (rules.Pool, rules.Cast) {
		return rules.Pool{Size: 4}, rules.Cast{Cost: 1, Rounds: (level + 2) / 3}
	})
	uncertain := levels(3, func(level int) (rules.Pool, rules.Cast) {
		return rules.Pool{Size: 15}, rules.Cast{Roll: chanced(10), Cost: 2, FailCost: 1, Rounds: 1 + level%2}
	})
	for name, test := range map[string]struct {
		kit    *rules.Kit
		fights []int
		want   []float64
	}{
		"45 spells lost on failure":  {levels(5, lostOnFailure), []int{5, 5, 5, 5}, slices.Repeat([]float64{7}, 21)},
		"pools with uncertain costs": {uncertain, []int{5, 5, 5, 5}, append(slices.Repeat([]float64{8}, 20), 9)},
		"12 of them prepared":        {prepared, []int{1, 3, 3}, slices.Repeat([]float64{7}, 8)},
		// No round can yield more than 3, nor the unhurried cast more than 9.
		"slots with slow casts": {slowSlots, []int{5, 5, 5, 5}, []float64{3, 3, 3, 6, 6, 6, 6, 9, 9, 9, 9}},
	} {
		got := sizesCast(planFor(Best, test.kit, 1, test.fights...))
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

// With a spare try for each of them, the seven casts that a day has time for all but always land.
func TestARuleOnManyStackedPoolsIsPlanned(t *testing.T) {
	const luck = 10
	kit := &rules.Kit{}
	for level := 1; level <= luck; level++ {
		spell := new(rules.Spell)
		for copies := 1; copies <= 10/level; copies++ {
			spell.Casts = append(spell.Casts, rules.Cast{
				Size: float64(level * copies), Rounds: 1, Pool: level - 1, Cost: copies, FailCost: copies, Roll: chanced(19),
				Resolve: func(r rules.Roller, d *rules.Day, c *rules.Cast) (float64, bool) {
					size, worked := d.Attempt(r, c)
					for !worked && d.Holds(luck) > 0 && rules.Choose(r, &rules.Choice{Options: []string{"stop", "retry"}}) == 1 {
						d.Add(luck, -1)
						size, worked = d.Attempt(r, c)
					}
					return size, worked
				},
			})
		}
		kit.Pools, kit.Spells = append(kit.Pools, rules.Pool{Size: 10 / level}), append(kit.Spells, spell)
	}
	kit.Pools = append(kit.Pools, rules.Pool{Size: 7})
	const want = 4*10 + 2*9 + 8
	if got, _ := planFor(Best, kit, 0, 1, 3, 3).Expected(); math.Abs(got.Gained-want) > 1e-4 {
		t.Errorf("the day is expected to gain %v, want %v", got.Gained, want)
	}
}

func TestARuleMayFailInAStateThatNoDayReaches(t *testing.T) {
	const once, used, plenty = 0, 1, 2
	kit := kitOf([]rules.Pool{once: {Size: 1}, used: {Size: 1, Missing: 1}, plenty: {Size: 20}},
		rules.Cast{Size: 1, Pool: plenty, Cost: 1, FailCost: 1, Rounds: 1},
		rules.Cast{Size: 5, Pool: once, Cost: 1, FailCost: 1, Rounds: 1, Resolve: func(_ rules.Roller, d *rules.Day, c *rules.Cast) (float64, bool) {
			if d.Holds(used) > 0 {
				fault.Raisef("it cannot be cast twice")
			}
			d.Add(used, 1)
			return c.Size, true
		}})
	var plan *Plan
	if err := fault.Catch(func() { plan = planFor(Best, kit, 0, 3) }); err != nil {
		t.Fatal(err)
	}
	if got := sum(sizesCast(plan)); got != 5+1+1 {
		t.Errorf("the day lands %v, want 7", got)
	}
}

// With room for two sure casts, or for one and a cast that works half the time, the first is better.
func TestNoCastIsCountedInARest(t *testing.T) {
	kit := kitOf([]rules.Pool{{Size: 3, Each: 2}, {Size: 3, Each: 1}},
		rules.Cast{Size: 1, Pool: 0, Rounds: 1, Roll: chanced(10)},
		rules.Cast{Size: 1, Pool: 1, Rounds: 1, Cost: 1})
	kit.Limited, kit.Room, kit.Rest = true, 3, &rules.Rest{Rule: func(rules.Roller, *rules.Day) {}}
	if got, _ := newRulebook(Best, linear, []Fight{{Rounds: 1, Rest: true}}, 1, kit).plan().Expected(); got.Gained != 2 {
		t.Errorf("the day is expected to gain %v, want 2", got.Gained)
	}
}

// The cast lands what its pool holds after it is topped up, which stops at the pool's size.
func TestARuleThatFillsAPoolAndReadsItDependsOnItsSize(t *testing.T) {
	for name, fill := range map[string]func(*rules.Day){"add": func(d *rules.Day) { d.Add(0, 9) }, "set": func(d *rules.Day) { d.Set(0, 9) }} {
		kit := kitOf(nil, rules.Cast{Size: 1, Rounds: 1, Resolve: func(_ rules.Roller, d *rules.Day, _ *rules.Cast) (float64, bool) {
			fill(d)
			return float64(d.Holds(0)), true
		}})
		p := New(newRulebook(Best, linear, fightsOf(1), 0, kit).Config)
		for _, size := range []int{2, 5} {
			kit.Pools = []rules.Pool{{Size: size, Missing: size - 1}}
			if got, _ := p.Plan([]byte{byte(size)}, func() rules.Kit { return *kit }).Expected(); got.Gained != float64(size) {
				t.Errorf("%s: a pool of %d is expected to land %v", name, size, got.Gained)
			}
		}
	}
}

// Two tries at even odds win more often than one slow cast that is cheaper and surer.
func TestAQuickCastIsTriedAgainstAFoeThoughASlowOneWouldWin(t *testing.T) {
	kit := kitOf([]rules.Pool{{Size: 9}},
		rules.Cast{Size: 1, Rounds: 2, Cost: 1, FailCost: 1, Roll: chanced(12)},
		rules.Cast{Size: 1, Rounds: 1, Cost: 2, FailCost: 2, Roll: chanced(10)})
	if got, _ := newRulebook(Best, linear, []Fight{{Rounds: 2, Foe: 1}}, 0, kit).plan().Expected(); math.Abs(got.Wins-0.75) > 1e-9 {
		t.Errorf("the day is expected to win %v fights, want 0.75", got.Wins)
	}
}

func TestBiggestPreparesTheLargestFirst(t *testing.T) {
	kit := levels(1, func(level int) (rules.Pool, rules.Cast) {
		return rules.Pool{Size: 2, Each: level}, rules.Cast{Cost: 1}
	})
	kit.Limited, kit.Room = true, 29
	if got, want := sizesCast(planFor(Biggest, kit, 0, 8)), []float64{9, 9, 8, 3}; !slices.Equal(got, want) {
		t.Errorf("cast %v, want %v", got, want)
	}
}

func TestTiesGoToTheCheaperThenTheSurerCast(t *testing.T) {
	for _, pools := range [][]rules.Pool{{{Size: 100}}, {{Size: 100}, {Size: 1}}} {
		kit := kitOf(pools, []rules.Cast{
			{Size: 1, Cost: 3, FailCost: 3, Rounds: 1},
			{Size: 4, Roll: chanced(5), Cost: 2, FailCost: 2, Rounds: 1},
			{Size: 2, Roll: chanced(10), Cost: 2, FailCost: 2, Rounds: 1},
			{Size: 0.5, Roll: chanced(10), Cost: 1, Rounds: 1, Pool: len(pools) - 1},
		}...)
		if got, want := sizesCast(planFor(Best, kit, 1, 2)), []float64{2, 2, 2}; !slices.Equal(got, want) {
			t.Errorf("with %d pools, cast %v, want %v", len(pools), got, want)
		}
	}
}

func TestPowerIsNotAskedAboutCastsOutOfReach(t *testing.T) {
	spell := &rules.Spell{Casts: []rules.Cast{{Size: 20, Cost: 20, Rounds: 1}, {Size: 2, Cost: 2, Rounds: 1}}}
	largest := 0.0
	p := New(newRulebook(Best, func(size float64) float64 { largest = max(largest, size); return size }, fightsOf(1), 0, nil).Config)
	for _, test := range []struct{ points, asked, peak float64 }{{5, 2, 2}, {20, 20, 20}, {19, 20, 2}} {
		plan := p.Plan([]byte{byte(test.points)}, func() rules.Kit {
			return rules.Kit{Pools: []rules.Pool{{Size: int(test.points)}}, Spells: []*rules.Spell{spell}}
		})
		if largest != test.asked || plan.Peak != test.peak || sum(sizesCast(plan)) != test.peak {
			t.Errorf("with %v points: asked about size %v, peak %v, cast %v", test.points, largest, plan.Peak, sizesCast(plan))
		}
	}
}

func TestUnplannableKitsAreRefused(t *testing.T) {
	tangled := levels(3, func(level int) (rules.Pool, rules.Cast) {
		return rules.Pool{Size: 9}, rules.Cast{Roll: chanced(10), Cost: 2, FailCost: 1, Rounds: 1 + level%2, Resolve: func(r rules.Roller, d *rules.Day, c *rules.Cast) (float64, bool) {
			size, worked := d.Attempt(r, c)
			return size + float64(d.Holds(c.Pool)), worked
		}}
	})
	vast := kitOf([]rules.Pool{{Size: 1e9}}, []rules.Cast{
		{Size: 1, Cost: 1e6, Rounds: 1}, {Size: 2, Cost: 1e7, Rounds: 1},
	}...)
	for _, test := range []struct {
		kit  *rules.Kit
		want string
	}{
		{tangled, "too many possibilities"},
		{vast, "too many possibilities"},
		{kitOf(nil, rules.Cast{Label: "stray", Pool: 3, Rounds: 1}), `the cast "stray" needs the same pool`},
	} {
		err := fault.Catch(func() { planFor(Best, test.kit, 1, 5, 5, 5, 5) })
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

// With other seeds, about one kit in some thousands fails this: a partial table, or [evaluator.weakest],
// leaves out a cast that is only as good as the one taken.
func TestShortCutsBreakTiesAsTheSearchDoes(t *testing.T) {
	forAllKits(t, Best, func(t *rapid.T, b *rulebook, plan *Plan) {
		if b.kit.Limited {
			return // room that no cast needs may be filled otherwise
		}
		_, ranks := plan.policy.(ranking)
		_, shares := plan.policy.(steps)
		if ranks || shares && slices.ContainsFunc(b.casts(), func(c *rules.Cast) bool { return c.Rounds > 1 }) {
			return // these may make the same casts in another order
		}
		plain := New(b.Config)
		plain.noShortCuts = true
		var played [2]map[string]string
		for i, plan := range []*Plan{plan, plain.Plan(nil, func() rules.Kit { return *b.kit })} {
			played[i] = map[string]string{}
			b.follow(t, begin(plan), map[string]float64{}, func(d *Day, c *rules.Cast) {
				played[i][fmt.Sprint(d.Moment(), d.Left)] = fmt.Sprint(c.Pool, c.Size, c.Cost, c.FailCost, c.Rounds)
			})
		}
		if !maps.Equal(played[0], played[1]) {
			t.Fatalf("the short cut plays\n%v\nand the search\n%v", played[0], played[1])
		}
	})
}

// kitsOfOneBook draws limited kits that have the same spells, as those of one career do.
func kitsOfOneBook(t *rapid.T) (kits []rules.Kit) {
	var book rules.Kit
	for i := range rapid.IntRange(2, 5).Draw(t, "pools") {
		spell, level := new(rules.Spell), rapid.IntRange(1, 4).Draw(t, "level")
		for height := range rapid.IntRange(1, 3).Draw(t, "casts") {
			spell.Casts = append(spell.Casts, rules.Cast{
				Label: fmt.Sprint(level, height), Level: level, Size: float64(level * (1 + height)), Pool: i, Cost: 1 + height, FailCost: 1 + height,
				Rounds: rapid.SampledFrom([]int{1, 1, 1, 2}).Draw(t, "rounds"),
			})
		}
		book.Spells = append(book.Spells, spell)
		book.Pools = append(book.Pools, rules.Pool{Entry: rapid.IntRange(0, 1).Draw(t, "entry"), Each: rapid.IntRange(0, 3).Draw(t, "each")})
	}
	for range 12 {
		kit := rules.Kit{Spells: book.Spells, Pools: slices.Clone(book.Pools), Limited: true, Room: rapid.IntRange(6, 8).Draw(t, "room")}
		for i := range kit.Pools {
			kit.Pools[i].Size, kit.Pools[i].Missing = rapid.IntRange(0, 5).Draw(t, "size"), rapid.IntRange(0, 3).Draw(t, "missing")/3
		}
		kits = append(kits, kit)
	}
	return kits
}

func TestAKitsLoadoutIsAsIfItWerePlannedAlone(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		config := newRulebook(Best, linear, fightsOf(rapid.IntRange(1, 3).Draw(t, "fight"), 2), 1, nil).Config
		all := New(config)
		for i, kit := range kitsOfOneBook(t) {
			kitOf, alone := func() rules.Kit { return kit }, New(config)
			got, want := all.Plan([]byte{byte(i)}, kitOf), alone.Plan(nil, kitOf)
			if !got.saysTheSame(want) || !slices.Equal(sizesCast(got), sizesCast(want)) {
				t.Fatalf("after other kits the plan is %+v, and alone %+v", got, want)
			}
			k := alone.read(kit)
			relaxed := alone.shareRoom(k, alone.menu(k))
			if plain := k.used(alone.share(k, alone.menu(k), k.starts, true)); !slices.Equal(relaxed, plain) {
				t.Fatalf("with larger pools tried first %+v needs %v, and otherwise %v", kit.Pools, relaxed, plain)
			}
		}
	})
}

// A career brings the same spells again, with pools of other sizes.
func TestAPlanIsTheSameWhateverIsRemembered(t *testing.T) {
	forAllKits(t, Best, func(t *rapid.T, b *rulebook, _ *Plan) {
		all := New(b.Config)
		for key := range byte(3) {
			kit := *b.kit
			kit.Pools = slices.Clone(kit.Pools)
			more, missing := rapid.IntRange(0, 2).Draw(t, "more"), rapid.IntRange(0, 4).Draw(t, "missing")
			for i := range kit.Pools {
				kit.Pools[i].Size, kit.Pools[i].Missing = kit.Pools[i].Size+more, missing
			}
			kitOf := func() rules.Kit { return kit }
			plan, afresh := all.Plan([]byte{key}, kitOf), New(b.Config).Plan(nil, kitOf)
			got, _ := plan.Expected()
			if want, _ := afresh.Expected(); got != want || !plan.saysTheSame(afresh) {
				t.Fatalf("with %+v the plan is %+v and gains %v; afresh %+v and %v", kit.Pools, plan, got, afresh, want)
			}
			for _, spell := range kit.Spells {
				alone := New(b.Config)
				if got, want := all.Chance(plan, spell), alone.Chance(alone.Plan(nil, kitOf), spell); got != want {
					t.Fatalf("with %+v the chance is %v, and afresh %v", kit.Pools, got, want)
				}
			}
		}
	})
}
