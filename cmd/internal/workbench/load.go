package workbench

import (
	"maps"
	"slices"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// paths lists the files of one kind.
func (w Work) paths(ofKind func(path string) bool) []string {
	return seq.Filter(slices.Sorted(maps.Keys(w.Files)), ofKind)
}

func load(name string, read scenarios.ReadFile) (*resolve.Study, error) {
	var (
		s       study.Study
		parsing error
		options = scenarios.Options{Read: read}
	)
	switch {
	case scenarios.IsScript(name):
		s, parsing = studyOfScript(name, options)
	case name != "":
		s, parsing = scenarios.LoadStudy(name, read)
	}
	return scenarios.Open(s, options, parsing, reports.CheckChartOptions(s.Charts)).Resolve(scenarios.Run)
}

// studyOfScript compares a script with the default systems, or runs its first
// experiment if it has no career.
func studyOfScript(file string, options scenarios.Options) (study.Study, error) {
	d, err := scenarios.Open(study.Study{}, options).Describe(file)
	if err != nil {
		return study.Study{}, err
	}
	script := study.Name{Text: file}
	if len(d.Experiments) > 0 && !d.HasCareer() {
		script.Text += "/" + d.Experiments[0].Name
		return study.Study{Experiments: []study.Experiment{{Run: script}}}, nil
	}
	defaults := seq.Map(scenarios.DefaultSystems(), func(name string) study.Name { return study.Name{Text: name} })
	return study.Study{Systems: append([]study.Name{script}, defaults...)}, nil
}

func career(s *resolve.System) *resolve.Target { return s.Target(result.Career) }

func hasCareer(s *resolve.System) bool { return career(s) != nil }

// written returns what a study calls a target.
func written(t *resolve.Target) study.Name {
	name := t.System.Written
	name.Text += "/" + t.Experiment
	return name
}

// reads reports whether one of the targets has a knob of just that full name.
func reads(targets []*resolve.Target, name string) bool {
	return slices.ContainsFunc(targets, func(t *resolve.Target) bool {
		knob := t.Knob(name)
		return knob != nil && knob.FullName() == name
	})
}

// resolve finds what a study's names stand for among the work's files.
func (w Work) resolve(s study.Study) (*resolve.Study, error) {
	return scenarios.Open(s, scenarios.Options{Read: w.read}).Resolve(scenarios.Run)
}
