package script

import (
	"errors"
	"fmt"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

const maxOptions = 1000

// unworded stands for the options of any choice, which its scene words when asked.
var unworded = make([]string, maxOptions)

func choose(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	opponent := len(args) == 3 && args[2] == sandbox.Bool(true)
	plain := len(args) == 2 && len(names) == 0 || len(args) == 3 && len(names) == 1 && names[0] == "opponent" && args[2].Type() == "bool"
	if !plain || args[0].Type() != "string" || m.thread.Print != nil {
		var (
			label   text
			options sandbox.Value
			theirs  flag
		)
		if err := unpack("choose", args, names, "label", &label, "options", &options, "opponent?", &theirs); err != nil {
			return sandbox.Value{}, err
		}
		args, opponent = []sandbox.Value{sandbox.Text(string(label)), options}, bool(theirs)
	}
	label, _ := args[0].Text()
	options := args[1]
	switch {
	case !m.mayChoose && m.roller != nil && m.caster == nil:
		return sandbox.Value{}, errors.New(`this choice has nothing to aim at; name a metric, as in experiment(f, best = "score")`)
	case !m.mayChoose:
		return sandbox.Value{}, errors.New("choose works in an experiment, and in a career's resolve and rest")
	case opponent && m.day != nil:
		return sandbox.Value{}, errors.New("a day has no opponent; opponent = True works only in an experiment")
	case !options.IsSequence():
		return sandbox.Value{}, fmt.Errorf(`the options are a list, as in choose("go on", [False, True]), not a value of type %s`, options.Type())
	case options.Len() == 0:
		return sandbox.Value{}, fmt.Errorf("the choice %.60q has no options", label)
	case options.Len() > maxOptions:
		return sandbox.Value{}, fmt.Errorf("the choice %.60q has too many options: the limit is 1,000", label)
	}
	if err := m.aboutToAsk(true); err != nil {
		return sandbox.Value{}, err
	}
	if m.day != nil {
		options, opponent = m.day.owner.allowed(options), m.day.Opponent
	}
	m.scene = scene{m: m, options: options}
	m.choice = rules.Choice{Label: label, Options: unworded[:options.Len()], Opponent: opponent, Scene: &m.scene}
	rules.Spend(m.roller, m.work())
	option := rules.Choose(m.roller, &m.choice)
	m.scene.m = nil
	return options.Index(option), nil
}

// allowed returns the options of a day's choice that yardstick.without leaves.
func (c *caster) allowed(options sandbox.Value) sandbox.Value {
	if len(c.yardstick.LeftOut) == 0 {
		return options
	}
	choice := rules.Choice{Options: unworded[:options.Len()], Scene: &scene{m: c.machine, options: options}}
	return c.thread.List(seq.Map(c.yardstick.LeftOut.Allowed(nil, &choice, nil), options.Index))
}

// aheadFunction is a name that no script can type.
const aheadFunction = "·ahead"

// pauseAhead lets a step end before the options of a choice are made, where that takes some
// work. They are then made once for each situation, and not on each way to it, and are no
// part of its state.
func pauseAhead(n syntax.Node) bool {
	if call, ok := n.(*syntax.CallExpr); ok && sandbox.Callee(call) == "choose" && len(call.Args) > 1 {
		switch options := call.Args[1].(type) {
		case *syntax.Ident, *syntax.UnaryExpr:
			return true
		case *syntax.BinaryExpr:
			if options.Op == syntax.EQ { // a named argument
				return true
			}
		}
		pause := sandbox.Call(aheadFunction, call.Lparen)
		pause.Fn.(*syntax.Ident).Binding = &resolve.Binding{Scope: resolve.Predeclared}
		call.Args[1] = &syntax.BinaryExpr{X: pause, OpPos: call.Lparen, Op: syntax.OR, Y: call.Args[1]}
	}
	return true
}

func ahead(m *machine, _ []sandbox.Value, _ []string) (sandbox.Value, error) {
	if m.pause != nil && m.asked > 0 && m.day == nil {
		m.atChoice = true
		return sandbox.None, m.pause()
	}
	return sandbox.None, nil
}

// inWords returns a value as a trace or a table shows it.
func inWords(value sandbox.Value) string {
	words, isText := value.Text()
	if f := value.Function(); f != nil {
		words = f.Name()
	} else if !isText {
		words = value.String()
	}
	return fault.Printable(fmt.Sprintf("%.100s", words))
}

// forbidden is the error by which forbid ends a function.
type forbidden struct{ rule string }

var errCannotForbid = errors.New("forbid works only in an experiment or a cast's resolve, before any roll or choice; here, return a result that says so")

func (*forbidden) Error() string { return errCannotForbid.Error() }

func forbid(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	var rule text
	if err := unpack("forbid", args, names, "reason", &rule); err != nil {
		return sandbox.Value{}, err
	}
	if m.asked > 0 {
		return sandbox.Value{}, errCannotForbid
	}
	return sandbox.Value{}, &forbidden{string(rule)}
}
