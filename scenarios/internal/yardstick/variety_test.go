package yardstick

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
)

// surestSuited lists every way in which some single spells may suit a problem or not.
func surestSuited(spells []float64, fit, surest float64) float64 {
	if len(spells) == 0 {
		return surest
	}
	return fit*surestSuited(spells[1:], fit, max(surest, spells[0])) + (1-fit)*surestSuited(spells[1:], fit, surest)
}

func TestVarietyIsTheChanceOfTheSurestSpellThatSuits(t *testing.T) {
	var v variety
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		fit, byLevel := float64(random.IntN(5))/4, make([]float64, 1+random.IntN(6))
		for range 8 {
			byLevel[random.IntN(len(byLevel))] += 1.0 / 8
		}
		now, tomorrow := make([][]float64, len(byLevel)), make([][]float64, len(byLevel))
		v.spells = v.spells[:0]
		for range random.IntN(6) {
			k, chance := rules.KnownSpells{Level: random.IntN(7), Usable: 1 + random.IntN(2)}, float64(random.IntN(4))/3
			k.AtHand = random.IntN(k.Usable + 1)
			v.add(&k, chance)
			for level := range min(k.Level+1, len(byLevel)) {
				for n := range k.Usable {
					if tomorrow[level] = append(tomorrow[level], chance); n < k.AtHand {
						now[level] = append(now[level], chance)
					}
				}
			}
		}
		var want chances
		for level, chance := range byLevel {
			want.now += chance * surestSuited(now[level], fit, 0)
			want.tomorrow += chance * surestSuited(tomorrow[level], fit, 0)
		}
		a, b := v.solved(fit, byLevel)
		if max(math.Abs(a.Float()-want.now), math.Abs(b.Float()-want.tomorrow)) > rules.Rounding+1e-12 {
			t.Fatalf("%+v solve %v now and %v tomorrow of %v, want %+v", v.spells, a.Float(), b.Float(), byLevel, want)
		}
	}
}
