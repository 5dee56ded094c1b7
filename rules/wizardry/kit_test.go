package wizardry

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/property"
)

func TestSlowCastsAreFoundAsByTryingEveryReduce(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		settings := rules.Settings{Values: map[string]rules.Setting{}}
		for _, knob := range []string{"level_cost", "point_cost", "point_time", "reduce_saves", "reduce_time", "quicken_cost", "quicken_saves"} {
			settings.Values["wizardry."+knob] = rules.Setting{Value: strconv.Itoa(rapid.IntRange(1, 3).Draw(t, knob))}
		}
		w := &wizard{yardstick: &rules.Yardstick{LongestFight: rapid.IntRange(1, 3).Draw(t, "rounds")}, roundRanks: 10}
		if _, err := settings.Read("wizardry", func(k *rules.Knobs) { w.casting = readManipulation(k) }); err != nil {
			t.Fatal(err)
		}
		m := means{rapid.IntRange(1, 12).Draw(t, "level"), rapid.IntRange(0, 150).Draw(t, "allowance"), 64}
		var want []way
		for amplify := 0; amplify <= m.allowance && len(w.cheapest(nil, m, amplify, false)) > 0; amplify++ {
			want = append(want, w.cheapest(nil, m, amplify, false)...)
		}
		if w.ways = map[means][]way{}; !slices.Equal(w.waysToCast(m), want) {
			t.Fatalf("got %v, want %v", w.waysToCast(m), want)
		}
	})
}
