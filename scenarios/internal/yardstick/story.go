package yardstick

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
)

// number writes x to two decimal places at most.
func number(x float64) string {
	return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64)
}

func (p *player) tellDawn(day rules.Day) {
	if day == rules.Rested {
		p.roller.Tell("The rested day, with all the time needed to prepare.")
	} else {
		p.roller.Tell("The drained day, with one night and %d minutes to recover.", p.PrepMinutes)
	}
}

func (p *player) tellBuild() {
	var pools []string
	for i, pool := range p.plan.Pools {
		if left := p.day.Left[i]; left > 0 {
			pools = append(pools, fmt.Sprintf("%s (%d)", p.career.labels.name(pool.Label), left))
		}
	}
	if len(pools) > 0 {
		p.roller.Tell("Ready to spend: %s.", strings.Join(pools, ", "))
	}
}

// when names a moment of the day.
func (p *player) when(t int) string {
	m := p.schedule.At(t)
	if m.Fight == 0 {
		return fmt.Sprintf("Unhurried cast %d", m.Round)
	}
	return fmt.Sprintf("Fight %d, round %d", m.Fight, m.Round)
}

// tellChoice tells of the passes from a moment on, and of the cast that ends them.
func (p *player) tellChoice(from int, o *planner.Option) {
	for t := from; t < p.day.Moment; t++ {
		p.roller.Tell("%s: passes.", p.when(t))
	}
	c := o.Cast
	details := "size " + number(c.Size)
	if c.Sizes != nil {
		details = "average " + details
	}
	if c.Chance < 1 {
		details += ", " + number(100*c.Chance) + "% chance"
	}
	if c.Pool != rules.NoPool && c.Cost > 0 {
		details += fmt.Sprintf(", costs %d", c.Cost)
	}
	if c.Rounds > 1 {
		details += fmt.Sprintf(", takes %d rounds", c.Rounds)
	}
	p.roller.Tell("%s: casts %s (%s).", p.when(p.day.Moment), c.Label, details)
}

func (p *player) tellOutcome(o *planner.Option, worked bool, power float64) {
	outcome := "It fails."
	if worked {
		outcome = "It works, and lands " + number(power) + " power."
	}
	if pool := o.Cast.Pool; pool != rules.NoPool {
		outcome += fmt.Sprintf(" Left of %s: %d.", p.career.labels.name(p.plan.Pools[pool].Label), p.day.Left[pool])
	}
	p.roller.Tell("%s", outcome)
}

// tellEnd sums up a day whose last cast ended at a moment.
func (p *player) tellEnd(from int, landed float64, failed int) {
	if from < p.schedule.Len() {
		p.roller.Tell("%s: has nothing left to cast today.", p.when(from))
	}
	p.roller.Tell("The day ends. Power landed: %s. Misfires: %d.", number(landed), failed)
}
