package reports

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A choice is one side's decisions that have one label.
type choice struct {
	label    string
	opponent bool
}

func (c choice) name() string {
	return either(c.opponent, "the opponent's choice", "the choice") + " “" + c.label + "”"
}

// in returns the choice's decision in a case, or an empty one.
func (c choice) in(played *result.Case) result.Decision {
	return seq.First(played.Decisions, func(d result.Decision) bool { return d.Label == c.label && d.Opponent == c.opponent })
}

// choices shows how each of an experiment's decisions is made. Those of a sweep are
// too many for a summary, and go to the appendix.
func (b *report) choices(run *result.Run) {
	var choices []choice
	for _, c := range run.Cases {
		choices = append(choices, seq.Map(c.Decisions, func(d result.Decision) choice { return choice{d.Label, d.Opponent} })...)
	}
	const mostPrinted = 12 // cases
	for _, each := range seq.Distinct(choices) {
		switch {
		case len(run.Sweep) == 0:
			b.playOf(run, each)
			b.optionsTable(run, each)
			b.optionsChart(run, each)
		case b.whole:
			b.further(func() {
				b.optionsTable(run, each)
				b.playOf(run, each)
			})
		case len(run.Cases) <= mostPrinted:
			b.optionsTable(run, each)
		}
	}
}

// playsOf lists the kinds of play in some cases.
func playsOf(cases []*result.Case) (plays []string) {
	for _, c := range cases {
		if len(c.Rows) > 0 && c.Rows[len(c.Rows)-1].Play != "" {
			plays = append(plays, string(c.Rows[len(c.Rows)-1].Play))
		}
	}
	slices.Sort(plays)
	return slices.Compact(plays)
}

// underPlay ends a phrase about some cases with how their choices were made, if they have any.
func underPlay(cases []*result.Case) string {
	plays := playsOf(cases)
	return when(len(plays) > 0, ", under "+strings.Join(plays, " or ")+" play")
}

