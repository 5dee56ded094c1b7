package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// The tabs that change what is run. Any other shows the charts.
const (
	sweepTab = "sweep"
	traceTab = "trace"
	oddsTab  = "odds"
)

var errNoSystems = errors.New("tick at least one system to compare")

// An order is the study behind a page's numbers, and the job to do with it.
type order struct {
	study study.Study
	job   scenarios.Job
	// unedited holds the study's settings without the page's edits.
	unedited []study.Setting
}

// order returns what the charts show, or on its tab the sweep.
func (v *view) order() (order, error) {
	if len(v.targets) == 0 {
		return order{}, errNoSystems
	}
	edited, err := v.edit()
	targets, axes := v.targets, []study.Axis(nil)
	switch {
	case v.address.Get("tab") == sweepTab:
		var badSweep error
		axes, badSweep = v.axes()
		err = errors.Join(err, badSweep)
		targets = only(targets, func(t target) bool {
			return slices.ContainsFunc(axes, func(a study.Axis) bool { return t.reads(a.Knob) })
		})
	case v.run == comparison:
		return order{edited, scenarios.Compare, v.start.Set}, err
	default:
		// Editing a knob that the study's experiment sweeps fixes its value.
		axes = only(v.start.Experiments[0].Sweep, func(a study.Axis) bool { return !sets(v.edits, a.Knob) })
	}
	return order{keepExperiments(edited, targets, axes), scenarios.Run, keepExperiments(v.start, targets, axes).Set}, err
}

// edit lays the page's knobs, trials and seed over the study.
func (v *view) edit() (study.Study, error) {
	trials, badTrials := field(v, "trials", v.parseTrials)
	seed, badSeed := field(v, "seed", func(text string) (*uint64, error) {
		seed, err := study.ParseSeed(text)
		return &seed, err
	})
	s := v.start.Override(study.Study{Trials: trials, Seed: cmp.Or(seed, v.start.Seed, new(uint64(scenarios.DefaultSeed)))})
	s.Set = overlay(s.Set, v.edits)
	return s, errors.Join(badTrials, badSeed)
}

func (v *view) playsCareers() bool {
	return len(v.targets) == 0 || v.targets[0].Name == result.Career
}

func (v *view) parseTrials(text string) (int64, error) {
	most := int64(maxTrials)
	if v.playsCareers() {
		most = maxCareers
	}
	trials, err := study.ParseTrials(text)
	if err == nil && trials > most {
		err = fmt.Errorf("the workbench plays at most %s; for more, download the study and run it on the command line", v.counted(most))
	}
	return trials, err
}

// axes returns the one or two knobs that the page sweeps.
func (v *view) axes() ([]study.Axis, error) {
	var axes []study.Axis
	for _, suffix := range []string{"", "2"} {
		name, box := v.address.Get("sweep"+suffix), "values"+suffix
		if name == "" && len(axes) > 0 {
			break
		}
		if !v.editable(name) {
			return nil, inBox(box, errors.New("choose a knob to sweep"))
		}
		axis, err := study.ParseAxis(name + "=" + v.address.Get(box))
		axes = append(axes, axis)
		if err == nil && cells(axes) > maxCells {
			err = fmt.Errorf("the workbench sweeps at most %d cells, and this is %d; take larger steps, or use the command line", maxCells, cells(axes))
		}
		if err != nil {
			return nil, inBox(box, err)
		}
	}
	return axes, nil
}

func cells(axes []study.Axis) int64 {
	n := int64(1)
	for _, a := range axes {
		n *= int64(len(a.Values))
	}
	return n
}

// field parses a part of the address. An empty one gives the zero value.
func field[T any](v *view, key string, parse func(string) (T, error)) (value T, err error) {
	if text := strings.TrimSpace(v.address.Get(key)); text != "" {
		value, err = parse(text)
	}
	return value, inBox(key, err)
}
