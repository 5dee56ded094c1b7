package wizardry

import (
	"math"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// A shape is a spell with the points of manipulation put into it.
type shape struct {
	level           int
	other           int // Amplify, Distance, Prolong and Overbear together
	reduce, quicken int
}

func (s shape) points() int { return s.other + s.reduce + s.quicken }

// unlimited is the allowance of a wizard who has mastered a spell.
const unlimited = math.MaxInt32

// manipulation holds what a shape costs in magic points and strike ranks.
type manipulation struct {
	levelCost, pointCost, failCost int
	reduceSaves, reduceTime        int
	quickenCost, quickenSaves      int
	levelTime, pointTime           int

	floor            *formula.Formula
	floorReadsReduce bool
	// The floor was last asked for this shape, as it is many times in a row.
	floored         shape
	lastFloor       int
	limit           *formula.Formula
	mastery         int
	modifiersMaster bool
}

func readManipulation(k *rules.Knobs) *manipulation {
	rate := func(name, value, meaning string) int {
		return k.Whole(rules.Knob{Name: name, Default: value, Max: 100, Origin: rules.Text, Meaning: meaning})
	}
	m := &manipulation{
		levelCost:   rate("level_cost", "1", "Magic points for each level of a spell."),
		pointCost:   rate("point_cost", "1", "Magic points for each point of manipulation, Reduce too, but not Quicken."),
		failCost:    rate("failure_cost", "1", "Magic points lost when a cast fails."),
		levelTime:   rate("level_time", "1", "Strike ranks for each level of a spell, which Quicken cannot go below."),
		pointTime:   rate("point_time", "1", "Strike ranks for each point of Amplify, Distance, Prolong or Overbear."),
		reduceSaves: rate("reduce_saves", "2", "Magic points that a point of Reduce takes off, before its own cost."),
		reduceTime:  rate("reduce_time", "1", "Strike ranks that a point of Reduce adds."),
		quickenCost: k.Whole(rules.Knob{
			Name: "quicken_cost", Default: "2", Max: 100, Origin: rules.Ruling,
			Meaning:  "Magic points that a point of Quicken adds in all, as in the worked example.",
			Readings: []rules.Reading{{Value: "3", Meaning: "Quicken also pays the 1 point of any manipulation, as Reduce does."}},
		}),
		quickenSaves: rate("quicken_saves", "2", "Strike ranks that a point of Quicken takes off."),
		floor: k.Formula(rules.Knob{
			Name: "reduce_floor", Default: "max(L, ceil(M / 2))", Vars: []string{"L", "M", "R"}, Max: 1e6, Origin: rules.Ruling,
			Meaning: "The least that Reduce can make a cast cost, from its level L, its Reduce R and its M other points.",
			Readings: []rules.Reading{
				{Value: "max(L, ceil((M + R) / 2))", Meaning: "The Reduce points count among those that are halved."},
				{Value: "L + M / 2", Meaning: "The level is paid in full, and half of the manipulation on top."},
			},
		}),
		limit: k.Formula(rules.Knob{
			Name: "point_limit", Default: "manifest // 5", Vars: []string{"manifest"}, Max: 1e6, Origin: rules.Text,
			Meaning: "The most points of manipulation in a spell that is not yet mastered.",
		}),
		mastery: k.Whole(rules.Knob{
			Name: "mastery", Default: "90", Max: 10 * percentile.MaxSkill, Percent: true, Origin: rules.Text, Common: true,
			Meaning: "The Manifest skill from which a spell takes any number of points.",
		}),
	}
	m.modifiersMaster = k.Choice(rules.Knob{
		Name: "mastery_by", Default: "skill", Choices: []string{"skill", "chance"}, Origin: rules.Ruling,
		Meaning:  "What must reach mastery: the Manifest skill alone.",
		Readings: []rules.Reading{{Value: "chance", Meaning: "Modifiers count, so that a display can make a master for one cast."}},
	}) == 1
	m.floorReadsReduce = m.floor.Reads("R")
	return m
}

// allowance returns the most points that a Manifest skill allows, in a cast with
// some percentiles of modifiers.
func (m *manipulation) allowance(manifest, modifiers int) int {
	if !m.modifiersMaster {
		modifiers = 0
	}
	if manifest+modifiers >= m.mastery {
		return unlimited
	}
	return m.limit.Whole(manifest)
}

// cost returns the magic points of a cast that succeeds. The floor limits what
// Reduce saves, and never makes a cast dearer than it is without Reduce.
func (m *manipulation) cost(s shape) int {
	unreduced := s.level*m.levelCost + s.other*m.pointCost + s.quicken*m.quickenCost
	if s.reduce == 0 {
		return unreduced
	}
	asked := shape{level: s.level, other: s.other, quicken: 1} // which is never the zero shape
	if m.floorReadsReduce {
		asked.reduce = s.reduce
	}
	if asked != m.floored {
		m.floored, m.lastFloor = asked, m.floor.Whole(asked.level, asked.other, asked.reduce)
	}
	return max(unreduced+s.reduce*(m.pointCost-m.reduceSaves), min(unreduced, m.lastFloor))
}

// strikeRanks returns the time that a cast takes.
func (m *manipulation) strikeRanks(s shape) int {
	return s.level*m.levelTime + max(0, s.other*m.pointTime+s.reduce*m.reduceTime-s.quicken*m.quickenSaves)
}

// castingSkill returns the skill that a cast is rolled against: one roll must
// satisfy both Manifest and, if any point is used, the manipulation skill.
func castingSkill(s shape, manifest, manipulating int) int {
	if s.points() > 0 {
		return min(manifest, manipulating)
	}
	return manifest
}
