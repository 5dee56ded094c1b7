package solve

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// A Tree is every way that a rule can go from some point on, with results of
// type R. It branches only on the way to choices, so a rule without any is just
// a list of Ends.
type Tree[R comparable] struct {
	// Choice is not nil where the player decides, with a branch for each option.
	// Elsewhere the branches are outcomes of the next roll.
	Choice   *rules.Choice
	Branches []Branch[R]
	// Ends holds each result that is reached with no further choice.
	Ends []End[R]
	// Shares says that several branches below may lead to one tree.
	Shares bool
}

// A Branch is one option of a choice, or one outcome of a roll.
type Branch[R comparable] struct {
	Answer int // as in a [Turn]
	Chance float64
	*Tree[R]
}

// An End is one result of a rule. Its chance is counted from its tree.
type End[R comparable] struct {
	Result R
	Chance float64
}

// Explore replays rule down every branch of its rolls and its choices. Its
// errors are those of [Enumerate].
func Explore[R comparable](budget *rules.Budget, rule func(rules.Roller) R) (*Tree[R], error) {
	type place struct {
		in     *Tree[R]
		result R
	}
	var (
		e      = &Explorer{enumerator{budget: budget}}
		root   = new(Tree[R])
		places map[place]int // made only once a list of ends is long
		result R
	)
	return root, e.run(func() { result = rule(e) }, func(float64) {
		const short = 8
		at, chance := root.grow(e.trail)
		i := slices.IndexFunc(at.Ends[:min(short, len(at.Ends))], func(end End[R]) bool { return end.Result == result })
		if i < 0 {
			if i = places[place{at, result}]; i == 0 {
				i, at.Ends = len(at.Ends), append(at.Ends, End[R]{Result: result})
			}
			if i >= short {
				if places == nil {
					places = map[place]int{}
				}
				places[place{at, result}] = i
			}
		}
		at.Ends[i].Chance += chance
	})
}

// grow extends the tree along a trail, as far as its last choice. It returns
// the tree there, and the chance of the rest of the trail.
func (t *Tree[R]) grow(trail []Turn) (at *Tree[R], chance float64) {
	chance = 1
	for ; len(trail) > 0 && trail[len(trail)-1].Choice == nil; trail = trail[:len(trail)-1] {
		chance *= trail[len(trail)-1].Chance
	}
	for _, turn := range trail {
		t = t.branch(turn)
	}
	return t, chance
}

// branch returns the tree after a turn. Replays come in order, so a branch that
// is known is the newest.
func (t *Tree[R]) branch(turn Turn) *Tree[R] {
	if n := len(t.Branches); n == 0 || t.Branches[n-1].Answer != turn.Answer {
		t.Choice, t.Branches = turn.Choice, append(t.Branches, Branch[R]{turn.Answer, turn.Chance, new(Tree[R])})
	}
	return t.Branches[len(t.Branches)-1].Tree
}

// Beats reports whether value is higher than rival by more than rounding could
// explain, so that rounding never decides between equals.
func Beats(value, rival float64) bool {
	return value-rival > 1e-11*max(1e-3, math.Abs(value))
}

// Value returns the mean worth of the result under best play.
func (t *Tree[R]) Value(worth func(*R) float64) float64 {
	if t.Shares {
		return t.value(worth, map[*Tree[R]]float64{})
	}
	return t.value(worth, nil)
}

func (t *Tree[R]) value(worth func(*R) float64, known map[*Tree[R]]float64) (value float64) {
	if known != nil {
		if value, ok := known[t]; ok {
			return value
		}
	}
	for i := range t.Ends {
		value += t.Ends[i].Chance * worth(&t.Ends[i].Result)
	}
	for i, b := range t.Branches {
		if v := b.value(worth, known); t.Choice == nil {
			value += b.Chance * v
		} else if i == 0 || Beats(v, value) {
			value = v
		}
	}
	if known != nil {
		known[t] = value
	}
	return value
}

// Best returns the first of the best options of the tree's Choice, and what each
// is worth.
func (t *Tree[R]) Best(worth func(*R) float64) (option int, worths []float64) {
	worths = make([]float64, len(t.Branches))
	for i, b := range t.Branches {
		if worths[i] = b.Value(worth); Beats(worths[i], worths[option]) {
			option = i
		}
	}
	return option, worths
}

// Each visits the tree and each one below it, once.
func (t *Tree[R]) Each(visit func(*Tree[R])) {
	var seen map[*Tree[R]]bool
	if t.Shares {
		seen = map[*Tree[R]]bool{}
	}
	t.each(func(t *Tree[R]) []Branch[R] { return t.Branches }, seen, visit)
}

// each visits a tree after all that some of its branches lead to.
func (t *Tree[R]) each(taken func(*Tree[R]) []Branch[R], seen map[*Tree[R]]bool, visit func(*Tree[R])) {
	if seen != nil {
		seen[t] = true
	}
	for _, b := range taken(t) {
		if !seen[b.Tree] {
			b.each(taken, seen, visit)
		}
	}
	visit(t)
}

// Settle visits the results that can come up when decide makes each choice.
func (t *Tree[R]) Settle(decide func(*Tree[R]) int, visit func(result *R, chance float64)) {
	chances, order := map[*Tree[R]]float64{t: 1}, []*Tree[R]{t}
	taken := func(t *Tree[R]) []Branch[R] {
		if t.Choice == nil {
			return t.Branches
		}
		return t.Branches[decide(t):][:1]
	}
	if t.Branches != nil {
		order = nil
		t.each(taken, map[*Tree[R]]bool{}, func(t *Tree[R]) { order = append(order, t) })
	}
	for _, t := range slices.Backward(order) {
		for i := range t.Ends {
			visit(&t.Ends[i].Result, chances[t]*t.Ends[i].Chance)
		}
		for _, b := range taken(t) {
			chances[b.Tree] += chances[t] * b.Chance
		}
	}
}
