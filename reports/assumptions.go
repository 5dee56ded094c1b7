package reports

import (
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// assumptions lists the knobs that a rule text does not settle, and any that were changed.
func (b *report) assumptions() page.Page {
	listed := seq.Filter(b.Knobs, func(k result.Knob) bool { return k.Origin != result.FromText || k.Changed() })
	if listed == nil {
		return nil
	}
	p := page.Page{
		page.Heading{Level: 2, Text: "Assumptions and rulings in force"},
		page.Paragraph("These are the knobs that the rule texts leave open, and any that this study changed. " +
			"A ruling picks one reading of an unclear text, a borrowed rule comes from the game that the text builds on, " +
			"and an assumed one is this tool's own. The small print is the name by which to set it. " +
			"A chart that was played with other values says so at its foot."),
	}
	for _, owner := range seq.Distinct(seq.Map(listed, func(k result.Knob) string { return k.System })) {
		t := page.Table{Title: result.Capitalised(b.DisplayName(owner)), Header: []string{"Knob", "Value", "Origin", "Meaning"}, Marked: map[int]bool{}}
		for i, k := range seq.Filter(listed, func(k result.Knob) bool { return k.System == owner }) {
			from := when(k.Changed() && k.Default != "", " (changed from "+k.Default+")")
			t.Rows = append(t.Rows, []string{t.Term(result.Title(k.Title, k.Name), k.FullName()), k.Value + from, k.Origin, k.Meaning})
			t.Marked[i] = k.Changed()
		}
		p = append(p, t)
	}
	return page.Page{page.Further(p)}
}

func (b *report) sources() page.Page {
	credited := seq.Filter(b.Systems, func(s result.System) bool { return s.Source != "" })
	if len(credited) == 0 {
		return nil
	}
	p := page.Page{page.Heading{Level: 2, Text: "Sources"}, page.List(seq.Map(credited, func(s result.System) page.Item {
		return page.Item{Text: b.DisplayName(s.Name) + " (" + s.Name + "): " + sentence(s.Source)}
	}))}
	if slices.ContainsFunc(credited, func(s result.System) bool { return strings.Contains(s.Source, "SRD 5.1") }) {
		p = append(p, page.Aside(srdAttribution))
	}
	return p
}

// srdAttribution is the statement that the SRD 5.1 asks of any work that draws on it.
const srdAttribution = `This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC ` +
	"and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the Creative Commons " +
	"Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode."

// glossary says what a run's metrics mean.
func (b *report) glossary(run *result.Run) {
	if b.whole {
		t := page.Table{Title: "What the measures mean", Header: []string{"Measure", "Unit", "Meaning"}, Folded: true}
		t.Rows = seq.Map(valued(run), func(m result.Metric) []string { return []string{metricTerm(&t, m), b.unit(m), m.Meaning} })
		b.table(t)
	}
}
