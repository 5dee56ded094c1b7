package learn

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// A Player plays by some tactics, for one goroutine.
type Player struct {
	*Tactics
	inputs       []feature
	shared, sums layer
	worths       []float64
	estimates    []remembered // by the hash of the notes

	// sinceRoll holds the latest answers that no roll has followed.
	sinceRoll []answer
	// A trial that comes back to a question with nothing gained may be going round for ever.
	asked, wandered int // up to this question, at random
	seen            rules.Name
	gained          float64
}

type answer struct {
	question rules.Name
	option   int
	gained   float64
}

type remembered struct {
	notes    rules.Name
	estimate float32
}

// Begin starts a trial.
func (p *Player) Begin() { p.asked, p.wandered, p.sinceRoll = 0, 0, p.sinceRoll[:0] }

// Choose returns the option that seems best. In a long trial that is getting nowhere, it
// now and then takes any, for ever longer.
func (p *Player) Choose(q *Question) int {
	const patience = 256
	hash := p.judge(q)
	option := p.bestUntried(q, hash)
	gained := q.options[option].Gained
	if !q.options[option].Chooses || len(p.sinceRoll) == patience {
		p.sinceRoll = p.sinceRoll[:0]
	} else {
		p.sinceRoll = append(p.sinceRoll, answer{hash, option, gained})
	}
	if p.asked++; p.asked&(p.asked-1) == 0 { // Brent's way to find a cycle
		p.seen, p.gained = hash, gained
	} else if p.asked > patience && hash == p.seen && (gained == p.gained || gained < p.gained != q.Opponent) {
		const lost = 1024 // questions, past which one step at random is not enough
		if p.asked > p.wandered {
			p.wandered = p.asked + p.asked/lost*(p.asked/lost)
		}
	}
	if p.asked <= p.wandered {
		return int(uint64(rules.Name(0).With(uint64(p.asked))>>32) % uint64(q.Len()))
	}
	return option
}

// bestUntried returns the best option but for those that have already led back to this question,
// with no roll and nothing gained. They would do so for ever.
func (p *Player) bestUntried(q *Question, hash rules.Name) int {
	worths, side := p.worths, 1.0
	if q.Opponent {
		side = -1
	}
	for _, a := range p.sinceRoll {
		if a.question == hash && a.option < q.Len() && side*q.options[a.option].Gained <= side*a.gained {
			worths = slices.Clone(worths)
			worths[a.option] = math.Inf(int(-side))
		}
	}
	return best(worths, q.Opponent)
}

// judge works out what each option is worth, and returns a hash of the question's notes.
func (p *Player) judge(q *Question) (all rules.Name) {
	const placeBits = 15
	if p.estimates == nil {
		p.estimates = make([]remembered, 1<<placeBits)
	}
	facts, summed := hashNotes(0, q.Facts.List), false
	p.worths = p.worths[:0]
	first := hashNotes(facts, q.notesOf(0)) >> (64 - placeBits) // side by side, for the processor's cache
	for i, o := range q.options {
		if o.Ends {
			p.worths = append(p.worths, o.Gained)
			continue
		}
		hash := hashNotes(facts, q.notesOf(i))
		r := &p.estimates[(int(first)+i)&(1<<placeBits-1)]
		if r.notes != hash || hash == 0 {
			if !summed {
				p.shared, p.inputs, summed = p.bias, p.encode(p.inputs[:0], q.Facts.List), true
				p.add(&p.shared, p.inputs)
			}
			p.sums, p.inputs = p.shared, p.encode(p.inputs[:0], q.notesOf(i))
			p.add(&p.sums, p.inputs)
			r.notes = hash
			r.estimate, _ = p.estimate(&p.sums)
		}
		p.worths, all = append(p.worths, o.Gained+float64(o.Guess+r.estimate)), all.With(uint64(hash))
	}
	return all
}

// Verdict says, for a trace, how the choice that was last posed with some of its options was
// made. Its worths are times some factor.
func (p *Player) Verdict(c *rules.Choice, allowed []int, taken int, factor float64) solve.Verdict {
	v := solve.Verdict{Option: taken, Learned: true}
	if len(allowed) > 1 {
		for range c.Options {
			v.Worths = append(v.Worths, math.NaN())
		}
		for i, option := range allowed {
			v.Worths[option] = factor * p.worths[i]
		}
	}
	return v
}
