package adviser

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/learn"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
)

// The names under which a day is noted.
const (
	poolNames rules.Name = 1 + iota
	levelName
	momentName
	endName
	needName
	worthName
	laterName
	costName
	leftName
	chanceName
	passName
)

// An offer is a cast that could be made now.
type offer struct {
	*cast
	end   int     // the moment at which it would be over
	later float64 // the guess at the rest of the day after it
}

// Next asks which cast to make.
func (a *advice) Next(d *planner.Day) *planner.Option {
	offers := a.shortlistOf(d, a.offers(d))
	if len(offers) == 0 {
		return nil
	}
	q := &a.question
	q.Begin(false)
	a.noteDay(&q.Facts, d)
	for _, o := range offers {
		q.Options.Flag(o.Name)
		q.Options.Number(worthName, 4*o.Worth/a.unit)
		if pool := o.Pool; pool != rules.NoPool {
			q.Options.Number(leftName, float64(d.Left[pool]-o.Cost))
		}
		if d.Need() > 0 {
			q.Options.Number(chanceName, 4*o.Chance)
			q.Options.Number(endName, 4*(o.Lands/max(o.Chance, 1e-9)-d.Need())/a.unit)
		}
		a.endOption(d, o.Name, o.end, o.Worth, o.later)
	}
	q.Options.Flag(passName)
	a.endOption(d, passName, d.Moment()+1, 0, a.restOfDay(d.Moment()+1, d.Left))
	if answer := a.answer(); answer < len(offers) {
		return offers[answer].Option
	}
	return nil
}

func (a *advice) endOption(d *planner.Day, name rules.Name, end int, worth, later float64) {
	q := &a.question
	q.Options.Flag(endName.With(uint64(end)))
	q.Options.Number(laterName, 2*later/a.unit)
	q.EndOption(learn.Option{Identity: name, Gained: a.gained(d), Guess: a.guessed(worth + later)})
}

// guessed returns a guess in units. Against foes, where only wins count, it is no use.
func (a *advice) guessed(power float64) float32 {
	if a.schedule.HasFoes() && (a.Learner != nil || a.Player != nil) {
		return 0
	}
	return float32(power / a.unit)
}

func (a *advice) noteDay(n *rules.Notes, d *planner.Day) {
	const mostPools = 40
	n.Number(levelName, float64(a.Level))
	n.Flag(momentName.With(uint64(d.Moment())))
	if a.schedule.HasFoes() {
		n.Number(needName, 4*d.Need()/a.unit)
	}
	for i, name := range a.names[:min(len(a.names), mostPools)] {
		if d.Sizes[i] > 0 {
			n.Number(name, float64(d.Left[i]))
		}
	}
}

// offers lists the casts that the day allows now.
func (a *advice) offers(d *planner.Day) []offer {
	type known struct {
		end int
		totals
	}
	var (
		room   [4]known
		ends   = room[:0]
		offers = a.offered[:0]
	)
	for i := range a.casts {
		c := &a.casts[i]
		if !d.Allows(c.Option) {
			continue
		}
		end, _ := a.schedule.After(d.Moment(), c.Rounds)
		at := 0
		for at < len(ends) && ends[at].end != end {
			at++
		}
		if at == len(ends) {
			ends = append(ends, known{end, a.totals(end, d.Left)})
		}
		offers = append(offers, offer{c, end, a.after(c, &ends[at].totals, end, d.Left)})
	}
	a.offered = offers
	return offers
}

// shortlistOf picks, from the offers of a kit with many casts, those that would be best if the
// rest of the day counted for more or for less than the guide says.
func (a *advice) shortlistOf(d *planner.Day, offers []offer) []*offer {
	list := a.shortlist[:0]
	add := func(score func(o *offer) float64) {
		best, highest := -1, 0.0
		for i := range offers {
			if s := score(&offers[i]); best < 0 || s > highest {
				best, highest = i, s
			}
		}
		if best >= 0 && !slices.Contains(list, &offers[best]) {
			list = append(list, &offers[best])
		}
	}
	for i := range offers {
		if len(a.casts) <= planner.FewCasts || offers[i].Harmless && len(list) < planner.FewCasts {
			list = append(list, &offers[i])
		}
	}
	if len(list) < len(offers) {
		for _, weight := range [...]float64{1, 0, 0.6, 0.85, 1.2} {
			add(func(o *offer) float64 { return o.Worth + weight*o.later })
		}
		for casts := 1; casts <= min(d.Rounds, 3) && d.Need() > 0; casts++ {
			add(func(o *offer) float64 { // the likeliest way to do its share of winning
				if o.Lands*float64(casts) < d.Need()*o.Chance || (o.end-d.Moment())*casts > d.Rounds {
					return 0
				}
				return o.Chance*d.Need() + o.later
			})
		}
	}
	a.shortlist = list
	return list
}

// A chooser is the Roller of a cast or a rest, which makes its choices.
type chooser struct {
	rules.Roller
	advice *advice
	day    *planner.Day
	option *planner.Option
}

// Chooser returns the Roller for a cast or a rest.
func (a *advice) Chooser(r rules.Roller, d *planner.Day, o *planner.Option) rules.Roller {
	if a.Learner != nil {
		a.witness.Roller, a.witness.Learner = r, a.Learner
		r = &a.witness
	}
	a.chooser = chooser{r, a, d, o}
	return &a.chooser
}

func (c *chooser) Spend(work int) { rules.Spend(c.Roller, work) }

func (c *chooser) Choose(choice *rules.Choice) int {
	a := c.advice
	if a.allowed = rules.Without(nil).Allowed(a.allowed[:0], choice, nil); len(a.allowed) == 1 {
		return 0
	}
	a.question.Pose(choice, a.allowed, c, learn.Aim{Sign: 1})
	option := a.answer()
	if c.Telling() && a.Player != nil {
		a.Player.Verdict(choice, a.allowed, option, a.unit).Tell(c.Roller, choice)
	}
	return option
}

// Observe notes the day in the middle of a rule. It counts the guess as gained, since that is
// the same for all the options.
func (c *chooser) Observe(n *rules.Notes, _ int) float64 {
	a, d := c.advice, c.day
	end, worth := d.Moment(), 0.0
	if c.option.Cast != nil {
		end, _ = a.schedule.After(end, c.option.Cast.Rounds)
		worth = a.casts[slices.IndexFunc(a.casts, func(own cast) bool { return own.Option == c.option })].Worth
		n.Number(worthName, 4*worth/a.unit)
	}
	later := a.restOfDay(end, d.Left)
	a.noteDay(n, d)
	n.Number(laterName, 2*later/a.unit)
	return a.gained(d) + float64(a.guessed(worth+later))
}

func (*chooser) Foresee(*rules.Notes, int, int) rules.Outlook { return rules.Outlook{} }
