package script_test

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/encyclopedia"
	"github.com/spellcurve/spellcurve/rules/megaspell"
	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/rules/spelllists"
	"github.com/spellcurve/spellcurve/rules/weirdopera"
	"github.com/spellcurve/spellcurve/rules/wizardry"
	"github.com/spellcurve/spellcurve/scenarios/playtest"
	"github.com/spellcurve/spellcurve/sim"
)

type means = playtest.Means

func builtin() []rules.System {
	return append(script.References(), wizardry.System(), encyclopedia.System(), spelllists.System(), megaspell.System(), weirdopera.System())
}

// find returns a built-in system, a file of testdata, or the script that it is given.
func find(name string) (rules.System, error) {
	systems := builtin()
	if i := slices.IndexFunc(systems, func(s rules.System) bool { return s.Name == name }); i >= 0 {
		return systems[i], nil
	}
	source, err := os.ReadFile("testdata/" + name)
	if err != nil {
		source, name = []byte(name), "test.star"
	}
	return script.Finder(find).Load(name, source)
}

func load(t *testing.T, name string) rules.System {
	t.Helper()
	system, err := find(name)
	if err != nil {
		t.Fatal(err)
	}
	return system
}

func extending(base, source string) string {
	return fmt.Sprintf("base = system('Test', extends = %q)\n%s", base, source)
}

// The means were worked out apart from this program, by exhaustive search.
func TestDaysMatchKnownAnswers(t *testing.T) {
	const foes = "yardstick.unhurried=0; yardstick.foe="
	for _, c := range []struct {
		system string
		stage  int
		set    string
		want   means
	}{
		{"magic-dice", 8, "yardstick.days=3", means{"day": 7.96875, "dooms": 0.112169, "mishaps": 0.907916, "doomed": 0.261742}},
		{"magic-dice", 4, "doom_price=20", means{"day": 7.910004, "dooms": 0.000102, "mishaps": 0.543493}},
		{"spell-check", 5, "", means{"day": 13.689158, "burned": 6, "corruption": 0.341243, "misfires": 2.486684}},
		{"pact", 5, "", means{"day": 18.65, "misfires": 0.7, "wins": playtest.None}},
		{"pact", 5, "yardstick.rest_every=0", means{"day": 7.95, "misfires": 2.1}},
		{"pact", 5, foes + "2 * rounds", means{"day": 14, "wins": 3}},
		{"scholar.star", 5, "", means{"day": 21.8, "burst": 3, "solves_now": playtest.None}},
		{"fatigue", 6, "", means{"day": 25.089164, "misfires": 1.101764}},
		{"channelling", 10, "", means{"day": 14.388433, "misfires": 0.68, "burst": 0.4, "top_level": 8}},
		{"spell-points", 15, "", means{"day": 46}},
		{"fighter", 5, "", means{"day": 8 * 2 * 0.65, "misfires": 8 * 0.35 * 0.35}},
		{"second-chance.star", 10, "", means{"day": 19.719489, "blood": 13.346452, "misfires": 1.426837, "backlash": 0}},
		{"miscast.star", 3, "", means{"day": 9.772817, "miscasts": 1.645353, "misfires": 4.936059}},
		{"overcast.star", 2, "", means{"day": 7}},
		{"breather.star", 5, "", means{"day": 16.485171, "misfires": 4.48}},
		{"megaspell", 10, foes + "2 * rounds", means{"day": 8.299295, "wins": 1.874616, "misfires": 2.808282}},
		{"classic", 7, foes + "2.5 * rounds", means{"day": 10, "wins": 2}},
		{"wizardry", 6, foes + "2 * rounds", means{"day": 6.600192, "wins": 1.420032}},
		{"classic", 10, "", means{"solves_now": 0.525293, "solves_tomorrow": 0.525293}},
		{"roll-to-cast", 10, "", means{"solves_now": 0.258202}},
		{"megaspell", 10, "", means{"solves_now": 0.530498, "known": playtest.None}},
	} {
		playtest.Career(t, load(t, c.system), fmt.Sprintf("yardstick.stages=%d; yardstick.offers=0; %s", c.stage, c.set), map[int]means{c.stage: c.want})
	}
}

