// Command benchmarks times spellcurve beside hand-written C, Numba, NumPy and CPython,
// and prints medians and ratios as Markdown. Run it from the repository's root:
//
//	go run ./benchmarks [-python PATH] [-earlier PATH] [-repeats N] [-scale X] [SECTION...]
//
// The sections are peers, knobs, compare, reports, scripts, engines, careers, earlier, memory,
// commands, web, best, good and days.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/spellcurve/spellcurve/reports"
)

// A section measures one of the speed targets.
type section struct {
	name    string
	measure func(*bench) (reports.Grid, error)
}

func sections() []section {
	return []section{
		{"peers", (*bench).peers}, {"knobs", (*bench).knobs}, {"compare", (*bench).compare}, {"reports", (*bench).reports},
		{"scripts", (*bench).scripts}, {"engines", (*bench).engines}, {"careers", (*bench).careers}, {"earlier", (*bench).againstEarlier},
		{"memory", (*bench).memory}, {"commands", (*bench).commands}, {"web", (*bench).web},
		{"best", (*bench).best}, {"good", (*bench).good}, {"days", (*bench).days},
	}
}

func main() {
	b := &bench{}
	flag.StringVar(&b.python, "python", "python3", "a Python that has NumPy and Numba")
	flag.StringVar(&b.earlier, "earlier", "", "another build of spellcurve, to time careers against")
	flag.IntVar(&b.repeats, "repeats", 3, "runs of each program, taken in turn")
	flag.Float64Var(&b.scale, "scale", 1, "multiplies the workloads' trials")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "benchmarks:", err)
		os.Exit(1)
	}
}

func (b *bench) run(names []string) (err error) {
	for _, name := range names {
		if !slices.ContainsFunc(sections(), func(s section) bool { return s.name == name }) {
			return fmt.Errorf("there is no section %q", name)
		}
	}
	if b.dir, err = os.MkdirTemp("", "spellcurve-benchmarks-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if err := b.build(); err != nil {
		return err
	}
	for _, s := range sections() {
		if len(names) > 0 && !slices.Contains(names, s.name) {
			continue
		}
		grid, err := s.measure(b)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		if err := grid.Print(os.Stdout, reports.Markdown, reports.Terminal{}); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}
