package resolve

import (
	"regexp"
	"slices"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// checkChartNames finds the chart options that can be for nothing, in any job.
func (r *resolver) checkChartNames() {
	if len(r.Written.ChartKeys) == 0 {
		return
	}
	var runs []result.Run
	for _, s := range r.Library.Systems {
		for _, t := range s.Targets {
			runs = append(runs, result.Run{System: s.Name, Experiment: t.Experiment, Metrics: t.Metrics()})
		}
	}
	variants := seq.Map(r.Written.Variants, func(v study.Variant) string { return v.Name })
	charts := result.PossibleCharts(runs, variants, seq.Map(r.Written.Vary, func(n study.Number) string { return n.Name }))
	lines := append(seq.Map(r.Library.Systems, func(s *System) string { return s.Name }), variants...)
	for _, key := range r.Written.ChartKeys {
		what, name, names := "chart", result.ChartStem(key.Text), charts
		if key.Option == "names" || key.Option == "colours" {
			what, name, names = "system or variant", key.Text, lines
		}
		if slices.Contains(names, name) {
			continue
		}
		err := key.Errorf("%s: the study has no %s %q%s", key.Option, what, key.Text, fault.Suggest(name, names))
		if mayBeSpare(key, fault.Nearest(name, names)) {
			r.note("%s", err)
		} else {
			r.mistakes.Add(err)
		}
	}
	r.Written.ChartKeys = nil
}

// ofSubject matches the charts that are named for a system, a variant or a free number.
var ofSubject = regexp.MustCompile(`^(casts|risk|table|tornado|worth|variant)-|-career-`)

// mayBeSpare reports whether an option for nothing may be meant for a variant that is
// switched off, or a script that only --systems brings in. A study of format 1 may
// keep any spare name or title.
func mayBeSpare(key study.ChartKey, nearest string) bool {
	if key.Option == "names" || key.Option == "titles" {
		return true
	}
	mistyped := nearest != "" && fault.IsSlip(key.Text, nearest)
	return !mistyped && (key.Option == "colours" || ofSubject.MatchString(key.Text))
}
