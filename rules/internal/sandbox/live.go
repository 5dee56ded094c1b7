package sandbox

// A Variable is a value that steers the rest of a run.
type Variable struct {
	Name string // empty for one that the code does not name
	// Place tells it from the run's other variables, and is the same in every run.
	Place int
	// Value is absent for a call in progress, whose Place says how far it has got.
	Value Value
	// Turns is how many a loop has begun, where Value is what that loop goes through.
	Turns int
}

// Live visits the variables that steer a run, from inside a native that it has called: with
// that call still to be made, or else once it has returned. It returns how much the others
// are sure to add to one entry of the run's result.
func (t *Thread) Live(returned bool, entry string, visit func(Variable)) (sure float64) {
	const perFrame = 1 << 20
	for depth, f := range t.frames {
		pc, awaited := f.goesOn(returned || depth < len(t.frames)-1)
		place := (depth*perFrame + f.number) * perFrame
		visit(Variable{Place: place + len(f.values) + f.pc})
		future, ok := f.future(pc)
		for i, value := range f.values {
			v := Variable{Place: place + i, Value: value}
			switch {
			case !value.Given() || operand(i) == awaited:
				continue
			case !ok && i >= len(f.locals): // and so may be left from an earlier run
				continue
			case !ok:
			case !future.uses[i].read:
				continue
			case !future.uses[i].steers && depth == 0:
				x, _ := value.Number()
				for key, times := range []byte(future.uses[i].adds) {
					if times != 0 && f.keys[key] == entry {
						sure += x * float64(int8(times))
					}
				}
				continue
			}
			if i < len(f.locals) {
				v.Name = f.locals[i].First.Name
			}
			if value.kind == kindCell {
				v.Value = value.items[0]
			} else if value.IsSequence() && value.n > 0 {
				v.Value.n, v.Turns = 0, int(value.n)-1
			}
			if v.Value.Given() {
				visit(v)
			}
		}
	}
	for i, kept := range t.Kept {
		visit(Variable{Name: kept.Name, Place: -1 - i, Value: kept.Value})
	}
	return sure
}
