package learn

// The numbers of the method. They were chosen on some of the games in benchmarks, and hold for
// every rule. docs/play.md has the gaps to best play that they give.
const (
	// A number counts for so much as it is, and so much by its marks. More of the first slows
	// learning, since every situation then pulls on the same rows.
	plainShare, markShare = 0.25, 0.45
	// A unit bends over about so much of its sum.
	bend = 0.3
	// The output for a chance is in so many log odds.
	oddsScale = 1.5
	// First weights are up to this size.
	firstRows, firstOutput = 0.2, 0.3

	// firstRate is the size of a step of the weights, which falls to 0 as practice goes on. The
	// output and luck take a share of it.
	firstRate, outputShare, luckShare = 0.009, 0.03, 0.05
	// The steps also shrink as examples add up, to a half after so many.
	settling = 70_000
	// With more features than this, each row takes a smaller step.
	usualFeatures = 16
	// lambda is the share of a step's surprise that is passed back to the step before.
	lambda = 0.65
	// Few examples wait at first, when what is learned is soon out of date, and ever more later.
	// Each is fitted to so many times on average.
	fewestWaiting, mostWaiting, fits = 300, 20_000, 2

	// These fall from the first number to the second: the slips in a trial, the noise on each
	// option in units of the network's scale, and the share of trials that follow their liking.
	firstSlips, lastSlips   = 0.35, 0.1
	firstNoise, lastNoise   = 0.3, 0.02
	firstLiking, lastLiking = 0.5, 0.1
	// A liking sways an option by up to so much, and for up to so many usual trials' choices. It
	// is followed blindly for up to so many, with some noise of its own.
	sway, swayLength        = 3, 2
	blindLength, blindNoise = 1.2, 0.3

	// While less than this share of trials end otherwise than usual, so many begin partway, and so
	// many of those in one that did.
	rare, resumed, resumedLucky = 0.2, 0.8, 0.6
)
