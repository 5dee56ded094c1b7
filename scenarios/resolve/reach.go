package resolve

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/studies"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// A scriptLibrary is the library as one script reaches it.
type scriptLibrary struct {
	library *Library
	path    string   // of the script
	within  []string // as for [Library.compile]
	base    System   // once it has been asked for
	loaded  bool
}

func (s *scriptLibrary) beside() study.Source { return study.Source{Dir: filepath.Dir(s.path)} }

func (s *scriptLibrary) Base(name string) (_ rules.System, err error) {
	s.base, err = s.library.base(name, s.beside(), append(slices.Clip(s.within), s.path))
	return s.base.System, err
}

func (s *scriptLibrary) File(path string) (*rules.File, error) {
	if s.path == studies.Arena {
		return &rules.File{Name: path, Data: studies.ArenaFiles()[path]}, nil
	}
	return s.library.file(path, s.beside())
}

// reaches reports whether the target has tables or characters. Which knobs it has
// then depends on its settings.
func (t *Target) reaches() bool {
	return slices.ContainsFunc(t.ownKnobs(), func(k rules.Knob) bool {
		return k.Table != "" || k.Owner != t.System.Name && k.Owner != rules.YardstickName
	})
}

// Sources identifies the files that the target may read besides its script and
// those that its settings name.
func (t *Target) Sources() string {
	if !t.reaches() {
		return ""
	}
	return strings.Join(seq.Map(t.System.library.Files, func(f *rules.File) string { return f.Name + Digest(f.Data) }), " ")
}

// findKnobs finds the knobs that the study's settings bring to each target: the
// cells of another table, and the knobs of another character's system. A mistake is
// reported when its setting is read.
func (r *resolver) findKnobs() {
	for _, t := range seq.Filter(seq.Distinct(r.mentioned), (*Target).reaches) {
		// What one round finds, such as a system's house rule, may bring more in the next.
		for before := -1; len(t.found) > before; {
			before = len(t.found)
			r.findKnobsOf(t)
		}
	}
}

func (r *resolver) findKnobsOf(t *Target) {
	var changes Changes
	trial := &resolver{Study: Study{Library: r.Library}}
	for _, s := range r.everySetting() {
		knob := trial.knob(newScope(t), s.Knob, s.Source)
		if knob == nil || !slices.Contains([]rules.Kind{rules.KindFile, rules.KindSystem, rules.KindChoice, rules.KindSwitch}, knob.Kind) {
			continue
		}
		for _, value := range r.valuesOf(knob, s.Value) {
			if c, ok := trial.change(knob, value, s.Source); ok {
				changes = append(changes, c)
			}
		}
	}
	all := changes.Over(rules.Settings{})
	for _, c := range changes {
		setup, _ := t.setUp(Changes{c}.Over(all))
		t.found = seq.Union(t.found, setup.Knobs, rules.Knob.FullName)
	}
}

// A reading says which of a target's knobs one case reads, where that depends on
// its settings.
type reading struct {
	owners []string
	unread []string // of those that are set
}

func newReading(s rules.Settings, knobs []rules.Knob) *reading {
	names := map[string]bool{}
	for _, knob := range knobs {
		names[knob.FullName()] = true
	}
	r := &reading{owners: seq.Distinct(seq.Map(knobs, func(k rules.Knob) string { return k.Owner }))}
	for name := range s.Values {
		if !names[name] {
			r.unread = append(r.unread, name)
		}
	}
	return r
}

func (r *reading) reads(knob string) bool {
	owner, _, _ := strings.Cut(knob, ".")
	return r == nil || slices.Contains(r.owners, owner) && !slices.Contains(r.unread, knob)
}

// refuseUnread reports each change to a knob that none of the runs turns out to read.
func (r *resolver) refuseUnread(runs []Run) {
	var changes Changes
	for _, run := range runs {
		changes = append(changes, run.Set...)
		for _, v := range run.Variants {
			changes = append(changes, v.Changes...)
		}
		for _, a := range run.Axes {
			changes = append(changes, a.Values[0])
		}
	}
	for name, setting := range r.Settings.Values {
		changes = append(changes, Change{name, setting})
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Knob, b.Knob) })
	for _, c := range changes {
		takers := seq.Filter(runs, func(run Run) bool { return run.takes(c) })
		if takers == nil || slices.ContainsFunc(takers, func(run Run) bool { return !run.reaches() || run.reads(c.Knob) }) {
			continue
		}
		why := "no character is of that system"
		if table := takers[0].Knob(c.Knob).Table; table != "" {
			why = "the file that is given for " + table + " has no such cell"
		}
		if c.isFlag() {
			r.mistakes.Add(fmt.Errorf("%s has no effect here: %s", c.Knob, why))
		} else {
			r.note("the study sets %s, but %s", c.Knob, why)
		}
	}
}
