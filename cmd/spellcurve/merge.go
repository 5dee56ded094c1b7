package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/sim/result"
)

func mergeCommand() *cobra.Command {
	in := &invocation{}
	in.cmd = &cobra.Command{
		Use:   "merge DIR...",
		Short: "Add up the shards of a run or comparison, and write its report",
		Long: "Merge adds up shards, and writes the report of the command that played them: by default in\n" +
			"spellcurve-report for compare, and in spellcurve-run for run.",
		Example: "  spellcurve compare --shard 1/2 --out shards\n" +
			"  spellcurve compare --shard 2/2 --out shards\n" +
			"  spellcurve merge shards --out report",
		Args: arguments(1, math.MaxInt),
		RunE: func(_ *cobra.Command, args []string) error {
			paths, err := findShards(args)
			if err := errors.Join(in.err(), err); err != nil {
				return err
			}
			read := 0
			r, err := withProgress(in, "Merging", func() (*result.Results, error) {
				return scenarios.Merge(in.cmd.Context(), paths, func(path string) ([]byte, error) {
					in.progress.show(float64(read) / float64(len(paths)))
					read++
					return os.ReadFile(path)
				})
			})
			if err != nil {
				return err
			}
			return in.republish(r)
		},
	}
	in.outputFlags()
	return in.cmd
}

// Shards have names of their own, so that many can share a folder.
const shardName, shardPattern = "shard-%d-of-%d.json", "shard-*-of-*.json"

func (in *invocation) shardPath() string {
	return filepath.Join(in.out, fmt.Sprintf(shardName, in.share.Index, in.share.Count))
}

func (in *invocation) writeShard(data []byte) error {
	defer beginSaving(in.cmd.Context())()
	asides, err := reports.WriteFile(in.cmd.Context(), in.shardPath(), data)
	if err != nil {
		return err
	}
	in.noteAsides(asides)
	fmt.Fprintln(in.cmd.ErrOrStderr(), "Shard:", reports.Plain(in.shardPath()))
	return nil
}

// findShards lists the shards in some folders. A file stands for itself.
func findShards(places []string) (paths []string, err error) {
	for _, place := range places {
		if info, statErr := os.Stat(place); statErr == nil && !info.IsDir() {
			paths = append(paths, place)
			continue
		}
		entries, readErr := os.ReadDir(place)
		before := len(paths)
		for _, entry := range entries {
			if isShard, _ := filepath.Match(shardPattern, entry.Name()); isShard && !strings.Contains(entry.Name(), reports.AsideMark) {
				paths = append(paths, filepath.Join(place, entry.Name()))
			}
		}
		if readErr == nil && len(paths) == before {
			readErr = fmt.Errorf("%s holds no shard; if one was meant to be there, it is missing and must be run again", place)
		}
		err = errors.Join(err, readErr)
	}
	return paths, err
}
