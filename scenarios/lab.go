// Package scenarios runs studies: it finds their systems and knobs, plays their
// careers, experiments, variants and sweeps, and analyses what comes out.
//
// Open a [Lab] on a [study.Study], and call the method for the job in hand. Each
// reports all of the study's mistakes before it plays a trial.
package scenarios

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim"
)

// DefaultSeed seeds a study that has no seed of its own.
const DefaultSeed = 1

// Options says how a lab works. None of them changes a result, apart from the
// version that it records. The zero value is ready to use.
type Options struct {
	Workers int    // 0 for every core
	Version string // of the program
	// Systems adds systems written in Go to the built-in ones.
	Systems []rules.System
	// Read reads the scripts and catalogs that a study names. The default is
	// [ReadFromDisk].
	Read ReadFile
	// Progress is told how much of each batch of trials is done, from 0 to 1.
	Progress func(done float64)
	// Note is told about settings that reach less far than they may seem to.
	Note func(text string)
	// Cache, if set, keeps finished cases for other labs to reuse.
	Cache *Cache
}

// A Lab runs one study. It is not safe for concurrent use.
type Lab struct {
	study    study.Study
	options  Options
	library  *library
	runner   sim.Runner
	declared map[string][]rules.Knob // by target name
	early    []error                 // mistakes found before the job was known

	systems     []*system // to compare
	baseline    *system   // or nil
	experiments []request // the study's own, before its settings are added
	checks      []target  // what each of the study's checks runs
	mentioned   []target  // everything that the file's settings may be meant for

	// The rest is set by apply.
	file     scope // of the study file's settings
	settings rules.Settings
	flags    []change // they outrank an experiment's own settings
	variants []variant
	sweep    []axis
}

type variant struct {
	name    string
	changes []change
}

// Open prepares to run a study. Its mistakes are reported by the lab's methods,
// after any in parsing, which the caller passes so that all come at once.
func Open(s study.Study, o Options, parsing ...error) *Lab {
	if o.Read == nil {
		o.Read = ReadFromDisk
	}
	l := &Lab{
		study: s, options: o, library: newLibrary(o.Read, o.Systems), declared: map[string][]rules.Knob{},
		runner: sim.Runner{Seed: *cmp.Or(s.Seed, new(uint64(DefaultSeed))), Workers: o.Workers, Engine: s.Engine, Progress: o.Progress},
	}
	m := &mistakes{}
	for _, err := range parsing {
		m.note(err)
	}
	l.findSystems(m)
	l.findExperiments(m)
	l.early = m.errs
	return l
}

func (l *Lab) findSystems(m *mistakes) {
	names := l.study.Systems
	if len(names) == 0 {
		for _, name := range DefaultSystems() {
			names = append(names, study.Name{Text: name})
		}
	}
	if len(names) > study.MaxSystems {
		m.note(names[0].Errorf("%d systems are more than the limit of %d", len(names), study.MaxSystems))
		return
	}
	for _, name := range names {
		if s, err := l.library.system(name); !m.note(err) {
			if slices.Contains(l.systems, s) {
				m.note(name.Errorf("%s is listed twice", s.Name))
			}
			l.systems = append(l.systems, s)
		}
	}
	l.baseline = l.library.named(DefaultBaseline)
	if name := l.study.Baseline; name.Text != "" {
		// Naming a baseline is asking for it, unless a flag has since chosen the systems.
		chosen := len(l.study.Dropped) > 0 && name.Where != ""
		if s, err := l.library.system(name); !m.note(err) {
			if l.baseline = s; !chosen && !slices.Contains(l.systems, s) {
				l.systems = append(l.systems, s)
			}
		}
	}
	mentioned := slices.Clone(l.systems)
	for _, name := range l.study.Dropped {
		if s, err := l.library.system(name); !m.note(err) {
			mentioned = append(mentioned, s)
		}
	}
	for _, s := range mentioned {
		l.mentioned = append(l.mentioned, s.compared()...)
	}
}

// compared returns what a comparison runs of the system.
func (s *system) compared() []target {
	var targets []target
	if s.Career != nil {
		targets = append(targets, s.career())
	}
	for i := range s.Showcases {
		targets = append(targets, s.showcase(&s.Showcases[i]))
	}
	return targets
}

