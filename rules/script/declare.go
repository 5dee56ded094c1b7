package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// declared is what a script's top level says about its system.
type declared struct {
	system      rules.System
	knobs       []declaredKnob
	experiments []experiment
	career      *career
}

type experiment struct {
	rules.Experiment
	fn        function
	statement int
}

// career is what a script says of its career. Any of the functions may be missing.
type career struct {
	prepare, begin, advance, reach, study, studyTime function
	resolve, rest, afterDay, ready                   function

	metrics    []rules.Metric
	prices     table
	improvises flag
	statement  int
	pos        syntax.Position
}

// functions lists those that were declared, which no top-level name need hold.
func (d *declared) functions() (all []sandbox.Value) {
	var given []function
	for _, e := range d.experiments {
		given = append(given, e.fn)
	}
	if c := d.career; c != nil {
		given = append(given, c.prepare, c.begin, c.advance, c.reach, c.study, c.studyTime, c.resolve, c.rest, c.afterDay, c.ready)
	}
	for _, fn := range given {
		if fn.Function != nil {
			all = append(all, fn.Value())
		}
	}
	return all
}

// declare reads a declaration's arguments, and returns its top-level statement.
func (m *machine) declare(what string, args []sandbox.Value, names []string, pairs ...any) (statement int, err error) {
	const most = 500
	switch {
	case m.settings == nil:
		return 0, fmt.Errorf("%s belongs at the top level of the script, outside its functions", what)
	case len(m.knobs)+len(m.experiments) >= most:
		return 0, errors.New("too many knobs and experiments: the limit is 500")
	}
	calls := m.thread.Stack()
	return m.outline.at(calls[len(calls)-1].Pos), unpack(what, args, names, pairs...)
}

// checkName refuses a name that could not be typed on a command line.
func checkName(name, joiners string) error {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(joiners, r)
	}
	if name == "" || name != strings.ToLower(name) || strings.ContainsFunc(name, odd) || !unicode.IsLetter([]rune(name)[0]) {
		return fmt.Errorf("%.60q cannot be a name; start with a letter, and use lower-case letters, digits and %q", name, joiners[:1])
	}
	return nil
}

func declareSystem(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	var title, about, source, name, extends, sizes text
	statement, err := m.declare("system", args, names, "title", &title, "about?", &about, "source?", &source, "name?", &name, "extends?", &extends,
		"sizes?", &sizes)
	if err == nil && name != "" {
		err = checkName(string(name), "-_")
	}
	m.declared.system = rules.System{Name: string(name), Title: string(title), About: string(about), Source: string(source)}
	m.declared.system.Sizes = strings.ToLower(strings.TrimSpace(string(sizes)))
	if err != nil || extends == "" {
		return sandbox.None, err
	}
	return m.extend(string(extends), statement)
}

func declareExperiment(m *machine, args []sandbox.Value, names []string) (_ sandbox.Value, err error) {
	var (
		e                 experiment
		name, about, best text
		metrics           metricArguments
	)
	e.statement, err = m.declare("experiment", args, names, "function", &e.fn, "name?", &name, "about?", &about,
		"metrics?", &metrics.meanings, "units?", &metrics.units, "costs?", &metrics.costs, "best?", &best, "titles?", &metrics.titles,
		"outcomes?", &metrics.outcomes)
	if err != nil {
		return sandbox.Value{}, err
	}
	summary, _, _ := strings.Cut(strings.TrimSpace(e.fn.Doc()), "\n")
	e.Name, e.About = cmp.Or(string(name), strings.ToLower(e.fn.Name())), cmp.Or(string(about), fault.Printable(summary))
	e.Best, e.Where = string(best), place(e.fn.Position())
	switch {
	case !e.fn.Takes(0):
		return sandbox.Value{}, fmt.Errorf("an experiment's function takes no arguments; make %s's into knobs", e.fn.Name())
	case e.Name == "career" || slices.ContainsFunc(m.experiments, func(other experiment) bool { return other.Name == e.Name }):
		return sandbox.Value{}, fmt.Errorf("the name %q is taken; rename the function, or give experiment a name", e.Name)
	}
	if e.Metrics, err = m.metricsOf(e.fn, metrics); err != nil {
		return sandbox.Value{}, err
	}
	if len(e.Metrics) == 0 {
		return sandbox.Value{}, fmt.Errorf(`%s has no metrics; end it with return {"name": value}, or list them with metrics = {"name": "meaning"}`, e.fn.Name())
	}
	if best != "" {
		_, err = findMetric(e.Metrics, e.Best)
	}
	m.experiments = append(m.experiments, e)
	return sandbox.None, cmp.Or(err, checkName(e.Name, "-_"))
}

