package reports

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/sim/result"
)

// summaryAround is 1,000 trials of mean-2, mean and mean+2.
func summaryAround(mean float64) *result.Summary {
	return &result.Summary{
		Trials: 1000, Estimate: *estimate(mean, 0.1), SD: math.Sqrt2,
		Min: mean - 2, P10: mean - 2, P50: mean, P90: mean + 2, Max: mean + 2,
		Histogram: result.Histogram{Values: []float64{mean - 2, mean, mean + 2}, Counts: []int64{250, 500, 250}},
	}
}

func estimate(mean, reach float64) *result.Estimate {
	return &result.Estimate{Mean: mean, StdErr: reach / 2, Low: mean - reach, High: mean + reach}
}

func sampleCareer(system string, growth float64, variants ...string) result.Run {
	run := result.Run{System: system, Experiment: result.Career}
	for name := range strings.FieldsSeq("day drained_day burst peak top_level known misfires weeks_studied") {
		run.Metrics = append(run.Metrics, result.Metric{Name: name, Unit: "power"})
	}
	for gain, variant := range append([]string{""}, variants...) {
		c := result.Case{Variant: variant, Engine: "dice", Trials: 1000}
		for stage := 1; stage <= 20; stage++ {
			for _, m := range run.Metrics {
				mean := 3 + growth*float64(stage) + float64(gain)
				if twins[m.Name] != "" {
					mean--
				}
				row := result.Row{Stage: stage, Metric: m.Name, Summary: summaryAround(mean)}
				if variant != "" {
					row.Diff = estimate(float64(gain), 0.05)
				}
				c.Rows = append(c.Rows, row)
			}
			for level := 1; level <= (stage+1)/2; level++ {
				c.Casts = append(c.Casts, result.CastUse{Stage: stage, Label: fmt.Sprint("level ", level), Offered: 1000, Chosen: 800})
			}
		}
		run.Cases = append(run.Cases, c)
	}
	return run
}

func wholeNumbers(knob string, n int) result.Axis {
	a := result.Axis{Knob: knob}
	for i := 1; i <= n; i++ {
		a.Values = append(a.Values, strconv.Itoa(i))
	}
	return a
}

// sampleSweep has a success chance of a half and a damage of ten times the
// cell's number. Its last cell is forbidden, if it has several.
func sampleSweep(system, experiment string, variants []string, axes ...result.Axis) result.Run {
	run := result.Run{System: system, Experiment: experiment, About: "One cast", Sweep: axes, Metrics: []result.Metric{
		{Name: "learned", Unit: "chance", Chance: true, Meaning: "It worked"}, {Name: "weeks", Unit: "weeks", Meaning: "Time taken"},
	}}
	points := [][]string{nil}
	for _, a := range axes {
		var longer [][]string
		for _, at := range points {
			for _, v := range a.Values {
				longer = append(longer, append(slices.Clone(at), v))
			}
		}
		points = longer
	}
	for i, at := range points {
		for _, variant := range append([]string{""}, variants...) {
			half := &result.Summary{
				Trials: 1000, Estimate: *estimate(0.5, 0.03), SD: 0.5, P90: 1, Max: 1,
				Histogram: result.Histogram{Values: []float64{0, 1}, Counts: []int64{500, 500}},
			}
			mean := 10 * float64(i+1)
			c := result.Case{Variant: variant, At: at, Engine: "tables", Trials: 1000, Rows: []result.Row{
				{Metric: "learned", Summary: half, Exact: new(0.523341)}, {Metric: "weeks", Summary: summaryAround(mean)},
			}}
			if variant != "" {
				c.Rows[0].Diff, c.Rows[1].Diff, c.Rows[1].Summary = estimate(0.001, 0.01), estimate(-2, 0.25), summaryAround(mean-2)
			}
			if i > 0 && i == len(points)-1 {
				c.Forbidden, c.Rows = "too many stages", []result.Row{{Metric: "learned", Summary: &result.Summary{Trials: 1000}}, {Metric: "weeks"}}
			}
			run.Cases = append(run.Cases, c)
		}
	}
	return run
}

func sampleCheck(text string, offset float64, verdict result.Verdict) result.Check {
	c := result.Check{Text: text, Metric: "day, relative to classic", Min: new(0.85), Max: new(1.15), Verdict: verdict, Worst: 3}
	for stage := 4; stage <= 7; stage++ {
		c.Points = append(c.Points, result.CheckPoint{Stage: stage, Value: estimate(offset+0.02*float64(stage), 0.01), Verdict: verdict})
	}
	return c
}

