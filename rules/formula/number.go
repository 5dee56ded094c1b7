package formula

import (
	"math"
	"strconv"
	"strings"
	"unicode"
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
