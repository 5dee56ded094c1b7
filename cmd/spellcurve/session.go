package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// studyOf returns the study that a command's argument names, or an empty one.
// Its error may come with the sound part of the study.
func studyOf(args []string) (study.Study, error) {
	if len(args) == 0 {
		return study.Study{}, nil
	}
	return scenarios.LoadStudy(args[0], scenarios.ReadFromDisk)
}

// studyOrExperiment is studyOf for an argument that may be SYSTEM/EXPERIMENT.
func studyOrExperiment(args []string) (study.Study, error) {
	if len(args) == 0 || scenarios.IsStudy(args[0]) {
		return studyOf(args)
	}
	return study.Study{Experiments: []study.Experiment{{Run: study.Name{Text: args[0]}}}}, nil
}

// A session is one command's work on a study.
type session struct {
	*flags
	cmd      *cobra.Command
	lab      *scenarios.Lab
	progress *progress
}

// open lays the flags over a study that was loaded with the given error.
func (f *flags) open(cmd *cobra.Command, s study.Study, loading error) *session {
	progress := newProgress(cmd.ErrOrStderr())
	options := scenarios.Options{
		Workers: f.workers, Version: version(), Progress: progress.show,
		Note: func(text string) { fmt.Fprintln(cmd.ErrOrStderr(), "note:", reports.Plain(text)) },
	}
	return &session{f, cmd, scenarios.Open(s.Override(f.study), options, f.err(), f.checkOut(), loading), progress}
}

func (f *flags) checkOut() error {
	if f.out == "" {
		return nil
	}
	return reports.CheckFolder(f.out)
}

// report does the work, prints its results, and writes them under --out.
func (s *session) report(work func(context.Context) (*result.Results, error)) (*result.Results, error) {
	r, err := work(s.cmd.Context())
	s.progress.clear()
	if err != nil {
		return nil, err
	}
	return r, s.publish(s.cmd, r)
}

// do carries out a job whole, or one shard of it.
func (s *session) do(job scenarios.Job) error {
	if s.share.Count == 0 {
		_, err := s.report(func(ctx context.Context) (*result.Results, error) { return s.lab.Do(ctx, job) })
		return err
	}
	if s.out == "" {
		return fmt.Errorf("--shard needs --out DIR, to write its tallies to")
	}
	data, err := s.lab.Shard(s.cmd.Context(), job, s.share)
	s.progress.clear()
	if err != nil {
		return err
	}
	return writeShard(s.cmd, s.out, s.share, data)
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
	if err := cmp.Or(cmd.Context().Err(), reports.Print(cmd.OutOrStdout(), r, f.format, terminal(cmd.OutOrStdout())), unwritten); err != nil {
		return err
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
