package reports

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// FontFile returns the name under which a report keeps a copy of its charts' font.
func FontFile(font *result.Font) string {
	kind := strings.ToLower(path.Ext(font.Name))
	return "font" + either(kind == ".otf" || kind == ".ttc", kind, ".ttf")
}

func withoutFontData(r *result.Results) *result.Results {
	light := *r
	if font := r.Charts.Font; font != nil {
		light.Charts.Font = &result.Font{Name: font.Name}
	}
	return &light
}

// SetCharts gives finished results other chart options, and their findings the new names.
func SetCharts(r *result.Results, charts result.Charts) {
	before := *r
	r.Charts = charts
	// Unchanged names are here too, so that none is taken for a shorter one within it.
	renamed := map[string]string{}
	for _, s := range r.Systems {
		from, to := before.DisplayName(s.Name), r.DisplayName(s.Name)
		renamed[from], renamed[result.Possessive(from)] = to, result.Possessive(to)
	}
	for _, v := range r.Variants {
		renamed["With "+before.DisplayName(v.Name)+","] = "With " + r.DisplayName(v.Name) + ","
	}
	longestFirst := slices.SortedFunc(maps.Keys(renamed), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	// Quoted labels, typed names and other words match as well, and so stay whole.
	words := regexp.MustCompile(`(?:` + strings.Join(seq.Map(longestFirst, quoteText), "|") + `)[\pL\pN]*|"[^"]*"|\(\S*\)|[\pL\pN]+`)
	r.Findings = seq.Map(r.Findings, func(f result.Finding) result.Finding {
		f.Text = words.ReplaceAllStringFunc(f.Text, func(word string) string { return cmp.Or(renamed[word], word) })
		return f
	})
}

func quoteText(text string) string { return regexp.QuoteMeta(strings.ToValidUTF8(text, "\ufffd")) }
