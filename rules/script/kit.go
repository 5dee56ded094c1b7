package script

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

const (
	maxCasts  = 2000      // in a kit
	maxAmount = 1_000_000 // of any number in a pool or a cast
)

type poolValue struct {
	object
	rules.Pool
}

// castValue is a cast, with the rolls that decide it.
type castValue struct {
	object
	rules.Cast
	pool  *poolValue
	lost  bool       // on failure: the cast is a pool of its own
	level int        // of the spell
	test  question   // without dice if it always works
	size  *dice.Dice // nil unless rolled
}

type limitedValue struct {
	object
	casts starlark.Value
	room  int
}

func inRange(what string, amounts ...whole) error {
	if slices.Min(amounts) < 0 || slices.Max(amounts) > maxAmount {
		return fmt.Errorf("%s must be from 0 to 1,000,000; max(0, x) keeps a number from going below 0", what)
	}
	return nil
}

func newPool(_ *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var label text
	var size, entry, each whole
	if err := unpack("pool", args, named, "label", &label, "size", &size, "entry?", &entry, "each?", &each); err != nil {
		return nil, err
	}
	p := &poolValue{object{"pool"}, rules.Pool{Label: string(label), Size: int(size), Entry: int(entry), Each: int(each)}}
	return p, inRange("a pool's size, entry and each", size, entry, each)
}

func newLimited(_ *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var casts starlark.Value
	var room whole
	if err := unpack("limited", args, named, "casts", &casts, "room", &room); err != nil {
		return nil, err
	}
	return &limitedValue{object{"limited kit"}, casts, int(room)}, inRange("room", room)
}

// castArguments are the arguments of cast. Those that are nil were left out.
type castArguments struct {
	level, rounds           whole
	label                   text
	pool                    *poolValue
	lost                    bool
	cost, failCost, size    starlark.Value
	chance, dice, low, high starlark.Value
}

func newCast(m *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	a := castArguments{rounds: 1}
	err := unpack("cast", args, named, "level", &a.level, "pool??", &a.pool, "cost??", &a.cost, "fail_cost??", &a.failCost,
		"chance??", &a.chance, "dice??", &a.dice, "at_least??", &a.low, "at_most??", &a.high,
		"lost_on_failure?", &a.lost, "rounds?", &a.rounds, "size??", &a.size, "label?", &a.label)
	if err != nil {
		return nil, err
	}
	if a.rounds < 1 {
		return nil, errors.New("a cast takes at least 1 round")
	}
	const cost = 30 // steps for its memory
	m.thread.Steps += cost
	c := &castValue{object: object{"cast"}, pool: a.pool, lost: a.lost, level: int(a.level)}
	c.Label, c.Rounds = string(a.label), int(a.rounds)
	if c.Label == "" {
		c.Label = "level " + strconv.Itoa(c.level)
	}
	return c, cmp.Or(inRange("a cast's level and rounds", a.level, a.rounds), c.setCosts(&a), c.setTest(m, &a), c.setSize(m, &a))
}

func (c *castValue) setCosts(a *castArguments) error {
	switch {
	case a.pool == nil && (a.cost != nil || a.failCost != nil):
		return errors.New("a cost needs a pool to come out of; add pool = your_pool")
	case a.pool != nil && a.lost:
		return errors.New("a cast draws on one pool at most, and lost_on_failure makes the spell a pool of its own; charge a fail_cost instead")
	case a.lost:
		c.FailCost = 1
		return nil
	case a.pool == nil:
		return nil
	}
	var cost, failCost whole
	one := starlark.Value(starlark.MakeInt(1))
	if err := cmp.Or(cost.Unpack(cmp.Or(a.cost, one)), failCost.Unpack(cmp.Or(a.failCost, a.cost, one))); err != nil {
		return fmt.Errorf("cost: %w", err)
	}
	for _, given := range []starlark.Value{a.cost, a.failCost} {
		if x, _ := sandbox.Number(given); x > 0 && sandbox.Floor(x) == 0 {
			return fmt.Errorf("a cost of %g rounds down to nothing; count the pool in smaller units, or use ceil", x)
		}
	}
	c.Cost, c.FailCost = int(cost), int(failCost)
	return inRange("a cast's costs", cost, failCost)
}

func (c *castValue) setTest(m *machine, a *castArguments) (err error) {
	c.Chance, c.test.what = 1, "casting roll"
	var target number
	switch {
	case a.dice == nil && a.low == nil && a.high == nil:
		return c.setChance(m, a.chance)
	case a.dice == nil || a.chance != nil || (a.low == nil) == (a.high == nil):
		return errors.New(`give either a chance, or dice with one of at_least and at_most, as in dice = "d20", at_least = 11`)
	case a.low != nil:
		err = target.Unpack(a.low)
		c.test.wants, c.test.target = atLeast, -int(sandbox.Floor(-float64(target)))
	default:
		err = target.Unpack(a.high)
		c.test.wants, c.test.target = atMost, int(sandbox.Floor(float64(target)))
	}
	if err != nil {
		return fmt.Errorf("target: %w", err)
	}
	if c.test.dice, err = m.diceOf(a.dice); err != nil {
		return err
	}
	odds, err := c.test.dice.Odds()
	if err != nil {
		return err
	}
	if c.Chance = odds.AtMost(c.test.target); c.test.wants == atLeast {
		c.Chance = odds.AtLeast(c.test.target)
	}
	return nil
}

