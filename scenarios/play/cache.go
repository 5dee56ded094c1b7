package play

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/spellcurve/spellcurve/sim/result"
)

// A Cache keeps finished cases, so that a study that changes one system does not
// run the others again. It never changes a result. It is safe for concurrent
// use, and the zero value is empty.
type Cache struct {
	mu sync.Mutex
	// When recent is full it replaces older, so cases in use are never lost.
	recent, older map[string][]result.Case
	rows          int
}

// cacheKey identifies everything that a cell's cases depend on.
func (p Player) cacheKey(c cell) string {
	h, run := sha256.New(), c.run
	fmt.Fprintf(h, "%q %q %d %q %d %g %d %d %d", run.Name(), run.System.Digest, p.Runner.Seed, p.Runner.Engine, run.Trials, run.Precision, run.ExactWork, len(run.Cells), run.Detail)
	fmt.Fprint(h, run.KeyLevels, run.Usual, run.Price, run.Columns, run.Sources())
	for _, each := range c.Cases {
		fmt.Fprintf(h, "\ncase %q", run.System.Under(each.Settings).Digest)
		for _, knob := range run.KnobsUnder(each.Settings) {
			setting, ok := each.Settings.Values[knob.FullName()]
			if !ok || setting.Value == knob.Default {
				continue
			}
			fmt.Fprintf(h, " %q %q %v", knob.FullName(), setting.Value, each.Settings.Constants)
			if setting.File != nil {
				fmt.Fprint(h, sha256.Sum256(setting.File.Data))
			}
		}
	}
	return string(h.Sum(nil))
}

// recall fills a cell's cases from the cache, and reports whether it could.
func (p Player) recall(c cell, cases []result.Case) bool {
	if p.Cache == nil {
		return false
	}
	key := p.cacheKey(c)
	p.Cache.mu.Lock()
	kept, recent := p.Cache.recent[key]
	if !recent {
		kept = p.Cache.older[key]
	}
	p.Cache.mu.Unlock()
	for i, each := range kept {
		each.Variant, each.At = cases[i].Variant, cases[i].At
		cases[i] = each
	}
	if kept != nil && !recent {
		p.keep(c, kept)
	}
	return kept != nil
}

func (p Player) keep(finished cell, cases []result.Case) {
	// The default comparison has 50,000 rows, and the workbench draws one over another.
	const mostRows = 120_000
	c := p.Cache
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent == nil || c.rows > mostRows {
		c.recent, c.older, c.rows = map[string][]result.Case{}, c.recent, 0
	}
	c.recent[p.cacheKey(finished)] = slices.Clone(cases)
	c.rows += 1 + len(cases)*len(cases[0].Rows)
}
