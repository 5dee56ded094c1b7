package script

import (
	"embed"
	"slices"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
)

//go:embed references/*.star
var references embed.FS

// TemplateNames returns the names of the reference casters.
func TemplateNames() []string {
	return []string{"classic", "spell-points", "roll-to-cast", "magic-dice", "spell-check", "pact", "fatigue", "channelling", "fighter"}
}

// Template returns the script of a reference caster. A copy takes its name from
// the file that it is saved in.
func Template(name string) ([]byte, bool) {
	source, err := references.ReadFile("references/" + name + ".star")
	return source, err == nil
}

// References returns the reference casters, in the order of [TemplateNames].
func References() []rules.System { return slices.Clone(loaded()) }

// loaded holds the reference casters, which never change.
var loaded = sync.OnceValue(func() (systems []rules.System) {
	for _, name := range TemplateNames() {
		source, _ := Template(name)
		system, err := Load(name+".star", source)
		if err != nil {
			panic(err)
		}
		system.SizesUnstated = false // they are in spell levels
		systems = append(systems, system)
	}
	return systems
})
