package sandbox

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
)

func wantValues(t *testing.T, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		if got := resultOf(t, "n = 0.29 * 100\nx = "+source, true); got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
}

func TestEqualNumbersAreEqualEverywhere(t *testing.T) {
	wantValues(t, map[string]string{
		"{1: 10}.get(True, 0), {True: 10}[1.0], [True] == [1], (0, 1) < (False, 2)":   "(10, 10, True, True)",
		"len({n > 0: 1, (n > 0) + 0: 1}), True in range(2), 2.5 in range(5)":          "(1, True, False)",
		"'%dd1' % n, '%s' % n, '{:d}'.format(n), str(0.1 + 0.2), int(n)":              `("29d1", "29.0", "29", "0.3", 29)`,
		"n in range(29, 31), n % 1, {29: 1}[n], len(range(n)), len([0] * n), n & 1":   "(True, 0.0, 1, 29, 29, 1)",
		"1.0 // 0.1, 1.0 % 0.1, 1.05 % 0.1, -1.05 // 0.1, -1.05 % 0.1, 1 % (1 / 3)":   "(10, 0.0, 0.05, -11, 0.05, 0.0)",
		"0.3 - 0.1 - 0.2, bool(0.1 + 0.2 - 0.3), sqrt(0.3 - 0.1 - 0.2), log(1e3, 10)": "(0.0, False, 0, 3)",
		"1000 - 999.9, sqrt(2) * sqrt(2), 1e7 / 3 * 3, sum([0.1] * 1000)":             "(0.1, 2.0, 1e+07, 100.0)",
		"1e-20 > 0, 1e-20 + 1e-20, 1 + 1e-12 > 1, 1e14 + 0.5 > 1e14, floor(-1e-11)":   "(True, 2e-20, True, True, -1)",
		"pow(7, 20) % 10, floor(pow(7, 30)) % 10, pow(2.0, 70) == 1 << 70":            "(1, 9, True)",
		"True & False, True | False, max(True, False), 7 % True":                      "(False, True, True, 0)",
		"pow(10, 400)": "an error",
	})
}

func TestAWholeLessItsPartsIsNothing(t *testing.T) {
	const source = `
def casts(mana, cost, goes_on):
 n = 0
 while goes_on(mana, cost) and mana > -cost:
  mana, n = mana - cost, n + 1
 return n
tests = [lambda mana, cost: mana > 0, lambda mana, cost: mana >= cost, lambda mana, cost: mana]
x = [(m, n) for m in [1, 7, 20] for n in range(1, 120) for test in tests if casts(m, m / n, test) != n]
x += [n for n in [7, 1000, 9999] if casts(0.07 * n, 0.07, tests[0]) != n]`
	if got := resultOf(t, source, true); got != "[]" {
		t.Errorf("the wrong number of casts for %s", got)
	}
}

// fraction writes some arithmetic, and works it out exactly.
func fraction(t *rapid.T, depth int) (string, *big.Rat) {
	if depth == 0 {
		above, below := rapid.Int64Range(-12, 12).Draw(t, "above"), rapid.SampledFrom([]int64{1, 2, 3, 7, 10}).Draw(t, "below")
		return fmt.Sprintf("(%d / %d)", above, below), big.NewRat(above, below)
	}
	left, x := fraction(t, depth-1)
	right, y := fraction(t, 0)
	op := rapid.SampledFrom([]string{"+", "-", "*"}).Draw(t, "operator")
	map[string]func(x, y *big.Rat) *big.Rat{"+": x.Add, "-": x.Sub, "*": x.Mul}[op](x, y)
	return "(" + left + op + right + ")", x
}

