package learn

import "gonum.org/v1/gonum/blas/gonum"

// units is how many the network has.
const units = 64

// A layer has a number for each unit.
type layer = [units]float32

// A network estimates how much is still to come after an option. Each of its units adds up
// some of each feature, and passes on what is above 0, with a smooth bend.
type network struct {
	*encoder
	rows      []layer // the weights of each feature
	bias, out layer
	// An estimate is the output times scale, plus mean. Where it is a chance, that is its log odds,
	// in which what helps tends to add up. Success is then what one adds to the aim, and otherwise 0.
	mean, scale, success float32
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

// estimate finishes the work from the units' sums, which become what the units pass on.
func (n *network) estimate(sums *layer) (worth, slope float32) {
	for i, sum := range sums {
		sums[i] = (sum + sqrt(sum*sum+bend*bend) - bend) / 2
	}
	worth = n.mean + n.scale*dot(sums, &n.out)
	if n.success == 0 {
		return worth, n.scale
	}
	chance := logistic(n.success * worth)
	return n.success * chance, n.scale * chance * (1 - chance)
}

// logistic returns about the chance that has some log odds. It and dot are written out, since the
// libraries' own round differently in a browser.
func logistic(x float32) float32 {
	const halvings = 8
	odds := 1 + float64(min(max(x, -x), 30))/(1<<halvings)
	for range halvings {
		odds *= odds
	}
	if x < 0 {
		return float32(1 / (1 + odds))
	}
	return float32(odds / (1 + odds))
}

func dot(x, y *layer) float32 {
	var a, b, c, d float32
	for i := 0; i < units; i += 4 {
		a += x[i] * y[i]
		b += x[i+1] * y[i+1]
		c += x[i+2] * y[i+2]
		d += x[i+3] * y[i+3]
	}
	return a + b + c + d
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
