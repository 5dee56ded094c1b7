package script

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// A machine is a script set up with one set of knobs, for one goroutine.
type machine struct {
	*script
	declared
	thread  *sandbox.Thread
	codec   sandbox.Codec
	written map[string]*writtenDice // by the text given to roll
	recent  [64]*writtenDice
	faces   []int // scratch
	tell    func(text string)
	made    []sandbox.Value // by the top level, which no name need hold

	characters []*character
	kept       []sandbox.Kept  // by each thread, for the characters
	listed     []sandbox.Value // scratch
	choice     rules.Choice    // the one being made
	scene      scene
	noted      []noted                   // scratch
	fields     map[sandbox.Value][]field // of the records that have been noted

	// These are set only while the top level runs.
	settings *rules.Knobs
	uses     []bool // the statements whose knobs to read; nil for all
	inCareer bool

	call
}

// A call is what one run of a script's function may do, and how far it has got.
type call struct {
	roller    rules.Roller       // nil where nothing may be rolled
	ask       func(question) int // if set, stands between the script and the roller
	pause     func() error       // if set, comes before each roll and choice
	mayChoose bool
	// onlyChoices keeps the pause from rolls.
	onlyChoices bool
	rewinds     bool // the run goes on from the thread's mark
	caster      *casterValue
	day         *dayValue
	pools       *[]*poolValue // collects those that prepare makes

	atChoice bool // and not at a roll, when it last paused
	asked    int  // rolls and choices so far
	// oddCell is the last cell read that is no number, in a column of numbers.
	oddCell error
	charged int // steps that the roller has been charged for
}

// builtin is a function that scripts can call. It may raise a fault.
type builtin func(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error)

func (b builtin) named(name string) sandbox.Value {
	return sandbox.Native(func(t *sandbox.Thread, args []sandbox.Value, names []string) (sandbox.Value, error) {
		const cost = 10 // steps that take as long
		t.Steps += cost
		return b(t.Host.(*machine), args, names)
	}).Named(name)
}

// apiNames lists the functions that only scripts have.
const apiNames = "system knob experiment career roll roll_each choose forbid tally attribute pool cast limited table character"

// predeclared holds the names that every script shares. They never change.
var predeclared = sync.OnceValue(func() map[string]sandbox.Value {
	all := maps.Clone(sandbox.Builtins())
	for name, fn := range map[string]builtin{
		"system": declareSystem, "knob": declareKnob, "experiment": declareExperiment, "career": declareCareer,
		"roll": roll, checkFunction: check, aheadFunction: ahead, "roll_each": rollEach, "choose": choose, "forbid": forbid, "tally": tally,
		"attribute": attribute, "pool": newPool, "cast": newCast, "limited": newLimited,
		"table": declareTable, "character": declareCharacter,
	} {
		all[name] = fn.named(name)
	}
	return all
})

// start runs the top level. The knobs of statements that are not in uses keep
// their defaults, and are not declared.
func (s *script) start(k *rules.Knobs, uses []bool, inCareer bool) *machine {
	m := &machine{script: s, settings: k, uses: uses, inCareer: inCareer, written: map[string]*writtenDice{}, fields: map[sandbox.Value][]field{}}
	m.thread, m.tell = m.newThread(), func(text string) { m.roller.Tell("%.1000s", fault.Printable(text)) }
	var module *sandbox.Module
	m.mustRun(call{}, func() (_ sandbox.Value, err error) {
		module, err = m.thread.Init(s.program)
		return sandbox.Value{}, err
	})
	module.Globals(func(name string, value sandbox.Value) {
		if err := m.thread.Run(func() error { return m.thread.Weigh(value) }); err != nil {
			fault.Raisef("%s: %s: %w", s.path, name, err)
		}
		value.Freeze()
	})
	functions := sandbox.Tuple(m.functions()...)
	functions.Freeze()
	m.codec.Share(module, append(m.made, functions)...)
	m.keepCharacters(module)
	m.settings = nil
	return m
}

func (m *machine) newThread() *sandbox.Thread {
	lanes := m.lanes
	if m.inCareer {
		lanes = m.careerLanes
	}
	t := sandbox.NewThread(lanes)
	t.Host, t.Kept = m, slices.Clone(m.kept)
	return t
}

// run runs some of the script's code as one call. A roller that is tracing gets
// the prints.
func (m *machine) run(c call, code func() (sandbox.Value, error)) (result sandbox.Value, err error) {
	if m.call, m.thread.Print = c, nil; c.roller != nil && c.roller.Telling() {
		m.thread.Print = m.tell
	}
	err = m.thread.Run(func() (err error) {
		result, err = code()
		return err
	})
	if err != nil && m.oddCell != nil {
		blameCell(err, m.oddCell)
	}
	return result, err
}

// mustRun is run for code whose errors are all mistakes.
func (m *machine) mustRun(c call, code func() (sandbox.Value, error)) sandbox.Value {
	result, err := m.run(c, code)
	if err != nil {
		fault.Raise(m.trace(err))
	}
	return result
}

// stepsInAUnit is the steps of a script that count as a unit of a [rules.Budget].
const stepsInAUnit = 4

// work returns the work that has not yet been charged for, in the units of a
// [rules.Budget], and counts it as charged.
func (m *machine) work() int {
	units := (m.thread.Steps - m.charged) / stepsInAUnit
	m.charged = m.thread.Steps
	return units + 1
}

// blame raises a mistake in what a function did as a whole.
func (m *machine) blame(fn *sandbox.Function, format string, args ...any) {
	fault.Raise(m.errorAt(fn.Position(), fn.Name()+" "+fmt.Sprintf(format, args...)))
}
