package main

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim"
)

// maxWorkers is far above the cores of any one machine.
const maxWorkers = 4096

// A textFlag is a flag that parses its own text.
type textFlag struct {
	kind string
	set  func(text string)
}

func (t textFlag) String() string        { return "" }
func (t textFlag) Type() string          { return t.kind }
func (t textFlag) Set(text string) error { t.set(text); return nil }

// define adds a flag whose text goes through parse and then to keep.
func define[T any](in *invocation, name, kind, usage string, parse func(string) (T, error), keep func(T)) {
	in.cmd.Flags().Var(textFlag{kind, func(text string) {
		if value, err := parse(text); err != nil {
			in.mistakes = append(in.mistakes, fmt.Errorf("--%s: %w", name, err))
		} else {
			keep(value)
		}
	}}, name, usage)
}

func (in *invocation) err() error { return errors.Join(in.mistakes...) }

// knobFlags adds the flags that decide what a trial is.
func (in *invocation) knobFlags() {
	s := &in.study
	define(in, "set", "KNOB=VALUE", "change a rule, as SYSTEM.KNOB or yardstick.KNOB; repeatable",
		study.ParseSetting, func(setting study.Setting) { s.Set = append(s.Set, setting) })
	define(in, "seed", "N", "seed of the dice (default 1)", study.ParseSeed, func(seed uint64) { s.Seed = &seed })
	define(in, "trials", "N", "trials or careers to play, such as 1e6 or 10M", study.ParseTrials, func(n int64) { s.Trials = n })
	_ = in.cmd.RegisterFlagCompletionFunc("set", completeKnobs)
}

// playFlags adds the flags of every command that plays many trials.
func (in *invocation) playFlags() {
	in.knobFlags()
	in.outputFlags()
	define(in, "engine", "NAME", "auto, dice, tables, or exact for no trials (default auto)", study.ParseEngine, func(e sim.Engine) { in.study.Engine = e })
	_ = in.cmd.RegisterFlagCompletionFunc("engine", completeWords("auto", "dice", "tables", "exact"))
}

func (in *invocation) formatFlag() {
	define(in, "format", "NAME", "table, markdown, csv or json (default table)", reports.ParseFormat, func(format reports.Format) { in.format = format })
	_ = in.cmd.RegisterFlagCompletionFunc("format", completeWords("table", "markdown", "csv", "json"))
}

func (in *invocation) outputFlags() {
	in.workersFlag()
	in.formatFlag()
	in.outFlag()
}

func (in *invocation) workersFlag() {
	define(in, "workers", "N", "threads to use (default: every core); results do not depend on it",
		upTo(maxWorkers), func(n int64) {
			// Without this the collector would spread to cores that were not given.
			in.workers = int(n)
			runtime.GOMAXPROCS(min(in.workers, runtime.NumCPU()))
		})
}

func (in *invocation) outFlag() {
	in.cmd.Flags().StringVar(&in.out, "out", in.out, "write the report and its charts to this `DIR`")
	_ = in.cmd.MarkFlagDirname("out")
}

func (in *invocation) precisionFlag() {
	define(in, "precision", "SHARE", "play until intervals are this narrow, such as 1%; --trials is then the cap",
		study.ParsePrecision, func(p float64) { in.study.Precision = p })
}

// jobFlags adds the flags of compare and run.
func (in *invocation) jobFlags() {
	in.playFlags()
	in.precisionFlag()
	define(in, "sweep", "KNOB=1..10", "try each value of a range or a list; repeatable",
		study.ParseAxis, func(a study.Axis) { in.study.Sweep = append(in.study.Sweep, a) })
	define(in, "shard", "I/N", "play only share I of N, and write its tallies under --out for merge",
		parseShare, func(s sim.Share) { in.share = s })
	_ = in.cmd.RegisterFlagCompletionFunc("sweep", completeKnobs)
}

func (in *invocation) systemsFlag() {
	define(in, "systems", "A,B", "the systems to compare, by name or as paths of .star scripts",
		parseNames, func(names []study.Name) { in.study.Systems = append(in.study.Systems, names...) })
	_ = in.cmd.RegisterFlagCompletionFunc("systems", completeSystemList)
}

func (in *invocation) systemsFlags() {
	in.systemsFlag()
	in.cmd.Flags().StringVar(&in.study.Baseline.Text, "baseline", "", "the `SYSTEM` that ratios are taken against (default classic)")
	_ = in.cmd.RegisterFlagCompletionFunc("baseline", completeSystemList)
}

func parseNames(text string) ([]study.Name, error) {
	var names []study.Name
	for name := range strings.SplitSeq(text, ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, study.Name{Text: name})
		}
	}
	if len(names) == 0 {
		return nil, errors.New("name at least one system, such as megaspell,classic")
	}
	return names, nil
}

// upTo returns a parser of decimal numbers from 1 to most: 010 is ten.
func upTo(most int64) func(string) (int64, error) {
	return func(text string) (int64, error) {
		n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		if err != nil || n < 1 || n > most {
			return 0, fmt.Errorf("%q is not a whole number from 1 to %d", text, most)
		}
		return n, nil
	}
}

func parseShare(text string) (sim.Share, error) {
	before, after, _ := strings.Cut(text, "/")
	count, countErr := upTo(sim.MaxShares)(after)
	index, indexErr := upTo(count)(before)
	if countErr != nil || indexErr != nil {
		return sim.Share{}, fmt.Errorf("%q is not I/N, such as 2/8, with I from 1 to N and N at most %d", text, sim.MaxShares)
	}
	return sim.Share{Index: int(index), Count: int(count)}, nil
}

func flagNames(cmd *cobra.Command) []string {
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return names
}
