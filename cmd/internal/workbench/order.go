package workbench

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/play"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

var errNoSystems = errors.New("tick at least one system to compare")

// An order is the study behind a page's numbers, and the command that gives them.
type order struct {
	study   study.Study
	command result.Command
	take
}

// A take is one way to play a view. The zero value gives its final numbers.
type take struct {
	Pass   pass  `json:"pass"`
	Trials int64 `json:"trials"` // of an estimate
	Brief  bool  `json:"brief"`  // it takes a moment
	// Practice, unless it is 0, is the part of the practice for good play that an estimate has.
	Practice float64 `json:"practice"`
	// Good spares an estimate the search for best play, where the last one found none.
	Good     bool `json:"good"`
	Unedited bool `json:"unedited"` // it is to be drawn behind the edited rules
}

// job is that of an order that is no check or tuning.
func (o order) job() scenarios.Job {
	switch {
	case o.command == result.CommandRun:
		return scenarios.Run
	case o.Pass == estimate || o.Pass == refined:
		return scenarios.Careers
	}
	return scenarios.Compare
}

func (o order) do(ctx context.Context, options scenarios.Options) (*result.Results, error) {
	switch lab := scenarios.Open(o.study, options); o.command {
	case result.CommandTune:
		return lab.Tune(ctx)
	case result.CommandCheck:
		return lab.Check(ctx)
	default:
		return lab.Do(ctx, o.job())
	}
}

// helper prepares to play pieces for [order.do] in another bench.
func (o order) helper(options scenarios.Options) (*play.Helper, error) {
	lab := scenarios.Open(o.study, options)
	if o.command == result.CommandCheck {
		return lab.CheckHelper()
	}
	return lab.Helper(o.job())
}

// digest is the same for orders that have the same numbers, however they are drawn.
func (o order) digest(files map[string]File) [sha256.Size]byte {
	o.study.Charts = result.Charts{}
	text, _ := o.study.YAML()                             // at worst, an estimate is skipped
	all, _ := json.Marshal([]any{o.command, text, files}) // these always encode
	return sha256.Sum256(all)
}

// command returns the command that the open tab stands for.
func (v *view) command() result.Command {
	switch {
	case v.isTuning():
		return result.CommandTune
	case v.tab == targetsTab && len(v.checksInForce()) > 0:
		return result.CommandCheck
	case v.run == comparison && v.tab != sweepTab:
		return result.CommandCompare
	}
	return result.CommandRun
}

// order returns one take of what the open tab shows.
func (v *view) order(t take) (order, error) {
	edits := v.edits
	if t.Unedited {
		edits = nil
	}
	o, err := v.orderUnder(edits)
	o.take, o.Pass = t, cmp.Or(t.Pass, complete)
	if t.Pass == estimate && (o.study.Trials == 0 || o.study.Trials > t.Trials) {
		o.study = o.study.Override(study.Study{Trials: t.Trials})
		o.study.Precision = 0
	}
	if t.Practice > 0 {
		o.study.Set = overlay(o.study.Set, []study.Setting{lessPractice(o.study, t.Practice)})
	}
	if t.Good {
		good := study.Setting{Knob: result.PolicyKnob, Value: string(result.GoodPlay), Source: boxSource(result.PolicyKnob)}
		o.study.Set = overlay(o.study.Set, []study.Setting{good})
	}
	// A chart of before and after has a faint line of its own, which another would pass for.
	if t.Unedited && o.command == result.CommandCompare {
		o.study.Variants, o.study.Checks = nil, nil
	}
	return o, err
}

