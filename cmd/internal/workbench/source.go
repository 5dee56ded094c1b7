package workbench

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/spellcurve/spellcurve/scenarios"
)

// A source keeps the served study in step with its files.
type source struct {
	name string

	mu   sync.Mutex
	last *served
}

// current returns the study as its files now stand.
func (s *source) current() *served {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.last == nil:
		s.last = load(s.name, 1)
	case s.last.files.changed():
		s.last = load(s.name, s.last.revision+1)
	}
	return s.last
}

// A fileSet holds a study, and the scripts and catalogs that it names, by path.
type fileSet map[string]contents

type contents struct {
	data []byte
	err  error
}

// add reads a file into the set. One that cannot be read is kept too, so that
// its return is noticed.
func (f fileSet) add(path string) ([]byte, error) {
	data, err := scenarios.ReadFromDisk(path)
	f[path] = contents{data, err}
	return data, err
}

// read returns a file of the set. Runs read through it, and so never reach the disk.
func (f fileSet) read(path string) ([]byte, error) {
	file, ok := f[path]
	if !ok {
		return nil, fmt.Errorf("the workbench reads only the files that its study names, and %q is not one", path)
	}
	return file.data, file.err
}

// changed compares contents, since an editor may save twice within one tick of
// a file's clock.
func (f fileSet) changed() bool {
	for path, file := range f {
		if data, err := scenarios.ReadFromDisk(path); (err == nil) != (file.err == nil) || !bytes.Equal(data, file.data) {
			return true
		}
	}
	return false
}
