package yardstick

import (
	"bytes"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/learn"
	"github.com/spellcurve/spellcurve/scenarios/internal/adviser"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
	"github.com/spellcurve/spellcurve/sim"
)

// The purposes for which a stage rolls dice. Each has streams of its own, so
// that a house rule that changes one leaves the others' dice as they were.
const (
	beginning = iota
	advancing
	offering
	studying
	preparing                 // and the next, for the drained day
	casting   = preparing + 2 // and the next, for a learner's drained day
	resting   = casting + 2   // likewise
	ending    = resting + 2
	// Each further rested day has the purposes from preparing on, so much later.
	furtherDay = 8
)

// A player plays careers for one worker.
type player struct {
	*stage  // in play
	career  *Career
	purpose purpose
	stages  []stage
	usage   usage
	held    memory             // by its own planners
	pools   func(label string) // if set, is told of each pool of each day

	mind    adviser.Mind
	players map[*learn.Tactics]*learn.Player

	streams sim.Roller
	roller  rules.Roller // the same, converted once
	telling bool

	rested, drained planner.Day
	plan            *planner.Plan // the last used, in this stage
	key, nextKey    []byte        // its key, and room for another
	variety         variety
	tallied         []rules.Value
	casts           []int // the labels of the day's, so far
}

func (c *Career) newPlayer() (*player, error) { return c.newPlayerFor(playing) }

func (c *Career) newPlayerFor(why purpose) (p *player, err error) {
	var setups []*setup
	if unused := c.unused.Swap(nil); unused != nil {
		setups = *unused
	} else if setups, err = c.readAll(); err != nil {
		return nil, err
	}
	p = &player{career: c, purpose: why, players: map[*learn.Tactics]*learn.Player{}, usage: usage{stages: make([][]use, c.stages)}}
	return p, fault.Catch(func() { p.stages = p.newStages(setups) })
}

// Play plays one career.
func (p *player) Play(r sim.Roller, t *rules.Tally) {
	p.beginCareer(r)
	width := len(p.metrics)
	for i := range p.stages {
		p.enter(i)
		p.playCounted(t.Values[i*width:][:width])
	}
}

// playCounted plays a stage, and counts the memory that its planner takes for it.
func (p *player) playCounted(values []rules.Value) {
	own := p.planner
	plans, others := own.PlanBytes, own.Bytes
	p.playStage(values)
	p.countMemory(own, int64(own.PlanBytes-plans), int64(own.Bytes-others))
}

func (p *player) beginCareer(r sim.Roller) {
	p.streams, p.roller, p.telling, p.stage = r, r, r.Telling(), &p.stages[0]
	r.Seek(0, beginning, 0)
	p.Sheets.Weeks = 0
	if p.caster.Begin != nil {
		p.caster.Begin(p.roller)
	}
}

// advance brings the caster to the stage in play, and through its offers.
func (p *player) advance() {
	if p.telling {
		p.roller.Tell(rules.Heading+"Level %d", p.number)
	}
	p.streams.Seek(p.number, advancing, 0)
	if p.caster.Advance != nil {
		p.caster.Advance(p.roller, p.number)
	}
	p.study()
}

func (p *player) playStage(values []rules.Value) {
	p.advance()
	if p.Sheets.Barred = nil; p.skipped {
		p.passStage(values)
		return
	}

	day := &p.rested
	p.prepare(false, 0)
	p.begin(day)
	p.Sheets.Barred = p.plan.Barred
	values[burst], values[peak], values[topLevel] = rules.ValueOf(p.plan.Burst), rules.ValueOf(p.plan.Peak), count(p.plan.TopLevel)
	values[known], values[solvesNow], values[solvesTomorrow] = p.spellsKnown(day.Sizes)
	values[weeksStudied] = rules.NoValue
	if s := p.caster.Study; s != nil && s.Weeks != nil && (!s.Untimed || p.Sheets.Weeks > 0) {
		values[weeksStudied] = rules.ValueOf(p.Sheets.Weeks)
	}
	p.playRested(values)

	values[drainedDay] = rules.NoValue
	if p.prepare(true, 1); p.career.Detail == BothDays {
		values[drainedDay] = rules.ValueOf(p.playDrained())
	}
	if p.caster.AfterDay != nil {
		p.endDays(values[firstOwn:])
	}
	if p.career.Detail == ExpectedDay {
		omitRolled(values)
	}
}

