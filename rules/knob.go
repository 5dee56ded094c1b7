package rules

import "strings"

// A Knob is one number, die, choice or formula of a system that a house rule
// can change. A system describes it where it reads it; see [Knobs].
type Knob struct {
	// Name is in lower case. A table's entries are named table.entry.
	Name string `json:"name"`
	// Title is a few plain words, such as "Magic points". Without one, a report
	// makes do with the name.
	Title   string `json:"title,omitempty"`
	Default string `json:"default"`
	Meaning string `json:"meaning"` // one line
	Origin  Origin `json:"origin"`

	// Min and Max bound a number, a formula's results, or a list's entries.
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	// Percent marks a number in percent, which may be typed as 75%.
	Percent bool `json:"percent,omitempty"`
	// Vars names a formula's variables, in the order of its arguments.
	Vars []string `json:"variables,omitempty"`
	// Choices lists the values of a choice.
	Choices []string `json:"choices,omitempty"`

	// Readings lists the other ways to read a ruling.
	Readings []Reading `json:"readings,omitempty"`
	// Plausible holds other values that an assumed or borrowed knob could
	// fairly have had, from low to high. Rankings are tested against them.
	Plausible []string `json:"plausible,omitempty"`
	// Common marks the knobs that a designer reaches for first.
	Common bool `json:"common,omitempty"`
	// Table names the table that the knob is a cell of, or the file of.
	Table string `json:"table,omitempty"`
	// InCareer names what takes this knob's place in a career, such as
	// "yardstick.attribute".
	InCareer string `json:"in_career,omitempty"`

	// Owner, Kind and Dice follow from how the knob is read.
	Owner string `json:"system"`
	Kind  Kind   `json:"kind"`
	Dice  Rolled `json:"dice,omitempty"`
}

// FullName returns the name with its system, such as "megaspell.stages".
func (k Knob) FullName() string {
	return k.Owner + "." + k.Name
}

// A Reading is another way to understand an unclear text.
type Reading struct {
	Value   string `json:"value"`
	Meaning string `json:"meaning"`
}

// An Origin says where a knob's default comes from.
type Origin string

// The origins of a default.
const (
	Text     Origin = "text"     // the rule text states it
	Ruling   Origin = "ruling"   // the text is unclear, and this is one reading
	Borrowed Origin = "borrowed" // from the game that the system was written for
	Assumed  Origin = "assumed"  // ours
)

// A Kind is the form of a knob's value.
type Kind string

// The kinds of knob.
const (
	KindWhole   Kind = "whole number"
	KindNumber  Kind = "number"
	KindFormula Kind = "formula"
	KindSwitch  Kind = "switch"
	KindChoice  Kind = "choice"
	KindList    Kind = "list"
	KindWords   Kind = "text"
	KindFile    Kind = "file"
	KindSystem  Kind = "system" // by its name, or its script's path
)

// Rolled says when the dice in a knob's value are rolled. It is empty for a
// knob that takes no dice.
type Rolled string

// The times at which dice are rolled.
const (
	OncePerCaster Rolled = "once per caster"
	AtEachUse     Rolled = "at each use"
)

// Fold returns a name in the form in which names are compared: letter case,
// and the choice among hyphen, underscore and space, make no difference.
func Fold(name string) string {
	return strings.Map(func(c rune) rune {
		if c == '-' || c == ' ' {
			return '_'
		}
		return c
	}, strings.ToLower(strings.TrimSpace(name)))
}
