package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/property"
)

func mustCompile(tb testing.TB, text string, vars ...string) *Formula {
	tb.Helper()
	f, err := Compile(text, Spec{Name: "knob", Vars: vars, Constants: map[string]float64{"k": -2.5}, Dice: true})
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"010": 10, "010 + level": 13, "1_000 × LEVEL": 3000, "10 − level": 7, "1e2 / 8": 12.5, "level\n+ 1": 4,
		"[2, 3, 5][level - 1]": 5, "[2, 3, 5][level / 2]": 3, "[2, 3, 5][-1]": 5, "{3: 7}[level]": 7,
		"round(2.5)": 3, "round(-2.5)": -2, "round(1.005, 2)": 1.01, "floor(0.29 * 100)": 29, "ceil(0.1 * 3 * 10)": 3,
		"1 // 0.1": 10, "-7 // 2": -4, "pow(level, 2)": 9, "sqrt(16)": 4, "log(8, 2)": 3, "sum([1, 2, level])": 6,
		"5 * (level > 2)": 5, "1 IF level ≥ 3 ELSE 0": 1, "true": 1, "2 - k": 4.5, "int(int / 2)": 8, "max(1, level, 2)": 3,
	} {
		if got := mustCompile(t, text, "level", "int").Number(3, 17); got != want {
			t.Errorf("%q = %g, want %g", text, got, want)
		}
	}
}

