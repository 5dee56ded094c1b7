package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// mistake is an error in a script, with its place and the line it is on.
type mistake struct {
	text  string
	cause error
}

func (m *mistake) Error() string { return m.text }
func (m *mistake) Unwrap() error { return m.cause }

func (s *script) errorAt(pos syntax.Position, message string) *mistake {
	const longest = 200
	lines := strings.Split(fmt.Sprintf("%s: %.2000s", pos, message), "\n")
	if n := int(pos.Line); n >= 1 && n <= len(s.lines) {
		lines = append(lines, fmt.Sprintf("    %.*s", longest, strings.TrimSpace(s.lines[n-1])))
	}
	for i, line := range lines {
		lines[i] = fault.Printable(line)
	}
	return &mistake{text: strings.Join(lines, "\n")}
}

// explain places each error found while compiling.
func (s *script) explain(err error) error {
	names := strings.Fields(apiNames)
	for _, statement := range s.outline {
		names = append(append(names, statement.binds...), statement.locals...)
	}
	problems := sandbox.Problems(err, names)
	slices.SortStableFunc(problems, func(a, b sandbox.Problem) int { return int(a.Pos.Line - b.Pos.Line) })
	var errs []error
	seen := map[string]bool{} // a function cut into steps repeats its mistakes
	for _, p := range problems {
		if e := s.errorAt(p.Pos, p.Message+s.hint(p.Pos, p.Message)); !seen[e.text] {
			seen[e.text], errs = true, append(errs, e)
		}
	}
	return errors.Join(errs...)
}

// trace returns an error from running code, with the calls that led to it.
func (s *script) trace(err error) error {
	failed, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	frames := slices.DeleteFunc(slices.Clone(failed.CallStack), func(f starlark.CallFrame) bool { return f.Pos.Filename() != s.path })
	if len(frames) == 0 {
		return err
	}
	slices.Reverse(frames)
	message := sandbox.Reason(err)
	e := s.errorAt(frames[0].Pos, message+s.hint(frames[0].Pos, message))
	e.cause = err
	const shown = 6 // of a long chain: the innermost calls, and the outermost
	for i, frame := range frames {
		name, _, _ := strings.Cut(frame.Name, hidden)
		switch {
		case name == "<toplevel>":
		case i == len(frames)-1:
			e.text += "\n  in " + name
		case i < shown || i == len(frames)-2:
			e.text += fmt.Sprintf("\n  in %s, called from %s", name, frames[i+1].Pos)
		case i == shown:
			e.text += fmt.Sprintf("\n  ... and %d more calls", len(frames)-2-shown)
		}
	}
	return e
}

// hint returns advice for the mistakes that people bring from Python.
func (s *script) hint(pos syntax.Position, message string) string {
	line := ""
	if n := int(pos.Line); n >= 1 && n <= len(s.lines) {
		line = s.lines[n-1]
	}
	for _, h := range []struct{ message, line, advice string }{
		{"got ", "**", sandbox.PowerHint},
		{"got ", "import ", "a script imports nothing; roll, floor, ceil, round, pow and sqrt are built in"},
		{"got ", `f"`, `there are no f-strings; write "d%d" % sides`},
		{"got ", " is ", `write == or != in place of "is"`},
		{"got ", "global ", "a function cannot change a top-level name; keep what changes in a local, or on the caster"},
		{"unexpected", "“", `a script needs straight quotes ("), which a word processor turns into curly ones`},
		{"unexpected", "‘", `a script needs straight quotes ('), which a word processor turns into curly ones`},
		{"sort", ".sort(", "write x = sorted(x)"},
		{`the caster has no "level"`, "", "its experience level is caster.stage"},
		{"got '='", "", "write == to compare two values"},
		{"got for", "", "put square brackets round it, as in sum([x for x in list])"},
		{"got identifier", "roll(", `dice go in quotes, as in roll("2d6")`},
		{`unknown name "d`, "roll(d", `dice go in quotes, as in roll("d20")`},
		{"does not associate", "", `write "a < b and b < c"`},
		{"frozen", "", "what the top level makes never changes, so that no trial affects another; copy it first, as in list(x)"},
		{"local variable", "", "give it a value first; assigning a name anywhere in a function makes it that function's own"},
		{formulaType, "", "call it, as in damage(level), or roll it, as in roll(die)"},
	} {
		if strings.Contains(message, h.message) && strings.Contains(line, h.line) {
			return "; " + h.advice
		}
	}
	return ""
}
