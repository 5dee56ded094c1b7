package rules

import "github.com/spellcurve/spellcurve/rules/fault"

// A Kit is what a caster can do in one day: casts, and the pools they draw on.
type Kit struct {
	Pools  []Pool
	Spells []*Spell
	// Rest is the rule of a short rest, if the system has one.
	Rest *Rest

	// Limited says that not everything can be prepared at once. The planner
	// then chooses, before the day, how much of each pool to take, so that
	// their Entry and Each costs fit in Room.
	Limited bool
	Room    int
}

// A Spell is a group of casts that all draw on one pool. It never changes, and
// may hold casts that some kits cannot pay for. The planner works out the odds
// of each Spell once, so kits that share theirs are planned faster.
type Spell struct {
	Casts []Cast
	Where fault.Place // its rule is written, for messages
}

// Slots returns a spell that takes one from a pool, and always lands its level.
func Slots(label string, level, pool int) *Spell {
	return &Spell{Casts: []Cast{{Label: label, Level: level, Size: float64(level), Rounds: 1, Pool: pool, Cost: 1, FailCost: 1}}}
}

// A Rest is the rule of a short rest. Like a [Spell], it never changes.
type Rest struct {
	Rule  func(r Roller, d *Day)
	Where fault.Place
}

// A Pool is any count that the day keeps: magic points, one level's slots, a
// spell that is lost on failure, or fatigue. It holds from 0 to its Size.
type Pool struct {
	Label string
	Size  int
	// Missing is how far short of its Size it starts.
	Missing int
	// PerFight starts it afresh with each fight and each unhurried cast.
	PerFight bool
	// Twin says that nothing tells it, or its casts, from the pool before it.
	// That is for speed alone.
	Twin bool
	// In a limited kit, taking any of the pool uses Entry room, and each unit
	// taken uses Each.
	Entry, Each int
}

// NoPool is the Pool of a cast that uses up nothing.
const NoPool = -1

// A Cast is one thing that a caster can try in a round. Its rule is written
// once: the day is played by it, and the planner gets its odds from it. So it
// depends on nothing but its rolls, its choices and the [Day].
type Cast struct {
	// Label names the cast in results, such as "level 3". Casts may share one.
	Label  string
	Level  int
	Size   float64 // in spell levels, when it works; the mean if that is rolled
	Rounds int     // at least 1, whether or not it works

	// Pool is an index into the kit's pools, or NoPool. To try the cast, the
	// pool must hold Cost and not be empty. A failure takes FailCost, or what is
	// left if that is less. So a spell that is lost on failure is a pool of 1,
	// with a Cost of 0 and a FailCost of 1.
	Pool           int
	Cost, FailCost int

	// Roll makes the casting roll, and returns the size that lands if it works.
	// Without it the cast always lands its Size.
	Roll func(r Roller, c *Cast) (size float64, worked bool)
	// Resolve, if set, is the whole rule once Cost is paid. It may choose,
	// tally and change pools, and has the plain rule as [Day.Attempt].
	Resolve func(r Roller, d *Day, c *Cast) (size float64, worked bool)
}

// Payable lists the casts that the kit's full pools could pay for.
func (k *Kit) Payable() (casts []*Cast) {
	for _, spell := range k.Spells {
		for i := range spell.Casts {
			if c := &spell.Casts[i]; c.Pool == NoPool || k.Pools[c.Pool].Size >= c.Need() {
				casts = append(casts, c)
			}
		}
	}
	return casts
}

// Note notes what the cast is like, under a name.
func (c *Cast) Note(n *Notes, name Name) {
	n.Text(name, c.Label)
	n.Number(n.Name(name, ".size"), c.Size)
	n.Number(n.Name(name, ".cost"), float64(c.Cost))
	n.Number(n.Name(name, ".rounds"), float64(c.Rounds))
}

// Need returns what the cast's pool must hold for a try.
func (c *Cast) Need() int {
	if c.Pool == NoPool {
		return 0
	}
	return max(c.Cost, 1)
}
