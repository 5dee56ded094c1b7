package script

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// firstMistake loads a script and plays a little of all that it declares.
func firstMistake(source string) error {
	system, err := Load("test.star", []byte(source))
	if err != nil {
		return err
	}
	r := newSeeded(1, false)
	_, err = rules.Settings{}.Read(system.Name, func(k *rules.Knobs) {
		for _, e := range system.Experiments {
			trial := e.Setup(k)
			trial.Play(r, trial.Start(), rules.NewTally(e.Metrics, 0))
		}
		if system.Career != nil {
			rating := k.Formula(rules.Knob{Name: "rating", Default: "30", Vars: []string{"stage"}})
			y := &rules.Yardstick{Stages: 2, Rating: rating, Attribute: dice.Fixed(16), StudyWeeks: 13, Sheets: new(rules.Sheets)}
			c := system.Career(k, y)
			c.Begin(r)
			c.Advance(r, 1)
			if c.Study != nil {
				y.Study(r, c.Study, 1)
			}
			c.Prepare(r, false, nil)
		}
	})
	return err
}

func wantMistakes(t *testing.T, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		err := firstMistake(source)
		for part := range strings.SplitSeq(want, "...") {
			if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), checkFunction) {
				t.Errorf("%s\ngot  %v\nwant %s", source, err, want)
			}
		}
	}
}

func TestMistakesSayWhereAndWhat(t *testing.T) {
	const returns = "\nreturn {\"x\": 1}"
	wantMistakes(t, map[string]string{
		"":                          "nothing to run",
		"import random":             "test.star:1:...imports nothing",
		`load("other.star", "x")`:   "test.star:1:1: a script is one file",
		`x = roll("d6")`:            "test.star:1:9: nothing can be rolled at the top level",
		"x = open('f')\ny = time()": `test.star:1:5: unknown name "open"...test.star:2:5: unknown name "time"`,
		`x = getattr([], "append")`: `unknown name "getattr"`,
		`knob("Big", 1, "")`:        "cannot be a name",
		`knob("a", 5, "", max = 3)`: "test.star:1:5:...5 is out of range",
		`knob("a", "2 * levl", "", of = "level")`: `test.star:1:5:...did you mean "level"?`,
		`knob("a", 1, "", choises = 3)`:           "did you mean \"choices\"?",
		"knob('a', 1, '')\nknob('a', 2, '')":      "test.star:2:5: there is already",

		experimentOf(`x = roll(“d6”)` + returns):                            "straight quotes",
		experimentOf(`x = rol("d6")` + returns):                             `test.star:3:9: unknown name "rol"; did you mean "roll"?`,
		experimentOf("weeks = 1\nreturn {'x': weks}"):                       `did you mean "weeks"?`,
		experimentOf(`x = roll(d20)` + returns):                             "dice go in quotes",
		experimentOf(`x = roll(2d6)` + returns):                             "dice go in quotes",
		experimentOf(`x = roll("2d6r1")` + returns):                         "test.star:3:13: in the dice: column 4",
		experimentOf(`roll = roll("d6")` + returns):                         "choose another name",
		experimentOf("l = [3, 3]\nfor x in l: l[1] = roll('d1')" + returns): "test.star:4:...during iteration",
		experimentOf("l = [3, 3]\nl[roll('d1') - 2] = 9" + returns):         "index -1 is out of range",
		experimentOf(`x = 2 ^ 3` + returns):                                 "pow(x, 2)",
		experimentOf(`x = 2 ** 3` + returns):                                "pow(x, 2)",
		experimentOf(`TABLE[0].append(roll("d6"))` + returns):               "test.star:3:...no trial affects another",
		experimentOf(`x = TABLE[roll("d1") - 2]` + returns):                 "index -1 is out of range",
		experimentOf(`x = {"fire": 1}["fier"]` + returns):                   `did you mean "fire"?`,
		experimentOf(`knob("a", 1, "")` + returns):                          "belongs at the top level",
		experimentOf("roll('d6')\nforbid('late')" + returns):                "test.star:4:11: forbid works only",
		experimentOf("if roll('d1') > 1: return {'x': 1}"):                  "test.star:2:1: f must return its metrics",
		experimentOf("return {'x': [1]}"):                                   `a list for "x"`,
		experimentOf("r = {'totl': 1}\nreturn r\nreturn {'total': 1}"):      `did you mean "total"?`,
		experimentOf("return 1"):                                            "f has no metrics",

		"die = knob('die', 'd6', '')\n" + experimentOf("return {'x': die + 1}"):                            "roll(die)",
		"def g(n):\n    return 1 // n\n" + experimentOf("for i in [1, 0]:\n    g(roll('d1') * i)"+returns): "test.star:2:14: floored division by zero\n    return 1 // n\n  in g, called from test.star:6:10\n  in f",
	})
}

