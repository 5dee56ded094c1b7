package sandbox

import (
	"cmp"
	"slices"

	"go.starlark.net/syntax"
)

// A sight is a set of things that the rest of a run can learn about a value, should that
// be a list. Dice that are collected in a list are seldom wanted in their order, so runs
// that differ only in what will never be seen are saved alike.
type sight uint8

const (
	seesSum   sight = 1 << iota
	seesItems       // but not their order
	seesAll
	seesAsCaller // it is returned, so whatever the caller sees
)

// functionSights says what some built-in functions see of a list that is their first argument.
var functionSights = map[string]sight{
	"sum": seesSum, "len": seesItems, "min": seesItems, "max": seesItems, "sorted": seesItems, "any": seesItems, "all": seesItems,
}

// sightOf returns what a call sees of one list, and where that list is. It reports false
// if it may see all of everything that it is given.
func (c *code) sightOf(site *call) (sees sight, list operand, ok bool) {
	switch {
	case site.spread != nil || site.dict != nil || slices.Contains(site.names, "key"):
	case site.name == "append":
		return 0, site.fn, true
	case site.name == "count", site.name == "sort":
		return seesItems, site.fn, true
	case site.name == "" && site.fn < 0 && len(site.args) > len(site.names):
		fn := c.constants[^site.fn]
		sees = functionSights[fn.text]
		// Of several lists, as in max(a, b), the order counts.
		return sees, site.args[0], sees != 0 && fn.kind == kindNative && (len(site.args)-len(site.names) == 1 || sees == seesSum)
	}
	return 0, 0, false
}

// ignoresOrder reports whether a call gives the same result in whatever order a
// comprehension, which is its argument, goes through its list.
func ignoresOrder(e *syntax.CallExpr) (*syntax.Comprehension, bool) {
	if len(e.Args) != 1 || functionSights[Callee(e)] == 0 {
		return nil, false
	}
	list, ok := e.Args[0].(*syntax.Comprehension)
	if !ok || list.Curly {
		return nil, false
	}
	// All but the first list is worked out for each item, and must roll and change nothing.
	for _, place := range Operands(list) {
		if place != &list.Clauses[0].(*syntax.ForClause).X && !OnlyCalls(*place, "min", "max", "abs", "floor", "ceil", "round", "len", "count") {
			return nil, false
		}
	}
	return list, true
}

// A glimpse is a list of which the rest of a run sees less than all.
type glimpse struct {
	list  *object
	sees  sight
	items []Value // its own, while it has plainer ones
}

// simplifyLists gives each list in the run's variables the plainest items that the rest
// of the run could not tell from its own, until [restoreLists].
func (t *Thread) simplifyLists() (glimpses []glimpse) {
	t.eachLive(true, func(v Value, sees sight) {
		if sees&seesAll != 0 || v.kind != kindList || v.isFixed() || len(v.items) == 0 {
			return
		}
		if !slices.ContainsFunc(glimpses, func(g glimpse) bool { return g.list == v.object }) {
			glimpses = append(glimpses, glimpse{v.object, 0, v.items})
		}
	})
	if len(glimpses) == 0 {
		return nil
	}
	// Any other way to reach such a list may see more of it.
	room := 5000 // values, which also ends a list that holds itself
	var reach func(v Value, sees sight)
	reach = func(v Value, sees sight) {
		if room--; room < 0 || !v.Given() || v.kind < kindList || v.frozen {
			return
		}
		if i := slices.IndexFunc(glimpses, func(g glimpse) bool { return g.list == v.object }); i >= 0 {
			glimpses[i].sees |= sees
		}
		for _, item := range v.items {
			reach(item, seesAll)
		}
	}
	t.eachLive(false, reach)
	for _, g := range glimpses {
		if room >= 0 && g.sees&seesAll == 0 {
			g.list.items = plainest(g.items, g.sees)
		}
	}
	return glimpses
}

func restoreLists(glimpses []glimpse) {
	for _, g := range glimpses {
		g.list.items = g.items
	}
}

// eachLive visits the values that the run will read, or only those that it may glance at.
func (t *Thread) eachLive(onlyGlanced bool, visit func(Value, sight)) {
	caller := seesAll
	for depth, f := range t.frames {
		pc, awaited := f.goesOn(depth < len(t.frames)-1)
		future, ok := f.future(pc)
		if !ok {
			return // and the run cannot be saved
		}
		registers := future.glanced
		if !onlyGlanced {
			visit(f.fn.Value(), seesAll)
			registers = future.live
		}
		for _, i := range registers {
			if i != awaited && f.values[i].Given() {
				visit(f.values[i], future.uses[i].sees.given(caller))
			}
		}
		if awaited >= 0 {
			caller = future.uses[awaited].sees.given(caller)
		}
	}
}

// given returns a sight, given what the caller sees of a result.
func (s sight) given(caller sight) sight {
	if s&seesAsCaller != 0 {
		return s&^seesAsCaller | caller
	}
	return s
}

// plainest returns some items as their sum, or in order. It gives the same for a list
// that was simplified on the way as for one that was not.
func plainest(items []Value, sees sight) []Value {
	if sees&seesItems == 0 {
		total := Int(0)
		for i := 0; i < len(items) && total.Given(); i++ {
			total = arithmetic(syntax.PLUS, total, items[i])
		}
		if total.Given() {
			return []Value{total}
		}
		return items
	}
	if !slices.IsSortedFunc(items, plainOrder) {
		items = slices.Clone(items)
		slices.SortStableFunc(items, plainOrder)
	}
	return items
}

func plainOrder(a, b Value) int {
	switch {
	case a.kind != b.kind || a.kind > kindText:
		return cmp.Compare(min(a.kind, kindBytes), min(b.kind, kindBytes))
	case a.kind == kindText:
		return cmp.Compare(a.text, b.text)
	}
	return cmp.Compare(a.n, b.n)
}
