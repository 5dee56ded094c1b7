package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// tuneKey is in the address while the targets' tab shows a tuning.
const tuneKey = "tune"

// mostTuned is the number of knobs that the page can tune at once.
const mostTuned = 2

func (v *view) isTuning() bool {
	return v.tab == targetsTab && v.address.Has(tuneKey) && len(v.checksInForce()) > 0
}

// A tuned knob has a formula in a free number, which takes some values.
type tuned struct {
	box                   string // tune:N:
	knob, number, formula string
	scale                 scale
	variant               string // that the formula goes in, or empty
}

// tunable returns the knobs that take formulas, and that the checks read.
func (v *view) tunable() []control {
	return seq.Filter(v.controls(), func(c control) bool {
		return slices.Contains([]rules.Kind{rules.KindWhole, rules.KindNumber, rules.KindFormula}, c.Kind) &&
			slices.ContainsFunc(v.checksInForce(), func(checked check) bool { return checked.run.Knob(c.Key) != nil })
	})
}

var (
	word    = regexp.MustCompile(`[\pL\d_]+`)
	literal = regexp.MustCompile(`\b\d+(\.\d+)?\b`)
	// tunedTable matches a table by level as tuning writes it, with its first and last entries.
	tunedTable = regexp.MustCompile(`\[(-?[\d.]+), (?:-?[\d.]+, )*(-?[\d.]+)\]\[min\(` + rules.LevelName + `, \d+\) - 1\]`)
)

// briefly returns a knob's value with no table spelled out.
func briefly(value string) string { return tunedTable.ReplaceAllString(value, "[$1 … $2 by level]") }

// freed suggests where a free number should go in a knob's value. It replaces a table by
// level, or else the first number outside brackets, since those within are mostly limits.
// Failing that it is added.
func freed(knob rules.Knob, value, number string) (string, scale) {
	s := scale{min: math.Inf(-1), max: math.Inf(1)}
	at := tunedTable.FindStringSubmatchIndex(value)
	if at != nil {
		s.start, _ = formula.ParseNumber(value[at[4]:at[5]])
	} else if start, ok := formula.ParseNumber(strings.TrimSuffix(value, "%")); ok {
		s.start, at = start, []int{0, len(value)}
	} else if at = firstLiteral(value); at != nil {
		s.start, _ = formula.ParseNumber(value[at[0]:at[1]])
	} else {
		return value + " + " + number, s
	}
	text := value[:at[0]] + number + value[at[1]:]
	if text == number {
		s.whole = knob.Kind == rules.KindWhole
		if knob.Min != 0 || knob.Max != 0 {
			s.min, s.max = knob.Min, knob.Max
		}
	}
	return text, s
}

func firstLiteral(value string) []int {
	count := func(text, brackets string) int {
		return strings.Count(text, brackets[:1]) + strings.Count(text, brackets[1:])
	}
	return seq.First(literal.FindAllStringIndex(value, -1), func(at []int) bool {
		return count(value[:at[0]], "([") == count(value[:at[0]], ")]")
	})
}

// tuned returns the knobs that the page tunes, with what their boxes start at.
func (v *view) tuned() (all []tuned) {
	knobs := v.tunable()
	numbers := seq.Filter([]string{"k", "j", "m", "n"}, func(name string) bool { return !v.isFree(name) })
	for n, number := range numbers[:min(mostTuned, len(numbers))] {
		box := fmt.Sprintf("%s:%d:", tuneKey, n+1)
		i := slices.IndexFunc(knobs, func(c control) bool { return c.Key == v.address.Get(box+"knob") })
		if i < 0 {
			break
		}
		c := knobs[i]
		variant := v.checkedVariant(c.Key)
		t := tuned{box: box, knob: c.Key, number: number, variant: variant.Name}
		t.formula, t.scale = freed(c.Knob, valueOf(slices.Concat(v.edits, variant.Set), c.Key, c.Start), number)
		if typed := v.address.text(box + "formula"); typed != "" && typed != t.formula {
			t.scale = scale{min: math.Inf(-1), max: math.Inf(1)} // nothing is known of where the number stands
		}
		all = append(all, t)
	}
	return all
}

