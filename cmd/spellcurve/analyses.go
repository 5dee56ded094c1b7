package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/sim/result"
)

func checkCommand() *cobra.Command {
	in := &invocation{command: result.CommandCheck}
	in.cmd = &cobra.Command{
		Use:               "check STUDY",
		Short:             "Test a study's balance checks; exit 1 unless all hold",
		Example:           "  spellcurve check house.yaml",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeStudies,
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := in.report(in.open(studyOf(args)).Check)
			if err == nil && slices.ContainsFunc(r.Checks, func(c result.Check) bool { return c.Verdict != result.Held }) {
				return errMissed
			}
			return err
		},
	}
	in.playFlags()
	in.precisionFlag()
	return in.cmd
}

func sensitivityCommand() *cobra.Command {
	in, metric := reporting(result.CommandSensitivity), ""
	var knobs []string
	in.cmd = &cobra.Command{
		Use:   "sensitivity [STUDY | SYSTEM/EXPERIMENT]",
		Short: "Rank the knobs by their effect, and test rankings against the assumptions",
		Example: "  spellcurve sensitivity\n" +
			"  spellcurve sensitivity --systems wizardry,classic --metric burst\n" +
			"  spellcurve sensitivity megaspell/chain --metric damage\n" +
			"  spellcurve sensitivity arena --knobs yardstick.without --set who=wizardry",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeRunnable,
		RunE: func(_ *cobra.Command, args []string) error {
			lab := in.open(studyOrExperiment(args))
			_, err := in.report(func(ctx context.Context) (*result.Results, error) { return lab.Sensitivity(ctx, metric, knobs...) })
			return err
		},
	}
	in.playFlags()
	in.systemsFlags()
	in.cmd.Flags().StringVar(&metric, "metric", "", "the `METRIC` to watch (default: day, or an experiment's first)")
	in.cmd.Flags().StringSliceVar(&knobs, "knobs", nil, "move only these `KNOBS` or tables; yardstick.without gives each option's worth")
	_ = in.cmd.RegisterFlagCompletionFunc("metric", completeMetrics)
	return in.cmd
}

func tuneCommand() *cobra.Command {
	in := reporting(result.CommandTune)
	in.cmd = &cobra.Command{
		Use:               "tune STUDY",
		Short:             "Search a study's free numbers until its checks hold; exit 1 if none do",
		Example:           "  spellcurve tune tune-weird-opera\n  spellcurve tune house.yaml --out tuned",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeStudies,
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := in.report(in.open(studyOf(args)).Tune)
			if err == nil && !r.Tuning.Fits {
				return errMissed
			}
			return err
		},
	}
	in.playFlags()
	return in.cmd
}
