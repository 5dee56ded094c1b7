//go:build slow

package server

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench/browsertest"
)

const volley = `spells = table("spells", "spells.csv", "The spells.")
def volley():
    return {"total": sum([spell.damage for spell in spells])}
experiment(volley)
`

func TestBrowserEditsATableAsAGrid(t *testing.T) {
	p := open(t, folder(t, "volley.star", volley, "spells.csv", "name;damage\nDart;100\n\"Fire; ball\";20\n"), "trials=1&file=spells.csv")
	p.Retype("cell:1:1", "300")
	contains(t, p.Text("#results"), "320")
	p.Paste("cell:3:0", "Ray\t3\r\n\"Two\nlines\"\t4\r\n")
	contains(t, p.Text("#results"), "327")
	p.Click(`[aria-label="Remove row 2"]`)
	p.Retype("cell:2:0", "Dart")
	contains(t, p.Text("#file-problems"), "Dart")
	p.Press("s")
	p.Click("#as-text")
	contains(t, p.Value("text"), "name;damage\nDart;300\nDarts;3\n")
	p.Click("#as-text")

	// A variant sets just its cells, until it needs rows of its own.
	p.Click("#new-variant")
	p.Retype("cell:1:1", "500")
	contains(t, p.Text("#results"), "307", "507")
	p.Paste("cell:4:0", "Storm\t1000")
	contains(t, p.Text("#results")+p.Text("#panes"), "307", "1507", "spells-2.csv")
	if p.Choose("editing", ""); p.Value("cell:1:1") != "300" || p.Value("cell:4:0") != "" {
		t.Error("the variant changed the rules' table")
	}
}

func TestBrowserReadsBackAnyTableThatItWrites(t *testing.T) {
	p, random := open(t, "", "tab=odds"), rand.New(rand.NewPCG(3, 4))
	parts := []string{"", "a", " ", ",", ";", "\t", `"`, "\n", "é"}
	for range 100 {
		rows := [][]string{{"name", "damage"}}
		for range random.IntN(4) {
			cell := func() string { return parts[random.IntN(9)] + parts[random.IntN(9)] + parts[random.IntN(9)] }
			rows = append(rows, []string{cell(), cell()})
		}
		var lines []string
		for _, row := range rows {
			lines = append(lines, fmt.Sprintf("[%q, %q]", row[0], row[1]))
		}
		got := browsertest.Evaluate[[][]string](p, `import("./csv.js").then(({ gridOf, textOf }) =>
			gridOf("a.csv", { text: textOf({ mark: "", separator: %q, rows: [%s] }) }).rows)`, parts[3+random.IntN(3)], strings.Join(lines, ","))
		if !reflect.DeepEqual(got, rows) {
			t.Fatalf("%q is read back as %q", rows, got)
		}
	}
}
