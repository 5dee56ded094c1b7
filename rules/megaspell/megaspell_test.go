package megaspell

import (
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/playtest"
)

type averages = playtest.Means

const noValue = playtest.None

func TestKnobsTracesAndDice(t *testing.T) { playtest.Audit(t, System()) }

func TestChain(t *testing.T) {
	const fireball = 0.91 * 0.81 * 0.71
	forbidden := averages{"success": 0, "damage": noValue, "stages_passed": noValue}
	playtest.Exact(t, System(), "chain", []playtest.Case{
		{Name: "a wall of fire deals 20", Set: "stages=2", Want: averages{"success": 0.91 * 0.81, "damage": 20 * 0.91 * 0.81}},
		{Name: "a fireball deals 30", Set: "", Want: averages{"success": fireball, "damage": 30 * fireball, "stages_passed": 2.170441, "backlash": 0, "absorbed": noValue}},
		{Name: "a homing fireball deals 40", Set: "stages=4; magic=49", Want: averages{"damage": 40 * fireball * 0.61}},
		{Name: "a fifth stage deals 50", Set: "stages=5", Want: averages{"success": 0.162811385, "damage": 8.140569255, "stages_passed": 2.652490395}},
		{Name: "Magic 49 cannot chain 5", Set: "magic=49; stages=5", Want: forbidden},
		{Name: "Magic 20 cannot chain 3", Set: "magic=20", Want: forbidden},
		{Name: "Magic is rolled once", Set: "magic=d{20,30}", Want: averages{"success": fireball / 2, "damage": 30 * fireball}},
		{Name: "dice from 0 to 99", Set: "die=d100-1", Want: averages{"success": 0.504}},
		{Name: "the literal dice", Set: "die=d10+d10*10", Want: averages{"success": 0.7371, "stages_passed": 2.6471}},
		{Name: "a gentler ladder with backlash", Set: "stages=4; stage_target=5 + 5 * stage; backlash=2 * stage", Want: averages{"success": 0.48176856, "damage": 19.2707424, "backlash": 2.79886352}},
		{Name: "rolled targets and damage", Set: "stages=1; stage_target=d20; damage=(stages)d6; backlash=d4", Want: averages{"success": 0.905, "damage": 0.905 * 3.5, "backlash": 0.095 * 2.5}},
		{Name: "evasion spares the enemy, not the chain", Set: "evasion=25%; deflection=10", Want: averages{"success": fireball, "damage": 0.75 * 20 * fireball}},
		{Name: "deflection stops at 0", Set: "deflection=99", Want: averages{"damage": 0}},
		{Name: "a shield", Set: "kind=defensive; evasion=50", Want: averages{"absorbed": 30 * fireball, "damage": 0, "attributes_doubled": noValue}},
		{Name: "strength and agility take two rolls", Set: "kind=assist; stages=2", Want: averages{"attributes_doubled": 2 * 0.91 * 0.81}},
	})
}

func TestCareer(t *testing.T) {
	const best = 3 * 0.91 * 0.81 * 0.71
	playtest.Career(t, System(), "", map[int]averages{
		1:  {"day": 8 * best, "drained_day": 8 * best, "burst": best, "peak": best, "misfires": 3.813272, "top_level": 3, "known": noValue, "weeks_studied": noValue},
		20: {"day": 8 * best, "top_level": 10},
	})
	playtest.Career(t, System(), "yardstick.stages=1; stage_size=2; evasion=50", map[int]averages{1: {"day": 8 * best, "misfires": 3.813272}})
	playtest.Career(t, System(), "max_stages=1; damage=d2 * magic; yardstick.power=size * size", map[int]averages{
		1: {"burst": 0.91 * (9 + 36) / 2}, 20: {"burst": 0.91 * (100 + 400) / 2, "day": 8 * 0.91 * 250},
	})
	playtest.Career(t, System(), "yardstick.stages=1; yardstick.rating=9", map[int]averages{1: {"day": 0, "top_level": 0}})
}

func BenchmarkChain(b *testing.B) { playtest.Speed(b, System(), "chain", "stages=5") }
