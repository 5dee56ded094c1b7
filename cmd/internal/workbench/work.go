package workbench

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/studies"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// Work is all that a user has on the page.
type Work struct {
	// Study is the path of a study or a script among the files, or empty for the
	// default comparison.
	Study string `json:"study"`
	// Files holds studies, scripts, catalogs and fonts, by their paths from the
	// study's folder, with forward slashes. A path that the study gives in full stays so.
	Files map[string]File `json:"files"`
	// Address is the query of the page's address: what is on show, and the edits.
	Address string `json:"address"`
}

// A File holds text, or else bytes that are not UTF-8.
type File struct {
	Text string `json:"text"`
	Data []byte `json:"data,omitempty"`
}

func newFile(data []byte) File {
	if utf8.Valid(data) {
		return File{Text: string(data)}
	}
	return File{Data: data}
}

func (f File) bytes() []byte {
	if f.Data != nil {
		return f.Data
	}
	return []byte(f.Text)
}

// Gather returns the work that a study, a bundled study's name or a script stands
// for: itself and each file that it names. With an error, it returns the files
// that could be read.
func Gather(name string, read scenarios.ReadFile) (Work, error) {
	w := Work{Files: map[string]File{}}
	if text, ok := scenarios.BundledText(name); ok {
		w.Study = name + ".yaml"
		w.Files[w.Study] = newFile(text)
		if own, ofArena := studies.ArenaStudies()[w.Study]; ofArena {
			w.Files = arenaFiles()
			w.Files[w.Study] = newFile(own)
		}
		return w, nil
	}
	dir, base := filepath.Split(name)
	w.Study = base
	_, err := load(base, func(path string) ([]byte, error) {
		data, err := read(study.Source{Dir: dir}.Path(path))
		if err == nil {
			w.Files[filepath.ToSlash(path)] = newFile(data)
		}
		return data, err
	})
	return w, err
}

// arenaFiles returns a copy of the arena's script and tables, to edit.
func arenaFiles() map[string]File {
	files := map[string]File{}
	for name, text := range studies.ArenaFiles() {
		files[name] = newFile(text)
	}
	return files
}

// pathOf returns the path among the files that a study's name for one stands for.
func pathOf(name string) string { return filepath.ToSlash(study.Source{}.Path(name)) }

// stemOf returns a file's name without its folder or its ending.
func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func (w Work) hasFileCalled(base string) bool {
	return w.paths(func(name string) bool { return sameName(path.Base(name), base) }) != nil
}

// read is the only way in which a run reaches a file.
func (w Work) read(path string) ([]byte, error) {
	if file, ok := w.Files[filepath.ToSlash(path)]; ok {
		return file.bytes(), nil
	}
	return nil, missingError(path)
}

type missingError string

func (e missingError) Error() string {
	return fmt.Sprintf("the page has no file %q; open it under Start, or drop it on the page", string(e))
}

func (missingError) Unwrap() error { return fs.ErrNotExist }
