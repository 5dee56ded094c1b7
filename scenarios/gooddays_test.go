package scenarios_test

import (
	"math"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/sim/result"
)

// dayOf plays a career of one level, with little practice.
func dayOf(t *testing.T, script, policy, set string) *result.Case {
	t.Helper()
	text := "trials: 2000\nexperiments: [{run: day.star/career}]\n" +
		"set: {yardstick.stages: 1, yardstick.practice: 0.03, yardstick.policy: " + policy + ", " + set + "}"
	return firstCase(t, labOn(text, map[string]string{"day.star": script}, scenarios.Options{Workers: 1}))
}

func TestGoodDaysComeNearTheBest(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		script, set string
		price       float64 // of a scar
	}{
		"a choice within a cast": {script: gamble},
		"foes":                   {script: gamble, set: "yardstick.foe: 2 * rounds"},
		"a choice within a rest": {script: `
def rest(day):
    day[choose("refill", ["low", "high"])] += 1
def prepare(caster):
    return [cast(1, pool = pool("low", 3)), cast(3, pool = pool("high", 1), chance = 0.8)]
career(prepare, rest = rest)`},
		"a loadout": {script: `
def prepare(caster):
    sizes = {1: 1, 2: 3, 5: 4}
    return limited([cast(n, size = sizes[n], pool = pool("level %d" % n, 4, each = n), chance = 0.9) for n in sizes], room = 9)
career(prepare)`},
		"a cast that is forbidden at times": {script: `
def finisher(day, cast):
    if day.rounds_left > 1:
        forbid("it ends a fight")
    return 5
def prepare(caster):
    return [cast(1, chance = 0.5), cast(5, pool = pool("finishers", 3), resolve = finisher)]
career(prepare)`},
		"a pool for each fight": {script: `
def gather(day, cast):
    day["charge"] += roll("d2")
    return 0
def prepare(caster):
    charge = pool("charge", 3, start = 0, per_fight = True)
    return [cast(0, resolve = gather), cast(1), cast(6, pool = charge, cost = 2)]
career(prepare)`},
		"a refund that just leaves enough for a great cast": {script: `
def bleed(day, cast):
    paid = choose("blood", range(min(3, day["health"]) + 1))
    day["health"] -= paid
    day[cast.pool] += paid
    return cast.attempt()
def prepare(caster):
    mana = pool("mana", 58)
    pool("health", 30)
    quick = [cast(1, size = 3 + n / 2, pool = mana, cost = n, label = "bolt %d" % n) for n in range(3, 20)]
    return quick + [cast(9, size = 70, pool = mana, cost = 50, rounds = 17)]
career(prepare, resolve = bleed)`},
		"a price": {price: 4, script: `
def reckless(day, cast):
    if roll("d6") <= cast.level - 1:
        tally("scars")
    return [0, 1, 3, 3.5, 4][cast.level]
career(lambda caster: [cast(n) for n in range(1, 5)], resolve = reckless, metrics = {"scars": "Scars."}, prices = {"scars": 4})`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// net returns the day's power less the price of its scars, and a bound on that's standard error.
			net := func(day *result.Case) (mean, stdErr float64) {
				for metric, weight := range map[string]float64{"day": 1, "scars": -c.price} {
					if row := day.Row(1, metric); row != nil {
						mean += weight * row.Summary.Mean
						stdErr += math.Abs(weight) * row.Summary.SD / math.Sqrt(float64(day.Trials))
					}
				}
				return mean, stdErr
			}
			bestDay, goodDay := dayOf(t, c.script, "auto", c.set), dayOf(t, c.script, "good", c.set)
			if best, good := bestDay.Row(1, "day"), goodDay.Row(1, "day"); best.Play != result.BestPlay || good.Play != result.GoodPlay || good.Exact != nil {
				t.Errorf("the days are marked %q and %q, and the good one's exact mean is %v", best.Play, good.Play, good.Exact)
			}
			best, bestErr := net(bestDay)
			good, goodErr := net(goodDay)
			if noise := 3*math.Hypot(bestErr, goodErr) + 1e-9; good > best+noise || good < 0.98*best-noise {
				t.Errorf("a good day is worth %.4g ± %.2g, and the best %.4g", good, noise, best)
			}
		})
	}
}

