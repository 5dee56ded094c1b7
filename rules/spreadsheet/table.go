package spreadsheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// The limits on a table.
const (
	MaxRows  = 2000
	MaxCells = 40_000
)

// NameColumn is the key of the column that names a table's rows.
const NameColumn = "name"

// A Table is a file whose columns have titles, and whose rows have names.
type Table struct {
	File string
	// Header and each of the Rows have a cell for each of the Keys.
	Header Row
	Rows   []Row
	// Keys holds the [Key] of each column's title, or [NameColumn]. It is empty
	// for a column with nothing in it.
	Keys []string
	// Names is the index of the column that names the rows.
	Names int

	separator rune
}

// Key returns a title or a name as a script and a command line write it: "Mage's
// Sword" is mages_sword.
func Key(title string) string {
	title = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(norm.NFC.String(title)))
	return strings.Join(strings.FieldsFunc(title, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	}), "_")
}

// ReadTable reads a table. Its rows are named by the column called name, or else
// by the first. The error joins every mistake, each with its line and column.
func ReadTable(file string, data []byte) (*Table, error) {
	text, err := Decode(file, data)
	if err != nil {
		return nil, err
	}
	header, found := findHeader(text)
	if !found {
		return nil, fmt.Errorf("%s: found no header; a table begins with a row that names its columns, such as Name,Level,Damage", file)
	}
	t := &Table{File: file, Header: header.Row, separator: header.Separator}
	var mistakes fault.List
	t.readHeader(&mistakes)
	named := map[string]int{} // the line of each row, by its key
	for row, err := range header.Rows() {
		switch {
		case err != nil:
			mistakes.Add(t.mistake(row, 0, err))
		case len(t.Rows) >= MaxRows || (len(t.Rows)+1)*t.Header.Filled() > MaxCells:
			return nil, fmt.Errorf("%s is too large for a table: the limits are %d rows and %d cells", file, MaxRows, MaxCells)
		case !t.repeatsHeader(row):
			mistakes.Add(t.add(row, named))
		}
	}
	if len(t.Rows) == 0 && mistakes.Err() == nil {
		mistakes.Add(t.mistake(t.Header, 0, errors.New("there are no rows under this header")))
	}
	return t, mistakes.Err()
}

// findHeader returns the first line that has a column called name among others.
// Failing that, it is the first that is more than half as wide as the widest.
func findHeader(text string) (Header, bool) {
	headers := slices.Collect(Headers(text))
	byWidth := func(a, b Header) int { return cmp.Compare(a.Filled(), b.Filled()) }
	if len(headers) == 0 {
		return Header{}, false
	}
	widest := slices.MaxFunc(headers, byWidth).Filled()
	for _, suits := range []func(Header) bool{
		func(h Header) bool { return h.Filled() > 1 && slices.ContainsFunc(h.Cells, isName) },
		func(h Header) bool { return h.Filled() == 1 && slices.ContainsFunc(h.Cells, isName) },
		func(h Header) bool { return 2*h.Filled() > widest },
	} {
		if i := slices.IndexFunc(headers, suits); i >= 0 {
			line := headers[i].Line
			ways := slices.DeleteFunc(headers, func(h Header) bool { return h.Line != line })
			return slices.MaxFunc(ways, byWidth), true
		}
	}
	return Header{}, false
}

func isName(title string) bool { return Key(title) == NameColumn }

func (t *Table) readHeader(mistakes *fault.List) {
	t.Names = slices.IndexFunc(t.Header.Cells, isName)
	if t.Names < 0 {
		t.Names = slices.IndexFunc(t.Header.Cells, func(title string) bool { return title != "" })
	}
	seen := map[string]bool{}
	for i, title := range t.Header.Cells {
		key := Key(title)
		if i == t.Names {
			key = NameColumn
		}
		if key == "" && title != "" {
			mistakes.Add(t.mistake(t.Header, i, fmt.Errorf("the column %.40q needs a letter in its title", title)))
		} else if key != "" && seen[key] {
			mistakes.Add(t.mistake(t.Header, i, fmt.Errorf("two columns are called %.40q; rename one", title)))
		}
		seen[key] = true
		t.Keys = append(t.Keys, key)
	}
}

