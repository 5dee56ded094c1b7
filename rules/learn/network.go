package learn

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// units is how many the network has.
const units = 64

// A layer has a number for each unit.
type layer = [units]float32

// A network estimates how much is still to come after an option. Each of its units adds up
// some of each feature, and passes that on if it is above 0.
type network struct {
	*encoder
	rows []layer // the weights of each feature
	out  layer
	// An estimate is the output times scale, plus mean.
	mean, scale float32
}

// addTo adds so many times x to y. It rounds alike with and without the library's assembly.
func addTo(y *layer, times float32, x *layer) {
	gonum.Implementation{}.Saxpy(units, times, x[:], 1, y[:], 1)
}

// add adds the weights of some features to a layer.
func (n *network) add(to *layer, list []feature) {
	for _, f := range list {
		addTo(to, f.amount, &n.rows[f.row])
	}
}

// estimate finishes the work from the units' sums.
func (n *network) estimate(sums *layer) float32 { return n.mean + n.scale*output(sums, &n.out) }

// output is written out, since the library's dot product rounds differently in a browser.
func output(sums, weights *layer) float32 {
	var a, b, c, d float32
	for i := 0; i < units; i += 4 {
		a += weights[i] * masked(sums[i], sums[i])
		b += weights[i+1] * masked(sums[i+1], sums[i+1])
		c += weights[i+2] * masked(sums[i+2], sums[i+2])
		d += weights[i+3] * masked(sums[i+3], sums[i+3])
	}
	return a + b + c + d
}

// masked returns x, or 0 if a unit's sum is below 0, without a branch that could not be predicted.
func masked(x, sum float32) float32 {
	return math.Float32frombits(bitsOf(x) &^ uint32(int32(bitsOf(sum))>>31))
}

// best returns the first of the options that a side would take.
func best(worths []float64, opponent bool) (option int) {
	for i, worth := range worths {
		if worth != worths[option] && worth < worths[option] == opponent {
			option = i
		}
	}
	return option
}
