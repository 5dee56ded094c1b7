package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// play runs a rest, or the resolve of a cast.
func (s *context) play(fn *sandbox.Function, r rules.Roller, d *rules.Day, cast *castValue) (sandbox.Value, error) {
	c := s.owner
	c.today = dayValue{Day: d, owner: c, labels: s.labels, pools: s.pools, caster: s.caster, cast: cast}
	how := call{roller: r, mayChoose: true, day: &c.today}
	if merger, merges := r.(*solve.Merger); merges {
		how.pause = func() error {
			merger.Reach(c.point)
			return nil
		}
	}
	result, err := c.run(how, func() (sandbox.Value, error) {
		if cast == nil {
			return c.thread.Start(fn, c.arguments[0])
		}
		return c.thread.Start(fn, c.arguments[:]...)
	})
	const overhead = 4
	rules.Spend(r, overhead+c.work())
	return result, err
}

// point writes down how far a rule of the day has got.
func (m *machine) point() (string, error) {
	saved, err := m.thread.Save(&m.codec, maxState, nil, func(value sandbox.Value) (string, bool) {
		if _, isDay := sandbox.As[*dayValue](value); isDay {
			return "", true
		}
		return identify(value)
	})
	return m.path + saved, err
}

// resolve plays a cast by a script's rule, in which cast.attempt() plays attempt.
func (s *context) resolve(fn *sandbox.Function, r rules.Roller, d *rules.Day, cast *rules.Cast,
	attempt func(*rules.Day, rules.Roller, *rules.Cast) (float64, bool),
) (size float64, worked bool) {
	c := s.owner
	if c.playing = (castValue{Cast: cast, attempt: attempt, last: &d.CastingRoll}); cast.Pool != rules.NoPool {
		c.playing.pool = s.pools[cast.Pool]
	}
	result, err := s.play(fn, r, d, &c.playing)
	if _, refused := errors.AsType[*forbidden](err); refused {
		d.Forbid()
		return 0, false
	} else if err != nil {
		fault.Raise(c.trace(err))
	}
	if result == sandbox.None {
		return 0, false
	}
	const wanted = "the size that lands, from 0 to 1,000,000, or None for a failure"
	if result.Type() == "bool" {
		c.blame(fn, "must return %s, but gave %s", wanted, result)
	}
	// The odds take in branches that may never be played, and so must stop nothing.
	if x, _ := result.Number(); d.Watcher != nil && x > maxAmount {
		const mostPower = 1e9
		return min(x, mostPower), true
	}
	if size, err = amount(result, wanted, maxAmount); err != nil {
		c.blame(fn, "%v", err)
	}
	return size, true
}

// dayValue is the day as a script's function sees it.
type dayValue struct {
	*rules.Day
	owner  *caster
	labels []string
	pools  []*poolValue // made when they are needed, once the day is over
	caster *casterValue
	cast   *castValue // being resolved
	over   bool
}

var errOver = errors.New("after_day comes when the day is over, so it can only read it; change the caster, or return a metric")

// find returns the index of a pool, given it or its label.
func (d *dayValue) find(key sandbox.Value) (int, error) {
	label, isText := key.Text()
	switch p, isPool := sandbox.As[*poolValue](key); {
	case isPool && (p.owner != nil || p.of != nil && d == &p.of.view):
		return p.index, nil
	case isPool:
		label = p.Label
	case key == sandbox.None:
		return 0, errors.New("this is None, and not a pool; a cast that draws on no pool has None as its .pool")
	case !isText:
		return 0, fmt.Errorf(`the day is looked up by a pool or its label, as in day["mana"], not by a value of type %s`, key.Type())
	}
	i := slices.Index(d.labels, label)
	if i < 0 {
		have, advice := cmp.Or(strings.Join(slices.Compact(slices.Clone(d.labels)), ", "), "none"), fault.Suggest(label, d.labels)
		if advice == "" || strings.ContainsAny(label, "0123456789") { // "level 2" is no slip for "level 1"
			return 0, fmt.Errorf("the day has no pool %.60q (it has %s); if only some days have it, test first with %.60[1]q in day", label, have)
		}
		return 0, fmt.Errorf("the day has no pool %.60q%s (it has %s)", label, advice, have)
	}
	if slices.Contains(d.labels[i+1:], label) {
		return 0, fmt.Errorf("the day has several pools called %q; use cast.pool or day.pools, or give each a label of its own", label)
	}
	return i, nil
}

func (d *dayValue) Contains(key sandbox.Value) bool {
	label, ok := key.Text()
	if p, isPool := sandbox.As[*poolValue](key); isPool {
		label, ok = p.Label, true
	}
	return ok && slices.Contains(d.labels, label)
}

func (d *dayValue) Get(key sandbox.Value) (sandbox.Value, error) {
	pool, err := d.find(key)
	if err != nil {
		return sandbox.Value{}, err
	}
	return sandbox.Int(d.Holds(pool)), nil
}

func (d *dayValue) Set(key, value sandbox.Value) error {
	x, ok := value.Number()
	if !ok {
		return fmt.Errorf("a pool holds a number, not a %s", value.Type())
	}
	return d.change(key, x, (*rules.Day).Set)
}

func (d *dayValue) Add(key sandbox.Value, amount float64) error {
	return d.change(key, amount, (*rules.Day).Add)
}