func TestSlipsOfTypingAreFoundOnTheirLine(t *testing.T) {
	const after = "\n\ndef g():\n    return 1\n"
	wantMistakes(t, map[string]string{
		"def f()\n    return 1" + after:                         "test.star:1:8: a colon (:) is missing at the end",
		"def f():\n    if 1 > 2  # no\n        pass" + after:    "test.star:2:...a colon (:) is missing",
		"def f():\n    x = max(1, min(2, 3)\n    y = 2" + after: "test.star:2:12: this ( is never closed",
		"x = [1,\n  2" + after:                                  "test.star:1:5: this [ is never closed",
		"x = [max(1, 2]" + after:                                "test.star:1:9: this ( is never closed",
		"x = [\n  cast(1)\n  cast(2),\n]" + after:               "test.star:2:10: a comma is missing at the end",
		"x = {\n  'a': 1  # (\n  'b': 2,\n}" + after:            "test.star:2:9: a comma is missing at the end",
		"x = max(1 2)" + after:                                  "test.star:1:...a comma, or an operator",
		"def f():\n    if 1:\n        x = 1\n\treturn x":        "test.star:4:2:...tabs",
		"def f():\n    x = 1\n  y = 2":                          "test.star:3:...not indented like",
		"def f():\nx = 1":                                       "test.star:1:9:...indented further",
		"x = 'abc\ny = 2":                                       "test.star:1:...no closing quote",
		"x = f'{1}'":                                            "no f-strings",
		"T = [\n  [1, 2]\n  [3, 4],\n]":                         "test.star:2:9: a comma",
		"T = [\n  [1]\n  [0],\n]":                               "test.star:2:6: a comma",
		"T = [('a', 2) ('b', 4)]":                               "test.star:1:14: a comma",
		"x = 2 (3 + 1)":                                         "test.star:1:6: a comma, or an operator such as *",
		"bonus = knob(bonus, 3, '')":                            `goes in quotes, as in knob("bonus", ...)`,
		"x = y + 1\ny = 2":                                      "y has no value yet; it gets one on line 2",
		"def f():\n    casts = []\nreturn casts":                "test.star:3:1: this return is outside its function",
		"def f():\n    casts = []\ncasts.append(1)":             "test.star:3:1:...only the function f has one",
		"x = knob('bonus', 1d4, '')":                            `dice go in quotes, as in "1d4"`,
		"x = knob('bonus', d4, '')":                             `dice go in quotes`,
		"def f(x):\n    If x > 1:\n        pass":                `test.star:2:...write "if" in small letters`,
		"def f(x):\n    retrun [x]":                             `did you mean "return"?`,
		"for i in 1..3: pass":                                   "range(1, 3 + 1)",
		"x = 1\nelse: pass":                                     "follows no if",
		"x = 1 AND 2":                                           `write "and" in small letters`,
		"def f(x):\n    retrun x":                               `test.star:2:...did you mean "return"?`,
		"def f(x):\n    whlie x:\n        pass":                 `did you mean "while"?`,
		"if 1:\n    pass\neles:\n    pass":                      `did you mean "else"?`, //nolint:misspell // on purpose
		"if 1:\n    pass\nelse if 2:\n    pass":                 `write "elif"`,
		"def f(x):\n    if x => 6:\n        pass":               "write >= in place of =>",
		"x = 1 =< 6":                                            "write <= in place of =<",
		"x = 1 && 2":                                            `write the words "and"`,
		"x = 1\nx++":                                            "write x += 1",
		"x = max(50%, 1)":                                       "write 50 or 50 / 100",
		"blood-bonus = 2":                                       "cannot have a hyphen in it; write blood_bonus",
		"x = cast(1, fail-cost = 2)":                            "write fail_cost",
		"blood bonus = 2":                                       "write blood_bonus",
		"max(1, 2) = 2":                                         "only a name, an item or a field",
		"def p(c):\n    return []\n    career(p)":               "test.star:3:5: this line is indented",
		"def e():\n    return {'x': 1}\n    experiment(e)\ncareer(lambda c: [])": "test.star:3:5: this line is indented",
		"x = 1 is None":     "write == or !=",
		"system('Caf\xe9')": "test.star is not UTF-8",
	})
}

