package scenarios

import (
	"cmp"
	"testing"
)

// tinyArena has fights small enough to work out by hand. Its caster has one sure cast of size 1.
func tinyArena(spell, foe string) planted {
	return planted{
		"spells.csv": "Name,Level,Damage,Targets,Save,Hold,Ward,Healing\n" + spell,
		"foes.csv":   "Name,Number,Health,Attack,Damage,Save\n" + foe,
		"once.star":  `career(lambda caster: [cast(1, pool = pool("slots", 1))])`,
		"ever.star":  `career(lambda caster: [cast(1)])`,
		"slow.star":  `career(lambda caster: [cast(1, rounds = 3)])`,
		"hurts.star": "def rule(day, cast):\n    tally('backlash', 10 * (roll('d4') == 1))\n    return 1\n" +
			"career(lambda caster: [cast(1, resolve = rule)], metrics = {'backlash': 'Harm.'})",
	}
}

func TestTheArenasDayHasTheOddsWorkedOutByHand(t *testing.T) {
	t.Parallel()
	// The foe hits half the time, and goes first half the time. The dagger deals nothing,
	// unless it is given some damage.
	const (
		brute   = "Brute,1,5,0,10,0"
		unhurt  = 0.75 // after the foe's chance of a first blow
		twoHits = "Brute,1,5,0,5,0\nAnother,1,5,0,5,0"
	)
	for name, each := range map[string]struct {
		who, spell, foe, more string
		want                  float64
	}{
		"a sure kill":      {"once", "Zap,1,5,,,,,", brute, "", unhurt},
		"too high a level": {"once", "Zap,2,5,,,,,", brute, "", 0},
		"a slow cast":      {"slow", "Zap,1,5,,,,,", brute, "", unhurt / 4},
		"backlash":         {"hurts", "Zap,1,5,,,,,", brute, "", unhurt * 0.75},
		"a save negates":   {"once", "Zap,1,5,,Negates,,,", brute, "", unhurt / 2},
		"a save halves":    {"once", "Zap,1,10,,half,,,", brute, "", unhurt},
		"too few targets":  {"once", "Zap,1,5,,,,,", "Brutes,2,5,0,10,0", "", 0},
		"enough targets":   {"once", "Zap,1,5,2,,,,", "Brutes,2,5,0,10,0", "", 0.5 + 0.5/4},
		"a hold":           {"once", "Bind,1,,,,99,,", brute, ", dagger: 5, longest_fight: 3", 0.5*0.75 + 0.25*0.625},
		"a ward":           {"once", "Guard,1,,,,,99,", brute, ", dagger: 5, longest_fight: 3", 0.5*0.75 + 0.25*0.625},
		"wounds add up":    {"ever", "Zap,1,5,,,,,", twoHits, "", 1 - 0.25*0.25},
		"healing":          {"ever", "Drain,1,5,,,,,5", twoHits, "", 1},
	} {
		run := tinyArena(each.spell, each.foe).solved(t, "experiments: [{run: arena/day, set: {spells: spells.csv, foes: foes.csv, health: 10, who: "+
			each.who+".star"+cmp.Or(each.more, ", dagger: 0")+"}}]")
		run.Cases[0].Variant = name
		wantSolved(t, &run.Cases[0], "survived", each.want)
	}
}

func TestInADuelOfSureKillsTheFirstToCastWins(t *testing.T) {
	t.Parallel()
	run := tinyArena("Zap,1,10,,,,,", "Brute,1,1,0,1,0").solved(t, `experiments:
  - run: arena/duel
    set: {spells: spells.csv, duel_health: 10, dagger: 0, who: once.star}
    sweep: {rival: [once.star, slow.star], first: [caster, rival, either]}`)
	for i, want := range []float64{1, 0, 0.5, 1, 1, 1} {
		wantSolved(t, &run.Cases[i], "won", want)
	}
}

func TestACastersShareIsItsPartOfTheHarmDone(t *testing.T) {
	t.Parallel()
	// In the one round the fighter fells one foe of two. Half the time the caster fells the other.
	run := tinyArena("Zap,1,5,,,,,", "Dummy,1,5,-99,0,0").solved(t, `experiments:
  - run: arena/party
    set: {spells: spells.csv, foes: foes.csv, who: once.star, fighters: 1, sword: 5, dagger: 0, target: 1, longest_fight: 1}`)
	wantSolved(t, &run.Cases[0], "survived", 0.5)
	wantSolved(t, &run.Cases[0], "share", 25)
}
