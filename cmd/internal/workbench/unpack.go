package workbench

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// An opening is the files that a user has chosen, and those in any archive among them.
type opening struct {
	Work
	// label is set if they are one archive of work, whose written study is as it was.
	label *label
	// asides are the files that are of use only if the work names them.
	asides  []string
	notices []string
	room    int64 // bytes that may yet be unpacked
}

func unpack(chosen map[string][]byte) (*opening, error) {
	o := &opening{Work: Work{Files: map[string]File{}}, room: MaxRequest / 2}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if isKnown(name) {
			o.add(name, chosen[name])
			continue
		}
		// Odd paths may come with an error, and are still read: nothing here is written to a disk.
		archive, _ := zip.NewReader(bytes.NewReader(chosen[name]), int64(len(chosen[name])))
		if archive == nil || !endsIn(name, ".zip") {
			return nil, fmt.Errorf("%s is not a study (.yaml), a script (.star), a table (.csv), a font or a zip of those", name)
		}
		if len(chosen) == 1 {
			o.label = labelOf(archive)
		}
		if err := o.addArchive(archive); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if len(o.Files) == len(o.asides) {
		return nil, errors.New("there is no study, script, table or font among those files")
	}
	return o, nil
}

func labelOf(archive *zip.Reader) *label {
	for _, entry := range archive.File {
		var l label
		if json.Unmarshal([]byte(entry.Comment), &l) == nil && l.Entries != nil {
			return &l
		}
	}
	return nil
}

func (o *opening) addArchive(archive *zip.Reader) error {
	l := o.label
	for _, entry := range archive.File {
		name := entry.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's default, in which any bytes are text
		}
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		labelled := l != nil && slices.Contains(slices.Collect(maps.Values(l.Entries)), name)
		if !labelled && !isKnown(name) {
			continue
		}
		data, err := o.readEntry(entry)
		if err != nil {
			return err
		}
		if l != nil && l.isWritten(name) && l.isChanged(data, entry.Modified) {
			o.label = nil
			o.notices = append(o.notices, path.Base(name)+" was changed inside the zip, so it is opened as the study. Your edits are written in it.")
		}
		if name = o.add(name, data); !labelled && endsIn(name, ".txt") {
			o.asides = append(o.asides, name)
		}
	}
	return nil
}

func (o *opening) readEntry(entry *zip.File) ([]byte, error) {
	r, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, o.room+1))
	if o.room -= int64(len(data)); o.room < 0 {
		return nil, ErrTooLarge
	}
	return data, err
}

// add makes a text file UTF-8, as the editor needs it, and returns the file's path.
func (o *opening) add(name string, data []byte) string {
	if !utf8.Valid(data) && !isFont(name) {
		if !bytes.HasPrefix(data, []byte("\xff\xfe")) && !bytes.HasPrefix(data, []byte("\xfe\xff")) {
			o.notices = append(o.notices, path.Base(name)+" is not UTF-8, so it was read as Western European text. Check its accented letters.")
		}
		data, _, _ = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), data) // any bytes are text in it
	}
	o.Files[name] = newFile(data)
	return name
}

// find returns the opened file that a path stands for. A browser tells no folders, and
// systems differ on a name's letter case and on how its accents are written.
func (o *opening) find(wanted string) (name string, found bool) {
	fold := func(name string) string { return norm.NFC.String(strings.ToLower(name)) }
	for _, matches := range []func(string) bool{
		func(name string) bool { return name == wanted },
		func(name string) bool { return fold(name) == fold(wanted) },
		func(name string) bool { return fold(path.Base(name)) == fold(path.Base(wanted)) },
	} {
		if names := o.paths(matches); len(names) > 0 {
			return names[0], true
		}
	}
	return "", false
}
