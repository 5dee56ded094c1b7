package scenarios

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func fighters() planted {
	return planted{
		"fight.star": `
who = knob("who", "./sparks.star", "The caster.", system = True)
level = knob("level", 3, "Their level.", min = 1, max = 30)
mage = character(who, level)
rival = character("./gambler.star", 1, opponent = True)

def spend():
    """The most that three rounds land, with a rest before the last."""
    total = 0
    harm = 0
    for turn in range(3):
        if turn == 2:
            mage.rest()
        cast = choose("cast", [None] + mage.casts())
        if cast:
            total += mage.cast(cast) or 0
            harm += mage.tallied("strain")
    return {"total": total, "harm": harm, "out": mage.out}

def survey():
    return {"casts": len(mage.casts()), "top": max([c.level for c in mage.casts()]), "held": sum([mage[p] for p in mage.pools])}

def gamble():
    return {"suffered": rival.cast(rival.casts()[0])}

def aimless():
    return {"size": rival.cast(rival.casts()[0])}

def refill():
    mage.cast(mage.casts()[0])
    spent = mage["sparks"]
    mage.begin_fight()
    mage["sparks"] -= 5
    return {"spent": spent, "left": mage["sparks"], "size": mage.size("sparks"), "focus": mage["focus"]}

experiment(spend, best = "total")
experiment(survey)
experiment(gamble, best = "suffered")
experiment(aimless)
experiment(refill)
`,
		"sparks.star": `
size = knob("size", 2, "Of a spark.")
def spark(day, cast):
    day["focus"] = 0
    return cast.attempt()
def flare(day, cast):
    if day["sparks"] > 0:
        forbid("sparks are left")
    tally("strain", 4)
    day.end()
    return 10
def prepare(caster):
    pool("focus", 1, per_fight = True)
    return [cast(1, size = size, pool = pool("sparks", 2), chance = 0.5, resolve = spark), cast(2, resolve = flare, label = "flare")]
career(prepare, metrics = {"strain": "Strain."})
`,
		"gambler.star": `
def bet(day, cast):
    return choose("stake", [3, 1, 2])
career(lambda caster: [cast(1, resolve = bet)])
`,
		"rested.star": `
base = system("Rested", extends = "./sparks.star")
def rest(day):
    day["sparks"] = 2
career(rest = rest)
`,
		"packed.star": `career(lambda caster: limited([cast(n, pool = pool("p%d" % n, 5, each = 1)) for n in [1, 2]], 3))`,
		"lucky.star": `
def begin(caster):
    caster.talent = roll("d3")
career(lambda caster: [cast(caster.talent)], begin = begin)
`,
	}
}

func TestACharacterPlaysItsSystemsRules(t *testing.T) {
	t.Parallel()
	run := fighters().solved(t, `experiments: [{run: fight.star/spend}]
variants:
  larger: {sparks.size: 4}
  rested: {sparks.script: rested.star}
  plain: {yardstick.without: flare}
  classic: {who: classic}
  more: {who: classic, classic.extra_slots: 1}
`)
	// Two sparks, each half of 2, clear the way for the flare. A rest that refills them spoils that.
	for i, want := range []float64{12, 14, 3, 2, 4, 5} {
		wantSolved(t, &run.Cases[i], "total", want)
	}
	wantSolved(t, &run.Cases[0], "harm", 4)
	wantSolved(t, &run.Cases[0], "out", 1)
	wantSolved(t, &run.Cases[4], "harm", 0)

	c := &fighters().solved(t, "experiments: [{run: fight.star/refill}]").Cases[0]
	for metric, want := range map[string]float64{"spent": 1, "left": 0, "size": 2, "focus": 1} {
		wantSolved(t, c, metric, want)
	}
}

func TestAnOpponentsOwnChoicesAreMadeAgainstThePlayer(t *testing.T) {
	t.Parallel()
	wantSolved(t, &fighters().solved(t, "experiments: [{run: fight.star/gamble}]").Cases[0], "suffered", 1)
	wantMentions(t, fighters().refusal(t, "experiments: [{run: fight.star/aimless}]"), "nothing to aim at")
}

func TestTheTypicalCasterIsTheMedianOne(t *testing.T) {
	t.Parallel()
	run := fighters().solved(t, `systems: [lucky.star, megaspell, packed.star]
experiments: [{run: fight.star/survey, set: {level: 20}, sweep: {who: systems}}]`)
	wantSolved(t, &run.Cases[0], "top", 2)
	wantSolved(t, &run.Cases[1], "casts", 10)
	wantSolved(t, &run.Cases[2], "casts", 1) // there is room for three of the larger spell
	wantSolved(t, &run.Cases[2], "held", 3)
}

