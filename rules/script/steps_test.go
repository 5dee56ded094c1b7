package script

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/best"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/property"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// seeded is a seeded Roller, which traces if told to.
type seeded struct {
	*rand.Rand
	telling bool
	told    []string
}

func newSeeded(seed uint64, telling bool) *seeded {
	return &seeded{Rand: rand.New(rand.NewPCG(seed, 1)), telling: telling}
}

func (t *seeded) Die(sides int) int                          { return 1 + t.IntN(sides) }
func (t *seeded) Roll(_ string, d *dice.Dice) int            { return d.Roll(t) }
func (t *seeded) AtLeast(_ string, d *dice.Dice, n int) bool { return d.Roll(t) >= n }
func (t *seeded) AtMost(_ string, d *dice.Dice, n int) bool  { return d.Roll(t) <= n }
func (t *seeded) Telling() bool                              { return t.telling }
func (t *seeded) Tell(format string, args ...any) {
	t.told = append(t.told, fmt.Sprintf(format, args...))
}

func (t *seeded) Pick(_ string, d *dice.Dice, bands []rules.Band) int {
	return rules.BandOf(d.Roll(t), bands)
}

// setUp loads a script, and sets up its first experiment.
func setUp(source string) (rules.Trial, *rules.Tally, error) {
	system, err := Load("test.star", []byte(source))
	if err != nil {
		return nil, nil, err
	}
	e := &system.Experiments[0]
	trial, _, err := rules.Settings{}.Trial(system.Name, e)
	if _, forbidden := trial.(rules.Forbidden); err == nil && e.Best != "" && !forbidden {
		var solution *best.Solution
		if solution, err = bestPlay(e, trial); err == nil {
			trial = solution.Trial()
		}
	}
	return trial, rules.NewTally(e.Metrics, 0), err
}

func bestPlay(e *rules.Experiment, trial rules.Trial) (*best.Solution, error) {
	game := rules.Game{Experiment: e, New: func() rules.Trial { return trial }}
	return best.Solve(game, best.Quick(0.1), best.Crew{Workers: 1, Dice: newSeeded(0, false), Report: func(float64) {}})
}

