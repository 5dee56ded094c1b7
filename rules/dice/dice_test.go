package dice

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/property"
)

func parse(text string) (*Dice, error) {
	if !StartsTerm(text) {
		return nil, errors.New("not dice")
	}
	term, end, err := Scan(text, 0, false)
	if err != nil {
		return nil, err
	}
	if end < len(text) || len(term.Blanks) > 0 {
		return nil, fmt.Errorf("stopped at %d", end)
	}
	return term.Fill(nil)
}

func solve(tb testing.TB, text string) Odds {
	tb.Helper()
	d, err := parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	odds, err := d.Odds()
	if err != nil {
		tb.Fatal(err)
	}
	return odds
}

func mean(o Odds) (total, mean float64) {
	for i, value := range o.Values {
		total, mean = total+o.Chances[i], mean+float64(value)*o.Chances[i]
	}
	return total, mean
}

func TestKnownMeans(t *testing.T) {
	for text, want := range map[string]float64{
		"d20": 10.5, "d%": 50.5, "4df": 0, "d{1,2,4,4}": 2.75, "2d{-3, 1}": -2, "0d6": 0,
		"4d6kh3": 15869.0 / 1296, "4d6dl1": 15869.0 / 1296, "4d6k3": 15869.0 / 1296, "4d6dh1": 21 - 15869.0/1296,
		"2d20kl": 7.175, "2d20kh": 13.825, "d6!": 4.2, "3d6!": 12.6, "2d6ro<=2": 25.0 / 3, "2d6rr1": 8,
		"5d10cs>=8": 1.5, "5d10 cs >= 8": 1.5, "6d10!cs>=8": 2, "2d20khcs>=11": 0.75,
		"3d6!>=5": 15.75, "3d6!≥5": 15.75, "5d10!>=9cs>=8": 1.875, "d6!1": 4.2, "d6!<=2": 5.25, "d6!!": 4.2, "4d6!!cs>=7": 2.0 / 3, "4d6!cs>=7": 0,
		"4d6!kh3": 12.83363340192044, "2d6!kl": 2.2, "d6!dh1": 0.7, "d6!dl1": 1.2, "3d20dl1dh1": 10.5, "5d6dh1dl1": 10.5, "6d6!cs<=2": 2.4,
		"d66": 38.5, "2d66": 77, "d666": 388.5, "d67": 34, "100d6!dl1": 419 - math.Pow(0.8, 100),
		"1000d6": 3500, "10000d6": 35000, "1000d100": 50500, "2d1000000": 1000001, "1000d6rr1": 4000,
	} {
		if total, got := mean(solve(t, text)); math.Abs(total-1) > 1e-10 || math.Abs(got-want) > 1e-10*max(1, want) {
			t.Errorf("%s has a total chance of %g and a mean of %.12g, want 1 and %.12g", text, total, got, want)
		}
	}
}

func TestKeptAndDroppedDiceAddUpToThePool(t *testing.T) {
	_, high := mean(solve(t, "100d20kh50"))
	_, low := mean(solve(t, "100d20kl50"))
	if math.Abs(high+low-1050) > 1e-9 {
		t.Errorf("the halves have means of %g and %g, want 1050 in all", high, low)
	}
}

func TestTailsAreAccurate(t *testing.T) {
	odds := solve(t, "100d6")
	for name, got := range map[string]float64{"at least 599": odds.AtLeast(599), "at most 101": odds.AtMost(101)} {
		if want := 101 * math.Pow(6, -100); math.Abs(got/want-1) > 1e-12 {
			t.Errorf("%s = %g, want %g", name, got, want)
		}
	}
	if odds.AtLeast(100) != 1 || odds.AtLeast(601) != 0 || odds.AtMost(99) != 0 || odds.AtMost(600) != 1 || odds.AtMost(math.MaxInt) != 1 {
		t.Error("the chances outside the support are not exactly 0 and 1")
	}
}

// odometer is a Source that goes through every sequence of faces in turn.
type odometer struct {
	faces, sides []int
	used         int
	chance       float64
}

