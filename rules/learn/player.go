package learn

import (
	"math"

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

	// A trial that comes back to a question with nothing gained may be going round for ever.
	asked  int
	seen   rules.Name
	gained float64
}

type remembered struct {
	notes    rules.Name
	estimate float32
}

// Begin starts a trial.
func (p *Player) Begin() { p.asked = 0 }

// Choose returns the option that seems best. In a long trial that is getting nowhere, it
// now and then takes another.
func (p *Player) Choose(q *Question) int {
	const patience = 256
	hash := p.judge(q)
	option := best(p.worths, q.Opponent)
	gained := q.options[option].Gained
	if p.asked++; p.asked&(p.asked-1) == 0 { // Brent's way to find a cycle
		p.seen, p.gained = hash, gained
	} else if p.asked > patience && hash == p.seen && (gained == p.gained || gained < p.gained != q.Opponent) {
		return int(uint64(rules.Name(0).With(uint64(p.asked))>>32) % uint64(q.Len()))
	}
	return option
}

// judge works out what each option is worth, and returns a hash of the question's notes.
func (p *Player) judge(q *Question) (all rules.Name) {
	const placeBits = 15
	if p.estimates == nil {
		p.estimates = make([]remembered, 1<<placeBits)
	}
	facts, summed := hashNotes(0, q.Facts.List), false
	p.worths = p.worths[:0]
	for i, o := range q.options {
		if o.Ends {
			p.worths = append(p.worths, o.Gained)
			continue
		}
		hash := hashNotes(facts, q.notesOf(i))
		r := &p.estimates[hash>>(64-placeBits)]
		if r.notes != hash || hash == 0 {
			if !summed {
				p.shared, p.inputs, summed = layer{}, p.encode(p.inputs[:0], q.Facts.List), true
				p.add(&p.shared, p.inputs)
			}
			p.sums, p.inputs = p.shared, p.encode(p.inputs[:0], q.notesOf(i))
			p.add(&p.sums, p.inputs)
			*r = remembered{hash, p.estimate(&p.sums)}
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
