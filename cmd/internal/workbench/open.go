package workbench

import (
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

func isStudy(name string) bool   { return endsIn(name, ".yaml", ".yml") }
func isFont(name string) bool    { return endsIn(name, ".ttf", ".otf", ".ttc") }
func isCatalog(name string) bool { return endsIn(name, ".csv", ".tsv", ".txt") }

func isKnown(name string) bool {
	return (isStudy(name) || scenarios.IsScript(name) || isCatalog(name) || isFont(name)) && !strings.HasPrefix(path.Base(name), ".")
}

// withFiles returns the work that some files from the user's disk lead to. A study
// among them starts new work. Anything else joins this work, and is put to use.
func (w Work) withFiles(chosen map[string][]byte) (Work, error) {
	opened, label, err := unpack(chosen)
	if err != nil {
		return Work{}, err
	}
	if label != nil {
		return label.work(opened.Files), nil
	}
	next, studies := Work{Files: map[string]File{}}, opened.paths(isStudy)
	if len(studies) > 0 {
		// An archive of work holds the study that it began with, and the page's, whose name is longer.
		name := slices.MaxFunc(studies, func(a, b string) int { return len(a) - len(b) })
		opened, next.Study = opened.from(path.Dir(name)), path.Base(name)
	} else {
		next.Study, next.Address = w.Study, w.Address
		maps.Copy(next.Files, w.Files)
	}
	// A browser tells no folders, so a file goes wherever the study looks for its name.
	used := map[string]bool{}
	named, _ := Gather(next.Study, func(wanted string) ([]byte, error) {
		wanted = filepath.ToSlash(wanted)
		for _, name := range []string{wanted, path.Base(wanted)} {
			if file, ok := opened.Files[name]; ok {
				used[name] = true
				return file.bytes(), nil
			}
		}
		return w.read(wanted)
	})
	maps.Copy(next.Files, named.Files)
	for _, name := range opened.paths(func(name string) bool { return !used[name] }) {
		next.Files[name] = opened.Files[name]
		if len(studies) == 0 {
			next = next.using(name)
		}
	}
	return next, nil
}

// from returns the files by their paths from a folder.
func (w Work) from(dir string) Work {
	moved := Work{Files: map[string]File{}}
	for name, file := range w.Files {
		if relative, err := filepath.Rel(dir, name); err == nil {
			name = filepath.ToSlash(relative)
		}
		moved.Files[name] = file
	}
	return moved
}

// using returns the work with its address changed to show one of its files at work.
// A script that has a mistake is only opened in the editor.
func (w Work) using(name string) Work {
	a, _ := parseAddress(w.Address) // the sound part will do
	switch v := w.view(); {
	case isFont(name):
		a.Set(optionKey+"font", name)
	case v.badStudy != nil:
		a.Set("file", name)
	case isCatalog(name):
		for _, s := range seq.Filter(v.systems(), hasCareer) {
			for _, knob := range seq.Filter(career(s).Knobs(), func(k rules.Knob) bool { return k.Kind == rules.KindFile && k.Name != result.ScriptKnob }) {
				a.Set(knob.FullName(), name)
				if !v.reads(knob.FullName()) {
					v.show(a, s)
				}
			}
		}
	default:
		a.Set("file", name)
		if s, err := v.resolved.Library.System(study.Name{Text: name}); err == nil {
			v.show(a, s)
		}
	}
	w.Address = a.Encode()
	return w
}

// show turns an address to a system: its career among the others, or its first experiment.
func (v *view) show(a address, s *resolve.System) {
	a.Set("tab", chartsTab)
	a.Del("chart")
	run := comparison
	if chosen := v.chosen(); hasCareer(s) && !slices.Contains(chosen, s) {
		a.Set("systems", strings.Join(seq.Map(append([]*resolve.System{s}, chosen...), func(s *resolve.System) string { return s.Name }), ","))
	} else if !hasCareer(s) && len(s.Targets) > 0 {
		run = s.Targets[0].Name()
	}
	a.Set("run", run)
	if run != v.run {
		a.Del("trials")
	}
}
