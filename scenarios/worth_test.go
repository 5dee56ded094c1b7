package scenarios

import (
	"math"
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func wantWorths(t *testing.T, p planted, study string, want ...result.Worth) {
	t.Helper()
	r, err := p.lab(t, study, 2).Sensitivity(t.Context(), "", "yardstick.without")
	if err != nil {
		t.Fatal(err)
	}
	g := r.Tornado.Groups[0]
	if len(g.Effects) > 0 || len(g.Worths) != len(want) {
		t.Fatalf("got the effects %v and the worths %v", g.Effects, g.Worths)
	}
	for i, got := range g.Worths {
		if got.Option != want[i].Option || got.Verdict != want[i].Verdict || math.Abs(got.Loss.Mean-want[i].Loss.Mean) > 1e-6 {
			t.Errorf("got %+v, want %+v", got, want[i])
		}
	}
}

func worth(option string, loss float64, verdict result.WorthVerdict) result.Worth {
	return result.Worth{Option: option, Loss: result.Estimate{Mean: loss}, Verdict: verdict}
}

func TestAnOptionIsWorthWhatIsLostWithoutIt(t *testing.T) {
	t.Parallel()
	const pick = `
POINTS = {"nova": 20, "bolt": 6, "dart": 5, "fizzle": 0}
def f():
    first = choose("spell", list(POINTS))
    return {"score": SIGN * (POINTS[first] + POINTS[choose("spell", [name for name in POINTS if name != first])])}
`
	p := planted{
		"most.star":  "SIGN = 1" + pick + `experiment(f, best = "score")`,
		"least.star": "SIGN = -1" + pick + `experiment(f, best = "score", costs = "score")`,
	}
	for name := range p {
		wantWorths(t, p, "trials: 100\nexperiments: ["+name+"/f]",
			worth("nova", 15, result.MustPick), worth("bolt", 1, ""), worth("dart", 0, result.Dead), worth("fizzle", 0, result.Dead))
	}
}

func TestACareersCastIsWorthWhatIsLostWithoutIt(t *testing.T) {
	t.Parallel()
	p := planted{"three.star": `career(lambda caster: [cast(9, pool = pool("nova", 1)), cast(2), cast(1)])`}
	// Of 8 moments, one has the nova: 9 + 7 * 2.
	wantWorths(t, p, "trials: 40\nsystems: [three.star]\nset: {yardstick.stages: 1}",
		worth("level 9", 7, result.MustPick), worth("level 2", 7, result.MustPick), worth("level 1", 0, result.Dead))
}

func TestSizesInOtherUnitsAreNeverCompared(t *testing.T) {
	t.Parallel()
	p := fighters()
	p["hp.star"] = "system('HP', sizes = 'hit points')\ncareer(lambda caster: [cast(1, size = 30)])"
	p["rule.star"] = "system('Rule', extends = 'classic', sizes = 'hit points')"
	wantMentions(t, p.refusal(t, "systems: [hp.star, classic]"), "hp measures its sizes in hit points, and classic in spell levels")
	wantMentions(t, p.refusal(t, "experiments: [{run: fight.star/survey, set: {who: hp.star}}]"), "and this script in spell levels")
	wantMentions(t, p.refusal(t, "systems: [rule.star]"), "which it extends, in spell levels")
}
