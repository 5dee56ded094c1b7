package sandbox

import (
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func resultOf(t *testing.T, source string, guard bool) string {
	t.Helper()
	file, err := Dialect().Parse("test.star", source, 0)
	names, thread := starlark.StringDict{}, NewThread()
	if err == nil && guard {
		names = Builtins()
		file.Stmts, err = GuardBlock(file.Stmts)
	}
	if err != nil {
		t.Fatal(err)
	}
	program, err := starlark.FileProgram(file, names.Has)
	if err != nil {
		t.Fatal(err)
	}
	Refill(thread)
	globals, err := program.Init(thread, names)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return globals["x"].String()
}

func TestGuardsKeepStarlarksMeaning(t *testing.T) {
	for _, source := range []string{
		"x = 7\nx -= 1\nx *= 5\nx //= 4\nx %= 5\nx <<= 3\nx >>= 1\nx |= 3\nx &= 14\nx /= 4",
		"a = [1]\nb = a\na += (2, 3)\nx = b",
		"calls = []\ndef i():\n calls.append(1)\n return 0\na = [[1]]\na[i()][i()] += 2\nx = (a, calls)",
		"a = {}\nk = (1, 2)\na[k], (b, c) = 3, [4, 5]\nx = {key: v + b for key, v in a.items() if key not in [c]}",
		"def f(a, b = 1 + 1, *rest, **named): return a, b, rest, named\nx = f(*[1, 2, 3], **{'k': 4}), f(0), f(a = 2 * 2)",
		"x = sorted([3, 1, 2], key = lambda n: -n)[::2], [1, 2][-1], 'abc'[1], 0 and 1 // 0, 1 or 1 // 0",
		"x = '%d and %s' % (1, 'b'), '{} {n}'.format(1, n = 2), '-'.join('a b'.split()), 'ab' * 2, max([1, 5], key = abs)",
	} {
		if got, want := resultOf(t, source, true), resultOf(t, source, false); got != want {
			t.Errorf("%s\ngives %s, want %s", source, got, want)
		}
	}
}

func TestNoFunctionOfStarlarksGoesUnguarded(t *testing.T) {
	free := map[string]bool{"None": true, "True": true, "False": true, "len": true, "range": true, "bool": true, "type": true}
	names := Builtins()
	for name := range starlark.Universe {
		if names.Has(name) == free[name] {
			t.Errorf("%s: guarded is %v", name, names.Has(name))
		}
	}
	if _, err := Operate(NewThread(), syntax.STAR, starlark.MakeInt(1e9), starlark.String("ab")); err == nil {
		t.Error("a 2 GB text was made")
	}
}
