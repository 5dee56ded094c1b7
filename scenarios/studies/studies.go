// Package studies holds the studies and the house rules that come with the
// program. Each house rule has a study of the same name.
package studies

import (
	"bytes"
	"embed"
	"io/fs"
	"regexp"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
)

//go:embed *.yaml *.star arena
var files embed.FS

// A Kind is the ending of the files of one kind.
type Kind string

// The kinds of bundled file.
const (
	Study     Kind = ".yaml"
	HouseRule Kind = ".star"
)

// Names lists the files of a kind, without their ending.
func (k Kind) Names() []string {
	names, _ := fs.Glob(files, "*"+string(k)) // the pattern is sound
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, string(k))
	}
	return names
}

// Find returns the name and the text of the file that a user's name stands for,
// or "" if there is none.
func (k Kind) Find(typed string) (name string, text []byte) {
	for _, name := range k.Names() {
		if rules.Fold(name) == rules.Fold(typed) {
			text, _ = files.ReadFile(name + string(k)) // listed, so there
			return name, text
		}
	}
	return "", nil
}

// Arena is the name of the bundled script of fights, and begins those of its studies.
const Arena = "arena"

// ArenaScript is the file of [Arena].
const ArenaScript = Arena + ".star"

// ArenaFiles returns the arena's script and its tables, by their names.
func ArenaFiles() map[string][]byte {
	all := map[string][]byte{}
	entries, _ := files.ReadDir(Arena) // embedded, so there
	for _, entry := range entries {
		all[entry.Name()], _ = files.ReadFile(Arena + "/" + entry.Name())
	}
	return all
}

// ArenaStudies returns the arena's studies by their files' names, as they must read
// to play a copy of its script that lies beside them.
func ArenaStudies() map[string][]byte {
	all := map[string][]byte{}
	command := regexp.MustCompile(`(spellcurve (?:run|sensitivity) arena[-a-z]*)`)
	for _, name := range Study.Names() {
		if strings.HasPrefix(name, Arena) {
			_, text := Study.Find(name)
			text = bytes.ReplaceAll(text, []byte("run: "+Arena+"/"), []byte("run: "+ArenaScript+"/"))
			all[name+string(Study)] = command.ReplaceAll(text, []byte("${1}"+Study))
		}
	}
	return all
}
