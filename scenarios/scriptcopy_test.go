package scenarios

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/study"
)

func TestAVariantPlaysAChangedCopyOfAScript(t *testing.T) {
	const bolt = "bonus = knob('bonus', 0, '')\ndef hit():\n    return {'damage': roll('d4') + bonus}\nexperiment(hit)\n"
	files := map[string]string{
		"bolt.star":  bolt,
		"copy.star":  strings.Replace(bolt, "d4", "d6", 1),
		"other.star": strings.ReplaceAll(bolt, "hit", "miss"),
	}
	lab := func(script string) *Lab {
		s, err := study.Parse("house.yaml", []byte("engine: exact\nexperiments: [bolt.star/hit]\nset: {bolt.bonus: 1}\n"+
			"variants: {big: {bolt.script: "+script+"}}"))
		return Open(s, Options{Read: func(path string) ([]byte, error) { return []byte(files[path]), nil }}, err)
	}
	r, err := lab("copy.star").Do(t.Context(), Run)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{3.5, 4.5} {
		if got := r.Runs[0].Cases[i].Rows[0].Summary.Mean; got != want {
			t.Errorf("case %d has a mean of %g, want %g", i, got, want)
		}
	}
	if _, err := lab("other.star").Do(t.Context(), Run); !strings.Contains(fmt.Sprint(err), "does not extend") {
		t.Errorf("a script with other experiments gave the error %v", err)
	}
}
