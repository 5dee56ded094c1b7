package spelllists

import (
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/playtest"
	"github.com/spellcurve/spellcurve/sim"
)

type averages = playtest.Means

const noValue = playtest.None

func TestKnobsTracesAndDice(t *testing.T) { playtest.Audit(t, System()) }

func TestLearn(t *testing.T) {
	forbidden := averages{"learned": 0, "game_sessions": noValue}
	playtest.Exact(t, System(), "learn", []playtest.Case{
		{Name: "Knowledge 16 gives 80%", Set: "", Want: averages{"learned": 0.8, "game_sessions": 0}},
		{Name: "Knowledge 22 offsets a penalty", Set: "knowledge=22; spell_level=7", Want: averages{"learned": 0.85}},
		{Name: "96 always fails", Set: "knowledge=22", Want: averages{"learned": 0.95}},
		{Name: "nothing always succeeds", Set: "knowledge=6; source=unfamiliar", Want: averages{"learned": 0}},
		{Name: "one modifier of each kind", Set: "spell_level=4; school=near-opposed; source=lesser-wizard", Want: averages{"learned": 0.35}},
		{Name: "a specialist with an old scroll", Set: "spell_level=6; school=specialist; source=ancient", Want: averages{"learned": 0.7}},
		{Name: "a master's own school needs no roll", Set: "knowledge=3; school=specialist; source=master", Want: averages{"learned": 1}},
		{Name: "a master's other spells do", Set: "source=master", Want: averages{"learned": 0.8}},
		{Name: "a signature spell", Set: "knowledge=3; signature=true", Want: averages{"learned": 1}},
		{Name: "a teacher rolls once a game session", Set: "teaching=40", Want: averages{"learned": 0.8, "game_sessions": 2.5}},
		{Name: "an opposed school", Set: "school=opposed; signature=true", Want: forbidden},
		{Name: "10th level is off", Set: "spell_level=10", Want: forbidden},
	})
}

func TestQuotas(t *testing.T) {
	playtest.Exact(t, System(), "build", []playtest.Case{
		{Name: "Reason 18 at level 20", Set: "reason=18; level=20", Want: averages{"quota": 113, "quota_1": 16, "quota_2": 16, "quota_3": 16, "quota_4": 14, "quota_5": 14, "quota_6": 14, "quota_7": 11, "quota_8": 8, "quota_9": 4, "quota_10": noValue}},
		{Name: "60% of 16", Set: "reason=18; level=1", Want: averages{"quota": 10, "known": 10}},
		{Name: "a half rounds up", Set: "reason=12; level=6", Want: averages{"quota_3": 6 + 2}},
		{Name: "a bracket only caps", Set: "reason=14; level=3", Want: averages{"quota_1": 7 + 2 + 2, "quota_2": 7}},
		{Name: "or fills", Set: "reason=14; level=3; to_max=fills", Want: averages{"quota_1": 12}},
		{Name: "rounding the total", Set: "reason=14; level=2; rounding=total", Want: averages{"quota_1": 10}},
		{Name: "a sphere's shared maximum", Set: "reason=18; level=9; maximum_per=sphere", Want: averages{"quota_1": 6, "quota_2": 5, "quota_3": 5}},
		{Name: "past 20", Set: "reason=18; level=23; placeholders=2", Want: averages{"quota_7": 12, "quota_8": 11, "quota_9": 7}},
		{Name: "10th-level spells", Set: "level=22; tenth_level=true; placeholders=2", Want: averages{"quota_10": 2, "known_10": 2}},
		{Name: "Reason 5 has no major sphere", Set: "reason=5; level=20", Want: averages{"quota": 12}},
		{Name: "a house schedule", Set: "level=3; schedule.1=2:50%, 3+:1", Want: averages{"quota_1": 8}},
	})
}

