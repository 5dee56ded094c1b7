// Package result holds finished results: everything that a report shows, and
// nothing that runs. Its types are also the format of results.json.
package result

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// Format is the version of results.json that this program writes.
const Format = 1

// Results is the outcome of one command.
type Results struct {
	Format  int    `json:"format"`
	Version string `json:"version"` // of the program
	Title   string `json:"title,omitempty"`
	Seed    uint64 `json:"seed"`
	// Command may be empty; see [Results.MadeBy].
	Command Command `json:"command,omitempty"`

	Systems []System `json:"systems"`
	// Baseline names the system that the others are divided by, if any.
	Baseline string `json:"baseline,omitempty"`
	// Knobs holds every knob that the runs read, the yardstick's too.
	Knobs    []Knob    `json:"knobs"`
	Variants []Variant `json:"variants,omitempty"`

	Runs []Run `json:"runs"`

	Findings []Finding `json:"findings,omitempty"` // the most important first
	Checks   []Check   `json:"checks,omitempty"`
	// Targets holds the study's checks of careers where they were not tested, to
	// be drawn on the charts of its variants.
	Targets []Target `json:"targets,omitempty"`
	// Trust is a comparison's, and Rankings are those of a sensitivity analysis.
	Trust    *Trust    `json:"trust,omitempty"`
	Rankings *Rankings `json:"rankings,omitempty"`
	// MoreRankings is only read: stored comparisons may have rankings on wins,
	// solves_now and solves_tomorrow.
	MoreRankings []Rankings `json:"more_rankings,omitempty"`
	// Risks holds a curve for each priced metric that a compared career ever tallies.
	Risks   []Risk   `json:"risks,omitempty"`
	Tornado *Tornado `json:"tornado,omitempty"`
	Tuning  *Tuning  `json:"tuning,omitempty"`

	Charts Charts `json:"charts,omitzero"`
}

// System returns the system with a name, or one that has nothing but the name.
func (r *Results) System(name string) System {
	if i := slices.IndexFunc(r.Systems, func(s System) bool { return s.Name == name }); i >= 0 {
		return r.Systems[i]
	}
	return System{Name: name}
}

// DisplayName returns what sentences and charts call a system: the name that the
// chart options give it, or else its title, unless another system has that too.
func (r *Results) DisplayName(system string) string {
	title := r.System(system).Title
	if slices.ContainsFunc(r.Systems, func(s System) bool { return s.Title == title && s.Name != system }) {
		title = ""
	}
	return cmp.Or(r.Charts.Names[system], title, system)
}

// A System is one of the systems that were run.
type System struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	Source string `json:"source,omitempty"`
	About  string `json:"about,omitempty"`
	// Style numbers the system's colour and line. A built-in or reference system
	// has the same one, from 0 to 7, in every report; others follow from 8.
	Style int `json:"style"`
	// Sizes and SizesUnstated are as in a [rules.System].
	Sizes         string `json:"sizes,omitempty"`
	SizesUnstated bool   `json:"sizes_unstated,omitempty"`
	// Unrolled and Untimed say why the system is missing from the charts of the
	// chance and the time to learn a spell.
	Unrolled string `json:"unrolled,omitempty"`
	Untimed  string `json:"untimed,omitempty"`

	Caveats []Caveat `json:"caveats,omitempty"`
}

// SpellLevels is the usual unit of sizes.
const SpellLevels = rules.SpellLevels

// A Caveat says what the yardstick, and not a system's text, decides in a chart.
type Caveat = rules.Caveat

// A Knob is a knob with the value that was in force.
type Knob struct {
	System  string `json:"system"` // or "yardstick"
	Name    string `json:"name"`
	Title   string `json:"title,omitempty"`
	Value   string `json:"value"`
	Default string `json:"default"`
	Origin  string `json:"origin"` // text, ruling, borrowed or assumed
	Meaning string `json:"meaning"`
	Common  bool   `json:"common,omitempty"` // a designer reaches for it first
}

// A Variant is a house rule that was run beside the unchanged rules.
type Variant struct {
	Name string    `json:"name"`
	Set  []Setting `json:"set"`
}

// A Setting gives a knob, by its full name, a value.
type Setting struct {
	Knob  string `json:"knob"`
	Value string `json:"value"`
}
