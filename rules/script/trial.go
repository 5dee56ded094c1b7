package script

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

// maxState is the most bytes that a step saves. With more, it simply runs on.
const maxState = 2000

// A trial plays an experiment's function. To play, it just runs it. A step runs
// it through one roll or choice and up to the next, where the run is saved as the
// state. The first state is "".
type trial struct {
	*machine
	fn      *sandbox.Function
	metrics []string
	chooses bool

	saved   string
	tallied []float64 // by metric, as the run was saved
	save    func() error
	sight   sight
	// marking says that the step in play will be replayed down other branches, and marked is
	// the state of the last that was.
	marking bool
	marked  string

	// A trace that is played in steps is one run on a thread of its own, since
	// its prints may need what a state leaves out.
	traced *sandbox.Thread
	added  []rules.Value // to its tally so far
}

func newTrial(m *machine, fn *sandbox.Function, e *rules.Experiment) rules.Trial {
	t := &trial{machine: m, fn: fn, metrics: seq.Map(e.Metrics, metricName), chooses: e.Best != "", tallied: make([]float64, len(e.Metrics))}
	t.save, t.sight = t.saveRun, sight{tally: rules.NewTally(e.Metrics, 0)}

	// Whatever happens before the first roll happens in every trial.
	result, err := t.upToQuestion("", func() {})
	if f, ok := errors.AsType[*forbidden](err); ok {
		return rules.Forbidden(strings.TrimSuffix(f.rule, "."))
	} else if err == nil {
		t.addResult(result, rules.NewTally(e.Metrics, 0))
	} else if !errors.Is(err, sandbox.ErrPaused) {
		fault.Raise(t.trace(err))
	}
	return t
}

// noDice is the Roller of a run that never gets to roll.
type noDice struct{ rules.Roller }

func (noDice) Telling() bool { return false }

// upToQuestion runs from a state, and stops at the first roll or choice.
func (t *trial) upToQuestion(state string, there func()) (sandbox.Value, error) {
	return t.resume(state, call{roller: noDice{}, pause: func() error {
		there()
		return sandbox.ErrPaused
	}})
}

func (t *trial) resume(state string, how call) (sandbox.Value, error) {
	how.mayChoose = t.chooses
	return t.run(how, func() (sandbox.Value, error) {
		switch {
		case how.rewinds:
			return t.thread.Rewind()
		case state == "":
			return t.thread.Start(t.fn)
		case t.thread == t.traced:
			return t.thread.Continue()
		}
		return t.thread.Resume(&t.codec, state)
	})
}

// saveRun ends a step that has had its roll or choice, if the run can be saved.
func (t *trial) saveRun() (err error) {
	if t.asked == 0 {
		if t.marking {
			t.thread.Mark()
		}
		return nil
	}
	clear(t.tallied)
	t.saved, err = t.thread.Save(&t.codec, maxState, func(key string, amount float64) {
		if i := slices.Index(t.metrics, key); i >= 0 {
			t.tallied[i] += amount
		}
	}, nil)
	if err != nil {
		return nil //nolint:nilerr // the step goes on
	}
	return sandbox.ErrPaused
}

func (*trial) Start() rules.State                             { return "" }
func (*trial) Enough(rules.State, int) int                    { return 0 }
func (*trial) Finish(rules.Roller, rules.State, *rules.Tally) {}

func (t *trial) Play(r rules.Roller, state rules.State, tally *rules.Tally) {
	result, err := t.resume(state.(string), call{roller: r})
	if err != nil {
		fault.Raise(t.trace(err))
	}
	t.addResult(result, tally)
}

func (t *trial) Step(r rules.Roller, state rules.State, tally *rules.Tally) (rules.State, bool) {
	if r.Telling() {
		return t.tracedStep(r, state.(string), tally)
	}
	return t.step(r, state.(string), false, tally)
}

