package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A scope is where a setting may apply.
type scope struct {
	targets []*Target
	// sole is the system that a bare knob name belongs to, if there is only one.
	sole *System
}

func newScope(targets ...*Target) scope {
	s := scope{targets: targets}
	if len(targets) > 0 && !slices.ContainsFunc(targets, func(t *Target) bool { return t.System != targets[0].System }) {
		s.sole = targets[0].System
	}
	return s
}

// find returns the knob with a full name among the targets', or nil.
func find(targets []*Target, name string) *rules.Knob {
	for _, t := range targets {
		if strings.HasPrefix(rules.Fold(name), rules.Fold(t.System.Name)+".") || ownedByYardstick(name) || t.reaches() {
			if knob := t.Knob(name); knob != nil {
				return knob
			}
		}
	}
	return nil
}

func ownedByYardstick(name string) bool {
	return strings.HasPrefix(rules.Fold(name), rules.YardstickName+".")
}

// knob returns the knob that a user's name for it stands for. Owner is the
// system that the name begins with, if any.
func (in scope) knob(owner *System, typed string) (*rules.Knob, error) {
	name := strings.TrimSpace(typed)
	if owner == nil && !ownedByYardstick(name) && in.sole != nil {
		owner, name = in.sole, in.sole.Name+"."+name
		if shared := find(in.targets, rules.YardstickName+"."+typed); shared != nil && find(owner.Targets, name) == nil {
			return shared, nil
		}
	}
	if knob := find(in.targets, name); knob != nil {
		return knob, nil
	}
	if owner != nil {
		if err := in.misplaced(owner.Targets, name); err != nil {
			return nil, err
		}
	} else if ownedByYardstick(name) {
		if knob := in.careerAssumption(name[len(rules.YardstickName):]); knob != nil {
			return knob, nil
		}
		var all []*Target
		for _, t := range in.targets {
			all = append(all, t.System.Targets...)
		}
		if err := in.misplaced(all, name); err != nil {
			return nil, err
		}
	}
	return nil, in.unknown(owner, typed, name)
}

// careerAssumption finds the one career that has an assumed knob of its own
// ending in suffix. Such a knob is that system's part of the yardstick, so
// yardstick.career_mp is as good a name as wizardry.career_mp.
func (in scope) careerAssumption(suffix string) (found *rules.Knob) {
	for _, t := range in.targets {
		if knob := t.Knob(t.System.Name + suffix); t.IsCareer() && knob != nil && knob.Origin == rules.Assumed {
			if found != nil && found.Owner != knob.Owner {
				return nil
			}
			found = knob
		}
	}
	return found
}

// misplaced explains a knob that exists among the targets, but not in the scope.
func (in scope) misplaced(targets []*Target, name string) error {
	knob := find(targets, name)
	if knob == nil {
		return nil
	}
	readers := seq.Filter(targets, func(t *Target) bool { return t.Knob(name) != nil && t.Experiment != result.Learning })
	where := seq.Distinct(seq.Map(readers, (*Target).Name))
	if len(where) == 0 {
		where = []string{knob.Owner + "/" + result.Learning}
	}
	var instead string
	if slices.ContainsFunc(in.targets, (*Target).IsCareer) {
		if shared := find(in.targets, rules.YardstickName+"."+knob.Name); shared != nil {
			instead = fmt.Sprintf("; did you mean %q?", shared.FullName())
		} else if knob.InCareer != "" {
			instead = fmt.Sprintf("; in a career, set %s instead", knob.InCareer)
		}
	}
	for _, t := range in.targets {
		for _, other := range t.Knobs() {
			if instead == "" && other.Owner == knob.Owner && slices.Contains(other.Vars, knob.Name) {
				instead = fmt.Sprintf("; here, write it into the formula %s", other.FullName())
			}
		}
	}
	return fmt.Errorf("%s has no effect here: it applies to %s%s", knob.FullName(), strings.Join(where, ", "), instead)
}

// unknown explains a knob that does not exist, and suggests the nearest.
func (in scope) unknown(owner *System, typed, name string) error {
	var bare, full []string
	targets := in.targets
	if owner != nil {
		targets = slices.Concat(targets, owner.Targets)
	}
	for _, t := range targets {
		for _, k := range t.Knobs() {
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
			if knob := find(targets, full[i]); knob.InCareer != "" && slices.ContainsFunc(targets, (*Target).IsCareer) {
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

// KnobsNamed returns the full names of the runs' knobs that a user's names stand for.
// The name of a table, or of one of its rows, stands for all its cells.
func (s *Study) KnobsNamed(names []string) (map[string]bool, error) {
	in, wanted := newScope(seq.Map(s.Runs, func(run Run) *Target { return run.Target })...), map[string]bool{}
	var mistakes fault.List
	for _, name := range names {
		found := false
		for _, t := range in.targets {
			for _, knob := range t.Knobs() {
				within := func(own string) bool { return strings.HasPrefix(rules.Fold(own), rules.Fold(name)+".") }
				if within(knob.Name) || within(knob.FullName()) {
					wanted[knob.FullName()], found = true, true
				}
			}
		}
		if knob, err := in.knob(s.Library.ownerOf(name), name); err == nil {
			wanted[knob.FullName()] = true
		} else if !found {
			mistakes.Add(err)
		}
	}
	return wanted, mistakes.Err()
}
