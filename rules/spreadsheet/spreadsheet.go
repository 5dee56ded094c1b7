// Package spreadsheet reads CSV files as people save them: in UTF-8 or UTF-16,
// with commas, semicolons or tabs, and with titles and blank rows about the header.
package spreadsheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTitleLines is how far down a file its header may be.
const MaxTitleLines = 100

// ErrQuote is the mistake in a row that is not well-formed CSV.
var ErrQuote = errors.New(`a quotation mark is out of place; put the whole cell in quotes, and write "" for each one inside it`)

// Decode returns a file's text, with every line ending as a line feed.
func Decode(file string, data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	line := 0
	for row := range strings.Lines(text) {
		line++
		if !utf8.ValidString(row) || strings.Contains(row, "\x00") {
			return "", fmt.Errorf(`%s:%d: this is not UTF-8 text; save the file as "CSV UTF-8"`, file, line)
		}
	}
	return text, nil
}

// A Row is some cells, each with its runs of white space made single spaces.
type Row struct {
	Line  int // on which it begins, from 1
	Cells []string
}

// Cell returns the cell in a column, or "" if the row has none there.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Filled counts the cells that are not empty.
func (r Row) Filled() (count int) {
	for _, cell := range r.Cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// A Header is a line that may name the columns, as one separator would split it.
type Header struct {
	Row
	Separator rune
	below     string
}

// Headers returns each way to read each of a text's first lines as its header.
func Headers(text string) iter.Seq[Header] {
	return func(yield func(Header) bool) {
		for line := 1; line <= MaxTitleLines && text != ""; line++ {
			var row string
			row, text, _ = strings.Cut(text, "\n")
			for _, separator := range ",;\t" {
				cells, err := newReader(row, separator).Read()
				if err == nil && !yield(Header{newRow(line, cells), separator, text}) {
					return
				}
			}
		}
	}
}

// Rows returns the rows under the header that are not blank. One that cannot be
// read has only its line, and comes with [ErrQuote].
func (h Header) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		reader := newReader(h.below, h.Separator)
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
				if !yield(Row{Line: h.Line + malformed.StartLine}, ErrQuote) {
					return
				}
				continue
			}
			line, _ := reader.FieldPos(0)
			if row := newRow(h.Line+line, cells); row.Filled() > 0 && !yield(row, nil) {
				return
			}
		}
	}
}

func newRow(line int, cells []string) Row {
	for i, cell := range cells {
		cells[i] = strings.Join(strings.Fields(cell), " ")
	}
	return Row{line, cells}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}