// checkedVariant returns the variant under which every check reads a knob, if there is one.
func (v *view) checkedVariant(knob string) study.Variant {
	readers := seq.Filter(v.checksInForce(), func(c check) bool { return c.run.Knob(knob) != nil })
	return seq.First(v.start.Variants, func(variant study.Variant) bool {
		return !slices.ContainsFunc(readers, func(c check) bool { return rules.Fold(c.Variant.Text) != rules.Fold(variant.Name) })
	})
}

func (v *view) isFree(name string) bool {
	return slices.ContainsFunc(v.start.Vary, func(n study.Number) bool { return strings.EqualFold(n.Name, name) })
}

func (v *view) usesFree(value string) bool {
	return slices.ContainsFunc(word.FindAllString(value, -1), v.isFree)
}

// toTune adds the page's tuned knobs to a study. An edit that has replaced one of
// the study's own free numbers, as the last tuning's did, gives way to it.
func (v *view) toTune(s study.Study) (study.Study, error) {
	restored := func(now, written []study.Setting) []study.Setting {
		return overlay(now, seq.Filter(written, func(own study.Setting) bool {
			return v.usesFree(own.Value) && sets(now, own.Knob) && !v.usesFree(valueOf(now, own.Knob, ""))
		}))
	}
	s.Set = restored(s.Set, v.start.Set)
	s.Variants = seq.Map(s.Variants, func(variant study.Variant) study.Variant {
		variant.Set = restored(variant.Set, variantNamed(v.studyVariants(), variant.Name).Set)
		return variant
	})
	var mistakes []error
	for _, t := range v.tuned() {
		free, err := v.freeNumber(t)
		s.Vary, mistakes = slices.Concat(s.Vary, free), append(mistakes, err)
		set := &s.Set
		if i := slices.IndexFunc(s.Variants, func(variant study.Variant) bool { return variant.Name == t.variant }); i >= 0 {
			set = &s.Variants[i].Set
		}
		*set = overlay(*set, []study.Setting{{Knob: t.knob, Value: cmp.Or(v.address.text(t.box+"formula"), t.formula), Source: boxSource(t.box + "formula")}})
	}
	if err := errors.Join(mistakes...); err != nil || len(s.Vary) > 0 {
		return s, err
	}
	return s, inBox(tuneKey+":1:knob", errors.New("choose a knob to tune"))
}

// freeNumber returns a tuned knob's free number, or nothing if its values have a mistake.
func (v *view) freeNumber(t tuned) (free []study.Number, err error) {
	box := boxSource(t.box + "values")
	free = []study.Number{{Name: t.number, Values: v.valuesOf(t), Source: box}}
	if typed := v.address.text(t.box + "values"); typed != "" {
		var s study.Study
		text := fmt.Appendf(nil, "vary:\n  %s: %s", t.number, strings.Join(strings.Fields(typed), " "))
		s, err = study.Parse(box.Where.File, text)
		free = s.Vary
	}
	for i := range free {
		free[i].ByLevel = v.address.Get(t.box+"by_level") != ""
	}
	return free, err
}