// passStage stands for the days of a stage that has no values. They are played only
// where they leave a mark on the caster.
func (p *player) passStage(values []rules.Value) {
	p.prepare(false, 0)
	if p.caster.AfterDay != nil {
		p.begin(&p.rested)
		p.playRested(values)
	}
	p.prepare(true, 1)
	if p.caster.AfterDay != nil {
		p.endDays(values[firstOwn:])
	}
	for i := range values {
		values[i] = rules.NoValue
	}
}

// playRested plays the first rested day, which has begun.
func (p *player) playRested(values []rules.Value) {
	day, means, known := &p.rested, planner.Expected{}, false
	if p.career.Detail == ExpectedDay {
		means, known = p.plan.Expected()
	}
	if !known || p.caster.AfterDay != nil {
		p.playDay(day, 0)
		p.usage.endDay(p.number, p.plan, day.Left)
	}
	if !known {
		means = planner.Expected{Gained: day.Gained, Wins: float64(day.Wins)}
	}
	values[restedDay], values[misfires], values[wins] = rules.ValueOf(means.Gained), count(day.Misfires), rules.NoValue
	if p.planner.Schedule.HasFoes() {
		values[wins] = rules.ValueOf(means.Wins)
	}
	for i, total := range day.Tallies {
		values[firstOwn+i] = rules.ValueOf(total)
	}
}

// omitRolled takes the values from the metrics that only playing a day gives.
func omitRolled(values []rules.Value) {
	values[misfires] = rules.NoValue
	for i := firstOwn; i < len(values); i++ {
		values[i] = rules.NoValue
	}
}

func count(n int) rules.Value { return rules.Value(n) * rules.One }

// endDays follows the rested day with the system's rule for its end, and does the
// same for each further one. Those matter only through that rule.
func (p *player) endDays(own []rules.Value) {
	day := &p.rested
	p.tallied = append(p.tallied[:0], own...)
	for n := range p.days {
		if n > 0 {
			p.prepare(false, n*furtherDay)
			p.begin(day)
			p.playDay(day, n*furtherDay)
		}
		day.Labels = day.Labels[:0]
		for _, pool := range day.Plan().Pools {
			day.Labels = append(day.Labels, p.usage.name(&p.career.labels, pool.Label))
		}
		if p.telling {
			p.roller.Tell("After the rested day.")
		}
		copy(own, p.tallied)
		p.streams.Seek(p.number, ending+n*furtherDay, 0)
		p.caster.AfterDay(p.roller, &day.Day, own)
	}
}

// study meets the stage's offers.
func (p *player) study() {
	if p.caster.Reach == nil {
		return
	}
	reach := p.caster.Reach()
	if reach == 0 {
		return
	}
	p.streams.Seek(p.number, offering, 0)
	offers := p.roller.Roll("spells on offer", p.offers.Dice(p.number))
	for offer := 1; offer <= offers; offer++ {
		p.streams.Seek(p.number, offering, offer)
		level := p.roller.Roll("level of the offer", p.offerLevel.Dice(reach, offer, p.number))
		if level == 0 {
			continue
		}
		if p.telling {
			p.roller.Tell("Offer %d is a spell of level %d; the caster can use up to level %d.", offer, level, reach)
		}
		p.streams.Seek(p.number, studying, offer)
		p.Study(p.roller, p.caster.Study, level)
	}
}

// prepare has the caster get ready for a day, whose purposes are so much later
// than the first rested day's.
func (p *player) prepare(drained bool, later int) {
	if p.telling {
		p.tellDawn(drained, later/furtherDay)
	}
	p.streams.Seek(p.number, preparing+later, 0)
	p.nextKey = p.caster.Prepare(p.roller, drained, p.nextKey[:0])
}

