package wizardry

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/playtest"
)

type averages = playtest.Means

const noValue = playtest.None

func TestKnobsTracesAndDice(t *testing.T) { playtest.Audit(t, System()) }

func TestResearch(t *testing.T) {
	forbidden := averages{"learned": 0, "hours": noValue, "art": noValue}
	// With nothing gained or set back, attempts are geometric: 100 / chance.
	const plain = "research_gain=0; setback.special_failure=0; setback.fumble=0; "
	playtest.Exact(t, System(), "research", []playtest.Case{
		{Name: "a hurried lesson", Set: "int=14; art=45; spell_level=4; manuscript=notes; teacher=40; hours_per_level=20", Want: averages{"learned": 1, "hours": 180.529160829, "attempts": 2.25661451, "manifest": 18.034368007, "art": 46.226046116}},
		{Name: "creating with assistants", Set: "method=create; art=40; library=medium; laboratory=small; assistants=2", Want: averages{"hours": 213.794257686, "attempts": 1.425295051, "manifest": 20.036935245, "art": 42.508975262}},
		{Name: "Art 52 has an index of 5", Set: plain + "art=52; spell_level=5", Want: averages{"attempts": 100.0 / 52, "hours": 250 * 100.0 / 52}},
		{Name: "Art 52 cannot learn level 6", Set: "art=52; spell_level=6", Want: forbidden},
		{Name: "a common spell uses the best Art", Set: plain + "art=20; other_art=60; common_spell=true; spell_level=6", Want: averages{"attempts": 100.0 / 60}},
		{Name: "no talent", Set: "magic_talent=false", Want: forbidden},
		{Name: "nine hours are too few", Set: "hours_per_level=9", Want: forbidden},
		{Name: "ten hours cost 40", Set: plain + "hours_per_level=10", Want: averages{"attempts": 10, "hours": 300}},
		{Name: "a part step of haste counts", Set: plain + "hours_per_level=45", Want: averages{"attempts": 2.5}},
		{Name: "unless it is ignored", Set: plain + "hours_per_level=45; part_step=ignored", Want: averages{"attempts": 2}},
		{Name: "a part step of care does not", Set: plain + "hours_per_level=79", Want: averages{"attempts": 100.0 / 60}},
		{Name: "a table entry", Set: plain + "manuscript=scroll; manuscript_bonus.scroll=30", Want: averages{"attempts": 1.25}},
		{Name: "a treatise still fails on 96", Set: plain + "manuscript=treatise", Want: averages{"attempts": 100.0 / 95}},
		{Name: "a workshop adds up", Set: plain + "method=create; art=30; library=extensive; laboratory=large; treatise=true; manuscript=manual", Want: averages{"attempts": 1.25}},
		{Name: "an assistant helps half the time and fumbles on 98", Set: plain + "method=create; assistants=1", Want: averages{"attempts": 100 / (50 + 0.5*10 - 0.03*5)}},
		{Name: "the literal fumble helps", Set: plain + "method=create; assistants=1; assistant_bonus.fumble=5", Want: averages{"attempts": 100 / (50 + 0.5*10 + 0.03*5)}},
		{Name: "Manifest opens by the grade", Set: plain + "int=3d6", Want: averages{"manifest": 10.5 + (3*9.5+7*5+40*3.5)/50}},
		{Name: "ten assistants can be solved", Set: "method=create; assistants=10; art=30", Want: averages{"learned": 1}},
		{Name: "the other research gain can be solved", Set: "research_gain=1d6-2", Want: averages{"learned": 1}},
		{Name: "and so can a rolled wizard", Set: "int=3d6; art=90; spell_level=9; teacher=60", Want: averages{"learned": 1}},
	})
}

