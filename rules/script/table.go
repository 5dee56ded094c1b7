package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/rules/spreadsheet"
)

// A tableReader turns the rows of a file into a script's values.
type tableReader struct {
	*spreadsheet.Table
	knob     rules.Knob          // that names the file
	formulas map[string][]string // the variables, by column
}

func declareTable(m *machine, args []sandbox.Value, names []string) (rows sandbox.Value, err error) {
	var (
		name, file, meaning, origin text
		formulas                    table
	)
	statement, err := m.declare("table", args, names, "name", &name, "file", &file, "meaning", &meaning,
		"formulas?", &formulas, "origin?", &origin)
	if err != nil {
		return sandbox.Value{}, err
	}
	t := tableReader{formulas: map[string][]string{}, knob: rules.Knob{
		Name: string(name), Default: string(file), Meaning: string(meaning), Origin: cmp.Or(rules.Origin(origin), rules.Text),
		Kind: rules.KindFile, Table: string(name),
	}}
	if err := cmp.Or(checkName(t.knob.Name, "_"), m.checkKnob(&t.knob), t.readFormulas(formulas)); err != nil {
		return sandbox.Value{}, err
	}
	m.knobs = append(m.knobs, declaredKnob{name: t.knob.Name, pos: m.thread.Stack()[0].Pos, statement: statement})
	read := func(k *rules.Knobs) { rows = t.read(m, k) }
	if m.uses == nil || m.uses[statement] {
		read(m.settings)
	} else {
		_, err = rules.Settings{}.Read("", read)
	}
	return rows, err
}

func (t *tableReader) readFormulas(formulas table) error {
	for _, e := range formulas {
		var vars words
		if err := vars.Unpack(e.value); err != nil {
			return fmt.Errorf(`formulas gives each column its variables, as in {"damage": ["size"]}: %w`, err)
		}
		for _, name := range vars {
			if err := checkName(name, "_"); err != nil {
				return err
			}
		}
		t.formulas[spreadsheet.Key(e.name)] = vars
	}
	return nil
}

// read returns the list of rows, and declares a knob for each cell. It raises the
// file's mistakes.
func (t *tableReader) read(m *machine, k *rules.Knobs) sandbox.Value {
	var err error
	if t.Table, err = t.open(m, k); err != nil {
		fault.Raise(err)
	}
	var mistakes fault.List
	for key := range t.formulas {
		if !slices.Contains(t.Keys, key) {
			mistakes.Add(t.missing(key))
		}
	}
	columns := make([]column, len(t.Keys))
	for i := range columns {
		columns[i] = t.column(i)
	}
	rows := make([]sandbox.Value, len(t.Rows))
	for i, row := range t.Rows {
		value := &rowValue{machine: m, odd: make([]error, len(columns)), table: t.Table, name: row.Cells[t.Names], cells: make([]sandbox.Value, len(columns))}
		for j, c := range columns {
			if err := fault.Catch(func() { value.cells[j] = t.cell(k, row, j, c) }); err != nil {
				mistakes.Add(t.Mistake(row, j, err))
			} else if kind := value.cells[j].Type(); c.numbers && (kind == "NoneType" || kind == "string") {
				value.odd[j] = t.Mistake(row, j, fmt.Errorf("the cell is %.40s", cmp.Or(row.Cells[j], "empty")))
			}
		}
		rows[i] = sandbox.Wrap("row", value)
		m.made = append(append(m.made, rows[i]), value.cells...)
	}
	if err := mistakes.Err(); err != nil {
		fault.Raise(err)
	}
	return sandbox.List(rows)
}

// open reads the file that the table's knob names.
func (t *tableReader) open(m *machine, k *rules.Knobs) (*spreadsheet.Table, error) {
	file := k.File(t.knob)
	if file == nil {
		var err error
		if file, err = m.library.File(t.knob.Default); err != nil {
			return nil, err
		}
	}
	return rules.Parsed(file, spreadsheet.ReadTable)
}

func (t *tableReader) missing(key string) error {
	have := seq.Filter(t.Keys, func(key string) bool { return key != "" })
	return &fault.Mistake{
		Where: fault.Place{File: t.File, Line: t.Header.Line, Column: 1},
		Err:   fmt.Errorf("the table %s needs a column %q%s (this file has %s)", t.knob.Name, key, fault.Suggest(key, have), strings.Join(have, ", ")),
	}
}

