//go:build slow

package yardstick

import (
	"testing"

	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/scenarios/studies"
)

func TestEachBundledRuleWithNothingToGiveEqualsItsBase(t *testing.T) {
	off := map[string][]string{
		"wizardry":     {"wild-surge", "safe_size=1000", "career_mp=3 * stage"},
		"encyclopedia": {"lingering-spells", "lingers=0", "cast_chance=60"},
		"spell-lists":  {"kindling", "kindling_gain=0", "specialist_slots=2"},
		"megaspell":    {"second-wind", "rerolls=0", "backlash=d4 + stage", "damage=(stages)d6", "stage_target=10 * stage - magic / 7", "stage_target=d20 * stage"},
		"weird-opera":  {"homing-spells", "homing=0"},
	}
	if len(off) != len(studies.HouseRule.Names()) {
		t.Errorf("the bundled rules are %v", studies.HouseRule.Names())
	}
	for _, base := range systems()[:5] {
		own := off[base.Name]
		_, source := studies.HouseRule.Find(own[0])
		rule, starter := extend(t, base, string(source)), extend(t, base, string(script.Extension(*base, base.Name)))
		sets := plausibleSettings(t, base)
		for _, set := range own[2:] {
			sets = append(sets, base.Name+"."+set)
		}
		for _, set := range sets {
			wantSame(t, base, rule, 10, base.Name+"."+own[1], set, "yardstick.stages=7")
			wantSame(t, base, starter, 10, set, "yardstick.stages=7")
		}
	}
}

func TestAnExtensionPassesThroughUnderEveryAssumption(t *testing.T) {
	passesThrough(t, plausibleSettings)
}
