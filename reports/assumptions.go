package reports

import (
	"slices"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/sim/result"
)

// assumptions lists the knobs that a rule text does not settle, and any that were changed.
func (b *report) assumptions() page.Page {
	var owners []string
	tables := map[string]*page.Table{}
	for _, k := range b.Knobs {
		changed := k.Value != k.Default
		if k.Origin == "text" && !changed {
			continue
		}
		t := tables[k.System]
		if t == nil {
			t = &page.Table{Title: capitalised(b.name(k.System)), Header: []string{"knob", "value", "origin", "meaning"}, Marked: map[int]bool{}}
			owners, tables[k.System] = append(owners, k.System), t
		}
		if changed {
			k.Value += " (changed from " + k.Default + ")"
			t.Marked[len(t.Rows)] = true
		}
		t.Rows = append(t.Rows, []string{k.Name, k.Value, k.Origin, k.Meaning})
	}
	if owners == nil {
		return nil
	}
	p := page.Page{
		page.Heading{Level: 2, Text: "Assumptions and rulings in force"},
		page.Paragraph("These are the knobs that the rule texts leave open, and any that this study changed. " +
			"A ruling picks one reading of an unclear text, a borrowed rule comes from the game that the text builds on, " +
			"and an assumed one is this tool's own. To try another value, add --set SYSTEM.KNOB=VALUE to the command."),
	}
	for _, owner := range owners {
		p = append(p, *tables[owner])
	}
	return p
}

func (b *report) sources() page.Page {
	credited := slices.DeleteFunc(slices.Clone(b.Systems), func(s result.System) bool { return s.Source == "" })
	if len(credited) == 0 {
		return nil
	}
	return page.Page{page.Heading{Level: 2, Text: "Sources"}, page.List(each(credited, func(s result.System) page.Item {
		return page.Item{Text: b.name(s.Name) + " (" + s.Name + "): " + sentence(s.Source)}
	}))}
}

// glossary says what a run's metrics mean.
func (b *report) glossary(run *result.Run) {
	if b.whole {
		b.table(page.Table{
			Title: "What the metrics mean", Header: []string{"metric", "unit", "meaning"}, Folded: true,
			Rows: each(run.Metrics, func(m result.Metric) []string { return []string{m.Name, m.Unit, m.Meaning} }),
		})
	}
}
