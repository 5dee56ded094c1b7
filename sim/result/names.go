package result

import "github.com/spellcurve/spellcurve/rules"

// The names of the metrics that every career has.
const (
	DayMetric            = "day"
	DrainedDayMetric     = "drained_day"
	MisfiresMetric       = "misfires"
	BurstMetric          = "burst"
	PeakMetric           = "peak"
	TopLevelMetric       = "top_level"
	KnownMetric          = "known"
	WeeksStudiedMetric   = "weeks_studied"
	WinsMetric           = "wins"
	SolvesNowMetric      = "solves_now"
	SolvesTomorrowMetric = "solves_tomorrow"
)

// The full names of the yardstick's knobs that analyses and reports rely on.
const (
	FightsKnob       = rules.YardstickName + ".fights"
	FitKnob          = rules.YardstickName + ".fit"
	FoeKnob          = rules.YardstickName + ".foe"
	HoursPerWeekKnob = rules.YardstickName + ".hours_per_week"
	LevelKnob        = rules.YardstickName + "." + rules.LevelName
	PolicyKnob       = rules.YardstickName + ".policy"
	PowerKnob        = rules.YardstickName + ".power"
	PracticeKnob     = rules.YardstickName + ".practice"
	PrepMinutesKnob  = rules.YardstickName + ".prep_minutes"
	WithoutKnob      = rules.YardstickName + "." + rules.WithoutKnob
	ProblemLevelKnob = rules.YardstickName + ".problem_level"
	RatingKnob       = rules.YardstickName + ".rating"
	StagesKnob       = rules.YardstickName + ".stages"
	StudyWeeksKnob   = rules.YardstickName + ".study_weeks"
)

// BiggestPolicy is the value of [PolicyKnob] under which casts are not planned.
const BiggestPolicy = string(rules.Biggest)

// ScriptKnob is the name, within any system, of the knob that plays it under a
// house rule's script.
const ScriptKnob = "script"

// FreeNumbers stands for the system of a [Knob] that is one of a study's free numbers.
const FreeNumbers = "vary"

// Yardstick stands for the system of a [Knob] that all careers share.
const Yardstick = rules.YardstickName

// ExactEngine is the engine of a [Case] that was solved, and has no trials.
const ExactEngine = "exact"

// LearningKnob is the knob over which a comparison sweeps [Learning].
const LearningKnob = "spell_level"

// The origins of a [Knob].
const (
	FromText = string(rules.Text)
	Ruling   = string(rules.Ruling)
	Borrowed = string(rules.Borrowed)
	Assumed  = string(rules.Assumed)
)