func (o *odometer) Die(sides int) int {
	if o.used == len(o.faces) {
		o.faces, o.sides = append(o.faces, 1), append(o.sides[:o.used], sides)
	}
	o.used++
	o.chance /= float64(sides)
	return o.faces[o.used-1]
}

func (o *odometer) next() bool {
	for last := len(o.faces) - 1; last >= 0; last-- {
		if o.faces[last] < o.sides[last] {
			o.faces[last]++
			o.faces, o.used, o.chance = o.faces[:last+1], 0, 1
			return true
		}
	}
	return false
}

func TestOddsMatchEveryRollListed(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(r, "part") }
		text := pick("2", "3", "4") + pick("d2", "d3", "d4", "df", "d{-2,0,5,5}") + pick("", "ro1", "ro>=2") +
			pick("", "kh", "kl", "kh2", "kl2", "dl", "dh", "dh2", "dldh") + pick("", "cs>=2", "cs<2", "cs1")
		d, err := parse(text)
		if err != nil {
			r.Fatal(err)
		}
		listed := map[int]float64{}
		for o, more := (&odometer{chance: 1}), true; more; more = o.next() {
			value := d.Roll(o)
			listed[value] += o.chance
		}
		odds, _ := d.Odds()
		low, high, _ := d.Bounds()
		for i, value := range odds.Values {
			if len(listed) != len(odds.Values) || math.Abs(odds.Chances[i]-listed[value]) > 1e-12 || value < low || value > high {
				r.Fatalf("%s: odds %v %v within %d to %d, but the rolls give %v", text, odds.Values, odds.Chances, low, high, listed)
			}
		}
	})
}

// limited is an odometer that gives up on a roll with too many throws.
type limited struct {
	odometer
	most int
}

func (l *limited) Die(sides int) int {
	if l.used == l.most {
		fault.Raisef("too many throws")
	}
	return l.odometer.Die(sides)
}

func TestExplodingOddsMatchTheShortRollsListed(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(r, "part") }
		text := pick("1", "2", "3") + pick("d4", "d{-2,1,2,5}") + pick("!", "!!") + pick("", "1", "2", "<=1") +
			pick("", "kh", "kl", "kh2", "kl2", "dl", "dh", "dl1dh1") + pick("", "cs>=2", "cs<2")
		d, err := parse(text)
		if err != nil {
			r.Skip(err) // it keeps or drops more dice than it has
		}
		listed, unlisted := map[int]float64{}, 0.0
		for l, more := (&limited{odometer{chance: 1}, 11}), true; more; more = l.next() {
			if fault.Catch(func() { value := d.Roll(l); listed[value] += l.chance }) != nil {
				unlisted += l.chance
			}
		}
		odds, _ := d.Odds()
		low, high, bounded := d.Bounds()
		if total, _ := mean(odds); math.Abs(total-1) > 1e-12 {
			r.Fatalf("%s has a total chance of %g", text, total)
		}
		for value, chance := range listed {
			solved := odds.AtLeast(value) - odds.AtLeast(value+1)
			if solved < chance-1e-12 || solved > chance+unlisted+1e-12 || bounded && (value < low || value > high) {
				r.Fatalf("%s gives %d with chance %g, within %d to %d, but the rolls give %g and up to %g more", text, value, solved, low, high, chance, unlisted)
			}
		}
	})
}

type seeded struct{ *rand.Rand }

func (s seeded) Die(sides int) int { return 1 + s.IntN(sides) }

func TestEndlessDiceRollAsTheirOddsSay(t *testing.T) {
	const rolls = 50_000
	src := seeded{rand.New(rand.NewPCG(1, 2))}
	for _, text := range []string{"2d4!", "3d6rr<3", "4d4!kh2", "4d4!!kh2", "3d6!>=4dl2dh1", "3d6!2kl2", "3d4!!>=3cs>=6", "3d6!<=2kh4cs>=2", "3d6!cs>=5", "2d4ro1!", "30d6kh5"} {
		d, _ := parse(text)
		counts := map[int]float64{}
		for range rolls {
			counts[d.Roll(src)]++
		}
		odds := solve(t, text)
		for i, value := range odds.Values {
			want := rolls * odds.Chances[i]
			if want > 20 && math.Abs(counts[value]-want) > 4.5*math.Sqrt(want) {
				t.Errorf("%s rolled %d %g times, want about %.0f", text, value, counts[value], want)
			}
		}
	}
}

