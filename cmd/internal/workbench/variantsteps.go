package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A VariantStep asks for something to be done with a variant.
type VariantStep struct {
	// Do is "copy", "rename", "remove", or "move", which makes the edits a variant.
	Do   string `json:"do"`
	Name string `json:"name"` // empty for the rules without any variant
	To   string `json:"to"`   // a new name
}

// withVariantStep returns the work that a step leads to.
func (w Work) withVariantStep(step VariantStep) (Work, error) {
	v := w.view()
	if v.badStudy != nil { // its variants are not all known
		return Work{}, errors.New("mend the mistake in the study, or in its script, first")
	}
	a, _ := parseAddress(w.Address) // the view has read it
	variant := variantNamed(v.variants(), step.Name)
	if variant.Name == "" && (step.Name != "" || step.Do == "rename" || step.Do == "remove") {
		return Work{}, fmt.Errorf("there is no variant %q", step.Name)
	}
	var err error
	switch step.Do {
	case "copy":
		w = v.copyVariant(a, variant)
	case "move":
		edits := a.settings("")
		for _, s := range edits {
			a.Del(s.Knob)
		}
		v.addVariant(a, "", edits)
	case "rename":
		err = v.renameVariant(a, variant.Name, strings.Join(strings.Fields(step.To), " "))
	case "remove":
		v.removeVariant(a, variant.Name)
	default:
		err = fmt.Errorf("a variant has no step %q", step.Do)
	}
	w.Address = a.Encode()
	return w, err
}

// addVariant adds a variant with a name of its own, and has edits go to it.
func (v *view) addVariant(a address, like string, settings []study.Setting) {
	stem := cmp.Or(strings.TrimRight(like, " 0123456789"), "variant")
	n := 1
	if like != "" {
		n = 2
	}
	for variantNamed(v.variants(), fmt.Sprint(stem, " ", n)).Name != "" {
		n++
	}
	name := fmt.Sprint(stem, " ", n)
	a.Set(variantKey+name, asQuery(settings))
	a.Set(editingKey, name)
	a.apply(removing(a.named(offKey, name)...))
}

// copyVariant gives the copy its own text of each script and table that the original
// names. A copy of the rules inherits all else, and so sets only their scripts.
func (v *view) copyVariant(a address, original study.Variant) Work {
	w, settings := v.work, slices.Clone(original.Set)
	if original.Name == "" {
		settings = seq.Filter(overlay(v.resolved.Written.Set, a.settings("")), func(s study.Setting) bool {
			_, held := w.Files[pathOf(s.Value)]
			return held && scenarios.IsScript(s.Value)
		})
	}
	for i, s := range settings {
		name := pathOf(s.Value)
		if file, held := w.Files[name]; held {
			settings[i].Value = w.unusedPath(name)
			w = w.adding(settings[i].Value, file.bytes())
			a.replace("file", name, settings[i].Value)
		}
	}
	v.addVariant(a, original.Name, settings)
	return w
}

// unusedPath returns a path for a copy of a file, in the same folder.
func (w Work) unusedPath(original string) string {
	ending := path.Ext(original)
	stem := strings.TrimSuffix(original, ending)
	if i := strings.LastIndex(stem, "-"); i > 0 && strings.Trim(stem[i+1:], "0123456789") == "" {
		stem = stem[:i]
	}
	for n := 2; ; n++ {
		if name := fmt.Sprintf("%s-%d%s", stem, n, ending); !w.hasFileCalled(path.Base(name)) {
			return name
		}
	}
}

// keysOf lists the prefixes of the keys that end in a variant's name.
var keysOf = []string{variantKey, offKey, wasKey, optionKey + "names.", optionKey + "colours."}

// namesVariant reports whether the value of a key is a variant's name.
func namesVariant(key string) bool {
	return key == editingKey || key == "under" || strings.HasPrefix(key, "target:") && strings.HasSuffix(key, ":variant")
}

func (v *view) renameVariant(a address, from, to string) error {
	if to == "" {
		return errors.New("a variant needs a name")
	}
	if other := variantNamed(v.variants(), to); other.Name != "" && other.Name != from {
		return fmt.Errorf("there is already a variant called %q", other.Name)
	}
	for _, prefix := range keysOf {
		if !sameName(from, to) {
			a.apply(removing(a.named(prefix, to)...))
		}
		for _, key := range a.named(prefix, from) {
			a.move(key, prefix+to)
		}
	}
	before, after := "."+result.ChartName(result.VariantChart(from, ""))+"-", "."+result.ChartName(result.VariantChart(to, ""))+"-"
	for _, key := range a.under("") {
		if namesVariant(key) && sameName(a.Get(key), from) {
			a.Set(key, to)
		} else if strings.HasPrefix(key, optionKey) {
			a.move(key, strings.Replace(key, before, after, 1))
		}
	}
	v.renameInStudy(a, from, to)
	return nil
}

func (v *view) renameInStudy(a address, from, to string) {
	for _, own := range v.resolved.Written.Variants {
		if sameName(v.renamed(own.Name), from) {
			a.Set(renamedKey+own.Name, to)
		}
	}
}

// removeVariant removes its targets too. Its scripts stay among the files.
func (v *view) removeVariant(a address, name string) {
	for _, prefix := range keysOf {
		a.apply(removing(a.named(prefix, name)...))
	}
	for i, c := range slices.Backward(v.checks) {
		if c.box != "" && sameName(a.Get(c.box+":variant"), name) {
			a.apply(a.withoutTarget(c.box, i))
		}
	}
	for _, key := range a.under("") {
		if namesVariant(key) && sameName(a.Get(key), name) {
			a.Del(key)
		}
	}
	v.renameInStudy(a, name, "")
}
