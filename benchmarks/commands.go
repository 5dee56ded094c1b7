package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// commands times every command and experiment at a small size and a large one.
func (b *bench) commands() (reports.Grid, error) {
	grid := reports.Grid{Title: "Every command, small and large, in ms on all cores", Header: []string{"Command", "Small", "ms", "Large", "ms"}}
	if err := b.writeCatalogs(); err != nil {
		return grid, err
	}
	jobs := [][3]string{
		{"describe", "", "spell-lists"},
		{"odds", "4d6kh3", "200d10kh50"},
		{"odds", "100d6", "1000d6"},
		{"trace wizardry/career", "", "--pick worst"},
		{"run wizardry/career", "--set yardstick.stages=20", "--set yardstick.stages=200 --set yardstick.rating=min(100,29+stage)"},
		{"run wizardry/career", "--set yardstick.fights=1,3,3", "--set yardstick.fights=10,10,10,10,10,10,10"},
		{"run encyclopedia/career", "--set yardstick.fights=1,3,3", "--set yardstick.fights=10,10,10,10,10,10,10"},
		{"run spell-lists/build --trials 100k", "--set catalog=DIR/500.csv", "--set catalog=DIR/5000.csv"},
		{"run megaspell/chain --trials 10k --format csv", "--sweep magic=1..100 --sweep evasion=1..10", "--sweep magic=1..100 --sweep evasion=1..100"},
		{"run megaspell/chain --engine exact --format csv", "--sweep magic=1..100", "--sweep magic=1..100 --sweep evasion=1..10"},
		{"run wizardry/career --set yardstick.foe=rounds*(1+stage/6)", "--trials 100", "--trials 1000"},
		{"run classic/career --set yardstick.foe=rounds*(1+stage/6)", "--trials 10k", "--trials 100k"},
		{"run " + scriptFolder + "race.star/race", "--trials 1M", "--trials 10M"},
		{"run " + scriptFolder + "race.star/race --engine dice", "--trials 100k", "--trials 1M"},
		{"compare --out DIR/compare", "--trials 1k", "--trials 100k"},
		{"check gentler-megaspell", "--trials 10k", "--trials 100k"},
		{"sensitivity --out DIR/sensitivity", "--trials 100", "--trials 1000"},
		{"tune --out DIR/tune", "tune-weird-opera", "tune-megaspell"},
		{"tune megaspell-by-level --out DIR/tune", "--trials 1k", "--trials 10k"},
	}
	for _, system := range scenarios.Open(study.Study{}, scenarios.Options{}).Systems() {
		for _, e := range system.Experiments {
			switch name := "run " + system.Name + "/" + e.Name; e.Name {
			case "career":
				jobs = append(jobs, [3]string{name, "--trials 1k", "--trials 100k"})
			case "learning":
			default:
				jobs = append(jobs, [3]string{name, "--trials 100k", "--trials 10M"})
			}
		}
	}
	for _, job := range jobs {
		at := func(size string) timing {
			args := strings.Fields(job[0] + " " + size)
			for i := range args {
				args[i] = strings.Replace(args[i], "DIR", b.dir, 1)
			}
			return b.command(args...)
		}
		seconds, err := b.medians(at(job[1]), at(job[2]))
		if err != nil {
			return grid, err
		}
		grid.Rows = append(grid.Rows, []string{job[0], job[1], figure("%.0f", 1000*seconds[0]), job[2], figure("%.0f", 1000*seconds[1])})
	}
	return grid, nil
}

func (b *bench) writeCatalogs() error {
	schools := strings.Fields("abj tra ill div fir wat air ear enc nec evo sum")
	for _, rows := range []int{500, 5000} {
		catalog := []byte("name,level,school\n")
		for i := range rows {
			catalog = fmt.Appendf(catalog, "Spell %d,%d,%s\n", i, 1+i/len(schools)%9, schools[i%len(schools)])
		}
		if err := os.WriteFile(filepath.Join(b.dir, fmt.Sprint(rows, ".csv")), catalog, 0o600); err != nil {
			return err
		}
	}
	return nil
}