func TestNoDayIsTooLargeForAuto(t *testing.T) {
	if testing.Short() {
		t.Skip("the planner is tried first on each")
	}
	t.Parallel()
	for name, c := range map[string]struct {
		script, set string
		// least is what some simple way of playing gets, or less, and most what none can beat.
		least, most float64
	}{
		"a stored d100 that much luck can reroll": {least: 8 * 90, most: 800, script: `
def lucky(day, cast):
    face = roll("d100")
    while day["luck"] > 0 and choose("reroll", [False, True]):
        day["luck"] -= 1
        face = max(face - 10, roll("d100"))
    return face
def prepare(caster):
    pool("luck", 300)
    return [cast(1)]
career(prepare, resolve = lucky)`},
		"the larger of two exploding dice, with rerolls": {least: 8 * 6.4, most: 8 * 15, script: `
def wild(day, cast):
    total = max(roll("d8!"), roll("d6!"))
    while day["bennies"] > 0 and choose("reroll", [False, True]):
        day["bennies"] -= 1
        total = max(total, roll("d8!"), roll("d6!"))
    return total
def prepare(caster):
    pool("bennies", 6)
    return [cast(1)]
career(prepare, resolve = wild)`},
		"hundreds of thousands of points": {least: 6 * 9, most: 61, set: "yardstick.fights: [5, 5, 5, 5]", script: `
def prepare(caster):
    mana = pool("mana", 600000)
    return [cast(n, pool = mana, cost = 9973 * n + n * n, fail_cost = 1009 * n, chance = 0.9) for n in range(1, 10)]
career(prepare)`},
		"several pools of hundreds that a rule changes": {least: 8 * 2, most: 8 * 6, script: `
def flow(day, cast):
    for p in day.pools:
        day[p] += roll("d20") - 12
    return cast.level * (2 if day[cast.pool] > 150 else 1)
def prepare(caster):
    return [cast(n, pool = pool(name, 300), cost = 30 * n) for n, name in [(1, "air"), (2, "fire"), (3, "water")]]
career(prepare, resolve = flow)`},
		"a long day with foes and many pools": {least: 4 * 20, most: 6*20 + 9, set: "yardstick.foe: 4 * rounds, yardstick.fights: [5, 5, 5, 5, 5, 5]", script: `
career(lambda caster: [cast(n, pool = pool("level %d" % n, 4), chance = 0.9) for n in range(1, 10)])`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			day := dayOf(t, c.script, "auto", c.set).Row(1, "day")
			if mean := day.Summary.Mean; day.Play != result.GoodPlay || mean < c.least || mean > c.most {
				t.Errorf("the day is worth %v under %q play, want from %v to %v under good play", mean, day.Play, c.least, c.most)
			}
		})
	}
}

func TestACareerAndItsVariantChangeToGoodPlayAtOneLevel(t *testing.T) {
	t.Parallel()
	const growing = `
spread = knob("spread", 1, "Dice that scatter a cast from level 2 on.", min = 1, max = 99)
def scatter(day, cast):
    return max([roll("d1000") * i for i in range(spread if day.caster.stage > 1 else 1)] + [1]) % 7
career(lambda caster: [cast(1)], resolve = scatter)`
	text := strings.Replace(learning, "2000", "100", 1) +
		"  yardstick.stages: 2\nexperiments: [{run: day.star/career}]\nvariants: {wide: {day.spread: 9}}"
	for _, c := range runOf(t, labOn(text, map[string]string{"day.star": growing}, scenarios.Options{Workers: 1})).Runs[0].Cases {
		if first, second := c.Row(1, "day").Play, c.Row(2, "day").Play; first != result.BestPlay || second != result.GoodPlay {
			t.Errorf("%q has %q play and then %q", c.Variant, first, second)
		}
	}
}
