package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
)

const gameFolder = "benchmarks/games/"

// A game is a script in [gameFolder] whose best play can be found.
type game struct {
	name, metric string
	kind         gameKind
	// settings make it a career, whose last day is the game.
	settings []string
	// best, unless it is 0, is the value of a game that takes too long to solve in each run.
	best float64
	// fresh says that it was written after the method of learning was fixed.
	fresh bool
}

type gameKind int

const (
	aMean gameKind = iota
	aCost
	aChance
	aContest // a chance that an opponent plays against
)

func games() []game {
	return []game{
		{name: "goblins", metric: "survived", kind: aChance, best: 0.833353942},
		{name: "delve", metric: "gold", best: 214.405767852},
		{name: "duel", metric: "fire_wins", kind: aContest},
		{name: "spellburn", metric: "tiers"},
		{name: "boxes", metric: "score"},
		{name: "blood", metric: "day", settings: []string{"yardstick.stages=8", "yardstick.offers=0"}},
		{name: "augury", metric: "insight"},
		{name: "siege", metric: "held", kind: aChance},
		{name: "auction", metric: "first_wins", kind: aContest},
		{name: "trolls", metric: "slain"},
		{name: "crypt", metric: "escaped", kind: aChance},
		{name: "voyage", metric: "days", kind: aCost},
		{name: "caravan", metric: "purse", fresh: true},
		{name: "college", metric: "marks", fresh: true},
		{name: "scribe", metric: "power", fresh: true},
		{name: "tarot", metric: "score", fresh: true},
		{name: "still", metric: "coins", kind: aCost, fresh: true},
		{name: "healer", metric: "won", kind: aChance, fresh: true},
		{name: "ritual", metric: "done", kind: aChance, fresh: true},
		{name: "stones", metric: "first_wins", kind: aContest, fresh: true},
		{name: "tug", metric: "first_wins", kind: aContest, fresh: true},
		{name: "echo", metric: "day", settings: []string{"yardstick.stages=8", "yardstick.offers=0"}, fresh: true},
		{name: "focus", metric: "day", settings: []string{"yardstick.stages=8", "yardstick.offers=0"}, fresh: true},
		{name: "heat", metric: "day", settings: []string{"yardstick.stages=8", "yardstick.offers=0"}, fresh: true},
	}
}

func (g game) args(policy string) []string {
	experiment := g.name
	if g.settings != nil {
		experiment = "career"
	}
	return set(gameFolder+g.name+".star/"+experiment, append(slices.Clone(g.settings), "yardstick.policy="+policy)...)
}

// A reading is a metric's last row in some results.
type reading struct {
	mean, stderr float64
	play         string
}

// played times the product's whole process on two workers, and reads one metric.
func (b *bench) played(args []string, metric string, into *reading) timing {
	return func() (float64, error) {
		start := time.Now()
		out, _, err := output(slices.Concat([]string{b.product}, args, []string{"--workers", "2", "--format", "csv"})...)
		seconds := time.Since(start).Seconds()
		if err != nil {
			return 0, err
		}
		*into, err = readLast(out, metric)
		return seconds, err
	}
}

func readLast(out []byte, metric string) (r reading, err error) {
	rows, err := csv.NewReader(bytes.NewReader(out)).ReadAll()
	if err != nil {
		return r, err
	}
	for _, row := range slices.Backward(rows) {
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		if cell("metric") == metric {
			r.play = cell("play")
			r.stderr, _ = strconv.ParseFloat(cell("stderr"), 64) // an empty cell is 0
			r.mean, err = strconv.ParseFloat(cell("mean"), 64)
			return r, err
		}
	}
	return r, fmt.Errorf("there is no row for %s", metric)
}

// best times exact best play against solvers written by hand, and holds their values together.
func (b *bench) best() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "Best play on two workers against CPython by hand, in seconds (targets: 1 time for pig, and else 10; goal: 0.5)",
		Header: []string{"Game", "Value", "CPython", "spellcurve", "Times"},
	}
	for _, g := range []struct {
		game
		most float64
	}{
		{game{name: "pig", metric: "first_wins"}, 1},
		{game{name: "spellburn", metric: "tiers"}, 10},
		{game{name: "boxes", metric: "score"}, 10},
		{game{name: "auction", metric: "first_wins"}, 10},
		{game{name: "augury", metric: "insight"}, 10},
	} {
		var (
			ours   reading
			theirs float64
		)
		s, err := b.medians(b.byHand(g.name, &theirs), b.played(append(g.args("best"), "--engine", "exact"), g.metric, &ours))
		if err != nil {
			return grid, err
		}
		if !(math.Abs(ours.mean-theirs) <= 1e-9*max(1, theirs)) {
			return grid, fmt.Errorf("%s is worth %v, and by hand %v", g.name, ours.mean, theirs)
		}
		grid.Rows = append(grid.Rows, []string{
			g.name, figure("%.9f", ours.mean), figure("%.2f", s[0]), figure("%.2f", s[1]), within(s[1]/s[0], g.most),
		})
	}
	return grid, nil
}

