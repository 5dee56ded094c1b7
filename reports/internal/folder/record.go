package folder

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const recordName = ".spellcurve-files.json"

// A record lists the files that the program wrote in a folder.
type record []entry

type entry struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

func recordOf(files []File) (r record) {
	for _, f := range files {
		r = append(r, entry{f.Name, fmt.Sprintf("%x", sha256.Sum256(f.Data))})
	}
	return r
}

// readRecord returns a folder's record. A missing or damaged one vouches for nothing.
func readRecord(dir string) (r record) {
	var data strings.Builder
	if !copyRegular(&data, filepath.Join(dir, recordName)) || json.Unmarshal([]byte(data.String()), &r) != nil {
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
	_, rest := r.split(func(name string) bool {
		return slices.ContainsFunc(other, func(e entry) bool { return strings.EqualFold(e.Name, name) })
	})
	return rest
}

func (r record) split(test func(name string) bool) (passing, rest record) {
	for _, e := range r {
		if test(e.Name) {
			passing = append(passing, e)
		} else {
			rest = append(rest, e)
		}
	}
	return passing, rest
}

// vouchesFor reports whether a file is just as the program wrote it.
func (r record) vouchesFor(dir, name string) bool {
	hash := sha256.New()
	return copyRegular(hash, filepath.Join(dir, name)) && slices.Contains(r, entry{name, fmt.Sprintf("%x", hash.Sum(nil))})
}

// copyRegular copies a file to w, unless it is a link, a pipe or the like.
func copyRegular(w io.Writer, path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err == nil
}