func TestAScriptMayBeUTF16(t *testing.T) {
	source, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("system('Café')\r\ncareer(lambda c: [])")
	if system, err := Load("test.star", []byte(source)); err != nil || system.Title != "Café" {
		t.Errorf("got %q, %v", system.Title, err)
	}
}

func TestCareerMistakes(t *testing.T) {
	const prepare = "def prepare(c): return []\n"
	wantMistakes(t, map[string]string{
		"career(lambda c: [cast(1, pool('a', 2), 0.5)])":                                "rounds down to nothing",
		"career(lambda c: [cast(n, pool('a', 6)) for n in [1, 2]])":                     `two pools called "a"`,
		"career(lambda c: [cast(c.level)])":                                             "caster.stage",
		"career(lambda c: cast(1))":                                                     "must return a list of casts",
		"career(lambda c: [[cast(1)]])":                                                 "only casts",
		"career(lambda c: [cast(1, chance = 75)])":                                      "0.75 for 75%",
		"career(lambda c: [cast(1, dice = 'd20')])":                                     "at_least",
		"career(lambda c: [cast(1, cost = 2)])":                                         "needs a pool",
		"career(lambda c: [cast(1, pool('a', -1))])":                                    "from 0 to",
		"career(lambda c: [cast(1, size = 'd6 - 3')])":                                  "size must be",
		"career(lambda c: [cast(1, pool('a', 1), lost_on_failure = True)])":             "one pool at most",
		"career(lambda c: [cast(c.stge)])":                                              `did you mean "stage"?`,
		"career(lambda c: [cast(attribute())])":                                         "in a career's begin",
		"career(lambda: [])":                                                            "must take (caster)",
		"n = knob('n', 3, '', per_caster = True)\ncareer(lambda c: [cast(n)])":          "test.star:1:9: a career cannot use",
		prepare + "career(prepare, study = lambda c, l: True)":                          "study needs reach",
		prepare + "career(prepare, reach = lambda c: roll('d6'))":                       "nothing can be rolled",
		prepare + "career(prepare, reach = lambda c: 1, study = lambda c, l: None)":     "must return True",
		prepare + "def begin(c): c.stage = 3\ncareer(prepare, begin = begin)":           "the yardstick sets",
		prepare + "def begin(c): c.spells = 3\ncareer(prepare, begin = begin)":          "spells a list",
		prepare + "def begin(c): c.mana = pool('a', 1)\ncareer(prepare, begin = begin)": "a pool cannot be kept",

		prepare + "career(prepare, reach = lambda c: 1, study = lambda c, l: False, study_time = lambda c, l: 0)": "100000 times",
		"def make():\n    seen = []\n    return lambda c: seen.append(1)\ncareer(make())":                         "frozen",
	})
}

