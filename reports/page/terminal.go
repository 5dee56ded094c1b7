package page

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

// Terminal returns the page as text of at most width columns, where it can.
// A width of 0 sets no limit.
func (p Page) Terminal(width int) string {
	var out strings.Builder
	for _, b := range p {
		if _, drawn := b.(*Figure); drawn {
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		b.terminal(&out, width)
	}
	return out.String()
}

func (h Heading) terminal(out *strings.Builder, width int) {
	lines := wrap(Plain(h.Text), width)
	rule := "-"
	if h.Level == 1 {
		rule = "="
	}
	writeLines(out, "", "", append(lines, strings.Repeat(rule, runewidth.StringWidth(lines[0]))))
}

func (p Paragraph) terminal(out *strings.Builder, width int) {
	writeLines(out, "", "", wrap(Plain(string(p)), width))
}

func (a Aside) terminal(out *strings.Builder, width int) { Paragraph(a).terminal(out, width) }
func (c Code) terminal(out *strings.Builder, _ int)      { writeLines(out, "", "", c.lines()) }
func (*Figure) terminal(*strings.Builder, int)           {}

func (l List) terminal(out *strings.Builder, width int) {
	for _, item := range l {
		writeLines(out, "- ", "  ", wrap(Plain(item.Text), width-2))
	}
}

func writeLines(out *strings.Builder, first, rest string, lines []string) {
	for _, line := range lines {
		out.WriteString(strings.TrimRight(first+line, " ") + "\n")
		first = rest
	}
}

// wrap breaks text into lines, between words where it can. A width of 0 or
// less sets no limit.
func wrap(text string, width int) (lines []string) {
	for width > 0 && len(text) > width {
		end, used := len(text), 0
		for i, r := range text {
			if used += runewidth.RuneWidth(r); used > width && i > 0 {
				end = i
				break
			}
		}
		if end == len(text) {
			break
		}
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			end = space
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return append(lines, text)
}

const gutter = "  " // between columns

// A column is a table's column, measured.
type column struct {
	index        int
	numbers      bool
	width, least int
}

// terminal wraps the columns of text to fit. If that is not enough, it goes on
// in further tables, each of which repeats the columns that name the rows.
func (t Table) terminal(out *strings.Builder, width int) {
	if t.Title != "" {
		Paragraph(t.Title).terminal(out, width)
	}
	cells := t.cells()
	columns := measure(cells)
	if len(columns) == 0 {
		return
	}
	keys := columns[:min(max(t.Keys, 1), len(columns))]
	for rest := columns[len(keys):]; ; out.WriteByte('\n') {
		n, used := 0, -len(gutter)
		for _, key := range keys {
			used += len(gutter) + key.least
		}
		for ; n < len(rest); n++ {
			if used += len(gutter) + rest[n].least; width > 0 && used > width && n > 0 {
				break
			}
		}
		part := slices.Concat(keys, rest[:n])
		narrow(part, width)
		render(out, cells, part, t.Header != nil)
		if rest = rest[n:]; len(rest) == 0 {
			return
		}
	}
}

// measure finds how wide each column wants to be, and how narrow it may be.
func measure(cells [][]string) (columns []column) {
	const readable, longestWord = 10, 28
	for j, numbers := range numberColumns(cells) {
		c := column{index: j, numbers: numbers}
		for i, row := range cells {
			width := runewidth.StringWidth(row[j])
			c.width = max(c.width, width)
			if i > 0 && (numbers || width <= readable) {
				c.least = max(c.least, width)
				continue
			}
			if i > 0 {
				c.least = max(c.least, readable)
			}
			for word := range strings.FieldsSeq(row[j]) {
				c.least = max(c.least, min(runewidth.StringWidth(word), longestWord))
			}
		}
		columns = append(columns, c)
	}
	return columns
}

// narrow takes from the columns with the most to spare, until they fit.
func narrow(columns []column, width int) {
	if width <= 0 {
		return
	}
	excess := -width - len(gutter)
	for i := range columns {
		columns[i].width = min(columns[i].width, max(width, columns[i].least))
		excess += columns[i].width + len(gutter)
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

func render(out *strings.Builder, cells [][]string, columns []column, headed bool) {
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
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone))
	for i, row := range cells {
		wrapped := make([]string, len(columns))
		for j, c := range columns {
			wrapped[j] = strings.Join(wrap(row[c.index], c.width), "\n")
		}
		if i > 0 {
			_ = table.Append(wrapped) // strings need no converting
		} else if headed {
			table.Header(wrapped)
		}
	}
	_ = table.Render() // a strings.Builder takes every write
	writeLines(out, "", "", strings.Split(strings.TrimSuffix(drawn.String(), "\n"), "\n"))
}
