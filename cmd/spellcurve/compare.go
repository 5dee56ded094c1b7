package main

import (
	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/sim/result"
)

func compareCommand() *cobra.Command {
	in := reporting(result.CommandCompare)
	in.cmd = &cobra.Command{
		Use:   "compare [STUDY]",
		Short: "Compare systems' power curves: a table, and a report with charts",
		Long: "Compare plays whole careers of each system on one yardstick. It prints a table and findings,\n" +
			"and writes a report with charts. --trials counts careers per system (default 10,000).",
		Example: "  spellcurve compare\n" +
			"  spellcurve compare --systems megaspell,classic --set 'megaspell.stage_target=5 + 5 * stage'\n" +
			"  spellcurve compare house.yaml --out house-report",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeStudies,
		RunE: func(_ *cobra.Command, args []string) error {
			return in.do(scenarios.Compare, in.open(studyOf(args)))
		},
	}
	in.jobFlags()
	in.systemsFlags()
	return in.cmd
}

func runCommand() *cobra.Command {
	in := &invocation{command: result.CommandRun}
	in.cmd = &cobra.Command{
		Use:   "run SYSTEM/EXPERIMENT | STUDY",
		Short: "Run one experiment, or a study's",
		Long: "Run plays one experiment or career, or those of a study, and shows each metric with its exact\n" +
			"value where that can be had. The default is 1,000,000 trials, or 10,000 careers.",
		Example: "  spellcurve run megaspell/chain --set stages=4\n" +
			"  spellcurve run megaspell/chain --sweep stages=1..5 --out chains\n" +
			"  spellcurve run wizardry/career\n" +
			"  spellcurve run teacher-or-treatise",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeRunnable,
		RunE: func(_ *cobra.Command, args []string) error {
			return in.do(scenarios.Run, in.open(studyOrExperiment(args)))
		},
	}
	in.systemsFlag()
	in.jobFlags()
	return in.cmd
}
