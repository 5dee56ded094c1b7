package fault

import (
	"strings"
	"unicode"
)

// Printable returns a user's text with a space for each character that would
// disturb a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