// byHand times the whole process of a game's own solver.
func (b *bench) byHand(name string, value *float64) timing {
	return func() (float64, error) {
		start := time.Now()
		out, _, err := output(b.python, "benchmarks/peers/by_hand.py", name)
		seconds := time.Since(start).Seconds()
		if err == nil {
			*value, err = strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
		}
		return seconds, err
	}
}

// buildsInC times what the targets of good play are multiples of.
func (b *bench) buildsInC() timing { return b.rivals[0].theirs(workloads()[3], 20e6, 2) }

// good measures how far good play falls short of best play, and how long it takes.
func (b *bench) good() (reports.Grid, error) {
	grid := reports.Grid{
		Title: "Good play against best play, and its time against 20 million builds in C " +
			"(targets: within 1 point, 2 with an opponent, or 2% of a mean; 8 times, or 15 for a career)",
		Header: []string{"Game", "Tuned on", "Best", "Good", "Short by", "Seconds", "Times"},
	}
	for _, g := range games() {
		best, err := b.bestOf(g)
		if err != nil {
			return grid, err
		}
		var good reading
		s, err := b.medians(b.buildsInC(), b.played(g.args("good"), g.metric, &good))
		if err != nil {
			return grid, err
		}
		tuned, most := "yes", 8.0
		if g.fresh {
			tuned = "no"
		}
		if g.settings != nil {
			most = 15
		}
		grid.Rows = append(grid.Rows, []string{
			g.name, tuned, figure("%.4f", best.mean), figure("%.4f", good.mean), g.gap(best, good),
			figure("%.1f", s[1]), within(s[1]/s[0], most),
		})
	}
	return grid, nil
}

// bestOf returns the value of best play. That of a day is sampled, since careers have no exact odds.
func (b *bench) bestOf(g game) (best reading, err error) {
	how := []string{"--engine", "exact"}
	switch {
	case g.best != 0:
		return reading{mean: g.best}, nil
	case g.settings != nil:
		how = []string{"--trials", "200k"}
	}
	_, err = b.played(append(g.args("best"), how...), g.metric, &best)()
	return best, err
}

// gap words how far good play falls short, with its 95% interval, and marks a miss.
func (g game) gap(best, good reading) string {
	scale, unit, most := 100/best.mean, "%", 2.0
	switch g.kind {
	case aMean:
	case aCost:
		scale = -scale
	case aChance:
		scale, unit, most = 100, " points", 1
	case aContest:
		scale, unit = 100, " points"
	}
	short := scale * (best.mean - good.mean)
	words := fmt.Sprintf("%.2f ± %.2f%s", short, 1.96*math.Abs(scale)*math.Hypot(best.stderr, good.stderr), unit)
	if short > most || g.kind == aContest && short < -most {
		words += " (miss)"
	}
	return words
}

// days times whole careers under three house rules, each put on each of the five systems.
func (b *bench) days() (reports.Grid, error) {
	grid := reports.Grid{
		Title:  "20-level careers under a house rule, against 20 million builds in C (target: within 15 times)",
		Header: []string{"Rule", "System", "Play at level 20", "Seconds", "Times"},
	}
	extends := regexp.MustCompile(`extends = "[a-z]+"`)
	for _, rule := range []string{"backfire", "recovery", "blood"} {
		source, err := os.ReadFile(gameFolder + rule + ".star")
		if err != nil {
			return grid, err
		}
		for _, system := range scenarios.DefaultSystems()[:5] {
			file := filepath.Join(b.dir, rule+".star")
			if err := os.WriteFile(file, extends.ReplaceAll(source, fmt.Appendf(nil, "extends = %q", system)), 0o600); err != nil {
				return grid, err
			}
			var last reading
			s, err := b.medians(b.buildsInC(), b.played(set(file+"/career"), "day", &last))
			if err != nil {
				return grid, err
			}
			grid.Rows = append(grid.Rows, []string{rule, system, last.play, figure("%.1f", s[1]), within(s[1]/s[0], 15)})
		}
	}
	return grid, nil
}
