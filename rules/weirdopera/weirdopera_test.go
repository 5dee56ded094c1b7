package weirdopera

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/property"
	"github.com/spellcurve/spellcurve/scenarios/playtest"
)

type averages = playtest.Means

const noValue = playtest.None

func TestKnobsTracesAndDice(t *testing.T) { playtest.Audit(t, System()) }

const spellPoints = "level=10; int=4d6kh3; yardstick.power=[2,3,5,6,7,9][size-1]"

func TestLearn(t *testing.T) {
	playtest.Exact(t, System(), "learn", []playtest.Case{
		{Name: "level 5 is checked at -5", Set: "int=18; spell_level=5", Want: averages{"learned": 0.65, "checks": 1, "gold": 0, "cast_gold": 0}},
		{Name: "and again at each level", Set: "int=18; spell_level=5; level_ups=2", Want: averages{"learned": 0.957125, "checks": 1.4725}},
		{Name: "if the referee permits", Set: "int=18; spell_level=5; level_ups=2; recheck=false", Want: averages{"learned": 0.65, "checks": 1}},
		{Name: "no roll is sure to pass", Set: "int=3; level_ups=4", Want: averages{"learned": 0, "checks": 5}},
		{Name: "or to fail", Set: "int=21; spell_level=1", Want: averages{"learned": 1}},
		{Name: "a ritual", Set: "spell_level=8; level_ups=1", Want: averages{"learned": 0.64, "gold": 1000, "cast_gold": 4000}},
		{Name: "a guild secret", Set: "guild_secret=true", Want: averages{"learned": 0, "checks": noValue}},
		{Name: "for a member", Set: "guild_secret=true; guild_member=true", Want: averages{"learned": 0.65}},
		{Name: "or a thief", Set: "guild_secret=true; stolen=true", Want: averages{"learned": 0.65}},
	})
}

func TestBuild(t *testing.T) {
	const sure = "check_target=20; "
	playtest.Exact(t, System(), "build", []playtest.Case{
		{Name: "INT 18 at level 1", Set: "level=1; int=18", Want: averages{"power": 4, "slots": 4, "known": 6.45}},
		{Name: "may hold one 4th-level spell", Set: sure + "level=1; int=18; find_level=4", Want: averages{"slots_4": 4, "slots_1": 0, "top_level": 4}},
		{Name: "but no 5th", Set: sure + "level=1; int=18; find_level=5", Want: averages{"slots_1": 4, "top_level": 1, "known": 7}},
		{Name: "rituals take no slots", Set: sure + "level=10; find_level=7", Want: averages{"known": 25, "slots_used": 5, "top_level": 1}},
		{Name: "each spell once", Set: "finds=0; level=10", Want: averages{"slots": 12, "power": 5, "known": 5}},
		{Name: "unless duplicates are allowed", Set: "finds=0; level=10; duplicates=true", Want: averages{"power": 12}},
		{Name: "the greedy choice is not the best", Set: sure + "level=3; finds=1; find_level=[3,3,4][level-1]; slots=6; starting_spells=0", Want: averages{"power": 6, "slots_3": 6}},
		{Name: "a spell found earlier is checked more often", Set: "level=2; finds=d3 - 1; find_level=6", Want: averages{"known": 5 + 0.75 + 0.5}},
		{Name: "pages are overwritten", Set: "finds=0; overwrite_chance=10", Want: averages{"spells_lost": 0.5, "known": 5}},
		{Name: "no slots", Set: "int=3; level=2", Want: averages{"slots": 0, "power": 0, "top_level": 0}},
		{Name: "the bonus table", Set: "int=3d6; level=4", Want: averages{"slots": 4}},
	})
	playtest.Simulated(t, System(), "build", spellPoints, averages{"power": 19.850585174, "slots": 10.516975309, "known": 21.621396327})
}

func TestTheBuildIsTheOptimum(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		worths := rapid.SliceOfN(rapid.IntRange(0, 12), textLevels, textLevels).Draw(t, "worths")
		p := packer{memory: &memory{costs: []int{1, 2, 3, 4, 5, 6}}, slots: rapid.IntRange(0, 25).Draw(t, "slots")}
		var err error
		p.power, err = formula.Compile(strings.ReplaceAll(fmt.Sprint(worths), " ", ",")+"[size-1]", formula.Spec{Vars: []string{"size"}})
		if err != nil {
			t.Fatal(err)
		}
		var available book
		for i := range textLevels {
			available[i] = rapid.Int16Range(0, 4).Draw(t, "spells")
		}
		var tryAll func(level, slots int) int
		tryAll = func(level, slots int) (best int) {
			for n := 0; level > 0 && n <= int(available[level-1]) && n*level <= slots; n++ {
				best = max(best, n*worths[level-1]+tryAll(level-1, slots-n*level))
			}
			return best
		}
		power, used := 0, 0
		for i, n := range p.pack(available) {
			if n > available[i] {
				t.Fatalf("took %d of the %d spells of level %d", n, available[i], i+1)
			}
			if n > 0 {
				power, used = power+int(n)*worths[i], used+int(n)*(i+1)
			}
		}
		if want := tryAll(textLevels, p.slots); power != want || used > p.slots {
			t.Fatalf("power %d in %d slots, want %d", power, used, want)
		}
	})
}

func TestBuildsAreNamedFromTheTopDown(t *testing.T) {
	lines := playtest.Trace(t, System(), "build", "check_target=20; level=2; finds=1; find_level=2 + level; slots=8")
	if last := lines[len(lines)-1].Text; !strings.Contains(last, "4+3+1") {
		t.Errorf("the trace ends %q, want the build 4+3+1", last)
	}
}

func TestCareer(t *testing.T) {
	playtest.Career(t, System(), "", map[int]averages{
		1:  {"day": 3, "drained_day": 3, "top_level": 2.533333, "known": 6.35, "weeks_studied": noValue},
		10: {"day": 12, "top_level": 6, "known": 23.376411},
		20: {"day": 22, "known": 43.369139, "misfires": 0},
	})
	// Twelve slots of duplicates are more than a day's eight casts.
	playtest.Career(t, System(), "yardstick.offers=0; duplicates=true", map[int]averages{10: {"day": 8}})
}

func TestLearningOnTheYardstick(t *testing.T) {
	playtest.Exact(t, System(), "learning", []playtest.Case{
		{Name: "one check", Set: "spell_level=6", Want: averages{"learned": 0.5, "weeks": noValue}},
		{Name: "too few slots", Set: "spell_level=4; yardstick.stages=1", Want: averages{"learned": 0}},
		{Name: "a ritual needs none", Set: "spell_level=9; yardstick.stages=1", Want: averages{"learned": 0.35}},
	})
}

func BenchmarkBuild(b *testing.B) { playtest.Speed(b, System(), "build", spellPoints) }