// A column is what all the cells under one title have in common.
type column struct {
	kind  rules.Kind
	vars  []string
	blank string // the word that stands for an empty cell
	// numbers says that some of the cells are numbers or formulas.
	numbers bool
}

func (t *tableReader) column(i int) column {
	c := column{kind: rules.KindWhole, blank: "none"}
	filled := false
	for _, row := range t.Rows {
		cell := row.Cells[i]
		x, isNumber := formula.ParseNumber(cell)
		filled, c.numbers = filled || cell != "", c.numbers || isNumber
		switch {
		case cell != "" && !isNumber:
			c.kind = rules.KindWords
		case x != math.Floor(x) && c.kind == rules.KindWhole:
			c.kind = rules.KindNumber
		}
		if rules.Fold(cell) == "none" {
			c.blank = "empty"
		}
	}
	if vars, isFormula := t.formulas[t.Keys[i]]; isFormula {
		c = column{kind: rules.KindFormula, vars: vars, blank: "none", numbers: true}
	} else if !filled {
		c.kind = rules.KindWords
	}
	return c
}

// cell reads one cell's knob. It raises a mistake in the file's own text.
func (t *tableReader) cell(k *rules.Knobs, row spreadsheet.Row, i int, c column) sandbox.Value {
	name, written := row.Cells[t.Names], row.Cells[i]
	switch {
	case i == t.Names:
		return sandbox.Text(name)
	case t.Keys[i] == "":
		return sandbox.None
	}
	knob := rules.Knob{
		Name: t.knob.Name + "." + spreadsheet.Key(name) + "." + t.Keys[i], Title: name + ": " + t.Header.Cells[i],
		Default: cmp.Or(written, c.blank), Meaning: "A cell of the table " + t.knob.Name + ".", Origin: t.knob.Origin,
		Kind: c.kind, Vars: c.vars, Table: t.knob.Name,
	}
	if c.kind == rules.KindFormula {
		knob.Dice = rules.AtEachUse
	}
	parse := func(text string) (sandbox.Value, error) { return c.parse(k, knob, text) }
	// The file's text is checked even where a setting replaces it.
	plain, err := parse(knob.Default)
	if err != nil {
		fault.Raise(err)
	}
	return rules.Parse(k, knob, func(text string) (sandbox.Value, error) {
		if text == knob.Default {
			return plain, nil
		}
		return parse(text)
	})
}

func (c column) parse(k *rules.Knobs, knob rules.Knob, text string) (sandbox.Value, error) {
	x, isNumber := formula.ParseNumber(text)
	switch {
	case rules.Fold(text) == c.blank:
		return sandbox.None, nil
	case isNumber && c.kind != rules.KindFormula:
		return sandbox.FromNumber(x), nil
	case c.kind == rules.KindWords:
		return sandbox.Text(fault.Printable(text)), nil
	}
	f, err := k.Compile(knob, text)
	switch {
	case err != nil:
		return sandbox.Value{}, err
	case c.kind == rules.KindFormula:
		knob.Name = knob.Title
		return newFormula(&knob, f), nil
	}
	return sandbox.FromNumber(f.Number()), nil
}

// A rowValue is one row of a table. It is equal to its name.
type rowValue struct {
	table *spreadsheet.Table
	name  string
	cells []sandbox.Value

	machine *machine
	odd     []error // by column; see [call.oddCell]
}

// blameCell adds a cell that is no number to an error that it may well have caused.
func blameCell(err, cell error) {
	failed, ok := errors.AsType[*sandbox.Error](err)
	if ok && (strings.Contains(failed.Error(), "NoneType") || strings.Contains(failed.Error(), "string")) {
		failed.Err = fmt.Errorf("after reading %s\n  %w", cell.Error(), failed.Err)
	}
}

func (r *rowValue) String() string { return r.name }

func (r *rowValue) Equal(other sandbox.Labelled) bool { return other == sandbox.Labelled(r) }

func (r *rowValue) AttrNames() []string {
	return seq.Filter(r.table.Keys, func(key string) bool { return key != "" })
}

func (r *rowValue) Attr(name string) (sandbox.Value, error) {
	if i := slices.Index(r.table.Keys, name); i >= 0 {
		if r.odd[i] != nil {
			r.machine.oddCell = r.odd[i]
		}
		return r.cells[i], nil
	}
	known := r.AttrNames()
	return sandbox.Value{}, fmt.Errorf("%s has no column %q%s (it has %s)", r.table.File, name, fault.Suggest(name, known), strings.Join(known, ", "))
}
