package workbench

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

var awkward = regexp.MustCompile(`[^\pL\pN_]+`)

// fileStem reduces text to what is safe in a file's name and in a shell.
func fileStem(text string) string { return strings.Trim(awkward.ReplaceAllString(text, "-"), "-") }

// stem names a download so that it can stand beside the work's own study.
func (w Work) stem() string {
	return fileStem(stemOf(w.Study) + "-workbench")
}

// commandLine gives the page's numbers from the downloaded study.
func (v *view) commandLine() string {
	return fmt.Sprintf("spellcurve %s %s.yaml", v.command(), v.work.stem())
}

// soundStudy returns the study behind the page's numbers, unless it has a mistake.
func (v *view) soundStudy(o order) (download, error) {
	if _, err := v.work.resolve(o.study); err != nil {
		return download{}, err
	}
	text, err := v.studyText(o.study)
	return download{v.work.stem() + ".yaml", text}, err
}

// studyText writes a study, and then as comments whatever the page holds besides.
func (v *view) studyText(s study.Study) ([]byte, error) {
	text := "# Saved from the workbench. For the same numbers, run:\n#\n#   " + v.commandLine() + "\n"
	if others := v.work.paths(func(path string) bool { return !isStudy(path) }); len(others) > 0 {
		text += "#\n# Paths start from this file's folder. The page had " + reports.Plain(strings.Join(others, ", ")) + ".\n"
	}
	inForce, err := s.YAML()
	text += "\n" + string(inForce)
	rest, restErr := v.leftOutOf(s).YAML()
	if _, keys, _ := strings.Cut(string(rest), "\n"); keys != "" { // after the line of the format
		text += "\n# These were not in force for those numbers:\n#\n"
		for line := range strings.Lines(keys) {
			text += "# " + line
		}
	}
	return []byte(text), errors.Join(err, restErr)
}

// leftOutOf returns the parts of the work that a study of it lacks.
func (v *view) leftOutOf(s study.Study) study.Study {
	rest := study.Study{Set: without(overlay(v.resolved.Written.Set, v.address.settings("")), s.Set)}
	rest.Variants = seq.Filter(v.variants(), func(variant study.Variant) bool {
		return !slices.ContainsFunc(s.Variants, func(kept study.Variant) bool { return kept.Name == variant.Name && len(kept.Set) == len(variant.Set) })
	})
	for _, c := range v.checks {
		if c.run != nil && c.err == nil && (!c.inForce || len(s.Checks) == 0) {
			rest.Checks = append(rest.Checks, c.Check)
		}
	}
	for i, e := range v.resolved.Written.Experiments {
		if v.run != fmt.Sprint(i+1) && !slices.ContainsFunc(s.Experiments, func(kept study.Experiment) bool { return kept.Run == e.Run }) {
			rest.Experiments = append(rest.Experiments, e)
		}
	}
	return rest
}
