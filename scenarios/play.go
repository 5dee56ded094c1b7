package scenarios

import (
	"context"
	"slices"

	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// play plans the requests and plays them. It returns a run for each.
func (l *Lab) play(ctx context.Context, m *mistakes, requests []request) ([]result.Run, error) {
	p, err := l.plan(m, requests)
	if err != nil {
		return nil, err
	}
	return p.runs, l.fill(ctx, p)
}

// A look is one go at a cell. A cell that is run to a precision has several.
type look struct {
	*cell
	trials int64
	key    string // in the cache
}

// fill plays a plan's cells into its runs.
func (l *Lab) fill(ctx context.Context, p *plan) error {
	var looks []look
	for i := range p.cells {
		c := &p.cells[i]
		if key := l.cacheKey(c); !c.spoilt && !l.options.Cache.recall(key, p.cases(c)) {
			looks = append(looks, look{c, firstLook(c), key})
		}
	}
	for len(looks) > 0 {
		jobs := make([]sim.Job, len(looks))
		for i, look := range looks {
			jobs[i] = look.job(look.trials)
		}
		err := l.runner.Run(ctx, jobs, func(i int, o sim.Outcome) {
			look := &looks[i]
			cases := p.cases(look.cell)
			summarise(&p.runs[look.run], cases, look.trials, o)
			if look.trials = nextLook(look.cell, &p.runs[look.run], cases); look.trials == 0 {
				l.options.Cache.keep(look.key, cases)
			}
		})
		if err != nil {
			return err
		}
		looks = slices.DeleteFunc(looks, func(l look) bool { return l.trials == 0 })
	}
	return nil
}
