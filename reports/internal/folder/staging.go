package folder

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// A staging folder is named for the machine and the process that fill it, since
// several runs, such as the shards of a study, may write in one folder at once.
const stagingFormat = ".spellcurve-staging-%x-%d-"

func stagingPattern() string { return fmt.Sprintf(stagingFormat, thisMachine(), os.Getpid()) }

func thisMachine() uint32 {
	name, _ := os.Hostname() // a machine without a name has the empty one
	return crc32.ChecksumIEEE([]byte(name))
}

// newStaging makes a staging folder in dir, and clears those of killed runs.
func newStaging(dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	entries, _ := os.ReadDir(dir) // what cannot be listed cannot be cleared
	for _, e := range entries {
		if abandoned(e) {
			_ = os.RemoveAll(filepath.Join(dir, e.Name())) // a later run tries again
		}
	}
	return os.MkdirTemp(dir, stagingPattern())
}

// abandoned reports whether an entry is the staging folder of a run that has ended.
func abandoned(e fs.DirEntry) bool {
	var machine uint32
	var pid int
	if _, err := fmt.Sscanf(e.Name(), stagingFormat, &machine, &pid); err != nil || !e.IsDir() {
		return false
	}
	if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
		return true
	}
	return machine == thisMachine() && !running(pid)
}

// running asks after a process without disturbing it. Windows answers when the
// process is looked for, and Unix when it is sent the null signal.
func running(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer process.Release() //nolint:errcheck // nothing can be done about it
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
