package yardstick

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/encyclopedia"
	"github.com/spellcurve/spellcurve/rules/megaspell"
	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/rules/spelllists"
	"github.com/spellcurve/spellcurve/rules/weirdopera"
	"github.com/spellcurve/spellcurve/rules/wizardry"
	"github.com/spellcurve/spellcurve/sim"
)

func systems() []*rules.System {
	references := script.References()
	classic := &references[slices.IndexFunc(references, func(s rules.System) bool { return s.Name == "classic" })]
	return []*rules.System{
		new(wizardry.System()), new(encyclopedia.System()), new(spelllists.System()), new(megaspell.System()), new(weirdopera.System()), classic,
	}
}

// A figure is a mean worked out apart from this program. Slack is how far it
// may be off, where it was itself simulated.
type figure struct {
	stage, metric int
	mean, slack   float64
}

func knownMeans() map[string][]figure {
	return map[string][]figure{
		"wizardry": {
			{1, restedDay, 7.619129, 0.0847}, {1, drainedDay, 7.619129, 0.0847}, {1, burst, 1.211874, 0.0014}, {1, peak, 1.211874, 0.0014},
			{1, topLevel, 2.8848, 0.0107}, {1, known, 5.8466, 0.0224}, {1, weeksStudied, 11.337244, 0.1179},
			{10, restedDay, 30.806763, 0.312}, {10, drainedDay, 22.153424, 0.2335}, {10, burst, 5.666266, 0.0011}, {10, peak, 6.296127, 0.0011},
			{10, topLevel, 5.85665, 0.0088}, {10, known, 22.66265, 0.0342}, {10, weeksStudied, 119.502981, 0.334},
			{20, restedDay, 71.678004, 0.7237}, {20, drainedDay, 31.412706, 0.3153}, {20, burst, 18.48587, 0.0033}, {20, peak, 57.871243, 0.0066},
			{20, topLevel, 9.9528, 0.0053}, {20, known, 41.774, 0.0411}, {20, weeksStudied, 278.780631, 0.4211},
		},
		"encyclopedia": {
			{1, restedDay, 5.424548, 0.0765}, {1, drainedDay, 4.768573, 0.0749}, {1, burst, 2.6146, 0.0065}, {1, topLevel, 2.57657, 0.0122},
			{1, known, 5.35875, 0.0105}, {1, weeksStudied, 16.651748, 0},
			{10, restedDay, 25.482477, 0.2963}, {10, drainedDay, 14.339823, 0.2177}, {10, burst, 5.421441, 0.007}, {10, topLevel, 5.70672, 0.0074},
			{10, known, 17.58867, 0.033}, {10, weeksStudied, 166.517479, 0},
			{20, restedDay, 54.52924, 0.5788}, {20, drainedDay, 21.64537, 0.2632}, {20, burst, 9.192998, 0.0078}, {20, topLevel, 9.67683, 0.0082},
			{20, known, 31.16991, 0.0465}, {20, weeksStudied, 333.034958, 0},
		},
		"spell-lists": {
			{1, restedDay, 1, 0}, {1, drainedDay, 1, 0}, {1, burst, 1, 0}, {1, topLevel, 1, 0},
			{10, restedDay, 29, 0}, {10, drainedDay, 24, 0}, {10, burst, 5, 0}, {10, topLevel, 5, 0},
			{20, restedDay, 63, 0}, {20, drainedDay, 24, 0}, {20, burst, 9, 0}, {20, topLevel, 9, 0},
		},
		"classic": {
			{1, restedDay, 1, 0}, {1, known, 1, 0}, {1, topLevel, 1, 0},
			{10, restedDay, 31, 0}, {10, known, 14, 0}, {10, topLevel, 5, 0},
			{20, restedDay, 68, 0}, {20, known, 43, 0}, {20, topLevel, 9, 0},
		},
		"megaspell": {
			{1, restedDay, 12.560184, 0}, {1, drainedDay, 12.560184, 0}, {1, burst, 1.570023, 0}, {1, peak, 1.570023, 0},
			{1, misfires, 3.813272, 0}, {1, topLevel, 3, 0},
			{10, restedDay, 12.560184, 0}, {10, drainedDay, 12.560184, 0}, {10, burst, 1.570023, 0}, {10, peak, 1.570023, 0},
			{10, misfires, 3.813272, 0}, {10, topLevel, 6, 0},
			{20, restedDay, 12.560184, 0}, {20, drainedDay, 12.560184, 0}, {20, burst, 1.570023, 0}, {20, peak, 1.570023, 0},
			{20, misfires, 3.813272, 0}, {20, topLevel, 10, 0},
		},
		"weird-opera": {
			{1, restedDay, 3.0, 0}, {1, topLevel, 2.533333, 0}, {1, known, 6.35, 0},
			{10, restedDay, 12.0, 0}, {10, topLevel, 6.0, 0}, {10, known, 23.376411, 0},
			{20, restedDay, 22.0, 0}, {20, topLevel, 6.0, 0}, {20, known, 43.369139, 0},
		},
	}
}

