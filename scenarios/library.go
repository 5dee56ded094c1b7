package scenarios

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/encyclopedia"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/megaspell"
	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/rules/spelllists"
	"github.com/spellcurve/spellcurve/rules/weirdopera"
	"github.com/spellcurve/spellcurve/rules/wizardry"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// DefaultBaseline is the system that the others are divided by, unless a study
// names another.
const DefaultBaseline = "classic"

// Builtin returns the systems that need no file: the five published ones, then
// the reference casters.
func Builtin() []rules.System {
	return append([]rules.System{
		wizardry.System(), encyclopedia.System(), spelllists.System(), megaspell.System(), weirdopera.System(),
	}, script.References()...)
}

// DefaultSystems names the systems of a comparison that chooses none.
func DefaultSystems() []string {
	return []string{"wizardry", "encyclopedia", "spell-lists", "megaspell", "weird-opera", DefaultBaseline}
}

// IsScript reports whether name is the path of a scripted system.
func IsScript(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".star")
}

// A system is a system in a lab's library.
type system struct {
	rules.System
	style  int
	digest string // of its script's text; empty if it is compiled in
}

// A library holds the systems and files that a study can refer to.
type library struct {
	read    ReadFile
	systems []*system
	files   []namedFile // in the order first read
}

type namedFile struct {
	path, digest string
	*rules.File
}

func newLibrary(read ReadFile, extra []rules.System) *library {
	l := &library{read: read}
	for _, s := range append(Builtin(), extra...) {
		l.systems = append(l.systems, &system{System: s, style: len(l.systems)})
	}
	return l
}

// file reads a file once, however often it is named.
func (l *library) file(name string, at study.Source) (namedFile, error) {
	path := filepath.Clean(filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")))
	if !filepath.IsAbs(path) {
		path = filepath.Join(at.Dir, path)
	}
	if i := slices.IndexFunc(l.files, func(f namedFile) bool { return f.path == path }); i >= 0 {
		return l.files[i], nil
	}
	data, err := l.read(path)
	if err != nil {
		return namedFile{}, at.Errorf("%w", err)
	}
	f := namedFile{path, checksum(data), &rules.File{Name: path, Data: data}}
	l.files = append(l.files, f)
	return f, nil
}

func (l *library) names() []string {
	var names []string
	for _, s := range l.systems {
		names = append(names, s.Name)
	}
	return names
}

func (l *library) named(name string) *system {
	if i := slices.IndexFunc(l.systems, func(s *system) bool { return rules.Fold(s.Name) == rules.Fold(name) }); i >= 0 {
		return l.systems[i]
	}
	return nil
}

// system returns a system by its name, or loads it from a script's path.
func (l *library) system(name study.Name) (*system, error) {
	text := strings.TrimSpace(name.Text)
	if IsScript(text) {
		return l.load(text, name.Source)
	}
	if s := l.named(text); s != nil {
		return s, nil
	}
	hint := cmp.Or(fault.Suggest(text, l.names()), "; choose from "+strings.Join(l.names(), ", ")+", or give the path of a .star script")
	return nil, name.Errorf("there is no system %q%s", text, hint)
}

func (l *library) load(path string, at study.Source) (*system, error) {
	f, err := l.file(path, at)
	if err != nil {
		return nil, err
	}
	loaded, err := script.Load(f.path, f.Data)
	if err != nil {
		return nil, err
	}
	switch s := l.named(loaded.Name); {
	case s != nil && s.digest == f.digest:
		return s, nil
	case s != nil || rules.Fold(loaded.Name) == rules.YardstickName:
		return nil, at.Errorf("%s is called %q, and that name is taken; give the script a name of its own", path, loaded.Name)
	}
	l.systems = append(l.systems, &system{loaded, len(l.systems), f.digest})
	return l.systems[len(l.systems)-1], nil
}

// target returns what SYSTEM/EXPERIMENT names.
func (l *library) target(name study.Name) (target, error) {
	text, experiment := strings.TrimSpace(name.Text), ""
	if i := strings.LastIndex(text, "/"); i >= 0 && !IsScript(text) {
		text, experiment = text[:i], text[i+1:]
	}
	s, err := l.system(study.Name{Text: text, Source: name.Source})
	if err != nil {
		return target{}, err
	}
	var names, full []string
	for _, t := range s.targets() {
		if rules.Fold(t.experimentName()) == rules.Fold(experiment) {
			return t, nil
		}
		names, full = append(names, t.experimentName()), append(full, text+"/"+t.experimentName())
	}
	if experiment == "" {
		return target{}, name.Errorf("%s needs an experiment: %s", text, strings.Join(full, ", "))
	}
	hint := cmp.Or(fault.Suggest(experiment, names), "; it has "+strings.Join(names, ", "))
	return target{}, name.Errorf("%s has no experiment %q%s", s.Name, experiment, hint)
}

func (s *system) describe() result.System {
	described := result.System{
		Name: s.Name, Title: s.Title, Source: s.Source, About: s.About, Style: s.style, Unrolled: s.Unrolled, Untimed: s.Untimed,
	}
	for _, caveat := range s.Caveats {
		described.Caveats = append(described.Caveats, result.Caveat(caveat))
	}
	return described
}
