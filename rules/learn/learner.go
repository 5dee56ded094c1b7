package learn

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// Dice give a learner its own luck.
type Dice interface {
	// Die rolls from 1 to sides.
	Die(sides int) int
}

// usualWork is the practice of one learner, in units of about 12 ns.
const usualWork = 3.2e8

// A Learner practises, one trial after another. Its results depend only on its dice and
// on the questions.
type Learner struct {
	*fitter
	explorer
	work, budget float64

	// These are of the trial in play.
	steps          []step
	features, luck []feature

	// examples are waiting to be learned from. They are drawn at random, since those of one
	// trial are too alike to take in a row.
	examples []example
	studied  int
	// The spreads of what is estimated, and of that with the guess.
	targets, wholes spread

	// These are of the question in hand.
	inputs []feature
	ends   []int // of the facts' inputs, and then of each option's
	shared layer
	passed []layer
	slopes []float32
	worths []float64
}

// A step is a choice that was made in the trial in play.
type step struct {
	Option
	passed         layer
	slope          float32
	features, luck int // where its own begin
	// taken is the worth of the option taken, and best that of the one that seemed best.
	taken, best float64
}

// NewLearner returns a learner that will practise for so many times the usual.
func NewLearner(dice Dice, practice float64) *Learner {
	return &Learner{fitter: newFitter(dice), explorer: explorer{dice: dice}, budget: practice * usualWork}
}

// Done returns the part of the practice that is done, from 0 to 1.
func (l *Learner) Done() float64 { return min(1, l.work/l.budget) }

// Spend counts other work, in the units of a [rules.Budget], as practice.
func (l *Learner) Spend(work int) { l.work += float64(work) }

// judge works out what each option of a question is worth.
func (l *Learner) judge(q *Question) {
	l.inputs = l.encode(l.inputs[:0], q.Facts.List)
	l.ends = append(l.ends[:0], len(l.inputs))
	for i := range q.options {
		l.inputs = l.encode(l.inputs, q.notesOf(i))
		l.ends = append(l.ends, len(l.inputs))
	}
	l.grow(firstRows)
	l.shared, l.worths, l.slopes = l.bias, l.worths[:0], l.slopes[:0]
	l.add(&l.shared, l.inputs[:l.ends[0]])
	l.passed = slices.Grow(l.passed[:0], len(q.options))[:len(q.options)]
	for i, o := range q.options {
		var toCome, slope float32
		if !o.Ends {
			l.passed[i] = l.shared
			l.add(&l.passed[i], l.inputs[l.ends[i]:l.ends[i+1]])
			toCome, slope = l.estimate(&l.passed[i])
			toCome += o.Guess
		}
		l.worths, l.slopes = append(l.worths, o.Gained+float64(toCome)), append(l.slopes, slope)
	}
	l.Spend(2*len(l.inputs) + 10*len(q.options))
}

// Choose returns an option: mostly the one that seems best, and often another.
func (l *Learner) Choose(q *Question) int {
	const longest = 2000
	l.Spend(10*q.Len() + q.noted)
	if option, skips := l.skip(q); skips {
		return option
	}
	l.judge(q)
	best := l.worths[best(l.worths, q.Opponent)]
	if len(l.steps) == longest {
		l.learn(best)
	}
	option := l.explore(q, l.worths, slices.Max(l.slopes), l.Done())
	l.steps = append(l.steps, step{q.options[option], l.passed[option], l.slopes[option], len(l.features), len(l.luck), l.worths[option], best})
	l.features = append(append(l.features, l.inputs[:l.ends[0]]...), l.inputs[l.ends[option]:l.ends[option+1]]...)
	return option
}

// noteLuck adds a roll, in standard deviations from its mean, to the luck of the last step.
func (l *Learner) noteLuck(name rules.Name, amount float32) {
	const mostKinds = 12
	if len(l.steps) == 0 {
		return
	}
	row := l.row(name)
	own := l.luck[l.steps[len(l.steps)-1].luck:]
	if i := slices.IndexFunc(own, func(f feature) bool { return f.row == row }); i >= 0 {
		own[i].amount += amount
	} else if row >= 0 && len(own) < mostKinds {
		l.grow(0)
		l.luck = append(l.luck, feature{row, amount})
	}
}

// End learns from a trial that has ended with some total.
func (l *Learner) End(total float64) {
	l.Spend(units)
	l.learn(total)
	l.nextTrial(l.Done())
}

// learn makes an example of each step. Its target is the best worth at the next step, with a
// share of that step's own surprise, less what luck explains. An option that was taken only
// to explore so does no harm to the steps before it (Harutyunyan and others, 2016).
func (l *Learner) learn(total float64) {
	done := float32(l.Done())
	if l.costsToLinger && l.studied == 0 && !l.blind() {
		l.targets, l.wholes = spread{}, spread{}
	}
	for _, s := range slices.Backward(l.steps) {
		e := example{l.features[s.features:], l.luck[s.luck:], float32(total-s.Gained) - s.Guess}
		l.features, l.luck = l.features[:s.features], l.luck[:s.luck]
		surprise := total - s.taken
		if !s.Ends {
			l.targets.add(e.target)
			l.wholes.add(e.target + s.Guess)
			surprise -= float64(s.slope * l.ofLuck(&s.passed, e.luck))
		}
		if l.blind() {
			continue
		}
		if !s.Ends {
			l.study(e, firstRate*(1-done)/(1+float32(l.studied)/settling))
		}
		total = s.best + lambda*surprise
	}
	l.steps = l.steps[:0]
	if l.measuring = done < 0.4; l.measuring {
		l.followScale()
	}
}

// followScale keeps the network's scale near the spread of its targets, which grows as play
// gets better.
func (l *Learner) followScale() {
	switch scale := sqrt(max(l.targets.variance, 0.01*l.wholes.variance)); {
	case l.success != 0:
		if chance := max(0.02, min(l.success*l.targets.mean, 0.98)); l.blind() {
			l.mean, l.scale = l.success*(2*chance-1)/sqrt(chance*(1-chance)), oddsScale // about its log odds
		}
	case scale == 0:
	case l.blind() && l.costsToLinger:
		// Blind play says little of the costs, and a way out is learned far sooner from too hopeful a start.
		const fewSteps = 5
		l.mean, l.scale = 0, fewSteps*scale/(l.length+fewSteps)
	case l.blind():
		l.mean, l.scale = l.targets.mean, scale
	case scale > 1.2*l.scale || scale < l.scale/1.2:
		l.rescale(scale)
	}
}

// study puts an example among those that are waiting, and fits the network to a few of them.
func (l *Learner) study(e example, rate float32) {
	place := len(l.examples)
	if l.studied++; place < min(fewestWaiting+l.studied/8, mostWaiting) {
		l.examples = append(l.examples, example{})
	} else {
		place = l.fitAny(rate)
	}
	own := &l.examples[place]
	*own = example{append(own.features[:0], e.features...), append(own.luck[:0], e.luck...), e.target}
	for range fits - 1 {
		l.fitAny(rate)
	}
}

func (l *Learner) fitAny(rate float32) (place int) {
	place = l.fitter.dice.Die(len(l.examples)) - 1
	e := &l.examples[place]
	l.fit(e, rate)
	l.Spend(4*(len(e.features)+len(e.luck)) + 40)
	return place
}

// Tactics ends the practice.
func (l *Learner) Tactics() *Tactics {
	l.growing, l.measuring = false, false
	return &Tactics{l.network}
}

// Tactics are what a learner has learned. Goroutines may share them.
type Tactics struct{ network }
