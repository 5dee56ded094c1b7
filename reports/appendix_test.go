package reports

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func TestAReportStaysPrintableAndItsAppendixHasTheRest(t *testing.T) {
	r := sample(asIs)
	for i := range 30 {
		r.Runs = append(r.Runs, sampleSweep("blood", fmt.Sprint("more", i), nil, wholeNumbers("n", 40)))
	}
	b := compose(r)
	main, appendix := b.pages()
	if size := main.Size(); size.Words > 3500 || size.Figures != 12 {
		t.Errorf("the report holds %+v", size)
	}
	if got := main.Size().Figures + appendix.Size().Figures; got != len(b.charts) {
		t.Errorf("the two pages have %d of the %d charts", got, len(b.charts))
	}
}

func TestAComparisonsSummaryFitsOnOneScreen(t *testing.T) {
	r := sample(asIs)
	r.Command, r.Checks, r.Tornado, r.Tuning = result.CommandCompare, nil, nil, nil
	for _, width := range []int{0, 60, 80, 200} {
		var out strings.Builder
		if err := Print(&out, r, Table, Terminal{Width: width}); err != nil {
			t.Fatal(err)
		}
		if lines := strings.Count(out.String(), "\n"); lines > mostLines || !strings.Contains(out.String(), "The report has more") {
			t.Errorf("at a width of %d it takes %d lines:\n%s", width, lines, &out)
		}
	}
}
