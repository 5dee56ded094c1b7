package workbench

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spellcurve/spellcurve/reports"
)

// zipOf packs files, given as names and contents in turn.
func zipOf(files ...string) map[string][]byte {
	var list []reports.File
	for pair := range slices.Chunk(files, 2) {
		list = append(list, reports.File{Name: pair[0], Data: []byte(pair[1])})
	}
	data, _ := zipped(list, "")
	return map[string][]byte{"files.zip": data}
}

// rezipped changes or adds a file in an archive as a zip program would, keeping every comment.
func rezipped(t *testing.T, archive []byte, name string, change func(string) string) map[string][]byte {
	t.Helper()
	r, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	var (
		out bytes.Buffer
		old []byte
	)
	w, header := zip.NewWriter(&out), &zip.FileHeader{Name: name, Modified: time.Now()}
	for _, entry := range r.File {
		if entry.Name != name {
			_ = w.Copy(entry)
			continue
		}
		file, _ := entry.Open()
		old, _ = io.ReadAll(file)
		header.Comment = entry.Comment
	}
	file, _ := w.CreateHeader(header)
	_, _ = io.WriteString(file, change(string(old)))
	_ = w.Close()
	return map[string][]byte{"work.zip": out.Bytes()}
}

func TestChangesInsideAZipOfWorkAreOpened(t *testing.T) {
	p := open(t, folder(t, "house.yaml", "trials: 5\nsystems: [sparks.star]\nset: {yardstick.stages: 1}\n", "sparks.star", sparks))
	const address = "sparks.size=4"
	released, err := os.ReadFile("testdata/released-work.zip") // of the same work; never make it again
	if err != nil {
		t.Fatal(err)
	}
	replacing := func(old, text string) func(string) string {
		return func(file string) string { return strings.Replace(file, old, text, 1) }
	}
	for _, archive := range [][]byte{[]byte(p.download("work", address)), released} {
		other := open(t, "")
		if other.step(Request{Open: map[string][]byte{"work.zip": archive}}); other.work.Address != address || len(other.work.Files) != 2 {
			t.Errorf("unchanged, it opens as %+v", other.work)
		}
		for _, c := range []struct {
			name   string
			change func(string) string
			want   string // 8 casts a day
		}{
			{"sparks.star", replacing("cast(size)", "cast(size + 5)"), ">72<"},
			{"house-workbench.yaml", replacing("size: 4", "size: 7"), ">56<"},
			{"embers.star", replacing("", strings.Replace(sparks, "Sparks", "Embers", 1)), "Embers"},
		} {
			other.step(Request{Open: rezipped(t, archive, c.name, c.change)})
			contains(t, other.last(other.work.Address).HTML, c.want)
		}
	}
}

func TestOurZipsAreDatedAndMarkedAsUTF8(t *testing.T) {
	data := zipOf("a.csv", "")["files.zip"]
	r, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if entry := r.File[0]; time.Since(entry.Modified) > time.Hour || entry.Flags&0x800 == 0 {
		t.Errorf("the entry is %+v", entry.FileHeader)
	}
}

func TestZipsAsPeopleMakeThemOpenTheRightFiles(t *testing.T) {
	const study = "systems: [rules/Éclair.star]\n"
	for name, chosen := range map[string]map[string][]byte{
		"backslashes": zipOf(`game\house.yaml`, study, `game\rules\Éclair.star`, sparks),
		"workflows":   zipOf("house.yaml", study, "rules/Éclair.star", sparks, ".github/workflows/continuous.yml", "on: push", "__MACOSX/house.yaml", ""),
		"a readme":    zipOf("house.yaml", study, "rules/Éclair.star", sparks, "README.txt", "Read me"),
		"letter case": zipOf("house.yaml", study, "Rules/éCLAIR.STAR", sparks),
		"a Mac's É":   zipOf("house.yaml", study, "rules/E\u0301clair.star", sparks),
		"DOS's É":     zipOf("house.yaml", study, "rules/\x90clair.star", sparks),
	} {
		p := open(t, "")
		p.step(Request{Open: chosen})
		if got := slices.Sorted(maps.Keys(p.work.Files)); p.work.Study != "house.yaml" || !slices.Equal(got, []string{"house.yaml", "rules/Éclair.star"}) {
			t.Errorf("%s: the study is %q, among %q", name, p.work.Study, got)
		}
	}
	p := open(t, "")
	if p.step(Request{Open: zipOf("a.yaml", "trials: 5", "mkdocs-settings.yml", "site_name: x")}); p.work.Study != "a.yaml" {
		t.Errorf("the study is %q", p.work.Study)
	}
	p = open(t, "")
	if p.step(Request{Open: zipOf("sparks.star", sparks, "README.txt", "Read me")}); strings.Contains(p.work.Address, "README") {
		t.Errorf("the address is %s", p.work.Address)
	}
}

func TestAScriptInWindows1252IsReadAndSaysSo(t *testing.T) {
	p := open(t, "")
	p.work.Address = "systems=classic&trials=2&yardstick.stages=1"
	s := p.step(Request{Open: map[string][]byte{"cafe.star": []byte(strings.Replace(sparks, "Sparks", "Caf\xe9", 1))}})
	contains(t, s.Notice, "not UTF-8")
	contains(t, p.last(p.work.Address).HTML, "Café")
}

func FuzzOpen(f *testing.F) {
	f.Add(zipOf("a/house.yaml", "systems: [../b.star]", "b.star", sparks, "c.txt", "")["files.zip"])
	released, _ := os.ReadFile("testdata/released-work.zip")
	f.Add(released)
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := (Work{}).open(map[string][]byte{"a.zip": data}); err == nil && s.Work == nil && len(s.Files) == 0 {
			t.Error("nothing was opened, and there is no error")
		}
	})
}