// repeatsHeader reports whether a row is the header again, as atop a printed page.
func (t *Table) repeatsHeader(row Row) bool { return slices.Equal(row.Cells, t.Header.Cells) }

func (t *Table) add(row Row, named map[string]int) error {
	name := row.Cell(t.Names)
	for i, cell := range row.Cells {
		if cell != "" && t.Header.Cell(i) == "" {
			return t.mistake(row, i, fmt.Errorf("%.40q is under no title; give its column one, or put quotes round a cell that has a %q in it",
				cell, t.separator))
		}
	}
	key := Key(name)
	switch {
	case key == "":
		return t.mistake(row, t.Names, errors.New("this row needs a name, with a letter or a digit in it"))
	case len(name) > 200:
		return t.mistake(row, t.Names, errors.New("this name is too long: the limit is 200 bytes"))
	case named[key] > 0:
		return t.mistake(row, t.Names, fmt.Errorf("%.40q is already the name of the row on line %d; rename or remove one", name, named[key]))
	}
	named[key] = row.Line
	cells := make([]string, len(t.Keys))
	for i := range cells {
		cells[i] = fault.Printable(norm.NFC.String(row.Cell(i)))
	}
	var errs []error
	row.Cells = cells
	for i, cell := range cells {
		if i == t.Names {
			continue
		}
		plain, err := t.plainNumber(cell)
		if err != nil {
			errs = append(errs, t.Mistake(row, i, err))
		}
		cells[i] = plain
	}
	t.Rows = append(t.Rows, row)
	return errors.Join(errs...)
}

var (
	decimalComma = regexp.MustCompile(`^[-+−]?\d+,\d+$`)
	grouped      = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}([,. '’]\d{3})+([.,]\d+)?$`)
	broken       = regexp.MustCompile(`^(#[A-Z/0]+[!?]|#N/A|Err:\d+)$`)
	wide         = regexp.MustCompile(`^[-+.,0-9０-９．－]+$`)
	percentage   = regexp.MustCompile(`^[-+−]?\d+([.,]\d+)? ?%$`)
)

// plainNumber writes a number with a decimal comma as one with a point. It refuses
// those that could be read in two ways, and leaves all other cells as they are.
func (t *Table) plainNumber(cell string) (string, error) {
	if wide.MatchString(cell) {
		cell = norm.NFKC.String(cell)
	}
	// Files with commas between their cells come from places that write 1.250 for five quarters.
	fraction := t.separator != ';' && strings.Count(cell, ".") == 1 && !strings.ContainsAny(cell, ", '’")
	switch {
	case broken.MatchString(cell):
		return cell, fmt.Errorf("%s is a spreadsheet's error; mend the cell there, and save the file again", cell)
	case percentage.MatchString(cell):
		return cell, fmt.Errorf("%s could be read in two ways; write a plain number, such as 25 or 0.25", cell)
	case grouped.MatchString(cell) && !fraction:
		return cell, fmt.Errorf("%s could be read in two ways; write thousands with no separator, and a fraction with more or fewer than three decimals", cell)
	case decimalComma.MatchString(cell) && t.separator != ',':
		return strings.Replace(cell, ",", ".", 1), nil
	}
	return cell, nil
}

// Mistake returns err as a mistake in a cell, named by its row and its column.
func (t *Table) Mistake(row Row, column int, err error) error {
	return t.mistake(row, column, fmt.Errorf("row %.40q, column %.40q: %w", row.Cell(t.Names), t.Header.Cell(column), err))
}

func (t *Table) mistake(row Row, column int, err error) error {
	return &fault.Mistake{Where: fault.Place{File: t.File, Line: row.Line, Column: column + 1}, Err: err}
}
