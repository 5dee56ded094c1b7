package ranking

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

func at(mean, stdErr float64) evidence.Curve { return evidence.Curve{{Mean: mean, StdErr: stdErr}} }

func system(name string, c evidence.Curve) System { return System{name, c} }

// with returns an alternative under which system "a" has another curve.
func with(c evidence.Curve, knobs ...string) Alternative {
	a := Alternative{Curves: map[string]evidence.Curve{"a": c}}
	for _, knob := range knobs {
		a.Set = append(a.Set, result.Setting{Knob: knob, Value: "other"})
	}
	return a
}

func TestStandings(t *testing.T) {
	robust, tied := result.Ranking{Standing: result.Robust, Leader: "a"}, result.Ranking{Standing: result.Tied}
	depends := func(leader string, knobs ...string) result.Ranking {
		return result.Ranking{Standing: result.Dependent, Leader: leader, DependsOn: knobs}
	}
	for _, c := range []struct {
		name              string
		a                 System // against an exact 10
		singles, mixtures []Alternative
		want              result.Ranking
	}{
		{"a lead that narrows", system("a", at(20, 0.1)), []Alternative{with(at(12, 0.1), "x")}, nil, robust},
		{"a gap within the noise", system("a", at(10.5, 0.4)), []Alternative{with(at(10.6, 0.4), "x")}, nil, tied},
		{"a gap too small to matter", system("a", at(10.05, 0)), nil, nil, tied},
		{"the strongest first", system("a", at(20, 0)), []Alternative{with(at(9, 0), "x"), with(at(2, 0), "y"), with(at(8, 0), "y")}, nil, depends("a", "y", "x")},
		{"a lead that becomes a tie", system("a", at(20, 0)), []Alternative{with(at(10, 0), "x")}, nil, depends("a", "x")},
		{"a lead that may be gone", system("a", at(20, 0.5)), []Alternative{with(at(10.5, 0.5), "x")}, nil, depends("a", "x")},
		{"a tie that is broken", system("a", at(10, 0)), []Alternative{with(at(15, 0), "x")}, nil, depends("", "x")},
		{"an alternative that could not be played", system("a", at(20, 0)), []Alternative{with(nil, "x")}, nil, robust},
		{
			"only together", system("a", at(20, 0)),
			[]Alternative{with(at(14, 0), "x"), with(at(12, 0), "y"), with(at(21, 0), "z")}, []Alternative{with(at(8, 0), "x", "y", "z")},
			result.Ranking{Standing: result.Dependent, Leader: "a", Together: []string{"y", "x"}},
		},
	} {
		f := Field{Systems: []System{system("b", at(10, 0)), c.a}, Singles: c.singles, Mixtures: c.mixtures, Trials: 500}
		if got := f.Pairs()[0].Stages[0]; !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestWhatAnAlternativeOverturnsIsNeverRobust(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		draw := func() evidence.Curve {
			return at(float64(rapid.IntRange(0, 12).Draw(t, "mean")), rapid.Float64Range(0, 1).Draw(t, "error"))
		}
		f := Field{Systems: []System{system("a", draw()), system("b", draw())}, Trials: 500}
		other := Alternative{Set: []result.Setting{{Knob: "x"}}, Curves: map[string]evidence.Curve{"a": draw(), "b": draw()}}
		if rapid.Bool().Draw(t, "mixed") {
			f.Mixtures = []Alternative{other}
		} else {
			f.Singles = []Alternative{other}
		}
		r := f.Pairs()[0].Stages[0]
		if trailer := map[string]string{"a": "b", "b": "a"}[r.Leader]; r.Standing == result.Robust && other.Curves[r.Leader][0].Mean <= other.Curves[trailer][0].Mean {
			t.Fatalf("%+v is robust under %+v", r, other)
		}
	})
}

func TestAHandfulOfCareersRanksNothing(t *testing.T) {
	f := Field{Systems: []System{system("a", at(20, 0)), system("b", at(10, 0))}, Trials: 1}
	if got := f.Pairs()[0].Stages[0]; got.Standing != result.Tied {
		t.Errorf("got %+v from one career, want a tie", got)
	}
}