func (d *dayValue) change(key sandbox.Value, amount float64, how func(*rules.Day, int, int)) error {
	const far = 1 << 30 // past the size of any pool
	pool, err := d.find(key)
	switch {
	case d.over:
		return errOver
	case math.IsNaN(amount):
		return errors.New("a pool holds a number, not nan")
	case err == nil:
		how(d.Day, pool, int(sandbox.Floor(min(max(amount, -far), far))))
	}
	return err
}

func (*dayValue) AttrNames() []string {
	return []string{"caster", "pools", "size", "rounds_left", "end", "tallied"}
}

func (d *dayValue) Attr(name string) (sandbox.Value, error) {
	switch name {
	case "caster":
		return d.caster.value, nil
	case "rounds_left":
		return sandbox.Int(d.RoundsLeft()), nil
	case "pools":
		pools := make([]sandbox.Value, len(d.labels))
		for i := range pools {
			if i == len(d.pools) {
				d.pools = append(d.pools, wrapPool(rules.Pool{Label: d.labels[i]}, d.owner, i))
			}
			pools[i] = d.pools[i].value
		}
		return sandbox.List(pools), nil
	case "size":
		return sizeFunction, nil
	case "end":
		return endFunction, nil
	case "tallied":
		return talliedFunction, nil
	}
	if slices.Contains(d.labels, name) {
		return sandbox.Value{}, fmt.Errorf("a pool is looked up by its label; write day[%q]", name)
	}
	return sandbox.Value{}, nil
}

const attemptMethod = "attempt"

// The methods of the day and the cast, of which a call has only one each.
var (
	sizeFunction = dayMethod("size", 1, func(m *machine, args []sandbox.Value) (sandbox.Value, error) {
		pool, err := m.day.find(args[0])
		if err != nil {
			return sandbox.Value{}, err
		}
		return sandbox.Int(m.day.Size(pool)), nil
	})
	endFunction = dayMethod("end", 0, func(m *machine, _ []sandbox.Value) (sandbox.Value, error) {
		if m.day.over {
			return sandbox.Value{}, errOver
		}
		m.day.End()
		return sandbox.None, nil
	})
	talliedFunction = dayMethod("tallied", 1, func(m *machine, args []sandbox.Value) (sandbox.Value, error) {
		if !m.day.over {
			return sandbox.Value{}, errors.New("only after_day can read a tally; keep what a rule needs to know in a pool")
		}
		metric, err := m.day.metric(args[0])
		if err != nil {
			return sandbox.Value{}, err
		}
		return sandbox.FromNumber(rules.ValueOf(m.day.Tallies[metric]).Float()), nil
	})
	attemptFunction = dayMethod(attemptMethod, 0, func(m *machine, _ []sandbox.Value) (sandbox.Value, error) {
		cast := m.day.cast
		if cast.Roll != nil || cast.Resolve != nil {
			m.asked++
		}
		var (
			size   float64
			worked bool
		)
		// A house rule on this one may be watching too.
		last, watch := &m.day.CastingRoll, m.day.owner.watch
		*last = rules.CastingRoll{Watched: last.Watched || watch.Watched, Faces: last.Faces || watch.Faces}
		if merger, merges := m.roller.(*solve.Merger); merges {
			merger.Reach(m.point)
			merger.Within(m.point, func() { size, worked = cast.attempt(m.day.Day, m.roller, cast.Cast) })
		} else {
			size, worked = cast.attempt(m.day.Day, m.roller, cast.Cast)
		}
		switch {
		case m.day.Forbidden:
			return sandbox.Value{}, new(forbidden)
		case worked:
			return sandbox.FromNumber(size), nil
		}
		return sandbox.None, nil
	})
)

func dayMethod(name string, takes int, fn func(*machine, []sandbox.Value) (sandbox.Value, error)) sandbox.Value {
	return builtin(func(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
		if len(args) != takes || len(names) > 0 {
			return sandbox.Value{}, fmt.Errorf("%s takes %s, but was given %d", name, []string{"no arguments", "one argument, without a name"}[takes], len(args))
		}
		return fn(m, args)
	}).named(name)
}

func (d *dayValue) metric(name sandbox.Value) (int, error) {
	text, ok := name.Text()
	if !ok {
		return 0, fmt.Errorf("a tally is named by text in quotes, not by a value of type %s", name.Type())
	}
	return findMetric(d.owner.made.Metrics, text)
}

func tally(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	if m.day == nil || m.day.over {
		return sandbox.Value{}, errors.New("tally works in a career's resolve and rest; an experiment and after_day return their metrics")
	}
	amount, isNumber := 1.0, true
	if len(args) == 2 {
		amount, isNumber = args[1].Number()
	}
	if len(args) == 0 || len(args) > 2 || len(names) > 0 || !isNumber || !(math.Abs(amount) <= rules.MaxMetric) {
		name, given := new(sandbox.Value), new(number(1))
		if err := unpack("tally", args, names, "name", name, "amount?", given); err != nil {
			return sandbox.Value{}, err
		}
		args, amount = []sandbox.Value{*name}, float64(*given)
	}
	metric, err := m.day.metric(args[0])
	if err == nil {
		m.day.Tally(metric, amount)
	}
	return sandbox.None, err
}
