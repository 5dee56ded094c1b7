package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/sim/result"
)

func oddsCommand() *cobra.Command {
	in := &invocation{command: result.CommandOdds}
	in.cmd = &cobra.Command{
		Use:     "odds EXPRESSION...",
		Short:   "Show the exact odds of dice or formulas, side by side",
		Example: "  spellcurve odds 3d6 4d6kh3\n  spellcurve odds 'max(1, d10 - 2)' --out odds\n  spellcurve odds -- -d4",
		Args:    arguments(1, math.MaxInt),
		RunE: func(_ *cobra.Command, args []string) error {
			odds, err := withProgress(in, "Solving", func() ([]result.Odds, error) { return scenarios.Odds(args...) })
			if err := errors.Join(in.err(), in.checkOut(), err); err != nil {
				return err
			}
			if in.out != "" {
				files, err := reports.OddsFiles(in.cmd.Context(), odds)
				if err != nil {
					return err
				}
				if err := in.writeReport(files); err != nil {
					return err
				}
				defer fmt.Fprintln(in.cmd.ErrOrStderr(), "Charts:", reports.Plain(in.out))
			}
			return reports.PrintOdds(in.cmd.OutOrStdout(), odds, in.format, terminal(in.cmd.OutOrStdout()))
		},
	}
	in.formatFlag()
	in.outFlag()
	return in.cmd
}
