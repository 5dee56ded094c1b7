package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

func describeCommand() *cobra.Command {
	in := &invocation{}
	in.cmd = &cobra.Command{
		Use:               "describe [SYSTEM[/EXPERIMENT] | yardstick | DICE]",
		Short:             "List the systems, or one's experiments, metrics, knobs, rulings and pools",
		Example:           "  spellcurve describe\n  spellcurve describe megaspell/chain\n  spellcurve describe yardstick",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeDescribable,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := in.err(); err != nil {
				return err
			}
			lab := library()
			if len(args) == 0 {
				systems := lab.Systems()
				return in.printGrids(systems, systemsGrid(systems), studiesGrid())
			}
			d, err := lab.Describe(args[0])
			if words := formula.Words(args[0]); err != nil && words != "" {
				grid := reports.Grid{Header: []string{"Expression", "Meaning"}, Rows: [][]string{{args[0], words}}}
				return in.printGrids(map[string]string{"expression": args[0], "words": words}, grid)
			} else if err != nil {
				return err
			}
			// A script is worth describing even if its career cannot be played yet.
			if _, err := withProgress(in, "Playing", func() (struct{}, error) { return struct{}{}, lab.FindPools(&d) }); err != nil {
				defer complain(in.cmd.ErrOrStderr(), fmt.Errorf("note: not all the pools could be listed: %w", err))
			}
			return in.printGrids(d, descriptionGrids(d)...)
		},
	}
	in.formatFlag()
	return in.cmd
}

