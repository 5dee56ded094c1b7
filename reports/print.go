// Package reports turns finished results into tables, charts, CSV, JSON,
// Markdown and HTML, and writes them to a folder. It runs nothing.
//
// [Print] writes a summary in one format. [Files] draws a whole report, which
// [WriteFiles] saves. [Charts] and [Body] offer its parts to other pages.
// Output depends on the results alone, and users' text stays text in all of it.
package reports

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Format is a way to print results.
type Format string

// The formats. The zero Format prints as Table.
const (
	Table    Format = "table"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	JSON     Format = "json"
)

// ParseFormat returns the format with a name, in any letter case.
func ParseFormat(name string) (Format, error) {
	switch f := Format(strings.ToLower(strings.TrimSpace(name))); f {
	case Table, Markdown, CSV, JSON:
		return f, nil
	case "md":
		return Markdown, nil
	}
	return "", fmt.Errorf("there is no format %q; choose table, markdown, csv or json", name)
}

// A Terminal describes where a table is printed.
type Terminal struct {
	Width int // in columns; 0 when the output is not a terminal
}

// Print writes results: in full as CSV or JSON, and otherwise as a summary.
func Print(w io.Writer, r *result.Results, f Format, t Terminal) error {
	switch f {
	case CSV:
		return writeCSV(w, r)
	case JSON:
		return writeJSON(w, toStore(r))
	}
	s := summarise(r, f != Markdown && t.Width > 0)
	if f != Markdown && r.MadeBy() == result.CommandCompare {
		return printPage(w, s.onOneScreen(t.Width), f, t)
	}
	return printPage(w, s.whole(), f, t)
}

func printPage(w io.Writer, p page.Page, f Format, t Terminal) (err error) {
	if f == Markdown {
		_, err = io.WriteString(w, p.Markdown())
	} else {
		_, err = io.WriteString(w, p.Terminal(t.Width))
	}
	return err
}

// A Grid is any table of text.
type Grid struct {
	Title  string     `json:"title,omitempty"`
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
	// Typed may hold, for each heading, the name that is typed for it.
	Typed []string `json:"-"`
}

// Print writes the grid. As a table, it is wrapped to the terminal's width. As
// CSV, it has no title.
func (g Grid) Print(w io.Writer, f Format, t Terminal) error {
	switch f {
	case CSV:
		return writeGridCSV(w, g)
	case JSON:
		return writeJSON(w, g)
	default:
		table := page.Table{Title: g.Title, Header: slices.Clone(g.Header), Rows: g.Rows}
		for i, name := range g.Typed {
			table.Header[i] = table.Term(g.Header[i], name)
		}
		return printPage(w, page.Page{table}, f, t)
	}
}

// Plain makes users' text safe to print on one line of a terminal. Line breaks
// and tabs become spaces, and other control characters become U+FFFD.
func Plain(text string) string { return page.Plain(text) }
