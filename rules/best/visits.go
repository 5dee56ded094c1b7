package best

import (
	"cmp"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/spellcurve/spellcurve/rules"
)

// Visits says how often best play meets each situation in a trial, on average.
type Visits struct {
	*Solution
	reached []int32 // in the order first met
	times   []float64
}

// arrivals is the network of best play backwards, over the situations that it reaches.
type arrivals struct {
	first, from []int32
	chances     []float64
}

func (a *arrivals) size() int            { return len(a.first) - 1 }
func (a *arrivals) next(i int32) []int32 { return a.from[a.first[i]:a.first[i+1]] }

func (a *arrivals) row(i int32) row {
	r := row{to: a.next(i), weights: a.chances[a.first[i]:]}
	if i == 0 {
		r.base = 1
	}
	return r
}

// Visits works out how often each situation is met.
func (s *Solution) Visits() *Visits {
	v, places := &Visits{Solution: s, reached: []int32{0}}, make([]int32, s.size()) // plus 1
	a := &arrivals{first: []int32{0}}
	places[0] = 1
	for i := 0; i < len(v.reached); i++ {
		s.eachTaken(v.reached[i], func(to int32, _ float64, _ *gain) {
			if to == ended {
				return
			}
			if places[to] == 0 {
				v.reached, a.first = append(v.reached, to), append(a.first, 0)
				places[to] = int32(len(v.reached))
			}
			a.first[places[to]-1]++
		})
	}
	a.first = append(a.first, 0)
	for i := 1; i < len(a.first); i++ {
		a.first[i] += a.first[i-1]
	}
	edges, all := a.first[a.size()], make([]int32, a.size())
	a.from, a.chances = make([]int32, edges), make([]float64, edges)
	for i, from := range v.reached {
		all[i] = int32(i)
		s.eachTaken(from, func(to int32, chance float64, _ *gain) {
			if to != ended {
				at := &a.first[places[to]-1]
				*at--
				a.from[*at], a.chances[*at] = int32(i), chance
			}
		})
	}
	v.times, _ = valuesOf(a, s.moreWork(), all...)
	return v
}

func (s *Solution) eachTaken(i int32, visit func(to int32, chance float64, g *gain)) {
	sh, next := s.shapeOf(i), s.next(i)
	for edge, end := s.taken(i, sh); edge < end; edge++ {
		visit(next[edge], sh.chances[edge], sh.gains[edge])
	}
}

// Steps returns the mean number of situations in a trial.
func (v *Visits) Steps() float64 { return floats.Sum(v.times) }

// Reached returns how many situations best play can meet.
func (v *Visits) Reached() int { return len(v.reached) }

// Odds returns the values of a metric in order, and their chances. It reports false for one
// that is added to before a trial's last step.
func (v *Visits) Odds(metric int) (values, chances []float64, known bool) {
	odds, known := map[float64]float64{}, true
	for i := 0; i < len(v.reached) && known; i++ {
		v.eachTaken(v.reached[i], func(to int32, chance float64, g *gain) {
			if to != ended {
				known = known && g.of(metric) == 0
			} else if !g.omits(metric) {
				odds[g.rounded(metric)] += v.times[i] * chance
			}
		})
	}
	values = slices.Sorted(maps.Keys(odds))
	for _, value := range values {
		chances = append(chances, odds[value])
	}
	return values, chances, known
}

// Labels returns the chance that a trial ends with each label.
func (v *Visits) Labels() map[string]float64 {
	labels := map[string]float64{}
	for i := 0; i < len(v.reached) && v.game.Labels != ""; i++ {
		v.eachTaken(v.reached[i], func(_ int32, chance float64, g *gain) {
			if g != nil && g.label != "" {
				labels[g.label] += v.times[i] * chance
			}
		})
	}
	return labels
}

// Decisions says how the choices are made.
func (v *Visits) Decisions() []rules.Decision {
	type use struct {
		decision int
		options  []int // the place of each of the menu's among the decision's
	}
	var (
		all  = rules.Decisions{Experiment: v.game.Experiment}
		uses = map[*shape]*use{}
		met  = map[int][]int{} // by decision, up to one too many
	)
	for i, node := range v.reached {
		sh := v.shapeOf(node)
		if sh.menu == nil {
			continue
		}
		u := uses[sh]
		if u == nil {
			u = new(use)
			u.decision, u.options = all.Offer(sh.menu.Label, sh.menu.Opponent, sh.menu.Options)
			uses[sh] = u
		}
		all.List[u.decision].Options[u.options[v.options[node]]].Times += v.times[i]
		if len(met[u.decision]) <= rules.MaxSituations {
			met[u.decision] = append(met[u.decision], i)
		}
	}
	trial := v.game.New()
	for d := range all.List {
		if len(met[d]) <= rules.MaxSituations {
			all.List[d].Situations = v.situations(trial, met[d])
		}
	}
	return all.List
}

// situations describes some choices, in the order of their facts, with 9 before 10. It
// returns none unless it knows the state of each.
func (v *Visits) situations(trial rules.Trial, met []int) (list []rules.Situation) {
	for _, i := range met {
		node := v.reached[i]
		state, known := v.states[node]
		if !known {
			return nil
		}
		use := rules.OptionUse{Option: v.shapeOf(node).menu.Options[v.options[node]], Times: v.times[i]}
		list = append(list, rules.Situation{Facts: rules.Describe(trial, state), OptionUse: use})
	}
	slices.SortStableFunc(list, func(a, b rules.Situation) int {
		return slices.CompareFunc(a.Facts, b.Facts, func(x, y rules.Fact) int {
			return cmp.Or(len(x.Value)-len(y.Value), cmp.Compare(x.Value, y.Value))
		})
	})
	return list
}
