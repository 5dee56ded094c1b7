package planner

import (
	"cmp"
	"errors"
	"slices"
	"unsafe"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// An Adviser takes over the days that are too large to solve. The planner then only
// sketches a plan: what each cast comes to by itself.
type Adviser interface {
	// Loadout cuts down the sizes of a limited kit's pools, to what fits in its room.
	Loadout(kit rules.Kit, casts []*Appraisal, sizes []int)
	// Advise returns the advice for a plan, and about the bytes that it takes. It does not
	// keep the list of casts. Unless the plan is kept, the advice lasts only until the next.
	Advise(plan *Plan, casts []*Appraisal, kept bool) (advice Advice, bytes int)
	// Dice returns dice for appraising a rule that goes too many ways. They are always the same.
	Dice() rules.Roller
}

// Advice decides for the days of one plan.
type Advice interface {
	// Next returns the cast to make now, or nil to pass.
	Next(d *Day) *Option
	// Chooser returns a Roller that makes the choices in a cast or a rest.
	Chooser(r rules.Roller, d *Day, o *Option) rules.Roller
	// Guess returns a rough guess at what the day gains.
	Guess() float64
}

// FewCasts is the most casts that a kit may have for all of them to be appraised to the adviser.
const FewCasts = 12

// A spellSketch is what one spell comes to, with some pools at dawn.
type spellSketch struct {
	summary *Plan // of a kit that has no other
	casts   []*Appraisal
	all     int // before any was left out
}

// sketch sums a kit up, and returns its casts as they are at dawn, by pool and by cost.
func (p *Planner) sketch(plan *Plan, k *kit) []*Appraisal {
	casts, spare, sketches, all := p.appraisals[0][:0], p.appraisals[1], p.sketched[:0], 0
	dawn := k.code(nil, k.sizes, k.starts)
	for i, spell := range k.spells {
		key := code(int(dawn + spell.code))
		if p.sketches[key] == nil {
			p.sketches[key] = p.sketchSpell(k, i)
		}
		s := p.sketches[key]
		plan.include(s.summary, spell.pool)
		sketches, all = append(sketches, s), all+s.all
	}
	p.findBarred(plan, k)
	for _, s := range sketches {
		casts, spare = joined(spare[:0], casts, s.casts, all > FewCasts), casts
	}
	if k.Limited && demand(k.Pools, k.sizes) > k.Room {
		sizes := slices.Clone(k.sizes)
		p.Adviser.Loadout(k.Kit, casts, sizes)
		k.prepare(sizes)
	}
	bytes := p.Bytes
	plan.strategy = p.newStrategy(k, nil)
	plan.most, plan.policy, p.Bytes = nil, advised{}, bytes // it goes with the plan
	p.appraisals, p.sketched = [2][]*Appraisal{casts, spare}, sketches
	return slices.DeleteFunc(casts, func(a *Appraisal) bool { return a.Pool != rules.NoPool && max(a.Cost, 1) > k.sizes[a.Pool] })
}

func (p *Planner) sketchSpell(k *kit, spell int) *spellSketch {
	alone, options := *k, k.spells[spell].all.upTo(k.sizes)
	alone.spells = k.spells[spell:][:1]
	s := &spellSketch{summary: &Plan{Pools: make([]Pool, len(k.Pools))}, all: len(options)}
	p.summarise(s.summary, &alone)
	if pool := k.spells[spell].pool; pool == rules.NoPool {
		s.summary.Pools = nil
	} else {
		s.summary.Pools = []Pool{s.summary.Pools[pool]}
	}
	for _, o := range options {
		s.casts = append(s.casts, new(p.appraise(k, o)))
	}
	slices.SortStableFunc(s.casts, appraisalOrder)
	s.casts = joined(nil, s.casts, nil, s.all > FewCasts)
	together := make([]Appraisal, len(s.casts)) // in memory, since every kit with the spell reads them
	for i, a := range s.casts {
		together[i], s.casts[i] = *a, &together[i]
	}
	p.Bytes += 400 + len(s.casts)*int(16+unsafe.Sizeof(Appraisal{}))
	return s
}

// include adds the summary of a spell, which has only its own pool, to that of a kit.
func (plan *Plan) include(spell *Plan, pool int) {
	plan.Burst, plan.Peak, plan.TopLevel = max(plan.Burst, spell.Burst), max(plan.Peak, spell.Peak), max(plan.TopLevel, spell.TopLevel)
	for _, label := range spell.Offered {
		if !slices.Contains(plan.Offered, label) {
			plan.Offered = append(plan.Offered, label)
		}
	}
	for level, chance := range spell.Chances {
		if level == len(plan.Chances) {
			plan.Chances = append(plan.Chances, 0)
		}
		plan.Chances[level] = max(plan.Chances[level], chance)
	}
	for _, own := range spell.Pools {
		if least := &plan.Pools[pool].Least; own.Least > 0 {
			*least = min(own.Least, cmp.Or(*least, own.Least))
		}
	}
}

// advised is the policy of asking the adviser.
type advised struct{}

func (advised) next(d *Day) *Option { return d.plan.Advice.Next(d) }

// sampled stands in for the tree of a rule that goes too many ways. It is what came of some
// tries, with the first option of each choice or with the last, whichever did better.
func sampled(a Adviser, rule func(rules.Roller) outcome) *tree {
	const tries = 200
	var trees [2]tree
	for i := range trees {
		r := &steadfast{a.Dice(), i == 1}
		for range tries {
			trees[i].Ends = append(trees[i].Ends, solve.End[outcome]{Result: rule(r), Chance: 1.0 / tries})
		}
	}
	if trees[1].Value(netOfPrices) > trees[0].Value(netOfPrices) {
		return &trees[1]
	}
	return &trees[0]
}

// A steadfast Roller takes the first option of each choice, or the last. Now and then it
// takes the other, since either may be to go on for ever.
type steadfast struct {
	rules.Roller
	last bool
}

func (s *steadfast) Choose(c *rules.Choice) int {
	if s.last == s.AtLeast("", dice.D(20), 2) {
		return len(c.Options) - 1
	}
	return 0
}

// Allows reports whether a cast can be paid for, has time, and is not forbidden now.
func (d *Day) Allows(o *Option) bool {
	p := d.plan.planner
	if !o.affordable(d.Left) || !d.plan.fits(d.at.moment, o.rounds) {
		return false
	}
	return !o.looks || !p.Forbids || !forbids(p.tree(o, d.view()).tree)
}

// Need returns the power that must still land to win this fight, or 0.
func (d *Day) Need() float64 { return float64(max(d.at.need, 0)) / 1e9 }

// IsTooLarge reports whether an error is the planner's refusal of a kit past its limits.
func IsTooLarge(err error) bool { return errors.Is(err, errTooMany) || errors.Is(err, errTooManyWays) }
