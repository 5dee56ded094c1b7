package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Policy is a way of making choices. Results name the one that was used, which is
// never [Auto].
type Policy string

// The policies.
const (
	Auto    Policy = "auto"    // best play, unless that is much slower than good play
	Best    Policy = "best"    // solved exactly
	Good    Policy = "good"    // learned by playing
	Biggest Policy = "biggest" // in a career, the largest cast; otherwise as Auto
)

// Play is how an experiment or a career makes its choices.
type Play struct {
	Policy Policy
	// Practice is how long good play practises, where 1 is the usual.
	Practice float64
	// Without names the options that the player goes without, unless nothing else is left.
	Without Without
}

// Patience returns how many times the usual work auto may spend on best play. It follows the
// practice, which is what that work would save, but keeps small rules exact however little that is.
func (p Play) Patience() float64 { return max(p.Practice, 0.15) }

// A Game is an experiment under some settings, as best and good play take it.
type Game struct {
	*Experiment
	Play
	// New sets up a trial, for one goroutine. It may raise a fault.
	New func() Trial
}

// Aim returns the index of the metric that the choices aim at, and -1 if less of it is
// better, or else 1. The index is -1 if there is no such metric.
func (e *Experiment) Aim() (metric int, sign float64) {
	metric = slices.IndexFunc(e.Metrics, func(m Metric) bool { return m.Name == e.Best })
	if metric >= 0 && e.Metrics[metric].Cost {
		return metric, -1
	}
	return metric, 1
}

// AimOf words what one side's choices aim at.
func (e *Experiment) AimOf(opponent bool) string {
	metric, sign := e.Aim()
	end, measure := "highest", "mean"
	if opponent != (sign < 0) {
		end = "lowest"
	}
	if e.Metrics[metric].Chance {
		measure = "chance"
	}
	return fmt.Sprintf("the %s %s of %s", end, measure, e.Best)
}

// Refuse raises a mistake in the experiment as a whole.
func (e *Experiment) Refuse(format string, args ...any) {
	fault.Raise(&fault.Mistake{Where: e.Where, Err: fmt.Errorf("%s: %w", e.Name, fmt.Errorf(format, args...))})
}

// RefuseNoValue raises the mistake of a trial that ends with no value for its aim.
func (e *Experiment) RefuseNoValue() {
	e.Refuse("its choices aim at %q, which sometimes has no value; give it a number however the trial ends", e.Best)
}

// Without holds the words of some options.
type Without []string

// ParseWithout reads names that have semicolons between them.
func ParseWithout(text string) (names Without) {
	for name := range strings.SplitSeq(text, ";") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Index returns the place of an option's words, whatever their case, or -1.
func (w Without) Index(words string) int {
	return slices.IndexFunc(w, func(name string) bool { return Fold(name) == Fold(words) })
}

// Allowed appends to a list the options of a choice that are not left out. It marks in
// offered, if that is not nil, each of its names that the choice has.
func (w Without) Allowed(list []int, c *Choice, offered []bool) []int {
	before := len(list)
	for option := range c.Options {
		name := -1
		if len(w) > 0 && !c.Opponent {
			name = w.Index(c.Option(option))
		}
		if name < 0 {
			list = append(list, option)
		} else if offered != nil {
			offered[name] = true
		}
	}
	if len(list) == before {
		return Without(nil).Allowed(list, c, nil)
	}
	return list
}

// ErrNeverOffered is the mistake of leaving out an option that the player never has.
var ErrNeverOffered = errors.New("the player is never offered it")

// Check returns the mistake of the first name that was not offered.
func (w Without) Check(offered []bool) error {
	if i := slices.Index(offered, false); i >= 0 {
		knob := YardstickName + "." + WithoutKnob
		return &fault.Mistake{Knob: knob, Err: fmt.Errorf("%s leaves out %q, but %w", knob, w[i], ErrNeverOffered)}
	}
	return nil
}

// WithoutKnob is the name of the yardstick's knob that gives [Play.Without].
const WithoutKnob = "without"

// Play reads the yardstick's knobs for making choices.
func (k *Knobs) Play() Play {
	k = k.Of(YardstickName)
	policies := []string{string(Auto), string(Best), string(Good), string(Biggest)}
	return Play{
		Policy: Policy(policies[k.Choice(Knob{
			Name: "policy", Title: "How choices are made", Default: string(Auto), Choices: policies, Origin: Assumed, Common: true,
			Meaning: "How choices are made: best solves the rule, good learns it by playing, auto is best unless that is slow, " +
				"and biggest takes a career's largest cast.",
		})]),
		Practice: k.Number(Knob{
			Name: "practice", Title: "Practice for good play", Default: "1", Min: 0.01, Max: 1000, Origin: Assumed,
			Meaning: "How long good play practises, as a multiple of the usual.",
		}),
		Without: Words(k, Knob{
			Name: WithoutKnob, Title: "Option left out", Origin: Assumed,
			Meaning: "The text, row or cast that the player goes without, unless nothing else is left. Put ; between several.",
		}, func(text string) (Without, error) { return ParseWithout(text), nil }),
	}
}
