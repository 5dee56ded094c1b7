package rules

import "github.com/spellcurve/spellcurve/rules/dice"

// A CastingRoll is the last check that a cast's rule made to see whether it works.
type CastingRoll struct {
	// Watched asks for the roll to be noted, and Faces for its value too. A check then
	// has a branch for each face, so a rule that reads neither leaves them off.
	Watched, Faces bool

	Made            bool
	Natural, Target int
}

// Casting returns the Roller for a cast's casting rolls.
func (d *Day) Casting(r Roller) Roller {
	if d.CastingRoll.Watched {
		return castingRoller{r, &d.CastingRoll}
	}
	return r
}

type castingRoller struct {
	Roller
	last *CastingRoll
}

func (c castingRoller) AtLeast(what string, d *dice.Dice, target int) bool {
	if !c.note(what, d, target) {
		return c.Roller.AtLeast(what, d, target)
	}
	return c.last.Natural >= target
}

func (c castingRoller) AtMost(what string, d *dice.Dice, target int) bool {
	if !c.note(what, d, target) {
		return c.Roller.AtMost(what, d, target)
	}
	return c.last.Natural <= target
}

// note reports whether it has made the roll.
func (c castingRoller) note(what string, d *dice.Dice, target int) bool {
	c.last.Made, c.last.Target = true, target
	if c.last.Faces {
		c.last.Natural = c.Roll(what, d)
		if c.Telling() {
			c.Tell("The target is %d.", target)
		}
	}
	return c.last.Faces
}