func TestCast(t *testing.T) {
	forbidden := averages{"cast": 0, "effective": 0, "mp": noValue}
	const oslev = "spell_level=10; manifest=93; magic_points=50; amplify=18; "
	const far = "manifest=90; distance=7; target_dodge=41; "
	playtest.Exact(t, System(), "cast", []playtest.Case{
		{Name: "Oslev reduces", Set: oslev + "prolong=6; reduce=12", Want: averages{"cast": 0.93, "cost": 22, "mp": 20.53, "strike_ranks": 46, "duration_min": 640, "intensity": 19, "range_m": 10}},
		{Name: "Oslev quickens", Set: oslev + "quicken=9", Want: averages{"cost": 46, "mp": 42.85, "strike_ranks": 10}},
		{Name: "Quicken stops at the level", Set: oslev + "quicken=11", Want: averages{"cost": 50, "strike_ranks": 10}},
		{Name: "Reduce stops at half the points", Set: oslev + "prolong=7; reduce=30", Want: averages{"cost": 13}},
		{Name: "or at half with Reduce counted", Set: oslev + "prolong=7; reduce=30; reduce_floor=max(L, ceil((M + R) / 2))", Want: averages{"cost": 28}},
		{Name: "or at the level plus half", Set: oslev + "prolong=7; reduce=30; reduce_floor=L + M / 2", Want: averages{"cost": 22}},
		{Name: "3 + 3 + 2 points", Set: "prolong=3; distance=2", Want: averages{"cost": 8, "mp": 5.2, "range_m": 40, "duration_min": 80}},
		{Name: "Manifest 80 allows 16 points", Set: "spell_level=1; manifest=80; magic_points=30; amplify=16", Want: averages{"cast": 0.8}},
		{Name: "but not 17, however it is helped", Set: "spell_level=1; manifest=80; magic_points=30; amplify=17; ceremony=20", Want: forbidden},
		{Name: "Manifest 90 allows any", Set: "spell_level=1; manifest=90; magic_points=30; amplify=29", Want: averages{"cast": 0.9}},
		{Name: "that can be paid for", Set: "spell_level=1; manifest=90; magic_points=30; amplify=30", Want: forbidden},
		{Name: "a poor manipulation skill", Set: "manipulation_skill=40; amplify=1", Want: averages{"cast": 0.4}},
		{Name: "matters only if it is used", Set: "manipulation_skill=40", Want: averages{"cast": 0.6}},
		{Name: "a quiet cast", Set: "sound=whisper; gesture=subtle; hide_signature=true; observer_skill=40", Want: averages{"cast": 0.1, "heard": 0.3, "seen": 0.3}},
		{Name: "a frenzy", Set: "sound=screaming; gesture=frenetic", Want: averages{"cast": 0.9, "heard": 0.7, "seen": 0.8}},
		{Name: "that nobody can miss", Set: "gesture=frenetic; frenzy_noticed=true", Want: averages{"heard": 1, "seen": 1}},
		{Name: "props are used up either way", Set: "props=optional; focus=optional; focus_bonus=5", Want: averages{"cast": 0.75, "props_used": 1}},
		{Name: "a focus is not", Set: "focus=required", Want: averages{"cast": 0.6, "props_used": 0}},
		{Name: "missing props", Set: "props=missing", Want: forbidden},
		{Name: "a whispered attack on a moving target", Set: "spell_level=2; manifest=75; overbear=2; target_mp=14; sound=whisper; moving_target=true; missile=thrown; target_dodge=40", Want: averages{"cast": 0.55, "effective": 0.189, "mp": 2.65}},
		{Name: "out of range", Set: "target_distance=10.5", Want: forbidden},
		{Name: "a near projectile is not dodged", Set: far + "missile=projectile; target_distance=499", Want: averages{"effective": 0.9}},
		{Name: "a far one is, at half", Set: far + "missile=projectile; target_distance=500", Want: averages{"effective": 0.9 * 0.8}},
		{Name: "a far thrown missile at +30", Set: far + "missile=thrown; target_distance=500", Want: averages{"effective": 0.9 * 0.29}},
		{Name: "unless the target is unaware", Set: far + "missile=thrown; target_distance=500; target_aware=false", Want: averages{"effective": 0.9 * 0.59}},
		{Name: "a moving target at 1000 m", Set: far + "moving_target=true; target_distance=1000", Want: averages{"effective": 0.8}},
		{Name: "and beyond", Set: far + "moving_target=true; target_distance=1001", Want: averages{"cast": 0.9, "effective": 0}},
		{Name: "on a predictable route", Set: far + "moving_target=true; target_distance=1001; predictable_route=true", Want: averages{"effective": 0.8}},
	})
}

