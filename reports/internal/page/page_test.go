package page

import (
	"strings"
	"testing"
)

func want(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestPlain(t *testing.T) {
	want(t, Plain("Épée 魔法\ta\nb\x1b[0m\u009b\u202e\xff"), "Épée 魔法 a b\ufffd[0m\ufffd\ufffd\ufffd")
}

func TestATableWrapsItsText(t *testing.T) {
	p := Page{Table{Header: []string{"knob", "value", "meaning"}, Rows: [][]string{{"魔法", "5", "What a cast that works is worth"}, {"die", "100"}}}}
	want(t, p.Terminal(30), `knob  value  meaning
────  ─────  ────────────────
魔法      5  What a cast that
             works is worth
die     100
`)
}

func TestATableTooWideGoesOnBelow(t *testing.T) {
	p := Page{Table{Header: []string{"n", "a", "b"}, Rows: [][]string{{"x", "1234567", "7654321"}}}}
	want(t, p.Terminal(12), "n        a\n─  ───────\nx  1234567\n\nn        b\n─  ───────\nx  7654321\n")
}

func TestMarkdownEscapesMarkupAndNothingElse(t *testing.T) {
	for text, escaped := range map[string]string{
		"stage_target is 5.": "stage_target is 5.",
		"_a_ *b* [c](d) <e>": `\_a\_ \*b\* \[c\](d) &lt;e&gt;`,
		"a|b\n# c":           `a\|b \# c`,
		"    - item":         `\- item`,
		"1. item":            `1\. item`,
		"1.5 times":          "1.5 times",
	} {
		want(t, Page{Paragraph(text)}.Markdown(), escaped+"\n")
	}
	want(t, Page{Code("```\nx\n")}.Markdown(), "``````\n```\nx\n``````\n")
	want(t, Page{Table{Header: []string{"a", "b"}, Rows: [][]string{{"x|y", "1.5"}}}}.Markdown(), "| a | b |\n| --- | --: |\n| x\\|y | 1.5 |\n")
}

func TestHTMLEscapesEveryBlock(t *testing.T) {
	const markup = `"><i>`
	figure := &Figure{Name: "day", Title: markup, Caption: markup, Notes: []string{markup}}
	table := Table{Title: markup, Header: []string{markup}, Rows: [][]string{{markup}}}
	folded := table
	table.Remarks = []string{table.Term(markup, markup+"x")}
	folded.Folded = true
	got := Page{Contents{}, Heading{Level: 2, Text: markup}, Notice(markup), Paragraph(markup), Aside(markup), Code(markup), List{{markup, markup, figure}}, Pair{{table}}, folded, figure}.Document(markup)
	if strings.Contains(got, "<i>") || strings.Count(got, "&#34;&gt;&lt;i&gt;") != 21 {
		t.Errorf("got:\n%s", got)
	}
}

func TestCrampedProseBecomesRecords(t *testing.T) {
	prose := strings.Repeat("some words ", 6) + "end"
	p := Page{Table{Header: []string{"knob", "default", "meaning"}, Rows: [][]string{{"stage_target", "10 * stage", prose}}}}
	want(t, p.Terminal(45), `
stage_target
  default  10 * stage
  meaning  some words some words some words
           some words some words some words
           end
`)
}

func TestContentsLinkToTheHeadingsThatFollow(t *testing.T) {
	p := Page{Heading{Level: 2, Text: "Answer"}, Contents{}, Heading{Level: 2, Text: "House rule: Épée"}, Heading{Level: 3, Text: "Detail"}}
	want(t, p.Markdown(), "## Answer\n\n**Contents**\n\n1. [House rule: Épée](#house-rule-épée)\n\n## House rule: Épée\n\n### Detail\n")
	long := Page{Heading{Level: 2, Text: "Answer"}, Contents{}, Heading{Level: 2, Text: "A"}, Heading{Level: 2, Text: "B"}, Heading{Level: 2, Text: "C"}}
	if got := long.Markdown(); !strings.Contains(got, "\n\n1. [A](#a)\n1. [B](#b)\n1. [C](#c)\n\n") {
		t.Errorf("got:\n%s", got)
	}
	if got := p.HTML(); strings.Count(got, "<li>") != 1 || !strings.Contains(got, `href="#part-3"`) || !strings.Contains(got, `<h2 id="part-3">House`) {
		t.Errorf("got:\n%s", got)
	}
}

func TestATermKeepsItsTypedName(t *testing.T) {
	var table Table
	table.Header = []string{table.Term("Harm", "damage"), table.Term("Harm", "backlash")}
	table.Rows, table.Remarks = [][]string{{"a", "Harm"}}, []string{"Safe."}
	want(t, Page{table}.Markdown(), "| Harm (damage) | backlash |\n| --- | --- |\n| a | Harm |\n\n- a: Safe.\n")
}

func TestDivideKeepsEachBlockUnderItsHeadings(t *testing.T) {
	table := Table{Header: []string{"many words in a table", "and more of them"}, Rows: [][]string{{"1", "2"}}}
	p := Page{
		Heading{Level: 2, Text: "One"}, Paragraph("kept"), Further{Paragraph("sent")},
		Heading{Level: 2, Text: "Two"}, Heading{Level: 3, Text: "Long"}, table, Aside("footnote"),
		Heading{Level: 2, Text: "Three"}, Further{Paragraph("sent")},
	}
	main, appendix := p.Divide(Budget{Words: 10}, Paragraph("moved"))
	if got := strings.Join(strings.Fields(main.Markdown()), " "); got != "## One kept ## Two ### Long moved" {
		t.Errorf("the main page is %q", got)
	}
	want(t, appendix.Markdown(), "## One\n\nsent\n\n## Two\n\n### Long\n\n"+Page{table}.Markdown()+"\nfootnote\n\n## Three\n\nsent\n")
}
