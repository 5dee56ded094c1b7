package workbench

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// groups gives each system whose knobs are read a group, and the yardstick the last.
func (v *view) groups() []group {
	var owners []string
	var knobs []rules.Knob
	for _, t := range v.played() {
		owners, knobs = append(owners, t.System.Name), seq.Union(knobs, v.knobsOf(t), rules.Knob.FullName)
	}
	owners = seq.Distinct(append(owners, seq.Map(knobs, func(k rules.Knob) string { return k.Owner })...))
	if i := slices.Index(owners, rules.YardstickName); i >= 0 {
		owners = append(slices.Delete(owners, i, i+1), rules.YardstickName)
	}
	return seq.Map(owners, func(owner string) group {
		g := group{Name: owner, Title: owner, Controls: []control{}}
		if s := v.system(owner); s != nil {
			g.Title, g.Own = v.systemTitle(s), !s.Builtin
		} else if owner == rules.YardstickName {
			g.Title = "The adventuring day and career"
		}
		for _, knob := range seq.Filter(knobs, func(k rules.Knob) bool { return k.Owner == owner }) {
			g.Controls = append(g.Controls, v.control(knob, g.Title))
		}
		return g
	})
}

// knobsOf returns a target's knobs in what is being edited. Where a system has a house rule,
// the knob that chooses one comes first, and then the rule's own knobs, as common ones.
func (v *view) knobsOf(t *resolve.Target) []rules.Knob {
	inForce, plain := v.inForce(), t.KnobsUnder(rules.Settings{})
	// A knob that is not read here keeps its box while it is set, so that it can be reset.
	isSet := func(k rules.Knob) bool { return sets(v.edited(), k.FullName()) }
	knobs := seq.Union(v.resolved.KnobsRead(t, inForce), seq.Filter(t.Knobs(), isSet), rules.Knob.FullName)
	knobs = seq.Filter(knobs, func(k rules.Knob) bool { return k.Name != result.ScriptKnob })
	var first []rules.Knob
	for _, owner := range seq.Distinct(append(seq.Map(knobs, func(k rules.Knob) string { return k.Owner }), t.System.Name)) {
		script := study.ScriptKnob(owner)
		if v.system(owner) != nil && (len(v.houseRules(owner)) > 0 || sets(inForce, script.FullName())) {
			first = append(first, script)
		}
	}
	added := seq.Union(plain, knobs, rules.Knob.FullName)[len(plain):]
	first = append(first, seq.Filter(added, func(k rules.Knob) bool { return k.Table == "" })...)
	for i := range first {
		first[i].Common = true
	}
	return seq.Union(first, knobs, rules.Knob.FullName)
}

// controls lists the knobs for a menu, each group's common ones first.
func (v *view) controls() (all []control) {
	for _, g := range v.groups() {
		common := seq.Filter(g.Controls, func(c control) bool { return c.Common })
		all = append(all, seq.Union(common, g.Controls, func(c control) string { return c.Key })...)
	}
	return all
}