func TestRunawaysEndWithTheirPlace(t *testing.T) {
	cases := map[string]string{"while True:\n    pass": "10 million steps"}
	for body, want := range map[string]string{
		"while True: pass":                                "10 million steps",
		"n = 0\nwhile roll('d6') < 7: n += 1":             "10 million steps",
		"x = []\nwhile True: x.append(roll('d6'))":        "10 million steps",
		"x = []\nwhile True: x.append({})":                "10 million steps",
		"x = [0] * 1000000000":                            "1 million items",
		"x = [0]\nwhile True: x += x":                     "1 million items",
		"x = 'ab'\nwhile True: x = x + x":                 "1 million items",
		"x = 'ab'\nwhile True: x = x.replace('a', x)":     "1 million items",
		"x = 'ab'\nwhile True: x = '%s%s' % (x, x)":       "1 million items",
		"x = [3]\nwhile True: x[0] *= x[0]":               "number is too large",
		"x = 1\nwhile True: x <<= 500":                    "number is too large",
		"x = list(range(2000000000))":                     "1 million items",
		"x = max(*range(2000000000))":                     "1 million items",
		"x = ()\nfor i in range(99): x = (x, x)\nstr(x)":  "1 million items",
		"x = []\nx.append(x)\nx == x":                     "contains itself",
		"x = list(range(99999))\nwhile -1 not in x: pass": "10 million steps",
		"while True: roll('10000d6')":                     "still running",
		"f()":                                             "nested over 200...in f, called from test.star:3:6...more calls",
	} {
		cases[experimentOf(body+"\nreturn {'x': 1}")] = "test.star:...\n  in f..." + want
	}
	wantMistakes(t, cases)
}

