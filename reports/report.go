package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A report is a page in the making. The same methods compose a printed summary
// and a whole report, which has charts and further tables.
type report struct {
	*result.Results
	whole      bool
	histograms bool // in text, for a terminal
	terse      bool // each house rule gets only its headline

	// careers holds each system's plain career. Supporting runs are those that
	// a comparison adds for its charts, and experiments are all the others.
	careers, supporting, experiments []*result.Run

	head, body page.Page
	options    chart.Options
	charts     []Chart
	undrawn    int // charts past the limit
}

func newReport(r *result.Results) *report {
	b := &report{Results: r}
	compared := slices.ContainsFunc(r.Runs, func(run result.Run) bool { return run.Experiment == result.Career })
	for i := range r.Runs {
		run := readable(r.Runs[i])
		b.nameSystems(run)
		switch {
		case len(run.Cases) == 0:
		case run.Experiment == result.Career && len(run.Sweep)+len(run.Set) == 0 && runOf(b.careers, run.System) == nil:
			b.careers = append(b.careers, run)
		case compared && (len(run.Showcase) > 0 || isLearning(run)):
			b.supporting = append(b.supporting, run)
		default:
			b.experiments = append(b.experiments, run)
		}
	}
	return b
}

// readable returns a copy of a run as a report shows it.
func readable(run result.Run) *result.Run {
	if run.Experiment == result.Career {
		run.Metrics = seq.Map(run.Metrics, careerMetric)
	}
	if len(run.Sweep) > 0 {
		useExactMeans(&run)
	}
	return &run
}

// compose returns a whole report, with its charts yet to be drawn. It opens with
// the answer to the study's question.
func compose(r *result.Results) *report {
	b := newReport(r)
	b.whole, b.options = true, drawingOptions(r.Charts)
	b.head = slices.Concat(page.Page{page.Heading{Level: 1, Text: b.title()}, page.Aside(b.provenance())}, b.notice())
	var details page.Page
	answer := b.apart(func() {
		b.checks()
		b.tornado()
		details = b.careerVariants(true)
		b.overview()
	})
	b.trust()
	b.rankings()
	if details = append(details, b.careerVariants(false)...); len(details) > 0 {
		b.section("The variants in detail")
		b.add(page.Further(details))
	}
	b.otherRuns() // before the systems' own, so that a study's charts have the names that they have in a run
	b.careerCharts()
	b.learning()
	b.eachSystem()
	if b.undrawn > 0 {
		b.add(page.Aside(fmt.Sprintf("A report holds %d charts, so %d more are left out. Their numbers are in %s.", mostCharts, b.undrawn, csvFile)))
	}
	b.body = slices.Concat(answer, b.findings(), b.body) // now that there are charts to point to
	return b
}

// further sends what a method adds to the appendix.
func (b *report) further(compose func()) {
	if added := b.apart(compose); len(added) > 0 {
		b.add(page.Further(added))
	}
}

// apart returns what a method would add to the page.
func (b *report) apart(compose func()) page.Page {
	before := b.body
	b.body = nil
	compose()
	added := b.body
	b.body = before
	return added
}

// Body returns a report and then its appendix as one HTML fragment, for
// a page that has [Style]. If unchanged is not nil, its curves are drawn
// faintly behind. Each figure has its chart's name in the attribute data-chart.
func Body(r, unchanged *result.Results) string {
	var earlier []Chart
	if unchanged != nil {
		earlier = Charts(unchanged)
	}
	return compose(r).fragment(earlier)
}

// Document returns a report and its appendix as one page, which needs no other file.
func Document(r *result.Results) string {
	b := compose(r)
	return b.onePage(nil).Document(b.title())
}

func (b *report) fragment(earlier []Chart) string { return b.onePage(earlier).HTML() }

func (b *report) onePage(earlier []Chart) page.Page {
	for _, c := range b.charts {
		c.Over(earlier).onPage()
	}
	main, appendix := b.body.Divide(printable(), page.Further{})
	return slices.Concat(main, appendix).Flat()
}

// Style returns the style sheet for [Body]. It affects nothing else on a page.
func Style() string { return page.Style }

func (b *report) add(blocks ...page.Block) { b.body = append(b.body, blocks...) }

func (b *report) section(title string) { b.add(page.Heading{Level: 2, Text: title}) }

// explain adds a paragraph that only a whole report has room for.
func (b *report) explain(text string) {
	if b.whole {
		b.add(page.Paragraph(text))
	}
}

// list adds a bulleted list, unless it is empty.
func (b *report) list(items []string) {
	if len(items) > 0 {
		b.add(page.List(seq.Map(items, func(text string) page.Item { return page.Item{Text: text} })))
	}
}

// mostRows bounds a table in a whole report.
const mostRows = 400

func (b *report) table(t page.Table) {
	switch all := len(t.Rows); {
	case all == 0:
	case b.whole && all > mostRows:
		t.Rows = t.Rows[:mostRows]
		b.add(t, page.Aside(fmt.Sprintf("These are the first %d rows of %s. All are in %s.", mostRows, count(all), csvFile)))
	default:
		t.Folded = t.Folded && b.whole
		b.add(t)
	}
	b.add(goodPlayNote(t)...)
}

func (b *report) title() string {
	switch {
	case b.Title != "":
		return b.Title
	case len(b.careers) > 1:
		return "Magic systems compared"
	case len(b.careers) == 1:
		return b.runName(b.careers[0])
	case len(b.Runs) == 1:
		return b.runName(&b.Runs[0])
	}
	return "Spellcurve report"
}

func (b *report) provenance() string {
	program, played := strings.TrimSpace("spellcurve "+b.Version), ""
	if len(b.Runs) > 0 && !slices.ContainsFunc(b.Runs, func(run result.Run) bool { return len(run.Cases) == 0 || run.Cases[0].Engine != result.ExactEngine }) {
		return "Solved exactly by " + program + "."
	}
	if len(b.careers) > 0 {
		played = b.careersPlayed() + ", played roll by roll. "
	}
	return fmt.Sprintf("%sMade by %s with seed %d.", played, program, b.Seed)
}