// experimentOf returns a script whose one experiment has the given body.
func experimentOf(body string) string {
	return "TABLE = [[1, 2], [3]]\ndef f():\n    " + strings.ReplaceAll(strings.TrimSpace(body), "\n", "\n    ") + "\nexperiment(f)\n"
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// agree plays a script on the same dice in three ways: whole, as a trace does;
// whole, without its prints; and step by step on alternate instances.
func agree(t failer, source string, trials uint64) {
	t.Helper()
	first, tally, err := setUp(source)
	second, _, _ := setUp(source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	outcome := func(play func()) string {
		tally.Reset()
		if err := fault.Catch(play); err != nil {
			return "a mistake"
		}
		return fmt.Sprint(tally.Values)
	}
	finished := false
	for seed := range trials {
		whole := outcome(func() { first.Play(newSeeded(seed, true), first.Start(), tally) })
		quiet := outcome(func() { first.Play(newSeeded(seed, false), first.Start(), tally) })
		stepped := outcome(func() {
			r, state := newSeeded(seed, false), first.Start()
			for done := false; !done; first, second = second, first {
				state, done = first.Step(r, state, tally)
			}
		})
		if quiet != whole || stepped != whole {
			t.Fatalf("seed %d: whole %s, quiet %s, stepped %s\n%s", seed, whole, quiet, stepped, source)
		}
		finished = finished || whole != "a mistake"
	}
	if !finished {
		t.Fatalf("every trial ended in a mistake:\n%s", source)
	}
}

func TestStepsKeepTheMeaningOfAwkwardFunctions(t *testing.T) {
	for name, body := range map[string]string{
		"shared lists": `
a = []
b = a
for i in range(3):
    a += [roll("d3")]
return {"x": len(b), "y": sum(b)}`,
		"a list inside itself": `
a = {"n": 0}
a["self"] = a
for i in range(3):
    a["self"]["n"] += roll("d3")
return {"x": a["n"]}`,
		"lists that are only summed, counted or sorted": `
def throw(n):
    return [roll("d4") / 2 for _ in range(n)]
kept, counted, pair = [], [], {}
alias = counted
shown = [roll("d4"), roll("d4")]
pair["l"] = shown
for i in range(3):
    kept.append(roll("d4"))
    counted += [roll("d4") > 2]
    shown.append(roll("d4"))
kept.sort()
return {"x": sum(throw(3)) + 10 * kept[0] + 100 * sum(shown) + pair["l"][1] + throw(3)[1],
    "y": sum(counted) + 10 * len(alias) + len([d for d in throw(4) if d > 1]) + sum([d * roll("d2") for d in throw(3)])}`,
		"frozen stays frozen": `
row = TABLE[0]
for i in range(2):
    if roll("d2") == i:
        row.append(1)
return {"x": len(row)}`,
		"closures": `
n = 0
peek = lambda: n
for i in range(3):
    n += roll("d4")
return {"x": peek()}`,
		"a comprehension's own variable": `
x = 0
for i in range(3):
    x += sum([x for x in range(roll("d3"))])
return {"x": x}`,
		"thirds": `
x = 0
for i in range(6):
    x += roll("d2") / 3
return {"x": x}`,
		"sometimes unassigned": `
for i in range(2):
    if roll("d3") == 1:
        x = i
return {"x": x}`,
		"sometimes no value": `
x = 0
while roll("d2") == 1:
    x += 2
    if roll("d4") == 1:
        return {"y": x}
return {"x": x, "y": None}`,
		"dicts, tuples and falling ranges": `
x = 0
for key, (a, b) in {"p": (1, 2), "q": (3, 4)}.items():
    for i in range(b, -3, -2):
        x += a * i * roll("d2")
return {"x": x, "y": i, "z": len(key)}`,
		"a print that rolls": `
x = 0
for i in range(3):
    print(roll("d6"), x)
    x += roll("d6")
return {"x": x}`,
		"too much to save": `
big = list(range(5000))
for i in range(3):
    big[i] = roll("d6")
return {"x": sum(big)}`,
	} {
		t.Run(name, func(t *testing.T) { agree(t, experimentOf(body), 60) })
	}
}

// randomBlock writes statements over a, b, c and the list l. Every loop ends.
func randomBlock(r *rapid.T, indent string, inLoop bool) string {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(r, "part") }
	name := func() string { return pick("a", "b", "c") }
	value := func() string {
		return pick("1", "0.5", `roll("d3")`, name(), name()+" + "+name(), name()+` - roll("d2")`, "min(2, "+name()+")", "len(l)", "True",
			"peek()", "sum(alias)", "sum(l)", "max(alias)", "l.count(1)", `sum([roll("d2") for _ in range(3)])`, "len([n for n in l if n > 1])",
			"help(l, "+name()+")", `sum(roll_each("2d2"))`, `(lambda n: n + a)(roll("d2"))`)
	}
	test := func() string {
		return pick(`roll("d4") > 2`, `1 + roll("d4") - `+name()+" <= 2.5", name()+` < roll("d4")`, name()+" > 1",
			`roll("d4") > help(l, 1)`, `len(l) + roll("d4") > help(alias, 0)`)
	}
	result := func() string {
		return pick(`{"x": a, "y": b}`, `{"x": a, "y": b}`, `{"x": a + c, "y": `+value()+"}", `{"x": b - a}`, `{"x": a, "y": a}`)
	}
	var code strings.Builder
	for range rapid.IntRange(1, 4).Draw(r, "statements") {
		kinds := []string{"add", "add", "add", "set", "list", "swap", "alias"}
		if len(indent) < 3 {
			kinds = append(kinds, "if", "if", "for", "for", "while", "forever")
		}
		if inLoop {
			kinds = append(kinds, "leave")
		}
		inner := func(inLoop bool) string { return ":\n" + randomBlock(r, indent+" ", inLoop) }
		switch code.WriteString(indent); pick(kinds...) {
		case "add":
			code.WriteString(name() + pick(" += ", " -= ") + value() + "\n")
		case "set":
			code.WriteString(name() + " = " + value() + "\n")
		case "list":
			code.WriteString("l.append(" + value() + ")\n")
		case "alias":
			code.WriteString(pick("alias = l", "alias = list(l)", "l = [a]", "peek = lambda: b", "alias[0] = c", "l.reverse()", "l.sort()") + "\n")
		case "swap":
			code.WriteString("a, b = b, a\n")
		case "if":
			code.WriteString("if " + test() + inner(inLoop) + indent + "else" + inner(inLoop))
		case "for":
			code.WriteString("for " + pick("i", "c") + " in " + pick("range(2)", "[2, 5]", "[]", "l[:2]") + inner(true))
		case "while":
			code.WriteString(`while roll("d2") == 1` + inner(true))
		case "forever":
			code.WriteString("while True:\n" + indent + ` if roll("d2") == 1: break` + strings.TrimPrefix(inner(true), ":"))
		case "leave":
			code.WriteString("if " + test() + ": " + pick("break", "continue", "return "+result()) + "\n")
		}
	}
	if indent == "" {
		code.WriteString("return " + pick(`{"x": a, "y": b}`, `{"x": a - b, "y": c}`))
	}
	return code.String()
}

const helper = `
def help(l, n):
    for i in range(2):
        if roll("d2") == 1:
            return n + i
        l[0] += 1
    return len(l)
`

// exactMean sums a trial's first metric over its steps, and reports whether that ended.
func exactMean(trial rules.Trial, tally *rules.Tally) (mean float64, solved bool) {
	budget := rules.Budget(300_000)
	for chances := (map[rules.State]float64{trial.Start(): 1}); len(chances) > 0; {
		next := map[rules.State]float64{}
		for state, before := range chances {
			var after rules.State
			var done bool
			if solve.Enumerate(&budget, func(r rules.Roller) {
				tally.Reset()
				after, done = trial.Step(r, state, tally)
			}, func(chance float64) {
				if mean += before * chance * tally.Values[0].Float(); !done && before*chance >= rules.Negligible {
					next[after] += before * chance
				}
			}) != nil {
				return 0, false
			}
		}
		chances = next
	}
	return mean, true
}

func TestStepsKeepTheMeaningOfRandomFunctions(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		source := helper + experimentOf("a = 0\nb = 1\nc = 0\nl = [0]\nalias = l\npeek = lambda: c\n"+randomBlock(r, "", false))
		agree(r, source, 8)

		// A roll by another name is never made into a check, and Play takes no steps.
		stepped, tally, _ := setUp(source)
		plain, _, _ := setUp("throw = roll\n" + strings.ReplaceAll(source, "roll(", "throw("))
		got, solved := exactMean(stepped, tally)
		want := 0.0
		if solved && solve.Enumerate(new(rules.Budget(300_000)), func(r rules.Roller) {
			tally.Reset()
			plain.Play(r, plain.Start(), tally)
		}, func(chance float64) { want += chance * tally.Values[0].Float() }) == nil && math.Abs(got-want) > 1e-6 {
			r.Fatalf("the steps' mean is %v, and the plain function's %v:\n%s", got, want, source)
		}
	})
}

