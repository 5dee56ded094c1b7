// Package script turns a Starlark file into a magic system, the equal of those
// written in Go. docs/script-api.md describes what a script can say.
//
// A script is compiled once. Each setup runs its top level afresh with that
// setup's knobs and then freezes it, so a script's functions depend on nothing
// but their arguments, their rolls and their choices. That is what lets their
// results be tabulated and remembered.
package script

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// script is a compiled file. Once loaded it never changes, and all workers share it.
type script struct {
	path    string
	lines   []string
	program *sandbox.Program
	outline outline
	quoted  map[string]bool // every text written in the file
	// An experiment may wait for a character of its own script, so a career has its own lanes.
	lanes, careerLanes sandbox.Lanes

	library   Library
	loading   bool                      // while the top level first runs
	outcomes  map[variable]metricValues // of each function's metrics
	base      *rules.System             // that it extends, if any
	baseKnobs []rules.Knob
}

// Load compiles a script that extends no other system, and runs its top level.
// The path appears in messages, and names the system unless the script does.
func Load(path string, source []byte) (rules.System, error) {
	return Finder(func(name string) (rules.System, error) {
		return rules.System{}, fmt.Errorf("there is no system %q to extend here", name)
	}).Load(path, source)
}

// LoadFrom is [Load] for a script that may reach other systems and files.
func LoadFrom(library Library, path string, source []byte) (rules.System, error) {
	s := &script{path: path, quoted: map[string]bool{}, lanes: sandbox.NewLanes(), careerLanes: sandbox.NewLanes()}
	s.library, s.loading, s.outcomes = library, true, map[variable]metricValues{}
	if err := s.compile(source); err != nil {
		return rules.System{}, err
	}
	var m *machine
	if _, err := (rules.Settings{}).Read(nameOf(path), func(k *rules.Knobs) { m = s.start(k, nil, false) }); err != nil {
		return rules.System{}, err
	}
	s.loading = false
	if err := s.indentedDeclaration(&m.declared); err != nil {
		return rules.System{}, err
	}
	return s.system(&m.declared)
}

// nameOf returns the name of the system in a file: "Blood Magic.star" holds
// blood-magic.
func nameOf(path string) string {
	base := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	words := strings.FieldsFunc(strings.ToLower(base), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	return cmp.Or(strings.Join(words, "-"), "script")
}

func (s *script) compile(source []byte) error {
	file, err := s.parse(source)
	if err != nil {
		return err
	}
	if err := s.missingCommas(file); err != nil {
		return err
	}
	if s.outline, err = newOutline(file); err != nil {
		return s.explain(err)
	}
	for _, statement := range s.outline {
		for _, text := range statement.texts {
			s.quoted[text] = true
		}
	}
	s.program, err = sandbox.Compile(file, predeclared(), func() {
		for _, stmt := range file.Stmts {
			sandbox.Rewrite(stmt, s.asCheck)
			syntax.Walk(stmt, pauseAhead)
		}
	})
	if err != nil {
		return s.explain(err)
	}
	return nil
}

// system describes what the script declared when run with its default knobs.
func (s *script) system(d *declared) (rules.System, error) {
	system := d.system
	system.Name = cmp.Or(system.Name, nameOf(s.path))
	system.Title = cmp.Or(system.Title, system.Name)
	system.SizesUnstated = system.Sizes == "" && (s.base == nil || s.base.SizesUnstated)
	if b := s.base; b != nil {
		system.Sizes = cmp.Or(system.Sizes, b.Sizes)
		if b.Career != nil && system.Unit() != b.Unit() {
			return system, fmt.Errorf("%s measures its sizes in %s, but %s, which it extends, in %s", s.path, system.Unit(), b.Name, b.Unit())
		}
		system.Extends, system.Source = append([]string{b.Name}, b.Extends...), cmp.Or(system.Source, b.Source)
		system.About = cmp.Or(system.About, "A house rule on "+b.Title+".")
		system.Experiments, system.Career, system.Unrolled, system.Untimed = slices.Clone(b.Experiments), b.Career, b.Unrolled, b.Untimed
	}
	for _, e := range d.experiments {
		system.Experiments = append(slices.DeleteFunc(system.Experiments, func(other rules.Experiment) bool { return other.Name == e.Name }), s.experiment(e))
	}
	switch {
	case system.Name == rules.YardstickName:
		return system, fmt.Errorf("%s: the name %q is taken; choose another with system(name = ...)", s.path, system.Name)
	case len(system.Experiments) == 0 && system.Career == nil && d.career == nil:
		return system, fmt.Errorf("%s has nothing to run; end it with career(prepare), or experiment(your_function)", s.path)
	case d.career == nil:
		return system, nil
	}
	uses := s.outline.uses(d.career.statement)
	var errs []error
	for _, knob := range d.knobs {
		if knob.trait && uses[knob.statement] {
			errs = append(errs, s.errorAt(knob.pos, fmt.Sprintf("a career cannot use the per_caster knob %q; call attribute() in begin", knob.name)))
		}
	}
	d.career.sayWhyNot(&system)
	inherited := system.Career
	system.Career = func(k *rules.Knobs, y *rules.Yardstick) *rules.Caster {
		base := new(rules.Caster)
		if inherited != nil {
			y.Extended = true
			base = inherited(k, y)
		}
		return newCaster(s.start(k, uses, true), y, base)
	}
	return system, errors.Join(errs...)
}

func (s *script) experiment(e experiment) rules.Experiment {
	uses := s.outline.uses(e.statement)
	if !s.outline.chooses(uses) {
		e.Best = ""
	}
	e.Setup = func(k *rules.Knobs) rules.Trial {
		m := s.start(k, uses, false)
		i := slices.IndexFunc(m.experiments, func(own experiment) bool { return own.Name == e.Name })
		if i < 0 {
			return rules.Forbidden("with these knobs, the script does not declare this experiment")
		}
		return newTrial(m, m.experiments[i].fn.Function, &e.Experiment)
	}
	return e.Experiment
}
