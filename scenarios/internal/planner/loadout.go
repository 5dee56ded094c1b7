package planner

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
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
func demand(kit *rules.Kit, sizes []int) (room int) {
	for i, size := range sizes {
		room += roomFor(&kit.Pools[i], size)
	}
	return room
}

// fullest returns the most of each pool that could be prepared by itself, and
// whether they are too much together. The sizes are scratch.
func (p *Planner) fullest(kit *rules.Kit) (sizes []int, crowded bool) {
	p.sizes = p.sizes[:0]
	for i := range kit.Pools {
		size := min(max(kit.Pools[i].Size, 0), maxPoints)
		if kit.Limited {
			size = fitting(&kit.Pools[i], size, kit.Room)
		}
		p.sizes = append(p.sizes, size)
	}
	return p.sizes, kit.Limited && demand(kit, p.sizes) > kit.Room
}

// takeOnly cuts sizes down to what some casts use. A pool whose units take no
// room is taken whole or not at all.
func takeOnly(casts menu, sizes []int, kit *rules.Kit) {
	for i := range sizes {
		used := 0
		for _, o := range casts {
			if o.pool == i {
				used += o.cost
			}
		}
		if pool := &kit.Pools[i]; pool.Each > 0 || used == 0 && pool.Entry > 0 {
			sizes[i] = used
		}
	}
}

// biggestLoadout cuts sizes down to a loadout that fits, by taking the largest
// casts first, each as often as the day has time for.
func (p *Planner) biggestLoadout(m menu, sizes []int, kit *rules.Kit) {
	p.rank(m)
	taken, room := make([]int, len(sizes)), kit.Room
	for _, o := range m {
		if o.pool == rules.NoPool {
			continue
		}
		pool, have := &kit.Pools[o.pool], taken[o.pool]
		available := room + roomFor(pool, have)
		most := fitting(pool, sizes[o.pool], available)
		casts := min((most-have)/o.need(), p.Schedule.capacity(o.rounds))
		if casts == 0 {
			continue
		}
		if pool.Each > 0 {
			most = have + casts*o.need()
		}
		taken[o.pool], room = most, available-roomFor(pool, most)
	}
	copy(sizes, taken)
}

// A packer tries the loadouts of a limited kit, pool by pool.
type packer struct {
	*Planner
	kit     *rules.Kit
	options menu
	order   []int // the pools that have options, the most promising first
	twins   []int // see [menu.twins]
	most    []int // of each pool that is worth taking
	trying  []int
	best    []int
	value   float64 // of the best
}

// bestLoadout cuts sizes down to the loadout with the best expected day.
func (p *Planner) bestLoadout(m menu, sizes []int, kit *rules.Kit) {
	k := packer{Planner: p, kit: kit, options: m, most: slices.Clone(sizes), trying: make([]int, len(sizes)), best: sizes}
	clear(k.best)
	for pool, options := range m.byPool() {
		if pool != rules.NoPool && kit.Pools[pool].Each > 0 {
			k.most[pool] = min(k.most[pool], options.appetite(p.Schedule.Len()))
		}
	}
	k.twins = m.twins(len(sizes), func(a, b int) bool {
		return k.most[a] == k.most[b] && kit.Pools[a].Entry == kit.Pools[b].Entry && kit.Pools[a].Each == kit.Pools[b].Each
	})
	ranked := slices.Clone(m)
	p.rank(ranked)
	for _, o := range ranked {
		if o.pool != rules.NoPool && !slices.Contains(k.order, o.pool) {
			k.order = append(k.order, o.pool)
		}
	}
	k.pack(k.order, kit.Room)
}

// pack tries every way to fill a room from the undecided pools. It gives up
// where even taking all of them, each as if alone, would not beat the best.
func (k *packer) pack(undecided []int, room int) {
	wanted := 0
	for _, pool := range undecided {
		k.trying[pool] = fitting(&k.kit.Pools[pool], k.most[pool], room)
		if twin := k.twins[pool]; twin != rules.NoPool {
			k.trying[pool] = min(k.trying[pool], k.trying[twin])
		}
		wanted += roomFor(&k.kit.Pools[pool], k.trying[pool])
	}
	bound := k.search(slices.Clone(k.options).within(k.trying), k.trying).value
	if bound <= k.value*(1+margin) {
		return
	}
	if wanted <= room {
		k.value = bound
		copy(k.best, k.trying)
		return
	}
	pool, price := undecided[0], &k.kit.Pools[undecided[0]]
	for amount := k.trying[pool]; amount >= 0; amount-- {
		k.trying[pool] = amount
		k.pack(undecided[1:], room-roomFor(price, amount))
		if price.Each == 0 {
			amount = min(amount, 1) // all of it or none
		}
	}
}
