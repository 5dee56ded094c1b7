package scenarios_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/play"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

const smallGames = `
dice = knob("dice", 1, "Dice in a throw of hoard.", min = 1, max = 100)
share = knob("share", 1, "What split divides by.", min = 0, max = 9)

def three_tries():
    """Best play keeps a 5 or a 6, and then a 4 or more, for a mean of 14 / 3."""
    for tries in [2, 1]:
        face = roll("d6")
        if choose("keep", [False, True]):
            return {"face": face}
    return {"face": roll("d6")}

def second_try():
    face = roll("d20")
    if choose("verdict", ["keep", "again"]) == "again":
        face = roll("d20")
    return {"face": face}

def haggle():
    """The seller may have the price rolled again, and then the buyer may. It comes to 19 / 6."""
    price = roll("d6")
    for seller in [True, False]:
        if choose("again", [False, True], opponent = seller):
            price = roll("d6")
    return {"price": price}

def hoard():
    """With many dice it has too many situations to solve."""
    faces = [roll("d1000") for _ in range(dice)]
    return {"face": choose("face", faces)}

def patience():
    waits = 0
    while choose("act", ["wait", "cast"]) == "wait":
        waits += 1
    return {"hit": roll("d6") > 2, "waits": waits}

def endless():
    while True:
        if choose("way", [1, 2]) + roll("d6") > 8:
            return {"out": True}

def lock():
    """Careless play opens it once in 65,536 trials."""
    right = 0
    for digit in [3, 1, 0, 2, 2, 1, 3, 0]:
        right = right + 1 if choose("digit", range(4)) == digit else 0
        roll("d2")
    return {"opened": right == 8}

def ferry():
    """Careless play drifts for hundreds of hours. It is quicker to go back than on, and best play takes 10."""
    x, y, hours = 0, 0, 0
    while (x, y) != (5, 5):
        east, north = choose("way", [(-1, 0), (0, -1), (1, 0), (0, 1)])
        x, y = max(0, min(5, x + east)), max(0, min(5, y + north))
        hours += roll("d3") - 1 if east + north > 0 else roll("d2") / 4
    return {"hours": hours}

def split():
    return {"part": choose("pile", [1, 2]) * roll("d6") / share}

experiment(three_tries, best = "face")
experiment(second_try, best = "face")
experiment(haggle, best = "price", costs = ["price"])
experiment(hoard, best = "face")
experiment(patience, best = "hit")
experiment(endless, best = "out")
experiment(lock, best = "opened")
experiment(ferry, best = "hours", costs = ["hours"])
experiment(split, best = "part")
`

const gamble = `
def force(day, cast):
    if roll("d6") > cast.level:
        return cast.level
    if day["luck"] and choose("force", [False, True]):
        day["luck"] -= 1
        return cast.level
    return None

def prepare(caster):
    pool("luck", 2)
    mana = pool("mana", 8 + caster.stage)
    return [cast(level, pool = mana, cost = level) for level in [1, 2, 4]]

career(prepare, resolve = force)
`

// learning is a study with little practice, to which the rest of its settings are added.
const learning = "trials: 2000\nset:\n  yardstick.practice: 0.02\n"

const (
	goodPlay = learning + "  yardstick.policy: good\n"
	goodDays = goodPlay + "  yardstick.stages: 2\nexperiments: [{run: gamble.star/career}]\n"
)

func gamesLab(text string, workers int) *scenarios.Lab {
	return labOn(text, map[string]string{"games.star": smallGames, "gamble.star": gamble}, scenarios.Options{Workers: workers})
}

func running(experiment string) string {
	return "experiments: [{run: games.star/" + experiment + "}]\n"
}

