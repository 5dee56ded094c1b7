package script

import (
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// A characterCast is one of a character's casts. It is equal to its label.
type characterCast struct {
	*rules.Cast
	of    *character
	index int
	value sandbox.Value // that wraps it
	label sandbox.Value

	chance    float64 // that its casting roll works
	hasChance bool
	plain     bool // it has no rule but that roll, and always the same size
}

func (c *characterCast) String() string { return c.Label }

func (c *characterCast) Equal(other sandbox.Labelled) bool { return other == sandbox.Labelled(c) }

func (*characterCast) AttrNames() []string {
	return []string{"level", "size", "cost", "rounds", "label", "pool", "chance"}
}

func (c *characterCast) Attr(name string) (sandbox.Value, error) {
	if number := castNumber(c.Cast, name); number.Given() {
		return number, nil
	}
	switch name {
	case "chance":
		if !c.hasChance {
			return sandbox.None, nil
		}
		return sandbox.FromNumber(c.chance), nil
	case "label":
		return c.label, nil
	case "pool":
		if c.Pool == rules.NoPool {
			return sandbox.None, nil
		}
		return c.of.view.pools[c.Pool].value, nil
	}
	return sandbox.Value{}, nil
}

func (c *characterCast) payable() bool {
	return c.Pool == rules.NoPool || c.of.day.Left[c.Pool] >= c.Need()
}

// hasTwin reports whether the pool before the cast's own offers the very same.
func (c *characterCast) hasTwin() bool {
	left := c.of.day.Left
	return c.Pool > 0 && c.of.Kit.Pools[c.Pool].Twin && left[c.Pool-1] == left[c.Pool] && c.of.day.Sizes[c.Pool-1] == c.of.day.Sizes[c.Pool]
}

// affordable is a character's casts().
func (c *character) affordable([]sandbox.Value) (sandbox.Value, error) {
	thread := c.machine.thread
	thread.Steps += len(c.casts) / 4
	list, forbidden := c.machine.listed[:0], c.forbiddenNow()
	for _, cast := range c.casts {
		if !c.day.Out && cast.payable() && !cast.hasTwin() && (forbidden == nil || !forbidden[cast.index]) {
			list = append(list, cast.value)
		}
	}
	c.machine.listed = list
	return thread.List(list), nil
}

// forbiddenNow says which casts their rules refuse. It is nil if no rule ever does.
func (c *character) forbiddenNow() []bool {
	const mostKept = 100_000
	if !c.Caster.Forbids {
		return nil
	}
	key := string(appendInts(nil, c.day.Left...))
	if known := c.forbidden[key]; known != nil {
		return known
	}
	if c.forbidden == nil || len(c.forbidden) >= mostKept {
		c.forbidden = map[string][]bool{}
	}
	forbidden := make([]bool, len(c.casts))
	for i, cast := range c.casts {
		forbidden[i] = cast.Resolve != nil && cast.payable() && c.refuses(cast.Cast)
	}
	c.forbidden[key] = forbidden
	return forbidden
}

// refuses tries a cast on a copy of the day. A rule forbids before it rolls, but a house
// rule may roll before it calls on its base's, so the first few branches are followed.
func (c *character) refuses(cast *rules.Cast) (refused bool) {
	const work = 2000
	// A mistake in the rule is reported if the cast is ever made.
	_ = fault.Catch(func() {
		_ = solve.Enumerate(new(rules.Budget(work)), func(r rules.Roller) {
			day := rules.Day{Sizes: c.day.Sizes, Left: slices.Clone(c.day.Left), Tallies: slices.Clone(c.day.Tallies), Rounds: characterRounds}
			day.Cast(firstOption{r}, cast)
			refused = refused || day.Forbidden
		}, func(float64) {})
	})
	return refused
}

// firstOption is a Roller that makes each choice without thought.
type firstOption struct{ rules.Roller }

func (firstOption) Choose(*rules.Choice) int { return 0 }

// cast is a character's cast(cast).
func (c *character) cast(args []sandbox.Value) (sandbox.Value, error) {
	cast, err := c.own(args[0])
	if err != nil {
		return sandbox.Value{}, err
	}
	var (
		size   float64
		worked bool
	)
	err = c.play(cast.Roll != nil || cast.Resolve != nil, characterRounds, func(r rules.Roller) { size, worked = c.day.Cast(r, cast.Cast) })
	switch {
	case err != nil:
		return sandbox.Value{}, err
	case c.day.Forbidden:
		return sandbox.Value{}, fmt.Errorf("the rules forbid the cast %q now; take one from casts()", cast.Label)
	case !worked:
		return sandbox.None, nil
	}
	return sandbox.FromNumber(size), nil
}

// own returns a value as a cast that the character can pay for now.
func (c *character) own(value sandbox.Value) (*characterCast, error) {
	cast, ok := sandbox.As[*characterCast](value)
	switch {
	case !ok:
		return nil, fmt.Errorf("cast takes one of the character's casts(), not a value of type %s", value.Type())
	case cast.of != c:
		return nil, fmt.Errorf("the cast %q is another character's", cast.Label)
	case c.day.Out:
		return nil, fmt.Errorf("a rule has ended the character's day, so %q cannot be cast; test .out first", cast.Label)
	case !cast.payable():
		return nil, fmt.Errorf("the cast %q can no longer be paid for; call casts() again after each cast", cast.Label)
	}
	return cast, nil
}
