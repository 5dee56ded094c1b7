package sim_test

import (
	"math"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// learners are tactics, and their player, whose trials are worth a d2 and the skill of whoever has the turn.
type learners [sim.Learners]int

func (learners) TooLarge(*sim.Coach) int     { return 0 }
func (learners) Settle(*sim.Coach, int) bool { return true }
func (learners) Played() []rules.Policy      { return []rules.Policy{rules.Good} }
func (learners) Drain(sim.Counts)            {}

func (l learners) Play(r sim.Roller, t *rules.Tally) { t.Add(0, r.Die(2)+l[sim.LearnerOf(r.Trial())]) }

func (l learners) subject() sim.Subject {
	return sim.Subject{Metrics: make([]rules.Metric, 1), Tactics: l, Player: func() (sim.Player, error) { return l, nil }}
}

func TestIntervalsTakeInTheLuckOfLearning(t *testing.T) {
	const trials = 40_000
	alike, unlike := learners{-5, -5, -5, -5}, learners{-7, -5, -5, 1}
	o, err := sim.Runner{Engine: sim.Dice}.Play(t.Context(), job(trials, alike.subject(), unlike.subject()))
	if err != nil {
		t.Fatal(err)
	}
	// The unlike skills have a variance of 12, and Student's t for four means is 3.182.
	for name, e := range map[string]*result.Estimate{"the mean": &o.Summary(1, 0, false).Estimate, "the difference": o.Difference(1, 0)} {
		if want := 3.182 * math.Sqrt(12.0/4); math.Abs(e.High-e.Mean-want) > 0.05 || math.Abs(e.Mean-e.Low-want) > 0.05 {
			t.Errorf("%s is %+v, want it within ± %.2f", name, *e, want)
		}
	}
	// Learners who are alike leave the luck of the dice, and not much more.
	e, byDice := o.Summary(0, 0, false).Estimate, 1.96*0.5/math.Sqrt(trials)
	if half := e.High - e.Mean; half < 0.99*byDice || half > 4*byDice {
		t.Errorf("with learners alike the mean is %+v, want it within about ± %.4f", e, byDice)
	}
}
