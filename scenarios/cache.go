package scenarios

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
func (l *Lab) cacheKey(c *cell) string {
	if l.options.Cache == nil {
		return ""
	}
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %d %q %d %g %d %d %t", c.name(), c.system.digest, l.runner.Seed, l.runner.Engine, c.trials, c.precision, c.exact, c.cells(), c.restedOnly)
	for _, arm := range c.arms {
		fmt.Fprintf(h, "\narm")
		for _, knob := range l.knobsOf(c.target) {
			setting, ok := arm.Values[knob.FullName()]
			if !ok || setting.Value == knob.Default {
				continue
			}
			fmt.Fprintf(h, " %q %q %v", knob.FullName(), setting.Value, arm.Constants)
			if i := slices.IndexFunc(l.library.files, func(f namedFile) bool { return f.File == setting.File }); i >= 0 {
				fmt.Fprint(h, l.library.files[i].digest)
			}
		}
	}
	return string(h.Sum(nil))
}

// recall fills cases from the cache, and reports whether it could.
func (c *Cache) recall(key string, cases []result.Case) bool {
	if c == nil {
		return false
	}
	c.mu.Lock()
	kept, recent := c.recent[key]
	if !recent {
		kept = c.older[key]
	}
	c.mu.Unlock()
	for i, each := range kept {
		each.Variant, each.At = cases[i].Variant, cases[i].At
		cases[i] = each
	}
	if kept != nil && !recent {
		c.keep(key, kept)
	}
	return kept != nil
}

func (c *Cache) keep(key string, cases []result.Case) {
	const mostRows = 30_000
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent == nil || c.rows > mostRows {
		c.recent, c.older, c.rows = map[string][]result.Case{}, c.recent, 0
	}
	c.recent[key] = slices.Clone(cases)
	c.rows += 1 + len(cases)*len(cases[0].Rows)
}
