package workbench

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
)

// A label lets an archive of work open as the page had it, with its edits still
// edits. It is the comment of an entry, so it is in no one's way, and a folder that was
// zipped again opens as a plain study.
type label struct {
	Study, Address string
	Entries        map[string]string // by the work's paths
	// Written is the digest of the study that has the edits written into it.
	Written string `json:",omitempty"`
}

// archive returns the work's files and its study, mistakes and all.
func (v *view) archive() (download, error) {
	// The study lies deep enough for paths that begin with ../ to stay in the archive.
	const deepest = 8
	w, depth := v.work, 0
	for name := range w.Files {
		depth = max(depth, min(deepest, strings.Count(name, "../")))
	}
	l, entries := label{Study: w.Study, Address: w.Address, Entries: map[string]string{}}, map[string][]byte{}
	for name, file := range w.Files {
		l.Entries[name] = inArchive(depth, name)
		entries[l.Entries[name]] = file.bytes()
	}
	if v.badStudy == nil {
		o, _ := v.order(take{}) // what can be read of it is worth keeping
		text, err := v.studyText(o.study)
		if err != nil {
			return download{}, err
		}
		// The study must name the archive's copy of a file, and not the one on the disk.
		for _, name := range w.paths(filepath.IsAbs) {
			text = bytes.ReplaceAll(text, []byte(name), []byte(inArchive(0, name)))
		}
		entries[inArchive(depth, w.stem()+".yaml")], l.Written = text, resolve.Digest(text)
	}
	var files []reports.File
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		files = append(files, reports.File{Name: name, Data: entries[name]})
	}
	comment, _ := json.Marshal(l) // strings always encode
	if len(comment) > math.MaxUint16 {
		comment = nil
	}
	data, err := zipped(files, string(comment))
	return download{w.stem() + ".zip", data}, err
}

// inArchive returns a path that stays inside an archive, from a folder at some depth in it.
func inArchive(depth int, name string) string {
	inside := path.Join("/", strings.Repeat("study/", depth), strings.NewReplacer(`\`, "/", ":", "").Replace(name))
	return cmp.Or(inside[1:], "file")
}

// zipped gives every file the comment, so that it outlasts the replacing of any.
func zipped(files []reports.File, comment string) ([]byte, error) {
	const namesInUTF8 = 0x800
	var out bytes.Buffer
	archive, now := zip.NewWriter(&out), time.Now()
	for _, file := range files {
		header := zip.FileHeader{Name: file.Name, Method: zip.Deflate, Comment: comment, Modified: now, Flags: namesInUTF8}
		w, err := archive.CreateHeader(&header)
		if err == nil {
			_, err = w.Write(file.Data)
		}
		if err != nil {
			return nil, errors.Join(err, archive.Close())
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// work returns the work that an archive's files were saved from, and takes them from it.
func (l label) work(entries map[string]File) Work {
	w := Work{Study: l.Study, Address: l.Address, Files: map[string]File{}}
	for name, entry := range l.Entries {
		if file, ok := entries[entry]; ok {
			w.Files[name] = file
			delete(entries, entry) // or a label could make a thousand copies of one
		}
	}
	return w
}

// isWritten reports whether an entry is the study that the edits were written into.
func (l label) isWritten(entry string) bool {
	return path.Base(entry) == Work{Study: l.Study}.stem()+".yaml"
}

// isChanged reports whether the written study has been changed since. The first release
// gave it no digest, and no date, which any program that changes it adds.
func (l label) isChanged(data []byte, modified time.Time) bool {
	if l.Written == "" {
		return modified.Year() > 1980
	}
	return resolve.Digest(data) != l.Written
}
