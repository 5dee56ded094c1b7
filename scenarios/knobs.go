package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/result"
)

// knobsOf returns the knobs that a target reads.
func (l *Lab) knobsOf(t target) []rules.Knob {
	knobs, known := l.declared[t.name()]
	if !known {
		// A mistake in the defaults is reported when the target is set up to run.
		read, _ := t.setUp(rules.Settings{})
		knobs = read.Knobs
		l.declared[t.name()] = knobs
	}
	return knobs
}

// knobOf returns the target's knob with a full name, or nil.
func (l *Lab) knobOf(t target, name string) *rules.Knob {
	knobs, name := l.knobsOf(t), rules.Fold(name)
	if i := slices.IndexFunc(knobs, func(k rules.Knob) bool { return rules.Fold(k.FullName()) == name }); i >= 0 {
		return &knobs[i]
	}
	return nil
}

// A scope is where a setting may apply.
type scope struct {
	targets []target
	// sole is the system that a bare knob name belongs to, if there is only one.
	sole *system
}

func newScope(targets ...target) scope {
	s := scope{targets: targets}
	if len(targets) > 0 && !slices.ContainsFunc(targets, func(t target) bool { return t.system != targets[0].system }) {
		s.sole = targets[0].system
	}
	return s
}

// find returns the knob with a full name among the targets', or nil.
func (l *Lab) find(targets []target, name string) *rules.Knob {
	for _, t := range targets {
		if owner := rules.Fold(t.system.Name) + "."; strings.HasPrefix(rules.Fold(name), owner) || ownedByYardstick(name) {
			if knob := l.knobOf(t, name); knob != nil {
				return knob
			}
		}
	}
	return nil
}

func ownedByYardstick(name string) bool {
	return strings.HasPrefix(rules.Fold(name), rules.YardstickName+".")
}

// ownerOf returns the system that a knob's name begins with, or nil.
func (l *Lab) ownerOf(name string) *system {
	for _, s := range l.library.systems {
		if strings.HasPrefix(rules.Fold(name), rules.Fold(s.Name)+".") {
			return s
		}
	}
	return nil
}

// resolve returns the knob that a user's name for it stands for.
func (l *Lab) resolve(in scope, typed string) (*rules.Knob, error) {
	name, owner := strings.TrimSpace(typed), l.ownerOf(typed)
	if owner == nil && !ownedByYardstick(name) && in.sole != nil {
		owner, name = in.sole, in.sole.Name+"."+name
		if shared := l.find(in.targets, rules.YardstickName+"."+typed); shared != nil && l.find(owner.targets(), name) == nil {
			return shared, nil
		}
	}
	if knob := l.find(in.targets, name); knob != nil {
		return knob, nil
	}
	if owner != nil {
		if err := l.misplaced(in, owner.targets(), name); err != nil {
			return nil, err
		}
	} else if ownedByYardstick(name) {
		if knob := l.careerAssumption(in, name[len(rules.YardstickName):]); knob != nil {
			return knob, nil
		}
		var all []target
		for _, t := range in.targets {
			all = append(all, t.system.targets()...)
		}
		if err := l.misplaced(in, all, name); err != nil {
			return nil, err
		}
	}
	return nil, l.unknown(in, owner, typed, name)
}

// careerAssumption finds the one career that has an assumed knob of its own
// ending in suffix. Such a knob is that system's part of the yardstick, so
// yardstick.career_mp is as good a name as wizardry.career_mp.
func (l *Lab) careerAssumption(in scope, suffix string) (found *rules.Knob) {
	for _, t := range in.targets {
		if knob := l.knobOf(t, t.system.Name+suffix); t.isCareer() && knob != nil && knob.Origin == rules.Assumed {
			if found != nil && found.Owner != knob.Owner {
				return nil
			}
			found = knob
		}
	}
	return found
}

// misplaced explains a knob that exists among the targets, but not in the scope.
func (l *Lab) misplaced(in scope, targets []target, name string) error {
	knob := l.find(targets, name)
	if knob == nil {
		return nil
	}
	var where []string
	for _, t := range targets {
		if l.knobOf(t, name) != nil && t.experimentName() != result.Learning && !slices.Contains(where, t.name()) {
			where = append(where, t.name())
		}
	}
	if len(where) == 0 {
		where = []string{knob.Owner + "/" + result.Learning}
	}
	var instead string
	if slices.ContainsFunc(in.targets, target.isCareer) {
		if shared := l.find(in.targets, rules.YardstickName+"."+knob.Name); shared != nil {
			instead = fmt.Sprintf("; did you mean %q?", shared.FullName())
		} else if knob.InCareer != "" {
			instead = fmt.Sprintf("; in a career, set %s instead", knob.InCareer)
		}
	}
	return fmt.Errorf("%s has no effect here: it applies to %s%s", knob.FullName(), strings.Join(where, ", "), instead)
}

// unknown explains a knob that does not exist, and suggests the nearest.
func (l *Lab) unknown(in scope, owner *system, typed, name string) error {
	var bare, full []string
	targets := in.targets
	if owner != nil {
		targets = slices.Concat(targets, owner.targets())
	}
	for _, t := range targets {
		for _, k := range l.knobsOf(t) {
			if owner == nil || k.Owner == owner.Name || k.Owner == rules.YardstickName {
				bare, full = append(bare, k.Name), append(full, k.FullName())
			}
		}
	}
	subject, word := rules.YardstickName, name[strings.Index(name, ".")+1:]
	switch {
	case owner != nil:
		subject, word = owner.Name, name[len(owner.Name)+1:]
	case !ownedByYardstick(name):
		if i := slices.Index(bare, fault.Nearest(name, bare)); i >= 0 && !strings.Contains(name, ".") {
			if knob := l.find(targets, full[i]); knob.InCareer != "" && slices.ContainsFunc(targets, target.isCareer) {
				return fmt.Errorf("careers have no knob %q; set %s instead", typed, knob.InCareer)
			}
			return fmt.Errorf("several systems are being run, so the knob %q needs its system; did you mean %q?", typed, full[i])
		}
		return fmt.Errorf("there is no knob %q%s", typed, cmp.Or(fault.Suggest(name, full), "; write SYSTEM.KNOB or yardstick.KNOB"))
	}
	hint := fmt.Sprintf("; `spellcurve describe %s` lists them", subject)
	if i := slices.Index(bare, fault.Nearest(word, bare)); i >= 0 {
		hint = fmt.Sprintf("; did you mean %q?", strings.TrimPrefix(full[i], subject+"."))
	}
	return fmt.Errorf("%s has no knob %q%s", subject, word, hint)
}
