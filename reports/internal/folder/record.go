package folder

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/seq"
)

const recordName = ".spellcurve-files.json"

// A record lists the files that the program wrote in a folder.
type record []entry

type entry struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
	Maker  string `json:"maker,omitempty"`
}

// Maker returns who made the set in dir. It is empty if the record does not say,
// or if none of that set's files is left.
func Maker(dir string) string {
	for _, e := range readRecord(dir) {
		if e.Maker != "" && checkPlace(dir, e.Name) == nil && exists(filepath.Join(dir, e.Name)) {
			return e.Maker
		}
	}
	return ""
}

func recordOf(set Set) record {
	return seq.Map(set.Files, func(f File) entry { return entry{f.Name, checksum(f.Data), set.Maker} })
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// readRecord returns a folder's record. A missing or damaged one vouches for nothing.
func readRecord(dir string) (r record) {
	if data, _ := Read(dir, recordName); json.Unmarshal(data, &r) != nil {
		return nil
	}
	return r
}

func (r record) encode() []byte {
	data, _ := json.MarshalIndent(r, "", " ") // strings always encode
	return append(data, '\n')
}

// without returns the entries whose names are not in other.
func (r record) without(other record) record {
	return seq.Filter(r, func(e entry) bool {
		return !slices.ContainsFunc(other, func(o entry) bool { return strings.EqualFold(o.Name, e.Name) })
	})
}

// vouchesFor reports whether a file is just as the program wrote it.
func (r record) vouchesFor(dir, name string) bool {
	data, ok := Read(dir, name)
	sum := checksum(data)
	return ok && slices.ContainsFunc(r, func(e entry) bool { return e.Name == name && e.SHA256 == sum })
}

// Read returns a file of dir, unless it is missing, a link, a pipe or the like.
func Read(dir, name string) (data []byte, ok bool) { return readRegular(filepath.Join(dir, name)) }

func readRegular(path string) ([]byte, bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	data, err := os.ReadFile(path)
	return data, err == nil
}
