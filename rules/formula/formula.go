// Package formula evaluates house rules: one-line Starlark expressions over a
// knob's variables, with dice notation allowed in them.
package formula

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/replay"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// Spec says what a formula may contain, and what it may give.
type Spec struct {
	Name      string             // the knob, for messages
	Vars      []string           // in the order of the arguments
	Constants map[string]float64 // a study's free numbers; a variable hides one
	// Offered are names that the caller adds to Constants when a formula has them.
	Offered  []string
	Dice     bool    // whether dice are allowed
	Min, Max float64 // valid results, inclusive; both 0 means any

	coarse bool // whether its terms are coarsened; see [Endless]
}

// names returns the variables, and then the constants.
func (s Spec) names() []string {
	if len(s.Constants) == 0 {
		return s.Vars
	}
	return slices.Concat(s.Vars, slices.Sorted(maps.Keys(s.Constants)))
}

func (s Spec) check(x float64) error {
	switch {
	case s.Min == 0 && s.Max == 0, x >= s.Min && x <= s.Max:
		return nil
	case math.IsInf(s.Max, 1):
		return fmt.Errorf("%s is out of range: it must be at least %s", literal(x), literal(s.Min))
	}
	return fmt.Errorf("%s is out of range: it must be from %s to %s", literal(x), literal(s.Min), literal(s.Max))
}

// admits reports whether every roll of d is known to be in range.
func (s Spec) admits(d *dice.Dice) bool {
	low, high, known := d.Bounds()
	return s.Min == 0 && s.Max == 0 || known && s.check(float64(low)) == nil && s.check(float64(high)) == nil
}

// number reads a result. One that misses the range by a rounding error, as
// 0.1 * 3 / 0.3 misses 0 to 1, is taken to be at its end.
func (s Spec) number(result sandbox.Value) (float64, error) {
	x, err := finite(result)
	if err != nil || s.check(x) == nil {
		return x, err
	}
	if end := min(max(x, s.Min), s.Max); math.Abs(x-end) < 1e-12 {
		return end, nil
	}
	return 0, s.check(x)
}

// whole reads a result, rounded down.
func (s Spec) whole(result sandbox.Value) (int, error) {
	if _, err := finite(result); err != nil {
		return 0, err
	}
	n, err := result.Whole()
	if err != nil {
		return 0, err
	}
	return n, s.check(float64(n))
}

// Formula is a compiled formula. It remembers its results, so neither it nor
// its Dice are safe for concurrent use. Its methods take one argument for each
// variable, and call fault.Raise if the formula fails for those arguments.
type Formula struct {
	text string
	spec Spec

	// A formula is a program, bare dice, or else a constant.
	program  *program
	bare     *dice.Dice
	constant float64

	reads   []bool
	numbers memo[float64, float64]
	wholes  memo[int, int]
	bound   memo[int, *dice.Dice]
	room    replay.Room
}

// Compile reads a formula. One that reads no variable is also checked against
// the range: for every roll of its dice, if that is quick.
func Compile(text string, spec Spec) (*Formula, error) {
	f := &Formula{text: strings.TrimSpace(text), spec: spec, room: treeBytes}
	var err error
	if x, ok := ParseNumber(text); ok {
		if f.constant, err = x, spec.check(x); err != nil {
			return nil, f.named(err)
		}
		return f, nil
	}
	if f.bare = bareDice(f.text, spec); f.bare != nil {
		return f, nil
	}
	if f.program, f.reads, err = compile(f.text, spec); err != nil {
		return nil, f.named(err)
	}
	if slices.Contains(f.reads, true) {
		return f, nil
	}
	args := make([]float64, len(spec.Vars))
	if f.Rolls() {
		if _, _, err = solve(f.program, args, quickBudget, spec.wholeOrFraction); errors.Is(err, dice.ErrTooLarge) {
			err = nil
		}
	} else {
		var result sandbox.Value
		if result, err = f.program.run(args, nil); err == nil {
			f.constant, err = spec.wholeOrFraction(result)
		}
		f.program = nil
	}
	if err != nil {
		return nil, f.failure(args, err)
	}
	return f, nil
}

// wholeOrFraction reads a result that is in range as it is, or once rounded down.
func (s Spec) wholeOrFraction(result sandbox.Value) (float64, error) {
	x, err := s.number(result)
	if _, wholeErr := s.whole(result); err != nil && wholeErr == nil {
		return finite(result)
	}
	return x, err
}

