package scenarios

import (
	"math"
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func spellbook() planted {
	return planted{
		"book.star": `
spells = table("spells", "spells.csv", "What each does.", formulas = {"damage": ["size"]})
def blast():
    total = 0
    for row in spells:
        deal = row.damage  # held across a roll
        if deal != None and (row.save == None or roll("d2") == 1):
            total += deal(2) * row.targets
    return {"dealt": total}
def pick():
    row = choose("spell", spells)
    return {"targets": row.targets, "spell": row.name}
experiment(blast)
experiment(pick, best = "targets")
`,
		"spells.csv": "Name,Damage,Targets,Save\nMagic Missile,(size)d4,1,\nFireball,size + 8,4,half\nLight,,0,\n",
		"other.csv":  "Name;Damage;Targets;Save\nZap;size;1,5;\n",
		"broken.csv": "Name,Damage,Targets,Save\nZap,sise,1,\nZip,2d,1,\n",
		"odd.csv":    "Name,Damage,Targets,Save\nZap,1,1,\nZip,1,,\n",
	}
}

// solved returns the first run of a study under the exact engine.
func (p planted) solved(t *testing.T, text string) *result.Run {
	t.Helper()
	r, err := p.lab(t, "engine: exact\n"+text, 2).Do(t.Context(), Run)
	if err != nil {
		t.Fatal(err)
	}
	return &r.Runs[0]
}

func (p planted) refusal(t *testing.T, text string) string {
	t.Helper()
	_, err := p.lab(t, text, 2).Do(t.Context(), Run)
	if err == nil {
		t.Fatalf("no error for %s", text)
	}
	return err.Error()
}

func wantSolved(t *testing.T, c *result.Case, metric string, want float64) {
	t.Helper()
	if row := c.Row(0, metric); row == nil || row.Summary == nil || math.Abs(row.Summary.Mean-want) > 1e-6 {
		t.Errorf("%v %s: %s is %+v, want %g", c.At, c.Variant, metric, row, want)
	}
}

func TestEachCellOfATableIsAKnob(t *testing.T) {
	t.Parallel()
	run := spellbook().solved(t, `experiments: [{run: book.star/blast}]
variants:
  harder: {spells.fireball.damage: size d6}
  surer: {spells.fireball.save: none}
  wider: {spells.Magic Missile.targets: 1.5}
  lit: {spells.light.damage: 1, spells.light.targets: 2}
  replaced: {spells: other.csv}
  both: {spells: other.csv, spells.zap.targets: 5}
`)
	for i, want := range []float64{25, 19, 45, 27.5, 27, 3, 10} {
		wantSolved(t, &run.Cases[i], "dealt", want)
	}
}

func TestATablesMistakesNameTheRowAndColumn(t *testing.T) {
	t.Parallel()
	const blast = "experiments: [{run: book.star/blast}]\n"
	wantMentions(t, spellbook().refusal(t, blast+"set: {spells: broken.csv}"),
		`broken.csv:2:2: row "Zap", column "Damage"`, `did you mean "size"`, `broken.csv:3:2: row "Zip"`)
	wantMentions(t, spellbook().refusal(t, blast+"set: {spells: odd.csv}"), `odd.csv:3:3: row "Zip", column "Targets": the cell is empty`)
	wantMentions(t, spellbook().refusal(t, blast+"set: {spells.firebal.save: none}"), `did you mean "spells.fireball.save"`)
}

func TestAMetricOfTextsGivesTheChanceOfEach(t *testing.T) {
	t.Parallel()
	p := spellbook()
	wantSolved(t, &p.solved(t, "experiments: [{run: book.star/pick}]").Cases[0], "spell.Fireball", 1)
	const study = "experiments: [{run: grades.star/f}]"
	for _, body := range []string{
		`return {"grade": "good hit" if roll("d4") == 1 else "miss"}`,
		`return {"grade": grade(roll("d4"))}`,
		`return {"grade": BANDS[roll("d4") > 1][1]}`,
		`return {"grade": {1: "good hit"}.get(roll("d4"), "miss")}`,
		"face = roll('d4')\n    for top, name in BANDS:\n        if face <= top:\n            return {'grade': name, 'top': top}",
	} {
		p["grades.star"] = `BANDS = [(1, "good hit"), (4, "miss")]
def grade(face):
    result = "miss"
    if face == 1:
        result = "good hit"
    return result
def f():
    ` + body + "\nexperiment(f)"
		c := &p.solved(t, study).Cases[0]
		wantSolved(t, c, "grade.good hit", 0.25)
		wantSolved(t, c, "grade.miss", 0.75)
	}
	const made = "def f():\n    return {'hits': '%d hits' % roll('d2')}\n"
	p["grades.star"] = made + "experiment(f)"
	wantMentions(t, p.refusal(t, study), `outcomes = {"hits": [`)
	p["grades.star"] = made + "experiment(f, outcomes = {'hits': ['1 hits', '2 hits']})"
	wantSolved(t, &p.solved(t, study).Cases[0], "hits.2 hits", 0.5)
}
