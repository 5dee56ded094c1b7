package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// comparison is the value of "run" in the address of a comparison. The others
// are SYSTEM/EXPERIMENT, and the number of one of the study's own experiments.
const comparison = "compare"

// The tabs of the page.
const (
	chartsTab  = "charts"
	sweepTab   = "sweep"
	targetsTab = "targets"
	traceTab   = "trace"
	oddsTab    = "odds"
)

// A view is what an address chooses from the work.
type view struct {
	work     Work
	resolved *resolve.Study
	address  address
	implied  map[string]string // keys that the address lacked, and is to keep

	run, tab string
	// targets are on show. The others are read too: in a comparison the study's
	// experiments, and whatever the checks run.
	targets, others []*resolve.Target
	// start is the study with the page's variants and checks, cut down to those.
	start  study.Study
	checks []check // all of them, in force or not

	edits, idle []study.Setting      // those that are read here, and those that wait
	notes       []string             // about parts of the address that were passed over
	editing     study.Variant        // the one that edits go to, or the zero value
	found       map[string][]float64 // the values of the free numbers that the page tunes; see [Bench.findRanges]

	isRule map[string]bool // the scripts that are set as house rules, by path
	copies []string        // those of them that stand for a scripted system, and are no system themselves

	badStudy error            // if it is not nil, something stands in for the study; see [view.salvage]
	salvaged bool             // the rest of the study does
	spoilt   []string         // the systems that it had under faulty scripts
	flaws    map[string]error // the mistakes of the work's scripts, by path
	lacking  bool             // the address names a system or experiment that is not there
	stopped  error            // the mistakes that keep this view from being played
}

// view makes what it can of any work, so that a mistake stops only what needs that part.
func (w Work) view() *view {
	a, badAddress := parseAddress(w.Address)
	v := &view{work: w, address: a, implied: map[string]string{}, flaws: map[string]error{}, isRule: map[string]bool{}}
	if v.resolved, v.badStudy = load(w.Study, w.read); v.badStudy != nil {
		v.salvage()
	} else {
		v.noteReplaced()
	}
	v.editing = variantNamed(v.variants(), a.Get(editingKey))
	v.loadScripts()
	// A study that is about tuning opens on its targets.
	if s := v.resolved.Written; len(s.Vary) > 0 && len(s.Checks) > 0 && len(a.Values) == 0 {
		v.imply("tab", targetsTab)
	}
	v.tab, v.checks = a.Get("tab"), v.allChecks()
	if run := a.Get("run"); !v.choose(run) {
		if run != "" {
			v.ignore("experiment", run)
		}
		v.choose(v.firstRun())
	}
	for _, edit := range a.settings("") {
		if v.reads(edit.Knob) {
			v.edits = append(v.edits, edit)
		} else {
			v.idle = append(v.idle, edit)
		}
	}
	if len(v.idle) > 0 && v.tab != oddsTab {
		names := seq.Map(v.idle, func(s study.Setting) string { return s.Knob })
		v.note("These results leave out your edit of %s, which nothing here reads.", strings.Join(names, " and of "))
	}
	if v.tab == sweepTab {
		v.suggestSweep()
	}
	if v.badStudy != nil && v.needsStudy() {
		v.stopped = v.badStudy
	}
	v.stopped = cmp.Or(errors.Join(badAddress, v.stopped), v.neededFlaws())
	return v
}

func (v *view) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(v.notes, text) {
		v.notes = append(v.notes, text)
	}
}

func (v *view) ignore(kind, name string) {
	v.lacking = true
	v.note("The address names the %s %q, which this page does not offer. It is ignored.", kind, name)
}

func (v *view) imply(key, value string) {
	v.address.Set(key, value)
	v.implied[key] = value
}

// firstRun is the comparison, unless the study is about its experiments.
func (v *view) firstRun() string {
	s, careers := v.resolved, len(v.resolved.Careers())
	compares := len(s.Written.Systems) > 0 && careers >= max(2, len(s.Systems))
	if compares || len(s.Experiments) == 0 || v.address.Has("systems") {
		return comparison
	}
	return "1"
}

// system returns the system with a name, or nil.
func (v *view) system(name string) *resolve.System {
	for _, s := range slices.Backward(v.resolved.Library.Systems) { // a script hides its namesake
		if rules.Fold(s.Name) == rules.Fold(name) {
			return s
		}
	}
	return nil
}