func TestApprenticeship(t *testing.T) {
	forbidden := averages{"trained": 0, "spells": noValue}
	playtest.Exact(t, System(), "apprentice", []playtest.Case{
		{Name: "three to five spells", Set: "int=14; skills=2", Want: averages{"trained": 1, "spells": 4, "art": 17.5, "manipulation_skill": 17.5, "hours": 100}},
		{Name: "four years are too few", Set: "years=4", Want: forbidden},
		{Name: "no teacher", Set: "taught=false", Want: forbidden},
		{Name: "no talent", Set: "magic_talent=false", Want: forbidden},
	})
	lines := playtest.Trace(t, System(), "apprentice", "specialty=reversion")
	if last := lines[len(lines)-1].Text; len(arts()) != 8 || !strings.Contains(last, "reversionist") {
		t.Errorf("with %d Arts, the trace ends %q", len(arts()), last)
	}
}

func TestCareer(t *testing.T) {
	playtest.Career(t, System(), "", map[int]averages{
		1:  {"day": 7.619129, "drained_day": 7.619129, "burst": 1.211874, "top_level": 2.8848, "known": 5.8466, "weeks_studied": 11.337244},
		10: {"day": 30.806763, "drained_day": 22.153424, "burst": 5.666266, "peak": 6.296127, "known": 22.66265, "weeks_studied": 119.502981},
		20: {"day": 71.678004, "drained_day": 31.412706, "burst": 18.48587, "peak": 57.871243, "top_level": 9.9528, "known": 41.774},
	})
	// No attempt fits one week, so each offer takes it all and teaches nothing.
	playtest.Career(t, System(), "yardstick.stages=2; yardstick.study_weeks=1", map[int]averages{2: {"known": 4, "weeks_studied": 4, "top_level": 1}})
}

func TestTheBestCastsAreFoundAmongAllMixesOfPoints(t *testing.T) {
	for _, rating := range []int{30, 75, 89, 90} {
		for _, pool := range []int{1, 4, 11, 16, 25} {
			var burst, peak float64
			for amplify := range 60 {
				for reduce := range 60 {
					for quicken := range 30 {
						if max(1, (amplify+1)/2, 1+amplify-reduce+2*quicken) > pool || rating < 90 && amplify+reduce+quicken > rating/5 {
							continue
						}
						power := (1 + float64(amplify)/2) * float64(rating) / 100
						peak = max(peak, power)
						if 1+amplify+reduce-2*quicken <= 10 {
							burst = max(burst, power)
						}
					}
				}
			}
			set := fmt.Sprintf("yardstick.stages=1; yardstick.offers=0; yardstick.rating=%d; career_mp=%d", rating, pool)
			playtest.Career(t, System(), set, map[int]averages{1: {"burst": burst, "peak": peak}})
		}
	}
}

func TestLearningOnTheYardstick(t *testing.T) {
	// Art 30 and a description give 50%, and three attempts of 150 hours fit.
	playtest.Exact(t, System(), "learning", []playtest.Case{
		{Name: "level 3", Set: "spell_level=3; research_gain=0; setback.special_failure=0; setback.fumble=0", Want: averages{"learned": 0.875, "weeks": 7.5}},
		{Name: "level 9 can be solved", Set: "spell_level=9; check.always=100; check.at_best=100", Want: averages{"learned": 1, "weeks": 11.25}},
		{Name: "out of reach", Set: "spell_level=4; yardstick.stages=1", Want: averages{"learned": 0, "weeks": noValue}},
	})
}

func BenchmarkResearch(b *testing.B) {
	playtest.Speed(b, System(), "research", "int=14; art=45; spell_level=4; manuscript=notes; teacher=40; hours_per_level=20")
}