func allCases(run *result.Run) (cases []*result.Case) {
	for i := range run.Cases {
		cases = append(cases, &run.Cases[i])
	}
	return cases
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

// caseNames returns the cells that tell a case from the others of its run.
func (b *report) caseNames(run *result.Run, c *result.Case) []string {
	if len(variantsOf(run)) == 0 {
		return c.At
	}
	return append(slices.Clone(c.At), b.variantName(c.Variant))
}

func (b *report) caseHeadings(t *page.Table, run *result.Run) []string {
	if len(variantsOf(run)) == 0 {
		return sweptTerms(t, run)
	}
	return append(sweptTerms(t, run), "Rules")
}

// optionsTable tabulates how often each option of a decision is taken. A sweep with few
// options has a column for each.
func (b *report) optionsTable(run *result.Run, of choice) {
	const mostColumns = 10
	var options []string
	for _, c := range allCases(run) {
		options = append(options, seq.Map(of.in(c).Options, func(o result.OptionUse) string { return o.Option })...)
	}
	options = seq.Distinct(options)
	t := page.Table{Title: result.Capitalised(of.name()) + ": how often each option is taken" + underPlay(allCases(run))}
	t.Header = b.caseHeadings(&t, run)
	if t.Keys = len(t.Header); len(run.Sweep) > 0 && len(options) <= mostColumns {
		t.Header = append(t.Header, seq.Map(options, optionName)...)
		for _, c := range seq.Filter(allCases(run), func(c *result.Case) bool { return timesMet(of.in(c)) > 0 }) {
			t.Rows = append(t.Rows, slices.Concat(b.caseNames(run, c), seq.Map(options, func(option string) string {
				use := seq.First(of.in(c).Options, func(o result.OptionUse) bool { return o.Option == option })
				return when(use.Option == option, result.Percent(use.Times/timesMet(of.in(c))))
			})))
		}
		b.table(t)
		return
	}
	t.Keys, t.Header = t.Keys+1, append(t.Header, "Option", "Share", "Times a trial")
	for _, c := range allCases(run) {
		d := of.in(c)
		for _, o := range d.Options {
			t.Rows = append(t.Rows, slices.Concat(b.caseNames(run, c), []string{optionName(o.Option), percent(o.Times / timesMet(d)), brief(o.Times, 3)}))
		}
	}
	b.table(t)
}

func (b *report) optionsChart(run *result.Run, of choice) {
	const mostBars = 40
	f := chart.Figure{
		Title: result.Capitalised(of.name()), Subtitle: sentence(b.runName(run) + underPlay(allCases(run))),
		X: chart.Axis{Label: "Share of the times that it comes up", Percent: true, Zero: true}, Tall: true,
	}
	for _, c := range allCases(run) {
		d := of.in(c)
		for _, o := range d.Options {
			name, share := optionName(o.Option)+b.variantAfter(", ", run, c), o.Times/timesMet(d)
			bar := chart.Box{Fill: b.variantInk(run, c.Variant).Colour, Labels: []string{result.Percent(share)}, Tip: name + ": " + percent(share)}
			addNamedBar(&f, name, 0.6, certain(share), bar)
		}
	}
	if len(f.Y.Names) <= mostBars {
		b.chart(runKey(run, "choice-"+when(of.opponent, "opponent-")+of.label), ofVariants(run), f, "An option that is hardly ever taken is no real choice.")
	}
}

// playOf says how a choice is made: in a few lines, or else situation by situation.
func (b *report) playOf(run *result.Run, of choice) {
	t := page.Table{Title: "How to play " + of.name() + aimOf(run, of) + underPlay(allCases(run))}
	t.Header = append(b.caseHeadings(&t, run), "When", "Take", "Comes up", "Followed")
	t.Keys = len(t.Header) - 2
	for _, c := range allCases(run) {
		for _, h := range of.in(c).Habits {
			t.Rows = append(t.Rows, slices.Concat(b.caseNames(run, c),
				[]string{conditions(h.When), optionName(h.Option), result.Percent(h.Share), result.Percent(h.Followed)}))
		}
	}
	b.table(t)
	if len(t.Rows) > 0 {
		b.add(page.Aside("These lines sum up the play, and are not all of it. “Followed” is how often the play does as its line says."))
	}
	if len(run.Sweep) == 0 {
		for _, c := range allCases(run) {
			b.situations(of, of.in(c), b.variantAfter(", under ", run, c))
		}
	}
}

func aimOf(run *result.Run, of choice) string {
	for _, c := range allCases(run) {
		if aim := of.in(c).Aim; aim != "" {
			return " for " + aim
		}
	}
	return ""
}

// conditions words a habit's conditions. Bounds on one number become one range.
func conditions(all []result.Condition) string {
	var parts []string
	for i, c := range all {
		again := func(test string, among []result.Condition) int {
			return slices.IndexFunc(among, func(o result.Condition) bool { return o.Name == c.Name && o.Test == test })
		}
		switch upper := again("is at most", all); {
		case c.Test != "is not" && again(c.Test, all[i+1:]) >= 0: // a later one is narrower
		case c.Test == "is at most" && again("is over", all) >= 0:
		case c.Test == "is over" && upper >= 0:
			narrowest := seq.Filter(all, func(o result.Condition) bool { return o.Name == c.Name && o.Test == "is at most" })
			parts = append(parts, fmt.Sprintf("%s is over %s and at most %s", factName(c.Name), c.Value, narrowest[len(narrowest)-1].Value))
		default:
			parts = append(parts, factName(c.Name)+" "+c.Test+" "+c.Value)
		}
	}
	return cmp.Or(strings.Join(parts, "; "), "always")
}

var entryOf = regexp.MustCompile(`\[(\pL[^\]]*)\]`)

// factName words a script's variable: caster[hit_points] is "caster's hit points".
func factName(name string) string {
	return strings.ReplaceAll(entryOf.ReplaceAllString(name, "'s $1"), "_", " ")
}

// situations lists the best option wherever a decision is met, by the facts that differ.
func (b *report) situations(of choice, d result.Decision, under string) {
	var all, facts []string
	for _, s := range d.Situations {
		all = append(all, seq.Map(s.Facts, func(fact result.Fact) string { return fact.Name })...)
	}
	valueIn := func(s result.Situation, name string) string {
		return seq.First(s.Facts, func(fact result.Fact) bool { return fact.Name == name }).Value
	}
	for _, name := range seq.Distinct(all) {
		if slices.ContainsFunc(d.Situations, func(s result.Situation) bool { return valueIn(s, name) != valueIn(d.Situations[0], name) }) {
			facts = append(facts, name)
		}
	}
	if facts == nil {
		return
	}
	t := page.Table{Title: "The best option for " + of.name() + ", by situation" + under, Keys: len(facts), Folded: len(d.Habits) > 0}
	t.Header = append(slices.Clone(facts), "Best option", "Times a trial")
	for _, s := range d.Situations {
		row := seq.Map(facts, func(name string) string { return valueIn(s, name) })
		t.Rows = append(t.Rows, append(row, optionName(s.Option), brief(s.Times, 3)))
	}
	b.table(t)
}
