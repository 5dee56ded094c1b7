package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/result"
)

func (f *flags) checkOut() error {
	if f.out == "" {
		return nil
	}
	return reports.CheckFolder(f.out)
}

// publish prints results, and writes their report under --out.
func (f *flags) publish(cmd *cobra.Command, r *result.Results) error {
	// A closed pipe must not cost the user the report, so it is written first.
	var unwritten error
	if f.out != "" {
		files, err := reports.Files(cmd.Context(), r, f.workers)
		if unwritten = err; err == nil {
			unwritten = reports.WriteFiles(cmd.Context(), f.out, files)
		}
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if err := cmp.Or(reports.Print(cmd.OutOrStdout(), r, f.format, terminal(cmd.OutOrStdout())), unwritten); err != nil {
		return err
	}
	if f.format == reports.CSV && len(r.Checks) > 0 {
		// CSV has no columns for a verdict.
		if err := reports.Print(cmd.ErrOrStderr(), r, reports.Table, terminal(cmd.ErrOrStderr())); err != nil {
			return err
		}
	}
	if f.out != "" {
		// Which charts there are is known only now, and the trials are worth keeping.
		if err := reports.CheckCharts(r, fault.Suggest); err != nil {
			complain(cmd.ErrOrStderr(), fmt.Errorf("note: %w", err))
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Report:", reports.Plain(filepath.Join(f.out, "report.html")))
	}
	return nil
}

func terminal(w io.Writer) reports.Terminal {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return reports.Terminal{Width: cmp.Or(width, 80)}
		}
	}
	return reports.Terminal{}
}