// systems returns those that the page offers.
func (v *view) systems() []*resolve.System {
	return seq.Filter(v.resolved.Library.Systems, func(s *resolve.System) bool {
		return v.system(s.Name) == s && !slices.Contains(v.copies, scriptOf(s))
	})
}

// target returns what SYSTEM/EXPERIMENT names, or nil.
func (v *view) target(name string) *resolve.Target {
	system, experiment, _ := strings.Cut(name, "/")
	if s := v.system(system); s != nil {
		return s.Target(experiment)
	}
	return nil
}

// played returns the targets on show, and then the others.
func (v *view) played() []*resolve.Target { return slices.Concat(v.targets, v.others) }

// reads reports whether a knob is read here.
func (v *view) reads(knob string) bool { return reads(v.played(), knob) }

// choose turns the view to a run, and reports whether there is such a one.
func (v *view) choose(run string) bool {
	v.run, v.start = run, v.resolved.Written
	v.start.Variants = seq.Filter(v.variants(), v.isPlayed)
	n, _ := strconv.Atoi(run)
	switch t := v.target(run); {
	case run == comparison:
		v.compare()
	case n >= 1 && n <= len(v.resolved.Experiments):
		v.narrow(v.resolved.Experiments[n-1], v.start.Experiments[n-1])
	case t != nil:
		v.narrow(t, study.Experiment{})
	default:
		return false
	}
	return true
}

// chosen returns the systems to compare.
func (v *view) chosen() []*resolve.System {
	if !v.address.Has("systems") {
		return seq.Filter(v.resolved.Systems, hasCareer)
	}
	var chosen []*resolve.System
	for _, name := range strings.FieldsFunc(v.address.Get("systems"), func(c rune) bool { return c == ',' }) {
		if s := v.system(name); s == nil || !hasCareer(s) {
			v.ignore("system", name)
		} else {
			chosen = append(chosen, s)
		}
	}
	return seq.Distinct(chosen)
}

// compare keeps all of the study but what concerns the systems that were unticked.
func (v *view) compare() {
	chosen := v.chosen()
	kept := func(t *resolve.Target) bool {
		return slices.Contains(chosen, t.System) || !hasCareer(t.System) || !slices.Contains(v.resolved.Systems, t.System)
	}
	v.targets = seq.Map(chosen, career)
	v.start.Systems = seq.Map(chosen, func(s *resolve.System) study.Name {
		return study.Name{Text: s.Written.Text, Source: cmp.Or(s.Written.Source, boxSource("systems"))}
	})
	if !slices.Contains(chosen, v.resolved.Baseline) {
		v.start.Baseline = study.Name{}
	}
	v.start.Experiments = nil
	for i, t := range v.resolved.Experiments {
		if kept(t) {
			v.others, v.start.Experiments = append(v.others, t), append(v.start.Experiments, v.resolved.Written.Experiments[i])
		}
	}
	v.resolved.Discover(v.others, v.pageSettings())
	v.keepChecks(kept)
	v.start = keepKnobs(v.start, func(knob string) bool {
		owner := ownerOf(knob)
		return owner == rules.YardstickName || slices.Contains(chosen, v.system(owner)) || v.reads(knob)
	})
}

// narrow keeps one experiment of the study.
func (v *view) narrow(t *resolve.Target, e study.Experiment) {
	v.targets = []*resolve.Target{t}
	v.resolved.Discover(v.targets, v.pageSettings())
	v.start = withSystemsFor(v.start, e.Sweep)
	v.start.Trials = cmp.Or(e.Trials, v.start.Trials)
	v.start.Experiments = []study.Experiment{{Run: written(t), Set: e.Set, Sweep: e.Sweep}}
	v.keepChecks(func(checked *resolve.Target) bool { return checked == t })
	v.start = keepKnobs(v.start, v.reads)
}

// ownSettings returns those of the one experiment on show, which outrank the study's.
func (v *view) ownSettings(s study.Study) []study.Setting {
	if v.run == comparison {
		return nil
	}
	return s.Experiments[0].Set
}

func (v *view) playsCareers() bool { return len(v.targets) == 0 || v.targets[0].IsCareer() }
