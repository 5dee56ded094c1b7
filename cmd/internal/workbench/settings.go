package workbench

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// keepKnobs drops the settings of other knobs, and the variants that this empties.
func keepKnobs(s study.Study, keep func(knob string) bool) study.Study {
	kept := func(setting study.Setting) bool { return keep(setting.Knob) }
	variants := s.Variants
	s.Set, s.Variants = seq.Filter(s.Set, kept), nil
	for _, v := range variants {
		if set := seq.Filter(v.Set, kept); len(set) > 0 || len(v.Set) == 0 {
			v.Set = set
			s.Variants = append(s.Variants, v)
		}
	}
	return s
}

// overlay returns the settings with later ones in place of those of the same knobs.
func overlay(settings, later []study.Setting) []study.Setting {
	return append(without(settings, later), later...)
}

func without(settings, others []study.Setting) []study.Setting {
	return seq.Filter(settings, func(s study.Setting) bool { return !sets(others, s.Knob) })
}

func sweeps(axes []study.Axis, knob string) bool {
	return slices.ContainsFunc(axes, func(a study.Axis) bool { return a.Knob == knob })
}

func sets(settings []study.Setting, knob string) bool {
	return slices.ContainsFunc(settings, func(s study.Setting) bool { return s.Knob == knob })
}

// valueOf returns the last value that the settings give a knob, or else the fallback.
func valueOf(settings []study.Setting, knob, fallback string) string {
	for _, s := range slices.Backward(settings) {
		if s.Knob == knob {
			return s.Value
		}
	}
	return fallback
}

// withSystemsFor drops a study's list of systems, unless a knob is swept over that.
func withSystemsFor(s study.Study, axes []study.Axis) study.Study {
	namesList := func(value string) bool { return sameName(value, "systems") }
	if !slices.ContainsFunc(axes, func(a study.Axis) bool { return slices.ContainsFunc(a.Values, namesList) }) {
		s.Systems, s.Baseline = nil, study.Name{}
	}
	return s
}

// andThoseOf returns some settings, and then those of each of some variants.
func andThoseOf(settings []study.Setting, variants []study.Variant) []study.Setting {
	settings = slices.Clip(settings)
	for _, variant := range variants {
		settings = append(settings, variant.Set...)
	}
	return settings
}