func TestWorkedDays(t *testing.T) {
	for source, want := range map[string]means{
		"career(lambda c: [cast(1, size = '0.9')])":                           {"day": 7.2},
		"career(lambda c: [cast(1, size = 'd6 / 3.5')])":                      {"day": 8, "burst": 1},
		"career(lambda c: [cast(1), cast(6, dice = 'd10', at_least = 50)])":   {"top_level": 1},
		"career(lambda c: [cast(2, chance = 0.5)], ready = lambda c: [2, 2])": {"solves_now": 0.5 * 0.19, "known": playtest.None},
		"career(lambda c: [cast(1, chance = 0.4)], improvises = True)":        {"solves_now": 0.4, "solves_tomorrow": 0.4},

		// Closures of one function differ by what they hold.
		"def prepare(c): return [cast(1, pool('p%d' % n, 1), resolve = (lambda n: lambda d, s: n + c.stage)(n)) for n in [1, 4]]\ncareer(prepare)": {"day": 7},
		// Only the last of two failures corrects the pool, so each cast takes 2 of the 4.
		"def twice(d, s): return s.attempt() or s.attempt() or 1\ncareer(lambda c: [cast(1, pool('p', 4), 1, 2, chance = 0, resolve = twice)])": {"day": 2},
		// The cast that ends the day is kept for last.
		"def last(d, s):\n d.end()\n return 9\ncareer(lambda c: [cast(1), cast(9, resolve = last)])": {"day": 16},
		// Fourteen dice in a loop fall in too many ways to follow one by one.
		"def many(d, s):\n n = 0\n for i in range(14): n += roll('d6')\n return n / 7\ncareer(lambda c: [cast(1, resolve = many)])": {"day": 56, "burst": 7},
		// Each of ten links holds on 2 to 4, with one reroll among them: 0.75^10 * (1 + 10 * 0.25).
		`def chain(d, s):
  spare = True
  for link in range(10):
    face = roll("d4")
    if face == 1 and spare and choose("reroll", [False, True]):
      spare, face = False, roll("d4")
    if face == 1:
      return None
  return 1
career(lambda c: [cast(1, resolve = chain)])`: {"burst": 0.197097, "day": 8 * 0.197097},
		"def rest(d):\n if 'p' in d and 'p' in d.pools and d.pools[0] == 'p': d['p'] = 9\ncareer(lambda c: [cast(1, pool('p', 1))], rest = rest)": {"day": 4},
	} {
		t.Run(source, func(t *testing.T) { playtest.Career(t, load(t, source), "yardstick.stages=1", map[int]means{1: want}) })
	}
}

func TestWorkedHouseRules(t *testing.T) {
	const (
		knowing = "def know(c): c.spells = %s\n"
		refill  = `def rest(d):
  if choose("refill", [False, True]):
    tally("harm")
    d["magic points"] = 2
career(advance = know, rest = rest, metrics = {"harm": ""}, prices = {"harm": %g})`
		oneCastAFight = "yardstick.fights=1,1; yardstick.unhurried=0; yardstick.rating=50; manifest_opens.success=50; starting_spells=0; point_limit=0; career_mp=2"
	)
	for _, c := range []struct {
		base, spells, source, set string
		want                      means
	}{
		// The one spell of level 3 is best, since it comes back after each of three fights.
		{"weird-opera", "[1, 1, 2, 3]", "def rest(d):\n for p in d.pools: d[p] += 1\ncareer(advance = know, rest = rest)", "yardstick.fights=1,1,1", means{"day": 12}},
		// The last slot of each level lands 2 more: 1 + 3 + 4.
		{"spell-lists", "[1, 2]", "career(advance = know, resolve = lambda d, s: s.attempt() + 2 * (d[s.pool] == 0))", "slots.1=[2, 1]", means{"day": 8, "burst": 4}},
		// Two copies land 1 each or 1 together, and the rule makes the stack's 4.
		{"encyclopedia", "[1]", "career(advance = know, resolve = lambda d, s: s.size * s.cost * s.cost)", "yardstick.rating=20", means{"day": 4, "misfires": 0}},
		// A cast is worth 1 and leaves too little for another, so a refill is worth 1.
		{"wizardry", "[2]", fmt.Sprintf(refill, 0.5), oneCastAFight, means{"day": 2, "harm": 1}},
		{"wizardry", "[2]", fmt.Sprintf(refill, 1.5), oneCastAFight, means{"day": 1, "harm": 0}},
	} {
		t.Run(c.base, func(t *testing.T) {
			system := load(t, extending(c.base, fmt.Sprintf(knowing, c.spells)+c.source))
			playtest.Career(t, system, "yardstick.stages=1; yardstick.offers=0; "+c.set, map[int]means{1: c.want})
		})
	}
}