func TestWholeRoundsDownPastFloatError(t *testing.T) {
	for text, want := range map[string]int{"0.29 * x": 29, "x / 3": 33, "-x / 3": -34, "2.9 + 0": 2, "0.57 * 100": 57} {
		if got := mustCompile(t, text, "x").Whole(100); got != want {
			t.Errorf("%q = %d, want %d", text, got, want)
		}
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]float64{"010": 10, "+3": 3, "1e6": 1e6, "1_000": 1000, "−2.5": -2.5, ".5": 0.5} {
		if got, ok := ParseNumber(text); !ok || got != want {
			t.Errorf("%q = %g, %v, want %g", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "nan", "inf", "1e999", "0x10", "0x1p2", "1,000", "1 2", "_1", "--1", "d6"} {
		if got, ok := ParseNumber(text); ok {
			t.Errorf("%q = %g, want no number", text, got)
		}
	}
}

func TestCompileExplainsMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"10 * stgae": `column 6: unknown name "stgae"; did you mean "stage"? (the variables are stage)`,
		"stage^2":    "pow(x, 2)", "stage**2": "pow(x, 2)", "2stage": "write * to multiply", "2(stage)": "write * to multiply",
		"stage +": "stops too soon", "stage = 1": "write ==", "1,5": "one number", "1 # note": "no meaning", "": "empty",
		"2 × d6": "column 5: dice are not allowed", "101": "from 0 to 100", "50 * 3": "from 0 to 100", "1/0": "division by zero",
		"()": "a tuple", "[1]": "a list, not a number", "max(range(2000000000))": "1 million items", "[0] * 1000000000": "1 million items",
		"len([0 for a in range(9999) for b in range(9999) if a < 0])": "10 million steps",
		"(lambda f: f(f))(lambda f: f(f))":                            "nested over 200",
		"pow(10, 400)":                                                "no finite value", strings.Repeat("1+", 2001): "4,000 characters",
	} {
		_, err := Compile(text, Spec{Name: "knob", Vars: []string{"stage"}, Max: 100})
		if err == nil || !strings.HasPrefix(err.Error(), "knob: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestCompileChecksEveryRoll(t *testing.T) {
	for _, text := range []string{"d6 - 2", "6 // (d6 - 1)", "d200", "3d6 * 6"} {
		if _, err := Compile(text, Spec{Dice: true, Max: 100}); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestFailuresNameTheArguments(t *testing.T) {
	for text, want := range map[string]string{
		"10 // level":          `knob: "10 // level" fails when level = 0: floored division by zero`,
		"[1, 2][level - 1]":    "index -1 is out of range",
		"level - 1":            "-1 is out of range",
		"d(level)":             "d0 needs at least 1 side",
		"d6 + 200 + level":     "out of range",
		"d(level + 200) + 100": "out of range",
	} {
		f, err := Compile(text, Spec{Name: "knob", Vars: []string{"unread", "level"}, Dice: true, Max: 100})
		if err != nil {
			t.Fatal(err)
		}
		for name, use := range map[string]func(){
			"Roll": func() { f.Dice(9, 0).Roll(newSource()) }, "Odds": func() { _, _ = f.Dice(9, 0).Odds() },
		} {
			if err := fault.Catch(use); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s of %q: got %v, want %q", name, text, err, want)
			}
		}
	}
}

func TestDiceAreAsSimpleAsTheArgumentsAllow(t *testing.T) {
	f := mustCompile(t, "reach if offer == 1 else d(reach)", "reach", "offer", "unread")
	if n, fixed := f.Dice(4, 1, 0).Fixed(); !fixed || n != 4 || f.Dice(4, 2, 0).Sides() != 4 {
		t.Errorf("got %v and %v, want 4 and d4", f.Dice(4, 1, 0), f.Dice(4, 2, 0))
	}
	if first := f.Dice(5, 2, 0); first != f.Dice(5, 2, 0) || !f.Rolls() || !f.Reads("offer") || f.Reads("unread") {
		t.Error("the formula misdescribes itself")
	}
	for text, want := range map[string]string{"(n)d6": "3d6", "n d(n * 2)kh(n - 1)": "3d6kh2", "max(n, 5)d10cs>=(n)": "5d10cs>=3", "4DF": "4dF", "1d20": "d20"} {
		if got := mustCompile(t, text, "n").Dice(3).String(); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestOdds(t *testing.T) {
	for text, want := range map[string]float64{
		"1D10 − 1": 4.5, "max(1, d10 - 2)": 3.8, "d6/2": 1.75, "3d6 > 10": 0.5, "d6 != 6": 5.0 / 6, "d6 - d6": 0, "7": 7,
		"(d4)d6": 8.75, "d(d4)": 1.75, "d10+d10*10": 60.5, "d6 if d2 == 1 else 0": 1.75, "d6 > 3 and d6 > 3": 0.25,
		"sum([d6 for i in range(3)])": 10.5, "sorted([d6, d6, d6])[1]": 3.5, "len([d2] * d3)": 2,
		"10d6+10d8+10d10+10d12+d20": 210.5, "max(d100,d100,d100,d100)": 80.4966667, "100d20+100d12": 1700,
		"d6" + strings.Repeat("+d6", 149): 525,
	} {
		values, chances, err := Odds(text)
		total, mean := 0.0, 0.0
		for i, value := range values {
			total, mean = total+chances[i], mean+value*chances[i]
		}
		if err != nil || math.Abs(total-1) > 1e-10 || math.Abs(mean-want) > 1e-10*max(1, want) {
			t.Errorf("%.40s: total %g, mean %.12g, %v; want a mean of %g", text, total, mean, err, want)
		}
	}
	for _, text := range []string{"d1000000*d1000000", "sorted([d100,d100,d100,d100,d100])[2]", "10000d10000"} {
		if _, _, err := Odds(text); err == nil || !strings.Contains(err.Error(), "too large to solve exactly: the limit") {
			t.Errorf("%s: got %v, want the limit", text, err)
		}
	}
}

type source struct {
	*rand.Rand
	thrown int
}

func newSource() *source { return &source{Rand: rand.New(rand.NewPCG(1, 2))} }

func (s *source) Die(sides int) int {
	s.thrown++
	return 1 + s.IntN(sides)
}

func TestRollsAreTheSameWhateverIsRemembered(t *testing.T) {
	const text = "(d3)d6! + (d100 if d2 == 1 else level) // 2"
	warm, cold := mustCompile(t, text, "level"), mustCompile(t, text, "level")
	cold.room = 0
	a, b := newSource(), newSource()
	for range 5000 {
		if x, y := warm.Dice(3).Roll(a), cold.Dice(3).Roll(b); x != y || a.thrown != b.thrown {
			t.Fatalf("rolled %d after %d dice, but %d after %d without a memory", x, a.thrown, y, b.thrown)
		}
	}
}

func TestRollsFollowTheOdds(t *testing.T) {
	const rolls = 40_000
	d, src, counts := mustCompile(t, "max(level, 2d6 - d4) / 2", "level").Dice(1), newSource(), map[int]float64{}
	for range rolls {
		counts[d.Roll(src)]++
	}
	odds, err := d.Odds()
	if err != nil || len(odds.Values) != len(counts) {
		t.Fatal(odds.Values, counts, err)
	}
	for i, value := range odds.Values {
		if want := rolls * odds.Chances[i]; math.Abs(counts[value]-want) > 4*math.Sqrt(want) {
			t.Errorf("rolled %d %g times, want about %.0f", value, counts[value], want)
		}
	}
}

func TestMemoAgreesWithArithmetic(t *testing.T) {
	f := mustCompile(t, "a * 1000 + b", "a", "b")
	property.Check(t, func(r *rapid.T) {
		a, b := rapid.IntRange(-5, 5).Draw(r, "a"), rapid.IntRange(-20, 20).Draw(r, "b")
		if f.Whole(a, b) != a*1000+b || f.Number(float64(a), float64(b)/4) != float64(a*1000)+float64(b)/4 {
			r.Fatal("wrong result")
		}
	})
	for a := range maxMemo {
		if f.Whole(a, 1) != a*1000+1 || len(f.wholes.slots) > maxMemo {
			t.Fatalf("wrong result or too many slots at %d", a)
		}
	}
}

func TestHitsDoNotAllocate(t *testing.T) {
	f, g, src := mustCompile(t, "a * 2", "a"), mustCompile(t, "d2 + a", "a"), newSource()
	use := func() { f.Whole(1); f.Number(1.5); g.Dice(1).Roll(src) }
	for range 50 {
		use()
	}
	if n := testing.AllocsPerRun(100, use); n > 0 {
		t.Errorf("%g allocations", n)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{"max(1, d10 - x // 50)", "(x)d(x)kh(2)!", "[1,2][x] if 3d6 > 10 else 010", "2d6ro<=2 − ½", "[d4 for i in range(x)][0]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := Compile(text, Spec{Vars: []string{"x"}, Dice: true, Min: -50, Max: 50})
		if err != nil {
			return
		}
		_ = fault.Catch(func() {
			if n := formula.Dice(2).Roll(newSource()); n < -50 || n > 50 {
				t.Errorf("%q gave %d", text, n)
			}
		})
	})
}

func BenchmarkWhole(b *testing.B) {
	f := mustCompile(b, "10 * stage", "stage")
	for i := range b.N {
		f.Whole(i & 7)
	}
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		mustCompile(b, "max(1, d10 - languages // 50)", "languages")
	}
}

// cycle is a Source that costs next to nothing.
type cycle struct{ n int }

func (c *cycle) Die(int) int {
	c.n++
	return 1 + c.n&7
}

func BenchmarkRoll(b *testing.B) {
	d, src := mustCompile(b, "max(1, d10 - x)", "x").Dice(2), new(cycle)
	for range b.N {
		d.Roll(src)
	}
}

func TestRepeatedDiceAreSolvedApart(t *testing.T) {
	for text, want := range map[string]float64{
		"sum([d6 for i in range(9)])":                                                           31.5,
		"sum([d(i) + i for i in range(1, 21)])":                                                 325,
		"len([i for i in range(30) if d6 > 4])":                                                 10,
		"sum([i for i in range(20) if d2 == 1])":                                                95,
		"min([d2 for i in range(d2 + 20)])":                                                     1 + 0.75/(1<<21),
		"sum([max([d2 for j in range(i)]) for i in [1, 2]])":                                    3.25,
		"max([4d6kh3 for i in range(6)]) - max(4d6kh3, 4d6kh3, 4d6kh3, 4d6kh3, 4d6kh3, 4d6kh3)": 0,
	} {
		values, chances, err := Odds(text)
		mean := 0.0
		for i, value := range values {
			mean += value * chances[i]
		}
		if err != nil || math.Abs(mean-want) > 1e-9 {
			t.Errorf("%s has a mean of %v, want %v (%v)", text, mean, want, err)
		}
	}
	if _, _, err := Odds("2d6+str"); err == nil || !strings.Contains(err.Error(), `unknown name "str" (`) {
		t.Errorf("2d6+str: got %v", err)
	}
}

func TestAFormulaIsTheSameWhateverWasCompiledBefore(t *testing.T) {
	outcome := func(text string, spec Spec) (got string) {
		err := fault.Catch(func() {
			f, err := Compile(text, spec)
			if err != nil {
				fault.Raise(err)
			}
			got = fmt.Sprint(f.Dice([]int{3, 5}[:len(spec.Vars)]...).Roll(newSource()), f.Reads("a"), f.Reads("b"))
		})
		return fmt.Sprint(got, err)
	}
	property.Check(t, func(r *rapid.T) {
		for range 8 {
			text := rapid.SampledFrom([]string{"a - b", "a * c", "d(a) + c", "d6 + b"}).Draw(r, "text")
			spec := Spec{
				Vars:      rapid.SampledFrom([][]string{{"a", "b"}, {"b", "a"}, {"a"}, {"c", "a"}}).Draw(r, "variables"),
				Constants: rapid.SampledFrom([]map[string]float64{nil, {"c": 2}, {"c": 7}, {"b": 1, "c": 2}}).Draw(r, "constants"),
				Dice:      rapid.Bool().Draw(r, "dice"),
			}
			got, kept := outcome(text, spec), templates.byKey
			templates.byKey = nil
			want := outcome(text, spec)
			if templates.byKey = kept; got != want {
				r.Fatalf("%s with %+v gives %s, and afresh %s", text, spec, got, want)
			}
		}
	})
}
