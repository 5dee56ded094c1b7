package best

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

func solutionOf(t *testing.T, game rules.Game) *Solution {
	t.Helper()
	s, err := Solve(game, Patient, crewOf(1))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func choose(r rules.Roller, theirs bool, options ...string) int {
	return rules.Choose(r, &rules.Choice{Label: strings.Join(options, " or "), Options: options, Opponent: theirs})
}

// wager stakes 1 or 2 on a coin, from half of the goal. The game is fair, so best play loses
// only by falling to -1, and wins only by landing on the goal.
func wager(goal int) rules.Game {
	return gameOf(rules.Steps[int]{Start: goal / 2, Step: func(r rules.Roller, mana int, t *rules.Tally) (int, bool) {
		stake := 1 + choose(r, false, "1", "2")
		mana += stake * (2*r.Roll("", dice.D(2)) - 3)
		t.AddIf(x, mana >= goal)
		return mana, mana <= 0 || mana >= goal
	}})
}

func patience() rules.Game {
	return gameOf(rules.Steps[int]{Step: func(r rules.Roller, _ int, t *rules.Tally) (int, bool) {
		if choose(r, false, "wait", "cast") == 0 {
			return 0, false
		}
		t.AddIf(x, r.AtLeast("", dice.D(6), 3))
		return 0, true
	}})
}

// reroll keeps a d6, or pays half a point to roll it again. It is best to keep a 5 or a 6.
func reroll() rules.Game {
	return gameOf(rules.Steps[int]{Step: func(r rules.Roller, face int, t *rules.Tally) (int, bool) {
		if face == 0 {
			return r.Roll("", dice.D(6)), false
		}
		if choose(r, false, "keep", "reroll") == 0 {
			t.Add(x, face)
			return 0, true
		}
		t.AddNumber(x, -0.5)
		return 0, false
	}})
}

// pig is a race of two players. A 1 loses the turn's points.
func pig(goal int) rules.Game {
	type state struct {
		scores     [2]int
		me, points int
	}
	return gameOf(rules.Steps[state]{Step: func(r rules.Roller, s state, t *rules.Tally) (state, bool) {
		if s.points > 0 && choose(r, s.me == 1, "roll", "hold") == 1 {
			s.scores[s.me] += s.points
			return state{scores: s.scores, me: 1 - s.me}, false
		}
		face := r.Roll("", dice.D(6))
		if face == 1 {
			return state{scores: s.scores, me: 1 - s.me}, false
		}
		s.points += face
		won := s.scores[s.me]+s.points >= goal
		t.AddIf(x, won && s.me == 0)
		return s, won
	}})
}

// vigil goes round a ring of hours. Each brings its end once in 1e9 times, or if one dozes, once in 2e9.
func vigil(hours int) rules.Game {
	return gameOf(rules.Steps[int]{Step: func(r rules.Roller, hour int, t *rules.Tally) (int, bool) {
		t.Add(x, 1)
		sides := 1000 << choose(r, false, "watch", "doze")
		over := r.AtMost("", dice.D(sides), 1) && r.AtMost("", dice.D(1000), 1) && r.AtMost("", dice.D(1000), 1)
		return (hour + 1) % hours, over
	}})
}

// stroll walks at random from the middle of a square to its edge. Its x is whether that is the
// east, and its y the square of the distance, less the steps, which is 0 on average.
func stroll(half int) rules.Game {
	return gameOf(rules.Steps[[2]int]{Step: func(r rules.Roller, at [2]int, t *rules.Tally) ([2]int, bool) {
		way := r.Roll("", dice.D(4)) - 1
		at[way/2] += way%2*2 - 1
		t.Add(y, -1)
		if max(at[0], -at[0], at[1], -at[1]) < half {
			return at, false
		}
		t.AddIf(x, at[0] == half)
		t.Add(y, at[0]*at[0]+at[1]*at[1])
		return at, true
	}})
}

func TestKnownAnswers(t *testing.T) {
	for name, c := range map[string]struct {
		game   rules.Game
		metric int
		want   float64
	}{
		"a wager to 300":              {wager(300), x, 151.0 / 301},
		"a wager to 2000":             {wager(2000), x, 1001.0 / 2001},
		"a free wait":                 {patience(), x, 2.0 / 3},
		"a reroll at a price":         {reroll(), x, 4.5},
		"Pig to 2":                    {pig(2), x, 6.0 / 7},
		"Pig to 20":                   {pig(20), x, 0.61555855},
		"a loop that is hardly left":  {vigil(1), x, 2e9},
		"a ring that is hardly left":  {vigil(24), x, 2e9},
		"the side of a square":        {stroll(12), x, 0.25},
		"the steps to a square's rim": {stroll(12), y, 0},
	} {
		if got, _ := solutionOf(t, c.game).Mean(c.metric); !near(got, c.want) {
			t.Errorf("%s: got %.12g, want %.12g", name, got, c.want)
		}
	}
}

func TestDecisionsCountEachSidesOptions(t *testing.T) {
	// The player waits or goes on. A coin then comes back, or lets the opponent end it.
	b := board{Points: []point{
		{player, []move{{To: 0}, {To: 1}}},
		{nobody, []move{{To: 0}, {To: 2}}},
		{opponent, []move{{To: ended, Gains: [2]float64{5}}, {To: ended, Gains: [2]float64{3}}, {To: ended, Gains: [2]float64{3}}}},
	}}
	v := solutionOf(t, b.game()).Visits()
	got := v.Decisions()
	for i, want := range []struct {
		aim   string
		times []float64
	}{{"the highest mean of x", []float64{0, 2}}, {"the lowest mean of x", []float64{0, 1, 0}}} {
		d := got[i]
		counted := slices.EqualFunc(d.Options, want.times, func(use rules.OptionUse, times float64) bool { return near(use.Times, times) })
		if !counted || d.Aim != want.aim || d.Opponent != (i == 1) || len(d.Situations) != 1 || d.Situations[0].Option != "b" {
			t.Errorf("decision %d is %+v, want %+v", i, d, want)
		}
	}
	if values, chances, known := v.Odds(x); !known || !slices.Equal(values, []float64{3}) || !near(chances[0], 1) {
		t.Errorf("the odds of x are %v and %v", values, chances)
	}
}

func TestWithoutLeavesTheOpponentAndALastOptionAlone(t *testing.T) {
	gains := func(to int, amounts ...float64) (moves []move) {
		for _, amount := range amounts {
			moves = append(moves, move{To: to, Gains: [2]float64{amount}})
		}
		return moves
	}
	game := board{Points: []point{{player, gains(1, 1, 2, 3)}, {opponent, gains(2, 20, 10)}, {player, gains(ended, 100, 200)}}}.game()
	for without, want := range map[string]float64{"": 213, "c": 212, "b": 113, "a; b": 213, "b; c": 111} {
		game.Without = rules.ParseWithout(without)
		s, tally := solutionOf(t, game), rules.NewTally(game.Metrics, 0)
		trial := s.Trial()
		trial.Play(newSeeded(), trial.Start(), tally)
		if got, _ := s.Mean(x); got != want || tally.Values[x].Float() != want {
			t.Errorf("without %q: solved %v and played %v, want %v", without, got, tally.Values[x].Float(), want)
		}
	}
}

func TestWalksAndDiceAgreeWithTheExactMeans(t *testing.T) {
	const trials = 2000
	games := []rules.Game{pig(10), wager(10), patience()}
	for seed := range 150 {
		games = append(games, rapid.Custom(randomBoard).Example(seed).game())
	}
	for i, game := range games {
		s, err := Solve(game, Patient, crewOf(1))
		if err != nil { // which the test against brute force judges
			continue
		}
		trial, r, tally := s.Trial(), newSeeded(), rules.NewTally(game.Metrics, 0)
		for name, play := range map[string]func(){
			"walks": func() { s.Walk(r, tally) },
			"dice":  func() { trial.Play(r, trial.Start(), tally) },
		} {
			var samples [2][]float64
			r.Rand = newSeeded().Rand
			for range trials {
				tally.Reset()
				play()
				for metric, value := range tally.Values {
					if value != rules.NoValue {
						samples[metric] = append(samples[metric], value.Float())
					}
				}
			}
			for metric, sample := range samples {
				want, share := s.Mean(metric)
				if got := float64(len(sample)) / trials; math.Abs(got-share) > 5*math.Sqrt(math.Abs(share*(1-share))/trials)+1e-9 {
					t.Errorf("game %d by %s: metric %d has a value in %v of the trials, want %v", i, name, metric, got, share)
				}
				got, sd := stat.MeanStdDev(sample, nil)
				if len(sample) > 100 && !(math.Abs(got-want) <= 5*stat.StdErr(sd, float64(len(sample)))+1e-9) {
					t.Errorf("game %d by %s: metric %d is %v, want %v", i, name, metric, got, want)
				}
			}
		}
	}
}

func TestWorkersChangeNoBit(t *testing.T) {
	game := pig(16)
	want := solutionOf(t, game)
	for _, workers := range []int{2, 7} {
		got, err := Solve(game, Patient, crewOf(workers))
		if err != nil {
			t.Fatal(err)
		}
		sameGraph := reflect.DeepEqual(got.nodes, want.nodes) && reflect.DeepEqual(got.edges, want.edges)
		if !sameGraph || !slices.Equal(got.values, want.values) || !slices.Equal(got.options, want.options) {
			t.Errorf("%d workers found another solution", workers)
		}
		if !reflect.DeepEqual(got.Visits().Decisions(), want.Visits().Decisions()) {
			t.Errorf("%d workers found other decisions", workers)
		}
	}
}

func TestEachLimitIsNamed(t *testing.T) {
	for want, lower := range map[string]func(*Limits){
		"more than the limit of 100 situations": func(l *Limits) { l.Situations = 100 },
		"no end to its situations":              func(l *Limits) { l.Depth = 10 },
		"too long to list":                      func(l *Limits) { l.Listing = 1000 },
		"too long to solve":                     func(l *Limits) { l.Solving = 1000 },
	} {
		limits := Patient
		lower(&limits)
		if _, err := Solve(wager(300), limits, crewOf(1)); !errors.Is(err, rules.ErrTooLarge) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
