// Package page is a small document model, written out for a terminal, as
// Markdown or as HTML. Every string in it is plain text, and stays so in each.
package page

import (
	"regexp"
	"strings"
	"unicode"
)

// A Page is a sequence of blocks.
type Page []Block

// A Block is one part of a page.
type Block interface {
	terminal(out *strings.Builder, width int)
	markdown(out *strings.Builder)
	html(out *strings.Builder)
}

// A Heading starts a part of the page. Level 1 is the page's title.
type Heading struct {
	Level int
	Text  string
}

// A Paragraph is running text.
type Paragraph string

// An Aside is a paragraph in smaller print.
type Aside string

// Code is text to be copied as it stands, with its line breaks.
type Code string

// A List is a bulleted list.
type List []Item

// An Item is a sentence in a list, and the figure that shows it, if any.
type Item struct {
	Text   string
	Figure *Figure
}

// A Table is a grid of text. Columns of numbers are aligned on the right.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
	// Keys counts the leading columns that name a row, where there are several.
	Keys int
	// Marked holds the indexes of the rows that stand out in HTML.
	Marked map[int]bool
	// Folded hides the table behind its title in HTML, until it is clicked.
	Folded bool
}

// A Figure is a chart with the words that go under it. Terminals leave it out.
type Figure struct {
	Name    string // safe as an id and as a file name
	Title   string
	Caption string
	Notes   []string
	SVG     []byte // what HTML shows
	File    string // what Markdown links to
}

// Plain makes text safe to show on one line. Line breaks and tabs become
// spaces. Other control characters, those that reorder text, those that XML
// forbids, and broken UTF-8 become U+FFFD.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case strings.ContainsRune("\t\n\r\u2028\u2029", r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xfffe || r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (c Code) lines() []string {
	lines := strings.Split(strings.TrimRight(string(c), "\n"), "\n")
	for i, line := range lines {
		lines[i] = Plain(line)
	}
	return lines
}

// cells returns the header and then the rows, all plain and of one length.
func (t Table) cells() [][]string {
	rows := append([][]string{t.Header}, t.Rows...)
	columns := 0
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	for i, row := range rows {
		rows[i] = make([]string, columns)
		for j, cell := range row {
			rows[i][j] = Plain(cell)
		}
	}
	return rows
}

// numeric matches a number, a range of two, or a number with a range in brackets.
var numeric = regexp.MustCompile(`^[-+<>≤≥±(]* ?\d([-+–\d.,%×() ]|e[-+]|to )*$`)

// numberColumns says which columns hold numbers, beside any words for no value.
// The first column names its rows, and never counts.
func numberColumns(cells [][]string) []bool {
	const sample = 50
	numbers := make([]bool, len(cells[0]))
	for j := 1; j < len(numbers); j++ {
		balance := 0
		for _, row := range cells[1:min(len(cells), sample)] {
			switch cell := row[j]; {
			case cell == NoValue || cell == Forbidden || numeric.MatchString(cell):
				balance++
			case cell != "":
				balance -= 2
			}
		}
		numbers[j] = balance > 0
	}
	return numbers
}

// The words that stand for a number in a table.
const (
	NoValue   = "n/a"
	Forbidden = "forbidden"
)
