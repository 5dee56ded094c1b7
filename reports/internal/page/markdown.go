package page

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Markdown returns the page as GitHub-flavoured Markdown.
func (p Page) Markdown() string {
	var out strings.Builder
	for i, b := range p.withContents() {
		if i > 0 {
			out.WriteByte('\n')
		}
		b.markdown(&out)
	}
	return out.String()
}

// inline escapes whatever could be markup within a line. An underscore inside
// a word, as in a knob's name, is none.
func inline(text string) string {
	letters := []rune(Plain(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(letters) && (unicode.IsLetter(letters[i]) || unicode.IsDigit(letters[i]))
	}
	var out strings.Builder
	for i, r := range letters {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case strings.ContainsRune("\\`*[]|~#$", r), r == '_' && (!inWord(i-1) || !inWord(i+1)):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// listMarker matches the start of a line that would open a list or a rule.
var listMarker = regexp.MustCompile(`^()([-+])|^(\d+)([.)](?: |$))`)

// line escapes text that starts a line.
func line(text string) string {
	return listMarker.ReplaceAllString(strings.TrimSpace(inline(text)), `$1$3\$2$4`)
}

func (h Heading) markdown(out *strings.Builder) {
	fmt.Fprintf(out, "%s %s\n", strings.Repeat("#", h.Level), inline(h.Text))
}

func (p Paragraph) markdown(out *strings.Builder) { fmt.Fprintln(out, line(string(p))) }
func (a Aside) markdown(out *strings.Builder)     { Paragraph(a).markdown(out) }

func (n Notice) markdown(out *strings.Builder) { fmt.Fprintln(out, "> "+line(string(n))) }

func (p Pair) markdown(out *strings.Builder) { out.WriteString(slices.Concat(p[0], p[1]).Markdown()) }

func (f Further) markdown(out *strings.Builder) { out.WriteString(Page(f).Markdown()) }

func (l Link) markdown(out *strings.Builder) {
	fmt.Fprintf(out, "%s [%s](%s.md).\n", line(l.Text), inline(l.Label), l.Page)
}

// notInAnchor matches what GitHub drops from a heading to make its anchor.
var notInAnchor = regexp.MustCompile(`[^\pL\pM\pN_ -]`)

func (c Contents) markdown(out *strings.Builder) {
	out.WriteString("**Contents**\n\n")
	for _, h := range c.headings {
		fmt.Fprintf(out, "1. [%s](#%s)\n", inline(h.Text), strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(Plain(h.Text)), ""), " ", "-"))
	}
}

func (c Code) markdown(out *strings.Builder) {
	fence := "```"
	for strings.Contains(string(c), fence) {
		fence += fence
	}
	fmt.Fprintf(out, "%s\n%s\n%s\n", fence, strings.Join(c.lines(), "\n"), fence)
}

func (l List) markdown(out *strings.Builder) {
	for _, item := range l {
		out.WriteString("- " + line(item.Text))
		if item.Advice != "" {
			out.WriteString(" " + inline(item.Advice))
		}
		if item.Figure != nil {
			fmt.Fprintf(out, " ([chart](%s))", item.Figure.File)
		}
		out.WriteByte('\n')
	}
}

func (t Table) markdown(out *strings.Builder) {
	if title := strings.TrimSpace(inline(t.Title)); title != "" {
		fmt.Fprintf(out, "**%s**\n\n", title)
	}
	cells := t.bracketed()
	for i, row := range cells {
		for _, cell := range row {
			out.WriteString("| " + inline(cell) + " ")
		}
		out.WriteString("|\n")
		if i > 0 {
			continue
		}
		for _, numbers := range numberColumns(cells) {
			if numbers {
				out.WriteString("| --: ")
			} else {
				out.WriteString("| --- ")
			}
		}
		out.WriteString("|\n")
	}
	if t.Remarks != nil {
		out.WriteByte('\n')
		t.remarks().markdown(out)
	}
}

func (f *Figure) markdown(out *strings.Builder) {
	if !strings.HasSuffix(f.File, ".pdf") {
		out.WriteByte('!')
	}
	fmt.Fprintf(out, "[%s](%s)\n\n%s\n", inline(f.Title), f.File, line(f.Caption))
	for _, note := range f.Notes {
		fmt.Fprintf(out, "\n> %s\n", line(note))
	}
}
