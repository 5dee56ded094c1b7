// Package scenarios runs studies. Open a [Lab] on a [study.Study], and call the
// method for the job in hand.
//
// A job goes through three stages, each a package that hands a finished value to
// the next: [resolve] finds the study's names and all its mistakes, [play] plays
// the trials, and [analyse] reads the results. Checks, tuning, sensitivity,
// traces and shards stand on those.
package scenarios

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/analyse"
	"github.com/spellcurve/spellcurve/scenarios/play"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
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
	// Read reads the scripts and catalogs that a study names; a lab reads nothing
	// in any other way. The default is [ReadFromDisk].
	Read ReadFile
	// Progress is told how much of each batch of trials is done, from 0 to 1.
	Progress func(done float64)
	// Note is told about settings that reach less far than they may seem to.
	Note func(text string)
	// Cache, if set, keeps finished cases for other labs to reuse.
	Cache *Cache
	// Crew, if set, plays the trials of [Lab.Do] and [Lab.Check]; see [Lab.Helper].
	Crew *play.Crew
}

// A Cache keeps finished cases; see [Options].
type Cache = play.Cache

// A Lab runs one study. It is not safe for concurrent use.
type Lab struct {
	input   resolve.Input
	player  play.Player
	options Options
}

// Open prepares to run a study. Its mistakes are reported by the lab's methods,
// after any in parsing, which the caller passes so that all come at once.
func Open(s study.Study, o Options, parsing ...error) *Lab {
	if o.Read == nil {
		o.Read = ReadFromDisk
	}
	if o.Note == nil {
		o.Note = func(string) {}
	}
	runner := sim.Runner{Seed: *cmp.Or(s.Seed, new(uint64(DefaultSeed))), Workers: o.Workers, Engine: s.Engine, Progress: o.Progress}
	return &Lab{
		input: resolve.Input{
			Study: s, Library: resolve.NewLibrary(Builtin(), o.Systems, o.Read),
			DefaultSystems: DefaultSystems(), DefaultBaseline: DefaultBaseline, Earlier: errors.Join(parsing...), Workers: o.Workers,
		},
		player:  play.Player{Runner: runner, Cache: o.Cache, Crew: o.Crew},
		options: o,
	}
}

// A Job is something to do with a study that can be split into shards.
type Job int

// The jobs of a lab.
const (
	// Run plays the study's experiments, or its systems' careers if it has none.
	Run Job = iota
	// Careers plays the systems' careers alone, for a quick comparison.
	Careers
	// Compare plays the careers, the study's experiments, and all that the full
	// report needs besides.
	Compare
)

// Resolve finds what the study's names stand for in a job, and all its mistakes,
// without playing a trial.
func (l *Lab) Resolve(job Job) (*resolve.Study, error) {
	return [...]func() (*resolve.Study, error){Run: l.input.Run, Careers: l.input.Careers, Compare: l.input.Comparison}[job]()
}

// Do carries out a job, and returns its results.
func (l *Lab) Do(ctx context.Context, job Job) (*result.Results, error) {
	s, runs, err := l.plan(job)
	if err != nil {
		return nil, err
	}
	played, err := l.player.Play(ctx, runs)
	if err != nil {
		return nil, err
	}
	for _, note := range play.Failed(played) {
		l.options.Note(note)
	}
	return l.rawResults(job, s, played).analysed(), nil
}

// plan returns a job's runs: the study's own, then any probes.
func (l *Lab) plan(job Job) (*resolve.Study, []resolve.Run, error) {
	s, err := l.Resolve(job)
	if err != nil {
		return nil, nil, err
	}
	l.tell(s)
	if job != Compare || len(s.Written.Sweep) > 0 {
		return s, s.Runs, nil
	}
	probes, err := s.Plan(analyse.Probes(s))
	return s, slices.Concat(s.Runs, probes), err
}

func (l *Lab) tell(s *resolve.Study) {
	for _, note := range slices.Concat(s.Notes, play.Notes(s.Runs)) {
		l.options.Note(note)
	}
}

// play plans and plays some more runs of a study.
func (l *Lab) play(ctx context.Context, s *resolve.Study, requests []resolve.Request) ([]result.Run, error) {
	runs, err := s.Plan(requests)
	if err != nil {
		return nil, err
	}
	return l.player.Play(ctx, runs)
}

// run plays some runs of a study, and returns their results with the verdicts of
// any checks that it tests.
func (l *Lab) run(ctx context.Context, command result.Command, s *resolve.Study, runs []resolve.Run) (*result.Results, error) {
	played, err := l.player.Play(ctx, runs)
	for i := 0; i < len(s.Checks) && err == nil; i++ {
		err = l.player.Complete(ctx, &s.Checks[i], runs, played)
	}
	if err != nil {
		return nil, err
	}
	r := l.results(command, s, played)
	r.Checks = analyse.Checks(s.Checks, played)
	return r, nil
}

func (l *Lab) results(command result.Command, s *resolve.Study, runs []result.Run) *result.Results {
	r := s.Results(runs)
	r.Command, r.Version, r.Seed = command, l.options.Version, l.player.Runner.Seed
	return r
}

// rawResults are a job's results before they are analysed.
type rawResults struct {
	// Results ends with the probes among its runs.
	Results result.Results `json:"results"`
	// Probes counts the runs that only the analyses see.
	Probes int `json:"probes"`
	// Analyse asks for findings and rankings.
	Analyse bool `json:"analyse"`
}

func (l *Lab) rawResults(job Job, s *resolve.Study, runs []result.Run) rawResults {
	command := result.CommandCompare
	if job == Run {
		command = result.CommandRun
	}
	return rawResults{*l.results(command, s, runs), len(runs) - len(s.Runs), job != Run && len(s.Written.Sweep) == 0}
}

func (raw rawResults) analysed() *result.Results {
	r, shown := raw.Results, len(raw.Results.Runs)-raw.Probes
	probes := r.Runs[shown:]
	r.Runs = slices.Clone(r.Runs[:shown])
	if raw.Analyse {
		return analyse.Comparison(r, probes)
	}
	return &r
}
