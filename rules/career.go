package rules

import (
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/formula"
)

// YardstickName is the owner of the knobs that all careers share.
const YardstickName = "yardstick"

// A Yardstick holds the assumptions that a system needs to play a career.
type Yardstick struct {
	Stages       int
	Attribute    *dice.Dice       // rolled once per attribute and career
	Rating       *formula.Formula // of the stage: every percentile skill
	StudyWeeks   float64          // for each offer
	HoursPerWeek float64
	PrepMinutes  int // to prepare for the drained day
	// LongestFight is in rounds. Slower casts are all equally slow to the
	// planner, so a kit needs only the cheapest of each size. 0 means unknown.
	LongestFight int
}

// Power reads the yardstick's formula for what a cast of some size is worth.
func (k *Knobs) Power() *formula.Formula {
	return k.Of(YardstickName).Formula(Knob{
		Name: "power", Default: "size", Vars: []string{"size"}, Min: 0, Max: 1e9, Origin: Assumed, Common: true,
		Meaning:   "The worth of a successful cast, by its size in spell levels.",
		Plausible: []string{"pow(size, 0.75)", "pow(size, 1.5)"},
	})
}

// A Caster plays careers, one after another. At each stage it advances, studies
// each offer, and then prepares for and plays a rested and a drained day.
type Caster interface {
	// Begin starts a new career, forgetting the last.
	Begin(r Roller)
	// Advance moves to a stage, counted from 1.
	Advance(r Roller, stage int)
	// Reach returns the highest spell level that the rules let the caster use
	// now, or 0 if it takes no offers.
	Reach() int
	// Study tries to learn an offered spell, whose level may be above Reach.
	Study(r Roller, level int)
	// Standing sums up the career so far. It is called after the rested day.
	Standing() Standing

	// Prepare gets ready for a day, and appends to key some bytes that
	// identify the kit: under the same knobs, equal keys mean equal kits, at any
	// stage and on either day. Plans are cached by key, so fewer keys are faster.
	Prepare(r Roller, day Day, key []byte) []byte
	// Kit returns the kit last prepared. It is called only for a new key. The
	// planner copies what it keeps, except each Spell and the Sizes of casts,
	// so the next call may reuse the kit's slices.
	Kit() Kit
	// Attempt rolls for one cast of the kit last prepared, and returns the size
	// that lands if it works. It agrees with the cast's Chance and Sizes, and
	// leaves the caster as it was.
	Attempt(r Roller, c *Cast) (size float64, worked bool)

	// Learning returns the trial, with [LearningMetrics], of the earliest-stage
	// caster allowed a spell of this level learning it with the career's aids.
	// It is [Forbidden] if no stage allows it, and nil if learning takes neither
	// a roll nor time.
	Learning(level int) Trial
}

// A Recoverer is a Caster with a single pool, which a night may not refill. One
// key and one kit can then serve both days, and so can one plan.
type Recoverer interface {
	// Missing returns the points by which the pool of the kit last prepared
	// starts short of its Size. It is 0 on a rested day.
	Missing() int
}

// Standing is what a caster has to show for a career so far.
type Standing struct {
	TopLevel int   // the highest spell level known and usable
	Known    Value // spells; NoValue where the system has none
	Weeks    Value // of study; NoValue where learning takes no time
}

// A Day is one of the two days played at each stage.
type Day int

// The two days.
const (
	Rested  Day = iota // with unlimited time beforehand
	Drained            // one night and PrepMinutes after spending everything
)

// The indices of [LearningMetrics].
const (
	LearnedInTime = iota
	WeeksToLearn
)

// LearningMetrics describes what [Caster.Learning] tallies.
func LearningMetrics() []Metric {
	return []Metric{
		LearnedInTime: Succeeds("learned", "An offered spell is learned within the study time, or on the system's one check."),
		WeeksToLearn:  {Name: "weeks", Unit: "weeks", Cost: true, Meaning: "Time to learn the spell, with no limit."},
	}
}
