package page

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

// Terminal returns the page as text of at most width columns, where it can.
// A width of 0 sets no limit.
func (p Page) Terminal(width int) string {
	var out strings.Builder
	for _, b := range p.Flat() {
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

func (a Aside) terminal(out *strings.Builder, width int)  { Paragraph(a).terminal(out, width) }
func (n Notice) terminal(out *strings.Builder, width int) { Paragraph(n).terminal(out, width) }
func (Contents) terminal(*strings.Builder, int)           {}
func (Further) terminal(*strings.Builder, int)            {}
func (Link) terminal(*strings.Builder, int)               {}
func (Pair) terminal(*strings.Builder, int)               {}
func (c Code) terminal(out *strings.Builder, _ int)       { writeLines(out, "", "", c.lines()) }
func (*Figure) terminal(*strings.Builder, int)            {}

func (l List) terminal(out *strings.Builder, width int) {
	for _, item := range l {
		writeLines(out, "- ", "  ", wrap(Plain(item.Text), width-2))
		if item.Advice != "" {
			writeLines(out, "  ", "  ", wrap(Plain(item.Advice), width-2))
		}
	}
}

func writeLines(out *strings.Builder, first, rest string, lines []string) {
	for _, line := range lines {
		out.WriteString(strings.TrimRight(first+line, " ") + "\n")
		first = rest
	}
}

// wrap breaks text into lines: between words where it can, or else after an
// underscore. A width of 0 or less sets no limit.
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
		} else if joint := strings.LastIndexByte(text[:end], '_'); joint > 0 {
			end = joint + 1
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return append(lines, text)
}
