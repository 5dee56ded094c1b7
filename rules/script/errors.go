package script

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

func place(pos syntax.Position) fault.Place {
	return fault.Place{File: pos.Filename(), Line: int(pos.Line), Column: int(pos.Col)}
}

// errorAt returns a mistake in the script, with the line that it is on.
func (s *script) errorAt(pos syntax.Position, message string) error {
	return &fault.Mistake{Where: place(pos), Err: errors.New(s.quote(pos, message))}
}

func (s *script) quote(pos syntax.Position, message string) string {
	const longest = 200
	lines := strings.Split(fmt.Sprintf("%.2000s", message), "\n")
	if n := int(pos.Line); n >= 1 && n <= len(s.lines) {
		lines = append(lines, fmt.Sprintf("    %.*s", longest, strings.TrimSpace(s.lines[n-1])))
	}
	for i, line := range lines {
		lines[i] = fault.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// explain places each error found while compiling.
func (s *script) explain(err error) error {
	problems := sandbox.Problems(err, s.namesAt)
	slices.SortStableFunc(problems, func(a, b sandbox.Problem) int { return int(a.Pos.Line - b.Pos.Line) })
	var (
		errs    []error
		settled int32 // the line whose other problems follow from the one reported
	)
	for _, p := range problems {
		message := p.Message
		switch {
		case p.Pos.Line == settled && settled > 0:
			continue
		case strings.HasPrefix(message, "return statement not within"):
			message, settled = "this return is outside its function; indent it like the function's other lines", p.Pos.Line
		case strings.HasPrefix(message, "can't assign to"):
			message, settled = cmp.Or(s.slipOn(p.Pos.Line), "only a name, an item or a field can be given a value; write == to compare two values"), p.Pos.Line
		case p.Unknown != "" && s.hint(p.Pos, message) == "":
			message = cmp.Or(s.unknownName(p.Unknown, p.Pos), message)
		default:
			message = s.advise(p.Pos, message)
		}
		errs = append(errs, s.errorAt(p.Pos, message))
	}
	return errors.Join(errs...)
}

// namesAt lists the script's names that can be used at a place.
func (s *script) namesAt(pos syntax.Position) []string {
	names := strings.Fields(apiNames)
	for i, statement := range s.outline {
		if names = append(names, statement.binds...); i == s.outline.at(pos) {
			names = append(names, statement.locals...)
		}
	}
	return names
}

// trace returns an error from running code, with the calls that led to it.
func (s *script) trace(err error) error {
	failed, ok := errors.AsType[*sandbox.Error](err)
	if !ok {
		return err
	}
	if inner, ok := errors.AsType[*fault.Mistake](failed.Err); len(failed.Stack) == 0 || ok && inner.Where.Known() { // as in a base's script
		return failed.Err
	}
	return &fault.Mistake{Where: place(failed.Stack[0].Pos), Err: &runError{s, failed.Stack, failed.Err}}
}

// A runError is worded only if it is read, since an enumeration abandons many runs.
type runError struct {
	script *script
	stack  []sandbox.Place
	cause  error
}

func (e *runError) Unwrap() error { return e.cause }

func (e *runError) Error() string {
	const shown = 6 // of a long chain: the innermost calls, and the outermost
	pos, message, calls := e.stack[0].Pos, e.cause.Error(), len(e.stack)
	lines := []string{e.script.quote(pos, e.script.advise(pos, message))}
	for i, frame := range e.stack {
		switch {
		case frame.Function == "<toplevel>":
		case i == calls-1:
			lines = append(lines, "in "+frame.Function)
		case i < shown || i == calls-2:
			lines = append(lines, fmt.Sprintf("in %s, called from %s", frame.Function, e.stack[i+1].Pos))
		case i == shown:
			lines = append(lines, fmt.Sprintf("... and %d more calls", calls-2-shown))
		}
	}
	return strings.Join(lines, "\n  ")
}

// advise adds any hint to a message, in place of a guess at a misspelling.
func (s *script) advise(pos syntax.Position, message string) string {
	hint := s.hint(pos, message)
	if hint != "" {
		message, _, _ = strings.Cut(message, "; did you mean")
	}
	return message + hint
}

var unquotedDie = regexp.MustCompile(`^unknown name "([dD]\d+)"`)

// hint returns advice for the mistakes that people bring from Python.
func (s *script) hint(pos syntax.Position, message string) string {
	line := ""
	if n := int(pos.Line); n >= 1 && n <= len(s.lines) {
		line = s.lines[n-1]
	}
	if dice := unquotedDie.FindStringSubmatch(message); dice != nil {
		return fmt.Sprintf("; dice go in quotes, as in roll(%q)", dice[1])
	}
	for _, h := range []struct{ message, line, advice string }{
		{"got '**'", "**", sandbox.PowerHint},
		{"got import", "import ", "a script imports nothing; roll, floor, ceil, round, pow and sqrt are built in"},
		{"got string", `f'`, `there are no f-strings; write "d%d" % sides`},
		{"got string", `f"`, `there are no f-strings; write "d%d" % sides`},
		{"got is", " is ", `write == or != in place of "is"`},
		{"got from", "import ", "a script imports nothing; roll, floor, ceil, round, pow and sqrt are built in"},
		{"got global", "global ", "a function cannot change a top-level name; keep what changes in a local, or on the caster"},
		{"unexpected", "“", `a script needs straight quotes ("), which a word processor turns into curly ones`},
		{"unexpected", "‘", `a script needs straight quotes ('), which a word processor turns into curly ones`},
		{`the caster has no "level"`, "", "its experience level is caster.stage"},
		{"got '='", "", "write == to compare two values"},
		{"got for,", "", "put square brackets round it, as in sum([x for x in list])"},
		{"does not associate", "", `write "a < b and b < c"`},
		{"frozen", "", "what is made outside a call never changes, so that no trial affects another; copy it first, as in list(x), or keep what changes during a day in a pool"},
		{"NoneType", "", "None comes from a failed cast.attempt(), or a function with no return; test for it first, with == None"},
		{"got nonlocal", "nonlocal ", "there is no nonlocal; keep what changes in a list, or during a day in a pool"},
		{`unknown name "set"`, "", "there are no sets; {x: True for x in list} has each value once"},
		{"local variable", "", "give it a value first; assigning a name anywhere in a function makes it that function's own"},
		{"op: pool ", "", "what a pool holds is day[pool]"},
		{"tuple + list", "", "make the tuple a list first, as in list(caster.spell_levels)"},
		{"list + tuple", "", "make the tuple a list first, as in list(caster.spell_levels)"},
		{formulaType, "", "call it, as in damage(level), or roll it, as in roll(die)"},
	} {
		if strings.Contains(message, h.message) && strings.Contains(line, h.line) {
			return "; " + h.advice
		}
	}
	return ""
}