func TestEachExperimentHasTheKnobsItReaches(t *testing.T) {
	system, err := Load("dir/Blood Magic.v2.star", []byte("\uFEFF"+strings.ReplaceAll(`
a = knob("a", 2, "")
b = knob("b", 1.5, "")
MODE = {"slow": 1, "fast": 10}[knob("mode", "slow", "", choices = ["slow", "fast"])]
on = knob("on", True, "")
row = knob("row", [1, 2], "")
def scaled(x): return x * MODE
def first():
    """Says what it is.

    At length."""
    return {"x": scaled(a), "ok": a > 1}
def second(): return {"y": b + on + sum(row)}
experiment(first, units = {"x": "weeks"}, costs = ["x"])
experiment(second)
`, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	wantMetrics := []rules.Metric{{Name: "x", Unit: "weeks", Cost: true}, rules.Succeeds("ok", "")}
	if first := system.Experiments[0]; system.Name != "blood-magic-v2" || first.About != "Says what it is." || !slices.Equal(first.Metrics, wantMetrics) {
		t.Errorf("got %s, %+v", system.Name, first)
	}
	settings := rules.Settings{Values: map[string]rules.Setting{"s.a": {Value: "3.9 + 0"}, "s.mode": {Value: "FAST"}, "s.b": {Value: "0.25"}, "s.row": {Value: "4,5"}}}
	for i, want := range []struct {
		knobs string
		value float64
	}{{"a mode", 30}, {"b on row", 10.25}} {
		e := &system.Experiments[i]
		trial, setup, err := settings.Trial("s", e)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, knob := range setup.Knobs {
			if knob.Owner == "s" {
				names = append(names, knob.Name)
			}
		}
		tally := rules.NewTally(e.Metrics, 0)
		if trial.Play(newSeeded(1, false), trial.Start(), tally); strings.Join(names, " ") != want.knobs || tally.Values[0].Float() != want.value {
			t.Errorf("%s reads %v and gives %g, want %v", e.Name, names, tally.Values[0].Float(), want)
		}
	}
}

func TestPrintsGoToEveryTrace(t *testing.T) {
	trial, tally, err := setUp(experimentOf("for i in range(2):\n    print('try', i, roll('d1'), '\\x1b')\nreturn {'x': 1}"))
	if err != nil {
		t.Fatal(err)
	}
	trial.Play(newSeeded(1, false), trial.Start(), tally)
	r := newSeeded(1, true)
	if trial.Play(r, trial.Start(), tally); !slices.Equal(r.told, []string{"try 0 1  ", "try 1 1  "}) {
		t.Errorf("told %q", r.told)
	}
}

func TestTemplatesTakeTheirFilesName(t *testing.T) {
	for i, name := range TemplateNames() {
		source, _ := Template(name)
		if system, err := Load("mine.star", source); err != nil || system.Name != "mine" || References()[i].Name != name {
			t.Errorf("%s: %q, %v", name, system.Name, err)
		}
	}
	if _, ok := Template("wizardry"); ok {
		t.Error("wizardry has a template")
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(experimentOf("n = 0\nfor i, j in [(1, 2)]:\n    while roll('d6') + 1 > 3:\n        n += i\n        print(n)\nreturn {'x': n}"))
	f.Add("k = knob('k', 'd6', '', of = ['a'])\ndef b(c): c.x = [k(1)]\ncareer(lambda c, d: limited([cast(c.x[0], pool('p', 2), size = 'd4')], 1), begin = b)")
	f.Add("def r(d, c):\n\td[c.pool] += choose('a', roll_each('2d2'))\n\ttally('x')\n\treturn c.attempt()\ncareer(lambda c: [cast(1, pool('p', 2))], resolve = r, metrics = {'x': ''})")
	f.Add("x = {'a': [1,\n 2]}['a'][::-1] # (\ny = \"\"\"\n\"\"\" + '%d' % \\\n 3\ndef f(a, *b, c = 1, **d): return [i for i in b if i]\nf(*x, **{})")
	f.Fuzz(func(t *testing.T, source string) {
		if err := fault.Catch(func() { _ = firstMistake(source) }); err != nil {
			t.Fatalf("a fault escaped: %v", err)
		}
	})
}

func TestAFunctionMayKeepALoopsVariableInADefault(t *testing.T) {
	for source, mistaken := range map[string]bool{
		"def f(k = 3): return {'x': k}\nexperiment(f)":                                        false,
		"career(lambda c, k = 3: [cast(1 // (k == 3))], begin = lambda c, k = 1: 1 // k)":     false,
		"career(lambda c, tired = True: [cast(1 // (not tired))])":                            false,
		"career(lambda *all: [], rest = lambda d, k = 1: k, resolve = lambda d, c, k = 1: k)": false,
		"career(lambda c: [], rest = lambda d, k: k)":                                         true,
		"career(lambda c: [], rest = lambda d, *, k: k)":                                      true,
	} {
		if err := firstMistake(source); (err != nil) != mistaken {
			t.Errorf("%s\ngives %v", source, err)
		}
	}
}

func TestAMetricOfTruthsIsAChance(t *testing.T) {
	const helpers = `
on = knob("on", True, "")
def hits(): return roll("d20") >= 11
def attack(): return hits(), roll("d6")
def report(x, other = 1): return {"x": x}
def survives(n): return n == 0 or hits() and survives(n - 1)
`
	for body, want := range map[string]bool{
		"return {'x': hits()}":                                         true,
		"hit, harm = attack()\nreturn {'x': hit}":                      true,
		"return {'x': survives(3) if on else None}":                    true,
		"return report(any([hits(), on]))":                             true,
		"def inner(): return won\nwon = hits()\nreturn {'x': inner()}": true,
		"r = {'x': False}\nif hits(): r['x'] = True\nreturn r":         true,
		"return {'x': attack()[1]}":                                    false,
		"return {'x': hits() + hits()}":                                false,
		"return {'x': hits() and roll('d6')}":                          false,
		"n = False\nn += hits()\nreturn {'x': n}":                      false,
		"r = {'x': False}\nr['x'] += 2\nreturn r":                      false,
		"return report(False) if hits() else report(x = roll('d6'))":   false,
		"return {'x': None}":                                           false,
	} {
		source := helpers + strings.Replace(experimentOf(body), "experiment(f)", "experiment(f, metrics = {'x': ''})", 1)
		if system, err := Load("test.star", []byte(source)); err != nil || system.Experiments[0].Metrics[0].Chance != want {
			t.Errorf("%s\nis a chance: %t, %v", body, !want, err)
		}
	}
}
