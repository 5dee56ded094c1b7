package sandbox

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
)

// forms lists the ways to write a value of each type, in which <type> stands for
// another. Those before the first with a < need nothing more. They keep clear of
// where the sandbox differs from Starlark on purpose: True as a number, rounding
// error, -0, an index that is out of range, and the functions that Starlark lacks.
var forms = map[string][]string{
	"int": {
		"0", "1", "-3", "7", "n", "2147483647", "-9223372036854775807", "(1 << 70)",
		"(<int> + <int>)", "(<int> - <int>)", "(<int> * <int>)", "(<int> // <int>)", "(<int> % <int>)", "(-<int>)", "(<int> & <int>)", "abs(<int>)",
		"len(<list>)", "len(<dict>)", "len(<text>)", "len(<range>)", "int(<float>)", "min(<int>, <int>)", "max(<list>)", "min(<range>)", "max(<list>, key = lambda i: i % 3)",
		"<list>[0]", "<list>[-1]", "<range>[1]", "<dict>[<key>]", "<dict>.get(<key>, <int>)", "l.pop()", "l.pop(<small>)", "<list>.index(<int>)", "<list>.index(<int>, <small>)",
		"d.pop(<key>, 0)", "d.setdefault(<key>, <int>)", "(<int> if <bool> else <int>)", "f(<int>)", "f(b = <int>, a = 1)", "f(*<list>)", "f(1, **{'b': <int>})",
	},
	"small": {"0", "1", "2", "-1", "-2", "5"},
	"float": {"0.5", "-2.0", "1.0", "(<float> + <small>)", "(<small> - <float>)", "(<float> * <float>)", "(<small> / 4)", "(<float> % 2)", "abs(<float>)", "max(<float>, -9)", "float(<small>)"},
	"bool": {
		"True", "(not <any>)", "(<int> < <int>)", "(<float> >= <small>)", "(<text> <= <text>)", "(<list> > <list>)", "(<key> == <key>)", "([<any>] != [<any>])", "(<dict> == <dict>)",
		"(<range> == <range>)", "(<int> in <list>)", "(<key> not in <dict>)", "(<small> in <range>)", "(<text> in <text>)", "any(<list>)", "all(<dict>)", "bool(<any>)",
		"(<bool> and <bool>)", "(<bool> or <bool>)", "<text>.startswith(<text>)",
	},
	"text": {
		"''", "'a'", "'fire'", "(<text> + <text>)", "('%dd6' % <int>)", "('%s %r' % (<any>, <any>))", "str(<any>)", "repr(<any>)", "type(<any>)", "<text>[<small>:<small>]", "<text>[::-2]",
		"<text>[0]", "(<text> * <small>)", "<text>.upper()", "'-'.join(<text>.split('i'))", "'{} {k}'.format(<any>, k = <any>)", "max(<text>, <text>)",
	},
	"key":   {"1", "1.0", "0.5", "'a'", "None", "(1, 'a')", "(1.0, 'a')", "17", "17.0", "<int>", "<text>", "(<key>, <key>)"},
	"range": {"range(3)", "range(0)", "range(<small>, <small>)", "range(<small>, <small>, <small>)", "<range>[<small>::<small>]"},
	"list": {
		"l", "[]", "[3, 1, 2, 1]", "[<int>, <int>]", "(<list> + <list>)", "(<list> * <small>)", "(<small> * <list>)", "<list>[<small>:]", "<list>[<small>:<small>:<small>]", "<list>[:<small>:-1]",
		"list(<range>)", "list(tuple(<list>))", "reversed(<list>)", "sorted(<list>)", "sorted(<list>, key = lambda i: (i % 2, -i % 3), reverse = <bool>)", "<dict>.values()",
		"[i + <int> for i in <list> if i != <int>]", "[i * j for i, j in enumerate(<list>, <small>)]", "[i - j for i, j in zip(<list>, <range>)]", "[v for _, v in <dict>.items()]",
	},
	"dict": {
		"d", "{}", "{i: i for i in range(20)}", "{<key>: <int>, 'other': <int>}", "dict(<dict>)", "dict([(<key>, <int>)], a = <int>)", "(<dict> | <dict>)", "{k: 1 for k in <dict>}", "{i: <int> for i in <list>}",
	},
	"any": {"None", "<int>", "<float>", "<text>", "<list>", "<dict>", "<key>", "<dict>.keys()"},
	"statement": {
		"pass", "n = <int>", "n += <int>", "l = <list>", "d = <dict>", "l += <list>", "l.append(<int>)", "l.extend(<range>)", "l.insert(<small>, <int>)", "l.remove(<int>)", "l[0] = <int>", "l[1] -= <int>",
		"l.clear()", "d[<key>] = <int>", "d[<key>] += 1", "d.update(<dict>)", "e = d\n e |= <dict>", "d.pop(<key>)", "d.clear()", "out.append(d.popitem())", "out.append(<any>)", "out.append(<bool>)",
		"out.append(sorted([(<float>, <text>), (<small>, <text>)]))", "a, n = <list>", "add = l.append\n add(<int>)", "for n in <list>:\n  out.append(<int>)", "for k in d:\n  d[<key>] = 1",
	},
}

var blank = regexp.MustCompile(`<[a-z]+>`)

func write(t *rapid.T, kind string, depth int) string {
	choices := forms[kind]
	for i := 0; depth == 0 && i < len(choices); i++ {
		if blank.MatchString(choices[i]) {
			choices = choices[:i]
		}
	}
	return blank.ReplaceAllStringFunc(rapid.SampledFrom(choices).Draw(t, kind), func(inner string) string {
		return write(t, strings.Trim(inner, "<>"), depth-1)
	})
}

func randomProgram(t *rapid.T) string {
	var body string
	for range rapid.IntRange(1, 4).Draw(t, "statements") {
		body += " " + write(t, "statement", rapid.IntRange(1, 3).Draw(t, "depth")) + "\n"
	}
	return fmt.Sprintf("def f(a, b = 2): return a - b\ndef g():\n n, l, d, out = 4, [5, 1, 7], {1: 2, 'a': 3}, []\n%s out.append(%s)\n return n, l, d, out\nx = g()",
		body, write(t, rapid.SampledFrom([]string{"int", "float", "bool", "text", "list", "dict"}).Draw(t, "last"), 2))
}

func TestARunInReusedMemoryGivesWhatOneOnTheHeapDoes(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		source := randomProgram(r)
		thread, globals := run(t, source)
		for i := 0; i < 3 && globals != nil; i++ {
			var again Value
			err := thread.Run(func() (err error) {
				again, err = thread.Start(globals["g"].Function())
				return err
			})
			if err != nil || again.String() != globals["x"].String() {
				r.Fatalf("%s\ngives %v and %v on run %d, want %v", source, again, err, i, globals["x"])
			}
		}
	})
}

func TestRandomCodeMeansWhatItDoesInStarlark(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		for range 10 {
			source := randomProgram(r)
			if got, want := resultOf(t, source, true), resultOf(t, source, false); got != want {
				r.Fatalf("%s\ngives %s, want %s", source, got, want)
			}
		}
	})
}
