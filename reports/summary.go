package reports

import (
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/sim/result"
)

// mostLines bounds a comparison's summary on a terminal. It leaves one line of 50 to name the report.
const mostLines = 49

// A summary is what a command prints, in its order.
type summary struct {
	answer   page.Page
	terse    page.Page // the same, with only the headline of each house rule
	caveats  page.Page // stands for the scorecard's remarks
	findings page.Page // a heading and a list, or nothing
	trust    page.Page
	rest     page.Page
}

func summarise(r *result.Results, histograms bool) summary {
	b := newReport(r)
	b.histograms = histograms
	if r.Title != "" {
		b.add(page.Heading{Level: 1, Text: r.Title})
	}
	b.add(b.notice()...)
	b.checks()
	b.tornado()
	// The runs behind an analysis would bury its answer.
	if analysed := r.Tuning != nil || r.Tornado != nil || len(r.Checks) > 0; analysed && len(r.Findings) == 0 {
		b.rankings()
		return summary{answer: b.body}
	}
	answer := func(terse bool) page.Page {
		b.terse = terse
		return slices.Concat(b.body, b.apart(func() {
			b.careerVariants(true)
			b.scorecard()
		}))
	}
	return summary{terse: answer(true), answer: answer(false), caveats: b.caveatsInBrief(), findings: b.findings(), trust: b.apart(b.trust), rest: b.apart(func() {
		b.careerTables()
		b.careerVariants(false)
		b.otherRuns()
		b.rankings()
	})}
}

func (s summary) whole() page.Page { return slices.Concat(s.answer, s.findings, s.trust, s.rest) }

// onOneScreen cuts a summary down to [mostLines] of some width, where a report has the
// whole. The tables go first, then the findings' advice, the remarks on each system,
// and the last findings.
func (s summary) onOneScreen(width int) page.Page {
	fits := func(p page.Page) bool { return strings.Count(p.Terminal(width), "\n") <= mostLines }
	if fits(s.whole()) {
		return s.whole()
	}
	s.rest = page.Page{page.Aside("The report has more.")}
	if s.terse != nil && !fits(slices.Concat(s.answer, s.rest)) {
		s.answer = s.terse
	}
	var list page.List
	if len(s.findings) > 0 {
		list = s.findings[1].(page.List)
	}
	for i := len(list) - 1; i >= 0 && !fits(s.whole()); i-- {
		list[i].Advice = ""
	}
	for i, block := range s.answer {
		if t, is := block.(page.Table); is && t.Remarks != nil && !fits(s.whole()) {
			t.Remarks = nil
			s.answer[i] = t
			s.answer, s.caveats = append(s.answer, s.caveats...), nil
		}
	}
	for len(list) > 1 && !fits(s.whole()) {
		list = list[:len(list)-1]
		s.findings[1] = list
	}
	shown := slices.Concat(s.answer, s.findings, s.trust).Flat()
	for len(shown) > 1 && (!fits(slices.Concat(shown, s.rest)) || isHeading(shown[len(shown)-1])) {
		shown = shown[:len(shown)-1]
	}
	return slices.Concat(shown, s.rest)
}

func isHeading(b page.Block) bool {
	_, is := b.(page.Heading)
	return is
}
