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
	for _, b := range p {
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
body { max-width: 56rem; margin: 2.5rem auto 5rem; padding: 0 1.25rem; background: #fff; }
` + Style + "</style>\n</head>\n<body>\n" + p.HTML() + "</body>\n</html>\n"
}

func escape(text string) string { return html.EscapeString(Plain(text)) }

func (h Heading) html(out *strings.Builder) {
	fmt.Fprintf(out, "<h%d>%s</h%[1]d>\n", h.Level, escape(h.Text))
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
			fmt.Fprintf(out, ` <a href="#chart-%s" title="%s">See the chart</a>`, f.Name, escape(f.Title))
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
	out.WriteString("<div class=\"table\"><table>\n")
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
			class := ""
			if numbers[j] {
				class = ` class="number"`
			}
			out.WriteString("<" + tag + class + ">" + html.EscapeString(cell) + "</" + tag + ">")
		}
		out.WriteString(end)
	}
	out.WriteString("</table></div>\n")
}

func (f *Figure) html(out *strings.Builder) {
	fmt.Fprintf(out, "<figure id=\"chart-%s\" data-chart=\"%[1]s\">\n%s<figcaption><p>%s</p>\n", f.Name, f.SVG, escape(f.Caption))
	for _, note := range f.Notes {
		fmt.Fprintf(out, "<p class=\"caveat\">%s</p>\n", escape(note))
	}
	out.WriteString("</figcaption>\n</figure>\n")
}
