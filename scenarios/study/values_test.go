package study

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
)

// checkForms compares what a parser makes of each text. A wanted result that
// starts with ! is part of an error.
func checkForms[T any](t *testing.T, parse func(string) (T, error), forms map[string]string) {
	t.Helper()
	for text, want := range forms {
		got, err := parse(text)
		if cause, fails := strings.CutPrefix(want, "!"); fails && (err == nil || !strings.Contains(err.Error(), cause)) || !fails && (err != nil || fmt.Sprint(got) != want) {
			t.Errorf("%q gave %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestTrials(t *testing.T) {
	checkForms(t, ParseTrials, map[string]string{
		"1000000": "1000000", "1e6": "1000000", "1E+06": "1000000", "1_000_000": "1000000", "1,000,000": "1000000", "1 000 000": "1000000",
		"1\u202f000": "1000", "10M": "10000000", "10k": "10000", "2.5 m": "2500000", "1.1k": "1100", "010": "10", "09": "9", " 7 ": "7", "100.0": "100",
		"1e12": "1000000000000", "1000000000001": "!at most 1,000,000,000,000", "1e999": "!at most", "0": "!at least 1", "-5": "!at least 1",
		"1.000": "!write 1000", "1.000.000": "!write 1000000", "1.5": "!whole", "1,5": "!whole", "0x10": "!whole", "": "!whole", "inf": "!whole",
	})
}

func TestSeeds(t *testing.T) {
	checkForms(t, ParseSeed, map[string]string{
		"0": "0", "010": "10", "18446744073709551615": fmt.Sprint(uint64(math.MaxUint64)), "18446744073709551616": "!at most", "-1": "!at least 0",
	})
}

func TestPrecisions(t *testing.T) {
	checkForms(t, ParsePrecision, map[string]string{
		"1%": "0.01", "0.01": "0.01", "±1.1 %": "0.011", "1e-3": "0.001",
		"5": "!write 5% or 0.05", "0": "!above 0", "100%": "!below 100%", "0,5%": "!comma", "nan": "!number",
	})
}

func TestEngines(t *testing.T) {
	checkForms(t, ParseEngine, map[string]string{"auto": "auto", "Dice": "dice", "table": `!did you mean "tables"?`})
}

func TestSettings(t *testing.T) {
	checkForms(t, func(text string) (string, error) {
		s, err := ParseSetting(text)
		return s.Knob + "|" + s.Value, err
	}, map[string]string{
		"loadout=1x3,2,3": "loadout|1x3,2,3", " a = x == 1 ": "a|x == 1", "a='d6 + 1'": "a|d6 + 1",
		"a": "!KNOB=VALUE", "=1": "!KNOB=VALUE", "a=": "!no value",
	})
}

func TestAxes(t *testing.T) {
	checkForms(t, func(text string) (string, error) {
		a, err := ParseAxis("x=" + text)
		return strings.Join(a.Values, "|"), err
	}, map[string]string{
		"1..3": "1|2|3", "3..1": "3|2|1", "-1 .. 1": "-1|0|1", "2..2": "2", "08..010": "8|9|10", "1 to 3": "1|2|3", "1…3": "1|2|3",
		"1..6:2": "1|3|5", "1..6 by 2": "1|3|5", "5..1 step 2": "5|3|1", "5..1 Step -2": "5|3|1",
		"0..0.3 step 0.1": "0|0.1|0.2|0.3", "0..1..0.5": "0|0.5|1", "0..0.5..1": "0|0.5|1", "10%..30% step 10%": "10%|20%|30%",
		"a,b, c": "a|b|c", "[a, b]": "a|b", "max(1,2),d6": "max(1,2)|d6", "[3],[1,3,3]": "[3]|[1,3,3]", "[[3], [1,3]]": "[3]|[1,3]",
		"d{1,2},d4": "d{1,2}|d4", "[2,3][n]": "[2,3][n]", "'1x3,2','1'": "1x3,2|1", "1..2,10": "1|2|10", "010,1e2": "10|100",
		"../a.csv,bob's.csv,c.csv": "../a.csv|bob's.csv|c.csv",

		"1..1e12": "!limit is 100,000", "1..60000,60001..120000": "!limit", "0.5..2": "!step", "1..5 step 0": "!never", "1..5 step -1": "!never",
		"10..1..2": "!unclear", "0...5": "!two dots", "1..": "!two dots", "1..n": "!two dots", "1-5": "!1..5", "0..1 step 10%": "!percentage",
		"1,2,1.0": "!twice", "d6,D6": "!twice", "1,,2": "!empty", "[]": "!empty", "500,1,000": "!1000",
	})
}

func FuzzParseTrials(f *testing.F) {
	for _, seed := range []string{"1e6", "1,000", "2.5M", "010", "1_0.0e-1k"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := ParseTrials(text)
		if err == nil && (n < 1 || n > MaxTrials) {
			t.Errorf("%q gave %d", text, n)
		}
		if want, notPlain := strconv.ParseFloat(text, 64); err == nil && notPlain == nil && want != float64(n) {
			t.Errorf("%q gave %d, want %g", text, n, want)
		}
	})
}

func FuzzParseAxis(f *testing.F) {
	for _, seed := range []string{"x=1..10", "x=0..1 step 0.1", "x=[max(1,2), 'a,b']", "x=1%..9%..2", "x=[3],[1,3]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := ParseAxis(text)
		if err == nil && (a.Knob == "" || len(a.Values) < 1 || len(a.Values) > MaxCells || distinct(a.Values) != nil) {
			t.Errorf("%q gave %v", text, a)
		}
	})
}