func (l *Lab) findExperiments(m *mistakes) {
	for _, e := range l.study.Experiments {
		if t, err := l.library.target(e.Run); !m.note(err) {
			own := newScope(t)
			l.experiments = append(l.experiments, request{target: t, set: l.changes(own, e.Set, m), axes: l.axes(own, e.Sweep, m), trials: e.Trials})
			l.mentioned = append(l.mentioned, t)
		}
	}
	for _, c := range l.study.Checks {
		t, err := l.library.target(c.Run)
		if !m.note(err) {
			l.mentioned = append(l.mentioned, t)
		}
		l.checks = append(l.checks, t)
	}
}

// apply resolves the study's settings for a job that runs the asked targets,
// and perhaps some extra ones that take no variants or sweeps. A flag must
// apply to the job. A file's setting may be meant for another of its uses.
func (l *Lab) apply(asked []target, extra ...target) *mistakes {
	m := &mistakes{errs: slices.Clone(l.early)}
	job := newScope(slices.Concat(asked, extra)...)
	own, file := scope{asked, job.sole}, scope{slices.Concat(job.targets, l.mentioned), job.sole}
	if len(m.errs) > 0 {
		// With a system or an experiment unknown, any knob that exists is given
		// the benefit of the doubt.
		for _, s := range l.library.systems {
			file.targets = append(file.targets, s.targets()...)
		}
		job.targets, own.targets = file.targets, file.targets
	}
	l.file = file
	byPlace := func(settings []study.Setting, flags scope) (inFile, inFlags []change) {
		isFlag := func(s study.Setting) bool { return s.Where == "" }
		return l.changes(file, slices.DeleteFunc(slices.Clone(settings), isFlag), m),
			l.changes(flags, slices.DeleteFunc(slices.Clone(settings), func(s study.Setting) bool { return !isFlag(s) }), m)
	}

	var inFile []change
	inFile, l.flags = byPlace(l.study.Set, job)
	l.settings = changed(rules.Settings{Constants: map[string]float64{}}, inFile, l.flags)
	for _, number := range l.study.Vary {
		l.settings.Constants[number.Name] = number.Values[0]
	}
	l.variants = nil
	for _, v := range l.study.Variants {
		inFile, inFlags := byPlace(v.Set, own)
		l.variants = append(l.variants, variant{v.Name, slices.Concat(inFile, inFlags)})
	}
	l.sweep = l.axes(own, l.study.Sweep, m)
	for _, c := range l.flags {
		if sweeps(l.sweep, c.knob) {
			m.note(study.Source{}.Errorf("%s is both set and swept; choose one", c.knob))
		}
	}
	return m
}

func (l *Lab) note(text string) {
	if l.options.Note != nil {
		l.options.Note(text)
	}
}

// Verify finds the study's mistakes without playing a trial. It returns the study
// with every knob of its settings, variants and experiments named in full.
func (l *Lab) Verify() (study.Study, error) {
	if _, _, err := l.draft(Run); err != nil {
		return study.Study{}, err
	}
	fullName := func(in scope, typed string) string {
		knob, _ := l.resolve(in, typed) // the draft has resolved it once already
		return knob.FullName()
	}
	inFull := func(in scope, settings []study.Setting) []study.Setting {
		settings = slices.Clone(settings)
		for i := range settings {
			settings[i].Knob = fullName(in, settings[i].Knob)
		}
		return settings
	}
	s := l.study
	s.Set, s.Variants, s.Experiments = inFull(l.file, s.Set), slices.Clone(s.Variants), slices.Clone(s.Experiments)
	for i := range s.Variants {
		s.Variants[i].Set = inFull(l.file, s.Variants[i].Set)
	}
	for i := range s.Experiments {
		e, own := &s.Experiments[i], newScope(l.experiments[i].target)
		e.Set, e.Sweep = inFull(own, e.Set), slices.Clone(e.Sweep)
		for j := range e.Sweep {
			e.Sweep[j].Knob = fullName(own, e.Sweep[j].Knob)
		}
	}
	return s, nil
}
