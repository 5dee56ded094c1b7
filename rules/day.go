package rules

import (
	"fmt"
	"strconv"
)

// A Day is the state in which casts and rests are played. Whoever plays the day
// sets its fields. Rules use only its methods, so that the planner learns what
// each rule depends on.
type Day struct {
	Sizes, Left []int // by pool
	// Labels names the pools. It is set only for [Caster.AfterDay].
	Labels []string
	// Rounds is what is left of this fight, this round included. It is 1 for an
	// unhurried cast, and 0 in a rest.
	Rounds int
	// Tallies holds the totals of the caster's own metrics.
	Tallies []float64
	// Out says that the day is over, and Forbidden that the last cast was refused.
	Out, Forbidden bool
	// Opponent says that the caster is an experiment's other side.
	Opponent bool
	// CastingRoll is that of the last attempt.
	CastingRoll CastingRoll
	// Watcher is set while a rule's odds are worked out.
	Watcher Watcher

	refund refund
}

// A Watcher is told what a rule reads and changes, just before it does.
type Watcher interface {
	Read(r Lookup)
	Change(c Change)
}

// A Lookup is one thing that a rule can learn about the day.
type Lookup struct {
	Of   Quantity
	Pool int
}

// A Quantity is a kind of [Lookup].
type Quantity int

// The quantities.
const (
	PoolHolds Quantity = iota
	PoolSize
	RoundsLeft
)

// A Change adds an amount to a pool, or sets it to one.
type Change struct {
	Pool, Amount int
	Set          bool
}

// Apply returns what a pool of some size holds after the change.
func (c Change) Apply(left, size int) int {
	if c.Set {
		left = 0
	}
	return min(max(left+c.Amount, 0), size)
}

// A refund is what the last failed attempt gave back to its pool, or took.
type refund struct {
	pool, amount int
	made         bool
	// unsure says that the amount may depend on what the pool held.
	unsure bool
}

// AppendCourse appends to a key all that the rest of a rule can depend on, besides
// the pools and the tallies.
func (d *Day) AppendCourse(key []byte) []byte {
	key = strconv.AppendInt(key, int64(d.refund.amount), 10)
	if last := &d.CastingRoll; last.Made {
		key = fmt.Append(key, " ", last.Natural, " ", last.Target)
	}
	for _, flag := range []bool{d.refund.made, d.refund.unsure, d.Out} {
		key = strconv.AppendBool(key, flag)
	}
	return key
}

func (d *Day) read(of Quantity, pool int) {
	if d.Watcher != nil {
		d.Watcher.Read(Lookup{of, pool})
	}
}

// Holds returns what is in a pool.
func (d *Day) Holds(pool int) int {
	d.read(PoolHolds, pool)
	return d.Left[pool]
}

// Size returns the most that a pool can hold. In a loadout that is what was prepared.
func (d *Day) Size(pool int) int {
	d.read(PoolSize, pool)
	return d.Sizes[pool]
}

// RoundsLeft returns [Day.Rounds].
func (d *Day) RoundsLeft() int {
	d.read(RoundsLeft, NoPool)
	return d.Rounds
}

// Add adds to a pool, or takes from it, as far as its bounds allow. A rule that
// adds without reading has the same odds in every state, and is planned faster.
func (d *Day) Add(pool, amount int) {
	d.refund.unsure = d.refund.unsure || pool == d.refund.pool
	d.change(Change{Pool: pool, Amount: amount})
}

// Set makes a pool hold an amount, as far as its bounds allow.
func (d *Day) Set(pool, amount int) {
	d.refund.unsure = d.refund.unsure || pool == d.refund.pool
	d.change(Change{pool, amount, true})
}

func (d *Day) change(c Change) {
	if d.Watcher != nil {
		d.Watcher.Change(c)
	}
	d.Left[c.Pool] = c.Apply(d.Left[c.Pool], d.Sizes[c.Pool])
}

// Tally adds to one of the caster's own metrics.
func (d *Day) Tally(metric int, amount float64) { d.Tallies[metric] += amount }

// End puts the caster out. The cast still lands, and nothing follows it.
func (d *Day) End() { d.Out = true }

// Forbid says that the cast is not allowed now, however its other branches go.
// The rule then returns at once.
func (d *Day) Forbid() { d.Forbidden = true }

// Cast pays for a cast and plays it. It returns the size that lands.
func (d *Day) Cast(r Roller, c *Cast) (size float64, worked bool) {
	d.CastingRoll = CastingRoll{} // by itself, since Go would build and copy it in a joint assignment
	d.refund = refund{pool: c.Pool}
	if c.Pool != NoPool {
		d.change(Change{Pool: c.Pool, Amount: -c.Cost})
	}
	return d.Resolve(r, c)
}

// Resolve plays the whole rule of a cast that has been paid for.
func (d *Day) Resolve(r Roller, c *Cast) (size float64, worked bool) {
	if c.Resolve != nil {
		return c.Resolve(r, d, c)
	}
	return d.Attempt(r, c)
}

// Attempt plays a cast's plain rule. A failure corrects its pool from Cost to
// FailCost. Of several attempts, only the last counts.
func (d *Day) Attempt(r Roller, c *Cast) (size float64, worked bool) {
	if f := &d.refund; f.made {
		if f.unsure || c.FailCost > c.Need() {
			d.read(PoolHolds, c.Pool)
			d.read(PoolSize, c.Pool)
		}
		d.change(Change{Pool: c.Pool, Amount: -f.amount})
		f.made = false
	}
	if c.Roll == nil {
		return c.Size, true
	}
	if size, worked = c.Roll(d.Casting(r), c); worked {
		return size, true
	}
	if c.Pool != NoPool && c.FailCost != c.Cost {
		before := d.Left[c.Pool]
		d.change(Change{Pool: c.Pool, Amount: c.Cost - c.FailCost})
		d.refund.amount, d.refund.made = d.Left[c.Pool]-before, true
	}
	return 0, false
}
