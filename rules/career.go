package rules

import (
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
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
	// Extended says that a house rule may look at the pools and refill them, so
	// that a kit must list even those that start the day empty.
	Extended bool
	// LeftOut is [Play.Without], for the choices in the caster's rules.
	LeftOut Without
	// Sheets is where [Sheet] keeps what one worker's casters know.
	Sheets *Sheets
}

// Power reads the yardstick's formula for what a cast of some size is worth.
func (k *Knobs) Power() *formula.Formula {
	return k.Of(YardstickName).Formula(Knob{
		Name: "power", Title: "Power of a cast", Default: "size", Vars: []string{"size"}, Min: 0, Max: 1e9, Origin: Assumed, Common: true,
		Meaning:   "The worth of a successful cast, by its size in spell levels.",
		Plausible: []string{"pow(size, 0.75)", "pow(size, 1.5)"},
	})
}

// Sheets holds what the career in play has come to so far.
type Sheets struct {
	Weeks float64 // of study
	// Barred holds the labels of this stage's pools whose casts can never work, as when a
	// house rule forbids them. It is known once the rested day is planned.
	Barred []string
	all    []any // a value of each type that [Sheet] has been asked for
}

// LevelLabel is the label of a pool, or a cast, of one spell level.
func LevelLabel(level int) string { return "level " + strconv.Itoa(level) }

// Bars reports whether preparing spells of a level, in a pool with its [LevelLabel],
// would be time wasted.
func (y *Yardstick) Bars(level int) bool {
	return len(y.Sheets.Barred) > 0 && slices.Contains(y.Sheets.Barred, LevelLabel(level))
}

// Sheet returns the place for all that a caster carries from stage to stage.
// Under knobs that depend on caster_level a career is set up once for each
// stage, and those setups get the same sheet.
func Sheet[T any](y *Yardstick) *T {
	for _, sheet := range y.Sheets.all {
		if own, ok := sheet.(*T); ok {
			return own
		}
	}
	own := new(T)
	y.Sheets.all = append(y.Sheets.all, own)
	return own
}

// A Caster plays careers, one after another. At each stage it advances, studies
// each offer, and then prepares for and plays a rested and a drained day. Only
// Prepare and Kit are required. A house rule is a copy with some parts replaced.
type Caster struct {
	// Begin starts a new career, forgetting the last.
	Begin func(r Roller)
	// Advance moves to a stage, counted from 1.
	Advance func(r Roller, stage int)

	// Reach returns the highest spell level that the rules let the caster use
	// now. At 0, or without it, there are no offers.
	Reach func() int
	// Study is how the caster learns an offer, whose level may be above Reach.
	Study *Study
	// Learning returns the [Study.Trial] of the earliest-stage caster who is
	// allowed a spell of this level, or [Forbidden] if no stage allows it. It is
	// nil if learning takes neither a roll nor time.
	Learning func(level int) Trial
	// Book is nil for a caster who has no spells to know.
	Book *Book
	// Improvises says that a cast of the right level suits any problem.
	Improvises bool

	// Prepare gets ready for a day, and appends to key some bytes that identify
	// the kit: under the same knobs, equal keys mean equal kits, at any stage
	// and on either day. Plans are kept by key, so fewer keys are faster.
	Prepare func(r Roller, drained bool, key []byte) []byte
	// Kit returns the kit last prepared. The next call may reuse its slices.
	Kit func() Kit
	// Lacks, which is for speed alone, reports whether the drained day's kit is the
	// rested day's with so much Missing from its only pool. It is not asked of a
	// caster that is [Yardstick.Extended].
	Lacks func() (missing int, same bool)

	// Metrics are the system's own, numbered as [Day.Tally] takes them.
	Metrics []Metric
	// AfterDay follows each rested day. It may change the caster, and replace
	// any of the values, which begin as the day's tallies.
	AfterDay func(r Roller, d *Day, values []Value)

	// Chooses, Forbids and Ends say that a cast or a rest may make a choice, call
	// [Day.Forbid], or call [Day.End].
	Chooses, Forbids, Ends bool

	// Where is its place in a script, for messages.
	Where fault.Place
}

// A Book is the spells that a caster knows.
type Book struct {
	// Spells appends them to a list. Prepared holds the size of each pool of the
	// rested day, and is nil where only the levels and the Known are wanted.
	Spells func(list []KnownSpells, prepared []int) []KnownSpells
	// Learn adds a spell that a house rule gives, as after an ordinary success.
	// Forget removes one that is known. Both are nil if spells are not counted.
	Learn  func(r Roller, level int)
	Forget func(level int)
}

// KnownSpells counts some different spells that are alike to cast.
type KnownSpells struct {
	Level int
	Known int
	// Usable counts those that a night would make ready, and AtHand those that
	// are ready on the rested day.
	Usable, AtHand int
	// Spell, if set, has the plain way to cast one as its first cast. Otherwise
	// they are as sure as the surest of the kit's casts of their level.
	Spell *Spell
}
