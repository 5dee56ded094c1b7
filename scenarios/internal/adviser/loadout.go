package adviser

import (
	"encoding/binary"
	"math"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
)

// loadouts plans the simpler days from which loadouts are taken.
type loadouts struct {
	planner *planner.Planner
	spells  map[string]*rules.Spell // by their one cast
	key     []byte
}

// Loadout prepares what would be best if every cast did its mean at a certain cost, and there
// were no foes.
func (a *Adviser) Loadout(kit rules.Kit, casts []*planner.Appraisal, sizes []int) {
	const mostBytes = 16 << 20
	l := &a.loadouts
	if l.planner == nil || l.planner.Bytes > mostBytes {
		l.planner, l.spells = planner.New(planner.Config{
			Schedule: a.schedule.WithoutFoes(), Power: func(size float64) float64 { return size }, Label: func(string) int { return 0 },
		}), map[string]*rules.Spell{}
		l.planner.Full = true
	}
	plain := rules.Kit{Limited: true, Room: kit.Room}
	for i, pool := range kit.Pools {
		pool.Size, pool.Missing, pool.PerFight = sizes[i], max(0, sizes[i]-pool.Size+pool.Missing), false
		plain.Pools = append(plain.Pools, pool)
	}
	for _, c := range casts {
		if c.Worth > 0 {
			plain.Spells = append(plain.Spells, l.spell(c))
		}
	}
	for i, pool := range l.planner.Plan(nil, func() rules.Kit { return plain }).Pools {
		sizes[i] = pool.Size
	}
}

// spell returns the plain spell that stands for a cast.
func (l *loadouts) spell(a *planner.Appraisal) *rules.Spell {
	c := rules.Cast{Level: a.Cast.Level, Size: a.Worth, Rounds: a.Cast.Rounds, Pool: a.Cast.Pool, Cost: a.Need, FailCost: a.Need}
	l.key = binary.AppendUvarint(l.key[:0], math.Float64bits(c.Size))
	for _, n := range [...]int{c.Level, c.Rounds, c.Pool, c.Cost} {
		l.key = binary.AppendVarint(l.key, int64(n))
	}
	if l.spells[string(l.key)] == nil {
		l.spells[string(l.key)] = &rules.Spell{Casts: []rules.Cast{c}}
	}
	return l.spells[string(l.key)]
}
