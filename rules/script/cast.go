package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/solve"
)

const maxAmount = 1_000_000 // of any number in a pool or a cast

// castValue is a cast, with the rolls that decide it.
type castValue struct {
	*rules.Cast
	pool         *poolValue
	lost         bool     // on failure: the cast is a pool of its own
	test         question // without dice if it always works
	tested, size *writtenDice
	resolve      function

	// attempt is set for the cast that is being resolved.
	attempt func(*rules.Day, rules.Roller, *rules.Cast) (float64, bool)
	last    *rules.CastingRoll // likewise
}

func inRange(what string, amounts ...whole) error {
	if slices.Min(amounts) < 0 || slices.Max(amounts) > maxAmount {
		return fmt.Errorf("%s must be from 0 to 1,000,000; max(0, x) keeps a number from going below 0", what)
	}
	return nil
}

// castArguments are the arguments of cast. Those that are absent were left out.
type castArguments struct {
	level, rounds           whole
	label                   text
	pool                    poolArgument
	resolve                 function
	lost                    flag
	cost, failCost, size    sandbox.Value
	chance, dice, low, high sandbox.Value
}

func newCast(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	a := castArguments{rounds: 1}
	err := unpack("cast", args, names, "level", &a.level, "pool??", &a.pool, "cost??", &a.cost, "fail_cost??", &a.failCost,
		"chance??", &a.chance, "dice??", &a.dice, "at_least??", &a.low, "at_most??", &a.high,
		"lost_on_failure?", &a.lost, "rounds?", &a.rounds, "size??", &a.size, "label?", &a.label, "resolve??", &a.resolve)
	if err != nil {
		return sandbox.Value{}, err
	}
	if a.rounds < 1 {
		return sandbox.Value{}, errors.New("a cast takes at least 1 round")
	}
	const cost = 30 // steps for its memory
	m.thread.Steps += cost
	c := &castValue{
		Cast: &rules.Cast{Label: string(a.label), Level: int(a.level), Rounds: int(a.rounds)},
		pool: a.pool.poolValue, lost: bool(a.lost), resolve: a.resolve,
	}
	if c.Label == "" {
		c.Label = "level " + strconv.Itoa(c.Level)
	}
	return sandbox.Wrap("cast", c), cmp.Or(inRange("a cast's level and rounds", a.level, a.rounds), c.setCosts(&a), c.setTest(m, &a), c.setSize(m, &a),
		a.resolve.takes("(day, cast)", 2))
}

func (c *castValue) setCosts(a *castArguments) error {
	switch {
	case c.pool == nil && (a.cost.Given() || a.failCost.Given()):
		return errors.New("a cost needs a pool to come out of; add pool = your_pool")
	case c.pool != nil && c.lost:
		return errors.New("a cast draws on one pool at most, and lost_on_failure makes the spell a pool of its own; charge a fail_cost instead")
	case c.lost:
		c.FailCost = 1
		return nil
	case c.pool == nil:
		return nil
	}
	var cost, failCost whole
	one := sandbox.Int(1)
	if err := cmp.Or(cost.Unpack(cmp.Or(a.cost, one)), failCost.Unpack(cmp.Or(a.failCost, a.cost, one))); err != nil {
		return fmt.Errorf("cost: %w", err)
	}
	for _, given := range []sandbox.Value{a.cost, a.failCost} {
		if x, _ := cmp.Or(given, one).Number(); x > 0 && sandbox.Floor(x) == 0 {
			return fmt.Errorf("a cost of %g rounds down to nothing; count the pool in smaller units, or use ceil", x)
		}
	}
	c.Cost, c.FailCost = int(cost), int(failCost)
	return inRange("a cast's costs", cost, failCost)
}

func (c *castValue) setTest(m *machine, a *castArguments) (err error) {
	c.test.what = "casting roll"
	var target number
	switch {
	case !a.dice.Given() && !a.low.Given() && !a.high.Given():
		return c.setChance(m, a.chance)
	case !a.dice.Given() || a.chance.Given() || a.low.Given() == a.high.Given():
		return errors.New(`give either a chance, or dice with one of at_least and at_most, as in dice = "d20", at_least = 11`)
	case a.low.Given():
		err = target.Unpack(a.low)
		c.test.wants, c.test.target = atLeast, -int(sandbox.Floor(-float64(target)))
	default:
		err = target.Unpack(a.high)
		c.test.wants, c.test.target = atMost, int(sandbox.Floor(float64(target)))
	}
	if err != nil {
		return fmt.Errorf("target: %w", err)
	}
	return c.setDice(m, a.dice)
}

