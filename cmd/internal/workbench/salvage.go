package workbench

import (
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// salvage stands something in for a study that has a mistake. If the mistakes are all in
// its scripts, that is the rest of the study. Otherwise it is the default comparison, of
// which nothing may be played.
func (v *view) salvage() {
	w := v.work
	v.resolved, _ = load("", w.read) // the default comparison is sound
	faulty := w.paths(func(path string) bool {
		if !scenarios.IsScript(path) {
			return false
		}
		fresh, _ := load("", w.read)
		_, err := fresh.Library.System(study.Name{Text: path})
		return err != nil
	})
	if scenarios.IsScript(w.Study) {
		v.salvaged = slices.Contains(faulty, w.Study)
		return
	}
	s, err := scenarios.LoadStudy(w.Study, w.read)
	if err != nil || faulty == nil {
		return
	}
	s, v.spoilt = withoutScripts(s, faulty)
	if rest, err := w.resolve(s); err == nil {
		v.resolved, v.salvaged = rest, true
	}
}

// withoutScripts returns a study's systems, settings and variants, less those that may need
// some scripts. It also returns the systems whose rules would then not be the study's.
func withoutScripts(s study.Study, scripts []string) (rest study.Study, spoilt []string) {
	isFaulty := func(name string) bool { return slices.Contains(scripts, pathOf(name)) }
	all := andThoseOf(s.Set, s.Variants)
	for _, setting := range seq.Filter(all, func(s study.Setting) bool { return isFaulty(s.Value) }) {
		spoilt = append(spoilt, ownerOf(setting.Knob))
	}
	s.Systems = seq.Filter(s.Systems, func(name study.Name) bool { return !isFaulty(name.Text) })
	if isFaulty(s.Baseline.Text) {
		s.Baseline = study.Name{}
	}
	s.Experiments, s.Checks, s.ChartKeys = nil, nil, nil
	sound := append(seq.Map(s.Systems, func(name study.Name) string { return stemOf(name.Text) }), rules.YardstickName)
	return keepKnobs(s, func(knob string) bool {
		owns := func(system string) bool { return sameName(system, ownerOf(knob)) }
		return slices.ContainsFunc(sound, owns) && !slices.ContainsFunc(spoilt, owns)
	}), spoilt
}

func ownerOf(knob string) string {
	owner, _, _ := strings.Cut(knob, ".")
	return owner
}

// needsStudy reports whether the view needs a part of the study that has a mistake. What the
// study shows by itself does; a system that the user has chosen may not.
func (v *view) needsStudy() bool {
	chosen := v.target(v.address.Get("run")) != nil || v.run == comparison && v.address.Has("systems")
	return !v.salvaged || !chosen || v.lacking || slices.ContainsFunc(v.targets, func(t *resolve.Target) bool {
		return slices.ContainsFunc(v.spoilt, func(system string) bool { return sameName(system, t.System.Name) })
	})
}
