package resolve

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/studies"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A System is a system in a [Library].
type System struct {
	rules.System
	// Written is what a study calls it: its name, or its script's path as that
	// was first written.
	Written study.Name
	Targets []*Target // its own experiments, then its career and learning
	Builtin bool
	// Digest identifies its script and those that it extends. It is empty for a
	// system that needs no file.
	Digest string

	library  *Library
	style    int
	reserved bool        // see [Library.reserve]
	file     *rules.File // its script, if a study names it
	// lineage identifies the system, then its base and so on, each by its script's
	// digest or else its name.
	lineage    []string
	houseRules []*System // the scripts that it may be played under
}

// Target returns the system's experiment or career with a name, or nil.
func (s *System) Target(experiment string) *Target {
	return seq.First(s.Targets, func(t *Target) bool { return rules.Fold(t.Experiment) == rules.Fold(experiment) })
}

// A Library holds the systems and files that a study can refer to. It grows as
// scripts are named, and is not safe for concurrent use.
type Library struct {
	Systems []*System     // those that it began with, then the scripts
	Files   []*rules.File // named by their paths, in the order first read

	compiled map[string]System // by path
	read     func(path string) ([]byte, error)
	// mutex guards what scripts reach while their cases are set up side by side.
	mutex   sync.Mutex
	guests  []*System // the scripts that only other scripts name, as characters
	typical sync.Map  // the number of the career, once for each [typical]
}

// NewLibrary returns a library of the built-in systems and some more. Read is its
// only way to reach a file.
func NewLibrary(builtin, more []rules.System, read func(path string) ([]byte, error)) *Library {
	l := &Library{compiled: map[string]System{}, read: read}
	for i, s := range slices.Concat(builtin, more) {
		l.add(&System{System: s, Written: study.Name{Text: s.Name}, Builtin: i < len(builtin), lineage: []string{s.Name}})
	}
	return l
}

func (l *Library) add(s *System) *System {
	s.library, s.style, s.Targets = l, len(l.Systems), newTargets(s)
	l.Systems = append(l.Systems, s)
	return s
}

// file reads a file once, however often it is named.
func (l *Library) file(name string, at study.Source) (*rules.File, error) {
	path := at.Path(name)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if f := seq.First(l.Files, func(f *rules.File) bool { return f.Name == path }); f != nil {
		return f, nil
	}
	data, err := l.read(path)
	if err != nil {
		return nil, at.Errorf("%w", err)
	}
	f := &rules.File{Name: path, Data: data}
	l.Files = append(l.Files, f)
	return f, nil
}

// Digest identifies some contents.
func Digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// named returns the system with a name, or nil. A script hides a built-in system
// whose name it has.
func (l *Library) named(name string) *System {
	for _, s := range slices.Backward(l.Systems) {
		if rules.Fold(s.Name) == rules.Fold(name) {
			return s
		}
	}
	return nil
}

// reserve keeps a built-in system's name for it, if text is that name or one of
// its experiments. A script of the same name is then given another.
func (l *Library) reserve(text string) {
	name, experiment, _ := strings.Cut(text, "/")
	if s := l.named(name); s != nil && (experiment == "" || s.Target(experiment) != nil) {
		s.reserved = true
	}
}

// System returns a system by its name, or loads it from a script's path.
func (l *Library) System(name study.Name) (*System, error) {
	text := strings.TrimSpace(name.Text)
	if IsScript(text) {
		return l.load(text, name.Source)
	}
	if s := l.named(text); s != nil {
		return s, nil
	}
	if rules.Fold(text) == studies.Arena {
		return l.load(studies.Arena, name.Source)
	}
	return nil, name.Errorf("%w", l.unknown(text))
}

func (l *Library) unknown(system string) error {
	names := seq.Map(l.Systems, func(s *System) string { return s.Name })
	hint := cmp.Or(fault.Suggest(system, names), "; choose from "+strings.Join(names, ", ")+", or give the path of a .star script")
	return fmt.Errorf("there is no system %q%s", system, hint)
}

// Target returns what SYSTEM/EXPERIMENT names.
func (l *Library) Target(name study.Name) (*Target, error) {
	text, experiment := strings.TrimSpace(name.Text), ""
	if i := strings.LastIndex(text, "/"); i >= 0 && !IsScript(text) {
		text, experiment = text[:i], text[i+1:]
	}
	s, err := l.System(study.Name{Text: text, Source: name.Source})
	if err != nil {
		return nil, err
	}
	if t := s.Target(experiment); t != nil {
		return t, nil
	}
	names := seq.Map(s.Targets, func(t *Target) string { return t.Experiment })
	if experiment == "" {
		full := seq.Map(names, func(name string) string { return text + "/" + name })
		return nil, name.Errorf("%s needs an experiment: %s", text, strings.Join(full, ", "))
	}
	return nil, name.Errorf("%s has no experiment %q%s", s.Name, experiment, nearestOrAll(experiment, names))
}

// nearestOrAll ends a message about a name that something does not have.
func nearestOrAll(typed string, names []string) string {
	return cmp.Or(fault.Suggest(typed, names), "; it has "+cmp.Or(strings.Join(names, ", "), "none"))
}

// ownerOf returns the system that a knob's name begins with, or nil.
func (l *Library) ownerOf(knob string) *System {
	for _, s := range slices.Backward(slices.Concat(l.guests, l.Systems)) {
		if strings.HasPrefix(rules.Fold(knob), rules.Fold(s.Name)+".") {
			return s
		}
	}
	return nil
}

func (s *System) describe() result.System {
	return result.System{
		Name: s.Name, Title: s.Title, Source: s.Source, About: s.About, Style: s.style, Unrolled: s.Unrolled, Untimed: s.Untimed, Caveats: s.Caveats,
		Sizes: s.Sizes, SizesUnstated: s.SizesUnstated,
	}
}
