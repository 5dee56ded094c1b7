package solve

// A Solver finds best play over states of type S, none of which can recur, as in a
// day. It solves each state once, when it is first asked for.
type Solver[S comparable] struct {
	// Best returns the highest mean worth of all that follows a state, and a
	// number for the action that gets it. It learns what later states are worth
	// from [Solver.Value].
	Best func(s S) (value float64, action int)

	solved map[S]solution
}

type solution struct {
	value  float64
	action int
}

// States returns how many states have been solved.
func (v *Solver[S]) States() int { return len(v.solved) }

// Value returns what a state is worth under best play.
func (v *Solver[S]) Value(s S) float64 { return v.solve(s).value }

// Action returns the best action in a state.
func (v *Solver[S]) Action(s S) int { return v.solve(s).action }

func (v *Solver[S]) solve(s S) solution {
	found, known := v.solved[s]
	if !known {
		if v.solved == nil {
			v.solved = map[S]solution{}
		}
		found.value, found.action = v.Best(s)
		v.solved[s] = found
	}
	return found
}