func declareCareer(m *machine, args []sandbox.Value, names []string) (_ sandbox.Value, err error) {
	var (
		c       = &career{pos: m.thread.Stack()[0].Pos}
		metrics metricArguments
	)
	c.statement, err = m.declare("career", args, names, "prepare??", &c.prepare, "begin??", &c.begin, "advance??", &c.advance,
		"reach??", &c.reach, "study??", &c.study, "study_time??", &c.studyTime, "resolve??", &c.resolve, "rest??", &c.rest,
		"after_day??", &c.afterDay, "ready??", &c.ready, "improvises?", &c.improvises, "metrics?", &metrics.meanings, "prices?", &c.prices,
		"units?", &metrics.units, "costs?", &metrics.costs, "titles?", &metrics.titles, "outcomes?", &metrics.outcomes)
	switch extends := m.base != nil && m.base.Career != nil; {
	case err != nil:
		return sandbox.Value{}, err
	case m.career != nil:
		return sandbox.Value{}, errors.New("a script has only one career")
	case !extends && c.prepare.Function == nil:
		return sandbox.Value{}, errors.New("a career needs prepare, which lists the day's casts, as in career(prepare); only a script that extends another system can leave it out")
	case !extends && c.reach.Function == nil && c.learns():
		return sandbox.Value{}, errors.New(needsReach)
	}
	m.career = c
	if m.base != nil {
		m.declared.system.Replaced = m.base.Replaced
		if m.base.Replaced == nil && c.replaces(m.outline) {
			m.declared.system.Replaced = m.base.Career
		}
	}
	c.metrics, err = m.metricsOf(c.afterDay, metrics)
	return sandbox.None, errors.Join(err,
		c.prepare.takes("(caster) or (caster, drained)", 1, 2),
		c.begin.takes("(caster)", 1), c.advance.takes("(caster)", 1), c.reach.takes("(caster)", 1), c.ready.takes("(caster)", 1),
		c.study.takes("(caster, level)", 2), c.studyTime.takes("(caster, level)", 2),
		c.resolve.takes("(day, cast)", 2), c.rest.takes("(day)", 1), c.afterDay.takes("(caster, day)", 2),
	)
}

const needsReach = "study needs reach, the highest spell level that the caster can be offered; add reach = your_function"

// learns reports whether the career has a rule of its own for learning a spell.
func (c *career) learns() bool { return c.study.Function != nil || c.studyTime.Function != nil }

// replaces reports whether the career may leave some rule of its base unplayed.
func (c *career) replaces(o outline) bool {
	attempts := o.any(nil, func(s *statement) bool { return s.attempts })
	return c.learns() || c.reach.Function != nil || c.resolve.Function != nil && !attempts
}

// sayWhyNot says why learning takes no roll, and why it takes no time. The system
// has what its base says, if it has a career yet.
func (c *career) sayWhyNot(system *rules.System) {
	if system.Career == nil {
		system.Unrolled, system.Untimed = "its spells are gained without a roll", "its rules give learning no time"
	}
	if c.study.Function != nil {
		system.Unrolled = ""
	}
	if c.studyTime.Function != nil {
		system.Untimed = ""
	}
}
