package megaspell

import (
	"encoding/binary"
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// stageDamage is the damage that counts as one stage of size.
const stageDamage = 10

// backlashTally is the index of the career's own metric.
const backlashTally = 0

// A caster plays careers on the yardstick. It learns nothing and spends
// nothing, so only its Magic changes.
type caster struct {
	*ladder
	stageSize float64
	magic     int
}

func newCaster(k *rules.Knobs, y *rules.Yardstick) *rules.Caster {
	c := &caster{ladder: readLadder(k)}
	c.stageSize = k.Number(rules.Knob{
		Name: "stage_size", Default: "1", Max: 100, Origin: rules.Assumed, Common: true, Plausible: []string{"0.5", "2"},
		Meaning: "Spell levels of size for each 10 damage that a chain deals.",
	})
	price := k.Number(rules.Knob{
		Name: "backlash_price", Default: "0", Max: 1e6, Origin: rules.Assumed,
		Meaning: "Power that the player would give up to avoid one point of backlash.",
	})
	return &rules.Caster{
		Advance: func(r rules.Roller, stage int) {
			if c.magic = y.Rating.Whole(stage); r.Telling() {
				r.Tell("Magic %d chains up to %d stages.", c.magic, c.longest.Whole(c.magic))
			}
		},
		Improvises: true, Prepare: c.prepare, Kit: c.kit,
		Metrics: []rules.Metric{backlashTally: {
			Name: "backlash", Title: "Backlash in a day", Unit: "damage", Cost: true, Priced: true, Price: price,
			Meaning: "Harm to the caster from the rested day's botches.",
		}},
	}
}

func (c *caster) prepare(_ rules.Roller, _ bool, key []byte) []byte {
	if c.target.Reads("magic") || c.damage.Reads("magic") || c.backlash.Reads("magic") {
		return binary.AppendVarint(key, int64(c.magic))
	}
	return binary.AppendUvarint(key, uint64(c.longest.Whole(c.magic)))
}

func (c *caster) kit() rules.Kit {
	chains := new(rules.Spell)
	for stages := 1; stages <= c.longest.Whole(c.magic); stages++ {
		chains.Casts = append(chains.Casts, c.chain(stages))
	}
	return rules.Kit{Spells: []*rules.Spell{chains}}
}

// chain is the cast of a chain of some length, which is its level.
func (c *caster) chain(stages int) rules.Cast {
	targets, backlash, damage := c.rungs(stages, c.magic), c.backlashes(stages, c.magic), c.damage.Dice(stages, c.magic)
	label := fmt.Sprintf("%d stages", stages)
	if stages == 1 {
		label = "1 stage"
	}
	return rules.Cast{
		Label: label, Level: stages, Size: c.size(c.meanDamage(damage)), Rounds: 1, Pool: rules.NoPool,
		Resolve: func(r rules.Roller, d *rules.Day, _ *rules.Cast) (float64, bool) {
			for stage, target := range targets {
				if !c.passes(d.Casting(r), target) {
					d.Tally(backlashTally, float64(r.Roll("backlash", backlash[stage])))
					return 0, false
				}
			}
			return c.size(float64(c.strike(r, damage))), true
		},
	}
}

func (c *caster) size(damage float64) float64 { return c.stageSize * damage / stageDamage }

// meanDamage returns what a finished chain deals on average.
func (c *caster) meanDamage(damage *dice.Dice) (mean float64) {
	const work = 20_000_000
	dealt := 0
	if err := solve.Enumerate(new(rules.Budget(work)), func(r rules.Roller) { dealt = c.strike(r, damage) },
		func(chance float64) { mean += chance * float64(dealt) }); err != nil {
		fault.Raisef("megaspell: working out the damage of each chain for the career: %w", err)
	}
	return mean
}
