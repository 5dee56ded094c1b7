package study

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Description says what a system, or the yardstick, offers to a study.
type Description struct {
	Name        string     `json:"name"`
	Title       string     `json:"title"`
	Source      string     `json:"source,omitempty"`
	About       string     `json:"about,omitempty"`
	Experiments []Runnable `json:"experiments"`
	// Pools holds the labels of its career's pools, where those were looked for.
	Pools []string `json:"pools,omitempty"`

	// Only [Starter] uses these. Script is the path of a scripted system, relative
	// to the study.
	Showcases []rules.Showcase `json:"-"`
	Script    string           `json:"-"`
}

// A Runnable describes an experiment or a career.
type Runnable struct {
	Name    string         `json:"name"`
	About   string         `json:"about"`
	Metrics []rules.Metric `json:"metrics"`
	Knobs   []rules.Knob   `json:"knobs"` // the yardstick's too, where it reads them
}

// Experiment returns the experiment or the career with a name, or the zero value.
func (d *Description) Experiment(name string) Runnable {
	return seq.First(d.Experiments, func(e Runnable) bool { return e.Name == name })
}

// HasCareer reports whether the system can be compared.
func (d *Description) HasCareer() bool { return d.Experiment(result.Career).Name != "" }

// Knobs returns the system's own knobs, each once.
func (d *Description) Knobs() (knobs []rules.Knob) {
	for _, e := range d.Experiments {
		knobs = seq.Union(knobs, e.Knobs, rules.Knob.FullName)
	}
	return seq.Filter(knobs, func(k rules.Knob) bool { return k.Owner == d.Name })
}

// Readers names the experiments that read one of the system's own knobs.
func (d *Description) Readers(knob string) []string {
	names := seq.Map(d.Experiments, func(e Runnable) string { return e.Name })
	return seq.Filter(names, func(experiment string) bool { return d.reads(experiment, knob) })
}

func (d *Description) reads(experiment, knob string) bool {
	return slices.ContainsFunc(d.Experiment(experiment).Knobs, func(k rules.Knob) bool { return k.Owner == d.Name && k.Name == knob })
}

// ScriptKnob returns the knob that puts a system under a house rule: a script
// that extends it. Every system has it.
func ScriptKnob(system string) rules.Knob {
	return rules.Knob{
		Owner: system, Name: result.ScriptKnob, Title: "House rule", Kind: rules.KindFile, Default: "none", Origin: rules.Assumed,
		Meaning: "A script that extends the system, to be played in its place.",
	}
}
