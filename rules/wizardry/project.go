package wizardry

import (
	"fmt"
	"math"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// A project is the research of one spell, whether to learn or to create it.
type project struct {
	check *percentile.Graded
	index *formula.Formula // the highest spell level that an Art allows

	hoursPerLevel, minHours int
	pace                    int // percentiles for taking more or less time
	aids                    int // percentiles for manuscripts, libraries and the like
	teacher                 int // Instruct skill; 0 is no teacher
	teaching                []row

	setback [percentile.Grades]*dice.Dice // to the next attempt; nil for none
	opening [percentile.Failure]*formula.Formula

	gain    *dice.Dice // to the Art, from a research roll
	ceiling int        // the highest Art that a research roll must beat
}

// progress is where a project stands between two steps.
type progress struct {
	art   int32
	last  percentile.Grade // of the latest attempt
	rolls int32            // research rolls still owed for that attempt
}

func beginning(art int) progress {
	return progress{art: int32(art), last: percentile.Failure}
}

func manuscripts() table {
	return table{"manuscript", "Bonus to learn a spell from this kind of manuscript: *.", []row{
		{none, 0}, {"scroll", 5}, {"notes", 10}, {"description", 20}, {"manual", 30}, {"treatise", 50},
	}}
}

func readProject(k *rules.Knobs) *project {
	p := &project{}
	p.readTime(k)
	p.readTeacher(k)
	p.readOutcomes(k)
	p.index = k.Formula(rules.Knob{
		Name: "art_index", Default: "art // 10", Vars: []string{"art"}, Max: percentile.MaxSkill, Origin: rules.Text,
		Meaning: "The highest spell level that an Art lets a wizard learn and use.",
	})
	p.gain = k.Dice(rules.Knob{
		Name: "research_gain", Default: "1", Min: -percentile.MaxSkill, Max: percentile.MaxSkill,
		Origin: rules.Borrowed, Plausible: []string{"1d6-2"},
		Meaning: "What a research roll that beats the Art adds to it; 1d6-2 is the other usual value.",
	}).Dice()
	p.ceiling = k.Whole(rules.Knob{
		Name: "research_ceiling", Default: "99", Max: 100, Origin: rules.Borrowed, Plausible: []string{"95"},
		Meaning: "A research roll above this improves even a higher Art.",
	})
	p.check = percentile.ReadGraded(k)
	return p
}

func (p *project) readTime(k *rules.Knobs) {
	hours := func(name, value, meaning string) int {
		return k.Whole(rules.Knob{Name: name, Default: value, Min: 1, Max: 10_000, Origin: rules.Text, Meaning: meaning})
	}
	p.hoursPerLevel = k.Whole(rules.Knob{
		Name: "hours_per_level", Default: "50", Max: 10_000, Origin: rules.Text, Common: true,
		Meaning: "Hours that the wizard gives each attempt, for each level of the spell.",
	})
	base := hours("base_hours", "50", "The hours a level that earn neither a bonus nor a penalty.")
	step := hours("hours_step", "10", "The hours a level that make one step of care or of haste.")
	p.minHours = hours("min_hours", "10", "The fewest hours a level that an attempt may take.")
	care := k.Whole(modifier("care_bonus", 5, "Modifier for each step of time above the base."))
	haste := k.Whole(modifier("haste_bonus", -10, "Modifier for each step of time below the base."))
	round := []func(float64) float64{math.Floor, math.Trunc}[k.Choice(rules.Knob{
		Name: "part_step", Default: "against", Choices: []string{"against", "ignored"}, Origin: rules.Ruling,
		Meaning:  "How part of a step of time counts: against the wizard, so that 45 hours is a step of haste.",
		Readings: []rules.Reading{{Value: "ignored", Meaning: "Only whole steps count, so 45 hours has no penalty."}},
	})]
	steps := int(round(float64(p.hoursPerLevel-base) / float64(step)))
	p.pace = care*max(steps, 0) + haste*max(-steps, 0)
}

func (p *project) readTeacher(k *rules.Knobs) {
	teacher := skill("teacher", "0", "The Instruct skill of a teacher, who rolls in each attempt to learn; 0 is no teacher.")
	teacher.Common, teacher.Plausible = true, []string{"50"}
	p.teacher = k.Whole(teacher)
	lessons := table{name: "teacher", meaning: "Modifier to learn a spell when the teacher's roll is a *."}
	for grade, bonus := range [percentile.Grades]int{90, 70, 50, 0, -30, -60} {
		lessons.rows = append(lessons.rows, row{percentile.Grade(grade).String(), bonus})
	}
	p.teaching = lessons.read(k)
}

func (p *project) readOutcomes(k *rules.Knobs) {
	for grade, value := range [percentile.Failure]string{"int + 1d6 + 6", "int + 1d3 + 3", "int + 1d6"} {
		name := percentile.Grade(grade).String()
		p.opening[grade] = k.Dice(rules.Knob{
			Name: "manifest_opens." + name, Default: value, Vars: []string{"int"}, Max: percentile.MaxSkill, Origin: rules.Text,
			Meaning: "The Manifest skill of a new spell, when the research roll is a " + name + ".",
		})
	}
	setback := func(grade percentile.Grade, value string) {
		p.setback[grade] = k.Dice(rules.Knob{
			Name: "setback." + rules.Fold(grade.String()), Default: value, Max: percentile.MaxSkill, Origin: rules.Text,
			Meaning: "Taken off the chance of the next attempt after a " + grade.String() + ".",
		}).Dice()
	}
	setback(percentile.SpecialFailure, "1d6")
	setback(percentile.Fumble, "2d6")
}

// forbids names the rule, if any, that keeps a wizard from the project.
func (p *project) forbids(art, level int) rules.Forbidden {
	if index := p.index.Whole(art); level > index {
		return rules.Forbidden(fmt.Sprintf("an Art of %d allows spells up to level %d, not %d", art, index, level))
	}
	if p.hoursPerLevel < p.minHours {
		return rules.Forbidden(fmt.Sprintf("research takes at least %d hours a level, not %d", p.minHours, p.hoursPerLevel))
	}
	return ""
}

// attempt spends hours on one try at the spell, with some percentiles of help
// from assistants. The setback of the try before is rolled only now, which
// keeps its value out of the state in between.
func (p *project) attempt(r rules.Roller, s progress, hours, help int) progress {
	setback, lesson := 0, 0
	if d := p.setback[s.last]; d != nil {
		setback = r.Roll("setback from the last attempt", d)
	}
	if p.teacher > 0 {
		lesson = p.teaching[p.check.Roll(r, "teacher's Instruct", p.teacher)].bonus
	}
	chance := int(s.art) + p.aids + p.pace + lesson + help - setback
	if r.Telling() {
		r.Tell("After %d hours of research the chance is %s.", hours, sum(chance, row{"Art", int(s.art)},
			row{"aids", p.aids}, row{"time", p.pace}, row{"teacher", lesson}, row{"assistants", help}, row{"setback", -setback}))
	}
	s.last = p.check.Roll(r, "Art", chance)
	s.rolls = int32(hours) / max(1, s.art)
	return s
}

// practise makes one of the research rolls that an attempt's hours have earned.
func (p *project) practise(r rules.Roller, s progress) progress {
	s.rolls--
	if r.AtLeast("research roll", p.check.Die, min(int(s.art), p.ceiling)+1) {
		s.art = max(0, s.art+int32(r.Roll("gain in the Art", p.gain)))
		if r.Telling() {
			r.Tell("The Art is now %d.", s.art)
		}
	}
	return s
}

// open returns the Manifest skill of a spell that has just been learned.
func (p *project) open(r rules.Roller, grade percentile.Grade, intelligence int) int {
	manifest := r.Roll("opening Manifest", p.opening[grade].Dice(intelligence))
	if r.Telling() {
		r.Tell("The spell is learned, with a Manifest skill of %d.", manifest)
	}
	return manifest
}

// sum spells out how a chance was made, leaving out modifiers of 0.
func sum(chance int, base row, modifiers ...row) string {
	text := fmt.Sprintf("%d%%: %s %d", chance, base.name, base.bonus)
	for _, m := range modifiers {
		if m.bonus != 0 {
			text += fmt.Sprintf(", %s %+d", m.name, m.bonus)
		}
	}
	return text
}
