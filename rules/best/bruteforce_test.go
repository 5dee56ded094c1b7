package best

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/property"
)

// A chain is a board with its choices made: the chance of each move of each point.
type chain struct {
	board
	chances [][]float64
}

// chainOf takes, where one side decides, the chances of one strategy or of the other.
func (b board) chainOf(own, other [][]float64) chain {
	c := chain{b, make([][]float64, len(b.Points))}
	for i, p := range b.Points {
		switch p.Side {
		case player:
			c.chances[i] = own[i]
		case opponent:
			c.chances[i] = other[i]
		case nobody:
			c.chances[i] = slices.Repeat([]float64{1 / float64(len(p.Moves))}, len(p.Moves))
		}
	}
	return c
}

func (b board) allows(p point, option int) bool { return !b.Without || p.Side != player || option != 1 }

// strategies lists every way for a side to fix one option at each of its points.
func (b board) strategies(s side) [][][]float64 {
	all := [][][]float64{make([][]float64, len(b.Points))}
	for i, p := range b.Points {
		if p.Side != s {
			continue
		}
		var longer [][][]float64
		for _, strategy := range all {
			for option := range p.Moves {
				if b.allows(p, option) {
					own := slices.Clone(strategy)
					own[i] = make([]float64, len(p.Moves))
					own[i][option] = 1
					longer = append(longer, own)
				}
			}
		}
		all = longer
	}
	return all
}

// reach lists a point and all that can follow it, and reports whether the end can.
func (c chain) reach(from int) (points []int, mayEnd bool) {
	points = []int{from}
	for i := 0; i < len(points); i++ {
		for j, m := range c.Points[points[i]].Moves {
			switch {
			case c.chances[points[i]][j] == 0:
			case m.To == ended:
				mayEnd = true
			case !slices.Contains(points, m.To):
				points = append(points, m.To)
			}
		}
	}
	return points, mayEnd
}

func (c chain) isSureToEnd(from int) bool {
	points, _ := c.reach(from)
	return !slices.ContainsFunc(points, func(p int) bool {
		_, mayEnd := c.reach(p)
		return !mayEnd
	})
}

// sums returns the mean total of some amount from a point and from each that can follow it, up
// to the end, or to the first move that leads to stop.
func (c chain) sums(from, stop int, amount func(at int, m move) float64) []float64 {
	points, _ := c.reach(from)
	n := len(points)
	a, gains := mat.NewDense(n, n, nil), mat.NewVecDense(n, nil)
	for row, at := range points {
		a.Set(row, row, 1)
		for j, m := range c.Points[at].Moves {
			chance := c.chances[at][j]
			gains.SetVec(row, gains.AtVec(row)+chance*amount(at, m))
			if column := slices.Index(points, m.To); column >= 0 && m.To != stop {
				a.Set(row, column, a.At(row, column)-chance)
			}
		}
	}
	var solution mat.VecDense
	if err := solution.SolveVec(a, gains); err != nil {
		panic(err)
	}
	sums := make([]float64, len(c.Points))
	for row, at := range points {
		sums[at] = solution.AtVec(row)
	}
	return sums
}

// worth is what a move gains for the player.
func (b board) worth(_ int, m move) float64 {
	if b.Cost {
		return -m.Gains[x]
	}
	return m.Gains[x]
}

// lap returns the mean worth of the way from a point back to itself, or 0 unless that is sure.
func (c chain) lap(from int) float64 {
	points, mayEnd := c.reach(from)
	if mayEnd || slices.ContainsFunc(points, func(p int) bool {
		back, _ := c.reach(p)
		return !slices.Contains(back, from)
	}) {
		return 0
	}
	return c.sums(from, from, c.worth)[from]
}

// A verdict is what every pair of strategies says of a board. Only pairs that end count, so the
// side that commits itself first may force the other to end the game, and low may be under high.
type verdict struct {
	canEnd    bool
	low, high float64
	// gains holds the sides that could gain for ever, and still end the game at will.
	gains map[side]bool
}

func (b board) bruteForce() verdict {
	var (
		own, other = b.strategies(player), b.strategies(opponent)
		least      = slices.Repeat([]float64{math.Inf(1)}, len(own))
		most       = slices.Repeat([]float64{math.Inf(-1)}, len(other))
		safe       = make([]bool, len(b.Points))
		chains     []chain
	)
	for i := range own {
		for j := range other {
			c := b.chainOf(own[i], other[j])
			chains = append(chains, c)
			for p := range safe {
				safe[p] = safe[p] || c.isSureToEnd(p)
			}
			if c.isSureToEnd(0) {
				value := c.sums(0, ended, b.worth)[0]
				least[i], most[j] = min(least[i], value), max(most[j], value)
			}
		}
	}
	v := verdict{canEnd: safe[0], gains: map[side]bool{}}
	if !v.canEnd {
		return v
	}
	isInfinite := func(value float64) bool { return math.IsInf(value, 0) }
	v.low, v.high = slices.Min(slices.DeleteFunc(most, isInfinite)), slices.Max(slices.DeleteFunc(least, isInfinite))
	for _, c := range chains {
		if points, _ := c.reach(0); !slices.ContainsFunc(points, func(p int) bool { return !safe[p] }) {
			for _, p := range points {
				if lap := c.lap(p); math.Abs(lap) > 1e-9 {
					v.gains[side(math.Copysign(1, lap))] = true
				}
			}
		}
	}
	return v
}

