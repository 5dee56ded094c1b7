package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A resolver builds a [Study], and collects its mistakes.
type resolver struct {
	Study
	mistakes fault.List

	experiments   []Request // the study's own, before its settings are added
	mentioned     []*Target // everything that the file's settings may be meant for
	flags         Changes   // they outrank an experiment's own settings
	sweep         []Axis
	checkRuns     []Request // what the checks read, each once
	checkVariants []Variant // the study's, once they are kept for its checks
	lacksScript   bool      // whether an experiment's script could not be read
	sweepsSystems bool      // whether a knob is swept over the study's systems
	tuning        bool      // whether the job searches the free numbers
}

// begin finds the systems and experiments that the study names.
func (in Input) begin() *resolver {
	r := &resolver{Study: Study{Written: in.Study, Library: in.Library, workers: in.Workers}}
	r.mistakes.Add(in.Earlier)
	r.findSystems(in.DefaultSystems, in.DefaultBaseline)
	r.findTargets()
	r.findHouseRules()
	r.findKnobs()
	r.readExperiments()
	return r
}

func (r *resolver) findSystems(defaults []string, baseline string) {
	names := r.Written.Systems
	if len(names) == 0 {
		names = seq.Map(defaults, func(name string) study.Name { return study.Name{Text: name} })
	}
	if len(names) > study.MaxSystems {
		r.mistakes.Add(names[0].Errorf("%d systems are more than the limit of %d", len(names), study.MaxSystems))
		return
	}
	for _, name := range slices.Concat(names, r.Written.Dropped) {
		r.Library.reserve(name.Text)
	}
	// A namesake's knob keeps its meaning when the built-in system is left out.
	for _, setting := range r.everySetting() {
		if rest, ok := strings.CutPrefix(setting.Knob, namesakePrefix); ok {
			builtin, _, _ := strings.Cut(rest, ".")
			r.Library.reserve(builtin)
		}
	}
	for _, name := range names {
		if s, err := r.Library.System(name); !r.mistakes.Add(err) {
			if slices.Contains(r.Systems, s) {
				r.mistakes.Add(name.Errorf("%s is listed twice", s.Name))
			}
			r.Systems = append(r.Systems, s)
		}
	}
	r.Library.reserve(r.Written.Baseline.Text)
	for _, e := range r.Written.Experiments {
		r.Library.reserve(e.Run.Text)
	}
	for _, c := range r.Written.Checks {
		r.Library.reserve(c.Run.Text)
		r.Library.reserve(c.RelativeTo.Text)
	}
	r.Baseline = r.Library.named(baseline)
	if name := r.Written.Baseline; name.Text != "" {
		// Naming a baseline is asking for it, unless a flag has since chosen the systems.
		chosen := len(r.Written.Dropped) > 0 && name.Where.Known()
		if s, err := r.Library.System(name); !r.mistakes.Add(err) {
			if r.Baseline = s; !chosen && !slices.Contains(r.Systems, s) {
				r.Systems = append(r.Systems, s)
			}
		}
	}
	mentioned := slices.Clone(r.Systems)
	for _, name := range r.Written.Dropped {
		if s, err := r.Library.System(name); !r.mistakes.Add(err) {
			mentioned = append(mentioned, s)
		}
	}
	r.mentioned = compared(mentioned)
}

// findTargets finds what the study's experiments and checks run. One that is
// unknown is nil.
func (r *resolver) findTargets() {
	find := func(name study.Name) *Target {
		t, err := r.Library.Target(name)
		r.mistakes.Add(err)
		r.lacksScript = r.lacksScript || err != nil && strings.Contains(strings.ToLower(name.Text), ".star")
		return t
	}
	r.Experiments = seq.Map(r.Written.Experiments, func(e study.Experiment) *Target { return find(e.Run) })
	r.Checked = seq.Map(r.Written.Checks, func(c study.Check) *Target { return find(c.Run) })
	r.mentioned = slices.Concat(r.mentioned, known(r.Experiments...), known(r.Checked...))
}

// readExperiments resolves each experiment's own settings and sweep.
func (r *resolver) readExperiments() {
	r.Written.Experiments = slices.Clone(r.Written.Experiments)
	for i, t := range r.Experiments {
		if t == nil {
			continue
		}
		e, own := &r.Written.Experiments[i], newScope(t)
		e.Set, e.Sweep = slices.Clone(e.Set), slices.Clone(e.Sweep)
		r.experiments = append(r.experiments, Request{Target: t, Set: r.changes(e.Set, own, own), Axes: r.axes(e.Sweep, own), Trials: e.Trials})
	}
	r.Experiments = known(r.Experiments...)
}

