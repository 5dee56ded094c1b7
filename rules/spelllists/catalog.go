package spelllists

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/spreadsheet"
)

// The limits on a catalog file.
const (
	maxCatalogBytes = 16 << 20
	maxCatalogRows  = 200_000
	maxNameLength   = 200 // characters
	maxMistakes     = 100 // that are listed
)

// A catalog holds the spells that there are to learn, by level.
type catalog [levels + 1][]spell

type spell struct {
	name      string
	schools   schools
	signature bool
}

// A catalogFile is a catalog, and the count of the rows that it leaves out.
type catalogFile struct {
	spells   catalog
	cantrips int
}

func readCatalog(k *rules.Knobs) *catalog {
	file, given := rules.FromFile(k, rules.Knob{
		Name: "catalog", Default: "placeholders", Origin: rules.Assumed,
		Meaning: "A CSV file of spells, with the columns name, level, school and, if wanted, signature.",
	}, parseCatalog)
	each := k.Whole(rules.Knob{
		Name: "placeholders", Default: "4", Max: 100, Origin: rules.Assumed, Plausible: []string{"2", "8"},
		Meaning: "Spells of each school and level when no catalog is given, since the text's tables are lost.",
	})
	if given {
		if file.cantrips > 0 {
			k.Note("the catalog's cantrips (%d) are left out, since these rules begin at spell level 1", file.cantrips)
		}
		return &file.spells
	}
	spells := &catalog{}
	for level := 1; level <= levels; level++ {
		for i, s := range allSchools() {
			for n := range each {
				spells[level] = append(spells[level], spell{name: s.name + " " + strconv.Itoa(level) + "." + strconv.Itoa(n+1), schools: 1 << i})
			}
		}
	}
	return spells
}

// parseCatalog reads a catalog as a spreadsheet saves it. Its error joins the
// mistakes of every row, each with its line.
func parseCatalog(file string, data []byte) (*catalogFile, error) {
	if len(data) > maxCatalogBytes {
		return nil, fmt.Errorf("%s: the catalog has %d bytes; the limit is %d MB", file, len(data), maxCatalogBytes>>20)
	}
	text, err := spreadsheet.Decode(file, data)
	if err != nil {
		return nil, err
	}
	s, err := findHeader(file, text)
	if err != nil {
		return nil, err
	}
	s.readRows()
	if len(s.mistakes) == 0 && len(s.places) == 0 {
		s.mistake(s.header.Line, errors.New("there are no spells of level 1 or higher under this header"))
	}
	return &s.catalogFile, errors.Join(s.mistakes...)
}

// A sheet is a catalog being read.
type sheet struct {
	file   string
	header spreadsheet.Header

	name, level, school, signature int // columns; -1 if absent

	catalogFile
	places   map[entry]int // in spells
	mistakes []error
}

// An entry identifies a spell. Rows that share one list it under several schools.
type entry struct {
	name  string
	level int
}

// findHeader finds the first line that names the columns, and so the separator.
// Failing that, its error describes the line that came nearest.
func findHeader(file, text string) (*sheet, error) {
	var (
		nearest []string
		missing = []string{"name", "level", "school"}
		where   = file
	)
	for header := range spreadsheet.Headers(text) {
		cells := header.Cells
		s := &sheet{
			file: file, header: header, places: map[entry]int{},
			name: column(cells, "name", "spell_name", "spell"), level: column(cells, "level", "spell_level", "lvl"),
			school: column(cells, "school", "schools"), signature: column(cells, "signature", "signature_spell"),
		}
		switch lacks := s.missingColumns(); {
		case len(lacks) == 0:
			s.refuseRepeats(cells)
			return s, nil
		case len(lacks) < len(missing) || len(lacks) == len(missing) && len(nearest) < min(len(cells), 2):
			nearest, missing, where = cells, lacks, fmt.Sprintf("%s:%d", file, header.Line)
		}
	}
	if nearest == nil {
		return nil, fmt.Errorf("%s: found no header in the first %d lines; it needs a row with the columns name, level and school", file, spreadsheet.MaxTitleLines)
	}
	const mostListed = 40
	var found []string
	for _, cell := range nearest[:min(len(nearest), mostListed)] {
		found = append(found, fmt.Sprintf("%.40q", cell))
	}
	return nil, fmt.Errorf("%s: there is no column called %s; the headers found are %s; a catalog needs name, level and school",
		where, strings.Join(missing, " or "), strings.Join(found, ", "))
}

func (s *sheet) missingColumns() (titles []string) {
	for i, place := range []int{s.name, s.level, s.school} {
		if place < 0 {
			titles = append(titles, []string{"name", "level", "school"}[i])
		}
	}
	return titles
}

