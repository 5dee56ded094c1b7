package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A form describes the controls of a view.
type form struct {
	Title string `json:"title"`
	File  string `json:"file"`
	Menu  menu   `json:"menu"`
	// Flaws are the mistakes in the work's files, whether or not they matter here.
	Flaws []problem `json:"flaws"`
	// Partial says that a mistake may have left controls out.
	Partial bool `json:"partial"`
	// Implied holds keys for the page to add to its address.
	Implied map[string]string `json:"implied"`
	// Command runs the downloaded study.
	Command string   `json:"command"`
	Formats []string `json:"formats"` // of a chart

	Run      string             `json:"run"`
	Runs     []option           `json:"runs"`
	Systems  []option           `json:"systems"` // to tick; empty outside a comparison
	Editing  string             `json:"editing"` // the variant that edits go to, or empty
	Edits    string             `json:"edits"`   // lists those of no variant
	Variants []variantRow       `json:"variants"`
	Groups   []group            `json:"groups"`
	Idle     []option           `json:"idle"` // the settings of what is being edited that have no knob here
	Files    map[string]fileTab `json:"files"`
	Sampling section            `json:"sampling"`
	Careers  bool               `json:"careers"` // they are on show

	Tools []section `json:"tools"` // of the open tab
}

// A group holds the knobs of one system, or of the yardstick.
type group struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	Own      bool      `json:"own"` // it is the user's script
	Controls []control `json:"controls"`
}

func (v *view) form() *form {
	scripts := v.work.paths(scenarios.IsScript)
	flaws := seq.Map(scripts, func(path string) error { return v.flaws[path] })
	f := &form{
		Menu: v.menu(), Flaws: v.work.problems(cmp.Or(v.badStudy, errors.Join(flaws...))), Partial: v.stopped != nil,
		Command: v.commandLine(), Formats: result.ChartFormats(), Sampling: v.sampling(),
		Editing: v.editing.Name, Files: v.fileTabs(nil), Careers: v.playsCareers(),
	}
	if v.work.Study != "" {
		f.File = path.Base(v.work.Study)
	}
	if v.stopped == nil {
		f.Implied = v.implied
	}
	usable := v.badStudy == nil || v.salvaged
	if usable || v.tab == oddsTab {
		f.Tools = v.tools()
	}
	if !usable {
		return f
	}
	f.Title, f.Run, f.Runs, f.Groups = v.title(), v.run, v.runs(), v.groups()
	for _, g := range f.Groups {
		for i := range g.Controls {
			v.explain(&g.Controls[i])
		}
	}
	f.Edits = listSettings(v.address.settings(""))
	f.Variants = seq.Map(v.variants(), v.variantRow)
	f.Files = v.fileTabs(f.Groups)
	f.Idle = seq.Map(seq.Filter(v.edited(), func(s study.Setting) bool { return !v.reads(s.Knob) }), v.idleOption)
	if v.run == comparison {
		// A script that is set as a house rule is already on show, as its base.
		offered := func(s *resolve.System) bool {
			return hasCareer(s) && (!v.isRule[scriptOf(s)] || slices.Contains(v.targets, career(s)))
		}
		f.Systems = seq.Map(seq.Filter(v.systems(), offered), func(s *resolve.System) option {
			return option{Value: s.Name, Label: v.systemTitle(s), About: s.About, Chosen: slices.Contains(v.targets, career(s))}
		})
	}
	return f
}

// title is the study's, or else says what is on show.
func (v *view) title() string {
	own := seq.Filter(v.targets, func(t *resolve.Target) bool { return !t.System.Builtin })
	switch {
	case v.start.Title != "":
		return v.start.Title
	case v.run != comparison:
		return v.targetTitle(v.targets[0])
	case len(own) > 0:
		return v.systemTitle(own[0].System)
	}
	return "Magic systems compared"
}

// systemTitle tells a user's script from another system of the same title.
func (v *view) systemTitle(s *resolve.System) string {
	title := cmp.Or(s.Title, s.Name)
	if !s.Builtin && slices.ContainsFunc(v.systems(), func(other *resolve.System) bool { return other != s && other.Title == s.Title }) {
		return fmt.Sprintf("%s (%s)", title, path.Base(s.Written.Text))
	}
	return title
}

func (v *view) targetTitle(t *resolve.Target) string {
	return v.systemTitle(t.System) + ": " + t.Experiment
}

// runs lists what the page can show.
func (v *view) runs() []option {
	runs := []option{{Value: comparison, Label: "Compare careers", Group: "Several systems", Careers: true}}
	for i, t := range v.resolved.Experiments {
		label := fmt.Sprintf("%d. %s", i+1, v.targetTitle(t))
		swept := seq.Map(v.resolved.Written.Experiments[i].Sweep, func(a study.Axis) string {
			knob := t.Knob(a.Knob)
			return result.InSentence(result.Title(knob.Title, knob.Name))
		})
		if len(swept) > 0 {
			label += ", by " + result.Listed(swept, "and")
		}
		runs = append(runs, option{Value: strconv.Itoa(i + 1), Label: label, About: t.About, Group: "In this study", Careers: t.IsCareer()})
	}
	for _, s := range v.systems() {
		for _, t := range s.Targets {
			runs = append(runs, option{Value: t.Name(), Label: v.targetTitle(t), About: t.About, Group: v.systemTitle(s), Careers: t.IsCareer()})
		}
	}
	return runs
}

func (v *view) idleOption(edit study.Setting) option {
	o := option{Value: edit.Knob, Label: edit.Value, About: "No system on this page has that knob."}
	owner := ownerOf(edit.Knob)
	if owner == rules.YardstickName {
		o.About = "Not in force here. It is kept for careers."
	} else if s := v.system(owner); s != nil {
		if readers := seq.Filter(s.Targets, func(t *resolve.Target) bool { return t.Knob(edit.Knob) != nil }); len(readers) > 0 {
			o.About = "Not in force here. It is kept for " + result.Listed(seq.Map(readers, v.targetTitle), "and") + "."
		}
	}
	return o
}

func (v *view) sampling() section {
	trials := field{Key: "trials", Label: "Trials", Placeholder: "automatic"}
	if v.playsCareers() {
		trials.Label = "Careers"
	}
	if v.start.Trials > 0 {
		trials.Placeholder = strconv.FormatInt(v.start.Trials, 10)
	}
	seed := *cmp.Or(v.start.Seed, new(uint64(scenarios.DefaultSeed)))
	return section{Fields: []field{trials, {Key: "seed", Label: "Seed", Placeholder: strconv.FormatUint(seed, 10)}}}
}

func (v *view) tools() []section {
	switch {
	case v.finishing() != "":
		return v.finishTools()
	case v.tab == sweepTab:
		return []section{v.sweepTool()}
	case v.tab == targetsTab:
		return v.targetTools()
	case v.tab == traceTab:
		return []section{v.traceTool()}
	case v.tab == oddsTab:
		return []section{oddsTool()}
	}
	return nil
}
