package planner

import (
	"cmp"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// roomFor returns the room that so much of a pool takes in a limited kit.
func roomFor(pool *rules.Pool, amount int) int {
	if amount == 0 {
		return 0
	}
	return pool.Entry + pool.Each*amount
}

// fitting returns the most of a pool, up to some amount, that fits in a room.
func fitting(pool *rules.Pool, amount, room int) int {
	switch {
	case room < pool.Entry:
		return 0
	case pool.Each == 0:
		return amount
	}
	return min(amount, (room-pool.Entry)/pool.Each)
}

// demand returns the room that pools of these sizes take together.
func demand(pools []rules.Pool, sizes []int) (room int) {
	for i, size := range sizes {
		room += roomFor(&pools[i], size)
	}
	return room
}

// planLoadout cuts a kit down to a loadout that fits, and finishes its plan. Kits that
// come to the same loadout have one plan between them.
func (p *Planner) planLoadout(plan *Plan, k *kit) *Plan {
	switch m := p.menu(k); {
	case p.Policy == Biggest:
		p.biggestLoadout(k, m)
	case k.plain && !p.Schedule.foes && m.certain():
		k.fill(k.byLevel(m), p.shareRoom(k, m))
	default:
		p.bestLoadout(k, m)
	}
	plan.fill(k)
	loadout := k.code(k.spells, k.sizes, k.starts)
	if known := p.plans[loadout]; known != nil && known.saysTheSame(plan) {
		return known
	}
	p.work = 0 // so that no refusal depends on what is remembered
	plan.strategy = p.solve(k, p.menu(k))
	return p.keep(loadout, plan)
}

// maxRelaxedRoom is the most room in which [Planner.shareRoom] tries larger pools than a kit has.
const maxRelaxedRoom = 128

// shareRoom returns the loadout that [Planner.share] would need. Careers bring kits by the
// ten thousand that differ only in pools of which they have more than enough. So every pool is
// first taken to have all that could fit, and is held to what it has only if the day overdraws it.
func (p *Planner) shareRoom(k *kit, m menu) []int {
	amounts, shape := slices.Clone(k.starts), k.code(k.spells, nil, nil)+code(k.Room)
	for _, o := range m {
		shape = code(int(code(int(shape)+o.pool)) + o.cost)
	}
	for i := range k.Pools {
		pool := &k.Pools[i]
		if shape = code(int(code(int(shape)+pool.Entry)) + pool.Each); pool.Each > 0 && k.Room <= maxRelaxedRoom {
			amounts[i] = fitting(pool, maxPoints, k.Room)
		}
	}
	for {
		key := shape + stateCode(position{}, amounts)
		if p.relaxed[key] == nil {
			p.work = 0
			p.relaxed[key] = p.share(k, slices.Clone(m), amounts, true)
		}
		used, overdrawn := k.used(p.relaxed[key]), false
		for i, start := range k.starts {
			if used[i] > start && amounts[i] > start {
				amounts[i], overdrawn = start, true
			}
		}
		if !overdrawn {
			return used
		}
	}
}

// byLevel returns the pools that take room, those of the highest spell level first.
func (k *kit) byLevel(m menu) (order []int) {
	levels := make([]int, len(k.Pools))
	for _, o := range m {
		if o.pool != rules.NoPool {
			levels[o.pool] = max(levels[o.pool], o.Cast.Level)
		}
	}
	for i := range k.Pools {
		if roomFor(&k.Pools[i], k.sizes[i]) > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(levels[b], levels[a]) })
	return order
}

// used returns the loadout that some casts need. A pool whose units take no room
// is taken whole or not at all.
func (k *kit) used(casts steps) []int {
	sizes := make([]int, len(k.sizes))
	for _, o := range casts {
		if o != nil && o.pool != rules.NoPool {
			sizes[o.pool] += o.cost
		}
	}
	for i, used := range sizes {
		if pool := &k.Pools[i]; pool.Each == 0 && (used > 0 || pool.Entry == 0) {
			sizes[i] = k.sizes[i]
		}
	}
	return sizes
}

// fill prepares a loadout, and whatever else has room, from some pools in turn.
func (k *kit) fill(order, sizes []int) {
	room := k.Room - demand(k.Pools, sizes)
	for _, i := range order {
		room += roomFor(&k.Pools[i], sizes[i])
		sizes[i] = fitting(&k.Pools[i], k.sizes[i], room)
		room -= roomFor(&k.Pools[i], sizes[i])
	}
	k.prepare(sizes)
}

// biggestLoadout prepares the largest casts first, each as often as the day has
// time for.
func (p *Planner) biggestLoadout(k *kit, m menu) {
	p.rank(m)
	taken, room := k.used(nil), k.Room
	for _, o := range m {
		if o.pool == rules.NoPool {
			continue
		}
		pool, have := &k.Pools[o.pool], taken[o.pool]
		available := room + roomFor(pool, have)
		most := fitting(pool, k.sizes[o.pool], available)
		casts := min((most-have)/o.need(), p.Schedule.capacity(o.rounds))
		if casts == 0 {
			continue
		}
		if pool.Each > 0 {
			most = have + casts*o.need()
		}
		taken[o.pool], room = most, available-roomFor(pool, most)
	}
	k.prepare(taken)
}

