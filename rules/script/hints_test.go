package script_test

import (
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/playtest"
)

func TestSlipsInARuleComeWithAdvice(t *testing.T) {
	const career = "\ncareer(lambda c: [cast(1, pool('mana', 3), chance = 0.5)], resolve = r)"
	for body, want := range map[string]string{
		"return cast.attempt() * 2": "None comes from a failed cast.attempt()",
		"return day.mana":           `write day["mana"]`,
		"return len(set([1]))":      `unknown name "set"; there are no sets`,
		"nonlocal used":             "there is no nonlocal",
		"load = 1":                  `keeps the word "load" for itself`,
		"a, class = 1, 2":           `keeps the word "class" for itself`,
		"return 1 + yield":          `keeps the word "yield" for itself`,
		"pass += 1":                 `keeps the word "pass" for itself`,
	} {
		system, err := find("def r(day, cast):\n    " + body + career)
		if err == nil {
			err = playtest.Try(t, system)
		}
		if err == nil || !strings.HasPrefix(err.Error(), "test.star:2:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s, on line 2", body, err, want)
		}
	}
}
