package wizardry

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// A target is what a spell is cast at, with the chances of its defences.
type target struct {
	metres     float64
	moving     bool
	lead       int // how far under the chance a roll must be to hit it moving
	unhittable bool

	dodges, resists bool
	dodge, overcome int // percent
}

// The kinds of missile that a spell may send.
const (
	noMissile = iota
	thrown
	projectile
)

func readTarget(k *rules.Knobs, magicPoints, overbear int) target {
	var t target
	defence := k.Trait(rules.Knob{
		Name: "target_mp", Default: "0", Max: 10 * maxPoints, Origin: rules.Assumed,
		Meaning: "The magic points of the target of an attack spell; 0 if the spell is not an attack.",
	})
	t.resists = defence > 0
	t.overcome = k.Formula(rules.Knob{
		Name: "resistance", Default: "50 + 5 * (magic_points - target_mp)", Vars: []string{"magic_points", "target_mp"},
		Min: -1e6, Max: 1e6, Percent: true, Origin: rules.Borrowed,
		Meaning: "The chance that an attack overcomes the target, by the wizard's magic points before paying.",
	}).Whole(magicPoints, defence) + overbear*k.Whole(modifier("overbear_bonus", 5, "What a point of Overbear adds to that chance."))

	metres := func(name, value string, origin rules.Origin, meaning string) float64 {
		return k.Number(rules.Knob{Name: name, Default: value, Max: rules.MaxMetric, Origin: origin, Meaning: meaning})
	}
	t.metres = metres("target_distance", "0", rules.Assumed, "Metres to the target.")
	long := metres("long_range", "500", rules.Text, "Metres from which a missile is easier to avoid.")
	extreme := metres("extreme_range", "1000", rules.Text, "Metres beyond which a moving target must be predictable to be hit.")
	t.moving = k.Switch(rules.Knob{Name: "moving_target", Default: "false", Origin: rules.Assumed, Meaning: "Whether the target is moving."})
	t.lead = k.Whole(modifier("moving_margin", 10, "How far under the chance the roll must be to hit a moving target."))
	predictable := k.Switch(rules.Knob{
		Name: "predictable_route", Default: "false", Origin: rules.Assumed, Meaning: "Whether a moving target keeps to a route that can be foreseen.",
	})
	t.unhittable = t.moving && !predictable && t.metres > extreme
	t.readDodge(k, t.metres >= long)
	return t
}

func (t *target) readDodge(k *rules.Knobs, far bool) {
	missile := k.Choice(rules.Knob{
		Name: "missile", Default: none, Choices: []string{none, "thrown", "projectile"}, Origin: rules.Assumed,
		Meaning: "Whether the spell strikes at once, or sends a slow or a fast missile.",
	})
	dodge := k.Trait(skill("target_dodge", "0", "The target's Dodge, or parry, against a missile; 0 is no defence."))
	aware := k.Switch(rules.Knob{Name: "target_aware", Default: "true", Origin: rules.Assumed, Meaning: "Whether the target sees a missile coming from afar."})
	warned := func(kind, value string) int {
		return k.Formula(rules.Knob{
			Name: "far_dodge." + kind, Default: value, Vars: []string{"dodge"}, Min: -1e6, Max: 1e6, Percent: true, Origin: rules.Text,
			Meaning: "An aware target's chance to avoid a " + kind + " missile at long range.",
		}).Whole(dodge)
	}
	atLongRange := [...]int{thrown: warned("thrown", "dodge + 30"), projectile: warned("projectile", "dodge // 2")}
	switch {
	case dodge == 0 || missile == noMissile:
	case far && aware:
		t.dodges, t.dodge = true, atLongRange[missile]
	case missile == thrown:
		t.dodges, t.dodge = true, dodge
	}
}

// bands divides the Manifest roll. The first band hits, and the last fails.
func (t *target) bands(chance, needs int) []rules.Band {
	if !t.moving {
		return []rules.Band{{Name: "success", Top: needs}, {Name: "failure", Top: 100}}
	}
	return []rules.Band{{Name: "success", Top: min(needs, chance-t.lead)}, {Name: "cast, but wide", Top: needs}, {Name: "failure", Top: 100}}
}

// succumbs reports whether a well-aimed spell gets past the target's defences.
func (t *target) succumbs(r rules.Roller, check *percentile.Check) bool {
	if t.unhittable {
		if r.Telling() {
			r.Tell("At %g m, a target that moves freely cannot be hit.", t.metres)
		}
		return false
	}
	if t.dodges && check.Passes(r, "target's Dodge", t.dodge) {
		return false
	}
	if t.resists && r.Telling() {
		r.Tell("Magic points against magic points, with Overbear, give the wizard %d%%.", t.overcome)
	}
	return !t.resists || check.Passes(r, "overcoming the target", t.overcome)
}
