package playtest

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim"
)

// Audit checks what every system owes its users. Each knob is described, and
// alike wherever it is read. Each other reading and plausible value can be
// played. Real dice agree with the exact odds, and traces are well formed.
func Audit(t *testing.T, system rules.System) {
	t.Helper()
	declared := map[string]rules.Knob{}
	audit := func(t *testing.T, open func(set string) (sim.Subject, rules.Setup)) sim.Subject {
		subject, setup := open("")
		for _, knob := range setup.Knobs {
			if knob.Owner != system.Name {
				continue
			}
			auditKnob(t, &knob, declared)
			values := slices.Clone(knob.Plausible)
			for _, reading := range knob.Readings {
				values = append(values, reading.Value)
			}
			for _, value := range values {
				other, _ := open(knob.Name + "=" + value)
				play(t, other, 2)
			}
		}
		auditTrace(t, subject)
		return subject
	}
	for _, e := range system.Experiments {
		t.Run(e.Name, func(t *testing.T) {
			subject := audit(t, func(set string) (sim.Subject, rules.Setup) { return Experiment(t, &system, e.Name, set) })
			auditDice(t, subject)
		})
	}
	t.Run("career", func(t *testing.T) {
		audit(t, func(set string) (sim.Subject, rules.Setup) { return career(t, &system, Settings(t, &system, set)) })
	})
}

func auditKnob(t *testing.T, knob *rules.Knob, declared map[string]rules.Knob) {
	t.Helper()
	if knob.Meaning == "" || knob.Origin == "" || (knob.Origin == rules.Ruling) != (len(knob.Readings) > 0) {
		t.Errorf("%s needs a meaning, an origin, and other readings just if it is a ruling", knob.Name)
	}
	if earlier, ok := declared[knob.Name]; ok && !reflect.DeepEqual(earlier, *knob) {
		t.Errorf("%s is declared in two ways:\n%+v\n%+v", knob.Name, earlier, *knob)
	}
	declared[knob.Name] = *knob
}

func auditTrace(t *testing.T, subject sim.Subject) {
	t.Helper()
	lines, _, err := subject.Trace(1, "playtest", 0)
	must(t, err)
	if len(lines) == 0 || slices.ContainsFunc(lines, func(l sim.Line) bool { return strings.Contains(l.Text, "%!") }) {
		t.Errorf("the trace is empty or badly formatted: %v", lines)
	}
}

func auditDice(t *testing.T, subject sim.Subject) {
	t.Helper()
	means, err := subject.Means(sim.ExactWork)
	must(t, err)
	for i, h := range play(t, subject, 10_000) {
		want := None
		if means[i] != nil {
			want = *means[i]
		}
		near(t, subject.Metrics[i].Name, &h, want)
	}
}
