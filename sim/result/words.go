package result

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Title returns what a metric or a knob is called in words: its title, or else
// its name with a capital and without underscores.
func Title(title, name string) string {
	return Capitalised(cmp.Or(title, strings.ReplaceAll(strings.ReplaceAll(name, "_", " "), ".", ": ")))
}

// WithName returns [Title], and then the typed name in brackets unless that is the
// same word.
func WithName(title, name string) string {
	if title = Title(title, name); strings.EqualFold(title, name) {
		return title
	}
	return title + " (" + name + ")"
}

// Capitalised returns text that starts with a capital.
func Capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// InSentence returns a title without its first capital, unless it starts with
// an abbreviation such as INT.
func InSentence(title string) string {
	first, size := utf8.DecodeRuneInString(title)
	if second, _ := utf8.DecodeRuneInString(title[size:]); size == 0 || unicode.IsUpper(second) {
		return title
	}
	return string(unicode.ToLower(first)) + title[size:]
}

// Listed joins some words as a sentence does, with "and" or "or" before the last.
func Listed(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

// Possessive returns a name with its apostrophe.
func Possessive(name string) string {
	if strings.HasSuffix(name, "s") {
		return name + "'"
	}
	return name + "'s"
}

// Amount writes a number with about three digits: enough to compare by eye.
// Tables and findings both use it, so that they agree to the last digit.
func Amount(v float64) string {
	decimals := 0
	switch size := math.Abs(v); {
	case v == 0:
		return "0"
	case size >= 1e12 || size < 1e-7:
		return strconv.FormatFloat(v, 'g', 3, 64)
	case v == math.Round(v):
	case size < 1:
		decimals = 1 - int(math.Floor(math.Log10(size)))
	case size < 10:
		decimals = 2
	case size < 100:
		decimals = 1
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}

// Percent writes a share of 1 as a whole percentage, and never rounds it to
// none or to all.
func Percent(share float64) string {
	switch {
	case share > 0 && share <= 0.005:
		return "<1%"
	case share < 1-1e-9 && share >= 0.995:
		return ">99%"
	}
	return strconv.FormatFloat(100*share, 'f', 0, 64) + "%"
}

// FullName returns the knob's name with its system, as it is typed.
func (k Knob) FullName() string { return k.System + "." + k.Name }

// Changed reports whether the knob has another value than its default.
func (k Knob) Changed() bool { return k.Value != k.Default }

// Knob returns the knob with a full name, or one that has nothing but the name.
func (r *Results) Knob(name string) Knob {
	if i := slices.IndexFunc(r.Knobs, func(k Knob) bool { return strings.HasSuffix(name, k.Name) && k.FullName() == name }); i >= 0 {
		return r.Knobs[i]
	}
	system, name, _ := strings.Cut(name, ".")
	return Knob{System: system, Name: name}
}