func TestArithmeticOnFractionsGivesWhatExactArithmeticDoes(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		worked, exact := fraction(r, 3)
		floor := new(big.Int).Div(exact.Num(), exact.Denom())
		source := fmt.Sprintf(`a, b, whole = %s, %s, %s
many = {i + 0.123: 0 for i in range(20)} | {b: 1, (b, 1): 1}
x = all([a == b, a - b == 0, not a < b, [a] == [b], a in [b], a in {b: 1}, a in many, (a, 1) in many,
 floor(a) == whole, a // 1 == whole, a %% 1 == b - whole, (a in range(-99999, 99999)) == (b == whole),
 sorted([(a, 0), (b, 1), (a, 2)]) == [(b, 0), (b, 1), (b, 2)], max([0, 1], key = lambda i: [a, b][i]) == 0])`, worked, exact, floor)
		if got := resultOf(t, source, true); got != "True" {
			r.Fatalf("%s\ngives %s", source, got)
		}
	})
}

// The wanted values are CPython's.
func TestFormatsAndFunctionsAreAsInPython(t *testing.T) {
	wantValues(t, map[string]string{
		"'%.1f|%5.2f|%-5d|%05d|%+d|%3s|%.2s|%g|%e|%.0f%%' % (2.55, 1, 3, -42, 2, 'a', 'abc', 1 / 3, 1500, 2.5)":            `"2.5| 1.00|3    |-0042|+2|  a|ab|0.333333|1.500000e+03|2%"`,
		"'{:.1f}|{:5}|{:5}|{:*^6}|{:+d}|{:03}|{:,}|{:.0%}|{:.3}'.format(2.25, 1, 'a', 'ab', 2, -7, 1234567, 0.256, 1 / 3)": `"2.2|    1|a    |**ab**|+2|-07|1,234,567|26%|0.333"`,
		"'{} {:d} {x:>4.1f}'.format(True, True, x = 2), '%d %i' % (-2.7, True), '%dd%d' % (2, 6)":                          `("True 1  2.0", "-2 1", "2d6")`,
		"sum([1, 2], 10), sum([], start = 0.5), sum([[1], [2]], []), sum(range(3), True)":                                  "(13, 0.5, [1, 2], 4)",
		"min([], default = 0), max([], key = abs, default = None), max([1, -2], default = 0, key = abs)":                   "(0, None, -2)",
	})
	for _, source := range []string{"'%d' % 'a'", "'%d %d' % 1", "'%d' % (1, 2)", "'50%' % ()", "'%%d' % (1, 2)", "'{'.format()", "'{} {}'.format(1)", "'{:q}'.format(1)", "'%99999999999999999999d' % 1"} {
		wantValues(t, map[string]string{source: "an error"})
	}
}

func FuzzFormats(f *testing.F) {
	f.Add("%-05.1f %(a)s %%", 1.5)
	f.Add("{0!r:*^+05,.1f} {{}} {:c}", -1e300)
	f.Fuzz(func(t *testing.T, format string, x float64) {
		thread := NewThread(nil)
		for _, value := range []Value{Float(x), FromNumber(x), Text(format), None} {
			_, _ = formatText(thread, []Value{Text(format), value}, nil)
			plain, err := thread.interpolate(format, value)
			if quick := thread.plainFormat(Text(format), value); quick.Given() && (err != nil || quick.text != plain.text) {
				t.Errorf("%q gives %s the quick way, and otherwise %s, %v", format, quick, plain, err)
			}
		}
	})
}

func TestEveryOpcodeHasAFuture(t *testing.T) {
	futureOf := func(op opcode) (failure any) {
		defer func() { failure = recover() }()
		blank := future{uses: make([]use, 1)}
		c := &code{instructions: []instruction{{op: op}}, registers: 1, lists: [][]operand{nil}, calls: []call{{}}, futures: []future{blank, blank}}
		c.before(0)
		return nil
	}
	for op := range opcodes {
		if failure := futureOf(op); failure != nil {
			t.Error(failure)
		}
	}
	if failure := futureOf(opcodes); !strings.Contains(fmt.Sprint(failure), "not known") {
		t.Errorf("an unknown opcode gives %v", failure)
	}
}
