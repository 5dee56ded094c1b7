package formula

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// ParseNumber reads a finite number as people type it: 010 is ten, and 1e6,
// 1_000, +3 and a pasted minus sign all work.
func ParseNumber(text string) (float64, bool) {
	text = strings.TrimSpace(strings.Map(plainSymbol, text))
	if text == "" || strings.Trim(text, "0123456789+-._eE") != "" || strings.ContainsAny(text, "xX") {
		return 0, false
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(x, 0) {
		return 0, false
	}
	return x + 0, true // -0 becomes 0
}

// refuseFraction raises an error if the formula is a fraction as it was typed.
// Only what a formula works out is rounded down.
func (f *Formula) refuseFraction() {
	if x := f.constant; x != math.Floor(x) && isNumber(f.text) {
		fault.Raisef("%s takes a whole number, not %s; write %.0f or %.0f", cmp.Or(f.spec.Name, "a roll"), f.text, math.Floor(x), math.Floor(x)+1)
	}
}

func isNumber(text string) bool {
	_, ok := ParseNumber(text)
	return ok
}

// plainSymbol turns a pasted symbol into the one that it looks like.
func plainSymbol(r rune) rune {
	switch {
	case r == '−', r == '–', r == '—', r == '‑':
		return '-'
	case r == '×':
		return '*'
	case r == '÷':
		return '/'
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}
