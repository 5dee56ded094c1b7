package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
)

const scriptFolder = "benchmarks/scripts/"

// scripts times scripts with too many states for tables against the same functions
// in CPython, whose means are held to the product's.
func (b *bench) scripts() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "Scripts too large for tables, in µs a trial (targets: 1x CPython, and the goal 2x on each thread)",
		Header: []string{"Script", "CPython", "1 worker", "Ratio", "2 workers", "Ratio"},
	}
	n := b.trials(3e5)
	for _, name := range []string{"brawl.star", "crawl.star", "tides.star", "skirmish.star", "wildfire.star", "guild.star", "deck.star"} {
		args := []string{"run", scriptFolder + name + "/go"}
		answers, err := b.answersOf(args, n)
		if err != nil {
			return grid, err
		}
		cpython := selfTimed("CPython", answers, n/10, b.python, "benchmarks/peers/cpython_baseline.py", scriptFolder+name, fmt.Sprint(n/10))
		seconds, err := b.medians(cpython, b.ours(args, nil, n, 1), b.ours(args, nil, n, 2))
		if err != nil {
			return grid, err
		}
		python, one, two := seconds[0]*1e6/float64(n/10), seconds[1]*1e6/float64(n), seconds[2]*1e6/float64(n)
		grid.Rows = append(grid.Rows, []string{name, figure("%.1f", python), figure("%.1f", one), against(python/one, 2), figure("%.1f", two), against(python/two, 1)})
	}
	return grid, nil
}

// answersOf returns the product's means of an experiment.
func (b *bench) answersOf(args []string, trials int64) (answers []answer, err error) {
	out, _, err := output(slices.Concat([]string{b.product}, args, []string{"--trials", fmt.Sprint(trials), "--format", "csv"})...)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(strings.NewReader(string(out))).ReadAll()
	for _, row := range rows[1:] {
		mean, _ := strconv.ParseFloat(row[slices.Index(rows[0], "mean")], 64)
		sd, _ := strconv.ParseFloat(row[slices.Index(rows[0], "sd")], 64)
		metric := row[slices.Index(rows[0], "metric")]
		answers = append(answers, answer{metric: metric, inPeers: metric, mean: mean, sd: sd})
	}
	return answers, err
}

func (b *bench) engines() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "The default engine against the faster of the other two, in ms (target: within 1.5 times)",
		Header: []string{"Experiment", "dice", "tables", "auto", "Times"},
	}
	for _, job := range []string{"fight.star/duel", "fight.star/duel --set hp=100", "brawl.star/go", "crawl.star/go", "chain.star/chain", "library.star/research"} {
		var timings []timing
		for _, engine := range []string{"dice", "tables", "auto"} {
			timings = append(timings, b.command(strings.Fields("run "+scriptFolder+job+" --workers 2 --engine "+engine)...))
		}
		s, err := b.medians(timings...)
		if err != nil {
			return grid, err
		}
		grid.Rows = append(grid.Rows, []string{job, figure("%.0f", 1000*s[0]), figure("%.0f", 1000*s[1]), figure("%.0f", 1000*s[2]), within(s[2]/math.Min(s[0], s[1]), 1.5)})
	}
	return grid, nil
}

// careers times the default career of each script with rules, and longer careers.
func (b *bench) careers() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "Careers against a plainer one, in seconds (targets: within 20 times wizardry's, and 12 times for ten times the levels)",
		Header: []string{"Job", "Seconds", "Against", "Times"},
	}
	add := func(job, plainer string, most float64) error {
		timed := func(job string) timing {
			return b.command(strings.Fields(strings.NewReplacer("DIR", b.out("long"), "./", scriptFolder).Replace(job) + " --workers 2")...)
		}
		s, err := b.medians(timed(job), timed(plainer))
		if err == nil {
			grid.Rows = append(grid.Rows, []string{strings.Replace(job, " --out DIR", "", 1), figure("%.2f", s[0]), figure("%.2f", s[1]), within(s[0]/s[1], most)})
		}
		return err
	}
	for name := range strings.FieldsSeq("magic-dice spell-check pact fatigue channelling fighter ./breather.star ./miscast.star ./overcast.star ./second-chance.star ./luck.star") {
		if err := add("run "+name+"/career", "run wizardry/career", 20); err != nil {
			return grid, err
		}
	}
	for _, job := range []string{"compare --trials 30 --systems wizardry,classic --out DIR", "run wizardry/career", "run encyclopedia/career", "run encyclopedia/career --set yardstick.rating=min(100,29+stage)", "run magic-dice/career"} {
		if err := add(job+" --set yardstick.stages=200", job, 12); err != nil {
			return grid, err
		}
	}
	return grid, nil
}
