package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// An invocation is a command with the values of its flags. Those are parsed as they
// are typed, and their mistakes are kept to be reported with the study's.
type invocation struct {
	cmd      *cobra.Command
	command  result.Command // whose report is written
	progress progress       // of the work in hand

	study    study.Study
	workers  int
	format   reports.Format
	out      string
	share    sim.Share
	mistakes []error
}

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

// open lays the flags over a study that was loaded with the given error.
func (in *invocation) open(s study.Study, loading error) *scenarios.Lab {
	options := scenarios.Options{Workers: in.workers, Version: version(), Progress: in.progress.show, Note: in.progress.note}
	return scenarios.Open(s.Override(in.study), options, in.err(), in.checkOut(), loading)
}

// report does the work, prints its results, and writes them under --out.
func (in *invocation) report(work func(context.Context) (*result.Results, error)) (*result.Results, error) {
	r, err := withProgress(in, "Playing", func() (*result.Results, error) { return work(in.cmd.Context()) })
	if err != nil {
		return nil, err
	}
	return r, in.publish(r)
}

// do carries out a job whole, or one shard of it.
func (in *invocation) do(job scenarios.Job, lab *scenarios.Lab) error {
	if in.share.Count == 0 {
		_, err := in.report(func(ctx context.Context) (*result.Results, error) { return lab.Do(ctx, job) })
		return err
	}
	if in.out == "" {
		return fmt.Errorf("--shard needs --out DIR, to write its tallies to")
	}
	earlier, _ := os.ReadFile(in.shardPath()) // there is usually none
	data, err := withProgress(in, "Playing", func() ([]byte, error) {
		return lab.Shard(in.cmd.Context(), job, in.share, earlier)
	})
	if errors.Is(err, scenarios.ErrAnotherJob) {
		return fmt.Errorf("%s %w; choose another folder with --out, or remove the earlier shards", in.shardPath(), err)
	} else if err != nil {
		return err
	}
	return in.writeShard(data)
}
