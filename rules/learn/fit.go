package learn

// A fitter changes a network's weights. Each row moves against its gradient, in steps that
// are scaled by how large that has lately been (RMSProp), so that rare facts learn quickly.
type fitter struct {
	network
	dice    Dice
	sizes   []size // by row
	outSize size

	sums, weights, passed, wanted layer // scratch
}

// An example is an option that was taken, and what came of it.
type example struct {
	features []feature
	// luck says how the dice fell before the next choice. Its rows are added to the weights of
	// the output, and so learn what each roll does to the target. Luck averages to nothing, so
	// that leaves the estimate unbiased, and with much less noise to see through.
	luck   []feature
	target float32
}

// A size is the mean square of a row's recent gradients.
type size struct{ square, count float32 }

// step returns how far to move a row for each unit of a gradient with some mean square.
func (s *size) step(square, rate float32) float32 {
	const memory = 1000
	s.count = min(s.count+1, memory)
	s.square += (square - s.square) / s.count
	return rate / sqrt(s.square+1e-12)
}

func newFitter(dice Dice) *fitter {
	f := &fitter{network: network{encoder: newEncoder(), scale: 1}, dice: dice}
	f.scatter(&f.out, firstOutput)
	return f
}

// uniform returns a random number between 0 and 1.
func uniform(d Dice) float32 { return float32(d.Die(1<<24)-1) / (1 << 24) }

func (f *fitter) scatter(weights *layer, most float32) {
	for i := range weights {
		weights[i] = most * (2*uniform(f.dice) - 1)
	}
}

// grow gives weights of up to some size to the rows that the encoder has added.
func (f *fitter) grow(most float32) {
	for len(f.rows) < len(f.spreads) {
		f.rows, f.sizes = append(f.rows, layer{}), append(f.sizes, size{})
		f.scatter(&f.rows[len(f.rows)-1], most)
	}
}

// rescale changes the scale of the output, and keeps the estimates as they are.
func (f *fitter) rescale(scale float32) {
	for i := range f.out {
		f.out[i] *= f.scale / scale
	}
	f.scale = scale
}

// ofLuck returns how much of an option's target some luck explains, given its units' sums.
func (f *fitter) ofLuck(sums *layer, luck []feature) float32 {
	if len(luck) == 0 {
		return 0
	}
	f.weights = layer{}
	f.add(&f.weights, luck)
	return f.scale * output(sums, &f.weights)
}

// fit moves the network a step towards an example.
func (f *fitter) fit(e *example, rate float32) {
	f.sums, f.weights = layer{}, f.out
	f.add(&f.sums, e.features)
	f.add(&f.weights, e.luck)
	var (
		miss           = (e.target-f.mean)/f.scale - output(&f.sums, &f.weights)
		passed, wanted float32 // mean squares
	)
	for i, sum := range &f.sums {
		f.passed[i], f.wanted[i] = masked(miss*sum, sum), masked(miss*f.weights[i], sum)
		passed += f.passed[i] * f.passed[i]
		wanted += f.wanted[i] * f.wanted[i]
	}
	addTo(&f.out, f.outSize.step(passed/units, rate*outputShare), &f.passed)
	f.move(e.luck, &f.passed, passed/units, rate*luckShare)
	// The more rows move, the less each must, or the units would swing too far.
	f.move(e.features, &f.wanted, wanted/units, rate*min(1, usualFeatures/float32(len(e.features))))
}

// move moves the rows of some features along a gradient, of some mean square.
func (f *fitter) move(features []feature, gradient *layer, square, rate float32) {
	for _, in := range features {
		addTo(&f.rows[in.row], in.amount*f.sizes[in.row].step(in.amount*in.amount*square, rate), gradient)
	}
}