// setChance turns a chance into a roll: of a d100, or of a finer die if need be.
func (c *castValue) setChance(m *machine, given starlark.Value) (err error) {
	if given == nil {
		return nil
	}
	chance, ok := sandbox.Number(given)
	if !ok || !(chance >= 0 && chance <= 1) {
		return errors.New("a chance is a number from 0 to 1: write 0.75 for 75%, and min(1, x) to cap one")
	}
	die, sides, target := "d1000000", 1_000_000, int(math.Round(chance*1e6))
	if target%10_000 == 0 {
		die, sides, target = "d100", 100, target/10_000
	}
	c.Chance, c.test.wants, c.test.target = float64(target)/float64(sides), atMost, target
	c.test.dice, err = m.diceOf(starlark.String(die))
	return err
}

func (c *castValue) setSize(m *machine, a *castArguments) (err error) {
	errRange := errors.New("a cast's size must be from 0 to 1,000,000, with at most 1,000 different values")
	var fixed bool
	if c.Size, fixed = sandbox.Number(a.size); a.size == nil {
		c.Size = float64(c.level)
	} else if !fixed {
		if c.size, err = m.diceOf(a.size); err != nil {
			return err
		}
		odds, err := c.size.Odds()
		if err != nil {
			return err
		}
		if len(odds.Values) > 1000 || odds.Values[0] < 0 {
			return errRange
		}
		m.thread.Steps += uint64(len(odds.Values))
		for i, size := range odds.Values {
			c.Sizes = append(c.Sizes, rules.Outcome{Size: float64(size), Chance: odds.Chances[i]})
			c.Size += float64(size) * odds.Chances[i]
		}
	}
	if !(c.Size >= 0 && c.Size <= maxAmount) {
		return errRange
	}
	return nil
}

// A kit is what prepare returned. Each cast's Detail[0] is its index.
type kit struct {
	rules.Kit
	values   []*castValue
	key      []byte
	topLevel int
}

// newKit reads a list of casts, or a limited kit. It leaves out repeats.
func newKit(result starlark.Value) (*kit, error) {
	k := new(kit)
	if limit, ok := result.(*limitedValue); ok {
		k.Limited, k.Room, result = true, limit.room, limit.casts
		k.key = appendInts(k.key, limit.room)
	}
	if kind := result.Type(); kind != "list" && kind != "tuple" {
		return nil, fmt.Errorf("must return a list of casts, as in return [cast(1)], but gave a value of type %s", kind)
	}
	if starlark.Len(result) > maxCasts {
		return nil, errors.New("returned too many casts: the limit is 2,000")
	}
	k.key = append(k.key, byte(len(k.key)))
	var pools []*poolValue
	var key []byte
	seen, labelled := map[string]bool{}, map[string]bool{}
	for _, item := range parts(result) {
		c, ok := item.(*castValue)
		if !ok {
			return nil, fmt.Errorf("returned a list with a %s in it; it must hold only casts, and + joins two lists", item.Type())
		}
		cast, pool := c.Cast, c.pool
		if c.lost {
			pool = &poolValue{Pool: rules.Pool{Label: c.Label, Size: 1}}
		}
		if cast.Pool = slices.Index(pools, pool); pool != nil && cast.Pool < 0 {
			if !c.lost && labelled[pool.Label] {
				return nil, fmt.Errorf("made two pools called %q; to share one, make it once and give it to each cast, or else give each a label of its own", pool.Label)
			}
			labelled[pool.Label] = labelled[pool.Label] || !c.lost
			cast.Pool, pools, k.Pools = len(pools), append(pools, pool), append(k.Pools, pool.Pool)
			k.key = appendInts(appendText(append(k.key, 'p'), pool.Label), pool.Size, pool.Entry, pool.Each)
		}
		if pool == nil || pool.Size >= max(1, cast.Cost) {
			k.topLevel = max(k.topLevel, c.level)
		}
		if key = c.appendKey(key[:0], cast.Pool); !seen[string(key)] {
			cast.Detail[0] = int32(len(k.Casts)) //nolint:gosec // at most maxCasts
			seen[string(key)], k.key = true, append(k.key, key...)
			k.Casts, k.values = append(k.Casts, cast), append(k.values, c)
		}
	}
	return k, nil
}

// appendKey appends all that the planner can see of a cast.
func (c *castValue) appendKey(key []byte, pool int) []byte {
	key = appendInts(appendText(append(key, 'c'), c.Label), pool, c.Cost, c.FailCost, c.Rounds, len(c.Sizes))
	for _, o := range append([]rules.Outcome{{Size: c.Size, Chance: c.Chance}}, c.Sizes...) {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(o.Size))
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(o.Chance))
	}
	return key
}

func appendInts(key []byte, numbers ...int) []byte {
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}

func appendText(key []byte, s string) []byte { return append(appendInts(key, len(s)), s...) }

func (c *castValue) attempt(r rules.Roller) (size float64, worked bool) {
	switch {
	case c.test.dice != nil && c.test.put(r) == 0:
		return 0, false
	case c.size != nil:
		return float64(r.Roll("size", c.size)), true
	}
	return c.Size, true
}
