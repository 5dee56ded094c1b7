package sim

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/property"
)

func TestAShareIsTalliedAsAnyValueOnItsGrid(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var (
			quick shareTally
			bins  []Bin
		)
		for _, value := range rapid.SliceOfDistinct(rapid.Int64Range(-int64(rules.One), int64(rules.One)), rapid.ID).Draw(t, "values") {
			bin := Bin{rules.Value(value), rapid.Int64Range(1, 1e10).Draw(t, "trials")}
			quick.add(bin.Value, bin.Trials)
			bins = append(bins, bin)
		}
		plain := newHistogram(bins)
		if plain.Trials > 0 {
			plain.Width = shareWidth
			plain.coarsen()
		}
		got, _ := json.Marshal(quick.histogram())
		want, _ := json.Marshal(plain)
		if string(got) != string(want) {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
