package sandbox

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Thread runs the code of one module for one goroutine.
type Thread struct {
	// Steps counts the work done since [Thread.Run] began.
	Steps int
	// Host is for the natives of whoever runs the code.
	Host any
	// Print takes what the code prints. Without it, prints are left out.
	Print func(text string)
	// Kept is the host's part of a run's state.
	Kept []Kept

	arena
	mark     mark
	starlark *starlark.Thread
	lanes    Lanes
	inLane   bool
	look     int // the step at which to look at the budget next

	frames    []*frame
	kept      [][]*frame // by the number of the code, and by depth
	paused    int        // frames, when the last run ended
	callbacks int        // calls in progress of [Thread.Call], which could not be resumed
}

// longCall is the number of steps past which a call needs a lane. Hardly any but
// a runaway gets there.
const longCall = 500_000

// Lanes lets only a few long calls go on at once, so that a runaway's memory does
// not grow with the number of workers. It delays calls and changes no result. A
// call that holds a lane must not wait for another of the same Lanes.
type Lanes chan struct{}

// NewLanes returns lanes for some threads to share.
func NewLanes() Lanes { return make(Lanes, 4) }

// NewThread returns a thread. Its lanes may be nil.
func NewThread(lanes Lanes) *Thread {
	t := &Thread{starlark: new(starlark.Thread), lanes: lanes}
	t.starlark.Print = func(_ *starlark.Thread, text string) {
		if t.Print != nil {
			t.Print(text)
		}
	}
	return t
}

// lookAtBudget is called now and then by code that loops or calls.
func (t *Thread) lookAtBudget() error {
	if t.look = MaxSteps; t.Steps >= MaxSteps {
		return errEndless
	}
	if t.Steps < longCall {
		t.look = longCall
	} else if t.lanes != nil && !t.inLane {
		t.lanes <- struct{}{}
		t.inLane = true
	}
	return nil
}

// An Error is a failure of running code.
type Error struct {
	Err   error
	Stack []Place // the innermost call first
}

// A Place is where a function has got to.
type Place struct {
	Function string
	Pos      syntax.Position
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Stack returns the calls in progress, the innermost first.
func (t *Thread) Stack() []Place {
	places := make([]Place, len(t.frames))
	for i, f := range t.frames {
		places[len(places)-1-i] = Place{f.Name, f.places[f.pc]}
	}
	return places
}

// placed returns err as an [Error] here, unless it already is one.
func (t *Thread) placed(err error) error {
	if inner, ok := errors.AsType[*Error](err); ok {
		return inner
	}
	return &Error{err, t.Stack()}
}

// Run runs some calls with a full budget. It returns their error, or the fault
// that a native raised, as an [Error].
func (t *Thread) Run(calls func() error) (err error) {
	t.Steps, t.look = 0, longCall
	frames, callbacks := len(t.frames), t.callbacks
	if raised := fault.Catch(func() { err = calls() }); raised != nil {
		err = t.placed(raised)
	}
	t.close()
	if t.frames, t.callbacks = t.frames[:frames], callbacks; t.inLane {
		t.inLane = false
		<-t.lanes
	}
	return err
}

// Init runs a program's top level.
func (t *Thread) Init(p *Program) (*Module, error) {
	m := &Module{Program: p, values: make([]Value, len(p.globals))}
	for _, c := range p.all {
		m.definitions = append(m.definitions, definition{c, m})
	}
	_, err := t.Call(t.function(&m.definitions[p.top.number], nil))
	return m, err
}

// Module returns the top level that is running, or whose function is.
func (t *Thread) Module() *Module { return t.frames[0].module }

// Call calls a function, inside [Thread.Run].
func (t *Thread) Call(fn Value, args ...Value) (Value, error) {
	floor := len(t.frames)
	t.callbacks++
	result, err := t.begin(fn, args, nil)
	if err == nil && !result.Given() {
		result, err = t.finish(floor)
	}
	t.callbacks--
	return result, err
}

// Start calls a function as the whole of a run, which may be saved and resumed. What
// the run makes lasts only until the next is started or resumed, so the function must
// reach nothing that can be changed.
func (t *Thread) Start(f *Function, args ...Value) (Value, error) {
	t.open()
	for i := range t.Kept {
		t.Kept[i].Value = t.Kept[i].First
	}
	if _, err := t.begin(f.Value(), args, nil); err != nil {
		return Value{}, err
	}
	return t.finish(0)
}

// ErrPaused is what a native returns to end a run that it has saved.
var ErrPaused = errors.New("the run is paused")

// finish runs the frames from floor up.
func (t *Thread) finish(floor int) (Value, error) {
	result, err := t.execute(floor)
	if err != nil && err != ErrPaused { //nolint:errorlint // it is never wrapped
		err = t.placed(err)
	}
	t.frames, t.paused = t.frames[:floor], len(t.frames)
	return result, err
}

// Continue goes on with the run that was last paused, by making its call again.
func (t *Thread) Continue() (Value, error) {
	t.frames = t.frames[:t.paused]
	return t.finish(0)
}

// begin begins a call. Its result is absent if that goes on in a new frame.
func (t *Thread) begin(fn Value, args []Value, names []string) (Value, error) {
	if fn.kind != kindFunction {
		return t.callNative(fn, args, names)
	}
	f := t.enter(fn.Function())
	if f == nil {
		return Value{}, fmt.Errorf("calls are nested over %d deep; look for a function that calls itself without end", len(t.frames))
	}
	locals := f.values[:len(f.locals)]
	f.pc = 0
	var err error
	if t.Steps += 2 + len(locals)/4; t.Steps >= t.look {
		err = t.lookAtBudget()
	}
	direct := len(args) == f.direct && names == nil
	for i := range locals {
		if direct && i < len(args) {
			locals[i] = args[i]
		} else {
			locals[i].object = nil
		}
	}
	if !direct && err == nil {
		err = t.bind(f, args, names)
	}
	if err != nil {
		t.frames = t.frames[:len(t.frames)-1]
		return Value{}, err
	}
	for _, i := range f.cells {
		locals[i] = t.holding(kindCell, locals[i])
	}
	return Value{}, nil
}

func (t *Thread) callNative(fn Value, args []Value, names []string) (Value, error) {
	if b, ok := fn.other.(*builtin); ok {
		return b.call(t, args, names)
	} else if host, ok := fn.other.(Callable); ok {
		return host.Call(t, args, names)
	}
	return Value{}, fmt.Errorf("a value of type %s is not a function, and cannot be called", fn.Type())
}
