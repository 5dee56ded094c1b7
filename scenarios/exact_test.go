package scenarios

import (
	"fmt"
	"math"
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

const boltScript = `target = knob("target", 11, "What d20 must reach.")
def bolt():
    r = roll("d20")
    return {"hit": r >= target, "damage": r if r >= target else None}
experiment(bolt)
`

func TestAMeanOverSomeTrialsSaysSoAndDiffersByAfterLessBefore(t *testing.T) {
	t.Parallel()
	const text = "trials: 20000\nvariants: {easier: {bolt.target: 2}}\nexperiments: [bolt.star/bolt]\n"
	p := planted{"bolt.star": boltScript}
	for engine, note := range map[string]string{"dice": "of 20000 trials that gave it a value", "exact": "over the 95% of trials"} {
		after := p.compare(t, Run, text+"engine: "+engine).Runs[0].Cases[1]
		damage := after.Row(0, "damage")
		if wantMentions(t, damage.Note, note); math.Abs(damage.Diff.Mean+4.5) > 4*damage.Diff.StdErr || after.Row(0, "hit").Note != "" {
			t.Errorf("%s: the difference is %+v, want -4.5", engine, damage.Diff)
		}
		r, err := p.lab(t, text+"engine: "+engine, 0).Sensitivity(t.Context(), "damage")
		if err != nil {
			t.Fatal(err)
		}
		if up := r.Tornado.Groups[0].Effects[0].Up; math.Abs(up.Diff.Mean-0.5) > 4*up.Diff.StdErr {
			t.Errorf("%s: a target of %s makes %+v, want 0.5", engine, up.Value, up.Diff)
		}
	}
}

func TestTheExactEngineSweepsWithNoTrials(t *testing.T) {
	t.Parallel()
	run := planted{}.compare(t, Run, "engine: exact\nprecision: 1%\nexperiments: [{run: megaspell/chain, sweep: {stages: 1..3}}]").Runs[0]
	for i, want := range []float64{0.91, 0.7371, 0.523341} {
		c := run.Cases[i]
		if s := c.Row(0, "success").Summary; s.Mean != want || s.Low != want || c.Trials != 0 || c.Engine != "exact" {
			t.Errorf("at %v: %+v from %d trials of %s, want %g", c.At, s.Estimate, c.Trials, c.Engine, want)
		}
	}
}

func TestTheExactEngineRefusesByNameWhatItCannotSolve(t *testing.T) {
	t.Parallel()
	p := planted{"wide.star": `sides = knob("sides", 2, "Of the die.")
def walk():
    a, b, c = 0, 0, 0
    for _ in range(4):
        a, b, c = b, c, roll("d%d" % sides) + a
    return {"odd": (a * b + c) % 2}
experiment(walk)
`}
	for text, want := range map[string]string{
		"experiments: [megaspell/career]":                             "megaspell/career: a career cannot be solved exactly",
		"experiments: [{run: wide.star/walk, sweep: {sides: [500]}}]": "wide/walk: at wide.sides = 500 it has too many states",
	} {
		_, err := p.lab(t, "engine: exact\n"+text, 0).Do(t.Context(), Run)
		wantMentions(t, fmt.Sprint(err), want)
	}
}

func TestAutoBuildsTablesWhereTheySaveWork(t *testing.T) {
	t.Parallel()
	p := planted{"work.star": `def heavy():
    a, b, total = roll("d100"), roll("d100"), 0
    for i in range(300):
        total += (a * i + b) % 7
    return {"total": total}
def wide():
    hp = [60, 60, 60, 60, 60, 60]
    while min(hp) > 0:
        hp[roll("d6") - 1] -= roll("d6")
    return {"left": sum(hp)}
experiment(heavy)
experiment(wide)
`}
	runs := p.compare(t, Run, "trials: 50000\nexperiments: [work.star/heavy, work.star/wide]").Runs
	if heavy, wide := runs[0].Cases[0].Engine, runs[1].Cases[0].Engine; heavy != "tables" || wide != "dice" {
		t.Errorf("a few costly outcomes took %s, and countless cheap ones %s", heavy, wide)
	}
}

func TestChecksAndTuningUnderTheExactEngine(t *testing.T) {
	t.Parallel()
	const text = `engine: exact
vary: {k: 1..10}
set: {megaspell.stage_target: k * stage}
checks:
  - {run: megaspell/chain, metric: success, between: [0.73, 0.78]}
  - {run: megaspell/chain, metric: damage, stat: p50, at_least: 30}
`
	near := func(c result.Check, want float64, verdict result.Verdict) {
		t.Helper()
		if p := c.Points[0]; !p.Exact || math.Abs(p.Value.Mean-want) > 1e-12 || c.Verdict != verdict {
			t.Errorf("%s: %+v is %s, want exactly %g and %s", c.Text, p.Value, c.Verdict, want, verdict)
		}
	}
	checked, err := planted{}.lab(t, text, 0).Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	near(checked.Checks[0], 1*0.99*0.98, result.Failed)
	near(checked.Checks[1], 30, result.Held)
	tuned, err := planted{}.lab(t, text, 0).Tune(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	near(tuned.Checks[0], 0.96*0.91*0.86, result.Held)
	near(tuned.Tuning.Before[0], 0.91*0.81*0.71, result.Failed)
}

func TestTheExactEngineNamesTheLineOfAnEndlessLoop(t *testing.T) {
	t.Parallel()
	p := planted{"endless.star": "def go():\n    n = 0\n    while roll(\"d6\") < 7:\n        n += 1\n    return {\"n\": n}\nexperiment(go)\n"}
	_, err := p.lab(t, "engine: exact\nexperiments: [endless.star/go]", 0).Do(t.Context(), Run)
	wantMentions(t, fmt.Sprint(err), "endless.star:3:5", "a loop that never ends")
}

func TestOddsReachEndsTooUnlikelyForAFloat(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][2]float64{
		"500d6": {500, 3000}, "500d6rr1 + 3": {1003, 3003}, "300d6 - 300d6": {-1500, 1500}, "500d6 > 2990": {0, 1},
		"2000d2cs>=2": {0, 2000}, "500d6dl10": {490, 2940}, "sum([d6 for i in range(400)])": {400, 2400}, "2d6 % 4": {0, 3},
	} {
		odds, err := Odds(text)
		if err != nil {
			t.Fatal(err)
		}
		if values := odds[0].Values; [2]float64{values[0], values[len(values)-1]} != want {
			t.Errorf("%s runs from %v to %v, want %v", text, values[0], values[len(values)-1], want)
		}
	}
}

func TestExactVerdictsAreOfUnroundedValues(t *testing.T) {
	t.Parallel()
	p := planted{"third.star": `def e():
    return {"third": 1 / 3, "tiny": roll("d4") / 10000000, "rare": roll("20d6") >= 120, "even": (roll("d6") - 3.5) / 7}
experiment(e)
def c():
    return {"third": choose("share", [1 / 3, 1 / 7]), "tiny": roll("d4") / 10000000}
experiment(c, best = "third")`}
	for check, want := range map[string]result.Verdict{
		"e, metric: third, at_least: 1/3": result.Held, "e, metric: third, at_most: 0.333333": result.Failed,
		"e, metric: third, stat: p50, at_least: 1/3": result.Held, "e, metric: tiny, at_most: 0": result.Failed,
		"e, metric: tiny, stat: p90, at_most: 0": result.Failed, "e, metric: rare, at_most: 0": result.Failed,
		"e, metric: even, between: [0, 0]": result.Held,
		"c, metric: third, at_least: 1/3":  result.Held, "c, metric: tiny, at_most: 0": result.Failed,
	} {
		r, err := p.lab(t, "engine: exact\nchecks: [{run: third.star/"+check+"}]", 0).Check(t.Context())
		if err != nil || r.Checks[0].Verdict != want {
			t.Errorf("%s: got %+v, %v; want %s", check, r.Checks[0].Points[0].Value, err, want)
		}
	}
}

func TestATrialThatIsNeverPlayedStopsNothing(t *testing.T) {
	t.Parallel()
	const doubling = "def e():\n    x = 1\n    while roll('d10') <= %d: x *= 2\n    return {'x': %s}\nexperiment(e)"
	p := planted{
		"sums.star": fmt.Sprintf(doubling, 4, "x"), "endless.star": fmt.Sprintf(doubling, 5, "x"), "fails.star": fmt.Sprintf(doubling, 1, "1 // (x < 2000)"),
	}
	for _, engine := range []string{"dice", "tables", "exact"} {
		c := p.compare(t, Run, "trials: 3000\nexperiments: [sums.star/e]\nengine: "+engine).Runs[0].Cases[0]
		if got := c.Rows[0].Exact; got == nil || math.Abs(*got-3) > 1e-9 {
			t.Errorf("%s: the exact mean is %v, want 3", engine, got)
		}
	}
	for _, engine := range []string{"dice", "tables"} {
		runs := p.compare(t, Run, "trials: 3000\nexperiments: [endless.star/e, fails.star/e]\nengine: "+engine).Runs
		if runs[0].Cases[0].Rows[0].Exact != nil || runs[1].Cases[0].Rows[0].Exact != nil {
			t.Errorf("%s: a mean that does not exist is given as exact", engine)
		}
		wantMentions(t, fmt.Sprint(runs[1].Cases[0].Notes), "division by zero")
	}
}
