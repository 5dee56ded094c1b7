package scenarios_test

import (
	"context"
	"fmt"
	"log"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// Run one experiment under a house rule.
func Example() {
	s := study.Study{
		Trials:      1_000_000,
		Experiments: []study.Experiment{{Run: study.Name{Text: "megaspell/chain"}}},
		Set:         []study.Setting{{Knob: "stage_target", Value: "5 + 5 * stage"}},
	}
	results, err := scenarios.Open(s, scenarios.Options{}).Do(context.Background(), scenarios.Run)
	if err != nil {
		log.Fatal(err)
	}
	success := results.Runs[0].Cases[0].Row(0, "success")
	fmt.Printf("simulated %.2f, exact %.6f\n", success.Summary.Mean, *success.Exact)
	// Output: simulated 0.63, exact 0.633906
}

// Add a system written in Go. Its one rule gets dice, tables, exact odds,
// traces, sweeps and house rules with no more code. To join comparisons it
// would also set Career, to a function that returns a [rules.Caster].
func Example_addingASystem() {
	const nights = 0 // the index of the metric
	vigil := rules.Experiment{
		Name:    "vigil",
		Metrics: []rules.Metric{nights: {Name: "nights", Unit: "nights"}},
		Setup: func(k *rules.Knobs) rules.Trial {
			die := k.Dice(rules.Knob{Name: "die", Default: "d6", Meaning: "Rolled each night."}).Dice()
			needed := k.Whole(rules.Knob{Name: "omens", Default: "2", Min: 1, Max: 20, Meaning: "Omens that end the vigil."})
			// The state is the number of omens seen, and a step is one night.
			return rules.Steps[int]{Step: func(r rules.Roller, omens int, t *rules.Tally) (int, bool) {
				t.Add(nights, 1)
				if r.AtLeast("watching for an omen", die, 5) {
					omens++
				}
				return omens, omens == needed
			}}.Trial()
		},
	}
	options := scenarios.Options{Systems: []rules.System{{Name: "augury", Title: "Augury", Experiments: []rules.Experiment{vigil}}}}

	s := study.Study{Experiments: []study.Experiment{{
		Run:   study.Name{Text: "augury/vigil"},
		Sweep: []study.Axis{{Knob: "die", Values: []string{"d6", "d8"}}},
	}}}
	results, err := scenarios.Open(s, options).Do(context.Background(), scenarios.Run)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range results.Runs[0].Cases {
		fmt.Printf("%s: %g nights\n", c.At[0], *c.Row(0, "nights").Exact)
	}
	// Output:
	// d6: 6 nights
	// d8: 4 nights
}