func (c *castValue) setDice(m *machine, written sandbox.Value) (err error) {
	if c.tested, err = m.diceOf(written); err != nil {
		return err
	}
	c.test.dice = c.tested.dice()
	_, err = c.test.dice.Odds()
	return err
}

// setChance turns a chance into a roll: of a d100, or of a finer die if need be.
func (c *castValue) setChance(m *machine, given sandbox.Value) error {
	if !given.Given() {
		return nil
	}
	chance, ok := given.Number()
	if !ok || !(chance >= 0 && chance <= 1) {
		return errors.New("a chance is a number from 0 to 1: write 0.75 for 75%, and min(1, x) to cap one")
	}
	die, target := "d1000000", int(math.Round(chance*1e6))
	if sure := float64(target) / 1e6; target%1_000_000 == 0 && math.Abs(sure-chance) > 1e-12 {
		return fmt.Errorf("a chance is counted in millionths, so %g cannot be told from %g", chance, sure)
	} else if target%10_000 == 0 {
		die, target = "d100", target/10_000
	}
	c.test.wants, c.test.target = atMost, target
	return c.setDice(m, sandbox.Text(die))
}

var errSize = errors.New("a cast's size must be from 0 to 1,000,000, with dice that fall in at most 100,000 ways")

func (c *castValue) setSize(m *machine, a *castArguments) (err error) {
	var fixed bool
	if !a.size.Given() {
		c.Size = float64(c.Level)
	} else if c.Size, fixed = a.size.Number(); !fixed {
		if c.size, err = m.diceOf(a.size); err != nil {
			return err
		}
		if c.Size, err = c.size.meanSize(); !c.size.formula.Rolls() {
			c.size = nil
		}
	}
	if err == nil && !(c.Size >= 0 && c.Size <= maxAmount) {
		return errSize
	}
	return err
}

func (w *writtenDice) meanSize() (float64, error) {
	if w.mean == nil {
		var size, mean float64
		err := solve.Enumerate(new(rules.Budget(1_000_000)), func(r rules.Roller) {
			if size = w.roll(r); size < 0 || size > maxAmount {
				fault.Raise(errSize)
			}
		}, func(chance float64) { mean += chance * size })
		if errors.Is(err, rules.ErrTooLarge) {
			return 0, errSize
		} else if err != nil {
			return 0, err
		}
		w.mean = &mean
	}
	return *w.mean, nil
}

// roll is the cast's [rules.Cast.Roll].
func (c *castValue) roll(r rules.Roller, _ *rules.Cast) (size float64, worked bool) {
	switch {
	case c.test.dice != nil && c.test.put(r) == 0:
		return 0, false
	case c.size != nil:
		return c.size.roll(r), true
	}
	return c.Size, true
}

func (w *writtenDice) roll(r rules.Roller) float64 {
	return w.formula.Roll(func(d *dice.Dice) int { return r.Roll("size", d) })
}

// appendKey appends all that there is to a cast, but for its pool and its resolve.
func (c *castValue) appendKey(key []byte) []byte {
	key = appendInts(appendText(key, c.Label), c.Level, c.Cost, c.FailCost, c.Rounds, int(math.Float64bits(c.Size)), int(c.test.wants), c.test.target)
	for _, w := range []*writtenDice{c.tested, c.size} {
		if key = append(key, 0); w != nil {
			key = appendText(append(key, 1), w.formula.String())
		}
	}
	return key
}

func (*castValue) AttrNames() []string {
	return []string{"level", "size", "cost", "pool", "rounds", "label", attemptMethod, "natural", "target"}
}

// castNumber returns one of the numbers that every cast has. It is absent for any other name.
func castNumber(c *rules.Cast, name string) sandbox.Value {
	switch name {
	case "level":
		return sandbox.Int(c.Level)
	case "size":
		return sandbox.FromNumber(c.Size)
	case "cost":
		return sandbox.Int(c.Cost)
	case "rounds":
		return sandbox.Int(c.Rounds)
	}
	return sandbox.Value{}
}

func (c *castValue) Attr(name string) (sandbox.Value, error) {
	if number := castNumber(c.Cast, name); number.Given() {
		return number, nil
	}
	switch name {
	case "label":
		return sandbox.Text(c.Label), nil
	case "pool":
		if c.pool == nil {
			return sandbox.None, nil
		}
		return c.pool.value, nil
	case "natural", "target":
		if c.last == nil || !c.last.Made {
			return sandbox.None, nil
		} else if name == "natural" {
			return sandbox.Int(c.last.Natural), nil
		}
		return sandbox.Int(c.last.Target), nil
	case attemptMethod:
		if c.attempt == nil {
			return sandbox.Value{}, errors.New("only the cast that resolve is given can be attempted")
		}
		return attemptFunction, nil
	}
	return sandbox.Value{}, nil
}