func TestSpellsAtHand(t *testing.T) {
	const book = "def begin(c): c.spells = %s\ncareer(begin = begin)"
	solved := func(spells float64) float64 {
		unsolved := 1.0
		for range int(spells) {
			unsolved *= 0.9
		}
		return 1 - unsolved
	}
	// Six slots hold a spell of each level, or three of the first and one of the third.
	// Both land 6, and the former has more of the second level. Problems are of level 1 or 2.
	playtest.Career(t, load(t, extending("weird-opera", fmt.Sprintf(book, "[1, 1, 1, 2, 2, 3]"))), "yardstick.stages=4; yardstick.offers=0", map[int]means{
		4: {"day": 6, "solves_now": (solved(3) + solved(2)) / 2, "solves_tomorrow": (solved(6) + solved(3)) / 2},
	})
	// The slots are two of the first level and one of the second.
	playtest.Career(t, load(t, "spell-lists"), "yardstick.stages=3", map[int]means{3: {"solves_now": (solved(3) + solved(1)) / 2}})
	// Each level holds two copies. Each different spell takes 1 INT, so INT 3 has room for
	// both of the second level's spells, and for one of the first's.
	playtest.Career(t, load(t, extending("encyclopedia", fmt.Sprintf(book, "[1, 1, 1, 2, 2]"))),
		"yardstick.stages=3; yardstick.offers=0; yardstick.attribute=3; min_pow=1; per_level=2; cast_chance=80", map[int]means{
			3: {"solves_now": 0.8 * (solved(3) + solved(2)) / 2, "solves_tomorrow": 0.8 * (solved(5) + solved(2)) / 2},
		})
}

func TestAnExtensionThatChangesNothingGivesItsBasesNumbers(t *testing.T) {
	for _, base := range builtin() {
		want := playtest.Careers(t, base, "yardstick.stages=6", 40)
		sources := []string{"", string(script.Extension(base, base.Name)), "career(resolve = lambda d, c: c.attempt())"}
		if base.Unrolled == "" {
			sources = append(sources, "career(study = lambda c, l: base.study(c, l))")
		}
		for _, source := range sources {
			if !strings.Contains(source, "extends") {
				source = extending(base.Name, source)
			}
			same := load(t, source)
			if same.Name = base.Name; !reflect.DeepEqual(playtest.Careers(t, same, "yardstick.stages=6", 40), want) {
				t.Errorf("%s differs under:\n%s", base.Name, source)
			}
		}
	}
}

func TestAnExtensionChangesLearning(t *testing.T) {
	quick := load(t, extending("encyclopedia", "career(study = lambda c, l: base.study(c, l) or l == 1, study_time = lambda c, l: 2)"))
	playtest.Career(t, quick, "yardstick.stages=2; yardstick.offer_level=1", map[int]means{2: {"known": 8, "weeks_studied": 8}})
	playtest.Exact(t, quick, "learning", []playtest.Case{{Set: "spell_level=1", Want: means{"learned": 1, "weeks": 2}}})

	// The first offer is checked at both levels, and the second at one.
	even := load(t, extending("weird-opera", "career(study = lambda c, l: roll('d2') == 1, study_time = lambda c, l: 13)"))
	playtest.Career(t, even, "yardstick.stages=2; yardstick.offers=1", map[int]means{2: {"known": 5 + 0.75 + 0.5, "weeks_studied": 13 * 2.5}})

	// Five of the schedule's eight spells are studied.
	sure := load(t, extending("spell-lists", "career(study = lambda c, l: True, study_time = lambda c, l: 2)"))
	playtest.Career(t, sure, "yardstick.stages=1; free_spells=3", map[int]means{1: {"known": 8, "weeks_studied": 10}})

	chained := load(t, extending("gifted.star",
		"def advance(c): c.spells += [1] * c.gift\ncareer(lambda c: [cast(base.extra_slots)], advance = advance)"))
	playtest.Career(t, chained, "yardstick.stages=3; extra_slots=caster_level", map[int]means{3: {"known": 11, "day": 24}})
}

func TestExperimentsFindTheBestPlay(t *testing.T) {
	luck, faces := load(t, "luck.star"), load(t, "faces.star")
	playtest.Exact(t, luck, "turn", []playtest.Case{{Want: means{"score": 8.141794894}}})
	playtest.Exact(t, luck, "race", []playtest.Case{{Set: "goal=100", Want: means{"turns": 12.545232352}}})
	playtest.Exact(t, luck, "five_alike", []playtest.Case{{Want: means{"all_five": 0.046028643}}})
	playtest.Exact(t, faces, "largest_set", []playtest.Case{{Want: means{"alike": 2.74868911}}})
	playtest.Simulated(t, luck, "turn", "", means{"score": 8.141794894})

	outcome, err := sim.Runner{Engine: sim.Exact}.Play(t.Context(), sim.Job{Open: func() ([]sim.Subject, error) {
		return []sim.Subject{sim.Experiment("luck", &luck.Experiments[0], rules.Settings{})}, nil
	}})
	if err != nil || len(outcome.Decisions[0][0].Situations) == 0 {
		t.Fatal(outcome.Decisions, err)
	}
	for _, s := range outcome.Decisions[0][0].Situations {
		var total int
		if _, err := fmt.Sscan(s.Facts[0].Value, &total); err != nil || s.Facts[0].Name != "total" || (s.Option == "True") != (total < 20) {
			t.Errorf("with %v the best option is %s; want to roll again below 20", s.Facts, s.Option)
		}
	}
	// The player knows of the roll, though it comes first in a comparison.
	informed := load(t, "def f(): return {'x': roll('d6') == choose('guess', range(1, 7))}\nexperiment(f, best = 'x')")
	playtest.Exact(t, informed, "f", []playtest.Case{{Want: means{"x": 1}}})
}

