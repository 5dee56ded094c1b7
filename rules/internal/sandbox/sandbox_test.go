package sandbox

import (
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// run runs a program here, and returns its globals, or nil if it fails.
func run(t *testing.T, source string) (*Thread, map[string]Value) {
	t.Helper()
	file, err := Dialect().Parse("test.star", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	program, err := Compile(file, Builtins(), nil)
	if err != nil {
		return nil, nil
	}
	thread, globals := NewThread(nil), map[string]Value{}
	if thread.Run(func() error {
		module, err := thread.Init(program)
		module.Globals(func(name string, value Value) { globals[name] = value })
		return err
	}) != nil {
		return nil, nil
	}
	return thread, globals
}

// resultOf runs a program here, or with Starlark's own interpreter, and returns its x.
func resultOf(t *testing.T, source string, here bool) string {
	t.Helper()
	if !here {
		if globals, err := starlark.ExecFileOptions(Dialect(), new(starlark.Thread), "test.star", source, nil); err == nil {
			return strings.ReplaceAll(globals["x"].String(), "-0.0", "0.0")
		}
	} else if _, globals := run(t, source); globals != nil {
		return globals["x"].String()
	}
	return "an error"
}

func TestCodeMeansWhatItDoesInStarlark(t *testing.T) {
	for _, source := range []string{
		"x = 7\nx -= 1\nx *= 5\nx //= 4\nx %= 5\nx <<= 3\nx >>= 1\nx |= 3\nx &= 14\nx /= 4",
		"def f():\n fs = []\n for i in range(3):\n  fs.append(lambda: i)\n i = 7\n return [g() for g in fs]\nx = f()",
		"def f(n):\n def g():\n  return lambda: n + m\n m = 2\n return g()\nx = f(1)(), f(5)()",
		"def f(a, *, b, c = 3): return a, b, c\nx = f(1, b = 2), f(c = 0, b = 1, a = 2)",
		"def f(a, b):\n a, b = b, a\n c = a\n a = a + 1 if c else b\n return a, b, c, a and b, not a or b\nx = f(1, 0), f(0, 2)",
		"def f():\n out = []\n for i in range(5):\n  for j in [1, 2]:\n   if i == 1: continue\n   if i == 3: break\n   if i == 4: return out\n   out += [(i, j)]\nx = f()",
		"def f(l):\n for i in l:\n  return i\nl = [1]\nf(l)\nl.append(2)\nx = l",
		"def f(n): return 1 if n < 2 else n * f(n - 1)\nx = f(25), -7 // 2, -7 % 3, 7 / 2, 1 << 40",
		"l = list(range(7))\nx = l[::-1], l[5:1:-2], l[-3:], l[:-9], l[9:], 'abc'[::-1], list(range(9)[1::3]), range(1, 10, 2), (1, 2)[:1]",
		"l = [1]\nfor i in l: l.append(i)\nx = l",
		"def f():\n if False: y = 1\n return y\nx = f()",
		"x = {1: 2, 1: 3}",
		"a = {1: 2}\nb = a\na |= {3: 4}\nl = [{}]\nc = l[0]\nl[0] |= a\nx = b, c",
		"x = '%s %r %s' % (True, False, None), '%s' % True, '%(a)s' % {'a': 1}, '%s' % [1], '%x %o %c' % (255, 8, 65), '{1}{0}{{}}{0!r}'.format('a', 2)",
		"a, b = [1, 2, 3]\nx = a",
		"def f(a): return a\nx = f(1, a = 2)",
		"d = {i: i for i in range(40)}\nd.pop(3)\nd[3.0] = 'last'\nx = d[39], d[3], [e['b'] for e in [{'a': 1, 'b': 2}, {'b': 3}, {'b': 4, 'a': 5}]]",
		"l = [1]\nl.append(l)\nx = l, {'k': l}",
		"a = [1]\nb = a\na += (2, 3)\nx = b",
		"calls = []\ndef i():\n calls.append(1)\n return 0\na = [[1]]\na[i()][i()] += 2\nx = (a, calls)",
		"a = {}\nk = (1, 2)\na[k], (b, c) = 3, [4, 5]\nx = {key: v + b for key, v in a.items() if key not in [c]}",
		"def f(a, b = 1 + 1, *rest, **named): return a, b, rest, named\nx = f(*[1, 2, 3], **{'k': 4}), f(0), f(a = 2 * 2)",
		"x = sorted([3, 1, 2], key = lambda n: -n)[::2], [1, 2][-1], 'abc'[1], 0 and 1 // 0, 1 or 1 // 0",
		"x = '%d and %s' % (1, 'b'), '{} {n}'.format(1, n = 2), '-'.join('a b'.split()), 'ab' * 2, 'a%db' % -3, '%s' % 4, '%d%%' % 5, max([1, 5], key = abs)",
	} {
		if got, want := resultOf(t, source, true), resultOf(t, source, false); got != want {
			t.Errorf("%s\ngives %s, want %s", source, got, want)
		}
	}
}

func TestALargeFunctionCannotNestUntilItsFramesFillMemory(t *testing.T) {
	for lines, want := range map[int]string{1000: "150", 20_000: "an error"} {
		source := "def f(n):\n" + strings.Repeat(" m = n\n", lines) + " return n and 1 + f(n - 1)\nx = f(150)"
		if got := resultOf(t, source, true); got != want {
			t.Errorf("a function of %d lines gives %s, want %s", lines, got, want)
		}
	}
}

func TestKeysOfASortArePaidFor(t *testing.T) {
	source := "def tower():\n l = [1]\n for _ in range(60): l = [l, l]\n return l\nx = sorted([1, 2], key = lambda _: tower())"
	if got := resultOf(t, source, true); got != "an error" {
		t.Errorf("keys of 2 to the 60 items were compared, to give %s", got)
	}
}

func TestAnOperationPaysBeforeItAllocates(t *testing.T) {
	if _, err := NewThread(nil).Operate(syntax.STAR, Int(int(1e9)), Text("ab")); err == nil {
		t.Error("a 2 GB text was made")
	}
}
