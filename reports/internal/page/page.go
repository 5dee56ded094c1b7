// Package page is a small document model, written out for a terminal, as
// Markdown or as HTML. Every string in it is plain text, and stays so in each.
package page

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/spellcurve/spellcurve/rules/seq"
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

	anchor int // 0 where nothing links to it
}

// A Paragraph is running text.
type Paragraph string

// An Aside is a paragraph in smaller print.
type Aside string

// A Notice is a paragraph that the reader must not miss.
type Notice string

// Contents lists the headings of level 2 that follow it. Terminals leave it out.
type Contents struct{ headings []Heading }

// A Pair is two parts that stand side by side on a wide screen.
type Pair [2]Page

// Code is text to be copied as it stands, with its line breaks.
type Code string

// A List is a bulleted list.
type List []Item

// An Item is a sentence in a list, and the figure that shows it, if any.
type Item struct {
	Text   string
	Advice string // a further sentence, in smaller print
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
	// Remarks holds a sentence on each row. On a phone, such a row is a card.
	Remarks []string

	typed map[string]string
}

// Term returns a title to put in the header or in a column that names the rows.
// The name that users type for it follows there, in small print or brackets.
func (t *Table) Term(title, typed string) string {
	if other, taken := t.typed[title]; taken && other != typed {
		return typed
	}
	if t.typed == nil {
		t.typed = map[string]string{}
	}
	t.typed[title] = typed
	return title
}

// typedName returns the name given by [Table.Term] for a cell, counting the header as row 0.
func (t Table) typedName(row, column int) string {
	cells := t.Header
	if row > 0 {
		cells = t.Rows[row-1]
	}
	if column >= len(cells) || row > 0 && column >= max(t.Keys, 1) || strings.EqualFold(t.typed[cells[column]], cells[column]) {
		return ""
	}
	return Plain(t.typed[cells[column]])
}

// bracketed returns the cells, each with any typed name after it.
func (t Table) bracketed() [][]string {
	cells := t.cells()
	for i, row := range cells {
		for j, cell := range row {
			if typed := t.typedName(i, j); typed != "" {
				row[j] = cell + " (" + typed + ")"
			}
		}
	}
	return cells
}

// remarks lists each row's name with its remark.
func (t Table) remarks() (list List) {
	for i, remark := range t.Remarks {
		list = append(list, Item{Text: t.Rows[i][0] + ": " + remark})
	}
	return list
}

// A Figure is a chart with the words that go under it. Terminals leave it out.
type Figure struct {
	Name    string // safe as an id and as a file name
	Title   string
	Caption string
	Notes   []string
	SVG     []byte // what HTML shows
	Narrow  []byte // what HTML shows instead on a phone, if anything
	File    string // what Markdown links to
	Page    string // the HTML file that has it, for a link from another; or empty
}

// Flat returns the page as one column, and without its contents.
func (p Page) Flat() (flat Page) {
	for _, b := range p {
		switch b := b.(type) {
		case Pair:
			flat = slices.Concat(flat, b[0].Flat(), b[1].Flat())
		case Further:
			flat = append(flat, Page(b).Flat()...)
		case Contents:
		default:
			flat = append(flat, b)
		}
	}
	return flat
}

// withContents numbers the headings, and fills in the contents.
func (p Page) withContents() Page {
	p = slices.Clone(p)
	var later []Heading
	for i, b := range slices.Backward(p) {
		switch b := b.(type) {
		case Heading:
			if b.Level == 2 {
				b.anchor = i + 1
				p[i], later = b, slices.Insert(later, 0, b)
			}
		case Contents:
			p[i] = Contents{slices.Clone(later)}
		}
	}
	return p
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
	return seq.Map(strings.Split(strings.TrimRight(string(c), "\n"), "\n"), Plain)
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
var numeric = regexp.MustCompile(`^[-+<>≤≥±(≈]* ?\d([-+–→<>\d.,%×()*† ]|e[-+]|to | weeks?| spells?)*$`)

// numberColumns says which columns hold numbers, beside any words for no value.
// The first column names its rows, and never counts.
func numberColumns(cells [][]string) []bool {
	const sample = 50
	numbers := make([]bool, len(cells[0]))
	for j := 1; j < len(numbers); j++ {
		balance := 0
		for _, row := range cells[1:min(len(cells), sample)] {
			switch cell := row[j]; {
			case cell == NoValue || cell == "none" || cell == Forbidden || numeric.MatchString(cell):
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