func TestBuild(t *testing.T) {
	const small = "catalog=testdata/small.csv; level=1; "
	playtest.Exact(t, System(), "build", []playtest.Case{
		{Name: "free spells fit the quota", Set: "reason=5; level=1", Want: averages{"known": 2, "specialty_known": 2, "rolls": 0}},
		{Name: "a failure is redrawn", Set: "level=1; free_spells=4", Want: averages{"known": 8, "specialty_known": 4, "rolls": 4 / 0.8}},
		{Name: "or waits", Set: "level=1; free_spells=4; on_failure=wait", Want: averages{"known": 4 + 4*0.8, "rolls": 4}},
		{Name: "for the next level", Set: "level=2; free_spells=4; on_failure=wait", Want: averages{"rolls": 4 + 3 + 4*0.2}},
		{Name: "the catalog runs out", Set: "level=4; knowledge=0; free_spells=4", Want: averages{"known": 8, "rolls": 72}},
		{Name: "an evoker cannot beguile", Set: small, Want: averages{"known": 2 + 5*0.8, "specialty_known": 2, "rolls": 5}},
		{Name: "near-opposed schools are harder", Set: small + "near_opposed=abj, Divination", Want: averages{"known": 2 + 3*0.8 + 2*0.65}},
		{Name: "a fire mage keeps a fiery transmutation", Set: small + "specialty=Fire Element", Want: averages{"known": 2 + 4*0.8, "specialty_known": 1}},
		{Name: "and may have to roll for another's signature", Set: small + "specialty=fir; signatures=specialty", Want: averages{"known": 1 + 5*0.8}},
		{Name: "a signature spell comes first", Set: small + "reason=4; specialty=abj; knowledge=0", Want: averages{"known": 1, "specialty_known": 0}},
	})
}

func TestTheTraceEndsWithTheSpellList(t *testing.T) {
	var list []string
	for _, line := range playtest.Trace(t, System(), "build", "catalog=testdata/small.csv; level=1; specialty=fir; knowledge=20; best_chance=100") {
		if line.Kind == sim.OutcomeLine {
			list = append(list, strings.TrimSpace(line.Text))
		}
	}
	want := []string{
		"The spell list of a level 1 specialist in Fire", "Level 1 (6 of 8):", "Beguile (Enchantment)", "Ember Sigil (Evocation)",
		"Kindle (Transmutation/Fire)", "Spark (Evocation)", "Ward (Abjuration)", "Whisper (Divination)",
	}
	if !slices.Equal(list, want) {
		t.Errorf("the list is %q, want %q", list, want)
	}
}

func TestUnlearn(t *testing.T) {
	const mage = "reason=18; spell_level=1; "
	playtest.Exact(t, System(), "unlearn", []playtest.Case{
		{Name: "Reason 18 drops four at level 5", Set: mage + "level=5; spells=6", Want: averages{"unlearned": 4, "replaced": 3.2}},
		{Name: "but none at level 4", Set: mage + "level=4", Want: averages{"unlearned": 0, "replaced": 0, "game_sessions": noValue}},
		{Name: "the limit is for life", Set: mage + "already_unlearned=3", Want: averages{"unlearned": 1}},
		{Name: "a master does not spare the roll", Set: mage + "school=specialist; source=master; teaching=50", Want: averages{"replaced": 4 * 0.95, "game_sessions": 8}},
		{Name: "nothing is two above level 8", Set: "spell_level=8; level=30", Want: averages{"unlearned": 0}},
		{Name: "nothing asked", Set: "spells=0", Want: averages{"unlearned": 0, "game_sessions": 0}},
	})
}

func TestCareer(t *testing.T) {
	playtest.Career(t, System(), "yardstick.stages=21", map[int]averages{
		1:  {"day": 1, "drained_day": 1, "burst": 1, "top_level": 1, "known": 8, "weeks_studied": noValue},
		10: {"day": 29, "drained_day": 24, "burst": 5, "top_level": 5},
		20: {"day": 63, "drained_day": 24, "burst": 9, "top_level": 9},
		21: {"day": 63},
	})
	// Reason 4 has room for no spell above level 3, so higher slots stay empty.
	playtest.Career(t, System(), "yardstick.attribute=4", map[int]averages{20: {"day": 5*3 + 3*2, "top_level": 3}})
	playtest.Career(t, System(), "slots=labyrinth-lord; slots.1=[3]", map[int]averages{1: {"day": 3}, 10: {"day": 31}, 20: {"day": 68}})
}

func TestLearningOnTheYardstick(t *testing.T) {
	playtest.Exact(t, System(), "learning", []playtest.Case{
		{Name: "the major sphere", Set: "spell_level=9", Want: averages{"learned": 0.55, "weeks": noValue}},
		{Name: "out of reach", Set: "spell_level=9; yardstick.stages=17", Want: averages{"learned": 0}},
	})
}

func FuzzSchedule(f *testing.F) {
	for _, seed := range []string{"1:60%, 3:20% to max, 4:max", "15+:10%", "6-7:9999", "0:1", "7-6:1", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		gains, err := parseGains(text)
		if err == nil && (len(gains) == 0 || slices.ContainsFunc(gains, func(g gain) bool { return g.from < 1 || g.to < g.from })) {
			t.Errorf("%q reads as %v", text, gains)
		}
	})
}
