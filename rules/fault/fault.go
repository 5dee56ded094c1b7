// Package fault carries a user's mistake out of the middle of a rule, and helps
// to word it.
//
// A house rule can fail for some arguments only, deep inside a trial. Rules
// would stop reading like a rulebook if each roll returned an error, so the
// mistake unwinds the stack instead, and whoever runs the rule catches it.
package fault

import "fmt"

type raised struct{ err error }

// Raise abandons the running rule with err. It does not return.
func Raise(err error) {
	panic(raised{err})
}

// Raisef is Raise with a formatted message.
func Raisef(format string, args ...any) {
	Raise(fmt.Errorf(format, args...))
}

// Catch runs rule and returns the error that it raised, if any. Any other
// panic is a programmer's mistake, and passes through.
func Catch(rule func()) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case raised:
			err = caught.err
		default:
			panic(caught)
		}
	}()
	rule()
	return nil
}

// CatchAll is [Catch] for the top of a goroutine, where nobody else could recover. It
// returns any other panic as a [Bug].
func CatchAll(rule func()) (err error) {
	defer func() {
		if bug := recover(); bug != nil {
			err = Bug(bug)
		}
	}()
	return Catch(rule)
}

// Bug words a recovered panic for a user, who has no use for its stack.
func Bug(recovered any) error {
	return fmt.Errorf("internal error, please report it: %v", recovered)
}
