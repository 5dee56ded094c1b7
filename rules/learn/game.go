package learn

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// A chooser is the Roller through which an experiment's choices become questions.
type chooser struct {
	rules.Roller
	game  rules.Game
	trial rules.Trial
	tally *rules.Tally // of the trial in play
	aim   Aim

	observer rules.Observer
	question Question
	allowed  []int
	offered  []bool
}

func newChooser(game rules.Game) chooser {
	c := chooser{game: game, trial: game.New()}
	c.aim.Metric, c.aim.Sign = game.Aim()
	c.observer = rules.ObserverOf(c.trial)
	return c
}

// choose has someone answer a choice, unless it has only one option.
func (c *chooser) choose(choice *rules.Choice, o rules.Observer, answer func(*Question) int) int {
	if c.allowed = c.game.Without.Allowed(c.allowed[:0], choice, c.offered); len(c.allowed) == 1 {
		return c.allowed[0]
	}
	c.aim.Tallied = c.tally.Values[c.aim.Metric].Float()
	if !c.question.Pose(choice, c.allowed, o, c.aim) {
		c.game.RefuseNoValue()
	}
	return c.allowed[answer(&c.question)]
}

// A practiser is a chooser that learns.
type practiser struct {
	chooser
	learner *Learner
	witness Witness
	starts  starts
}

func (p *practiser) Choose(c *rules.Choice) int {
	const few = 4 // options, at which it is worth looking only to see if they end the trial
	return p.witness.course.answer(func() int {
		if len(c.Options) > few && p.learner.choices < p.learner.skipped && !p.starts.needed() {
			return p.choose(c, rules.ObserverOf(nil), p.learner.Choose)
		}
		return p.choose(c, p.observer, p.answer)
	})
}

func (p *practiser) answer(q *Question) int {
	option := p.learner.Choose(q)
	p.Spend(p.starts.meet(q, option, len(p.witness.course.answers)))
	return option
}

func (p *practiser) Spend(work int) { p.learner.Spend(work) }

func newPractiser(game rules.Game, r rules.Roller, luck Dice) *practiser {
	l := NewLearner(luck, game.Practice)
	p := &practiser{newChooser(game), l, Witness{Roller: r, Learner: l, course: new(course)}, starts{dice: luck}}
	p.Roller, p.tally = &p.witness, rules.NewTally(game.Metrics, 0)
	if game.Metrics[p.aim.Metric].Chance {
		l.success = float32(p.aim.Sign)
	}
	if len(game.Without) > 0 {
		p.offered = make([]bool, len(game.Without))
	}
	return p
}

// play plays one trial, and learns from it.
func (p *practiser) play() {
	p.tally.Reset()
	p.witness.course.begin(p.starts.next())
	p.trial.Play(p, p.trial.Start(), p.tally)
	total := p.tally.Values[p.aim.Metric]
	if total == rules.NoValue {
		if p.learner.choices > 0 { // a caster who is forbidden makes no choice
			p.game.RefuseNoValue()
		}
		total = 0
	}
	p.starts.end(total, p.witness.course)
	p.learner.End(p.aim.Sign * total.Float())
}

// Practise learns to play an experiment. It tells report now and then what part of the work
// is done. That may raise a fault to stop it, as the rule may.
func Practise(game rules.Game, r rules.Roller, luck Dice, report func(done float64)) *Tactics {
	p := newPractiser(game, r, luck)
	for l, told := p.learner, 0.0; l.Done() < 1; {
		if p.play(); l.work-told > usualWork/1000 {
			told = l.work
			report(l.Done())
		}
	}
	if err := game.Without.Check(p.offered); err != nil {
		fault.Raise(err)
	}
	return p.learner.Tactics()
}

// TrialsInAPractice returns about how many trials take as long as one learner's usual practice,
// judging by the first few. It may raise the rule's fault.
func TrialsInAPractice(game rules.Game, r rules.Roller, luck Dice) float64 {
	p := newPractiser(game, r, luck)
	for p.learner.blind() && p.learner.work < usualWork/100 {
		p.play()
	}
	return float64(p.learner.trials) * usualWork / p.learner.work
}

// A Trial is an experiment that is played by some tactics, for one goroutine.
type Trial struct {
	chooser
	// Watch, if set, is told of each choice as it is made.
	Watch func(o rules.Observer, c *rules.Choice, option int)

	player *Player
}

// NewTrial sets up an experiment. It may raise a fault.
func NewTrial(game rules.Game) *Trial { return &Trial{chooser: newChooser(game)} }

// Play plays one trial into an empty tally.
func (t *Trial) Play(r rules.Roller, player *Player, tally *rules.Tally) {
	t.Roller, t.player, t.tally = r, player, tally
	player.Begin()
	t.trial.Play(t, t.trial.Start(), tally)
}

// Choose makes one of the rule's choices.
func (t *Trial) Choose(c *rules.Choice) int {
	option := t.choose(c, t.observer, t.player.Choose)
	if t.Telling() {
		verdict := t.player.Verdict(c, t.allowed, option, t.aim.Sign)
		if c.Opponent {
			verdict.Aim = t.game.AimOf(true)
		}
		verdict.Tell(t.Roller, c)
	}
	if t.Watch != nil {
		t.Watch(t.observer, c, option)
	}
	return option
}
