package reports

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spellcurve/spellcurve/sim/result"
)

// prose turns a knob's or a metric's name into the start of a sentence.
func prose(name string) string { return capitalised(strings.ReplaceAll(name, "_", " ")) }

func capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// sentence gives text a full stop, if it lacks one.
func sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

// join puts spaces between the sentences that are not empty.
func join(sentences ...string) string {
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}

// measured names a metric with its unit, as an axis does.
func measured(m result.Metric) string {
	name := prose(m.Name)
	if unit := cmp.Or(m.Unit, m.Name); !strings.Contains(strings.ToLower(name), strings.ToLower(unit)) && unit != m.Name {
		return fmt.Sprintf("%s (%s)", name, unit)
	}
	return name
}

func settings(set []result.Setting) string {
	return strings.Join(each(set, func(s result.Setting) string { return s.Knob + " = " + s.Value }), "; ")
}

// firstFew lists up to three names, and counts the rest.
func firstFew(names []string) string {
	const most = 3
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprint(len(names)-most, " more"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
