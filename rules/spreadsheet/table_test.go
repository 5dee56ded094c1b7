package spreadsheet

import (
	"reflect"
	"strings"
	"testing"
)

func cellsOf(t *Table) (rows []map[string]string) {
	for _, row := range t.Rows {
		cells := map[string]string{}
		for i, key := range t.Keys {
			if key != "" {
				cells[key] = row.Cells[i]
			}
		}
		rows = append(rows, cells)
	}
	return rows
}

func TestATableIsTheSameHoweverItWasSaved(t *testing.T) {
	want := []map[string]string{
		{"name": "Mage's Sword", "hit_points": "1.5", "damage": "max(1, d6)"},
		{"name": "Éclair", "hit_points": "2", "damage": ""},
	}
	for name, text := range map[string]string{
		"plain":          "Name,Hit points,Damage\nMage's Sword,1.5,\"max(1, d6)\"\nÉclair,2,\n",
		"windows":        "\ufeffName,Hit points,Damage\r\nMage's Sword,1.5,\"max(1, d6)\"\r\nÉclair,2",
		"continental":    "sep=;\nName;Hit points;Damage\nMage's Sword;1,5;max(1, d6)\nÉclair;2;\n",
		"tabs":           "NAME\thit-points\tDamage \n Mage's  Sword\t1.5\tmax(1, d6)\nE\u0301clair\t２\t\n",
		"titles":         "My spells,,,\nDraft 3, by me,,\n,,,\n,Name,Hit points,Damage\n,Mage's Sword,1.5,\"max(1, d6)\"\n,,,\n,Éclair,2,\n",
		"another title":  "My spells\n\nSpell,Hit points,Damage\nMage's Sword,1.5,\"max(1, d6)\"\nÉclair,2,\n",
		"name not first": "Hit points,Name,Damage\n1.5,Mage's Sword,\"max(1, d6)\"\nHit points,Name,Damage\n2,Éclair,\n",
	} {
		table, err := ReadTable("x.csv", []byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := cellsOf(table); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestMistakesAreNamedByRowAndColumn(t *testing.T) {
	for text, wants := range map[string][]string{
		"":                                  {"found no header"},
		"Name,Level\n":                      {"x.csv:1:1: there are no rows"},
		"Name,Level\nCaf\xe9,1":             {"x.csv:2: this is not UTF-8"},
		"Name,Level,level\na,1,2":           {`x.csv:1:3: two columns are called "level"`},
		"Name,Level\nIce Bolt,1\nice-bolt,": {`x.csv:3:1: "ice-bolt" is already the name of the row on line 2`},
		"Name,Damage\na,max(1, d6)\n,3":     {`x.csv:2:3: "d6)" is under no title`, "x.csv:3:1: this row needs a name"},
		"Name;Cost\na;1.000\nb;50%\nc;#REF!": {
			`x.csv:2:2: row "a", column "Cost": 1.000 could be read in two ways`, `row "b", column "Cost": 50%`, "spreadsheet's error",
		},
		"Name,Level\na\"b,1": {"x.csv:2:1: a quotation mark"},
	} {
		_, err := ReadTable("x.csv", []byte(text))
		for _, want := range wants {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("for %q the error is %v, want it to say %s", text, err, want)
			}
		}
	}
}

func FuzzReadTable(f *testing.F) {
	f.Add([]byte("Title\nName;Level\na;1,5\n\"b\n\";\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := ReadTable("x.csv", data)
		if err != nil {
			return
		}
		for _, row := range table.Rows {
			if len(row.Cells) != len(table.Keys) || Key(row.Cells[table.Names]) == "" {
				t.Errorf("the row %q does not fit the columns %q", row.Cells, table.Keys)
			}
		}
	})
}
