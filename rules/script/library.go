package script

import (
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
)

// A Library is all that a script can reach beyond its own text. Names and paths are
// as the script writes them. Base is called only while the script is loaded, and the
// others whenever it is set up, on any goroutine.
type Library interface {
	// Base returns the system that the script extends.
	Base(name string) (rules.System, error)
	// File returns the file of a table.
	File(path string) (*rules.File, error)
	// Character returns a system's typical caster, and declares the knobs that made it.
	Character(k *rules.Knobs, system string, level int) (*rules.Character, error)
}

// A Finder is a [Library] that has only systems to extend.
type Finder func(name string) (rules.System, error)

// Load is [LoadFrom] this library.
func (find Finder) Load(path string, source []byte) (rules.System, error) {
	return LoadFrom(find, path, source)
}

// Base calls the finder.
func (find Finder) Base(name string) (rules.System, error) { return find(name) }

// File returns an error.
func (Finder) File(path string) (*rules.File, error) {
	return nil, fmt.Errorf("there is no file %q to read here", path)
}

// Character returns an error.
func (Finder) Character(_ *rules.Knobs, system string, _ int) (*rules.Character, error) {
	return nil, fmt.Errorf("there is no system %q to make a character of here", system)
}
