package study

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
)

func readSchema(t *testing.T) (text []byte, root rule) {
	t.Helper()
	text, err := Schema([]Described{
		{Name: "runes", Experiments: []string{"carve"}, Metrics: []string{"depth"}, Knobs: []rules.Knob{
			{Name: "size", Default: "3", Meaning: "How large.", Kind: rules.KindWhole, Min: 1, Max: 9},
			{Name: "bonus.stone", Default: "5", Kind: rules.KindWhole},
		}},
		{Name: rules.YardstickName, Knobs: []rules.Knob{{Name: "fights", Default: "[3]", Kind: rules.KindList}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	return text, root
}

func TestTheSchemaHasTheKeysThatParseReads(t *testing.T) {
	_, root := readSchema(t)
	for text, described := range map[string]*rule{
		"zzzzzz: 1":                &root,
		"charts: {zzzzzz: 1}":      root.Properties["charts"],
		"checks: {zzzzzz: 1}":      root.Definitions["check"],
		"experiments: {zzzzzz: 1}": root.Definitions["experiment"].AnyOf[0],
	} {
		_, err := Parse("house.yaml", []byte(text))
		want := strings.Split(regexp.MustCompile(`its keys are (.*)`).FindStringSubmatch(fmt.Sprint(err))[1], ", ")
		slices.Sort(want)
		if got := slices.Sorted(maps.Keys(described.Properties)); !slices.Equal(got, want) {
			t.Errorf("the schema has %v where Parse reads %v", got, want)
		}
	}
}

func TestTheSchemaDefinesWhatItRefersTo(t *testing.T) {
	text, root := readSchema(t)
	for _, name := range regexp.MustCompile(`#/definitions/([^"]+)`).FindAllStringSubmatch(string(text), -1) {
		if root.Definitions[name[1]] == nil {
			t.Errorf("%s is not defined", name[1])
		}
	}
	if size := root.Definitions["runes.size"]; !strings.HasPrefix(size.Description, "How large.") || *size.Maximum != 9 {
		t.Errorf("runes.size is %+v", size)
	}
}

func TestTheSchemaFlagsOnlyMistypedKnobsOfKnownSystems(t *testing.T) {
	_, root := readSchema(t)
	for _, c := range []struct{ mapping, allowed, flagged string }{
		{"knobs", "runes runes.size runes.bonus runes.bonus.stone yardstick.fights scripted.cost cost", "runes.sise runes.bonus.wood yardstick.fight"},
		{"runes-bare", "size bonus fights runes.size", "sise"},
	} {
		names := root.Definitions[c.mapping].Names.AnyOf
		for _, name := range strings.Fields(c.allowed + " " + c.flagged) {
			got := slices.Contains(names[0].Enum, name) || !regexp.MustCompile(names[1].Not.Pattern).MatchString(name)
			if want := slices.Contains(strings.Fields(c.allowed), name); got != want {
				t.Errorf("in %s, %s is allowed: %t", c.mapping, name, got)
			}
		}
	}
}
