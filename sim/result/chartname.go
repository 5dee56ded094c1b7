package result

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// ChartName reduces text to the name of a chart and its file:
// lower-case ASCII letters, digits, underscores and single hyphens.
func ChartName(text string) string {
	const longest = 80
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '_':
			return r
		case unicode.IsMark(r):
			return -1
		}
		return ' '
	}, strings.ToLower(norm.NFD.String(text))))
	name := strings.Join(words, "-")
	return cmp.Or(name[:min(len(name), longest)], "chart")
}

// PossibleCharts returns the name of every chart that a report might have of some
// runs, which need only their names and metrics, with some variants and free numbers.
// Each has been through [ChartStem].
func PossibleCharts(runs []Run, variants, numbers []string) []string {
	names := []string{RatioChart, RankingsChart, TrustChart, VarietyChart, "short-day", "long-day", "learning-learned", "learning-weeks", "sweep", "check", "tuning"}
	for _, number := range numbers {
		names = append(names, "table-"+number)
	}
	for _, run := range runs {
		prefix := run.System + "-" + run.Experiment + "-"
		names = append(names, "tornado-"+run.System, "worth-"+run.System, "worth-"+run.System+"-choice",
			CastsChart(run.System), prefix+"chances", prefix+"stages", prefix+"stacked", prefix+"choice")
		for _, m := range run.Metrics {
			for _, ending := range slices.Concat([]string{"", "distribution", "at-least", "difference"}, variants) {
				names = append(names, prefix+m.Name+"-"+ending, prefix+m.Name+"-lines-"+ending)
			}
			if m.Outcome != "" {
				names = append(names, prefix+m.Outcome)
			}
			if run.Experiment != Career {
				continue
			}
			names = append(names, m.Name, RankingsChart+"-"+m.Name, RiskChart(run.System, m.Name))
			for _, variant := range variants {
				names = append(names, VariantChart(variant, m.Name), VariantChart(variant, m.Name)+"-difference")
			}
		}
	}
	for i, name := range names {
		names[i] = ChartStem(ChartName(name))
	}
	return names
}

// ChartStem takes from a chart's name what only the results decide: the label of a
// choice, and the numbers of a check and of a repeated name.
func ChartStem(name string) string { return chartEnding.ReplaceAllString(name, "$1") }

var chartEnding = regexp.MustCompile(`(-choice)-.*$|(?:-\d*)+$`)
