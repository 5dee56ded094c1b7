package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

func traceCommand() *cobra.Command {
	in := &invocation{}
	var (
		choice  scenarios.Choice
		outcome bool
	)
	in.cmd = &cobra.Command{
		Use:   "trace SYSTEM/EXPERIMENT",
		Short: "Tell one trial, die by die",
		Long: "Trace replays one trial of --engine dice in the words of the game: each die, its target, what made\n" +
			"the target, and the outcome. A career also shows each level's build and each round's choice.",
		Example: "  spellcurve trace wizardry/research --trial 7\n" +
			"  spellcurve trace megaspell/career --pick worst --by day --stage 5\n" +
			"  spellcurve trace spell-lists/build --set level=7 --outcome",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeRunnable,
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case choice.Pick != "" && choice.Trial > 0:
				return errors.New("give either --trial or --pick, not both")
			case choice.Pick == "" && (choice.By != "" || choice.Stage > 0):
				return errors.New("--by and --stage go with --pick worst, median or best")
			}
			lab := in.open(studyOrExperiment(args))
			trace, err := withProgress(in, "Playing", func() (*scenarios.Trace, error) { return lab.Trace(in.cmd.Context(), choice) })
			if trace == nil {
				return err
			}
			if outcome {
				trace.Lines = slices.DeleteFunc(trace.Lines, func(l sim.Line) bool { return l.Kind != sim.OutcomeLine })
			}
			return cmp.Or(printTrace(in.cmd.OutOrStdout(), trace, in.format), err)
		},
	}
	in.knobFlags()
	in.formatFlag()
	define(in, "trial", "N", "the trial to replay, counted from 1 (default 1)", study.ParseTrials, func(n int64) { choice.Trial = n })
	define(in, "stage", "N", "the level of a career at which --by is read (default: the last)",
		upTo(math.MaxInt32), func(n int64) { choice.Stage = int(n) })
	in.cmd.Flags().StringVar(&choice.Pick, "pick", "", "find the `worst|median|best` among --trials")
	in.cmd.Flags().StringVar(&choice.By, "by", "", "the `METRIC` to pick by (default: the first that varies)")
	in.cmd.Flags().BoolVar(&outcome, "outcome", false, "print only what the trial produced, such as a spell list")
	_ = in.cmd.RegisterFlagCompletionFunc("pick", completeWords("worst", "median", "best"))
	_ = in.cmd.RegisterFlagCompletionFunc("by", completeMetrics)
	return in.cmd
}

func printTrace(out io.Writer, t *scenarios.Trace, format reports.Format) error {
	switch format {
	case reports.JSON:
		return printJSON(out, t)
	case reports.CSV, reports.Markdown:
		story := reports.Grid{Title: t.Heading(), Header: []string{"kind", "text"}}
		for _, line := range t.Lines {
			story.Rows = append(story.Rows, []string{string(line.Kind), line.Text})
		}
		return story.Print(out, format, reports.Terminal{})
	}
	w := bufio.NewWriter(out)
	fmt.Fprintf(w, "%s\n\n", reports.Plain(t.Heading()))
	for _, line := range t.Lines {
		if line.Kind == sim.RollLine {
			fmt.Fprint(w, "    ")
		}
		fmt.Fprintln(w, reports.Plain(line.Text))
	}
	if len(t.Metrics) > 0 {
		fmt.Fprintln(w)
		columns, rows := t.Table()
		grid := reports.Grid{Rows: rows}
		for _, m := range columns {
			grid.Header, grid.Typed = append(grid.Header, result.Title(m.Title, m.Name)), append(grid.Typed, m.Name)
		}
		if err := grid.Print(w, format, terminal(out)); err != nil {
			return err
		}
	}
	return w.Flush()
}
