package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

func (s *scriptLibrary) Character(k *rules.Knobs, name string, level int) (*rules.Character, error) {
	system, err := s.system(strings.TrimSpace(name))
	if err != nil {
		return nil, err
	}
	if system.Career == nil {
		return nil, fmt.Errorf("%s has no career, so it has no caster to play; give it one with career(prepare)", system.Name)
	}
	k.Of(system.Name).File(study.ScriptKnob(system.Name))
	played := system.Under(k.Settings())
	career, setup, err := yardstick.NewUpbringing(&played.System, k.Settings(), level)
	setup.Knobs = seq.Filter(setup.Knobs, shapesCharacter)
	k.Include(setup, err)
	if err != nil {
		// As with any knob, the default stands in, so that the other mistakes are found too.
		if career, _, err = yardstick.NewUpbringing(&played.System, rules.Settings{}, level); err != nil {
			return nil, err
		}
		return career.Character(level, 0)
	}
	key := typical{played, level, inForce(k.Settings(), setup.Knobs)}
	find, _ := s.library.typical.LoadOrStore(key, sync.OnceValues(func() (int64, error) { return career.Typical(level) }))
	trial, err := find.(func() (int64, error))()
	if err != nil {
		return nil, err
	}
	return career.Character(level, trial)
}

// shapesCharacter reports false for those of a career's knobs that only measure it.
func shapesCharacter(k rules.Knob) bool {
	return k.Owner != rules.YardstickName || !slices.Contains([]string{"fit", "problem_level", "stages"}, k.Name)
}

// A typical is all that decides which of a system's careers is its typical one.
type typical struct {
	system   *System
	level    int
	settings string
}

func inForce(s rules.Settings, knobs []rules.Knob) string {
	text := fmt.Sprint(s.Constants, s.Values[result.StagesKnob].Value, s.Values[result.PolicyKnob].Value)
	for _, knob := range knobs {
		if setting, set := s.Values[knob.FullName()]; set {
			text += fmt.Sprintf(" %q %q %p", knob.FullName(), setting.Value, setting.File)
		}
	}
	return text
}

// system returns the system of a character. A script that the study does not name
// itself becomes a guest of the library.
func (s *scriptLibrary) system(name string) (*System, error) {
	l := s.library
	if named := l.named(name); named != nil && !IsScript(name) {
		return named, nil
	} else if !namesScript(name) {
		return nil, l.unknown(name)
	}
	var waiting []string
	if !s.loaded {
		waiting = append(slices.Clip(s.within), s.path)
	}
	if slices.Contains(waiting, s.beside().Path(name)) {
		return nil, fmt.Errorf("%s is still being read, so its character can be used only inside an experiment", name)
	}
	loaded, err := l.compile(name, s.beside(), waiting...)
	if err != nil {
		return nil, err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if same := seq.First(slices.Concat(l.Systems, l.guests), func(s *System) bool { return s.Digest == loaded.Digest && s.Name == loaded.Name }); same != nil {
		return same, nil
	}
	loaded.Targets = newTargets(&loaded)
	l.guests = append(l.guests, &loaded)
	return &loaded, nil
}

// owners returns the systems that a knob may belong to. Several may share a name.
func (l *Library) owners() []*System { return slices.Concat(l.Systems, l.guests) }

// putUnder is [Library.AddHouseRule] for whichever system of a name the rule is on.
func (l *Library) putUnder(system, path string, at study.Source) (file *rules.File, err error) {
	for _, s := range slices.Concat([]*System{l.named(system)}, l.guests) {
		if s != nil && s.Name == system {
			own, refusal := l.AddHouseRule(s, path, at)
			file, err = cmp.Or(file, own), cmp.Or(err, refusal)
		}
	}
	if file != nil {
		return file, nil
	}
	return nil, err
}

// nameFor returns the library's name for the system that a setting names. A script
// hides no built-in system here, since another character may be of that.
func (l *Library) nameFor(value string, at study.Source) (string, error) {
	if !namesScript(value) || l.named(value) != nil {
		s, err := l.System(study.Name{Text: value, Source: at})
		return cmp.Or(s, new(System)).Name, err
	}
	compiled, err := l.compile(value, at)
	if err != nil {
		return "", err
	}
	l.reserve(compiled.Name)
	s, err := l.load(value, at)
	return cmp.Or(s, new(System)).Name, err
}

// allSystems is the value that sweeps a knob over the systems of the study.
const allSystems = "systems"

// valuesOf returns the values that a knob is swept over.
func (r *resolver) valuesOf(knob *rules.Knob, values ...string) (names []string) {
	for _, value := range values {
		if knob.Kind != rules.KindSystem || rules.Fold(value) != allSystems {
			names = append(names, value)
			continue
		}
		r.sweepsSystems = true
		names = append(names, seq.Map(r.Systems, func(s *System) string { return s.Name })...)
	}
	return names
}