// column returns the place of the first of some titles that a header has, or -1.
func column(header []string, titles ...string) int {
	for _, title := range titles {
		if i := slices.IndexFunc(header, func(cell string) bool { return rules.Fold(cell) == title }); i >= 0 {
			return i
		}
	}
	return -1
}

func (s *sheet) refuseRepeats(header []string) {
	for _, i := range []int{s.name, s.level, s.school, s.signature} {
		if i >= 0 && column(header[i+1:], rules.Fold(header[i])) >= 0 {
			s.mistake(s.header.Line, fmt.Errorf("two columns are called %q; rename one", header[i]))
		}
	}
}

// mistake notes an error on a line.
func (s *sheet) mistake(line int, err error) {
	s.mistakes = append(s.mistakes, fmt.Errorf("%s:%d: %w", s.file, line, err))
}

func (s *sheet) readRows() {
	rows := 0
	for row, err := range s.header.Rows() {
		rows++
		switch {
		case rows > maxCatalogRows:
			s.mistake(s.header.Line, fmt.Errorf("more than %d rows follow, which is the limit", maxCatalogRows))
			return
		case len(s.mistakes) >= maxMistakes:
			s.mistakes = append(s.mistakes, fmt.Errorf("%s: stopped after %d mistakes", s.file, len(s.mistakes)))
			return
		case err != nil:
			s.mistake(row.Line, err)
		default:
			for _, err := range s.readRow(row.Cell) {
				s.mistake(row.Line, err)
			}
		}
	}
}

// readRow adds a row's spell, or returns all that is wrong with it.
func (s *sheet) readRow(cell func(column int) string) []error {
	name := cell(s.name)
	level, badLevel := parseLevel(cell(s.level))
	if level == 0 && badLevel == nil {
		s.cantrips++
		return nil
	}
	set, badSchool := parseSchools(ritualTag.ReplaceAllString(cell(s.school), ""))
	if set == 0 && badSchool == nil {
		badSchool = errors.New("the spell has no school")
	}
	signature, badSignature := parseMark(cell(s.signature))
	if errs := slices.DeleteFunc([]error{checkName(name), badLevel, badSchool, badSignature}, func(err error) bool { return err == nil }); len(errs) > 0 {
		return errs
	}
	key := entry{strings.ToLower(name), level}
	place, listed := s.places[key]
	if !listed {
		s.places[key] = len(s.spells[level])
		s.spells[level] = append(s.spells[level], spell{name, set, signature})
		return nil
	}
	same := &s.spells[level][place]
	if same.schools&set != 0 {
		return []error{fmt.Errorf("%q is already listed at level %d under %s; remove one of the rows", name, level, same.schools&set)}
	}
	same.schools |= set
	same.signature = same.signature || signature
	return nil
}

func checkName(name string) error {
	switch {
	case name == "":
		return errors.New("the spell has no name")
	case utf8.RuneCountInString(name) > maxNameLength:
		return fmt.Errorf("the name is longer than %d characters, which is the limit", maxNameLength)
	case strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the name %q has a control character; remove it", name)
	}
	return nil
}

var (
	writtenLevel = regexp.MustCompile(`(?i)^(?:(?:level|lvl|lv|l)[ .:_-]*)?(\d+)(?:[.,]0+|st|nd|rd|th)?(?:[ _-]*(?:level|lvl))?$`)
	cantripLevel = regexp.MustCompile(`(?i)^(?:0 ?\(cantrip\)|cantrips?(?: ?\(0\))?)$`)
	ritualTag    = regexp.MustCompile(`(?i)\(ritual\)`)
)

// parseLevel reads a spell level written as 3, 03, 3.0, 3rd, 3rd-level or Level 3.
// That of a cantrip is 0.
func parseLevel(text string) (int, error) {
	if cantripLevel.MatchString(text) {
		return 0, nil
	}
	if match := writtenLevel.FindStringSubmatch(strings.TrimSpace(ritualTag.ReplaceAllString(text, ""))); match != nil {
		if level, err := strconv.Atoi(match[1]); err == nil && level <= levels {
			return level, nil
		}
	}
	return 0, fmt.Errorf("the level is %.40q; it must be a whole number from 1 to %d, or cantrip", text, levels)
}

// parseMark reads a cell of the signature column.
func parseMark(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "yes", "y", "true", "x", "1", "signature":
		return true, nil
	case "", "no", "n", "false", "0", "-":
		return false, nil
	}
	return false, fmt.Errorf("signature is %.40q; write yes, or no, or leave it empty", text)
}