// sample holds one of everything. Name makes each piece of text that a user can choose.
func sample(name func(string) string) *result.Results {
	blood, classic, gentler := name("blood"), name("classic"), name("gentler")
	plain := sampleSweep(blood, name("rite"), []string{gentler})
	plain.Labels, plain.Cases[0].Labels = name("build"), []result.Count{{Label: name("3 2 1"), Trials: 600}}
	plain.Cases[0].Notes, plain.Cases[0].Stopped = []string{name("played directly")}, result.ReachedCap
	showcase := sampleSweep(blood, "chain", nil, wholeNumbers("stages", 5))
	showcase.Showcase = []result.Chart{
		{Title: name("Chains"), Metrics: []string{"weeks"}},
		{Title: name("Parts"), Metrics: []string{"learned", "weeks"}, Legend: []string{name("first"), name("second")}},
	}
	formulas := result.Axis{Knob: name("target"), Values: []string{name("5 * stage"), name("10 * stage"), "-3"}}
	set := []result.Setting{{Knob: name("blood.cost"), Value: name("2 * level")}}
	return &result.Results{
		Format: result.Format, Version: "1.2.3", Title: name("A study"), Seed: 7, Baseline: classic,
		Systems: []result.System{
			{Name: blood, Title: name("Blood Magic"), Source: name("The Red Book"), About: name("Pays in hit points."), Style: 8,
				Caveats: []result.Caveat{{Chart: "day", Text: name("Its pool is assumed.")}}},
			{Name: classic, Title: name("Classic"), Style: 5, Unrolled: name("spells are simply known"), Untimed: name("learning takes no time")},
		},
		Knobs: []result.Knob{
			{System: "yardstick", Name: "fights", Value: "[3]", Default: "[1, 3, 3]", Origin: "assumed", Meaning: name("Rounds in each fight.")},
			{System: blood, Name: "settled", Value: "1", Default: "1", Origin: "text"},
			{System: blood, Name: name("cost"), Value: name("2"), Default: "1", Origin: "text"},
		},
		Variants: []result.Variant{{Name: gentler, Set: set}},
		Runs: []result.Run{
			sampleCareer(blood, 2, gentler), sampleCareer(classic, 1),
			sampleSweep(blood, result.Learning, nil, wholeNumbers("spell_level", 9)), showcase, plain,
			sampleSweep(blood, "line", []string{gentler}, formulas),
			sampleSweep(blood, "map", []string{gentler}, wholeNumbers("stage", 3), formulas),
			sampleSweep(blood, "cube", nil, wholeNumbers("a", 2), wholeNumbers("b", 2), wholeNumbers("c", 2)),
		},
		Findings: []result.Finding{{Kind: "cliff", System: blood, Text: name("Peak jumps at stage 18."), Chart: "peak"}},
		Checks:   []result.Check{sampleCheck(name("day stays near classic's"), 0.9, result.Held)},
		Rankings: &result.Rankings{
			Metric: "day", Trials: 500, Alternatives: set, Joint: 40,
			Pairs: []result.Pair{{A: blood, B: classic, Stages: []result.Ranking{
				{Standing: result.Tied}, {Standing: result.Dependent, Leader: blood, DependsOn: []string{name("yardstick.fights")}},
				{Standing: result.Robust, Leader: blood}, {Standing: result.Robust, Leader: blood},
				{Standing: result.Dependent, Together: []string{"a", "b", "c", "d", "e"}},
			}}},
			Days: []result.Day{{Name: "short day", Fights: "[3]", Curves: []result.Curve{{System: blood, Means: []float64{1, 2, 4}}}}},
		},
		Tornado: &result.Tornado{Trials: 2000, Groups: []result.TornadoGroup{{System: blood, Measure: name("day"), Base: 24, Effects: []result.Effect{
			{Knob: name("cost"), Value: "2", Down: &result.Move{Value: name("1"), Diff: *estimate(6, 0.4)}, Up: &result.Move{Value: "3", Diff: *estimate(-4, 0.4)}},
			{Knob: name("idle"), Value: "2", Up: &result.Move{Value: "3", Diff: *estimate(0.1, 0.4)}},
		}}}},
		Tuning: &result.Tuning{
			Fits: true, Tried: 20, Exhaustive: true, Paste: "set:\n  blood.cost: 3 * level\n",
			Best:      result.Candidate{Numbers: set, Verdict: result.Held, Margin: 0.25},
			RunnersUp: []result.Candidate{{Numbers: set, Verdict: result.Failed, Margin: -0.1}},
			Before:    []result.Check{sampleCheck("day stays near classic's", 0.5, result.Failed)},
		},
		Charts: result.Charts{Formats: []string{"svg"}},
	}
}

func asIs(text string) string { return text }

// only returns results with some runs of one system, and nothing else.
func only(runs ...result.Run) *result.Results {
	return &result.Results{Format: result.Format, Systems: []result.System{{Name: runs[0].System}}, Runs: runs}
}

// sumOf returns the odds of the total of some dice.
func sumOf(dice, sides int) result.Odds {
	chances := map[int]float64{0: 1}
	for range dice {
		next := map[int]float64{}
		for _, total := range slices.Sorted(maps.Keys(chances)) {
			for face := 1; face <= sides; face++ {
				next[total+face] += chances[total] / float64(sides)
			}
		}
		chances = next
	}
	o := result.Odds{Expression: fmt.Sprintf("%dd%d", dice, sides)}
	for _, total := range slices.Sorted(maps.Keys(chances)) {
		o.Values, o.Chances = append(o.Values, float64(total)), append(o.Chances, chances[total])
	}
	return o
}
