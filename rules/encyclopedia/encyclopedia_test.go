package encyclopedia

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/playtest"
)

type averages = playtest.Means

const noValue = playtest.None

func TestKnobsTracesAndDice(t *testing.T) { playtest.Audit(t, System()) }

func TestResearch(t *testing.T) {
	forbidden := averages{"learned": 0, "weeks": noValue}
	playtest.Exact(t, System(), "research", []playtest.Case{
		{Name: "a library", Set: "int=15", Want: averages{"learned": 1, "weeks": 3.8 / 0.3, "attempts": 1 / 0.3}},
		{Name: "never under a week", Set: "library=3; languages=500", Want: averages{"weeks": 1 / 0.48}},
		{Name: "49% of languages save nothing", Set: "library=1; languages=49", Want: averages{"weeks": 5.5 / 0.16}},
		{Name: "a new spell", Set: "new_spell=true; magic_lore=40", Want: averages{"attempts": 1 / (0.32 * 0.4), "weeks": 3.8 / (0.32 * 0.4)}},
		{Name: "a teacher", Set: "method=teacher; int=15", Want: averages{"weeks": 1 / 0.45, "attempts": 1 / 0.45}},
		{Name: "a book", Set: "method=book", Want: averages{"weeks": 6.25}},
		{Name: "a book in a half-known language", Set: "method=book; read_write=50", Want: averages{"weeks": 7.25, "attempts": 6.25}},
		{Name: "5% is always left", Set: "method=book; int=3; read_write=0", Want: averages{"weeks": 19 + 20}},
		{Name: "a gift", Set: "method=gift", Want: averages{"learned": 1, "weeks": 0, "attempts": 0}},
		{Name: "POW 15 is enough", Set: "pow=15; tradition=theist", Want: averages{"learned": 1}},
		{Name: "POW 14 is not", Set: "pow=14; method=gift", Want: forbidden},
		{Name: "rolled POW", Set: "pow=3d6", Want: averages{"learned": 20.0 / 216, "weeks": 3.8 / 0.32}},
		{Name: "a shaman", Set: "tradition=shaman", Want: forbidden},
		{Name: "a sorcerer", Set: "tradition=sorcerer", Want: forbidden},
	})
}

func TestReadying(t *testing.T) {
	const jorash = "lore=30; int=15; "
	playtest.Exact(t, System(), "readying", []playtest.Case{
		{Name: "Jorash", Set: jorash + "loadout=1x3,2,3", Want: averages{"readied": 5, "attempts": 9.5, "minutes": 145, "int_used": 3}},
		{Name: "Jorash holds 3, 1 and 1", Set: jorash + "loadout=1x2,1x2,1,2x2,3,3,4", Want: averages{"readied": 5, "int_used": 4}},
		{Name: "the prose allows 6, 3 and 2", Set: jorash + "loadout=1x9,2x9,3x9,4; per_level=lore // (5 * level)", Want: averages{"readied": 11, "int_used": 3}},
		{Name: "INT for each copy", Set: jorash + "loadout=1x3; int_per=copy", Want: averages{"int_used": 3}},
		{Name: "two copies of level 6, an hour a try", Set: "lore=120; loadout=6x2", Want: averages{"minutes": 60/0.6 + 60/0.5}},
		{Name: "level 0 has no limit", Set: "lore=0; loadout=0x8", Want: averages{"readied": 8, "minutes": 0, "int_used": 1, "attempts": 1/0.6 + 2 + 2.5 + 1/0.3 + 5 + 10 + 20 + 20}},
		{Name: "INT runs out", Set: "int=2; loadout=1,2x2,3", Want: averages{"readied": 3, "int_used": 2}},
		{Name: "a full memory", Set: "other_spells=16", Want: averages{"readied": 0, "attempts": 0}},
		{Name: "forgetting frees INT", Set: "other_spells=16; forget=1", Want: averages{"readied": 3, "int_used": 1}},
	})
	if _, setup := playtest.Experiment(t, new(System()), "readying", jorash+"loadout=2x3,4"); len(setup.Notes) != 2 ||
		!strings.Contains(setup.Notes[0], "skips 2 of 3 copies: Lore 30 holds only 1") || !strings.Contains(setup.Notes[1], "nothing above level 3") {
		t.Errorf("notes = %q, want why each spell is skipped", setup.Notes)
	}
}

