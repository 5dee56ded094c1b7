package reports

import (
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func TestWhoBeatsWhomIsAGridOfSystemsByTheirTitles(t *testing.T) {
	names := []string{"a", "b", "c"}
	run := result.Run{
		System: "arena", Experiment: "duel", Metrics: []result.Metric{{Name: "won", Chance: true}},
		Sweep: []result.Axis{{Knob: "who", Values: names, Systems: true}, {Knob: "rival", Values: names, Systems: true}},
	}
	for i, who := range names {
		for j, rival := range names {
			row := result.Row{Metric: "won", Play: result.GoodPlay, Summary: &result.Summary{Estimate: *estimate(0.5+0.2*float64(i-j), 0.01)}}
			run.Cases = append(run.Cases, result.Case{At: []string{who, rival}, Trials: 1000, Rows: []result.Row{row}})
		}
	}
	r := only(run)
	r.Systems = []result.System{{Name: "a", Title: "Ash"}, {Name: "b", Title: "Birch"}, {Name: "c", Title: "Cedar"}}
	wantText(t, printedAs(t, r, Markdown, 0), "against the others: Cedar 80%, Birch 50%, Ash 20%", "under good play")
	wantText(t, svgOf(t, r, "arena-duel-won"), "Who beats whom", "Birch")
	if r.Runs[0].Cases[0].At[0] != "a" {
		t.Error("the report changed the results")
	}
}

func TestAHabitsBoundsOnOneNumberAreOneRange(t *testing.T) {
	condition := func(name, test, value string) result.Condition {
		return result.Condition{Fact: result.Fact{Name: name, Value: value}, Test: test}
	}
	got := conditions([]result.Condition{
		condition("health", "is at most", "20"), condition("foe[true_name]", "is not", "Ogre"),
		condition("health", "is over", "5"), condition("health", "is at most", "12"),
	})
	if want := "foe's true name is not Ogre; health is over 5 and at most 12"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHugeSizesWithNoUnitAreWarnedOf(t *testing.T) {
	run := sampleCareer("blood", 2)
	finalRow(&run.Cases[0], result.TopLevelMetric).Summary.Mean = 9
	r := only(run)
	r.Knobs = []result.Knob{{System: result.Yardstick, Name: "power", Value: "size", Default: "size"}}
	r.Systems = []result.System{{Name: "blood", SizesUnstated: true}}
	wantText(t, printedAs(t, r, Markdown, 0), "If they are hit points")
	r.Systems[0].SizesUnstated = false
	wantNoText(t, printedAs(t, r, Markdown, 0), "hit points")
}
