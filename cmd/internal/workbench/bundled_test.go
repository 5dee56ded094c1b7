//go:build slow

package workbench

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/studies"
)

func TestEveryBundledStudyIsServed(t *testing.T) {
	// The page also plays a study as it is written, so the arena's are served from copies that
	// practise less.
	folder, arena := t.TempDir(), studies.ArenaFiles()
	maps.Copy(arena, studies.ArenaStudies())
	for name, text := range arena {
		text = bytes.ReplaceAll(text, []byte("practice: 0.1"), []byte("practice: 0.01"))
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range scenarios.Bundled() {
		path := name
		if arena[name+".yaml"] != nil {
			path = filepath.Join(folder, name+".yaml")
		}
		p := open(t, path)
		contains(t, p.last("trials=5&yardstick.practice=0.01").HTML, "<svg")
		contains(t, p.download("study", ""), " "+name+"-workbench.yaml")
	}
}

func TestEveryExampleOpensAndItsSuggestionChangesIt(t *testing.T) {
	for _, e := range examples {
		p := open(t, "")
		p.step(Request{Example: e.name})
		address := "trials=30&" + p.work.Address
		if e.name == "arena" {
			address += "&yardstick.practice=0.01&yardstick.policy=good"
		}
		before := p.last(address)
		if before.Advice == nil {
			t.Fatalf("%s has no advice, and the mistakes %+v", e.name, before.Problems)
		}
		after := p.last(apply(address, before.Advice.Actions[0]))
		if after.Advice == nil || after.HTML == before.HTML {
			t.Fatalf("%s: the suggestion has no advice or no effect, and the mistakes %+v", e.name, after.Problems)
		}
		contains(t, before.Advice.Hint, said[e.name][0])
		contains(t, after.Advice.Hint, said[e.name][1], e.next)
	}
}

// said holds a part of each example's advice, before its suggestion is taken and after.
var said = map[string][2]string{
	"five-systems": {"is flat", "rises"},
	"blood-magic":  {"bleeds for up to", "never bleeds"},
	"arena":        {"comes through", "comes through"},
	"long-chains":  {"a length of 3", "a length of 4"}, // 2 × 4³ × 31.9% is more than 2 × 5³ × 16.3%
	"tuning":       {"Not every target holds", "meet every target"},
	"teacher":      {"is the quickest", "is the quickest"},
	"odds":         {"`3d6` averages 10.5", "`d20 + 3` averages 13.5"},
}
