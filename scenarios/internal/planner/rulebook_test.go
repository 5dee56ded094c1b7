package planner

import (
	"fmt"
	"math"
	"slices"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// rulebook plays a kit by the words of the manual, with no cleverness.
type rulebook struct {
	Config
	kit       *rules.Kit
	fights    []Fight
	unhurried int
}

func newRulebook(policy Policy, power func(float64) float64, fights []Fight, unhurried int, kit *rules.Kit) *rulebook {
	var labels []string
	return &rulebook{Config{Schedule: NewSchedule(fights, unhurried), Policy: policy, Power: power, Prices: []float64{0.7}, Label: func(label string) int {
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		return slices.Index(labels, label)
	}}, kit, fights, unhurried}
}

func (b *rulebook) plan() *Plan { return New(b.Config).Plan(nil, func() rules.Kit { return *b.kit }) }

func (b *rulebook) casts() (all []*rules.Cast) {
	for _, spell := range b.kit.Spells {
		for i := range spell.Casts {
			all = append(all, &spell.Casts[i])
		}
	}
	return all
}

func affords(c *rules.Cast, left []int) bool {
	return c.Pool == rules.NoPool || left[c.Pool] > 0 && left[c.Pool] >= c.Cost
}

// An ending is how a rule left the day.
type ending struct {
	left           [8]int
	power, price   float64
	out, forbidden bool
}

// best plays a rule down every branch, and returns the best mean of its endings.
func (b *rulebook) best(sizes, left []int, rounds int, rule func(rules.Roller, *rules.Day) (float64, bool), worth func(*ending) float64) float64 {
	tree, err := solve.Explore(new(rules.Budget(1e6)), func(r rules.Roller) (e ending) {
		d := &rules.Day{Sizes: sizes, Left: slices.Clone(left), Rounds: rounds, Tallies: []float64{0}}
		if size, worked := rule(r, d); worked && size > 0 {
			e.power = b.Power(size)
		}
		copy(e.left[:], d.Left)
		e.price, e.out, e.forbidden = d.Tallies[0]*b.Prices[0], d.Out, d.Forbidden
		return e
	})
	if err != nil {
		panic(err)
	}
	return tree.Value(func(e *ending) float64 {
		if e.forbidden {
			return math.Inf(-1)
		}
		return worth(e)
	})
}

func casting(c *rules.Cast) func(rules.Roller, *rules.Day) (float64, bool) {
	return func(r rules.Roller, d *rules.Day) (float64, bool) { return d.Cast(r, c) }
}

func (b *rulebook) starts(sizes []int) (left []int) {
	for i, pool := range b.kit.Pools {
		left = append(left, min(sizes[i], pool.Size-pool.Missing))
	}
	return left
}

// optimum tries every cast, and passing, at every moment of a loadout's day.
func (b *rulebook) optimum(sizes []int) float64 {
	var (
		memo, dawn = map[string]float64{}, b.starts(sizes)
		fights     = append(slices.Clone(b.fights), make([]Fight, b.unhurried)...) // one of no rounds is unhurried
		round      func(fight, rounds int, landed float64, left []int) float64
	)
	begin := func(fight int, left []int) float64 {
		if fight == len(fights) {
			return 0
		}
		left = slices.Clone(left)
		for i, pool := range b.kit.Pools {
			if pool.PerFight {
				left[i] = dawn[i]
			}
		}
		return round(fight, max(1, fights[fight].Rounds), 0, left)
	}
	end := func(fight int, left []int) float64 {
		if !fights[fight].Rest || b.kit.Rest == nil {
			return begin(fight+1, left)
		}
		return b.best(sizes, left, 0, func(r rules.Roller, d *rules.Day) (float64, bool) { b.kit.Rest.Rule(r, d); return 0, false },
			func(e *ending) float64 { return begin(fight+1, e.left[:len(left)]) - e.price })
	}
	round = func(fight, rounds int, landed float64, left []int) float64 {
		if rounds <= 0 {
			return end(fight, left)
		}
		key, foe := fmt.Sprint(fight, rounds, landed, left), fights[fight].Foe
		if value, ok := memo[key]; ok {
			return value
		}
		best := round(fight, rounds-1, landed, left)
		for _, c := range b.casts() {
			if !affords(c, left) || c.Rounds > rounds && fights[fight].Rounds > 0 {
				continue
			}
			best = max(best, b.best(sizes, left, rounds, casting(c), func(e *ending) float64 {
				gain, rounds, landed := e.power, rounds-c.Rounds, landed
				if foe > 0 {
					if gain, landed = 0, landed+e.power; landed >= foe {
						gain, rounds = foe, 0
					}
				}
				if e.out {
					return gain - e.price
				}
				return gain - e.price + round(fight, rounds, landed, e.left[:len(left)])
			}))
		}
		memo[key] = best
		return best
	}
	return begin(0, dawn)
}

// loadouts lists every way to prepare a kit.
func loadouts(kit *rules.Kit) [][]int {
	all := [][]int{{}}
	var sizes []int
	for _, pool := range kit.Pools {
		sizes = append(sizes, pool.Size)
	}
	if !kit.Limited {
		return [][]int{sizes}
	}
	for _, pool := range kit.Pools {
		var longer [][]int
		for _, loadout := range all {
			for amount := pool.Size; amount >= 0; amount-- {
				if pool.Each > 0 || amount == pool.Size || amount == 0 && pool.Entry > 0 {
					longer = append(longer, append(slices.Clone(loadout), amount))
				}
			}
		}
		all = longer
	}
	return slices.DeleteFunc(all, func(sizes []int) bool { return demand(kit.Pools, sizes) > kit.Room })
}

func begin(plan *Plan) (day *Day) {
	day = new(Day)
	day.Begin(plan)
	return day
}

func (d *Day) clone() *Day {
	return &Day{
		Day:  rules.Day{Sizes: d.Sizes, Left: slices.Clone(d.Left), Rounds: d.Rounds, Tallies: []float64{0}, Out: d.Out},
		plan: d.plan, at: d.at,
	}
}

// follow plays a plan by the casts' own rolls, down every branch, and returns the
// mean of its power less its prices. It shows each cast to inspect.
func (b *rulebook) follow(t rapid.TB, day *Day, memo map[string]float64, inspect func(*Day, *rules.Cast)) (value float64) {
	o := day.Next()
	if o == nil {
		return 0
	}
	key := fmt.Sprint(day.at, day.Left)
	if known, ok := memo[key]; ok {
		return known
	}
	if c := o.Cast; c != nil {
		if m := b.Schedule.At(day.Moment()); !affords(c, day.Left) || m.Fight > 0 && m.Round+c.Rounds-1 > b.fights[m.Fight-1].Rounds {
			t.Fatalf("the plan casts %+v at moment %d with %v left", c, day.Moment(), day.Left)
		}
		inspect(day, c)
	}
	var next *Day
	if err := solve.Enumerate(new(rules.Budget(1e6)), func(r rules.Roller) {
		next = day.clone()
		if next.Play(r, o); next.Forbidden {
			t.Fatalf("the plan makes a forbidden cast")
		}
	}, func(chance float64) {
		gain := next.Gained - b.Prices[0]*next.Tallies[0]
		value += chance * (gain + b.follow(t, next, memo, inspect))
	}); err != nil {
		t.Fatal(err)
	}
	memo[key] = value
	return value
}

// chanced returns a casting roll that works so many times in 20.
func chanced(times int) func(rules.Roller, *rules.Cast) (float64, bool) {
	return func(r rules.Roller, c *rules.Cast) (float64, bool) { return c.Size, r.AtMost("", dice.D(20), times) }
}

// A shape bounds the kits that are drawn.
type shape struct {
	name                         string
	pools, size, casts, slowest  int
	certain, oneEach, lost, free bool
	book                         bool // casts are grouped into spells
	ruled                        bool // casts and rests have rules of their own
}

func shapes() []shape {
	return []shape{
		{name: "free casts", casts: 5, slowest: 4, free: true},
		{name: "spell points", pools: 1, size: 12, casts: 8, slowest: 4, free: true},
		{name: "a book of spells", pools: 1, size: 12, casts: 12, slowest: 4, book: true},
		{name: "certain costs", pools: 3, size: 4, casts: 6, slowest: 1, certain: true, free: true},
		{name: "certain costs, slow casts", pools: 3, size: 3, casts: 6, slowest: 4, certain: true, free: true},
		{name: "one cast a pool", pools: 4, size: 2, slowest: 1, oneEach: true},
		{name: "lost on failure", pools: 5, size: 1, slowest: 1, oneEach: true, lost: true, free: true},
		{name: "lost on failure, slow casts", pools: 5, size: 1, slowest: 3, oneEach: true, lost: true, free: true},
		{name: "any costs", pools: 3, size: 3, casts: 6, slowest: 3, free: true},
		{name: "rules", pools: 2, size: 3, casts: 3, slowest: 2, free: true, ruled: true},
		{name: "a book with rules", pools: 1, size: 6, casts: 6, slowest: 2, book: true, ruled: true},
		{name: "a book with rules and a second pool", pools: 2, size: 4, casts: 6, slowest: 2, book: true, ruled: true},
		{name: "a book and a second pool", pools: 2, size: 5, casts: 8, slowest: 2, book: true},
		{name: "rules with certain costs", pools: 2, size: 3, casts: 3, slowest: 2, certain: true, ruled: true},
	}
}

func (s shape) drawCast(t *rapid.T, pool int) rules.Cast {
	c := rules.Cast{
		Label: fmt.Sprint("pool ", pool), Pool: pool, Level: rapid.IntRange(1, 6).Draw(t, "size"), Rounds: rapid.IntRange(1, s.slowest).Draw(t, "rounds"),
		Cost: rapid.IntRange(0, 4).Draw(t, "cost"), FailCost: rapid.IntRange(0, 4).Draw(t, "fail cost"),
	}
	plain := chanced(rapid.SampledFrom([]int{10, 20, 5, 16, 19, 0}).Draw(t, "chance"))
	switch c.Size, c.Roll = float64(c.Level), plain; {
	case s.certain:
		c.Cost = max(c.Cost, 1)
		c.FailCost = c.Cost
	case s.lost:
		c.Cost, c.FailCost = 0, 1
	}
	if rapid.IntRange(0, 5).Draw(t, "rolled") == 5 {
		c.Size, c.Roll = (1+c.Size)/2, func(r rules.Roller, c *rules.Cast) (float64, bool) {
			_, worked := plain(r, c)
			return float64(1 + (c.Level-1)*(r.Roll("", dice.D(2))-1)), worked
		}
	}
	if s.ruled && rapid.Bool().Draw(t, "ruled") {
		c.Resolve = s.drawRule(t)
	}
	return c
}

// drawRule returns a cast's rule, with something before and after its attempt.
func (s shape) drawRule(t *rapid.T) func(rules.Roller, *rules.Day, *rules.Cast) (float64, bool) {
	before, after, retries := s.drawEffect(t), s.drawEffect(t), rapid.Bool().Draw(t, "retries")
	pool, least, ends := rapid.IntRange(0, s.pools-1).Draw(t, "pool"), rapid.IntRange(-3, 2).Draw(t, "least"), rapid.IntRange(0, 5).Draw(t, "ends")
	return func(r rules.Roller, d *rules.Day, c *rules.Cast) (float64, bool) {
		if least > 0 && d.Holds(pool) < least {
			d.Forbid()
			return 0, false
		}
		before(r, d)
		size, worked := d.Attempt(r, c)
		if !worked {
			if after(r, d); retries && rules.Choose(r, &rules.Choice{Options: []string{"stop", "retry"}}) == 1 {
				d.Tally(0, 1)
				size, worked = d.Attempt(r, c)
			}
		}
		if ends == 5 && !worked {
			d.End()
		} else if ends == 4 {
			size = min(size, float64(d.RoundsLeft()))
		}
		return size, worked
	}
}

func (s shape) drawEffect(t *rapid.T) func(rules.Roller, *rules.Day) {
	pool, amount := rapid.IntRange(0, s.pools-1).Draw(t, "pool"), rapid.IntRange(-2, 2).Draw(t, "amount")
	effects := []func(rules.Roller, *rules.Day){
		func(rules.Roller, *rules.Day) {},
		func(_ rules.Roller, d *rules.Day) { d.Add(pool, amount) },
		func(r rules.Roller, d *rules.Day) { d.Add(pool, amount*r.Roll("", dice.D(2))) },
		func(_ rules.Roller, d *rules.Day) { d.Set(pool, amount) },
		func(_ rules.Roller, d *rules.Day) { d.Set(pool, d.Holds(pool)/2+amount) },
		func(_ rules.Roller, d *rules.Day) { d.Add(pool, d.Size(pool)/2) },
		func(r rules.Roller, d *rules.Day) {
			if rules.Choose(r, &rules.Choice{Options: []string{"no", "yes"}}) == 1 {
				d.Tally(0, 1)
				d.Add(pool, 2)
			}
		},
	}
	return effects[rapid.IntRange(0, len(effects)-1).Draw(t, "effect")]
}

func (s shape) draw(t *rapid.T) *rules.Kit {
	kit := &rules.Kit{Limited: rapid.Bool().Draw(t, "limited"), Room: rapid.IntRange(0, 9).Draw(t, "room")}
	var casts []rules.Cast
	for pool := range s.pools {
		size := s.size - rapid.IntRange(0, s.size).Draw(t, "short")
		kit.Pools = append(kit.Pools, rules.Pool{
			Size: size, Missing: max(0, rapid.IntRange(-size, size).Draw(t, "missing")), PerFight: s.ruled && rapid.IntRange(0, 3).Draw(t, "per fight") == 3,
			Entry: rapid.IntRange(0, 2).Draw(t, "entry"), Each: rapid.IntRange(0, 2).Draw(t, "each"),
		})
		if s.oneEach {
			casts = append(casts, s.drawCast(t, pool))
			if pool > 0 && rapid.Bool().Draw(t, "twin") {
				kit.Pools[pool], casts[pool] = kit.Pools[pool-1], casts[pool-1]
				casts[pool].Pool, kit.Pools[pool].Twin = pool, true
			}
		}
	}
	for i := 0; i < s.casts && s.pools > 0; i++ {
		casts = append(casts, s.drawCast(t, rapid.IntRange(0, s.pools-1).Draw(t, "pool")))
	}
	for s.free && len(casts) < s.casts+s.pools+1 && rapid.Bool().Draw(t, "free cast") {
		casts = append(casts, s.drawCast(t, rules.NoPool))
	}
	for _, c := range casts {
		if last := len(kit.Spells) - 1; s.book && last >= 0 && kit.Spells[last].Casts[0].Pool == c.Pool && rapid.Bool().Draw(t, "same spell") {
			kit.Spells[last].Casts = append(kit.Spells[last].Casts, c)
		} else {
			kit.Spells = append(kit.Spells, &rules.Spell{Casts: []rules.Cast{c}})
		}
	}
	switch rests := rapid.Bool().Draw(t, "rests"); {
	case rests && s.ruled:
		kit.Rest = &rules.Rest{Rule: s.drawEffect(t)}
	case rests:
		kit.Rest = &rules.Rest{Rule: func(rules.Roller, *rules.Day) {}}
	}
	return kit
}
