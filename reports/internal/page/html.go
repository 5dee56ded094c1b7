package page

import (
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"strings"
)

// Style is the style sheet for a page's HTML. Its rules apply only within an
// element of the class "report".
//
//go:embed style.css
var Style string

// HTML returns the page as a fragment: one article of the class "report". A
// figure has its name as the id "chart-NAME".
func (p Page) HTML() string {
	var out strings.Builder
	out.WriteString("<article class=\"report\">\n")
	for _, b := range p.withContents() {
		b.html(&out)
	}
	out.WriteString("</article>\n")
	return out.String()
}

// Document returns the page as an HTML file that needs no other, and runs no script.
func (p Page) Document(title string) string {
	return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>` + escape(title) + `</title>
<style>
body { max-width: 52rem; margin: 1.5rem auto 5rem; padding: 0 1rem; background: #fff; }
@media screen and (min-width: 75rem) {
  body { max-width: 88rem; padding: 0 2rem; }
  .report > * { max-width: 52rem; }
  .report > .pair { max-width: none; display: grid; grid-template-columns: 6fr 7fr; gap: 2rem; }
  .report > .pair > * { min-width: 0; }
}
@page { margin: 16mm; }
@media print { body { margin: 0; padding: 0; max-width: none; } }
` + Style + "</style>\n</head>\n<body>\n" + p.HTML() + "</body>\n</html>\n"
}

func escape(text string) string { return html.EscapeString(Plain(text)) }

func (h Heading) html(out *strings.Builder) {
	id := ""
	if h.anchor > 0 {
		id = fmt.Sprintf(` id="part-%d"`, h.anchor)
	}
	fmt.Fprintf(out, "<h%d%s>%s</h%[1]d>\n", h.Level, id, escape(h.Text))
}

func (c Contents) html(out *strings.Builder) {
	out.WriteString("<nav aria-label=\"Contents\"><p class=\"table-title\">Contents</p><ol>\n")
	for _, h := range c.headings {
		fmt.Fprintf(out, "<li><a href=\"#part-%d\">%s</a></li>\n", h.anchor, escape(h.Text))
	}
	out.WriteString("</ol></nav>\n")
}

func (p Pair) html(out *strings.Builder) {
	out.WriteString("<div class=\"pair\">")
	for _, part := range p {
		out.WriteString("<div>\n")
		for _, b := range part {
			b.html(out)
		}
		out.WriteString("</div>")
	}
	out.WriteString("</div>\n")
}

func (f Further) html(out *strings.Builder) {
	for _, b := range f {
		b.html(out)
	}
}

func (l Link) html(out *strings.Builder) {
	fmt.Fprintf(out, "<p class=\"link\">%s <a href=\"%s.html\">%s</a>.</p>\n", escape(l.Text), l.Page, escape(l.Label))
}

func (n Notice) html(out *strings.Builder) {
	fmt.Fprintf(out, "<p class=\"notice\">%s</p>\n", escape(string(n)))
}

func (p Paragraph) html(out *strings.Builder) { fmt.Fprintf(out, "<p>%s</p>\n", escape(string(p))) }

func (a Aside) html(out *strings.Builder) {
	fmt.Fprintf(out, "<p class=\"aside\">%s</p>\n", escape(string(a)))
}

func (c Code) html(out *strings.Builder) {
	fmt.Fprintf(out, "<pre>%s</pre>\n", html.EscapeString(strings.Join(c.lines(), "\n")))
}

func (l List) html(out *strings.Builder) {
	out.WriteString("<ul>\n")
	for _, item := range l {
		out.WriteString("<li>" + escape(item.Text))
		if f := item.Figure; f != nil {
			fmt.Fprintf(out, ` <a href="%s#chart-%s" title="%s">See the chart</a>`, f.Page, f.Name, escape(f.Title))
		}
		if item.Advice != "" {
			out.WriteString(` <span class="advice">` + escape(item.Advice) + "</span>")
		}
		out.WriteString("</li>\n")
	}
	out.WriteString("</ul>\n")
}

func (t Table) html(out *strings.Builder) {
	switch {
	case t.Folded:
		fmt.Fprintf(out, "<details><summary>%s</summary>\n", escape(t.Title))
		defer out.WriteString("</details>\n")
	case t.Title != "":
		fmt.Fprintf(out, "<p class=\"table-title\">%s</p>\n", escape(t.Title))
	}
	if t.Remarks == nil {
		out.WriteString("<div class=\"table\"><table>\n")
	} else {
		out.WriteString("<div class=\"table cards\"><table>\n")
	}
	cells := t.cells()
	numbers := numberColumns(cells)
	for i, row := range cells {
		start, tag, end := "<tr>", "td", "</tr>\n"
		if i == 0 {
			start, tag, end = "<thead><tr>", "th", "</tr></thead>\n"
		} else if t.Marked[i-1] {
			start = `<tr class="marked">`
		}
		out.WriteString(start)
		for j, cell := range row {
			attributes, small := "", ""
			if numbers[j] {
				attributes = ` class="number"`
			}
			if t.Remarks != nil && i > 0 && j > 0 {
				attributes += ` data-heading="` + html.EscapeString(cells[0][j]) + `"`
			}
			if typed := t.typedName(i, j); typed != "" {
				small = " <code>" + html.EscapeString(typed) + "</code>"
			}
			out.WriteString("<" + tag + attributes + ">" + html.EscapeString(cell) + small + "</" + tag + ">")
		}
		out.WriteString(end)
		if i > 0 && i <= len(t.Remarks) {
			fmt.Fprintf(out, "<tr class=\"remark\"><td colspan=\"%d\">%s</td></tr>\n", len(row), escape(t.Remarks[i-1]))
		}
	}
	out.WriteString("</table></div>\n")
}

func (f *Figure) html(out *strings.Builder) {
	fmt.Fprintf(out, "<figure id=\"chart-%s\" data-chart=\"%[1]s\">\n%s", f.Name, f.SVG)
	if f.Narrow != nil {
		fmt.Fprintf(out, "<div class=\"narrow\">%s</div>\n", f.Narrow)
	}
	fmt.Fprintf(out, "<figcaption><p>%s <code>Chart name: %s</code></p>\n", escape(f.Caption), f.Name)
	for _, note := range f.Notes {
		fmt.Fprintf(out, "<p class=\"caveat\">%s</p>\n", escape(note))
	}
	out.WriteString("</figcaption>\n</figure>\n")
}
