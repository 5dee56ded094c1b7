package reports

import (
	"fmt"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

func (b *report) tuning(t *result.Tuning) {
	b.section("Tuning")
	tried := "Tried " + counted(t.Tried, either(len(t.Best.Tables) > 0, "table", "combination"))
	if t.Exhaustive {
		tried += ", which is every one"
	}
	outcome := "The best is " + candidate(t.Best, t.Best) + when(t.Paste != "", ". Paste this house rule into your study, and take out its free numbers")
	if !t.Fits && t.Best.Verdict == result.TooClose {
		outcome = "None clearly fits. The nearest is " + candidate(t.Best, t.Best) + ", which is too close to call; more trials may settle it"
	} else if !t.Fits {
		outcome = "Nothing fits. The nearest miss is " + candidate(t.Best, t.Best)
	}
	if t.Paste == "" { // the workbench has a button for it
		b.add(page.Paragraph(tried + ". " + outcome + "."))
	} else {
		b.add(page.Paragraph(tried+". "+outcome+":"), page.Code(t.Paste))
	}
	b.levelTables(t.Best.Tables)
	b.explain("The rest of this report shows the systems with this house rule in force.")
	if len(t.RunnersUp) == 0 {
		return
	}
	b.table(page.Table{
		Title: "The best and the runners-up; the margin is the room left inside the bounds", Header: []string{"Numbers", "Verdict", "Margin"},
		Rows: seq.Map(append([]result.Candidate{t.Best}, t.RunnersUp...), func(c result.Candidate) []string {
			return []string{candidate(c, t.Best), string(c.Verdict), fmt.Sprintf("%+.1f%%", 100*c.Margin)}
		}),
	})
}