// readSettings resolves the study's settings for a job that runs the asked
// targets, and perhaps some extra ones that take no variants or sweeps. A flag
// must apply to the job. A file's setting may be meant for another of its uses.
func (r *resolver) readSettings(asked []*Target, extra ...*Target) {
	job := newScope(slices.Concat(asked, extra)...)
	own, file := scope{asked, job.sole}, scope{slices.Concat(job.targets, r.mentioned), job.sole}
	sound := r.mistakes.Err() == nil
	if !sound {
		// With a system or an experiment unknown, any knob that exists is given
		// the benefit of the doubt.
		for _, s := range r.Library.Systems {
			file.targets = append(file.targets, s.Targets...)
		}
		job.targets, own.targets = file.targets, file.targets
	}
	w := &r.Written
	w.Set, w.Variants, w.Sweep = slices.Clone(w.Set), slices.Clone(w.Variants), slices.Clone(w.Sweep)
	set := r.changes(w.Set, file, job)
	for _, c := range set {
		// A chart's own sweep would override the setting.
		in, named := file, slices.Concat(asked, r.Experiments, r.Checked)
		if c.isFlag() {
			in, named = job, asked
		}
		obeys := func(t *Target) bool { return t.takes(c) && (!sweptByChart(t, c.Knob) || slices.Contains(named, t)) }
		if sound && !slices.ContainsFunc(in.targets, obeys) {
			r.mistakes.Add(c.Blame(c.Knob, newScope(asked...).misplaced(in.targets, c.Knob)))
		}
	}
	r.flags = seq.Filter(set, Change.isFlag)
	r.Settings = set.Over(rules.Settings{Constants: map[string]float64{}})
	for _, number := range w.Vary {
		r.Settings.Constants[number.Name] = number.Values[0]
		if !r.tuning && len(number.Values) > 1 {
			r.note("only tune searches the free number %s; here it has its lowest value, %g", number.Name, number.Values[0])
		}
	}
	for i := range w.Variants {
		v := &w.Variants[i]
		v.Set = slices.Clone(v.Set)
		r.Variants = append(r.Variants, Variant{v.Name, r.changes(v.Set, file, own)})
	}
	r.sweep = r.axes(w.Sweep, own)
	for _, c := range r.flags {
		if sweeps(r.sweep, c.Knob) {
			r.mistakes.Add(fmt.Errorf("%s is both set and swept; choose one", c.Knob))
		}
	}
}

// complete gives a request that the user made the study's flags, sweep,
// variants, trials and precision.
func (r *resolver) complete(q Request) Request {
	flagged := func(knob string) bool { return sweeps(r.sweep, knob) || r.flags.index(knob) >= 0 }
	q.Set = seq.Filter(q.Set, func(c Change) bool { return !flagged(c.Knob) })
	for _, a := range q.Axes {
		if r.flags.index(a.Knob.FullName()) >= 0 {
			r.note("--set gives %s one value, so %s does not sweep it", a.Knob.FullName(), q.Name())
		}
	}
	q.Axes = seq.Filter(q.Axes, func(a Axis) bool { return !flagged(a.Knob.FullName()) })
	q.Axes = append(q.Axes, seq.Filter(r.sweep, func(a Axis) bool { return q.Knob(a.Knob.FullName()) != nil })...)
	for _, v := range r.Variants {
		own := seq.Filter(v.Changes, q.takes)
		if len(own) > 0 || len(v.Changes) == 0 {
			q.Variants = append(q.Variants, Variant{v.Name, own})
		}
		for _, c := range own {
			if sweeps(q.Axes, c.Knob) {
				r.mistakes.Add(c.Blame(c.Knob, fmt.Errorf("the variant %q sets %s, which %s sweeps; choose one", v.Name, c.Knob, q.Name())))
			}
		}
	}
	q.Precision, q.Forgiving = r.Written.Precision, len(q.Axes) > 0
	q.Usual = q.Trials == 0 && r.Written.Trials == 0 && q.Precision == 0
	q.Trials = cmp.Or(q.Trials, r.Written.Trials, q.DefaultTrials())
	return q
}

// finish sets up the requests, and returns the study unless it has mistakes.
func (r *resolver) finish(requests []Request) (*Study, error) {
	for _, v := range r.Variants {
		for _, c := range v.Changes {
			if !slices.ContainsFunc(requests, func(q Request) bool { return len(q.Variants) > 0 && q.takes(c) }) {
				r.note("the variant %q sets %s, which none of these careers or experiments reads", v.Name, c.Knob)
			}
		}
	}
	r.checkChartNames()
	runs, err := r.Plan(requests)
	r.mistakes.Add(err)
	if r.mistakes.Err() == nil {
		r.refuseUnread(runs)
		r.noteIgnored(runs)
		r.refuseNeverOffered(runs)
	}
	if err := r.mistakes.Err(); err != nil {
		return nil, err
	}
	r.Runs = runs
	// Among checks, a bound or a tuned table may read the level instead.
	for _, run := range runs {
		if _, set := run.First().Settings.Values[result.LevelKnob]; set && r.Checks == nil && !run.IsCareer() && !run.Reads(result.LevelKnob) {
			r.note("%s changes nothing in %s, since none of its formulas uses %s", result.LevelKnob, run.Name(), rules.LevelName)
		}
	}
	if r.Checks == nil {
		r.Targets = r.targets()
	}
	return &r.Study, nil
}

func (r *resolver) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}
