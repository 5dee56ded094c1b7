package megaspell

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
)

const (
	// stageDamage is the damage that counts as one stage of size.
	stageDamage = 10
	// kitWork bounds the work of solving one kit's chains.
	kitWork = 20_000_000
)

// A caster plays careers on the yardstick. It learns nothing and spends
// nothing, so only its Magic changes.
type caster struct {
	*ladder
	yardstick  *rules.Yardstick
	stageSize  float64
	readsMagic bool // whether Magic changes the chains, and not only their length

	byStage []*repertoire
	*repertoire
}

// A repertoire is the chains that some Magic allows.
type repertoire struct {
	magic            int
	targets, damages []*dice.Dice // by stage, and by the length of the chain
}

func newCaster(k *rules.Knobs, y *rules.Yardstick) rules.Caster {
	c := &caster{ladder: readLadder(k), yardstick: y, byStage: make([]*repertoire, y.Stages+1)}
	c.stageSize = k.Number(rules.Knob{
		Name: "stage_size", Default: "1", Max: 100, Origin: rules.Assumed, Common: true, Plausible: []string{"0.5", "2"},
		Meaning: "Spell levels of size for each 10 damage that a chain deals.",
	})
	c.readsMagic = c.target.Reads("magic") || c.damage.Reads("magic")
	return c
}

func (c *caster) Begin(rules.Roller) {}

func (c *caster) Advance(r rules.Roller, stage int) {
	if c.byStage[stage] == nil {
		magic := c.yardstick.Rating.Whole(stage)
		chains := &repertoire{magic: magic, targets: c.rungs(c.longest.Whole(magic), magic)}
		for i := range chains.targets {
			chains.damages = append(chains.damages, c.damage.Dice(i+1, magic))
		}
		c.byStage[stage] = chains
	}
	c.repertoire = c.byStage[stage]
	if r.Telling() {
		r.Tell("Magic %d chains up to %d stages.", c.magic, len(c.damages))
	}
}

func (c *caster) Reach() int { return 0 }

func (c *caster) Study(rules.Roller, int) {}

func (c *caster) Learning(int) rules.Trial { return nil }

func (c *caster) Standing() rules.Standing {
	return rules.Standing{TopLevel: len(c.damages), Known: rules.NoValue, Weeks: rules.NoValue}
}

func (c *caster) Prepare(_ rules.Roller, _ rules.Day, key []byte) []byte {
	if c.readsMagic {
		return binary.AppendVarint(key, int64(c.magic))
	}
	return binary.AppendUvarint(key, uint64(len(c.damages)))
}

func (c *caster) Kit() rules.Kit {
	var kit rules.Kit
	budget, chance := rules.Budget(kitWork), 1.0
	for i, target := range c.targets {
		chance *= solve(&budget, func(r rules.Roller) bool { return c.passes(r, target) })[true]
		cast := rules.Cast{Label: fmt.Sprintf("%d stages", i+1), Rounds: 1, Chance: chance, Pool: rules.NoPool, Detail: [5]int32{int32(i + 1)}}
		if i == 0 {
			cast.Label = "1 stage"
		}
		sizes := solve(&budget, func(r rules.Roller) float64 { return c.size(r, i+1) })
		for _, size := range slices.Sorted(maps.Keys(sizes)) {
			cast.Size += size * sizes[size]
			if len(sizes) > 1 {
				cast.Sizes = append(cast.Sizes, rules.Outcome{Size: size, Chance: sizes[size]})
			}
		}
		kit.Casts = append(kit.Casts, cast)
	}
	return kit
}

// solve returns the chance of each result of a rule.
func solve[T comparable](budget *rules.Budget, rule func(rules.Roller) T) map[T]float64 {
	var result T
	chances := map[T]float64{}
	err := rules.Enumerate(budget, func(r rules.Roller) { result = rule(r) }, func(chance float64) { chances[result] += chance })
	if err != nil {
		fault.Raisef("megaspell: working out the odds of each chain for the career: %w", err)
	}
	return chances
}

// size returns the size that a finished chain lands.
func (c *caster) size(r rules.Roller, stages int) float64 {
	return c.stageSize * float64(c.strike(r, c.damages[stages-1])) / stageDamage
}

func (c *caster) Attempt(r rules.Roller, cast *rules.Cast) (size float64, worked bool) {
	stages := int(cast.Detail[0])
	for _, target := range c.targets[:stages] {
		if !c.passes(r, target) {
			return 0, false
		}
	}
	return c.size(r, stages), true
}