// library returns a lab with no study, for looking systems up.
func library() *scenarios.Lab {
	return scenarios.Open(study.Study{}, scenarios.Options{})
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printGrids prints a description as JSON, or else its grids. CSV has room for
// one, the first, and names its rows only as they are typed.
func (in *invocation) printGrids(whole any, grids ...reports.Grid) error {
	out := in.cmd.OutOrStdout()
	switch in.format {
	case reports.JSON:
		return printJSON(out, whole)
	case reports.CSV:
		grids = []reports.Grid{withoutWords(grids[0])}
	}
	for i, grid := range grids {
		if len(grid.Rows) == 0 && i > 0 {
			continue
		}
		if i > 0 {
			fmt.Fprintln(out)
		}
		if err := grid.Print(out, in.format, terminal(out)); err != nil {
			return err
		}
	}
	return nil
}

// typedColumn follows a column of titles, and holds the names that are typed for them.
const typedColumn = "Typed as"

// withoutWords puts a grid's typed names in the place of its titles.
func withoutWords(g reports.Grid) reports.Grid {
	if g.Header[1] == typedColumn {
		g.Header = slices.Delete(g.Header, 1, 2)
		g.Rows = seq.Map(g.Rows, func(row []string) []string { return row[1:] })
	}
	return g
}

func knobTitle(k rules.Knob) string { return result.Title(k.Title, k.Name) }

func systemsGrid(systems []scenarios.Description) reports.Grid {
	grid := reports.Grid{Title: "Systems (describe one for its knobs, or the yardstick)", Header: []string{"System", typedColumn, "Experiments", "About"}}
	for _, s := range systems {
		names := seq.Map(s.Experiments, func(e scenarios.Experiment) string { return e.Name })
		grid.Rows = append(grid.Rows, []string{s.Title, s.Name, strings.Join(names, ", "), s.About})
	}
	return grid
}

func studiesGrid() reports.Grid {
	grid := reports.Grid{Title: "Bundled studies", Header: []string{"Study", typedColumn}}
	for _, name := range scenarios.Bundled() {
		s, _ := scenarios.LoadStudy(name, nil) // the tests hold that each is sound
		grid.Rows = append(grid.Rows, []string{s.Title, name})
	}
	return grid
}

func descriptionGrids(d scenarios.Description) []reports.Grid {
	knobs, title := d.Knobs(), result.WithName(d.Title, d.Name)
	if len(d.Experiments) == 1 && d.Name != rules.YardstickName {
		e := d.Experiments[0]
		knobs, title = e.Knobs, result.WithName(cmp.Or(d.Title, d.Name)+": "+e.Name, d.Name+"/"+e.Name)
	}
	experiments := reports.Grid{Title: "Experiments", Header: []string{"Experiment", "About"}}
	metrics := reports.Grid{Title: "Metrics", Header: []string{"Metric", typedColumn, "Experiment", "Unit", "Meaning"}}
	for _, e := range d.Experiments {
		experiments.Rows = append(experiments.Rows, []string{e.Name, e.About})
		for _, m := range e.Metrics {
			metrics.Rows = append(metrics.Rows, []string{result.Title(m.Title, m.Name), m.Name, e.Name, m.Unit, m.Meaning})
		}
	}
	if d.Source != "" {
		experiments.Title += " (rules: " + d.Source + ")"
	}
	return []reports.Grid{knobsGrid(title, d, knobs), diceGrid(knobs), rulingsGrid(knobs), experiments, metrics, poolsGrid(d), formulasGrid(d)}
}

func knobsGrid(title string, d scenarios.Description, knobs []rules.Knob) reports.Grid {
	grid := reports.Grid{Title: title, Header: []string{"Knob", typedColumn, "Default", "Meaning", "Values", "Origin"}}
	several := len(d.Experiments) > 1
	if several {
		grid.Header = append(grid.Header, "Used by")
	}
	for _, knob := range knobs {
		row := []string{knobTitle(knob), strings.TrimPrefix(knob.FullName(), d.Name+"."), knob.Default, knob.Meaning, knobValues(&knob), string(knob.Origin)}
		if several {
			row = append(row, strings.Join(d.Readers(knob.Name), ", "))
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

// knobValues says what a knob accepts.
func knobValues(k *rules.Knob) string {
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	text := string(k.Kind)
	switch k.Kind {
	case rules.KindChoice:
		return strings.Join(k.Choices, ", ")
	case rules.KindSwitch:
		return "true, false"
	case rules.KindWhole, rules.KindNumber, rules.KindFormula, rules.KindList:
		if len(k.Vars) > 0 {
			text += " in " + strings.Join(k.Vars, ", ")
		}
		if k.Min != 0 || k.Max != 0 {
			text += "; " + number(k.Min) + " to " + number(k.Max)
		}
	}
	if k.Dice != "" {
		text += "; dice " + string(k.Dice)
	}
	return text
}

func diceGrid(knobs []rules.Knob) reports.Grid {
	grid := reports.Grid{Title: "Dice, in words", Header: []string{"Knob", typedColumn, "Default", "Meaning"}}
	for _, knob := range knobs {
		if words := formula.Words(knob.Default, knob.Vars...); words != "" && knob.Dice != "" {
			grid.Rows = append(grid.Rows, []string{knobTitle(knob), knob.Name, knob.Default, words})
		}
	}
	return grid
}

func poolsGrid(d scenarios.Description) reports.Grid {
	grid := reports.Grid{Title: "Pools of a day", Header: []string{"Label", "In a script"}}
	shorterFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) } // so level 9 precedes level 10
	for _, label := range slices.SortedFunc(slices.Values(d.Pools), shorterFirst) {
		grid.Rows = append(grid.Rows, []string{label, fmt.Sprintf("day[%q]", label)})
	}
	return grid
}

// formulasGrid gives the order of each formula's variables, for a script that extends the system.
func formulasGrid(d scenarios.Description) reports.Grid {
	grid := reports.Grid{Title: "Formulas (each may also use " + rules.LevelName + ", which a script does not pass)", Header: []string{"Knob", "In a script"}}
	for _, knob := range d.Knobs() {
		if len(knob.Vars) > 0 && knob.Table == "" && d.Name != rules.YardstickName {
			grid.Rows = append(grid.Rows, []string{knobTitle(knob), fmt.Sprintf("base.%s(%s)", knob.Name, strings.Join(knob.Vars, ", "))})
		}
	}
	return grid
}

func rulingsGrid(knobs []rules.Knob) reports.Grid {
	grid := reports.Grid{Title: "Other readings", Header: []string{"Knob", typedColumn, "Set it to", "Reading"}}
	for _, knob := range knobs {
		for _, reading := range knob.Readings {
			grid.Rows = append(grid.Rows, []string{knobTitle(knob), knob.Name, reading.Value, reading.Meaning})
		}
	}
	return grid
}
