package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
)

func (b *bench) trials(n float64) int64 { return max(1, int64(n*b.scale)) }

// out is a command's own report folder.
func (b *bench) out(command string) string { return filepath.Join(b.dir, command) }

// figure formats a measurement, or names it as missing.
func figure(format string, x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return "missing"
	}
	return fmt.Sprintf(format, x)
}

func nanoseconds(seconds float64, trials int64) string {
	return figure("%.1f", seconds*1e9/float64(trials))
}

// against formats a ratio, and marks it if it falls short of its target.
func against(ratio, target float64) string {
	if ratio < target {
		return figure("%.2fx (miss)", ratio)
	}
	return figure("%.2fx", ratio)
}

// within formats how many times as long something takes, and marks it past a limit.
func within(times, most float64) string {
	if times > most {
		return figure("%.1f (miss)", times)
	}
	return figure("%.1f", times)
}

// settingsOf shows a command without its --set flags' names.
func settingsOf(args []string) string {
	return strings.ReplaceAll(strings.Join(args[1:], " "), " --set ", ", ")
}

func (b *bench) peers() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "Against the peers, in ns a trial (target: 5x the fastest)",
		Header: []string{"Workload", "Threads", "C", "Numba", "NumPy", "spellcurve", "vs fastest", "--engine dice"},
	}
	for _, w := range workloads() {
		for threads := 1; threads <= 2; threads++ {
			n := b.trials(w.trials)
			timings := []timing{b.ours(w.args, w.answers, n, threads), b.ours(w.args, w.answers, n, threads, "--engine", "dice")}
			for _, p := range b.rivals {
				timings = append(timings, p.theirs(w, n, threads))
			}
			seconds, err := b.medians(timings...)
			if err != nil {
				return grid, err
			}
			row, fastest := []string{w.name, fmt.Sprint(threads)}, math.Inf(1)
			for _, s := range seconds[2:] {
				if row = append(row, nanoseconds(s, n)); s < fastest {
					fastest = s
				}
			}
			grid.Rows = append(grid.Rows, append(row,
				nanoseconds(seconds[0], n), against(fastest/seconds[0], 5), nanoseconds(seconds[1], n)))
		}
	}
	return grid, nil
}

func (b *bench) knobs() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "Other knobs and formulas, on one thread (target: 0.7x the workload's rate, unless trials are longer)",
		Header: []string{"Settings", "ns a trial", "vs workload"},
	}
	for _, w := range workloads() {
		n := b.trials(w.trials)
		timings := []timing{b.ours(w.args, w.answers, n, 1)}
		for _, args := range w.others {
			timings = append(timings, b.ours(args, nil, n, 1))
		}
		seconds, err := b.medians(timings...)
		if err != nil {
			return grid, err
		}
		for i, args := range w.others {
			grid.Rows = append(grid.Rows, []string{settingsOf(args), nanoseconds(seconds[i+1], n), against(seconds[0]/seconds[i+1], 0.7)})
		}
	}
	return grid, nil
}

func (b *bench) compare() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "The default compare with its report, against 20 million builds in C, in seconds (target: 1x; goal: 2x)",
		Header: []string{"Threads", "C", "compare", "Ratio"},
	}
	for threads := 1; threads <= 2; threads++ {
		seconds, err := b.medians(b.rivals[0].theirs(workloads()[3], 20e6, threads), b.command("compare", "--out", b.out("compare"), "--workers", fmt.Sprint(threads)))
		if err != nil {
			return grid, err
		}
		grid.Rows = append(grid.Rows, []string{fmt.Sprint(threads), figure("%.2f", seconds[0]), figure("%.2f", seconds[1]), against(seconds[0]/seconds[1], 1)})
	}
	return grid, nil
}

func (b *bench) memory() (reports.Grid, error) {
	grid := reports.Grid{Title: "Peak memory, in MB (target: under 200 for a bundled study)", Header: []string{"Command", "Peak"}}
	commands := [][]string{
		{"run", "wizardry/research", "--trials", "1M"}, {"run", "wizardry/research", "--trials", "1000M"},
		{"run", "weird-opera/build", "--trials", "1M"}, {"run", "weird-opera/build", "--trials", "1000M"},
		{"compare", "five-systems", "--trials", "100000"}, {"compare", "teacher-or-treatise", "--trials", "100000"},
	}
	for _, name := range scenarios.Bundled() {
		command := "compare"
		if s, _ := scenarios.LoadStudy(name, nil); len(s.Vary) > 0 {
			command = "tune"
		}
		commands = append(commands, []string{command, name})
	}
	for _, args := range commands {
		command := append([]string{b.product}, args...)
		if args[0] != "run" {
			command = append(command, "--out", b.out(args[0]))
		}
		_, state, err := output(command...)
		if err != nil {
			return grid, err
		}
		grid.Rows = append(grid.Rows, []string{strings.Join(args, " "), figure("%.0f", peakMegabytes(state))})
	}
	return grid, nil
}
