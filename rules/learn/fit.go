package learn

// A fitter changes a network's weights. Each row moves against its gradient, in steps that
// are scaled by how large that has lately been (RMSProp), so that rare facts learn quickly.
type fitter struct {
	network
	dice              Dice
	uses              []use // by row
	outSize, biasSize size
	fitted            int

	passed, weights, wanted layer // scratch
}

// A use says how a row has lately been used.
type use struct {
	size
	// Its feature has some amount, in one of so many examples. It was last in this one.
	amount, apart float32
	last          int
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
		f.rows, f.uses = append(f.rows, layer{}), append(f.uses, use{last: f.fitted})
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

// ofLuck returns what some luck adds to the output, given what the units pass on.
func (f *fitter) ofLuck(passed *layer, luck []feature) float32 {
	f.weights = layer{}
	f.add(&f.weights, luck)
	return dot(passed, &f.weights)
}

// fit moves the network a step towards an example.
func (f *fitter) fit(e *example, rate float32) {
	f.passed = f.bias
	f.add(&f.passed, e.features)
	worth, slope := f.estimate(&f.passed)
	miss := (e.target - worth - slope*f.ofLuck(&f.passed, e.luck)) / f.scale
	for i, passed := range &f.passed {
		twice := 2*passed + bend // from which the unit's slope follows
		f.wanted[i] = miss * (f.out[i] + f.weights[i]) * twice * twice / (twice*twice + bend*bend)
	}
	square := miss * miss * dot(&f.passed, &f.passed) / units
	addTo(&f.out, miss*f.outSize.step(square, rate*outputShare), &f.passed)
	for _, in := range e.luck {
		addTo(&f.rows[in.row], miss*in.amount*f.uses[in.row].step(in.amount*in.amount*square, rate*luckShare), &f.passed)
	}
	// The more rows move, the less each must, or the units would swing too far.
	f.move(e.features, rate*min(1, usualFeatures/float32(len(e.features))))
}

// move moves the rows of some features as is wanted. The bias takes back what that does to the
// usual situation, or facts that nearly all have would drown the rest (Wiesler and others, 2014).
func (f *fitter) move(features []feature, rate float32) {
	const memory, farthest = 200, 1000
	square := dot(&f.wanted, &f.wanted) / units
	shift := f.biasSize.step(square, rate)
	f.fitted++
	for _, in := range features {
		u := &f.uses[in.row]
		share := 1 / min(u.count+1, memory)
		u.apart += share * (float32(min(f.fitted-u.last, farthest)) - u.apart)
		u.amount += share * (in.amount - u.amount)
		u.last = f.fitted
		step := in.amount * u.step(in.amount*in.amount*square, rate)
		addTo(&f.rows[in.row], step, &f.wanted)
		shift -= step * u.amount / max(u.apart, 1e-3)
	}
	addTo(&f.bias, shift, &f.wanted)
}