func TestASettingThatNoCharacterReadsIsAMistake(t *testing.T) {
	t.Parallel()
	const survey = "experiments: [{run: fight.star/survey}]\n"
	wantMentions(t, fighters().refusal(t, survey+"set: {who: classix}"), `did you mean "classic"`)
	wantMentions(t, fighters().refusal(t, survey+"set: {sparks.size: 1 +}"), "house.yaml:2:7: sparks.size")
	wantMentions(t, fighters().refusal(t, survey+"set: {who: fight.star}"), "has no career")
}

func TestACareerGoesWithoutACastOrAnOption(t *testing.T) {
	t.Parallel()
	const head = "trials: 10\nsystems: [classic, gambler.star]\nset: {yardstick.stages: 5, yardstick.without: "
	r, err := fighters().lab(t, head+"level 3; 3}", 2).Do(t.Context(), Run)
	if err != nil {
		t.Fatal(err)
	}
	// Classic has two slots each of levels 1 and 2 left. The gambler stakes 2 in each of 8 moments.
	for i, want := range []float64{6, 16} {
		if got := r.Runs[i].Cases[0].Row(5, "day").Summary.Mean; got != want {
			t.Errorf("%s has a day of %g, want %g", r.Runs[i].System, got, want)
		}
	}
	wantMentions(t, fighters().refusal(t, head+"level 4}"), `leaves out "level 4", but the player is never offered it`)
}

func TestAHouseRuleReadsTheCastingRoll(t *testing.T) {
	t.Parallel()
	const fight = "mage = character('./rule.star', 1)\ndef f():\n    return {'size': mage.cast(mage.casts()[0])}\nexperiment(f)"
	for _, each := range []struct {
		base, size string
		want       float64
	}{
		{"cast(1, dice = 'd20', at_least = 16)", "cast.natural", 10.5},
		{"cast(1, dice = 'd20', at_least = 16)", "cast.target", 16},
		{"cast(1, dice = 'd20', at_least = 16)", "int(size == None and cast.natural < cast.target)", 0.75},
		{"cast(1, chance = 0.3, size = 'd4')", "cast.natural + cast.target", 80.5},
		{"cast(1)", "int(cast.natural == None and cast.target == None)", 1},
	} {
		p := planted{
			"f.star": fight, "base.star": "career(lambda caster: [" + each.base + "])",
			"rule.star": "system('Rule', extends = './base.star')\ndef resolve(day, cast):\n    size = cast.attempt()\n    return " + each.size + "\ncareer(resolve = resolve)",
		}
		wantSolved(t, &p.solved(t, "experiments: [{run: f.star/f}]").Cases[0], "size", each.want)
	}
}

func TestLeavingOutBeatenCastsChangesNoValue(t *testing.T) {
	t.Parallel()
	const fight = `
mage = character("./kit.star", 1)
def f():
    total, rounds = 0, 5
    while rounds > 0:
        cast = choose("cast", [None] + [c for c in mage.casts() if c.rounds <= rounds])
        rounds -= cast.rounds if cast else 1
        if cast:
            total += (mage.cast(cast) or 0) * cast.level
    return {"total": total}
experiment(f, best = "total")
`
	for seed := range uint64(30) {
		random, casts := rand.New(rand.NewPCG(seed, 1)), ""
		for range 8 {
			casts += fmt.Sprintf("cast(%d, pool = p, size = %d, cost = %d, fail_cost = %d, rounds = %d, chance = %g), ",
				1+random.IntN(2), 1+random.IntN(3), random.IntN(3), random.IntN(3), 1+random.IntN(2), 0.25*float64(2+random.IntN(3)))
		}
		kit := "def prepare(caster):\n    p = pool('mana', 4)\n    return [" + casts + "]\ncareer(prepare"
		play := func(ending string) *result.Case {
			return &planted{"f.star": fight, "kit.star": kit + ending}.solved(t, "experiments: [f.star/f]").Cases[0]
		}
		// A cast with a rule of its own is never left out.
		whole := play(", resolve = lambda day, cast: cast.attempt())")
		wantSolved(t, play(")"), "total", whole.Row(0, "total").Summary.Mean)
	}
}