func TestCast(t *testing.T) {
	playtest.Exact(t, System(), "cast", []playtest.Case{
		{Name: "Countermagic 6 stops 4 points", Set: "spell_level=4; countermagic=6", Want: averages{"cast": 0.95, "effective": 0, "points": 4, "range_m": 20, "duration_min": 1}},
		{Name: "but not three stacked", Set: "spell_level=4; stack=3; countermagic=6", Want: averages{"effective": 0.95, "points": 8, "strike_ranks": 4, "copies_spent": 3}},
		{Name: "one point over is too few", Set: "spell_level=7; countermagic=6", Want: averages{"effective": 0}},
		{Name: "halves add up", Set: "stack=4", Want: averages{"points": 7}},
		{Name: "laden and disturbed", Set: "enc=42; disturbed=true; stack=2", Want: averages{"cast": 0.7 * 0.5, "copies_spent": 2}},
		{Name: "no Countermagic stops nothing", Set: "spell_level=0", Want: averages{"effective": 0.95, "points": 0}},
	})
}

func TestCareer(t *testing.T) {
	playtest.Career(t, System(), "", map[int]averages{
		1:  {"day": 5.424548, "drained_day": 4.768573, "burst": 2.6146, "top_level": 2.57657, "known": 5.35875, "weeks_studied": 16.651748},
		10: {"day": 25.482477, "drained_day": 14.339823, "burst": 5.421441, "top_level": 5.70672, "known": 17.58867},
		20: {"day": 54.52924, "drained_day": 21.64537, "burst": 9.192998, "known": 31.16991, "weeks_studied": 333.034958},
	})
	const novice = "yardstick.stages=1; yardstick.offers=0; "
	playtest.Career(t, System(), novice+"yardstick.attribute=14", map[int]averages{1: {"day": 0, "known": 0}})
	// One try fits ten minutes, and Memorization is 30.
	playtest.Career(t, System(), novice+"yardstick.prep_minutes=19", map[int]averages{1: {"day": 3 * 0.95, "burst": 2 * 0.95, "drained_day": 0.3 * 0.95}})
	playtest.Career(t, System(), novice+"int_per=copy; int_cost=8; yardstick.prep_minutes=10000", map[int]averages{1: {"day": 2 * 0.95, "drained_day": 2 * 0.95}})
}

func TestLearningOnTheYardstick(t *testing.T) {
	playtest.Exact(t, System(), "learning", []playtest.Case{
		{Name: "four attempts fit", Set: "library_weeks=3", Want: averages{"learned": 1 - 0.68*0.68*0.68*0.68, "weeks": 3 / 0.32}},
		{Name: "one that ends on time counts", Set: "library_weeks=13", Want: averages{"learned": 0.32}},
		{Name: "out of reach", Set: "spell_level=4; yardstick.stages=1", Want: averages{"learned": 0, "weeks": noValue}},
	})
}

func TestLoadoutsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"1x3,2,3", "1 X 3, 2, 3x1", "[1×3, 02, 3]", `["1*3", 2, 3]`} {
		if got, err := parseLoadout(text); err != nil || !slices.Equal(got, []order{{1, 3}, {2, 1}, {3, 1}}) {
			t.Errorf("parseLoadout(%q) = %v, %v", text, got, err)
		}
	}
	_, err := parseLoadout("1x0,2,fire,,101")
	for _, want := range []string{`spell 1, "1x0"`, `spell 3, "fire"`, `spell 4, ""`, "level from 0 to 100"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want it to say %s", err, want)
		}
	}
}

func FuzzLoadout(f *testing.F) {
	for _, seed := range []string{"1x3,2,3", "[0×1000]", "", "1x", "99999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		loadout, err := parseLoadout(text)
		if err != nil {
			return
		}
		var written []string
		for _, o := range loadout {
			written = append(written, fmt.Sprintf("%dx%d", o.level, o.copies))
		}
		if again, err := parseLoadout(strings.Join(written, ",")); err != nil || !slices.Equal(again, loadout) {
			t.Errorf("%q reads as %v, and then as %v, %v", text, loadout, again, err)
		}
	})
}

func BenchmarkLibrary(b *testing.B) { playtest.Speed(b, System(), "research", "int=15") }
