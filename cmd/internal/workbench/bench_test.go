package workbench

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/sim/result"
)

// sparks is a script whose Day is 8 times its knob: a day has room for 8 casts.
const sparks = `system("Sparks")
size = knob("size", 2, "Size of a spark.", min = 1, max = 9)

def prepare(caster):
    return [cast(size)]

career(prepare)
`

// folder writes files, given as names and contents in turn, and returns the first's path.
func folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		save(t, filepath.Join(dir, files[i]), files[i+1])
	}
	return filepath.Join(dir, files[0])
}

func save(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// A page stands for the browser: it has some work, and a bench to ask.
type page struct {
	testing.TB
	bench Bench
	work  Work
}

func open(t testing.TB, study string) *page {
	t.Helper()
	work, err := Gather(study, scenarios.ReadFromDisk)
	if err != nil {
		t.Fatal(err)
	}
	return &page{TB: t, work: work}
}

func (p *page) ask(address, download string) []frame {
	p.work.Address = address
	return p.send(Request{Download: download})
}

// step takes the work that a request leads to.
func (p *page) step(r Request) step {
	p.Helper()
	f := p.send(r)[0]
	if f.Step == nil {
		p.Fatalf("%+v", f.Problems)
	}
	p.work = *cmp.Or(f.Step.Work, &p.work)
	for name, file := range f.Step.Files {
		delete(p.work.Files, name)
		p.work = p.work.adding(name, file.bytes())
	}
	if f.Step.Set != nil {
		p.work.Address = apply(p.work.Address, action{Set: f.Step.Set})
	}
	return *f.Step
}

func (p *page) send(r Request) (frames []frame) {
	r.Work = p.work
	request, _ := json.Marshal(r)
	p.bench.Answer(p.Context(), request, func(line []byte) {
		var f frame
		if err := json.Unmarshal(line, &f); err != nil {
			p.Error(err)
		}
		frames = append(frames, f)
	})
	return frames
}

// form returns the form of an address, without a run.
func (p *page) form(address string) *form {
	p.Helper()
	p.work.Address = address
	v := p.work.view()
	if v.stopped != nil {
		p.Fatal(v.stopped)
	}
	return v.form()
}

// drawn returns the frames of an address that show results or mistakes.
func (p *page) drawn(address string) []frame {
	return seq.Filter(p.ask(address, ""), func(f frame) bool { return f.HTML != "" || f.Problems != nil })
}

func (p *page) last(address string) frame {
	frames := p.drawn(address)
	return frames[len(frames)-1]
}

// download returns a file that must arrive.
func (p *page) download(name, address string) string {
	p.Helper()
	frames := p.ask(address, name)
	last := frames[len(frames)-1]
	if last.File == nil {
		p.Fatalf("%s of %q: %v", name, address, last.Problems)
	}
	return string(last.File.Data)
}

// printed returns what the command in a downloaded study's heading prints.
func printed(t testing.TB, path string, format reports.Format) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenarios.LoadStudy(path, scenarios.ReadFromDisk)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	_, command, _ := strings.Cut(string(text), "spellcurve ")
	r, err := order{study: s, command: result.Command(strings.Fields(command)[0])}.do(t.Context(), scenarios.Options{Workers: 1})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	var out strings.Builder
	if err := reports.Print(&out, r, format, reports.Terminal{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %.600q", part, text)
		}
	}
}
