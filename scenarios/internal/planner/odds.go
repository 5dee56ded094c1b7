package planner

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"unsafe"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// An outcome is one way that the rule of a cast or a rest can end.
type outcome struct {
	power     float64
	price     float64 // of its tallies
	changes   *[]rules.Change
	worked    bool
	out       bool
	forbidden bool
}

type tree = solve.Tree[outcome]

// works and lands are the aims of a cast that is made for its own sake.
func works(e *outcome) float64 {
	if e.worked {
		return 1
	}
	return 0
}

func lands(e *outcome) float64 { return e.power }

func netOfPrices(e *outcome) float64 { return e.power - e.price }

func forbids(t *tree) bool { return len(t.Ends) > 0 && t.Ends[0].Result.forbidden }

// odds holds a rule's trees. It is explored once for each set of values that it
// looks at, and not once for each state.
type odds struct {
	rule   func(rules.Roller, *rules.Day) (size float64, worked bool)
	where  fault.Place
	root   *lookups
	recent []*lookups // leaves, which states with equal trees share
}

// explored is a rule's tree, with what it comes to if its choices are made for
// their own sake.
type explored struct {
	*tree
	chance, lands, net float64 // the last, of prices
	ways               *ways   // only for an adviser
}

// lookups is the next thing that a rule looks at, or else its tree.
type lookups struct {
	*explored
	next  rules.Lookup
	small []*lookups // by the value found
	large map[int]*lookups
}

const smallValues = 128

func (l *lookups) after(value int) *lookups {
	if value < len(l.small) {
		return l.small[value]
	}
	return l.large[value]
}

func (l *lookups) put(value int, next *lookups) {
	if value < smallValues {
		l.small = append(l.small, make([]*lookups, max(0, value+1-len(l.small)))...)
		l.small[value] = next
		return
	}
	if l.large == nil {
		l.large = map[int]*lookups{}
	}
	l.large[value] = next
}

// A view is all that a rule can learn about the day as it begins.
type view struct {
	left, sizes []int
	rounds      int
	// read, if set, marks each pool whose amount a tree depended on, and measured
	// each whose size it did.
	read, measured []bool
}

func (v *view) find(l rules.Lookup) int {
	switch l.Of {
	case rules.PoolHolds:
		if v.read != nil {
			v.read[l.Pool] = true
		}
		return v.left[l.Pool]
	case rules.PoolSize:
		if v.measured != nil {
			v.measured[l.Pool] = true
		}
		return v.sizes[l.Pool]
	}
	return v.rounds
}

// mark makes a view note what is looked at.
func (v *view) mark(pools int) { v.read, v.measured = make([]bool, pools), make([]bool, pools) }

// looked reports whether a tree has depended on a pool in any way.
func (v *view) looked(pool int) bool { return v.read[pool] || v.measured[pool] }

// tree returns the tree of an option that is not simple.
func (p *Planner) tree(o *Option, v *view) *explored {
	for l := o.odds.root; l != nil; l = l.after(v.find(l.next)) {
		if l.explored != nil {
			return l.explored
		}
	}
	w := &watcher{option: o}
	t, err := p.explore(w, v)
	if err != nil {
		refuseRule(o, o.odds.where, err)
	}
	return p.remember(o, w.looked, v, t)
}

var errLooks = errors.New("the rule looks at the day")

// fixedTree returns the tree of a rule that never looks at the day, or nil.
func (p *Planner) fixedTree(o *Option) *explored {
	v := &view{left: make([]int, p.pools), sizes: make([]int, p.pools)}
	if o.pool != rules.NoPool {
		v.left[o.pool], v.sizes[o.pool] = o.need(), o.need()
	}
	t, err := p.explore(&watcher{option: o, blind: true}, v)
	if errors.Is(err, errLooks) {
		return nil
	} else if err != nil {
		refuseRule(o, o.odds.where, err)
	}
	return p.remember(o, nil, v, t)
}

