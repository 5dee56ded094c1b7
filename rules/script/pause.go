package script

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// maxState is the most bytes of locals that a pause saves. With more, the
// function simply runs on.
const maxState = 2000

// A pause is one step of a function's twin (see [stepping]), in progress. The
// functions below are what the twin calls.
type pause struct {
	*stepping
	resume int              // the loop to skip to, or 0 once there
	saved  []starlark.Value // by local; nil where it has no value

	// These are set if the step ends at a loop.
	state   string
	loop    int
	tallied map[string]float64 // by metric
}

// newPause reads a state: a loop's number and then each local, or "" for the start.
func newPause(st *stepping, c *codec, state string) *pause {
	p := &pause{stepping: st, saved: make([]starlark.Value, len(st.locals))}
	if state != "" {
		d := decoder{codec: c, in: []byte(state)}
		p.resume = sandbox.IntOf(d.read())
		for i := range p.saved {
			p.saved[i] = d.read()
		}
	}
	return p
}

func isSaved(m *machine, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	return starlark.Bool(m.pause.saved[sandbox.IntOf(args[0])] != nil), nil
}

func restore(m *machine, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	return m.pause.saved[sandbox.IntOf(args[0])], nil
}

func resuming(m *machine, _ starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	return starlark.Bool(m.pause.resume > 0), nil
}

func reached(m *machine, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	return starlark.Bool(m.pause.resume <= sandbox.IntOf(args[0])), nil
}

// pauseAt is called at the head of a loop, and reports whether the step ends
// there. It does once something has been rolled, if the locals can be saved.
func pauseAt(m *machine, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	p, number := m.pause, sandbox.IntOf(args[0])
	if p.resume == number {
		p.resume = 0
	}
	if m.asked == 0 {
		return starlark.False, nil
	}
	e, tallied := encoder{codec: m.codec, limit: maxState}, map[string]float64{}
	err := e.write(args[0])
	for i, value := range p.localsOf(m.thread.DebugFrame(1)) {
		fate, read := p.loops[number-1].future.fates[p.locals[i]]
		if x, ok := tallyable(value); !read {
			value = nil
		} else if ok && !fate.steers {
			value = starlark.MakeInt(0)
			for metric, times := range fate.adds {
				tallied[metric] += x * float64(times)
			}
		}
		if err == nil {
			err = e.write(value)
		}
	}
	m.thread.Steps += 4 * uint64(len(e.out))
	if err == nil {
		p.state, p.loop, p.tallied = string(e.out), number, tallied
	}
	return starlark.Bool(err == nil), nil
}

// localsOf returns the value of each local. A comprehension's variable may have
// the same name as one, but comes later in the frame.
func (p *pause) localsOf(frame starlark.DebugFrame) []starlark.Value {
	values := make([]starlark.Value, len(p.locals))
	for i := frame.NumLocals() - 1; i >= 0; i-- {
		binding, value := frame.Local(i)
		if at, ok := slices.BinarySearch(p.locals, binding.Name); ok {
			values[at] = value
		}
	}
	return values
}

// tallyable returns a value as a number, if a tally can hold it without rounding.
func tallyable(value starlark.Value) (float64, bool) {
	x, ok := sandbox.Number(value)
	return x, ok && math.Abs(x) < 1e9 && math.Abs(rules.ValueOf(x).Float()-x) < 1e-13
}

// loopItems returns what a for loop goes through, in a form that can be sliced.
func loopItems(m *machine, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	items, ok := args[0].(starlark.Iterable)
	switch {
	case !ok:
		return nil, fmt.Errorf("a for loop goes through a list or a range, not a value of type %s", args[0].Type())
	case items.Type() == "range":
		return items, nil
	}
	all := slices.Collect(starlark.Elements(items))
	m.thread.Steps += uint64(len(all))
	return starlark.Tuple(all), nil
}

// loopNext returns the first of those items, and the rest.
func loopNext(_ *machine, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	items := args[0].(starlark.Sliceable)
	return starlark.Tuple{items.Index(0), items.Slice(1, items.Len(), 1)}, nil
}
