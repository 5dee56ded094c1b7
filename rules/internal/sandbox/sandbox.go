// Package sandbox runs the Starlark that users write, in formulas and scripts.
//
// It takes the parser, and the work on texts and huge numbers, from
// go.starlark.net. It has its own values and runs the code itself, for four things
// that the library lacks. Every operation whose cost grows with its operands pays
// for that in steps, so one budget bounds both time and memory, alike on every
// machine. A run can be saved at a call and resumed, which is how exact odds merge
// equal states. Numbers behave as designers expect: True is 1, and rounding error
// decides nothing. And a usual trial leaves the collector nothing to do.
package sandbox

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// Dialect returns the options under which users' code is parsed.
func Dialect() *syntax.FileOptions {
	return &syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
}

// Problem is a mistake found before any code runs.
type Problem struct {
	Pos     syntax.Position
	Message string
	Unknown string // the name, if the mistake is an unknown name
}

// Problems lists the mistakes in an error from parsing or compiling. An unknown
// name is matched against the names at its place, and the built-in functions.
func Problems(err error, namesAt func(syntax.Position) []string) []Problem {
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		return []Problem{{Pos: bad.Pos, Message: bad.Msg}}
	}
	list, ok := errors.AsType[resolve.ErrorList](err)
	if !ok {
		return []Problem{{Message: err.Error()}}
	}
	problems := make([]Problem, len(list))
	for i, bad := range list {
		problems[i] = Problem{Pos: bad.Pos, Message: bad.Msg}
		if rest, ok := strings.CutPrefix(bad.Msg, "undefined: "); ok {
			name, _, _ := strings.Cut(rest, " ")
			names := namesAt(bad.Pos)
			suggestion := fault.Suggest(name, append(strings.Fields(functionNames+" True False None"), names...))
			if own := fault.Suggest(name, names); own != "" && !strings.EqualFold(name, "true") && !strings.EqualFold(name, "false") {
				suggestion = own
			}
			if Builtins()[name].Given() { // which is no help where a value is wanted
				suggestion = ""
			}
			problems[i].Unknown, problems[i].Message = name, fmt.Sprintf("unknown name %q%s", name, suggestion)
		}
	}
	return problems
}