var noTree = new(tree)

// remember files a tree under the values that were looked at.
func (p *Planner) remember(o *Option, looked []rules.Lookup, v *view, t *tree) *explored {
	const mostRecent, nodeBytes = 8, 80
	odds, leaf := o.odds, (*lookups)(nil)
	sumUp := func() *lookups {
		own := &explored{t, t.Value(works), t.Value(lands), t.Value(netOfPrices), nil}
		if p.Adviser != nil && o.Cast != nil {
			own.ways = waysOf(o, own)
			p.Bytes += int(unsafe.Sizeof(ways{}))
		}
		return &lookups{explored: own}
	}
	if p.Adviser != nil && len(looked) > 0 && !forbids(t) { // it needs only what the tree comes to
		leaf = sumUp()
		leaf.tree = noTree
		p.Bytes += nodeBytes + 32
	} else if i := slices.IndexFunc(odds.recent, func(l *lookups) bool { return equal(l.tree, t) }); i >= 0 {
		leaf = odds.recent[i]
	} else {
		leaf = sumUp()
		odds.recent = append(odds.recent[max(0, len(odds.recent)+1-mostRecent):], leaf)
		p.Bytes += nodeBytes + treeBytes(t)
	}
	if len(looked) == 0 {
		odds.root = leaf
		return leaf.explored
	}
	if odds.root == nil {
		odds.root = &lookups{next: looked[0]}
	}
	at := odds.root
	for _, next := range looked[1:] {
		value := v.find(at.next)
		if at.after(value) == nil {
			at.put(value, &lookups{next: next})
			p.Bytes += nodeBytes
		}
		at = at.after(value)
	}
	at.put(v.find(at.next), leaf)
	p.Bytes += 16
	return leaf.explored
}

func equal(a, b *tree) bool {
	return !a.Shares && !b.Shares && (a.Choice == nil) == (b.Choice == nil) && slices.Equal(a.Ends, b.Ends) &&
		slices.EqualFunc(a.Branches, b.Branches, func(x, y solve.Branch[outcome]) bool {
			return x.Answer == y.Answer && x.Chance == y.Chance && equal(x.Tree, y.Tree)
		})
}

func treeBytes(t *tree) (bytes int) {
	t.Each(func(t *tree) { bytes += 72 + 24*cap(t.Branches) + 40*cap(t.Ends) })
	return bytes
}

// explore plays a rule down every branch, from one state of the day. If those are
// many, it starts again and merges the branches that meet.
func (p *Planner) explore(w *watcher, v *view) (*tree, error) {
	w.day = rules.Day{Sizes: v.sizes, Left: make([]int, len(v.left)), Rounds: v.rounds, Tallies: make([]float64, len(p.Prices)), Watcher: w}
	d, forbidden := &w.day, false
	soFar := func() outcome {
		e := outcome{out: d.Out, changes: p.intern(w.changes)}
		for i, price := range p.Prices {
			e.price += price * d.Tallies[i]
		}
		return e
	}
	rule := func(r rules.Roller) outcome {
		copy(d.Left, v.left)
		clear(d.Tallies)
		d.Out, d.Forbidden, w.changes = false, false, w.changes[:0]
		size, worked := w.option.odds.rule(r, d)
		e := soFar()
		if forbidden = forbidden || d.Forbidden; worked {
			e.worked, e.power = true, p.powerOf(size)
		}
		return e
	}
	budget := rules.Budget(p.plainWork)
	t, err := solve.Explore(&budget, rule)
	work := p.plainWork - int(budget)
	if errors.Is(err, rules.ErrTooLarge) {
		budget = p.ruleWork()
		work += int(budget)
		t, err = solve.ExploreMerged(&budget, rule, func() string {
			e := soFar()
			return string(d.AppendCourse(binary.AppendUvarint(changesKey(nil, *e.changes), math.Float64bits(e.price))))
		})
		work -= int(budget)
	}
	if errors.Is(err, rules.ErrTooLarge) && p.Adviser != nil {
		t, err = sampled(p.Adviser, rule), nil
	}
	if err != nil {
		return nil, err
	}
	if work > p.plainWork {
		p.kit.largeRule = w.option
	}
	if p.spend(work*ruleStep, 0); forbidden {
		t = &tree{Ends: []solve.End[outcome]{{Result: outcome{forbidden: true, changes: p.intern(nil)}, Chance: 1}}}
	}
	return t, nil
}

