package folder

import (
	"os"
	"path/filepath"
)

// Replace writes one file whole or not at all, over any of that name. It keeps
// no record, so many runs can each write their own file in one folder at once.
func Replace(path string, data []byte) error {
	dir := filepath.Dir(path)
	staging, err := newStaging(dir)
	if err != nil {
		return explain(dir, err)
	}
	defer os.RemoveAll(staging)
	staged := filepath.Join(staging, "0")
	if err := writeSynced(staged, data); err != nil {
		return explain(dir, err)
	}
	return explain(dir, os.Rename(staged, path))
}
