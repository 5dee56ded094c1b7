package workbench

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A free number whose values the user has not given starts with those of one
// significant digit, this many times either side of what the rule has now. While
// nothing fits, it gets another digit between the neighbours of the nearest miss.
const (
	reach      = 20
	mostDigits = 3
)

// A scale says what values a free number might take.
type scale struct {
	start    float64 // what the rule has in its place
	min, max float64
	whole    bool
}

// first returns the values that a search starts from.
func (s scale) first() []float64 {
	size := math.Abs(s.start)
	low, high, least := 0.0, size*reach, size/reach
	switch {
	case s.start == 0 && s.max <= 1:
		low, high, least = -1, 1, 0.1
	case s.start == 0:
		low, high, least = -100, 100, 1
	case s.start < 0:
		low = -high
	}
	values := append(s.between(low, high, least, 1), s.start)
	slices.Sort(values)
	return slices.Compact(values)
}

// between returns the values of so many significant digits. Apart from zero itself, none
// is nearer to zero than least.
func (s scale) between(low, high, least float64, digits int) []float64 {
	values, unit := []float64{0}, int(math.Pow10(digits-1))
	for power := int(math.Floor(math.Log10(least))); math.Pow10(power) <= max(-low, high); power++ {
		for n := unit; n < 10*unit; n++ {
			if x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", n, power-digits+1), 64); x >= least {
				values = append(values, x, -x)
			}
		}
	}
	slices.Sort(values)
	return seq.Filter(values, func(x float64) bool {
		return x >= max(low, s.min) && x <= min(high, s.max) && (!s.whole || x == math.Round(x))
	})
}

// around returns at most so many finer values, from the neighbour below those that were
// chosen to the one above. Past an end of those tried, it goes ten times as far.
func (s scale) around(tried, chosen []float64, digits, most int) []float64 {
	i, _ := slices.BinarySearch(tried, slices.Min(chosen))
	j, _ := slices.BinarySearch(tried, slices.Max(chosen))
	first, last := tried[0], tried[len(tried)-1]
	padded := slices.Concat([]float64{min(first, 10*first)}, tried, []float64{max(last, 10*last)})
	low, high := padded[i], padded[min(j+2, len(padded)-1)]
	least := math.Inf(1)
	for _, x := range seq.Filter(padded, func(x float64) bool { return x != 0 && x >= low && x <= high }) {
		least = min(least, math.Abs(x))
	}
	if math.IsInf(least, 1) {
		return tried
	}
	if low <= 0 && high >= 0 {
		least /= 10
	}
	finer, values := s.between(low, high, least, digits), slices.Clone(chosen)
	for at := 0; at < len(finer); at += (len(finer) + most - 1) / most {
		values = append(values, finer[at])
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// foundRanges are the values that were found for one order's free numbers, by name.
type foundRanges struct {
	digest [sha256.Size]byte
	values map[string][]float64
}

// recallRanges gives a view the values that were last found for its tuning, and reports
// whether there are such.
func (b *Bench) recallRanges(v *view) (digest [sha256.Size]byte, known bool) {
	o, _ := v.order(take{}) // the caller meets its mistakes
	digest = o.digest(v.work.Files)
	if last := b.found.Load(); last != nil && last.digest == digest {
		v.found = last.values
	}
	return digest, v.found != nil
}

// findRanges settles the values of the free numbers that the user has given none, by
// tunings on few trials.
func (b *Bench) findRanges(ctx context.Context, v *view, send func(frame)) error {
	if !v.isTuning() {
		return nil
	}
	open := seq.Filter(v.tuned(), func(t tuned) bool { return v.address.text(t.box+"values") == "" })
	digest, known := b.recallRanges(v)
	if known || len(open) == 0 {
		return nil
	}
	v.found = map[string][]float64{}
	for digits := 2; digits <= mostDigits; digits++ {
		o, err := v.order(take{Pass: estimate, Trials: v.estimateSize()})
		if err != nil {
			return err
		}
		r, err := o.do(ctx, b.labOptions(v, o, send))
		if err != nil {
			return err
		}
		if r.Tuning.Fits {
			break
		}
		most := 300 // a search tries 400 tables, and 2,000 combinations
		if len(o.study.Vary) > 1 {
			most = 18
		}
		for _, t := range open {
			v.found[t.number] = t.scale.around(v.valuesOf(t), chosenBy(r.Tuning.Best, t.number), digits, most)
		}
	}
	b.found.Store(&foundRanges{digest, v.found})
	return nil
}

// valuesOf returns the values that the page tries for a free number.
func (v *view) valuesOf(t tuned) []float64 {
	if values := v.found[t.number]; values != nil {
		return values
	}
	return t.scale.first()
}

// chosenBy returns a candidate's value of a free number, or those of its table.
func chosenBy(c result.Candidate, number string) []float64 {
	if table := seq.First(c.Tables, func(t result.LevelTable) bool { return t.Name == number }); table.Values != nil {
		return table.Values
	}
	x, _ := strconv.ParseFloat(seq.First(c.Numbers, func(s result.Setting) bool { return s.Knob == number }).Value, 64)
	return []float64{x}
}
