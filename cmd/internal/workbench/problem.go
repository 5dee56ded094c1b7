package workbench

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// A problem is a mistake as the page shows it: in a box, on a line of a file, or
// nowhere in particular.
type problem struct {
	Box     string `json:"box,omitempty"`     // its key in the address, or in the variant
	Variant string `json:"variant,omitempty"` // that the box is a knob of
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Label   string `json:"label,omitempty"` // says where, away from there
	Text    string `json:"text"`
	Help    string `json:"help,omitempty"` // a page of the manual
}

// The pages of the manual that a problem may point to.
const (
	scriptsPage  = "script-api"
	studiesPage  = "studies"
	formulasPage = "dice"
	chartsPage   = "reports"
	ownPage      = "workbench"
)

// HelpPages names the pages of the manual that the workbench links to.
func HelpPages() []string {
	return []string{scriptsPage, studiesPage, formulasPage, chartsPage, ownPage}
}

// boxMark begins the place of what was typed in a box, and can begin no path.
const boxMark = "\x00"

// boxSource places a part of a study in a box. Having a place makes it rank as a
// file's setting, which is what it becomes in a downloaded study.
func boxSource(key string) study.Source { return knobSource(key, "") }

// knobSource places a setting in its knob's box, under a variant or none.
func knobSource(knob, variant string) study.Source {
	return study.Source{Where: fault.Place{File: boxMark + knob + boxMark + variant}}
}

// inBox blames each mistake of an error on a box.
func inBox(key string, err error) error {
	var placed fault.List
	for _, m := range fault.Mistakes(err) {
		placed.Add(&fault.Mistake{Where: boxSource(key).Where, Err: m.Err})
	}
	return placed.Err()
}

// problems splits an error into its mistakes, and finds where each was made.
func (w Work) problems(err error) []problem {
	a, _ := parseAddress(w.Address) // the sound part will do
	return seq.Map(fault.Mistakes(err), func(m fault.Mistake) problem {
		p := problem{Text: m.Err.Error()}
		place, inBox := strings.CutPrefix(m.Where.File, boxMark)
		_, inFile := w.Files[filepath.ToSlash(m.Where.File)]
		switch {
		case inFile:
			p.File, p.Line, p.Label = filepath.ToSlash(m.Where.File), m.Where.Line, filepath.Base(m.Where.File)
			if p.Line > 0 {
				p.Label += ", line " + strconv.Itoa(p.Line)
			}
		case inBox:
			p.Box, p.Variant, _ = strings.Cut(place, boxMark)
		case m.Knob != "" && a.text(m.Knob) != "":
			p.Box = m.Knob
		default:
			p.Text = m.Error()
		}
		if isKnob(p.Box) {
			p.Label, p.Text = p.Box, strings.TrimPrefix(p.Text, p.Box+": ")
		}
		if p.Variant != "" {
			p.Label += ", in " + p.Variant
		}
		p.Text, p.Help = forVisitors(p.Text, isStudy(p.File)), p.helpPage()
		return p
	})
}

func (p problem) helpPage() string {
	switch {
	case isStudy(p.File):
		return studiesPage
	case scenarios.IsScript(p.File):
		return scriptsPage
	case isKnob(p.Box) || p.Box == oddsTab:
		return formulasPage
	case strings.HasPrefix(p.Box, optionKey):
		return chartsPage
	}
	return ownPage
}

// These match a clause of a message that names a command or a flag, and one that names a study's keys.
var (
	terminalAdvice = regexp.MustCompile("; [^;\n]*(`spellcurve [a-z]|[ `]--[a-z]{3})[^;\n]*")
	studyAdvice    = regexp.MustCompile(`; [^;\n]*"(set|stat|vary|variant|relative_to)[":][^;\n]*| in "vary"`)
)

// forVisitors leaves out the advice that needs a terminal, or a study file where the mistake is
// not in one. The manual takes its place.
func forVisitors(message string, ofStudy bool) string {
	if !ofStudy {
		message = studyAdvice.ReplaceAllString(message, "")
	}
	return terminalAdvice.ReplaceAllString(message, "")
}
