package spelllists

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/spellcurve/spellcurve/scenarios/playtest"
)

const cleanCatalog = "name,level,school,signature\nÉclair,3,evo,yes\n\"Kindle, Greater\",1,tra/fir,\n"

func TestCatalogsAsSpreadsheetsSaveThem(t *testing.T) {
	const transmutation, evocation, fire = 1 << 1, 1 << 6, 1 << 8
	want := &catalogFile{spells: catalog{1: {{"Kindle, Greater", transmutation | fire, false}}, 3: {{"Éclair", evocation, true}}}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanCatalog)
	for name, text := range map[string]string{
		"clean":            cleanCatalog,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(cleanCatalog, "\n", "\r\n"),
		"old line ends":    strings.ReplaceAll(cleanCatalog, "\n", "\r"),
		"UTF-16":           utf16,
		"title, semicolon": "My \"best\" spells, v2;;;\n;;;\nNotes; School ;LEVEL;Name;Signature\n;;;\n\"a\nb\";Evocation;3rd;Éclair;X\n\n;Alteration, Fire Element;01;Kindle, Greater\n",
		"tabs, two rows":   "Spell\tLevel\tPage\tSchool\tSignature\nÉclair\t3.0\t\tEVO\tTRUE\nKindle, Greater\t1\t\ttra\nkindle,  greater\t1\t9\tFire\tno",
	} {
		if got, err := parseCatalog("spells.csv", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestCatalogsAsFifthEditionListsWriteThem(t *testing.T) {
	file, err := parseCatalog("spells.csv", []byte("name,level,school\nSpark,0,Evocation\nGlow,Cantrip,Evocation\nDart,Level 1,Evocation\n"+
		"Ward,1st-level,Abjuration (ritual)\nVeil,2nd level,Illusion\nBolt,3,Evocation\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got := [4]int{file.cantrips, len(file.spells[1]), len(file.spells[2]), len(file.spells[3])}; got != [4]int{2, 2, 1, 1} {
		t.Errorf("spells by level from 0: %v", got)
	}
}

func TestCatalogMistakesComeAllAtOnceWithTheirLines(t *testing.T) {
	const header = "name,level,school,signature\n"
	for text, wants := range map[string][]string{
		"Title\n" + header + "A,11,evokation\n\n,1,evo,perhaps\nB,1,evo\nb,1,evo\nC\"s,1,evo\nD\x1b,1,\n": {
			`x.csv:3: the level is "11"`, `x.csv:3: "evokation" is not a school`, `did you mean "Evocation"?`, "x.csv:5: the spell has no name",
			`x.csv:5: signature is "perhaps"`, `x.csv:7: "b" is already listed`, "x.csv:8: a quotation mark", "control character", "x.csv:9: the spell has no school",
		},
		header + "\xc9clair,3,evo\n":                                 {"x.csv:2: this is not UTF-8"},
		header + "\"A,1,evo\nB,1,evo\n":                              {"x.csv:2: a quotation mark"},
		"name,school\nA,evo\n":                                       {`x.csv:1: there is no column called level; the headers found are "name", "school"`},
		"My spells\ntitle;level;school_of_magic\nBolt;3;Evocation\n": {`x.csv:2: there is no column called name or school; the headers found are "title", "level", "school_of_magic"`},
		"Zauber,Grad,Schule\nBlitz,3,evo\n":                          {`called name or level or school; the headers found are "Zauber", "Grad", "Schule"`},
		header + "A,1.5,evo\nB,level,evo\nC,1-2,evo\nD,-1,evo\n":     {`"1.5"`, `"level"`, `"1-2"`, `"-1"`},
		"name,level,school,Level\nA,1,evo,2\n":                       {`x.csv:1: two columns are called "level"`},
		header:                                                       {"no spells"},
		header + strings.Repeat("A,11,evo\n", 500):                   {"stopped after 100 mistakes"},
		header + strings.Repeat("a,0\n", maxCatalogRows+1):           {"more than 200000 rows"},
		strings.Repeat(" ", maxCatalogBytes+1):                       {"the limit is 16 MB"},
	} {
		_, err := parseCatalog("x.csv", []byte(text))
		for _, want := range wants {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("for %.40q the error is %.900v, want it to say %s", text, err, want)
			}
		}
	}
}

func FuzzCatalog(f *testing.F) {
	for _, seed := range []string{cleanCatalog, "\xff\xfen\x00", "t\nname;level;school\n\"a\nb\";1st;Air\n", ""} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := parseCatalog("x.csv", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "x.csv:") {
				t.Errorf("%v does not say where", err)
			}
			return
		}
		for level := range file.spells {
			for _, s := range file.spells[level] {
				if level == 0 || s.name == "" || !utf8.ValidString(s.name) || s.schools == 0 {
					t.Errorf("accepted %+v at level %d", s, level)
				}
			}
		}
	})
}

func BenchmarkBuildFromTenThousandSpells(b *testing.B) {
	text := []byte("name,level,school\n")
	for i := range 10_000 {
		text = fmt.Appendf(text, "Spell %d,%d,%s\n", i, i/12%9+1, allSchools()[i%12].code)
	}
	path := filepath.Join(b.TempDir(), "large.csv")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		b.Fatal(err)
	}
	playtest.Speed(b, System(), "build", "level=20; catalog="+path)
}