func runOf(t *testing.T, lab *scenarios.Lab) *result.Results {
	t.Helper()
	r, err := lab.Do(t.Context(), scenarios.Run)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func firstCase(t *testing.T, lab *scenarios.Lab) *result.Case {
	t.Helper()
	return &runOf(t, lab).Runs[0].Cases[0]
}

func mergedShards(t *testing.T, text string, count int) *result.Results {
	t.Helper()
	var shards [][]byte
	for i := range count {
		shards = append(shards, shardOf(t, gamesLab(text, 1), scenarios.Run, count-i, count))
	}
	r, err := merged(t, shards...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantSameBytes(t *testing.T, what string, got, want *result.Results) {
	t.Helper()
	gotBytes, _ := json.Marshal(got)
	if wantBytes, _ := json.Marshal(want); !bytes.Equal(gotBytes, wantBytes) {
		t.Errorf("%s:\ngot  %s\nwant %s", what, gotBytes, wantBytes)
	}
}

func TestGoodPlayIsTheSameOnAnyWorkersAndShards(t *testing.T) {
	t.Parallel()
	for _, text := range []string{goodPlay + running("three_tries"), goodDays} {
		text = strings.NewReplacer("0.02", "0.01", "2000", "1001").Replace(text)
		want := runOf(t, gamesLab(text, 1))
		wantSameBytes(t, "on 3 workers", runOf(t, gamesLab(text, 3)), want)
		wantSameBytes(t, "in 2 shards", mergedShards(t, text, 2), want)
	}
}

func TestWhatACasterCanCastDoesNotDependOnThePlay(t *testing.T) {
	for _, system := range []string{"classic", "wizardry", "megaspell", "encyclopedia", "spell-lists"} {
		under := func(policy string) *result.Case {
			const text = "trials: 40\nexperiments:\n  - run: %s/career\n" +
				"set:\n  yardstick.stages: 6\n  yardstick.practice: 0.01\n  yardstick.policy: %s\n"
			return firstCase(t, gamesLab(fmt.Sprintf(text, system, policy), 2))
		}
		best, good := under("best"), under("good")
		for _, metric := range []string{result.BurstMetric, result.PeakMetric, result.TopLevelMetric, result.SolvesNowMetric} {
			if got, want := good.Row(6, metric).Summary.Mean, best.Row(6, metric).Summary.Mean; got != want {
				t.Errorf("%s: %s is %v under good play, want %v", system, metric, got, want)
			}
		}
		offers := func(c *result.Case) map[string]int64 {
			days := map[string]int64{}
			for _, use := range c.Casts {
				days[fmt.Sprint(use.Stage, " ", use.Label)] = use.Offered
			}
			return days
		}
		if got, want := offers(good), offers(best); !maps.Equal(got, want) {
			t.Errorf("%s: good play is offered %v, want %v", system, got, want)
		}
	}
}

func TestGoodPlayFindsARareSuccess(t *testing.T) {
	t.Parallel()
	text := strings.Replace(goodPlay, "0.02", "0.05", 1) + running("lock")
	if row := firstCase(t, gamesLab(text, 2)).Rows[0]; row.Summary.Mean != 1 {
		t.Errorf("the lock is opened with a chance of %v, want 1", row.Summary.Mean)
	}
}

func TestGoodPlayFindsTheWayOutOfALoopThatCosts(t *testing.T) {
	t.Parallel()
	text := strings.Replace(goodPlay, "0.02", "0.1", 1) + running("ferry")
	if hours := firstCase(t, gamesLab(text, 2)).Rows[0].Summary; math.Abs(hours.Mean-10) > 4*hours.SD/math.Sqrt(2000) {
		t.Errorf("the crossing takes %v hours, want 10", hours.Mean)
	}
}

// wantGood holds a row of good play to the value of best play: no better but for noise, and
// short of it by no more than some share.
func wantGood(t *testing.T, row *result.Row, best, short float64) {
	t.Helper()
	if row.Play != result.GoodPlay || row.Exact != nil {
		t.Errorf("%s is marked %q, with an exact mean of %v", row.Metric, row.Play, row.Exact)
	}
	noise := 4 * row.Summary.SD / math.Sqrt(float64(row.Summary.Trials))
	if mean := row.Summary.Mean; mean > best+noise || mean < best*(1-short)-noise {
		t.Errorf("%s is %.4g ± %.2g under good play, and %.4g under best play", row.Metric, mean, noise, best)
	}
}

func TestGoodPlayComesNearBestPlayInSmallGames(t *testing.T) {
	t.Parallel()
	for experiment, want := range map[string]float64{"three_tries": 14.0 / 3, "haggle": 19.0 / 6, "patience": 2.0 / 3} {
		best := firstCase(t, gamesLab(learning+running(experiment), 1)).Rows[0]
		if best.Play != result.BestPlay || best.Exact == nil || math.Abs(*best.Exact-want) > 1e-9 {
			t.Errorf("%s under auto: %q play, worth %v; want best play, worth %v", experiment, best.Play, best.Summary.Mean, want)
		}
		text := strings.Replace(goodPlay, "2000", "20000", 1) + running(experiment)
		wantGood(t, &firstCase(t, gamesLab(text, 1)).Rows[0], want, 0.02)
	}
}

// It may wait once, since only then does it see that nothing has changed.
func TestGoodPlayDoesNotLingerOverAFreeWait(t *testing.T) {
	t.Parallel()
	if waits := firstCase(t, gamesLab(goodPlay+running("patience"), 1)).Row(0, "waits").Summary; waits.Max > 1 {
		t.Errorf("it waits %v times on average, and up to %v", waits.Mean, waits.Max)
	}
}

func TestAVariantAndItsBaseGetTheSameKindOfPlay(t *testing.T) {
	t.Parallel()
	for dice, want := range map[int]result.Play{1: result.BestPlay, 8: result.GoodPlay} {
		text := learning + running("hoard") + fmt.Sprintf("variants: {more: {games.dice: %d}}", dice)
		cases := runOf(t, gamesLab(text, 1)).Runs[0].Cases
		if base, variant := cases[0].Rows[0], cases[len(cases)-1].Rows[0]; base.Play != want || variant.Play != want {
			t.Errorf("with %d dice the base has %q play and the variant %q, want %q", dice, base.Play, variant.Play, want)
		}
	}
}

func TestATraceOfGoodPlayReplaysTheJobsTrial(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text, metric string
		stage        int
	}{{goodPlay + running("three_tries"), "face", 0}, {goodDays, "day", 2}} {
		// There is a trial for each learner, and one more.
		const trials = sim.Learners + 1
		text := strings.NewReplacer("0.02", "0.01", "2000", fmt.Sprint(trials)).Replace(c.text)
		sum, story := 0.0, ""
		for trial := range int64(trials) {
			trace, err := gamesLab(text, 1).Trace(t.Context(), scenarios.Choice{Trial: trial + 1})
			if err != nil {
				t.Fatal(err)
			}
			at := slices.IndexFunc(trace.Metrics, func(r scenarios.Reading) bool { return r.Metric == c.metric && r.Stage == c.stage })
			sum, story = sum+*trace.Metrics[at].Value, story+fmt.Sprint(trace.Lines)
		}
		if want := firstCase(t, gamesLab(text, 1)).Row(c.stage, c.metric).Summary.Mean; math.Abs(sum/trials-want) > 1e-9 {
			t.Errorf("the traces' mean %s is %v, and the job's %v", c.metric, sum/trials, want)
		}
		if !strings.Contains(story, "seems worth") || strings.Contains(story, " is worth") {
			t.Errorf("the traces do not say that worths are guesses:\n%s", story)
		}
	}
}

func TestAGameThatNeverEndsGetsItsMessage(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{learning: "may never end", goodPlay: "never end"} {
		_, err := gamesLab(text+running("endless"), 1).Do(t.Context(), scenarios.Run)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "games.star:") {
			t.Errorf("got %v, want its place and %q", err, want)
		}
	}
}

func TestACellThatFailsIsNamedAndLeavesTheOthers(t *testing.T) {
	t.Parallel()
	for _, text := range []string{learning, strings.Replace(goodPlay, "0.02", "0.01", 1)} {
		text += "experiments: [{run: games.star/split, sweep: {share: [2, 0]}}]"
		r := runOf(t, gamesLab(text, 2))
		cases, notes := r.Runs[0].Cases, play.Failed(r.Runs)
		if s := cases[0].Rows[0].Summary; s == nil || math.Abs(s.Mean-3.5) > 4*s.StdErr || cases[1].Rows[0].Summary != nil {
			t.Errorf("the cells have %+v and %+v", s, cases[1].Rows[0].Summary)
		}
		if len(notes) != 1 || !strings.Contains(notes[0], "share = 0 failed") || !strings.Contains(notes[0], "zero") {
			t.Errorf("the notes are %q", notes)
		}
		wantSameBytes(t, "in 2 shards", mergedShards(t, text, 2), r)
	}
	if _, err := gamesLab(learning+"experiments: [{run: games.star/split, sweep: {share: [0]}}]", 1).Do(t.Context(), scenarios.Run); err == nil {
		t.Error("a sweep of which every cell fails is no error")
	}
}

func TestHabitsStateAKnownPolicy(t *testing.T) {
	t.Parallel()
	for _, text := range []string{learning, goodPlay} {
		habits := firstCase(t, gamesLab(text+running("second_try"), 1)).Decisions[0].Habits
		if len(habits) != 2 {
			t.Fatalf("the habits are %+v", habits)
		}
		// Best play rolls again on 10 or less. A step either way costs it a quarter of a percent.
		limits := []string{"10"}
		if text == goodPlay {
			limits = append(limits, "9", "11")
		}
		for i, want := range [][2]string{{"is at most", "again"}, {"is over", "keep"}} {
			h := habits[i]
			if len(h.When) != 1 || h.When[0].Name != "face" || !slices.Contains(limits, h.When[0].Value) ||
				h.When[0].Test != want[0] || h.Option != want[1] || h.Followed < 0.9 || math.Abs(h.Share-0.5) > 0.1 {
				t.Errorf("habit %d is %+v, want: if face %s 10, %s", i, h, want[0], want[1])
			}
		}
	}
}
