package reports

import (
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func TestGoodPlayIsMarkedWhereverItsNumbersAppear(t *testing.T) {
	r := comparison()
	r.Findings = []result.Finding{
		{Kind: result.Trap, System: "blood", Facts: &result.Facts{At: []int{20}, Value: 4}},
		{Kind: result.Narrow, System: "classic", Facts: &result.Facts{At: []int{15}, Other: "blood"}},
		{Kind: result.Swing, System: "blood", Facts: &result.Facts{At: []int{3}}},
	}
	wantNoText(t, Body(r, nil), "ood play")
	for i, row := range r.Runs[0].Cases[0].Rows {
		if row.Stage > 10 {
			r.Runs[0].Cases[0].Rows[i].Play = result.GoodPlay
		}
	}
	wantText(t, printedAs(t, r, Markdown, 0), "| Blood Magic | 5 | 23 | 43† |", "† Good play: tactics")
	wantText(t, svgOf(t, r, "day"), "Good play for Blood Magic from level 11 on")
	wantNoText(t, svgOf(t, r, "casts-classic"), "Good play")
	found := Findings(r)
	wantText(t, found[0].Text, "where good play lands 43")
	wantText(t, found[1].Text, "That is with good play for Blood Magic.")
	wantNoText(t, found[2].Text, "good play")

	for level, verdict := range map[int]string{4: "1 of 1 check held", 14: "held, with good play"} {
		target := &result.Target{System: "blood", Experiment: result.Career, Metric: "day", Bounds: []result.Bounds{{Stage: level}}}
		r.Checks = []result.Check{{Verdict: result.Held, Target: target, Points: []result.CheckPoint{{Stage: level, Value: estimate(1, 0)}}}}
		wantText(t, printedAs(t, r, Table, 0), verdict)
	}
}

func TestATableByLevelIsShortenedForAChart(t *testing.T) {
	if got := withoutTables("[4, 4, 6.5, 46][min(caster_level, 4) - 1] * stages"); got != "(a table by level, from 4 to 46) * stages" {
		t.Errorf("got %q", got)
	}
}