// begin finds the plan for the caster's kit, and starts a day.
func (p *player) begin(day *planner.Day) {
	if p.plan == nil || !bytes.Equal(p.nextKey, p.key) {
		p.plan = p.planDay()
		p.key, p.nextKey = p.nextKey, p.key
	}
	if day.Begin(p.plan); p.telling {
		p.tellBuild(day)
	}
	if p.pools != nil {
		for _, pool := range p.plan.Pools {
			p.pools(p.career.labels.name(pool.Label))
		}
	}
}

// playDrained returns the power of the drained day. It meets the rested day's dice, so that the
// two differ only by what the caster lacks. A learner gains more from fresh ones.
func (p *player) playDrained() float64 {
	later := 0
	if p.mind.Learner != nil {
		later = 1
	} else if bytes.Equal(p.nextKey, p.key) && p.takesShortCuts() {
		return p.rested.Gained
	}
	p.beginDrained()
	p.playDay(&p.drained, later)
	return p.drained.Gained
}

// beginDrained starts the drained day, on the rested day's plan if that serves.
func (p *player) beginDrained() {
	if p.servesBothDays(p.plan) && p.takesShortCuts() {
		if missing, same := p.caster.Lacks(); same {
			p.drained.Begin(p.plan)
			p.drained.Left[0] -= missing
			return
		}
	}
	p.begin(&p.drained)
}

// servesBothDays reports whether a rested day's plan may be the drained day's too, with less in its pool.
func (p *player) servesBothDays(plan *planner.Plan) bool {
	return plan.AnyStart && p.caster.Lacks != nil && !p.Extended
}

func (p *player) takesShortCuts() bool { return !p.telling && !p.career.noShortCuts }

// playDay plays a day that has begun. One that makes no roll is played once for each plan.
func (p *player) playDay(day *planner.Day, later int) {
	plan := day.Plan()
	if p.mind.Learner != nil {
		p.rehearse(plan, later)
	}
	repeats := !p.servesBothDays(plan) && plan.Advice == nil && p.takesShortCuts()
	var casts []int
	if certain := plan.Certain; certain != nil && repeats {
		day.Gained, day.Wins, day.Rounds, casts = certain.Gained, certain.Wins, certain.Rounds, certain.Casts
		copy(day.Left, certain.Left)
	} else {
		rolled := p.rollDay(day, later)
		casts = p.casts
		if repeats && !rolled && !p.planner.Full {
			plan.Certain = &planner.CertainDay{
				Gained: day.Gained, Wins: day.Wins, Rounds: day.Rounds, Left: slices.Clone(day.Left), Casts: slices.Clone(casts),
			}
			p.planner.PlanBytes += 64 + 8*(len(day.Left)+len(casts))
		}
	}
	if later == 0 && day == &p.rested {
		for _, label := range casts {
			p.usage.of(p.number, label).chosen++
		}
	}
}

// rollDay plays a day cast by cast, and reports whether any of it could have gone otherwise.
func (p *player) rollDay(day *planner.Day, later int) (rolled bool) {
	story := story{player: p, day: day}
	p.casts = p.casts[:0]
	for o := day.Next(); o != nil; o = day.Next() {
		if p.telling {
			story.before(o)
		}
		if o.Cast == nil {
			p.streams.Seek(p.number, resting+later, day.Moment())
		} else {
			p.streams.Seek(p.number, casting+later, day.Moment())
			p.casts = append(p.casts, o.Label)
		}
		rolled = rolled || o.Cast == nil || o.Cast.Roll != nil || o.Cast.Resolve != nil
		if power, worked := day.Play(p.roller, o); p.telling {
			story.after(o, worked, power)
		}
	}
	if p.telling {
		story.end()
	}
	p.mind.EndDay(day)
	return rolled
}

// Drain hands over the counts from which [Uses] are made.
func (p *player) Drain(counts sim.Counts) { p.usage.drain(&p.career.labels, counts) }