// ruleWork returns the budget for the odds of one rule in one state.
func (p *Planner) ruleWork() rules.Budget {
	switch {
	case p.Adviser != nil:
		return rules.Budget(p.plainWork)
	case p.MostWork > 0:
		return rules.Budget(min(ruleWork, max(0, p.MostWork-p.Work)/ruleStep))
	}
	return ruleWork
}

// intern returns the one copy of a list of changes, so that equal outcomes merge.
func (p *Planner) intern(changes []rules.Change) *[]rules.Change {
	changes = slices.DeleteFunc(append(make([]rules.Change, 0, 8), changes...), func(c rules.Change) bool { return !c.Set && c.Amount == 0 })
	key := changesKey(make([]byte, 0, 32), changes)
	if p.changes[string(key)] == nil {
		p.changes[string(key)] = new(slices.Clone(changes))
		p.Bytes += 80 + 32*len(changes)
	}
	return p.changes[string(key)]
}

func changesKey(key []byte, changes []rules.Change) []byte {
	key = binary.AppendVarint(key, int64(len(changes)))
	for _, c := range changes {
		if key = append(binary.AppendVarint(binary.AppendVarint(key, int64(c.Pool)), int64(c.Amount)), 0); c.Set {
			key[len(key)-1] = 1
		}
	}
	return key
}

// A watcher notes what a rule looks at, and sums up what one run of it changes.
type watcher struct {
	option  *Option
	blind   bool // looking at anything is a fault
	day     rules.Day
	looked  []rules.Lookup // in any run, in the order first met
	changes []rules.Change
}

func (w *watcher) Read(l rules.Lookup) {
	if w.blind {
		fault.Raise(errLooks)
	}
	if !slices.Contains(w.looked, l) {
		w.looked = append(w.looked, l)
	}
	// What a pool holds after it has gained may have been cut to its size.
	if l.Of == rules.PoolHolds && slices.ContainsFunc(w.changes, func(c rules.Change) bool { return c.Pool == l.Pool && c.Amount > 0 }) {
		w.Read(rules.Lookup{Of: rules.PoolSize, Pool: l.Pool})
	}
}

// Change joins c to the pool's last change wherever that is the same in every
// state that looks alike to the rule.
func (w *watcher) Change(c rules.Change) {
	ofPool := func(earlier rules.Change) bool { return earlier.Pool == c.Pool }
	first, last := slices.IndexFunc(w.changes, ofPool), len(w.changes)-1
	for last >= 0 && !ofPool(w.changes[last]) {
		last--
	}
	// One that cannot have met a bound of the pool may be undone.
	exact := first >= 0 && first == last && !w.changes[last].Set &&
		c.Pool == w.option.pool && w.changes[last].Amount <= 0 && -w.changes[last].Amount <= w.option.need()
	if c.Set && slices.Contains(w.looked, rules.Lookup{Of: rules.PoolHolds, Pool: c.Pool}) && (first < 0 || exact) {
		c = rules.Change{Pool: c.Pool, Amount: c.Amount - w.day.Left[c.Pool]} // the same from more states
	}
	switch {
	case c.Set:
		w.changes = append(slices.DeleteFunc(w.changes, ofPool), c)
	case exact, last >= 0 && !w.changes[last].Set && (w.changes[last].Amount < 0) == (c.Amount < 0):
		w.changes[last].Amount += c.Amount
	default:
		w.changes = append(w.changes, c)
	}
}
