package solve

import (
	"errors"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Merger is the Roller of [ExploreMerged]. A rule that can write down how far it
// has got tells it so, and branches that reach the same point are followed once.
type Merger struct {
	Explorer
	reached func(point string)
	within  string // the point of the rule that called the one in play
	unknown bool   // that point could not be written down
}

var errMerged = errors.New("this branch goes on as another does")

// Reach comes before a roll or a choice. Save returns all that the rest of the
// rule depends on. If that has been met before, Reach does not return.
func (m *Merger) Reach(save func() (point string, err error)) {
	if m.unknown || !m.path.New() {
		return
	}
	if point, err := save(); err == nil {
		m.reached(m.within + point)
	}
}

// Within plays a part of a rule that may have points of its own.
func (m *Merger) Within(save func() (point string, err error), part func()) {
	within, unknown := m.within, m.unknown
	defer func() { m.within, m.unknown = within, unknown }()
	point, err := save()
	m.within, m.unknown = within+point, unknown || err != nil
	part()
}

// ExploreMerged is [Explore] for a rule with too many branches to replay each.
// State returns what it depends on besides what it tells the [Merger].
func ExploreMerged[R comparable](budget *rules.Budget, rule func(rules.Roller) R, state func() string) (*Tree[R], error) {
	type met struct {
		tree   *Tree[R]
		chance float64
	}
	var (
		m      = &Merger{Explorer: Explorer{enumerator{budget: budget}}}
		root   = new(Tree[R])
		points = map[string]met{}
		same   = map[*Tree[R]]*Tree[R]{}
		result R
		merged bool
	)
	m.reached = func(point string) {
		const memoryWork, longest = 40, 1000
		if m.Spend(memoryWork + len(m.trail)); len(m.trail) > longest {
			fault.Raise(rules.ErrTooLarge)
		}
		point += state()
		way := root.way(m.trail)
		// A tree that is still growing cannot be shared. Nor can one that was reached
		// by so unlikely a way that more of its tails were cut.
		at, first := way[len(way)-1], points[point]
		if first.tree != nil && !slices.Contains(way, first.tree) && first.chance*1000 >= m.path.Chance {
			same[at] = first.tree
			fault.Raise(errMerged)
		}
		points[point] = met{at, m.path.Chance}
	}
	err := m.run(func() {
		err := fault.Catch(func() { result = rule(m) })
		if merged = errors.Is(err, errMerged); err != nil && !merged {
			fault.Raise(err)
		}
	}, func(float64) {
		if way := root.way(m.trail); !merged {
			way[len(way)-1].Ends = []End[R]{{result, 1}}
		}
	})
	if err != nil {
		return nil, err
	}
	return root.gathered(same, map[*Tree[R]]bool{}), nil
}

// way extends the tree along all of a trail, and returns each tree on it.
func (t *Tree[R]) way(trail []Turn) []*Tree[R] {
	way := append(make([]*Tree[R], 0, len(trail)+1), t)
	for _, turn := range trail {
		t = t.branch(turn)
		way = append(way, t)
	}
	return way
}

// gathered returns a tree whose rolls with no choice after them are lists of ends.
func (t *Tree[R]) gathered(same map[*Tree[R]]*Tree[R], done map[*Tree[R]]bool) *Tree[R] {
	for same[t] != nil {
		t = same[t]
	}
	if done[t] {
		return t
	}
	done[t] = true
	branches, places := t.Branches, map[R]int{}
	t.Branches = nil
	for _, b := range branches {
		if b.Tree = b.gathered(same, done); t.Choice != nil || b.Branches != nil {
			t.Branches, t.Shares = append(t.Branches, b), true
			continue
		}
		for _, end := range b.Ends {
			i, known := places[end.Result]
			if !known {
				i, places[end.Result], t.Ends = len(t.Ends), len(t.Ends), append(t.Ends, End[R]{Result: end.Result})
			}
			t.Ends[i].Chance += b.Chance * end.Chance
		}
	}
	return t
}
