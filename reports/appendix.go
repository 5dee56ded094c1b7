package reports

import (
	"slices"

	"github.com/spellcurve/spellcurve/reports/internal/page"
)

// The two pages of a report folder, without their extensions.
const (
	reportPage   = "report"
	appendixPage = "appendix"
)

// printable is as much as a designer would print.
func printable() page.Budget { return page.Budget{Words: 3500, Figures: 12} }

// pages returns the report and its appendix, which is nil if it would be empty.
// Each figure learns which page it is on.
func (b *report) pages() (main, appendix page.Page) {
	foot := slices.Concat(page.Page{
		page.Heading{Level: 2, Text: "Where to find more"},
		toAppendix("Every number is in " + csvFile + ". Further charts and tables, and each assumption in force, are in"),
	}, b.sources())
	room := printable()
	room.Words -= slices.Concat(b.head, foot).Size().Words
	notice := toAppendix("There is no room here for all of this part. The rest is in")
	main, appendix = slices.Concat(b.body, b.assumptions()).Divide(room, notice)
	if appendix == nil {
		return slices.Concat(b.head, main, b.sources()), nil
	}
	for _, block := range appendix.Flat() {
		if f, drawn := block.(*page.Figure); drawn {
			f.Page = appendixPage + ".html"
		}
	}
	head := page.Page{
		page.Heading{Level: 1, Text: b.appendixTitle()}, page.Link{Text: "This goes with", Label: "the report", Page: reportPage},
	}
	return slices.Concat(b.head, main, foot), slices.Concat(head, b.notice(), page.Page{page.Contents{}}, appendix)
}

func (b *report) appendixTitle() string { return b.title() + ": appendix" }

func toAppendix(text string) page.Link {
	return page.Link{Text: text, Label: "the appendix", Page: appendixPage}
}