func (v *view) orderUnder(edits []study.Setting) (order, error) {
	if len(v.targets) == 0 {
		return order{}, cmp.Or(v.stopped, errNoSystems)
	}
	s, err := v.studyUnder(edits)
	var badTab error
	switch command := v.command(); {
	case command == result.CommandTune:
		s, badTab = v.toTune(s)
	case command == result.CommandCheck:
	case command == result.CommandCompare:
		s.Experiments = seq.Filter(s.Experiments, func(e study.Experiment) bool { return !v.clashes(s.Variants, e) })
	case v.tab == sweepTab:
		var axes []study.Axis
		axes, badTab = v.axes()
		s = v.running(s, seq.Filter(v.targets, func(t *resolve.Target) bool {
			return slices.ContainsFunc(axes, func(a study.Axis) bool { return t.Knob(a.Knob) != nil })
		}), axes)
	default:
		s = v.running(s, v.targets, s.Experiments[0].Sweep)
	}
	if v.tab == targetsTab {
		badTab = errors.Join(badTab, v.badChecks())
	}
	return order{study: s, command: v.command()}, cmp.Or(v.stopped, errors.Join(err, badTab))
}

// studyUnder lays edits, and the page's trials, seed and chart options, over the
// study. An edit replaces an experiment's own setting or sweep of its knob.
func (v *view) studyUnder(edits []study.Setting) (study.Study, error) {
	trials, badTrials := parsed(v.address, "trials", v.parseTrials)
	seed, badSeed := parsed(v.address, "seed", func(text string) (*uint64, error) {
		seed, err := study.ParseSeed(text)
		return &seed, err
	})
	s := v.start.Override(study.Study{Trials: trials, Seed: cmp.Or(seed, v.start.Seed, new(uint64(scenarios.DefaultSeed)))})
	s.Set = overlay(s.Set, edits)
	s.Experiments = seq.Map(s.Experiments, func(e study.Experiment) study.Experiment {
		e.Set, e.Sweep = without(e.Set, edits), seq.Filter(e.Sweep, func(a study.Axis) bool { return !sets(edits, a.Knob) })
		return e
	})
	badCharts := v.setChartOptions(&s.Charts)
	return s, errors.Join(badTrials, badSeed, badCharts)
}

func (v *view) parseTrials(text string) (int64, error) {
	most := int64(maxTrials)
	if v.playsCareers() {
		most = maxCareers
	}
	trials, err := study.ParseTrials(text)
	if err == nil && trials > most {
		err = fmt.Errorf("the workbench plays at most %s", v.counted(most))
	}
	return trials, err
}

// running returns a study that runs just the targets, each over those of the
// axes that it reads. A sweep outranks a variant's setting of its knob.
func (v *view) running(s study.Study, targets []*resolve.Target, axes []study.Axis) study.Study {
	for _, variant := range s.Variants {
		for _, setting := range seq.Filter(variant.Set, func(set study.Setting) bool { return sweeps(axes, set.Knob) }) {
			v.note("The variant %q sets %s, which is swept here, so that setting is left out.", variant.Name, setting.Knob)
		}
	}
	own := seq.Filter(v.ownSettings(s), func(set study.Setting) bool { return !sweeps(axes, set.Knob) })
	s = keepKnobs(s, func(knob string) bool { return reads(targets, knob) && !sweeps(axes, knob) })
	s = withSystemsFor(s, axes)
	s.Checks = nil
	s.Experiments = seq.Map(targets, func(t *resolve.Target) study.Experiment {
		return study.Experiment{
			Run:   written(t),
			Set:   own,
			Sweep: seq.Filter(axes, func(a study.Axis) bool { return t.Knob(a.Knob) != nil }),
		}
	})
	return s
}

// clashes reports, and notes, whether a variant sets a knob that an experiment sweeps.
func (v *view) clashes(variants []study.Variant, e study.Experiment) bool {
	for _, variant := range variants {
		if i := slices.IndexFunc(e.Sweep, func(a study.Axis) bool { return sets(variant.Set, a.Knob) }); i >= 0 {
			v.note("The study's sweep of %s is left out while the variant %q sets that knob.", e.Sweep[i].Knob, variant.Name)
			return true
		}
	}
	return false
}