func TestRollingDoesNotAllocate(t *testing.T) {
	var src Source = seeded{rand.New(rand.NewPCG(1, 2))}
	kept, _ := parse("4d6kh3")
	for _, d := range []*Dice{D(20), Fixed(3), Successes(10, 100, 40), kept} {
		if n := testing.AllocsPerRun(10, func() { d.Roll(src) }); n > 0 {
			t.Errorf("%s allocates %g times a roll", d, n)
		}
	}
}

func TestMistakesPointAtThePlace(t *testing.T) {
	for _, c := range []struct {
		text string
		at   int
		want string
	}{
		{"2d6r1", 3, `"rr"`}, {"d6x2", 2, `"!"`}, {"4d6d1", 3, `"dl"`}, {"d6zz", 2, "not a dice modifier"},
		{"d0", 0, "at least 1 side"}, {"10001d6", 0, "10,000"}, {"d1000001", 0, "1,000,000"}, {"d99999999999999999999", 1, "too large"},
		{"2d6kh3", 0, "3 of 2"}, {"4d6kh3kl1", 6, "already"}, {"d6!!!", 4, "already"}, {"d1!", 0, "never stop"},
		{"d6rr<7", 0, "never stop"}, {"d2rr1!", 0, "never stop"}, {"d{}", 2, "faces"}, {"d{1 2}", 3, "faces"},
		{"13d10>=5", 5, "13d10cs>=5 to count the dice that pass, or 13d10 >= 5 or (13d10)>=5"}, {"3d6=6", 3, "3d6 == 6"}, {"4d6kh3≤5", 6, "4d6kh3cs<=5"},
		{"3d6!>4", 4, "!>=4 to include 4, or !>=5"}, {"2d6ro<2", 5, "ro<=2 to include 2, or ro<=1"}, {"d6!!<(n)", 4, "!!<=(n-1)"},
		{"d6!=6", 2, "d6!6 to explode on that face, or d6 != 6"}, {"d6!6>=5", 4, "two readings"}, {"d6!>=1", 0, "never stop"},
		{"8d4kh4!", 6, "this order"}, {"4d6kh3ro1", 6, "this order"}, {"6d10cs>=8!", 9, "this order"}, {"5d6kh3dl1", 6, "both ends"}, {"3d6dl2dh2", 0, "4 of 3"},
		{"4d6 drop lowest", 4, `"dl"`}, {"d20 with advantage", 4, "2d20kh"}, {"10000d1000!>=2", 0, "1,000,000 dice thrown"},
		{"d6cs", 4, "expected a number"}, {"d6.5", 2, "whole"}, {"d(3", 1, "never closed"},
	} {
		_, err := parse(c.text)
		if m, ok := errors.AsType[*Mistake](err); !ok || m.At != c.at || !strings.Contains(m.Error(), c.want) {
			t.Errorf("%s: got %#v (%v), want %q at %d", c.text, err, err, c.want, c.at)
		}
	}
}

func TestTooLargeToSolveStillRolls(t *testing.T) {
	d, _ := parse("10000d1000000")
	if _, err := d.Odds(); !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v, want the limit", err)
	}
	if n := d.Roll(seeded{rand.New(rand.NewPCG(1, 2))}); n < 10_000 {
		t.Errorf("rolled %d", n)
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{"4d6kh3", "d{1,-2}!", "2d6ro<=2cs>3", "4df", "d%dl", "d(3)", "3d66!!>=60dl1dh1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := parse(text)
		if m, ok := errors.AsType[*Mistake](err); ok && (m.At < 0 || m.At > len(text)) {
			t.Fatalf("the mistake is at %d", m.At)
		}
		if err != nil {
			return
		}
		if _, fixed := d.Fixed(); fixed {
			return
		}
		if again, err := parse(strings.ToLower(d.String())); err != nil || again.String() != d.String() {
			t.Fatalf("%q prints as %q, which reads as %v, %v", text, d, again, err)
		}
	})
}