// Played whole, a trial stops only at its choices, and must make the same ones.
func TestRandomFunctionsChooseAlikeWholeAndInSteps(t *testing.T) {
	agree(t, `def f():
    total = 0
    while total < 30 and choose("go on", [False, True]):
        die = roll("d6")
        total = 0 if die == 1 else total + die
        if die == 1: break
    return {"x": total}
experiment(f, best = "x")`, 50)
	tried, solved := 0, 0
	property.Check(t, func(r *rapid.T) {
		tried++
		// An endless loop that keeps a count has no best play, and takes long to refuse.
		bounded := strings.NewReplacer(`while roll("d2") == 1`, `for _ in range(roll("d2"))`, "while True", "for _ in range(2)")
		parts := strings.Split(bounded.Replace(randomBlock(r, "", false)), "roll(")
		body := "a = roll('d2')\nb = pick('')\nc = 0\nl = [0]\nalias = l\npeek = lambda: c\n" + parts[0]
		for _, part := range parts[1:] {
			body += rapid.SampledFrom([]string{"roll(", "pick("}).Draw(r, "question") + part
		}
		source := "pick = lambda dice: choose('c', [1, 2])\n" + helper + strings.Replace(experimentOf(body), "experiment(f)", "experiment(f, best = 'x')", 1)
		if _, _, err := setUp(source); err == nil {
			agree(r, source, 8)
			solved++
		}
	})
	if 2*solved < tried {
		t.Errorf("only %d of %d functions had a best play", solved, tried)
	}
}

func TestWorkedFunctions(t *testing.T) {
	for source, want := range map[string]float64{
		experimentOf("hurt = 0\nfor i in range(3): hurt += roll('d6')\nhp = 10\ndef alive(): return hp > 0\nhp -= hurt\nreturn {'x': alive()}"): 0.375,
		experimentOf("r = roll('d100')\nreturn {'x': r <= 0.29 * 100}"):                                                                         0.29,
		experimentOf("return {'x': roll('d100') <= 0.29 * 100}"):                                                                                0.29,
		experimentOf("return {'x': -(roll('d2') > 1)}"):                                                                                         -0.5,
		experimentOf("return {'x': [roll('d6') for i in range(4)].count(1) >= 2}"):                                                              171.0 / 1296,
		experimentOf("l = [2, 3, 1]\nk = l.copy()\nl.sort()\nk.reverse()\nreturn {'x': l[2] + k[0]}"):                                           4,
		"k = knob('k', '2 * w + d1 - 1', '', of = 'w')\n" + experimentOf("return {'x': k(2.25)}"):                                               4.5,
		"k = knob('k', False, '', choices = [True, False])\n" + experimentOf("return {'x': 1 if k else 0}"):                                     0,
	} {
		trial, tally, err := setUp(source)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := exactMean(trial, tally); math.Abs(got-want) > 1e-9 {
			t.Errorf("got %v, want %v:\n%s", got, want, source)
		}
	}
}