func (v *view) tuneTool() section {
	s, all := section{Title: "Tune to the targets"}, v.tuned()
	none := "Choose a knob"
	if len(v.start.Vary) > 0 {
		none = "Only the study's free numbers"
		s.Hint = "The study's free numbers are " + result.Listed(seq.Map(v.start.Vary, func(n study.Number) string { return "`" + n.Name + "`" }), "and") + "."
	}
	for n := range min(mostTuned, len(all)+1) {
		box, label := fmt.Sprintf("%s:%d:", tuneKey, n+1), "Change"
		if n > 0 {
			label, none = "And also", "Nothing else"
		}
		options := orNone(none, seq.Map(v.tunable(), control.option))
		s.Fields = append(s.Fields, field{Key: box + "knob", Label: label, Options: options, Clears: []string{box + "formula", box + "values", tuneKey}, Wide: true})
		if n < len(all) {
			to := "To"
			if all[n].variant != "" {
				to = "In " + all[n].variant + ", to"
			}
			s.Fields = append(s.Fields,
				field{Key: box + "formula", Label: to, Start: all[n].formula, Placeholder: all[n].formula, KeepsEmpty: true, Code: true, Wide: true},
				field{Key: box + "values", Label: "With " + all[n].number + " in", Placeholder: "any range", Code: true})
			if v.playsCareers() {
				s.Fields = append(s.Fields, field{Key: box + "by_level", Label: "As", Options: []option{{Label: "One number"}, {Value: "1", Label: "A table by level"}}})
			}
		}
	}
	s.Actions = []action{{ID: tuneKey, Label: "Tune", Set: changes{tuneKey: new("1")}, Main: true, Look: true}}
	if v.isTuning() {
		s.Actions[0] = action{ID: tuneKey, Label: "Stop tuning", Set: changes{tuneKey: nil}, Look: true}
	}
	return s
}

// isTuned reports whether a tuning on show sets a knob.
func (v *view) isTuned(knob string) bool {
	return v.isTuning() && slices.ContainsFunc(v.tuned(), func(t tuned) bool { return t.knob == knob })
}

// useTuning offers a tuning's house rule as edits, and as changes to variants.
func (v *view) useTuning(t *result.Tuning) (*section, error) {
	rule, err := study.Parse("the tuned rule", []byte(t.Paste))
	use := action{ID: "use-tuning", Label: "Use these numbers", Set: changes{tuneKey: nil}, Main: true}
	if !t.Fits {
		use.Label = "Use the nearest numbers"
	}
	var told []string
	changed := func(now, tuned []study.Setting, where string) []study.Setting {
		tuned = seq.Filter(tuned, func(s study.Setting) bool { return s.Value != valueOf(now, s.Knob, "") })
		for _, s := range tuned {
			told = append(told, "`"+s.Knob+" = "+briefly(s.Value)+"`"+where)
		}
		return tuned
	}
	for _, s := range changed(overlay(v.start.Set, v.edits), rule.Set, "") {
		use.Set[s.Knob] = new(s.Value)
	}
	for _, variant := range rule.Variants {
		now := variantNamed(v.variants(), variant.Name).Set
		if tuned := changed(now, variant.Set, " in "+variant.Name); tuned != nil {
			use.Set[variantKey+variant.Name] = new(asQuery(overlay(now, tuned)))
		}
	}
	given := cmp.Or(result.Listed(told, "and"), "the numbers that you have")
	offer := &section{Hint: "The tuning gives " + given + ".", Actions: []action{use}}
	if !t.Fits {
		v.suggestWider(offer)
	}
	return offer, err
}

// suggestWider adds to an offer the next thing to try, when nothing fits.
func (v *view) suggestWider(offer *section) {
	for _, t := range v.tuned() {
		switch {
		case v.address.text(t.box+"values") != "":
			offer.Hint += " Nothing fits, but your range for `" + t.number + "` may be too narrow, or its step too coarse."
			next := action{ID: "any-range", Label: "Let the page find a range", Set: removing(t.box + "values")}
			offer.Actions = append(offer.Actions, next)
		case v.playsCareers() && v.address.Get(t.box+"by_level") == "":
			offer.Hint += " No one number fits every level."
			next := action{ID: "by-level", Label: "Try a table by level", Set: changes{t.box + "by_level": new("1")}}
			offer.Actions = append(offer.Actions, next)
		default:
			continue
		}
		return
	}
}
