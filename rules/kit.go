package rules

// A Kit is what a caster can do in one day: casts, and the pools they draw on.
type Kit struct {
	Pools []Pool
	Casts []Cast
	// Spells holds more casts, in groups that recur from kit to kit. It is for
	// speed alone: the planner weighs each group once, not once a kit.
	Spells []*Spell

	// Limited says that not everything can be prepared at once. The planner
	// then chooses, before the day, how much of each pool to take, so that
	// their Entry and Each costs fit in Room.
	Limited bool
	Room    int
}

// A Spell is a group of casts that all draw on one pool. It never changes, and
// may hold casts that some kits cannot pay for.
type Spell struct {
	Casts []Cast
}

// A Pool is anything that casts use up: magic points, one level's slots, the
// copies of a spell, or a spell that is lost on failure.
type Pool struct {
	Label string
	Size  int

	// In a limited kit, taking any of the pool uses Entry room, and each unit
	// taken uses Each.
	Entry, Each int
}

// NoPool is the Pool of a cast that uses up nothing.
const NoPool = -1

// A Cast is one thing that a caster can try in a round.
type Cast struct {
	// Label names the cast in tallies, such as "level 3". Casts may share one.
	Label  string
	Size   float64 // in spell levels, when it works; the mean of Sizes if set
	Rounds int     // at least 1, whether or not it works
	Chance float64 // that it works, from 0 to 1

	// Sizes is set only where the size of a cast that works is itself rolled.
	// Its chances add up to 1.
	Sizes []Outcome

	// Pool is an index into the kit's pools, or NoPool. To try the cast, the
	// pool must hold Cost and not be empty. A failure takes FailCost, or what is
	// left if that is less. So a spell that is lost on failure is a pool of 1,
	// with a Cost of 0 and a FailCost of 1.
	Pool           int
	Cost, FailCost int

	// Detail is the system's own description of the cast, for [Caster.Attempt].
	Detail [5]int32
}

// An Outcome is one size that a cast may have.
type Outcome struct {
	Size, Chance float64
}