func (b board) has(s side) bool {
	return slices.ContainsFunc(b.Points, func(p point) bool { return p.Side == s && len(p.Moves) > 1 })
}

// offersB reports whether any play brings the player to an option b.
func (b board) offersB() bool {
	allowed := make([][]float64, len(b.Points))
	for i, p := range b.Points {
		allowed[i] = make([]float64, len(p.Moves))
		for option := range p.Moves {
			if b.allows(p, option) {
				allowed[i][option] = 1
			}
		}
	}
	points, _ := b.chainOf(allowed, allowed).reach(0)
	return slices.ContainsFunc(points, func(i int) bool { return b.Points[i].Side == player && len(b.Points[i].Moves) > 1 })
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*max(1, math.Abs(want)) }

func TestTheSolverAgreesWithBruteForce(t *testing.T) {
	kinds := map[string]int{}
	property.Check(t, func(r *rapid.T) {
		b := rapid.Custom(randomBoard).Draw(r, "board")
		kinds[holdToBruteForce(r, b)]++
	})
	for _, kind := range []string{"one side", "two sides", "never offered", "never ends", "gains for ever"} {
		if kinds[kind] == 0 && !t.Failed() {
			t.Errorf("no game was of the kind %q: %v", kind, kinds)
		}
	}
	t.Log(kinds)
}

// holdToBruteForce checks the solver on a board, and says what kind it was.
func holdToBruteForce(r *rapid.T, b board) (kind string) {
	s, err := Solve(b.game(), Patient, crewOf(1))
	if b.Without && !b.offersB() {
		if !errors.Is(err, rules.ErrNeverOffered) {
			r.Fatalf("b is never offered, and the error is %v", err)
		}
		return "never offered"
	}
	want, twoSides := b.bruteForce(), b.has(player) && b.has(opponent)
	mayGain := want.gains[player] && b.has(player) || want.gains[opponent] && b.has(opponent)
	switch {
	case !want.canEnd:
		if err == nil || !strings.Contains(err.Error(), "may never end, whatever is chosen") {
			r.Fatalf("no play ends, and the error is %v", err)
		}
		return "never ends"
	case mayGain && (err != nil || !twoSides):
		if err == nil || !strings.Contains(err.Error(), "best play never ends") {
			r.Fatalf("going on gains for ever, and the error is %v", err)
		}
		return "gains for ever"
	case err != nil:
		r.Fatalf("got %v, want a value from %v to %v", err, want.low, want.high)
	}
	holdToItsOwnChain(r, b, s)
	if mayGain {
		return "a gain for ever is kept out of reach"
	}
	got := s.values[0]
	if !near(got, min(max(got, want.low), want.high)) || !twoSides && !near(got, want.high) && !near(got, want.low) {
		r.Fatalf("the value is %v, want from %v to %v", got, want.low, want.high)
	}
	switch {
	case !near(want.low, want.high):
		return "each side would have the other end it"
	case twoSides:
		return "two sides"
	}
	return "one side"
}

// holdToItsOwnChain takes the options as often as the solution says, and checks that this ends,
// with the solution's means and visits.
func holdToItsOwnChain(r *rapid.T, b board, s *Solution) {
	shares, visits, pure := make([][]float64, len(b.Points)), make([]float64, len(b.Points)), true
	for i, p := range b.Points {
		shares[i] = make([]float64, len(p.Moves))
	}
	for _, d := range s.Visits().Decisions() {
		at, _ := strconv.Atoi(d.Label)
		if d.Opponent != (b.Points[at].Side == opponent) {
			r.Fatalf("the choice at %d is given to the wrong side", at)
		}
		for _, use := range d.Options {
			visits[at] += use.Times
		}
		for _, use := range d.Options {
			option := slices.Index(optionNames, use.Option)
			if !b.allows(b.Points[at], option) {
				r.Fatalf("the option %s is offered at %d", use.Option, at)
			}
			shares[at][option] = use.Times / visits[at]
			pure = pure && (use.Times == 0 || use.Times == visits[at])
		}
	}
	c := b.chainOf(shares, shares)
	if !c.isSureToEnd(0) {
		r.Fatalf("best play may not end: %v", shares)
	}
	for i, p := range b.Points {
		want := c.sums(0, ended, func(at int, _ move) float64 { return indicator(at == i) })[0]
		if p.Side != nobody && !near(visits[i], want) {
			r.Fatalf("point %d is met %v times, want %v", i, visits[i], want)
		}
	}
	want := c.sums(0, ended, func(_ int, m move) float64 { return m.Gains[x] })[0]
	if got, share := s.Mean(x); !near(got, want) || share != 1 {
		r.Fatalf("x is %v in %v of the trials, and its choices give %v", got, share, want)
	}
	given := c.sums(0, ended, func(_ int, m move) float64 { return indicator(m.To == ended && !m.OmitsY) })
	want = c.sums(0, ended, func(_ int, m move) float64 {
		if m.To == ended {
			return m.Gains[y] * indicator(!m.OmitsY)
		}
		return m.Gains[y] * given[m.To]
	})[0]
	// Where ties are broken by the way to a point, the shares do not say which gains go with which end.
	if got, share := s.Mean(y); !near(share, given[0]) || pure && given[0] > 1e-9 && !near(got, want/given[0]) {
		r.Fatalf("y is %v in %v of the trials, want %v in %v", got, share, want/given[0], given[0])
	}
}

func indicator(so bool) float64 {
	if so {
		return 1
	}
	return 0
}
