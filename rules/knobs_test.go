package rules_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
)

func readOne(value string, use func(*rules.Knobs) any) (got string, err error) {
	s := rules.Settings{Values: map[string]rules.Setting{"s.x": {Value: value}}}
	_, err = s.Read("s", func(k *rules.Knobs) { got = fmt.Sprint(use(k)) })
	return got, err
}

func TestKnobsReadValuesAsPeopleTypeThem(t *testing.T) {
	whole := func(k *rules.Knobs) any { return k.Whole(rules.Knob{Name: "x", Default: "1", Max: 1e6}) }
	percent := func(k *rules.Knobs) any { return k.Whole(rules.Knob{Name: "x", Default: "1", Max: 100, Percent: true}) }
	toggle := func(k *rules.Knobs) any { return k.Switch(rules.Knob{Name: "x", Default: "false"}) }
	list := func(k *rules.Knobs) any { return k.List(rules.Knob{Name: "x", Default: "[1]", Min: 1, Max: 9}) }
	choice := func(k *rules.Knobs) any {
		return k.Choice(rules.Knob{Name: "x", Default: "near", Choices: []string{"near", "far-off"}})
	}
	for _, c := range []struct {
		read                 func(*rules.Knobs) any
		value, want, mistake string
	}{
		{whole, "010", "10", ""}, {whole, " 1e6 ", "1000000", ""}, {whole, "7 / 2", "3", ""},
		{whole, "75%", "", "not a percentage"}, {whole, "-1", "", "out of range"}, {whole, "d6", "", "dice"},
		{percent, "75 %", "75", ""},
		{toggle, "Yes", "true", ""}, {toggle, "maybe", "", "true or false"},
		{choice, "Far_Off", "1", ""}, {choice, "naer", "", `did you mean "near"`},
		{list, "[1, 3,3]", "[1 3 3]", ""}, {list, "2 4", "[2 4]", ""}, {list, "[]", "[]", ""}, {list, "1,,2", "", "list of whole numbers"},
	} {
		got, err := readOne(c.value, c.read)
		if c.mistake == "" && (err != nil || got != c.want) {
			t.Errorf("%q reads as %s with error %v, want %s", c.value, got, err, c.want)
		}
		if blamed, ok := errors.AsType[*fault.Mistake](err); c.mistake != "" && (!ok || blamed.Knob != "s.x" || !strings.Contains(err.Error(), c.mistake)) {
			t.Errorf("%q gives the error %v, want %q", c.value, err, c.mistake)
		}
	}
}

func TestEnumerateTakesTwoBranchesForACheck(t *testing.T) {
	var (
		budget = rules.Budget(1000)
		passed int
		odds   []float64
	)
	err := solve.Enumerate(&budget, func(r rules.Roller) {
		for passed = 0; passed < 2 && r.AtLeast("stage", dice.D(100), 10*(passed+1)); {
			passed++
		}
	}, func(chance float64) { odds = append(odds, math.Round(chance*1e9)/1e9) })
	if got := fmt.Sprint(odds); err != nil || got != "[0.09 0.1729 0.7371]" {
		t.Errorf("branches = %s, error %v", got, err)
	}
}

func TestEnumerateEndsOnEndlessRules(t *testing.T) {
	for chance, want := range map[int]error{1: nil, 0: rules.ErrTooLarge} {
		budget, total := rules.Budget(100_000), 0.0
		err := solve.Enumerate(&budget, func(r rules.Roller) {
			for done := false; !done; {
				done = r.AtMost("try", dice.D(2), chance)
			}
		}, func(chance float64) { total += chance })
		if !errors.Is(err, want) || total != float64(chance) {
			t.Errorf("with %d chance in 2: total %v, error %v", chance, total, err)
		}
	}
}
