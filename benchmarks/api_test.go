package main

import (
	"slices"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim"
)

// BenchmarkWorkloads times the workloads through the Go API, and is the place
// to take profiles.
func BenchmarkWorkloads(b *testing.B) {
	for _, w := range workloads() {
		for i, args := range slices.Concat([][]string{w.args}, w.others) {
			s := study.Study{Experiments: []study.Experiment{{Run: study.Name{Text: args[1]}}}}
			for flag := range slices.Chunk(args[2:], 2) {
				setting, _ := study.ParseSetting(flag[1])
				s.Set = append(s.Set, setting)
			}
			for engine, trials := range map[sim.Engine]float64{sim.Auto: w.trials, sim.Dice: w.trials / 10} {
				s.Engine, s.Trials = engine, int64(trials)
				b.Run(string(engine)+"/"+w.name+[]string{"", "-2", "-3"}[i], func(b *testing.B) {
					do(b, s, scenarios.Run)
					b.ReportMetric(float64(b.Elapsed())/float64(b.N)/trials, "ns/trial")
				})
			}
		}
	}
}

// BenchmarkCompare times the default comparison, without drawing its report.
func BenchmarkCompare(b *testing.B) {
	do(b, study.Study{}, scenarios.Compare)
}

func do(b *testing.B, s study.Study, job scenarios.Job) {
	for b.Loop() {
		if _, err := scenarios.Open(s, scenarios.Options{Workers: 1}).Do(b.Context(), job); err != nil {
			b.Fatal(err)
		}
	}
}