// explore returns the number of states of a script, and of branches among them.
func explore(t *testing.T, source string) (states, branches int) {
	t.Helper()
	trial, tally, err := setUp(source)
	if err != nil {
		t.Fatal(err)
	}
	seen, budget := []rules.State{trial.Start()}, rules.Budget(1e6)
	for i := 0; i < len(seen); i++ {
		err := solve.Enumerate(&budget, func(r rules.Roller) {
			tally.Reset()
			if next, done := trial.Step(r, seen[i], tally); !done && !slices.Contains(seen, next) {
				seen = append(seen, next)
			}
		}, func(float64) { branches++ })
		if err != nil {
			t.Fatal(err)
		}
	}
	return len(seen), branches
}

func TestNaturalLoopsHaveFewStates(t *testing.T) {
	for _, c := range []struct {
		body             string
		states, branches int
	}{
		{`
weeks = 0
attempts = 0
while True:
    spent = roll("d10")
    weeks += spent
    attempts = attempts + 1
    print("week %d" % weeks)
    if roll("d100") <= 30:
        break
return {"weeks": weeks, "attempts": attempts}`, 3, 22},
		{`
misses = 0
while 15 > roll("d20") + 2:
    misses += 1
return {"tries": misses + 1}`, 2, 4},
		{`
hits = 0
for i in range(20):
    if roll("d100") >= 30:
        hits += 1
return {"hits": hits}`, 20, 40},
	} {
		if states, branches := explore(t, experimentOf(c.body)); states != c.states || branches != c.branches {
			t.Errorf("%d states and %d branches, want %d and %d:%s", states, branches, c.states, c.branches, c.body)
		}
	}
}

func TestDroppedBranchesPayForTheirWork(t *testing.T) {
	trial, tally, _ := setUp(experimentOf(`return {"x": sorted(range(50), key = lambda i: roll("d6") + len(list(range(40))))[0]}`))
	budget, runs := rules.Budget(100_000), 0
	err := solve.Enumerate(&budget, func(r rules.Roller) {
		runs++
		trial.Step(r, trial.Start(), tally)
	}, func(float64) {})
	if !errors.Is(err, rules.ErrTooLarge) || runs > 300 {
		t.Errorf("got %v after %d runs", err, runs)
	}
}

func TestChecksMeanWhatTheyCompare(t *testing.T) {
	for _, test := range []string{"R >= 3", "R > 3", "R < 3", "R <= 3", "R >= 2.5", "R > 2.5", "R < 2.5", "R <= 2.5", "3 < R", "3 >= R", "(1 + R) - 2 > 1", "5 - R > 2", "R + 0.1 >= 3.1", "R > 99"} {
		direct, tally, err := setUp(experimentOf(`return {"x": ` + strings.ReplaceAll(test, "R", `roll("d6")`) + "}"))
		saved, other, _ := setUp(experimentOf("r = roll(\"d6\")\nreturn {\"x\": " + strings.ReplaceAll(test, "R", "r") + "}"))
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(60) {
			direct.Play(newSeeded(seed, false), direct.Start(), tally)
			if saved.Play(newSeeded(seed, false), saved.Start(), other); tally.Values[0] != other.Values[0] {
				t.Fatalf("%s differs as a check", test)
			}
		}
	}
}

func TestAListOfDiceHasOnlyTheStatesThatCanBeTold(t *testing.T) {
	const eight = "[roll('d6') for _ in range(8)]"
	for body, most := range map[string]int{
		"return {'x': sum(" + eight + ")}":                                      150,
		"def throw(): return " + eight + "\nreturn {'x': sum(throw())}":         150,
		"l = []\nfor _ in range(8): l.append(roll('d6'))\nreturn {'x': sum(l)}": 150,
		"return {'x': sum(sorted(" + eight + ")[-3:])}":                         1800,
		"return {'x': len([d for d in " + eight + " if d > 4])}":                1800,
	} {
		if states, _ := explore(t, experimentOf(body)); states > most {
			t.Errorf("%s\nhas %d states, want up to %d", body, states, most)
		}
	}
}