func TestCareersMatchTheKnownMeans(t *testing.T) {
	for _, system := range systems() {
		t.Run(system.Name, func(t *testing.T) {
			tallies := &play(t, 2, 2000, newCareer(t, system))[0]
			if len(knownMeans()[system.Name]) == 0 {
				t.Fatal("no means are known")
			}
			for _, f := range knownMeans()[system.Name] {
				expect(t, tallies, f.stage, f.metric, f.mean, f.slack)
			}
		})
	}
}

// The planner and the dice each go through a cast's rule by themselves.
func TestPlannedDaysAgreeWithRolledOnes(t *testing.T) {
	all := systems()[:5]
	for _, reference := range script.References() {
		all = append(all, &reference)
	}
	for _, system := range all {
		for _, set := range []string{"wizardry.sound=whisper", "yardstick.foe=rounds * stage / 2"} {
			pairs := []string{set, "yardstick.stages=8"}
			rolled, planned := newCareer(t, system, pairs...), newCareer(t, system, pairs...)
			rolled.Detail, planned.Detail = RestedDay, ExpectedDay
			diffs := play(t, 1, 400, rolled, planned)[1].Diffs
			for column := range diffs {
				metric := rolled.metrics[column%len(rolled.metrics)]
				if diff := diffs[column].Summary(false); diff != nil && diff.Min != diff.Max && math.Abs(diff.Mean) > 4.5*diff.StdErr {
					t.Errorf("%s with %s: in column %d the plan's %s is %v from the rolled one", system.Name, set, column, metric.Name, diff.Mean)
				}
			}
		}
	}
}

func TestEverySystemsKeysIdentifyItsKits(t *testing.T) {
	for _, system := range systems() {
		checkIndependence(t, system)
		checkIndependence(t, system, "yardstick.attribute=2d6+6", "yardstick.policy=biggest")
	}
}

func TestEveryPlausibleAssumptionCanBePlayed(t *testing.T) {
	for _, system := range systems() {
		_, setup, err := NewCareer(system, settings())
		if err != nil {
			t.Fatal(err)
		}
		for _, knob := range setup.Knobs {
			for _, value := range knob.Plausible {
				if knob.Owner != rules.YardstickName {
					continue
				}
				tallies := &play(t, 1, 20, newCareer(t, system, knob.FullName()+"="+value))[0]
				if day := summary(tallies, 20, restedDay).Mean; day <= 0 {
					t.Errorf("%s with %s=%s: the last day is %v", system.Name, knob.Name, value, day)
				}
			}
		}
	}
}

// BenchmarkCareer times whole jobs on one worker, from an empty cache.
func BenchmarkCareer(b *testing.B) {
	for _, job := range []struct {
		careers int64
		set     string
	}{
		{500, ""}, {10_000, ""}, {500, "fights=[5,5,5,5]"}, {500, "stages=200"}, {10_000, "attribute=3d6"}, {500, "policy=biggest"},
	} {
		for _, system := range systems() {
			b.Run(strings.TrimSuffix(fmt.Sprintf("%s/%d,%s", system.Name, job.careers, job.set), ","), func(b *testing.B) {
				benchmarkJob(b, system, 1, job.careers, "yardstick."+job.set)
			})
		}
	}
}

// BenchmarkWorkers shows how one job scales.
func BenchmarkWorkers(b *testing.B) {
	for workers := 1; workers <= 2; workers++ {
		b.Run(fmt.Sprint(workers), func(b *testing.B) { benchmarkJob(b, new(wizardry.System()), workers, 10_000) })
	}
}

func benchmarkJob(b *testing.B, system *rules.System, workers int, careers int64, pairs ...string) {
	var c *Career
	for b.Loop() {
		c = newCareer(b, system, pairs...)
		play(b, workers, careers, c)
	}
	b.ReportMetric(float64(c.held.plans.Load()+c.held.others.Load())/1e6, "cached-MB")
}

func TestShortCutsLeaveCareersAsTheyAre(t *testing.T) {
	for _, system := range systems() {
		for _, set := range []string{"yardstick.attribute=2d6+6", "yardstick.foe=rounds * stage / 2", "yardstick.policy=biggest"} {
			quick, plain := newCareer(t, system, set, "yardstick.stages=9"), newCareer(t, system, set, "yardstick.stages=9")
			plain.noShortCuts = true
			if !reflect.DeepEqual(play(t, 1, 40, quick), play(t, 1, 40, plain)) {
				t.Errorf("%s with %s: the short cuts change its tallies", system.Name, set)
			}
		}
	}
}

func TestKeyLevelsAreAsInTheWholeCareer(t *testing.T) {
	for _, system := range systems() {
		some := newCareer(t, system)
		some.KeyLevels = true
		got, want := play(t, 1, 10, some)[0].Metrics, play(t, 1, 10, newCareer(t, system))[0].Metrics
		for column := range got {
			if stage := 1 + column/len(some.metrics); stage != 1 && stage%5 != 0 {
				want[column] = sim.Histogram{}
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: its key levels differ, or others have values", system.Name)
		}
	}
}

func TestCostlyCountsTheWorkOfPlanning(t *testing.T) {
	if c := newCareer(t, new(wizardry.System())); !c.Costly(1000) || c.Costly(1e9) {
		t.Error("a wizard's days take more than a thousand steps to plan, and fewer than a billion")
	}
}
