package script

import (
	"errors"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/replay"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// A trial plays an experiment's function. Its states are those of [newPause].
type trial struct {
	*machine
	fn      *starlark.Function
	steps   *stepping // nil if the function is a single step
	metrics []string

	first  *stop
	others map[string]*stop
}

// A stop is a state, with what is known of the step from it.
type stop struct {
	state string
	tree  replay.Tree[question, stride]
}

// A stride is one way that a step went.
type stride struct {
	adds  []rules.Value // by metric; NoValue leaves it without one
	cost  int           // in Starlark steps
	loop  int           // where it paused, or 0 if the trial is over
	state string
	next  *stop // the stop for state, once looked up
}

func newTrial(m *machine, fn *starlark.Function, metrics []rules.Metric) rules.Trial {
	t := &trial{machine: m, fn: fn, first: new(stop), others: map[string]*stop{}}
	for _, metric := range metrics {
		t.metrics = append(t.metrics, metric.Name)
	}
	if def := m.outline.defAt(fn.Position()); def != nil {
		t.steps = def.steps
	}

	// Whatever happens before the first roll happens in every trial.
	errRolled := errors.New("reached a roll")
	err := fault.Catch(func() {
		t.step("", nil, func(question) int { fault.Raise(errRolled); return 0 })
	})
	if f, ok := errors.AsType[*forbidden](err); ok {
		return rules.Forbidden(strings.TrimSuffix(f.rule, "."))
	} else if err != nil && !errors.Is(err, errRolled) {
		fault.Raise(err)
	}
	return t
}

// step runs the function from a state to its next pause, or to its end.
func (t *trial) step(state string, r rules.Roller, ask func(question) int) *stride {
	s := &stride{adds: make([]rules.Value, len(t.metrics))}
	var result starlark.Value
	if t.steps == nil || state == "" && r != nil && r.Telling() {
		result, s.cost = t.run(t.fn, nil, r, ask)
	} else {
		t.pause = newPause(t.steps, t.codec, state)
		result, s.cost = t.run(t.globals[t.steps.name], nil, r, ask)
		s.loop, s.state = t.pause.loop, t.pause.state
	}
	if s.loop == 0 {
		t.readMetrics(result, s.adds)
		return s
	}
	for i, name := range t.metrics {
		s.adds[i] = rules.ValueOf(t.pause.tallied[name])
	}
	return s
}

func (t *trial) readMetrics(result starlark.Value, into []rules.Value) {
	dict, ok := result.(*starlark.Dict)
	if !ok {
		t.blame(t.fn, `must return its metrics, as in return {%q: 1}, but gave a value of type %s`, t.metrics[0], result.Type())
	}
	for i := range into {
		into[i] = rules.NoValue
	}
	for key, value := range dict.Entries() {
		name, _ := starlark.AsString(key)
		i := slices.Index(t.metrics, name)
		x, isNumber := sandbox.Number(value)
		switch {
		case i < 0:
			t.blame(t.fn, "returned %.60q, which is not among its metrics%s (list it in the experiment's metrics)", name, fault.Suggest(name, t.metrics))
		case value == starlark.None:
		case !isNumber:
			t.blame(t.fn, "returned a %s for %q; a metric is a number, True, False or None", value.Type(), name)
		case !(math.Abs(x) <= rules.MaxMetric):
			t.blame(t.fn, "returned %g for %q; the limit is %g", x, name, rules.MaxMetric)
		default:
			into[i] = rules.ValueOf(x)
		}
	}
}

func (s *stride) addTo(tally *rules.Tally) {
	for i, add := range s.adds {
		if add == rules.NoValue {
			tally.Omit(i)
		} else {
			tally.Values[i] = tally.Values[i].Plus(add)
		}
	}
}

func (*trial) Start() rules.State                             { return "" }
func (*trial) Enough(rules.State, int) int                    { return 0 }
func (*trial) Finish(rules.Roller, rules.State, *rules.Tally) {}

// Step remembers nothing: an enumeration takes each branch only once.
func (t *trial) Step(r rules.Roller, state rules.State, tally *rules.Tally) (rules.State, bool) {
	s := t.step(state.(string), r, asking(r))
	rules.Spend(r, s.cost)
	s.addTo(tally)
	return s.state, s.loop == 0
}

func (t *trial) Play(r rules.Roller, state rules.State, tally *rules.Tally) {
	for at, cost := t.stopAt(state.(string)), 0; ; {
		s := remember(t.machine, &at.tree, r, func(ask func(question) int) (*stride, int) {
			s := t.step(at.state, r, ask)
			return s, 64 + 8*len(s.adds) + len(s.state)
		})
		if s.addTo(tally); s.loop == 0 {
			return
		}
		if cost += s.cost; cost > 2*sandbox.MaxSteps {
			e := t.errorAt(t.steps.loops[s.loop-1].pos, "this loop is still running after 20 million steps; with these settings it may never end")
			fault.Raisef("%w\n  in %s", e, t.fn.Name())
		}
		if s.next == nil {
			s.next = t.stopAt(s.state)
		}
		at = s.next
	}
}

func (t *trial) stopAt(state string) *stop {
	if t.room <= 0 {
		t.first, t.room = new(stop), treeBytes
		clear(t.others)
	}
	if state == "" {
		return t.first
	}
	at := t.others[state]
	if at == nil {
		const stopBytes = 160
		at = &stop{state: state}
		t.others[state] = at
		t.room -= stopBytes
	}
	return at
}
