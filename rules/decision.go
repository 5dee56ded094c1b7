package rules

import "slices"

// A Decision says how one side makes the choices that have one label.
type Decision struct {
	Label string `json:"label"`
	// Opponent says that the choices are the other side's.
	Opponent bool `json:"opponent,omitempty"`
	// Aim is what they are made for, such as "the highest mean of wins".
	Aim     string      `json:"aim,omitempty"`
	Options []OptionUse `json:"options"`
	// Situations lists the best option wherever best play meets the choice. It is
	// empty under good play, and if there are more than [MaxSituations].
	Situations []Situation `json:"situations,omitempty"`
	// Habits sums the play up where there are no Situations. They are drawn from a
	// sample of trials, and no two apply at once.
	Habits []Habit `json:"habits,omitempty"`
}

// An OptionUse is how often an option is taken in a trial, on average.
type OptionUse struct {
	Option string  `json:"option"`
	Times  float64 `json:"times"`
}

// A Situation is what the player knows at a choice, and the best option there.
type Situation struct {
	Facts []Fact `json:"facts"`
	OptionUse
}

// A Fact is one thing that a choice depends on, such as total = 12.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// MaxSituations is the most that a [Decision] lists.
const MaxSituations = 60

// A Habit is the option most often taken when some conditions all hold.
type Habit struct {
	When   []Condition `json:"when,omitempty"`
	Option string      `json:"option"`
	// Share is the part of the decision's choices in which they hold, and Followed the
	// part of those in which the option is taken. Both are from 0 to 1.
	Share    float64 `json:"share"`
	Followed float64 `json:"followed"`
}

// A Condition compares a fact with a value, as in health "is at most" 7.
type Condition struct {
	Fact
	Test string `json:"test"` // "is", "is not", "is at most" or "is over"
}

// A Describer is a trial that can say what is known in a state.
type Describer interface {
	Describe(s State) []Fact
}

// Describe returns what is known in a state, if the trial is a [Describer].
func Describe(trial Trial, s State) []Fact {
	if d, ok := trial.(Describer); ok {
		return d.Describe(s)
	}
	return nil
}

// Decisions collects those of an experiment, in the order in which they are met.
type Decisions struct {
	Experiment *Experiment
	List       []Decision
	places     []map[string]int // of each one's options
}

// Offer returns the place of a choice's decision, and of each of its options in that.
func (d *Decisions) Offer(label string, opponent bool, options []string) (decision int, places []int) {
	decision = slices.IndexFunc(d.List, func(own Decision) bool { return own.Label == label && own.Opponent == opponent })
	if decision < 0 {
		decision, d.places = len(d.List), append(d.places, map[string]int{})
		d.List = append(d.List, Decision{Label: label, Opponent: opponent, Aim: d.Experiment.AimOf(opponent)})
	}
	own := &d.List[decision]
	for _, option := range options {
		place, known := d.places[decision][option]
		if !known {
			place, own.Options = len(own.Options), append(own.Options, OptionUse{Option: option})
			d.places[decision][option] = place
		}
		places = append(places, place)
	}
	return decision, places
}
