package best

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
)

// rows are a network that is written out.
type rows []row

func (r rows) size() int            { return len(r) }
func (r rows) next(i int32) []int32 { return r[i].to }
func (r rows) row(i int32) row      { return r[i] }

// randomRing returns a board on which each point can lead to the next, and the last to the end.
func randomRing(r *rapid.T) board {
	b := board{Points: make([]point, rapid.SampledFrom([]int{1, 2, 5, 20, 70, 140}).Draw(r, "points"))}
	for i := range b.Points {
		p := &b.Points[i]
		p.Side = rapid.SampledFrom([]side{nobody, nobody, player, opponent}).Draw(r, "side")
		for _, to := range append([]int{i + 1}, rapid.SliceOfN(rapid.IntRange(0, len(b.Points)), 0, 3).Draw(r, "to")...) {
			if to == len(b.Points) {
				to = ended
			}
			p.Moves = append(p.Moves, move{To: to, Gains: [2]float64{float64(rapid.IntRange(-5, 5).Draw(r, "gain"))}})
		}
		if p.Side == nobody && i%4 == 0 { // so that sweeps soon settle
			p.Moves = append(p.Moves, move{To: ended})
		}
	}
	return b
}

// loopOf returns all of a board as one loop, and as a chain, with the first options taken.
func loopOf(b board, order []int32) (*loop, chain) {
	network, first := make(rows, len(b.Points)), make([][]float64, len(b.Points))
	for i, p := range b.Points {
		network[i].side, first[i] = p.Side, make([]float64, len(p.Moves))
		first[i][0] = 1
		for _, m := range p.Moves {
			r := &network[i]
			r.to, r.gains = append(r.to, int32(m.To)), append(r.gains, m.Gains[x])
			r.weights = append(r.weights, 1/float64(len(p.Moves)))
		}
	}
	v := &valuer{network: network, values: make([]float64, len(order)), ranks: make([]int32, len(order))}
	v.work = &work{left: math.MaxInt64, reported: math.MaxInt64, report: func() {}}
	v.copyLoop(order)
	return &v.loop, b.chainOf(first, first)
}

func TestEachWayToEvaluateALoopAgreesWithGonum(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		b := randomRing(r)
		order := make([]int32, len(b.Points))
		for i := range order {
			order[i] = int32(i)
		}
		order = rapid.Permutation(order).Draw(r, "order")
		_, c := loopOf(b, order)
		want := c.sums(0, ended, b.worth)
		for name, evaluate := range map[string]func(*loop) bool{
			"sweeps":        func(l *loop) bool { return l.sweep(1e6, false) },
			"in order":      func(l *loop) bool { return l.eliminate(false, math.MaxInt) },
			"deepest first": func(l *loop) bool { return l.eliminate(true, math.MaxInt) },
			"after ones that gave up": func(l *loop) bool {
				l.eliminate(false, len(order))
				l.sweep(2, false)
				return l.eliminate(true, math.MaxInt) && l.sweep(1e6, false)
			},
		} {
			l, _ := loopOf(b, slices.Clone(order))
			if !evaluate(l) {
				r.Fatalf("%s gave up", name)
			}
			for i, at := range order {
				if !near(l.values[i], want[at]) {
					r.Fatalf("%s: point %d is worth %v, want %v", name, at, l.values[i], want[at])
				}
			}
		}
	})
}
