// Package script turns a Starlark file into a magic system, the equal of those
// written in Go. docs/script-api.md describes what a script can say.
//
// A script is compiled once. Each setup runs its top level afresh with that
// setup's knobs and then freezes it, so a script's functions depend on nothing
// but their arguments and their rolls. That is what lets their results be
// tabulated and remembered.
package script

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

const maxSource = 200_000 // bytes

// script is a compiled file. It never changes, and all workers share it.
type script struct {
	path    string
	lines   []string
	program *starlark.Program
	outline outline
	quoted  map[string]bool // every text written in the file
}

// Load compiles a script and runs its top level. The path appears in messages,
// and names the system unless the script does.
func Load(path string, source []byte) (rules.System, error) {
	if len(source) > maxSource {
		return rules.System{}, fmt.Errorf("%s is too long for a script: the limit is 200,000 bytes", path)
	}
	source = bytes.TrimPrefix(source, []byte("\uFEFF"))
	s := &script{path: path, lines: strings.Split(string(source), "\n"), quoted: map[string]bool{}}
	if err := s.compile(source); err != nil {
		return rules.System{}, s.explain(err)
	}
	var m *machine
	if _, err := (rules.Settings{}).Read(nameOf(path), func(k *rules.Knobs) { m = s.start(k, nil) }); err != nil {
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
	file, err := sandbox.Dialect().Parse(s.path, source, 0)
	if err != nil {
		return err
	}
	if s.outline, err = newOutline(file); err != nil {
		return err
	}
	var again *syntax.File // a second tree, to rewrite into steps
	for i, stmt := range file.Stmts {
		for _, text := range s.outline[i].texts {
			s.quoted[text] = true
		}
		if def, ok := stmt.(*syntax.DefStmt); ok && canStep(def) {
			if again == nil {
				again, _ = sandbox.Dialect().Parse(s.path, source, 0)
			}
			twin := again.Stmts[i].(*syntax.DefStmt)
			s.outline[i].steps = cutIntoSteps(twin)
			file.Stmts = append(file.Stmts, twin)
		}
	}
	for _, stmt := range file.Stmts {
		sandbox.Rewrite(stmt, asCheck)
	}
	if file.Stmts, err = sandbox.GuardBlock(file.Stmts); err != nil {
		return err
	}
	s.program, err = starlark.FileProgram(file, predeclared().Has)
	return err
}

// system describes what the script declared when run with its default knobs.
func (s *script) system(d *declared) (rules.System, error) {
	system := d.system
	system.Name = cmp.Or(system.Name, nameOf(s.path))
	system.Title = cmp.Or(system.Title, system.Name)
	switch {
	case system.Name == rules.YardstickName:
		return system, fmt.Errorf("%s: the name %q is taken; choose another with system(name = ...)", s.path, system.Name)
	case len(d.experiments) == 0 && d.career == nil:
		return system, fmt.Errorf("%s has nothing to run; end it with career(prepare), or experiment(your_function)", s.path)
	}
	for _, e := range d.experiments {
		system.Experiments = append(system.Experiments, s.experiment(e))
	}
	if d.career == nil {
		return system, nil
	}
	uses := s.outline.uses(d.career.statement)
	var errs []error
	for _, knob := range d.knobs {
		if knob.trait && uses[knob.statement] {
			errs = append(errs, s.errorAt(knob.pos, fmt.Sprintf("a career cannot use the per_caster knob %q; call attribute() in begin", knob.name)))
		}
	}
	system.Career = func(k *rules.Knobs, y *rules.Yardstick) rules.Caster { return newCaster(s.start(k, uses), y) }
	system.Unrolled, system.Untimed = d.career.whyNot()
	return system, errors.Join(errs...)
}

func (s *script) experiment(e experiment) rules.Experiment {
	uses := s.outline.uses(e.statement)
	return rules.Experiment{Name: e.name, About: e.about, Metrics: e.metrics, Setup: func(k *rules.Knobs) rules.Trial {
		m := s.start(k, uses)
		i := slices.IndexFunc(m.experiments, func(own experiment) bool { return own.name == e.name })
		if i < 0 {
			return rules.Forbidden("with these knobs, the script does not declare this experiment")
		}
		return newTrial(m, m.experiments[i].fn, e.metrics)
	}}
}
