package workbench

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// opens lists the endings of the files that the page can open.
const opens = ".yaml,.yml,.star,.csv,.tsv,.txt,.ttf,.otf,.ttc,.zip"

func endsIn(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(name)))
}

func isStudy(name string) bool { return endsIn(name, ".yaml", ".yml") }
func isFont(name string) bool  { return endsIn(name, ".ttf", ".otf", ".ttc") }
func isTable(name string) bool { return endsIn(name, ".csv", ".tsv", ".txt") }

// isKnown is false of whatever a system or a tool keeps out of sight, such as .github.
func isKnown(name string) bool {
	hidden := func(part string) bool { return strings.HasPrefix(part, ".") && part != ".." || part == "__MACOSX" }
	ofUse := isStudy(name) || scenarios.IsScript(name) || isTable(name) || isFont(name)
	return ofUse && !slices.ContainsFunc(strings.Split(name, "/"), hidden)
}

// open returns the step that some files from the user's disk lead to. A study among
// them starts new work. Anything else joins this work, and is put to use.
func (w Work) open(chosen map[string][]byte) (step, error) {
	o, err := unpack(chosen)
	if err != nil {
		return step{}, err
	}
	var s step
	switch {
	case o.label != nil:
		saved := o.label.work(o.Files)
		maps.DeleteFunc(o.Files, func(name string, _ File) bool { return o.label.isWritten(name) })
		s.Work = new(o.join(saved, true))
	case o.paths(isStudy) != nil:
		name := o.likeliestStudy()
		o.moveFrom(path.Dir(name))
		s.Work = new(o.join(Work{Study: path.Base(name)}, false))
	default:
		s = w.stepTo(o.join(w, true))
	}
	s.Notice = strings.Join(o.notices, "\n")
	return s, nil
}

// likeliestStudy prefers a file that reads as a study, then one near the top, and then the
// longer name: the study that the page writes is named for the one that it began with.
func (o *opening) likeliestStudy() string {
	faults := func(name string) int {
		if _, err := study.Parse(name, o.Files[name].bytes()); err != nil {
			return 1
		}
		return 0
	}
	isWritten := func(name string) bool { return strings.HasSuffix(name, "workbench.yaml") }
	names := o.paths(isStudy)
	if written := seq.Filter(names, isWritten); written != nil {
		names = written
	}
	return slices.MinFunc(names, func(a, b string) int {
		return cmp.Or(faults(a)-faults(b), strings.Count(a, "/")-strings.Count(b, "/"), len(b)-len(a))
	})
}

// moveFrom gives the files their paths from a folder.
func (o *opening) moveFrom(dir string) {
	from := func(name string) string {
		relative, err := filepath.Rel(dir, name)
		if err != nil {
			return name
		}
		return filepath.ToSlash(relative)
	}
	moved := map[string]File{}
	for name, file := range o.Files {
		moved[from(name)] = file
	}
	o.Files, o.asides = moved, seq.Map(o.asides, from)
}

// join returns some work with the opened files. Each goes wherever the work looks for its
// name. The others keep their own, and may be put to use.
func (o *opening) join(w Work, use bool) Work {
	before, named := w.Files, map[string]bool{}
	w.Files = map[string]File{}
	maps.Copy(w.Files, before)
	read := func(wanted string) ([]byte, error) {
		wanted = filepath.ToSlash(wanted)
		name, found := o.find(wanted)
		_, held := before[wanted]
		// A file that the work has is not replaced by a namesake from another folder.
		if found && (!held || !strings.Contains(name, "/") || strings.EqualFold(name, wanted)) {
			w.Files[wanted], named[name] = o.Files[name], true
		}
		return w.read(wanted)
	}
	loaded, _ := load(w.Study, read)
	if loaded == nil || loaded.Library == nil {
		loaded, _ = load("", read)
	}
	loose := seq.Filter(o.paths(scenarios.IsScript), func(name string) bool { return !named[name] })
	for _, name := range seq.Distinct(append(w.paths(scenarios.IsScript), loose...)) {
		_, _ = loaded.Library.System(study.Name{Text: name}) // for the tables and the bases that it names
	}
	for _, name := range o.paths(func(name string) bool { return slices.Contains(loose, name) || !named[name] }) {
		if !slices.Contains(o.asides, name) {
			w.Files[name] = o.Files[name]
			if _, held := before[name]; use && !held {
				w = w.using(name)
			}
		}
	}
	for _, name := range w.paths(func(name string) bool { _, held := before[name]; return held }) {
		if !bytes.Equal(before[name].bytes(), w.Files[name].bytes()) {
			o.notices = append(o.notices, "The file that you opened has replaced "+path.Base(name)+".")
		}
	}
	return w
}

// using returns the work with its address changed to show one of its files at work.
// A script that has a mistake is only opened in the editor.
func (w Work) using(name string) Work {
	a, _ := parseAddress(w.Address) // the sound part will do
	switch v := w.view(); {
	case isFont(name):
		a.Set(optionKey+"font", name)
	case v.badStudy != nil || isStudy(name):
		a.Set("file", name)
	case isTable(name):
		v.useCatalog(a, name)
	default:
		a.Set("file", name)
		if s, err := v.resolved.Library.System(study.Name{Text: name}); err == nil {
			v.show(a, s)
		}
	}
	w.Address = a.Encode()
	return w
}

func namesTable(k rules.Knob) bool { return k.Kind == rules.KindFile && k.Name != result.ScriptKnob }

// useCatalog gives a table to the built-in system that can read it. Any other is only opened.
func (v *view) useCatalog(a address, name string) {
	for _, s := range seq.Filter(v.systems(), func(s *resolve.System) bool { return s.Builtin && hasCareer(s) }) {
		for _, knob := range seq.Filter(career(s).Knobs(), namesTable) {
			set := []study.Setting{{Knob: knob.FullName(), Value: name}}
			_, err := v.work.resolve(study.Study{Systems: []study.Name{s.Written}, Set: set})
			if err != nil && !v.reads(knob.FullName()) {
				continue
			}
			v.setKnob(a, knob.FullName(), name)
			if !v.reads(knob.FullName()) {
				v.show(a, s)
			}
			return
		}
	}
	a.Set("file", name)
}

// otherTrialsKey holds the number of careers while an experiment is on show, and the
// number of trials while careers are.
const otherTrialsKey = "other_trials"

// show turns an address to a system: its career among the others, or its first experiment.
func (v *view) show(a address, s *resolve.System) {
	a.Set("tab", chartsTab)
	a.Del("chart")
	run := comparison
	if chosen := v.chosen(); hasCareer(s) && !slices.Contains(chosen, s) {
		names := seq.Map(slices.Insert(chosen, 0, s), func(s *resolve.System) string { return s.Name })
		a.Set("systems", strings.Join(names, ","))
	} else if !hasCareer(s) && len(s.Targets) > 0 {
		run = s.Targets[0].Name()
	}
	a.Set("run", run)
	if (run == comparison) != v.playsCareers() {
		a.swap("trials", otherTrialsKey)
	}
}