func TestATraceShowsChoicesAndPrints(t *testing.T) {
	system := load(t, `def f():
    spent = 1
    face = roll("d1")
    spent += 2
    if choose("add", [False, True]):
        face += roll("d1")
    print("spent", spent)
    return {"x": face + spent}
experiment(f, best = "x")`)
	var story []string
	for _, line := range playtest.Trace(t, system, "f", "") {
		if line.Kind != sim.RollLine {
			story = append(story, line.Text)
		}
	}
	if want := []string{"Choice, add: True (False is worth 4, True is worth 5).", "spent 3"}; !slices.Equal(story, want) {
		t.Errorf("the trace says %q, want %q", story, want)
	}
}

func TestRulesThatCannotBePlayedSayWhere(t *testing.T) {
	resolving := func(body string) string {
		return "def r(day, cast):\n " + body + "\n return 1\ncareer(lambda c: [cast(1, pool('mana', 3), resolve = r)], metrics = {'harm': ''})"
	}
	choosing := func(body, best string) string { return "def f():\n " + body + "\nexperiment(f" + best + ")" }
	for source, want := range map[string]string{
		resolving("day['mama'] -= 1"):                                    `test.star:2:14: the day has no pool "mama"; did you mean "mana"?`,
		resolving("tally('ham')"):                                        `test.star:2:7: "ham" is not one of the metrics; did you mean "harm"?`,
		resolving("choose('x', [])"):                                     `test.star:2:8: the choice "x" has no options`,
		resolving("day.tallied('harm')"):                                 "test.star:2:13: only after_day",
		resolving("day.caster.x = 1"):                                    "test.star:2:12: the caster cannot be changed",
		resolving("roll('d6'); forbid('late')"):                          "test.star:2:20: forbid works only",
		resolving("return True"):                                         "test.star:1:1: r must return the size that lands",
		"career(lambda c: [cast(3, pool = [1, 2])])":                     "got list, want a pool; a cast draws on one pool",
		"career(lambda c: [], prices = {'harm': 1})":                     `test.star:1:7: prices: "harm" is not one of the metrics`,
		"career(lambda c: [], metrics = {'day': ''})":                    `test.star:1:7: every career already has a metric called "day"`,
		extending("megaspell", "x = base.damag"):                         `test.star:2:9: megaspell has no knob "damag"; did you mean "damage"?`,
		extending("megaspell", "knob('damage', 1, '')"):                  "read it as base.damage",
		choosing("return {'x': choose('c', [1])}", ""):                   "test.star:2:21: this choice has nothing to aim at",
		choosing("return {'x': choose('c', [1, None])}", ", best = 'x'"): `test.star:1:1: f: its choices aim at "x", which sometimes has no value`,

		resolving("day['level 2'] += 1"):           `no pool "level 2" (it has mana); if only some days have it, test first with "level 2" in day`,
		resolving("cast.chance"):                   "a cast has no .chance (it has level, size,",
		resolving("cast.pool + 1"):                 "what a pool holds is day[pool]",
		resolving("day.caster.spell_levels + [1]"): "list(caster.spell_levels)",

		extending("wizardry", "career(reach = lambda c: base.reach(c) + 1)"):             "the base's reach cannot be called",
		extending("wizardry", "career(lambda c: [cast(1, 'magic points')])"):             "give the cast a resolve",
		extending("weird-opera", "def grow(c): c.spells += [0]\ncareer(advance = grow)"): "test.star:2:1: grow changed the caster's spells, but weird-opera has spells of levels 1 to 20",

		choosing("x = 0\n while choose('c', [0, 1]): x += 1\n return {'x': x}", ", best = 'x'"): "test.star:1:1: f: best play never ends",
		choosing("x = 0\n while choose('c', [1, 0]): x += 1\n return {'x': x}", ", best = 'x'"): "test.star:1:1: f: best play never ends",
	} {
		system, err := find(source)
		if err == nil {
			err = playtest.Try(t, system)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", source, err, want)
		}
	}
}
