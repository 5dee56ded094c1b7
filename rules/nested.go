package rules

import "github.com/spellcurve/spellcurve/rules/formula"

// Parse reads a knob of the Kind that it already has, in a notation of the caller's.
func Parse[T any](k *Knobs, knob Knob, parse func(text string) (T, error)) T {
	return read(k, &knob, knob.Kind, parse)
}

// Compile compiles a value of a knob as a formula, for a parser given to [Parse].
func (k *Knobs) Compile(knob Knob, text string) (*formula.Formula, error) {
	knob.Owner = k.owner
	return k.compile(&knob, text)
}

// Settings returns the settings that the knobs are read from.
func (k *Knobs) Settings() Settings { return k.settings }

// Include makes another setup part of this one, as a character's career is part of
// a fight. Its knobs are declared here, and its mistakes are reported here.
func (k *Knobs) Include(setup Setup, mistakes error) {
	for i := range setup.Knobs {
		k.declare(&setup.Knobs[i])
	}
	for _, note := range setup.Notes {
		k.Note("%s", note)
	}
	if mistakes != nil {
		k.errs = append(k.errs, mistakes)
	}
}

// declare adds a knob to those that have been read, unless it is there.
func (k *Knobs) declare(knob *Knob) {
	name := [2]string{knob.Owner, knob.Name}
	if k.isDeclared[name] {
		return
	}
	if k.isDeclared == nil {
		k.isDeclared = map[[2]string]bool{}
	}
	k.isDeclared[name] = true
	knob.Title = k.title(knob)
	k.declared = append(k.declared, *knob)
}
