package rules

import (
	"errors"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Choice is a decision that one side has to make.
type Choice struct {
	Label string
	// Options are as a trace words them. With a Scene, only their number counts.
	Options []string
	// Opponent says that the other side decides, and aims at the opposite.
	Opponent bool
	// Scene, if set, is what the side that decides can see. Without one, good play
	// has only the words of the options to learn from.
	Scene Scene
}

// Option returns the words for one of the options.
func (c *Choice) Option(i int) string {
	if c.Scene != nil {
		return c.Scene.Words(i)
	}
	return c.Options[i]
}

// Name returns a number that stands for the label and the side that decides.
func (c *Choice) Name() Name {
	name := Name(0).Then(c.Label)
	if c.Opponent {
		return name.With(1)
	}
	return name
}

// Identity returns a number that options share only if their words are the same.
func (c *Choice) Identity(i int) Name {
	if c.Scene != nil {
		return c.Scene.Identity(i)
	}
	return Name(0).Then(c.Options[i])
}

// A Chooser is a Roller that also decides. It must not keep the Choice.
type Chooser interface {
	// Choose returns the index of the option taken.
	Choose(c *Choice) int
}

// ErrNoAim is the fault of a choice made where nothing says what is best.
var ErrNoAim = errors.New("there is nothing for this choice to aim at")

// Choose returns the index of the option taken by one who knows every roll so
// far, and none to come.
func Choose(r Roller, c *Choice) int {
	if len(c.Options) == 0 {
		fault.Raisef("the choice %q has no options", c.Label)
	}
	chooser, ok := r.(Chooser)
	if !ok {
		fault.Raise(ErrNoAim)
	}
	return chooser.Choose(c)
}
