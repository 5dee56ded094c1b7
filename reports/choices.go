package reports

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// choices shows how best play makes each of an experiment's decisions.
func (b *report) choices(run *result.Run) {
	var labels []string
	for _, c := range run.Cases {
		for _, d := range c.Decisions {
			labels = append(labels, d.Label)
		}
	}
	for _, label := range seq.Distinct(labels) {
		b.optionsTable(run, label)
		if len(run.Sweep) > 0 {
			continue
		}
		b.optionsChart(run, label)
		for _, c := range run.Cases {
			b.situations(decisionOf(&c, label), b.variantAfter(", under ", run, &c))
		}
	}
}

// decisionOf returns a case's decision with a label, or an empty one.
func decisionOf(c *result.Case, label string) result.Decision {
	return seq.First(c.Decisions, func(d result.Decision) bool { return d.Label == label })
}

// optionName writes the options of a yes-or-no choice in those words.
func optionName(option string) string {
	return cmp.Or(when(option == "True", "yes"), when(option == "False", "no"), option)
}

// timesMet returns how often a decision comes up in an average trial.
func timesMet(d result.Decision) (times float64) {
	for _, o := range d.Options {
		times += o.Times
	}
	return times
}

// optionsTable tabulates how often each option of a decision is taken.
func (b *report) optionsTable(run *result.Run, label string) {
	t := page.Table{Title: "The choice “" + label + "”: how often best play takes each option (exact)"}
	t.Header = sweptTerms(&t, run)
	variants := len(variantsOf(run)) > 0
	if variants {
		t.Header = append(t.Header, "Rules")
	}
	t.Keys = len(t.Header) + 1
	t.Header = append(t.Header, "Option", "Share", "Times a trial")
	for _, c := range run.Cases {
		d, names := decisionOf(&c, label), c.At
		if variants {
			names = append(slices.Clone(names), b.variantName(c.Variant))
		}
		for _, o := range d.Options {
			t.Rows = append(t.Rows, slices.Concat(names, []string{optionName(o.Option), percent(o.Times / timesMet(d)), brief(o.Times, 3)}))
		}
	}
	b.table(t)
}

func (b *report) optionsChart(run *result.Run, label string) {
	const mostBars = 40
	f := chart.Figure{
		Title: "The choice “" + label + "”", Subtitle: b.runName(run) + ", under best play. Exact values.",
		X: chart.Axis{Label: "Share of the times that it comes up", Percent: true, Zero: true}, Tall: true,
	}
	for _, c := range run.Cases {
		d := decisionOf(&c, label)
		for _, o := range d.Options {
			name, share := optionName(o.Option)+b.variantAfter(", ", run, &c), o.Times/timesMet(d)
			bar := chart.Box{Fill: b.variantInk(run, c.Variant).Colour, Labels: []string{result.Percent(share)}, Tip: name + ": " + percent(share)}
			addNamedBar(&f, name, 0.6, certain(share), bar)
		}
	}
	if len(f.Y.Names) <= mostBars {
		b.chart(runKey(run, "choice-"+label), ofVariants(run), f, "An option that is hardly ever taken is no real choice.")
	}
}

// situations lists the best option wherever a decision is met.
func (b *report) situations(d result.Decision, under string) {
	var facts []string
	for _, s := range d.Situations {
		for _, fact := range s.Facts {
			facts = append(facts, fact.Name)
		}
	}
	facts = seq.Distinct(facts)
	if len(d.Situations) == 0 && len(d.Options) > 0 {
		b.add(page.Aside("The choice “" + d.Label + "” comes up in too many situations to list" + under + ". A trace shows what each option is worth."))
	}
	if facts == nil {
		return
	}
	t := page.Table{Title: "The best option for “" + d.Label + "”, by situation" + under, Keys: len(facts)}
	t.Header = append(slices.Clone(facts), "Best option", "Times a trial")
	for _, s := range d.Situations {
		row := make([]string, len(facts), len(t.Header))
		for _, fact := range s.Facts {
			row[slices.Index(facts, fact.Name)] = fact.Value
		}
		t.Rows = append(t.Rows, append(row, optionName(s.Option), brief(s.Times, 3)))
	}
	b.table(t)
}