func (t *trial) StepToChoice(r rules.Roller, state rules.State, tally *rules.Tally) (rules.State, bool) {
	return t.step(r, state.(string), true, tally)
}

func (t *trial) step(r rules.Roller, state string, toChoice bool, tally *rules.Tally) (string, bool) {
	const overhead = 8
	replayer, replays := r.(interface{ Fresh() bool })
	rewinds := replays && !replayer.Fresh() && t.thread.Marked() && state == t.marked
	t.marking, t.marked = replays && !rewinds, state
	result, err := t.resume(state, call{roller: r, pause: t.save, onlyChoices: toChoice, rewinds: rewinds})
	if err != nil && !errors.Is(err, sandbox.ErrPaused) {
		fault.Raise(t.trace(err))
	}
	if rules.Spend(r, overhead+t.work()); err == nil {
		t.addResult(result, tally)
		return "", true
	}
	for i, amount := range t.tallied {
		if amount != 0 {
			tally.AddNumber(i, amount)
		}
	}
	return t.saved, false
}

// tracedStep takes back what the last step tallied, which the run still holds.
func (t *trial) tracedStep(r rules.Roller, state string, tally *rules.Tally) (string, bool) {
	if state == "" {
		t.traced, t.added = t.newThread(), slices.Clone(tally.Values)
	}
	defer func(own *sandbox.Thread) { t.thread = own }(t.thread)
	t.thread = t.traced
	copy(tally.Values, t.added)
	return t.step(r, state, false, tally)
}

// Describe lists the variables that a choice depends on.
func (t *trial) Describe(state rules.State) (facts []rules.Fact) {
	_, _ = t.upToQuestion(state.(string), func() {
		t.thread.Live(true, "", func(v sandbox.Variable) {
			if v.Name != "" {
				facts = append(facts, rules.Fact{Name: v.Name, Value: inWords(v.Value)})
			}
		})
	})
	return facts
}

func (t *trial) addResult(result sandbox.Value, tally *rules.Tally) {
	var given uint64 // a bit for each metric
	isDict := t.eachMetric(t.fn, result, t.metrics, tally.Unlimited, func(i int, x float64) {
		if !math.IsNaN(x) {
			tally.AddNumber(i, x)
			given |= 1 << i
		}
	})
	if !isDict {
		t.blame(t.fn, `must return its metrics, as in return {%q: 1}, but gave a value of type %s`, t.metrics[0], result.Type())
	}
	for i := range t.metrics {
		if given&(1<<i) == 0 {
			tally.Omit(i)
		}
	}
}

// eachMetric visits the metrics that a function returned, if it returned a dict. One
// without a value is NaN.
func (m *machine) eachMetric(fn *sandbox.Function, result sandbox.Value, names []string, unlimited bool, visit func(int, float64)) (isDict bool) {
	if result.Type() != "dict" {
		return false
	}
	for entry := range slices.Chunk(result.Parts(), 2) {
		name, isText := entry[0].Text()
		if !isText {
			name = inWords(entry[0])
		}
		value := entry[1]
		i := slices.Index(names, name)
		switch x, isNumber := value.Number(); {
		case i < 0 && m.eachOutcome(fn, name, value, names, visit):
		case i < 0:
			m.blame(fn, "returned %.60q, which is not among its metrics%s (list it in metrics = {...})", name, fault.Suggest(name, names))
		case value == sandbox.None:
			visit(i, math.NaN())
		case value.Type() == "string":
			m.blameText(fn, name, inWords(value))
		case !isNumber:
			m.blame(fn, "returned a %s for %q; a metric is a number, a text, True, False or None", value.Type(), name)
		case !(math.Abs(x) <= rules.MaxMetric || unlimited && math.Abs(x) <= math.MaxFloat64):
			m.blame(fn, "returned %g for %q; the limit is %g", x, name, rules.MaxMetric)
		default:
			visit(i, x)
		}
	}
	return true
}
