package script

import (
	"fmt"
	"sync"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/replay"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// apiNames lists the functions that only scripts have.
const apiNames = "system knob experiment career roll forbid attribute pool cast limited"

// treeBytes bounds what one machine remembers. When it is full it starts afresh.
const treeBytes = 16 << 20

// lanes is shared by every script in the process, as its memory is.
var lanes = sandbox.NewLanes()

// A machine is a script set up with one set of knobs, for one goroutine.
type machine struct {
	*script
	declared
	thread  *starlark.Thread
	globals starlark.StringDict
	codec   *codec
	written map[string]*dice.Dice // by the text given to roll
	room    replay.Room

	// These are set only while the top level runs.
	settings *rules.Knobs
	uses     []bool // the statements whose knobs to read; nil for all

	// These belong to the call in progress.
	ask    func(question) int // nil where nothing may be rolled
	teller rules.Roller       // nil unless tracing
	asked  uint64             // the step of the last roll, or 0
	pause  *pause
	caster *casterValue
}

// builtin is a function that scripts can call. It may raise a fault.
type builtin func(m *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error)

func (b builtin) call(thread *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (result starlark.Value, err error) {
	const cost = 10 // steps that take as long
	thread.Steps += cost
	if raised := fault.Catch(func() { result, err = b(thread.Local("machine").(*machine), args, named) }); raised != nil {
		return nil, raised
	}
	return result, err
}

// predeclared holds the names that every script shares. They never change.
var predeclared = sync.OnceValue(func() starlark.StringDict {
	all := sandbox.Builtins()
	for name, fn := range map[string]builtin{
		"system": declareSystem, "knob": declareKnob, "experiment": declareExperiment, "career": declareCareer,
		"roll": roll, "forbid": forbid, "attribute": attribute, "pool": newPool, "cast": newCast, "limited": newLimited,
		hidden + "check": check, hidden + "items": loopItems, hidden + "next": loopNext,
		hidden + "saved": isSaved, hidden + "restore": restore, hidden + "resuming": resuming,
		hidden + "reached": reached, hidden + "pause": pauseAt,
	} {
		all[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			return fn.call(thread, args, named)
		})
	}
	return all
})

// start runs the top level. The knobs of statements that are not in uses keep
// their defaults, and are not declared.
func (s *script) start(k *rules.Knobs, uses []bool) *machine {
	m := &machine{script: s, thread: sandbox.NewThread(), settings: k, uses: uses, room: treeBytes, written: map[string]*dice.Dice{}}
	m.thread.SetLocal("machine", m)
	m.thread.Print = func(_ *starlark.Thread, text string) {
		if m.teller != nil {
			m.teller.Tell("%.1000s", fault.Printable(text))
		}
	}
	var err error
	if lanes.Run(m.thread, func() { m.globals, err = s.program.Init(m.thread, predeclared()) }); err != nil {
		fault.Raise(s.trace(err))
	}
	for _, name := range m.globals.Keys() {
		if err := sandbox.Weigh(m.thread, m.globals[name]); err != nil {
			fault.Raisef("%s: %s: %w", s.path, name, err)
		}
	}
	m.globals.Freeze()
	m.freeze()
	m.settings, m.codec = nil, newCodec(m.globals)
	return m
}

// run calls one of the script's functions, and returns its result and the steps
// that it took. Its rolls are put to ask. If r is tracing, it gets the prints.
func (m *machine) run(fn starlark.Value, args starlark.Tuple, r rules.Roller, ask func(question) int) (starlark.Value, int) {
	m.ask, m.teller, m.asked = ask, nil, 0
	if r != nil && r.Telling() {
		m.teller = r
	}
	var (
		result starlark.Value
		err    error
	)
	if lanes.Run(m.thread, func() { result, err = starlark.Call(m.thread, fn, args, nil) }); err != nil {
		fault.Raise(m.trace(err))
	}
	const overhead = 30                           // steps that take as long as a call
	return result, overhead + int(m.thread.Steps) //nolint:gosec // within sandbox.MaxSteps
}

// blame raises a mistake in what a function did as a whole.
func (m *machine) blame(fn *starlark.Function, format string, args ...any) {
	fault.Raise(m.errorAt(fn.Position(), fn.Name()+" "+fmt.Sprintf(format, args...)))
}

// remember plays a rule through its tree, or without it when r is tracing.
func remember[R any](m *machine, tree *replay.Tree[question, R], r rules.Roller, rule func(ask func(question) int) (result *R, bytes int)) *R {
	if r != nil && r.Telling() {
		result, _ := rule(asking(r))
		return result
	}
	return tree.Play(&m.room, func(q *question) int { return q.put(r) }, func(run *replay.Run[question, R]) *R {
		if r == nil {
			return run.Finish(rule(nil))
		}
		return run.Finish(rule(func(q question) int {
			return run.Answer(q, func(q *question) int { return q.put(r) })
		}))
	})
}

// forbidden is the error by which forbid ends a function.
type forbidden struct{ rule string }

func (f *forbidden) Error() string {
	return "forbid works only in an experiment, before its first roll; here, return a result that says so"
}

func forbid(_ *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var rule text
	if err := unpack("forbid", args, named, "reason", &rule); err != nil {
		return nil, err
	}
	return nil, &forbidden{string(rule)}
}
