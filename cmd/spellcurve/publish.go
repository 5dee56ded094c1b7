package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/result"
)

// defaultFolder is where a command's report goes if it must go somewhere.
func defaultFolder(command result.Command) string {
	if command == result.CommandCompare {
		return "spellcurve-report"
	}
	return "spellcurve-" + string(command)
}

// reporting returns the invocation of a command that writes a report unasked.
func reporting(command result.Command) *invocation {
	return &invocation{command: command, out: defaultFolder(command)}
}

func (in *invocation) checkOut() error {
	switch {
	case in.out == "":
		return nil
	case in.share.Count > 0:
		return reports.CheckFile(in.shardPath())
	}
	return reports.CheckFolder(in.out, in.command)
}

// writeReport saves files under --out.
func (in *invocation) writeReport(files []reports.File) error {
	defer beginSaving(in.cmd.Context())()
	asides, err := reports.WriteFiles(in.cmd.Context(), in.out, in.command, files)
	in.noteAsides(asides)
	return err
}

func (in *invocation) noteAsides(asides []reports.Aside) {
	for _, a := range asides {
		complain(in.cmd.ErrOrStderr(), fmt.Errorf("note: %s was edited or came from elsewhere, so it is kept as %s", a.From, a.To))
	}
}

// republish publishes stored results as the command that made them would have.
func (in *invocation) republish(r *result.Results) error {
	in.command = r.MadeBy()
	in.out = cmp.Or(in.out, defaultFolder(in.command))
	if err := in.checkOut(); err != nil {
		return err
	}
	return in.publish(r)
}

// publish prints results, and writes their report under --out.
func (in *invocation) publish(r *result.Results) error {
	// A closed pipe must not cost the user the report, so it is written first.
	var unwritten error
	if in.out != "" {
		files, err := withProgress(in, "Drawing", func() ([]reports.File, error) {
			return reports.Files(in.cmd.Context(), r, in.workers)
		})
		if unwritten = err; err == nil {
			unwritten = in.writeReport(files)
		}
	}
	if err := in.cmd.Context().Err(); err != nil {
		return err
	}
	if err := cmp.Or(reports.Print(in.cmd.OutOrStdout(), r, in.format, terminal(in.cmd.OutOrStdout())), unwritten); err != nil {
		return err
	}
	if in.format == reports.CSV && len(r.Checks) > 0 {
		// CSV has no columns for a verdict.
		if err := reports.Print(in.cmd.ErrOrStderr(), r, reports.Table, terminal(in.cmd.ErrOrStderr())); err != nil {
			return err
		}
	}
	if in.out != "" {
		// Which charts there are is known only now, and the trials are worth keeping.
		if err := reports.CheckCharts(r, fault.Suggest); err != nil {
			complain(in.cmd.ErrOrStderr(), fmt.Errorf("note: %w", err))
		}
		fmt.Fprintln(in.cmd.ErrOrStderr(), "Report:", reports.Plain(filepath.Join(in.out, "report.html")))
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
