package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// declared is what a script's top level says about its system.
type declared struct {
	system      rules.System
	knobs       []declaredKnob
	experiments []experiment
	career      *career
}

type experiment struct {
	name, about string
	fn          *starlark.Function
	metrics     []rules.Metric
	statement   int
}

// career holds a career's functions. All but prepare may be nil.
type career struct {
	prepare, begin, advance, reach, study, studyTime *starlark.Function
	statement                                        int
}

// freeze reaches the functions that no top-level name holds.
func (d *declared) freeze() {
	for _, e := range d.experiments {
		e.fn.Freeze()
	}
	if c := d.career; c != nil {
		for _, fn := range []*starlark.Function{c.prepare, c.begin, c.advance, c.reach, c.study, c.studyTime} {
			if fn != nil {
				fn.Freeze()
			}
		}
	}
}

// declare reads a declaration's arguments, and returns its top-level statement.
func (m *machine) declare(what string, args starlark.Tuple, named []starlark.Tuple, pairs ...any) (statement int, err error) {
	const most = 500
	switch {
	case m.settings == nil:
		return 0, fmt.Errorf("%s belongs at the top level of the script, outside its functions", what)
	case len(m.knobs)+len(m.experiments) >= most:
		return 0, errors.New("too many knobs and experiments: the limit is 500")
	}
	return m.outline.at(m.thread.CallFrame(m.thread.CallStackDepth() - 1).Pos), unpack(what, args, named, pairs...)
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

func declareSystem(m *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var title, about, source, name text
	_, err := m.declare("system", args, named, "title", &title, "about?", &about, "source?", &source, "name?", &name)
	if err == nil && name != "" {
		err = checkName(string(name), "-_")
	}
	m.declared.system = rules.System{Name: string(name), Title: string(title), About: string(about), Source: string(source)}
	return starlark.None, err
}

func declareExperiment(m *machine, args starlark.Tuple, named []starlark.Tuple) (_ starlark.Value, err error) {
	var (
		e               experiment
		name, about     text
		costs           words
		meanings, units = new(starlark.Dict), new(starlark.Dict)
	)
	e.statement, err = m.declare("experiment", args, named, "function", &e.fn, "name?", &name, "about?", &about,
		"metrics?", &meanings, "units?", &units, "costs?", &costs)
	if err != nil {
		return nil, err
	}
	summary, _, _ := strings.Cut(strings.TrimSpace(e.fn.Doc()), "\n")
	e.name, e.about = cmp.Or(string(name), strings.ToLower(e.fn.Name())), cmp.Or(string(about), fault.Printable(summary))
	switch {
	case e.fn.NumParams() > 0:
		return nil, fmt.Errorf("an experiment's function takes no arguments; make %s's into knobs", e.fn.Name())
	case e.name == "career" || slices.ContainsFunc(m.experiments, func(other experiment) bool { return other.name == e.name }):
		return nil, fmt.Errorf("the name %q is taken; rename the function, or give experiment a name", e.name)
	}
	if e.metrics, err = m.metricsOf(e.fn, meanings, units, costs); err != nil {
		return nil, err
	}
	m.experiments = append(m.experiments, e)
	return starlark.None, checkName(e.name, "-_")
}

// metricsOf lists the metrics that are described, then the others that the
// function is seen to return.
func (m *machine) metricsOf(fn *starlark.Function, meanings, units *starlark.Dict, costs []string) (metrics []rules.Metric, err error) {
	var names []string
	named := func(name string) *rules.Metric {
		if !slices.Contains(names, name) {
			names, metrics = append(names, name), append(metrics, rules.Metric{Name: name})
			err = cmp.Or(err, checkName(name, "_"))
		}
		return &metrics[slices.Index(names, name)]
	}
	const most = 64
	for _, item := range meanings.Items()[:min(most+1, meanings.Len())] {
		var name, meaning text
		err = cmp.Or(err, name.Unpack(item[0]), meaning.Unpack(item[1]))
		named(string(name)).Meaning = string(meaning)
	}
	if def := m.outline.defAt(fn.Position()); def != nil {
		for _, use := range def.metrics {
			if metric := named(use.name); use.yesOrNo {
				*metric = rules.Succeeds(metric.Name, metric.Meaning)
			}
		}
	}
	existing := func(name string) *rules.Metric {
		if !slices.Contains(names, name) {
			err = cmp.Or(err, fmt.Errorf("%.60q is not one of the experiment's metrics%s", name, fault.Suggest(name, names)))
			return new(rules.Metric)
		}
		return named(name)
	}
	for key, value := range units.Entries() {
		var name, unit text
		err = cmp.Or(err, name.Unpack(key), unit.Unpack(value))
		existing(string(name)).Unit = string(unit)
	}
	for _, name := range costs {
		existing(name).Cost = true
	}
	switch {
	case len(metrics) == 0:
		return nil, fmt.Errorf(`%s has no metrics; end it with return {"name": value}, or list them with metrics = {"name": "meaning"}`, fn.Name())
	case len(metrics) > most:
		return nil, errors.New("too many metrics: the limit is 64")
	}
	return metrics, err
}

func declareCareer(m *machine, args starlark.Tuple, named []starlark.Tuple) (_ starlark.Value, err error) {
	c := new(career)
	c.statement, err = m.declare("career", args, named, "prepare", &c.prepare, "begin??", &c.begin, "advance??", &c.advance,
		"reach??", &c.reach, "study??", &c.study, "study_time??", &c.studyTime)
	switch {
	case err != nil:
		return nil, err
	case m.career != nil:
		return nil, errors.New("a script has only one career")
	case c.reach == nil && (c.study != nil || c.studyTime != nil):
		return nil, errors.New("study needs reach, the highest spell level that the caster can be offered; add reach = your_function")
	}
	m.career = c
	return starlark.None, errors.Join(
		takes(c.prepare, "(caster) or (caster, drained)", 1, 2),
		takes(c.begin, "(caster)", 1), takes(c.advance, "(caster)", 1), takes(c.reach, "(caster)", 1),
		takes(c.study, "(caster, level)", 2), takes(c.studyTime, "(caster, level)", 2),
	)
}

func takes(fn *starlark.Function, want string, counts ...int) error {
	if fn == nil || slices.Contains(counts, fn.NumParams()) {
		return nil
	}
	return fmt.Errorf("%s, on line %d, must take %s", fn.Name(), fn.Position().Line, want)
}

// whyNot says why learning takes no roll, and why it takes no time.
func (c *career) whyNot() (unrolled, untimed string) {
	if c.study == nil {
		unrolled = "its spells are gained without a roll"
	}
	if c.studyTime == nil {
		untimed = "its rules give learning no time"
	}
	return unrolled, untimed
}
