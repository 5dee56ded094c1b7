package scenarios

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/study"
)

// planted holds small scripted systems with known answers, by file name.
type planted map[string]string

// caster writes a system whose casts are a Starlark list in the stage, s.
func caster(title, casts string, knobs ...string) string {
	return fmt.Sprintf("system(%q)\n%s\ndef prepare(caster):\n    s = caster.stage\n    return %s\ncareer(prepare)\n", title, strings.Join(knobs, "\n"), casts)
}

// steady writes a system with one free cast, which works four times in five.
func steady(title, size string, knobs ...string) string {
	return caster(title, "[cast("+size+`, dice = "d10", at_least = 3)]`, knobs...)
}

// lab opens a study file's text, with the planted systems beside it.
func (p planted) lab(t *testing.T, text string, workers int) *Lab {
	t.Helper()
	s, err := study.Parse("house.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return Open(s, Options{Workers: workers, Read: func(path string) ([]byte, error) {
		if script, ok := p[path]; ok {
			return []byte(script), nil
		}
		return nil, fs.ErrNotExist
	}})
}

func wantMentions(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from:\n%s", part, got)
		}
	}
}
