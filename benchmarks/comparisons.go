package main

import (
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
)

// reports times what a comparison, with its probes and charts, adds to a script's career.
func (b *bench) reports() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "compare of one script against its run, in seconds (target: within 3 times)",
		Header: []string{"System", "run", "compare", "Times"},
	}
	const systems = "classic roll-to-cast magic-dice ./breather.star ./miscast.star ./overcast.star ./second-chance.star ./luck.star"
	for name := range strings.FieldsSeq(systems) {
		system := strings.Replace(name, "./", scriptFolder, 1)
		s, err := b.medians(b.command("run", system+"/career"), b.command("compare", "--systems", system, "--out", b.out("script")))
		if err != nil {
			return grid, err
		}
		grid.Rows = append(grid.Rows, []string{name, figure("%.2f", s[0]), figure("%.2f", s[1]), within(s[1]/s[0], 3)})
	}
	return grid, nil
}

// againstEarlier times the five systems' careers in this build and in another.
func (b *bench) againstEarlier() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "Careers against the build that -earlier names, in seconds",
		Header: []string{"Career", "Earlier", "Now", "Times"},
	}
	if b.earlier == "" {
		return grid, nil
	}
	for _, system := range scenarios.DefaultSystems()[:5] {
		s, err := b.medians(commandOf(b.earlier, "run", system+"/career"), b.command("run", system+"/career"))
		if err != nil {
			return grid, err
		}
		grid.Rows = append(grid.Rows, []string{system, figure("%.2f", s[0]), figure("%.2f", s[1]), figure("%.1f", s[1]/s[0])})
	}
	return grid, nil
}