// bareDice returns the dice of a formula that is one valid term and no more.
func bareDice(text string, spec Spec) *dice.Dice {
	text = strings.ToLower(text)
	if !spec.Dice || spec.coarse || !dice.StartsTerm(text) || len(text) > maxLength || slices.Contains(spec.names(), text) {
		return nil
	}
	term, end, err := dice.Scan(text, 0, false)
	if err != nil || end < len(text) || len(term.Blanks) > 0 {
		return nil
	}
	if d, err := term.Fill(nil); err == nil && spec.admits(d) {
		return d
	}
	return nil
}

// Number returns the result of a formula without dice.
func (f *Formula) Number(args ...float64) float64 {
	if place, found := f.numbers.find(args); found {
		return f.numbers.slots[place].result
	}
	own := slices.Clone(args)
	result, err := f.evaluate(own)
	return f.numbers.add(args, f.mustBeNumber(own, result, err))
}

func (f *Formula) mustBeNumber(args []float64, result sandbox.Value, err error) (x float64) {
	if err == nil {
		x, err = f.spec.number(result)
	}
	if err != nil {
		fault.Raise(f.failure(args, err))
	}
	return x
}

// Whole returns the result of a formula without dice, rounded down.
func (f *Formula) Whole(args ...int) int {
	if place, found := f.wholes.find(args); found {
		return f.wholes.slots[place].result
	}
	return f.wholes.add(args, f.whole(floats(args)))
}

// Dice returns the formula as dice, its result rounded down. They are a plain
// die or a fixed number wherever the arguments make them one.
func (f *Formula) Dice(args ...int) *dice.Dice {
	if place, found := f.bound.find(args); found {
		return f.bound.slots[place].result
	}
	return f.bound.add(args, f.bind(floats(args)))
}

// Rolls reports whether the formula has dice in it.
func (f *Formula) Rolls() bool { return f.bare != nil || f.program != nil && len(f.program.terms) > 0 }

// Reads reports whether the formula uses a variable.
func (f *Formula) Reads(variable string) bool {
	i := slices.Index(f.spec.Vars, variable)
	return i >= 0 && i < len(f.reads) && f.reads[i]
}

// String returns the formula as it was written.
func (f *Formula) String() string { return f.text }

func floats(args []int) []float64 {
	numbers := make([]float64, len(args))
	for i, arg := range args {
		numbers[i] = float64(arg)
	}
	return numbers
}

func (f *Formula) evaluate(args []float64) (sandbox.Value, error) {
	switch {
	case f.Rolls():
		return sandbox.Value{}, errors.New("dice are not allowed here: this number is never rolled")
	case f.program == nil:
		return sandbox.Float(f.constant), nil
	}
	return f.program.run(args, nil)
}

func (f *Formula) whole(args []float64) int {
	f.refuseFraction()
	result, err := f.evaluate(args)
	return f.mustBeWhole(args, result, err)
}

func (f *Formula) mustBeWhole(args []float64, result sandbox.Value, err error) (n int) {
	if err == nil {
		n, err = f.spec.whole(result)
	}
	if err != nil {
		fault.Raise(f.failure(args, err))
	}
	return n
}

// arguments returns "name = value" for each variable that the formula reads.
func (f *Formula) arguments(args []float64) (pairs []string) {
	for i, read := range f.reads {
		if read && i < len(args) {
			pairs = append(pairs, f.spec.Vars[i]+" = "+literal(args[i]))
		}
	}
	return pairs
}

// failure names the knob, the formula and the arguments in an error.
func (f *Formula) failure(args []float64, err error) error {
	if errors.Is(err, dice.ErrTooLarge) {
		return f.named(fmt.Errorf("%q: %w", f.text, err))
	}
	when := ""
	if pairs := f.arguments(args); len(pairs) > 0 {
		when = " when " + strings.Join(pairs, ", ")
	}
	return f.named(fmt.Errorf("%q fails%s: %w", f.text, when, err))
}

func (f *Formula) named(err error) error {
	if f.spec.Name == "" {
		return err
	}
	return &fault.Mistake{Knob: f.spec.Name, Err: fmt.Errorf("%s: %w", f.spec.Name, err)}
}
