package sandbox

import (
	"errors"
	"math"
)

// ErrCannotSave is the error of a run whose state cannot be written down.
var ErrCannotSave = errors.New("the run cannot be saved here")

// A Kept is a variable of the host's own, such as what a character has left to
// spend. It holds a number or a truth, and is saved with the run.
type Kept struct {
	Name  string
	First Value // what it holds when a run starts
	Value Value
}

// Save writes down a run that [Thread.Start] began, from inside a native that
// it called. [Thread.Resume] makes that call again.
//
// It leaves out what is never read again, down to the order of a list. A number that can only be added to an
// entry of the dict that the run returns is passed to tally, if that is set, and saved as 0.
// Equal states therefore have equal futures, apart from those amounts.
func (t *Thread) Save(c *Codec, limit int, tally func(key string, amount float64), other Other) (string, error) {
	if t.callbacks > 0 {
		return "", ErrCannotSave
	}
	defer restoreLists(t.simplifyLists())
	e := c.encoder(limit)
	e.other = other
	defer func() { t.Steps += len(e.out) }()
	for i := range t.Kept {
		e.write(t.Kept[i].Value)
	}
	e.number(len(t.frames))
	for depth, f := range t.frames {
		pc, awaited := f.goesOn(depth < len(t.frames)-1)
		future, ok := f.future(pc)
		if !ok {
			return "", ErrCannotSave
		}
		e.writeFunction(f.fn)
		e.number(f.pc)
		for _, i := range future.live {
			if i == awaited {
				continue
			}
			value, use := f.values[i], &future.uses[i]
			if tally != nil && depth == 0 && !use.steers {
				if x, ok := tallyable(value); ok {
					value = Int(0)
					for key := range len(use.adds) {
						tally(f.keys[key], x*float64(int8(use.adds[key])))
					}
				}
			}
			e.write(value)
		}
	}
	return string(e.out), e.err
}

// goesOn returns where a frame that has stopped at a call goes on: at that call, or after
// it if it has been made. The register that then awaits its result is otherwise -1.
func (f *frame) goesOn(called bool) (pc int, awaited operand) {
	if called {
		return f.pc + 1, f.instructions[f.pc].a
	}
	return f.pc, -1
}

// tallyable returns a value as a number, if it is a whole number of millionths,
// which is what a tally holds.
func tallyable(value Value) (float64, bool) {
	if !value.Given() {
		return 0, false
	}
	if value.isWhole() {
		return float64(value.n), -1e9 < value.n && value.n < 1e9
	}
	x, ok := value.Number()
	return x, ok && math.Abs(x) < 1e9 && math.Abs(math.Round(x*1e6)/1e6-x) < 1e-13
}

// Resume goes on with a saved run, and returns as [Thread.Start] does.
func (t *Thread) Resume(c *Codec, state string) (Value, error) {
	t.open()
	d := c.decoder(t, state)
	for i := range t.Kept {
		t.Kept[i].Value = d.read()
	}
	for depth, frames := 0, d.number(); depth < frames; depth++ {
		fn := d.read().Function()
		f := t.enter(fn)
		clear(f.values[:len(f.locals)])
		f.pc = d.number()
		pc, awaited := f.goesOn(depth < frames-1)
		future, _ := f.future(pc)
		for i, use := range future.uses {
			if use.read && operand(i) != awaited {
				f.values[i] = d.read()
			}
		}
	}
	return t.finish(0)
}
