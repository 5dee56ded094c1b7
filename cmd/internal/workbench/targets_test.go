package workbench

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
)

// apply returns an address after an action.
func apply(query string, a action) string {
	address, _ := parseAddress(query)
	address.apply(a.Set)
	return address.Encode()
}

func TestATargetsTitleStaysWithItsTarget(t *testing.T) {
	p := open(t, "")
	address := smallComparison + "&trials=5&tab=targets&chart:titles.check-1=First&chart:titles.check-2=Second" +
		"&target:1:run=megaspell/career&target:1:at_least=1&target:1:stages=All&target:2:run=classic/career&target:2:at_least=1"
	titles := func(address string) string {
		return fmt.Sprint(slices.Compact(regexp.MustCompile(`First|Second`).FindAllString(p.last(address).HTML, -1)))
	}
	removed := apply(address, p.form(address).Tools[0].Actions[0])
	for address, want := range map[string]string{address: "[First Second]", removed: "[Second]", "run=classic/career&" + address: "[Second]"} {
		if got := titles(address); got != want {
			t.Errorf("%s: the titles are %s, want %s", address, got, want)
		}
	}
}

func TestTuningFindsItsOwnRangeAndStep(t *testing.T) {
	p := open(t, "")
	address := "systems=megaspell,classic&yardstick.stages=8&trials=400&tab=targets&tune=1&tune:1:knob=megaspell.stage_size" +
		"&target:1:run=megaspell/career&target:1:relative_to=classic&target:1:at_least=85%25&target:1:at_most=115%25"
	offer := p.last(address).Offer
	if contains(t, offer.Hint, "No one number fits"); offer.Actions[1].ID != "by-level" {
		t.Fatalf("the offer is %+v", offer)
	}
	address = apply(address, offer.Actions[1])
	for range 2 {
		offer = p.last(address).Offer
		if offer.Actions[0].Label != "Use these numbers" {
			t.Fatalf("the offer is %+v", offer)
		}
		address = apply(address, offer.Actions[0])
		contains(t, p.last(address).HTML, "1 of 1 check held")
		if strings.Count(address, "caster_level") != 1 {
			t.Fatalf("the tables are stacked in %s", address)
		}
		address += "&tune=1"
	}
	contains(t, p.last(address+"&tune:1:values=1..3").Offer.Hint, "too coarse")
}

func TestAFinerRangeKeepsWhatWasChosenAndItsBounds(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := scale{start: float64(rapid.IntRange(-50, 500).Draw(t, "start")), whole: rapid.Bool().Draw(t, "whole")}
		s.min, s.max = s.start-float64(rapid.IntRange(0, 99).Draw(t, "below")), s.start+float64(rapid.IntRange(0, 9999).Draw(t, "above"))
		values := s.first()
		for digits := 2; digits <= mostDigits; digits++ {
			chosen := rapid.SliceOfN(rapid.SampledFrom(values), 1, 3).Draw(t, "chosen")
			values = s.around(values, chosen, digits, 18)
			if values[0] < s.min || values[len(values)-1] > s.max || !slices.IsSorted(values) || !slices.Contains(values, chosen[0]) || len(values) > 21 {
				t.Fatalf("around %v: %v", chosen, values)
			}
		}
	})
}

func TestBeforeTuningIsUnderTheTargetsVariant(t *testing.T) {
	p := open(t, folder(t, "house.yaml", "trials: 30\nsystems: [sparks.star]\nset: {yardstick.stages: 2}\n", "sparks.star", sparks))
	f := p.last("tab=targets&tune=1&tune:1:knob=sparks.size&variant:bright=sparks.size%3D9" +
		"&target:1:run=sparks/career&target:1:variant=bright&target:1:at_least=45&target:1:at_most=50")
	_, table, _ := strings.Cut(f.HTML, "<th>Before")
	table, _, _ = strings.Cut(table, "</table>")
	contains(t, table, "72") // 8 casts a day
}
