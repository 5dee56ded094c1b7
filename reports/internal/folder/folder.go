// Package folder writes a set of files into a folder without losing work.
//
// Every file is written in full and synced before any is renamed into place,
// so an interruption or a full disk leaves the earlier files whole. A record of
// hashes tells the program's own files from anybody else's, which are never
// overwritten or removed.
package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A File is a file to write. Its name is relative, with forward slashes.
type File struct {
	Name string
	Data []byte
}

// Check returns an error if files of these names cannot be written in dir. It
// leaves nothing behind.
func Check(dir string, names ...string) error {
	return explain(dir, check(dir, names))
}

func check(dir string, names []string) error {
	if dir == "" {
		return errors.New("its name is empty")
	}
	existing, missing := filepath.Clean(dir), "."
	for {
		if _, err := os.Lstat(existing); err == nil || filepath.Dir(existing) == existing {
			break
		}
		existing, missing = filepath.Dir(existing), filepath.Join(filepath.Base(existing), missing)
	}
	if info, err := os.Stat(existing); err != nil || !info.IsDir() {
		return fmt.Errorf("%q is not a folder", existing)
	}
	probe, err := os.MkdirTemp(existing, stagingPattern())
	if err != nil {
		return err
	}
	defer os.RemoveAll(probe)
	if err := os.MkdirAll(filepath.Join(probe, missing), 0o700); err != nil {
		return err
	}
	for _, name := range names {
		if err := checkPlace(dir, name); err != nil {
			return err
		}
	}
	return nil
}

// checkPlace returns an error if a name leads out of dir, or to a folder.
func checkPlace(dir, name string) error {
	if _, err := filepath.Localize(name); err != nil {
		return fmt.Errorf("%q cannot be a file's name", name)
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		dir = filepath.Join(dir, part)
		info, err := os.Lstat(dir)
		switch last := i == len(parts)-1; {
		case err != nil:
			return nil // nothing is in the way
		case last && info.IsDir():
			return fmt.Errorf("%q is a folder, where a file must go", dir)
		case !last && !info.IsDir():
			return fmt.Errorf("%q is a file or a link, where a folder must go", dir)
		}
	}
	return nil
}

// Write puts files in dir, which it creates if need be. Somebody else's file
// that has one of their names is kept beside it, as NAME.yours.EXT. Then the
// program's own earlier files are removed if they are obsolete.
func Write(ctx context.Context, dir string, files []File, obsolete func(name string) bool) error {
	return explain(dir, write(ctx, dir, files, obsolete, writeSynced))
}

func write(ctx context.Context, dir string, files []File, obsolete func(string) bool, save func(string, []byte) error) error {
	for _, f := range files {
		if err := checkPlace(dir, f.Name); err != nil {
			return err
		}
	}
	staging, err := newStaging(dir)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)

	// While the files are renamed, the record vouches for the old and the new.
	earlier, written := readRecord(dir), recordOf(files)
	stale, others := earlier.without(written).split(obsolete)
	during := File{recordName, slices.Concat(earlier, written).encode()}
	after := File{recordName, slices.Concat(others, written).encode()}
	steps := slices.Concat([]File{during}, files, []File{after})
	staged := func(i int) string { return filepath.Join(staging, strconv.Itoa(i)) }
	for i, f := range steps {
		if err := errors.Join(save(staged(i), f.Data), ctx.Err()); err != nil {
			return err
		}
	}

	if err := makeRoom(dir, files, slices.Concat(earlier, written)); err != nil {
		return err
	}
	for i, f := range steps {
		if err := os.Rename(staged(i), filepath.Join(dir, f.Name)); err != nil {
			return err
		}
	}
	for _, e := range stale {
		if checkPlace(dir, e.Name) == nil && stale.vouchesFor(dir, e.Name) {
			_ = os.Remove(filepath.Join(dir, e.Name)) // the new files are whole either way
		}
	}
	return nil
}

// makeRoom creates the files' folders, and moves aside whatever has one of
// their names but is not ours. A link is moved, and never followed.
func makeRoom(dir string, files []File, ours record) error {
	for _, f := range files {
		target := filepath.Join(dir, f.Name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if !exists(target) || ours.vouchesFor(dir, f.Name) {
			continue
		}
		ext := filepath.Ext(target)
		stem := strings.TrimSuffix(target, ext) + ".yours"
		aside := stem + ext
		for n := 2; exists(aside); n++ {
			aside = stem + "-" + strconv.Itoa(n) + ext
		}
		if err := os.Rename(target, aside); err != nil {
			return err
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func writeSynced(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// explain words an error for the user, who has no use for the names of staged files.
func explain(dir string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = fmt.Errorf("%s: %w", filepath.Base(linkErr.New), linkErr.Err)
	}
	return fmt.Errorf("cannot write in the folder %q: %w; put that right, or choose another folder", dir, err)
}