// A packer tries the loadouts of a limited kit, pool by pool.
type packer struct {
	*Planner
	order []int // the pools that take room, the most promising first
	twins []int // see [kit.twins]
	most  []int // of each pool that is worth taking
	// bounded says that it pays to give up where even taking all of the
	// undecided pools, each as if alone, would not beat the best.
	bounded bool
	// spare says that loadouts which leave room are tried too.
	spare bool
	// worth returns what the loadout that the kit has prepared is worth.
	worth func() float64

	trying, best []int
	value        float64 // of the best
}

// bestLoadout prepares the loadout with the best expected day. Among equals it
// has the most of the first pool, then of the next.
func (p *Planner) bestLoadout(k *kit, m menu) {
	all, order := slices.Clone(k.sizes), k.byLevel(m)
	b := packer{Planner: p, order: order, most: slices.Clone(all), trying: slices.Clone(all), value: math.Inf(-1), bounded: k.plain && !p.Schedule.foes}
	looked := false
	b.worth = func() float64 {
		day := p.expectedDay(k)
		looked = looked || slices.ContainsFunc(day.looked, func(pool int) bool { return slices.Contains(order, pool) })
		return day.value
	}
	if k.plain {
		for _, pool := range order {
			options := slices.DeleteFunc(slices.Clone(m), func(o *Option) bool { return o.pool != pool })
			if len(options) == 0 || k.Pools[pool].Each > 0 {
				b.most[pool] = min(all[pool], options.mostSpent(p.Schedule.Len()))
			}
		}
	}
	b.twins = k.twins(m, func(x, y int) bool {
		return b.most[x] == b.most[y] && k.starts[x] == k.starts[y] && k.Pools[x].Entry == k.Pools[y].Entry && k.Pools[x].Each == k.Pools[y].Each &&
			slices.Index(order, x) < slices.Index(order, y)
	})
	if b.bounded {
		p.rank(m)
		place := func(pool int) uint { return uint(slices.IndexFunc(m, func(o *Option) bool { return o.pool == pool })) }
		b.order = slices.SortedStableFunc(slices.Values(order), func(x, y int) int { return cmp.Compare(place(x), place(y)) })
	}
	// Only a rule that looks at the pools can reward leaving room.
	if b.pack(b.order, k.Room); looked {
		b.spare, b.value = true, math.Inf(-1)
		b.pack(b.order, k.Room)
	}
	if k.prepare(all); k.plain {
		k.fill(order, b.best)
	} else {
		k.prepare(b.best)
	}
}

// pack tries every way to fill a room from the undecided pools.
func (b *packer) pack(undecided []int, room int) {
	k, wanted := &b.kit, 0
	for _, pool := range undecided {
		b.trying[pool] = fitting(&k.Pools[pool], b.most[pool], room)
		if twin := b.twins[pool]; twin != rules.NoPool {
			b.trying[pool] = min(b.trying[pool], b.trying[twin])
		}
		wanted += roomFor(&k.Pools[pool], b.trying[pool])
	}
	b.spend(lookUpWork*len(b.order), 0)
	complete := wanted <= room && (!b.spare || len(undecided) == 0)
	if complete && !b.spare && !b.bounded && b.hasRoom(room-wanted) {
		return
	}
	if complete || b.bounded {
		k.prepare(b.trying)
		value := b.worth()
		if !solve.Beats(value, b.value) {
			return
		}
		if complete {
			b.value, b.best = value, slices.Clone(b.trying)
			return
		}
	}
	pool, price := undecided[0], &k.Pools[undecided[0]]
	for amount := b.trying[pool]; amount >= 0; amount-- {
		b.trying[pool] = amount
		b.pack(undecided[1:], room-roomFor(price, amount))
		if price.Each == 0 {
			amount = min(amount, 1) // all of it or none
		}
	}
}

// hasRoom reports whether the loadout being tried could take more of some pool.
func (b *packer) hasRoom(room int) bool {
	return slices.ContainsFunc(b.order, func(pool int) bool {
		price := &b.kit.Pools[pool]
		return fitting(price, b.most[pool], room+roomFor(price, b.trying[pool])) > b.trying[pool]
	})
}

// expectedDay solves the day of the loadout that a kit has prepared.
func (p *Planner) expectedDay(k *kit) *searched {
	if known := p.searched[k.code(k.spells, k.sizes, k.starts)]; known != nil {
		p.charge(known.work, 0)
		return known
	}
	return p.search(k, p.menu(k), false)
}

// bestOfLoadouts is [Planner.bestAtDawn] over each way to prepare the cast's pool, and
// those that its rule looks at.
func (p *Planner) bestOfLoadouts(k *kit, o *Option) (chance, lands float64) {
	all, dawn := slices.Clone(k.sizes), *k.dawn()
	defer k.prepare(all)
	dawn.mark(len(all))
	b := packer{Planner: p, most: all, trying: slices.Clone(all), twins: slices.Repeat([]int{rules.NoPool}, len(all)), spare: true}
	b.worth = func() float64 {
		works, power := p.castAt(o, &dawn)
		chance, lands = max(chance, works), max(lands, power)
		return 0
	}
	for varied := -1; ; varied = len(b.order) {
		b.order = b.order[:0]
		for pool, size := range all {
			if roomFor(&k.Pools[pool], size) == 0 {
				continue
			}
			if b.trying[pool] = 0; pool == o.pool || dawn.looked(pool) {
				b.order = append(b.order, pool)
			}
		}
		if len(b.order) == varied {
			return chance, lands
		}
		b.pack(b.order, k.Room)
	}
}
