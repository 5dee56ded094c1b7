package workbench

import (
	"net/url"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// The keys of the address that concern variants. All but the first end in a name.
const (
	editingKey = "editing"  // the variant that edits go to
	variantKey = "variant:" // its settings, which replace those of the study's of that name
	offKey     = "off:"
	renamedKey = "renamed:" // the new name of one of the study's, or nothing if it is removed
	wasKey     = "was:"     // the study's settings of it, when the page first replaced them
)

func sameName(a, b string) bool { return rules.Fold(a) == rules.Fold(b) }

// renamed returns the page's name for one of the study's variants, or "" if it is removed.
func (v *view) renamed(name string) string {
	if keys := v.address.named(renamedKey, name); len(keys) > 0 {
		return v.address.Get(keys[0])
	}
	return name
}

// studyVariants returns the study's variants, by the page's names for them.
func (v *view) studyVariants() (kept []study.Variant) {
	for _, variant := range v.resolved.Written.Variants {
		if variant.Name = v.renamed(variant.Name); variant.Name != "" {
			kept = append(kept, variant)
		}
	}
	return kept
}

// variants returns the study's variants as the page has them, and then the page's own.
func (v *view) variants() []study.Variant {
	all := v.studyVariants()
	for _, name := range v.address.under(variantKey) {
		own, _ := parseAddress(v.address.Get(variantKey + name)) // the sound part will do
		variant := study.Variant{Name: name, Set: own.settings(name), Source: boxSource(variantKey + name)}
		if i := slices.IndexFunc(all, func(other study.Variant) bool { return sameName(other.Name, name) }); i >= 0 {
			all[i] = variant
		} else if name != "" {
			all = append(all, variant)
		}
	}
	return all
}

func (v *view) isOn(variant study.Variant) bool { return v.address.named(offKey, variant.Name) == nil }

// isPlayed is false of a variant that is off, or in which the page has set nothing yet.
func (v *view) isPlayed(variant study.Variant) bool {
	return v.isOn(variant) && (len(variant.Set) > 0 || !v.address.Has(variantKey+variant.Name))
}

func variantNamed(variants []study.Variant, name string) study.Variant {
	return seq.First(variants, func(variant study.Variant) bool { return sameName(variant.Name, name) })
}

// asQuery writes settings as the value of a variant's key.
func asQuery(settings []study.Setting) string {
	query := url.Values{}
	for _, s := range settings {
		query.Set(s.Knob, s.Value)
	}
	return query.Encode()
}

// noteReplaced tells of each variant that has changed in the study since the page
// replaced it.
func (v *view) noteReplaced() {
	for _, own := range v.studyVariants() {
		was, now := wasKey+own.Name, asQuery(own.Set)
		switch {
		case v.address.named(variantKey, own.Name) == nil:
		case !v.address.Has(was):
			v.imply(was, now)
		case v.address.Get(was) != now:
			v.note("The variant %q has changed in the study file, but the page uses the version that you edited here.", own.Name)
		}
	}
}

// edited returns the settings of what is being edited: a variant's, or else the edits.
func (v *view) edited() []study.Setting {
	if v.editing.Name != "" {
		return v.editing.Set
	}
	return v.address.settings("")
}

// inForce returns every setting that bears on what is being edited.
func (v *view) inForce() []study.Setting {
	return slices.Concat(v.start.Set, v.ownSettings(v.start), v.address.settings(""), v.editing.Set)
}

// setKnob makes an edit in an address, of whatever is being edited.
func (v *view) setKnob(a address, knob, value string) {
	if v.editing.Name == "" {
		a.Set(knob, value)
		return
	}
	v.editing.Set = overlay(v.editing.Set, []study.Setting{{Knob: knob, Value: value}})
	a.Set(variantKey+v.editing.Name, asQuery(v.editing.Set))
}

// variantField chooses one of the variants that are played, or none.
func (v *view) variantField(key string) field {
	names := seq.Map(seq.Filter(v.variants(), v.isPlayed), func(variant study.Variant) option { return plainOption(variant.Name) })
	return field{Key: key, Label: "Under", Options: orNone("No variant", names)}
}

// A variantRow is a variant as the page lists it.
type variantRow struct {
	Name     string  `json:"name"`
	Settings string  `json:"settings"` // as the value of its key
	About    string  `json:"about"`
	On       bool    `json:"on"`
	Switch   changes `json:"switch"`
	// Revert goes back to the study's settings, if the page has replaced them.
	Revert changes `json:"revert,omitempty"`
}

func (v *view) variantRow(variant study.Variant) variantRow {
	row := variantRow{Name: variant.Name, Settings: asQuery(variant.Set), About: listSettings(variant.Set), On: v.isOn(variant)}
	row.Switch = removing(v.address.named(offKey, variant.Name)...)
	if row.On {
		row.Switch = changes{offKey + variant.Name: new("1")}
	}
	if own := variantNamed(v.studyVariants(), variant.Name); own.Name != "" && v.address.Has(variantKey+variant.Name) {
		row.Revert = removing(variantKey+variant.Name, wasKey+own.Name)
	}
	switch {
	case len(variant.Set) == 0:
		row.About = "Nothing is changed in it yet."
	case row.On && variantNamed(v.start.Variants, variant.Name).Name == "":
		row.About += ". Nothing here reads it."
	}
	return row
}

func listSettings(settings []study.Setting) string {
	return strings.Join(seq.Map(settings, func(s study.Setting) string { return s.Knob + " = " + briefly(s.Value) }), "; ")
}
