package page

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/spellcurve/spellcurve/rules/seq"
)

// A column is a table's column, measured.
type column struct {
	index        int
	numbers      bool
	width, least int
}

// terminal wraps the columns of text to fit. If that is not enough, it goes on
// in further tables, each of which repeats the columns that name the rows. Rows
// with long prose and no room for it are written as records instead.
func (t Table) terminal(out *strings.Builder, width int) {
	if t.Title != "" {
		Paragraph(t.Title).terminal(out, width)
	}
	if t.Remarks != nil {
		defer t.remarks().terminal(out, width)
		defer out.WriteByte('\n')
	}
	cells := t.bracketed()
	columns := t.measure(cells)
	if len(columns) == 0 {
		return
	}
	if cramped(columns, width) && t.Header != nil {
		writeRecords(out, cells, width)
		return
	}
	gutter := 2
	if !fit(columns, gutter, width) && fit(columns, 1, width) {
		gutter = 1
	}
	keys := columns[:min(max(t.Keys, 1), len(columns))]
	for rest := columns[len(keys):]; ; out.WriteByte('\n') {
		n := min(1, len(rest))
		for n < len(rest) && fit(slices.Concat(keys, rest[:n+1]), gutter, width) {
			n++
		}
		part := slices.Concat(keys, rest[:n])
		narrow(part, gutter, width)
		render(out, cells, part, strings.Repeat(" ", gutter), t.Header != nil)
		if rest = rest[n:]; len(rest) == 0 {
			return
		}
	}
}

// fit reports whether columns can be made to fit a width, with a gutter between them.
func fit(columns []column, gutter, width int) bool {
	used := -gutter
	for _, c := range columns {
		used += gutter + c.least
	}
	return width <= 0 || used <= width
}

// cramped reports whether fitting the columns would leave a ribbon of prose.
func cramped(columns []column, width int) bool {
	const prose, ribbon = 60, 24
	narrowed := slices.Clone(columns)
	narrow(narrowed, 2, width)
	return slices.ContainsFunc(narrowed, func(c column) bool { return columns[c.index].width > prose && c.width < ribbon })
}

// writeRecords writes each row as its first cell, and under it the others by name.
func writeRecords(out *strings.Builder, cells [][]string, width int) {
	header, indent := cells[0], 0
	for _, name := range header[1:] {
		indent = max(indent, runewidth.StringWidth(name)+4)
	}
	for _, row := range cells[1:] {
		writeLines(out, "", "", append([]string{""}, wrap(row[0], width)...))
		for j, cell := range row {
			if j > 0 && cell != "" {
				writeLines(out, runewidth.FillRight("  "+header[j], indent), strings.Repeat(" ", indent), wrap(cell, width-indent))
			}
		}
	}
}

// measure finds how wide each column wants to be, and how narrow it may be.
func (t Table) measure(cells [][]string) (columns []column) {
	const readable, longestWord = 10, 28
	for j, numbers := range numberColumns(cells) {
		c := column{index: j, numbers: numbers}
		for i, row := range cells {
			width := runewidth.StringWidth(row[j])
			if i == 0 && t.typedName(i, j) != "" { // such a heading takes more lines, and not more room
				width = min(width, max(readable, widestWord(row[j])))
			}
			c.width = max(c.width, width)
			if i > 0 && (numbers || width <= readable) {
				c.least = max(c.least, width)
				continue
			}
			words := strings.ReplaceAll(row[j], "_", "_ ") // a header may break within a name
			if i > 0 {
				words, c.least = row[j], max(c.least, readable)
			}
			c.least = max(c.least, min(widestWord(words), longestWord))
		}
		columns = append(columns, c)
	}
	return columns
}

func widestWord(text string) (width int) {
	for word := range strings.FieldsSeq(text) {
		width = max(width, runewidth.StringWidth(word))
	}
	return width
}

// narrow takes from the columns with the most to spare, until they fit.
func narrow(columns []column, gutter, width int) {
	if width <= 0 {
		return
	}
	excess := -width - gutter
	for i := range columns {
		columns[i].width = min(columns[i].width, max(width, columns[i].least))
		excess += columns[i].width + gutter
	}
	for ; excess > 0; excess-- {
		widest := &columns[0]
		for i := range columns {
			if c := &columns[i]; c.width-c.least > widest.width-widest.least {
				widest = c
			}
		}
		if widest.width <= widest.least {
			return
		}
		widest.width--
	}
}

func render(out *strings.Builder, cells [][]string, columns []column, gutter string, headed bool) {
	var drawn strings.Builder
	alignment := make(tw.Alignment, len(columns))
	for j, c := range columns {
		if alignment[j] = tw.AlignLeft; c.numbers {
			alignment[j] = tw.AlignRight
		}
	}
	table := tablewriter.NewTable(&drawn,
		tablewriter.WithRendition(tw.Rendition{
			Borders: tw.BorderNone,
			Symbols: tw.NewSymbolCustom("plain").WithColumn(gutter).WithCenter(gutter).WithRow("─"),
		}),
		tablewriter.WithPadding(tw.PaddingNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone))
	for i, row := range cells {
		wrapped := seq.Map(columns, func(c column) string { return strings.Join(wrap(row[c.index], c.width), "\n") })
		if i > 0 {
			_ = table.Append(wrapped) // strings need no converting
		} else if headed {
			table.Header(bottomAligned(wrapped))
		}
	}
	_ = table.Render() // a strings.Builder takes every write
	writeLines(out, "", "", strings.Split(strings.TrimSuffix(drawn.String(), "\n"), "\n"))
}

// bottomAligned puts empty lines above the shorter of some cells.
func bottomAligned(cells []string) []string {
	most := 0
	for _, cell := range cells {
		most = max(most, strings.Count(cell, "\n"))
	}
	for i, cell := range cells {
		cells[i] = strings.Repeat("\n", most-strings.Count(cell, "\n")) + cell
	}
	return cells
}
