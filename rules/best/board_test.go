package best

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

// TestMain asks for more random games than usual.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.checks", "1000"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type seeded struct {
	rules.Silent
	*rand.Rand
}

func newSeeded() seeded { return seeded{Rand: rand.New(rand.NewPCG(1, 2))} }

func (s seeded) Die(sides int) int                          { return 1 + s.IntN(sides) }
func (s seeded) Roll(_ string, d *dice.Dice) int            { return d.Roll(s) }
func (s seeded) AtLeast(_ string, d *dice.Dice, n int) bool { return d.Roll(s) >= n }
func (s seeded) AtMost(_ string, d *dice.Dice, n int) bool  { return d.Roll(s) <= n }

func (s seeded) Pick(_ string, d *dice.Dice, bands []rules.Band) int {
	return rules.BandOf(d.Roll(s), bands)
}

// The metrics of every game here. Choices aim at x.
const (
	x = iota
	y
)

func gameOf[S comparable](steps rules.Steps[S]) rules.Game {
	e := &rules.Experiment{Name: "game", Best: "x", Metrics: []rules.Metric{{Name: "x"}, {Name: "y"}}}
	return rules.Game{Experiment: e, New: steps.Trial}
}

func crewOf(workers int) Crew {
	return Crew{Workers: workers, Dice: newSeeded(), Report: func(float64) {}}
}

// A board is a game that is written out: some points, of which a trial begins at the first.
type board struct {
	Points []point
	// Cost says that less of x is better, and Without that the player goes without option b.
	Cost, Without bool
}

// At a point one side picks a move, or else a die with a face for each does.
type point struct {
	Side  side
	Moves []move
}

type move struct {
	To    int // or ended
	Gains [2]float64
	// GoesOn says that the step does not end here, and OmitsY that the trial ends without a y.
	GoesOn, OmitsY bool
}

var optionNames = []string{"a", "b", "c"}

func (b board) game() rules.Game {
	game := gameOf(rules.Steps[int]{Step: func(r rules.Roller, at int, t *rules.Tally) (int, bool) {
		for {
			p := b.Points[at]
			var m move
			if p.Side == nobody {
				m = p.Moves[r.Roll("", dice.D(len(p.Moves)))-1]
			} else {
				choice := rules.Choice{Label: fmt.Sprint(at), Options: optionNames[:len(p.Moves)], Opponent: p.Side == opponent}
				m = p.Moves[rules.Choose(r, &choice)]
			}
			t.AddNumber(x, m.Gains[x])
			t.AddNumber(y, m.Gains[y])
			if m.OmitsY {
				t.Omit(y)
			}
			if !m.GoesOn {
				return m.To, m.To == ended
			}
			at = m.To
		}
	}})
	game.Metrics[x].Cost = b.Cost
	if b.Without {
		game.Without = rules.Without{"B"}
	}
	return game
}

// randomBoard has loops, free waits and traps. Half of them gain only where the trial may
// also end, so that nobody can gain for ever.
func randomBoard(r *rapid.T) board {
	var (
		oneIn   = func(n int) bool { return rapid.IntRange(1, n).Draw(r, "one in") == n }
		sides   = rapid.SampledFrom([][]side{{player, opponent, nobody}, {player, nobody}, {nobody, opponent, player}, {opponent, nobody}}).Draw(r, "sides")
		amounts = rapid.SampledFrom([]float64{0, 1, -1, 2, -3, 0.25, 7})
		b       = board{Points: make([]point, 6-rapid.IntRange(0, 5).Draw(r, "fewer")), Cost: oneIn(2), Without: oneIn(8)}
		bounded = oneIn(2)
	)
	for i := range b.Points {
		p := point{Side: rapid.SampledFrom(sides).Draw(r, "side"), Moves: make([]move, rapid.SampledFrom([]int{2, 3, 2, 1}).Draw(r, "moves"))}
		for j := range p.Moves {
			// Small numbers are drawn most, and lead to the points that follow.
			to := (i + 1 + rapid.IntRange(0, len(b.Points)).Draw(r, "to")) % (len(b.Points) + 1)
			if to == len(b.Points) || oneIn(6) {
				to = ended
			}
			p.Moves[j] = move{To: to, GoesOn: to > i && oneIn(3), OmitsY: to == ended && oneIn(3)}
		}
		mayEnd := p.Side == nobody && slices.ContainsFunc(p.Moves, func(m move) bool { return m.To == ended })
		for j := range p.Moves {
			m := &p.Moves[j]
			m.Gains[y] = amounts.Draw(r, "y")
			if !bounded || mayEnd || m.To == ended {
				m.Gains[x] = amounts.Draw(r, "x")
			}
		}
		b.Points[i] = p
	}
	return b
}
