package workbench

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

const (
	variantKey = "variant:"
	offKey     = "off:"
)

// variants returns the study's variants and then the page's, which replace any
// of the same names.
func (v *view) variants() []study.Variant {
	all := seq.Filter(v.resolved.Written.Variants, func(each study.Variant) bool { return !v.address.Has(variantKey + each.Name) })
	for _, name := range v.address.under(variantKey) {
		own, _ := parseAddress(v.address.Get(variantKey + name)) // the sound part will do
		variant := study.Variant{Name: name, Source: boxSource(variantKey + name)}
		for _, setting := range own.settings() {
			setting.Source = variant.Source
			variant.Set = append(variant.Set, setting)
		}
		if name != "" {
			all = append(all, variant)
		}
	}
	return all
}

func (v *view) isOff(name string) bool {
	return slices.ContainsFunc(v.address.under(offKey), func(off string) bool { return rules.Fold(off) == rules.Fold(name) })
}

func (v *view) isOn(variant study.Variant) bool { return !v.isOff(variant.Name) }

func variantNamed(variants []study.Variant, name string) study.Variant {
	return seq.First(variants, func(variant study.Variant) bool { return variant.Name == name })
}

// asQuery writes settings as the value of a variant's key.
func asQuery(settings []study.Setting) string {
	query := url.Values{}
	for _, s := range settings {
		query.Set(s.Knob, s.Value)
	}
	return query.Encode()
}

// variantField chooses one of the variants in force, or none.
func (v *view) variantField(key string) field {
	names := seq.Map(v.start.Variants, func(variant study.Variant) option { return plainOption(variant.Name) })
	return field{Key: key, Label: "Under", Options: orNone("No variant", names)}
}

// keepable returns the edits that a variant would take: those in force.
func (v *view) keepable() []study.Setting {
	return seq.Filter(v.edits, func(s study.Setting) bool { return !v.isSwept(s.Knob) && !v.isTuned(s.Knob) })
}

// keeping returns the changes that turn the edits into a variant.
func (v *view) keeping(name string) changes {
	for n := 1; name == ""; n++ {
		if spare := fmt.Sprint("variant ", n); variantNamed(v.variants(), spare).Name == "" {
			name = spare
		}
	}
	edits, set := v.keepable(), changes{offKey + name: nil}
	for _, s := range edits {
		set[s.Knob], set[variantKey+name] = nil, new(asQuery(edits))
	}
	return set
}

// A variantSwitch is a variant as the page lists it.
type variantSwitch struct {
	Name   string  `json:"name"`
	Box    string  `json:"box"`
	About  string  `json:"about"`
	On     bool    `json:"on"`
	Off    string  `json:"off"` // the key that switches it off
	Edit   changes `json:"edit"`
	Remove changes `json:"remove"` // nil for one of the study's
}

func (v *view) variantSwitch(variant study.Variant) variantSwitch {
	s := variantSwitch{Name: variant.Name, Box: variantKey + variant.Name, On: v.isOn(variant), Off: offKey + variant.Name}
	s.Edit = changes{s.Off: new("1")}
	for _, setting := range variant.Set {
		s.Edit[setting.Knob] = new(setting.Value)
	}
	if v.address.Has(s.Box) {
		s.Remove = changes{s.Box: nil, s.Off: nil}
	}
	s.About = strings.Join(seq.Map(variant.Set, func(s study.Setting) string { return s.Knob + " = " + s.Value }), "; ")
	if s.On && variantNamed(v.start.Variants, variant.Name).Name == "" {
		s.About += ". Nothing here reads it."
	}
	return s
}
