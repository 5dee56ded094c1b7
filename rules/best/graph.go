package best

import (
	"hash/maphash"

	"github.com/spellcurve/spellcurve/rules"
)

// ended stands for the end of a trial, in place of the number of a situation.
const ended = -1

// A graph holds every situation of a game, numbered from 0 in the order in which they
// were found, and where each can lead.
type graph struct {
	index  index
	nodes  [][]node  // in pages of pageSize, so that growing copies nothing
	edges  [][]int32 // in pages, none of which splits a node's
	count  int
	shapes []*shape
	// midStep says that some choice is not all of its step.
	midStep bool
	// states holds those of the first choices found, for describing them.
	states map[int32]rules.State
}

const (
	pageBits = 16
	pageSize = 1 << pageBits
)

type node struct {
	shape       int32
	page, first uint16 // of its edges
}

// A shape is all of a situation but where it leads. Many share one.
type shape struct {
	menu    *menu     // nil at a roll
	chances []float64 // of each outcome; 1 for an option
	worths  []float64 // what each adds to the aim, times the sign
	gains   []*gain   // nil for one that adds nothing
}

// A gain is what a step adds to the tally.
type gain struct {
	values []rules.Value
	beyond []float64 // see [rules.Tally.Beyond]; nil if it is all 0
	label  string
}

// A menu is a choice, with the options that are allowed.
type menu struct {
	rules.Choice
	identity rules.Name
	allowed  []int // the place of each among all
}

func (g *graph) size() int { return g.count }

func (g *graph) node(i int32) *node { return &g.nodes[i>>pageBits][i&(pageSize-1)] }

func (g *graph) shapeOf(i int32) *shape { return g.shapes[g.node(i).shape] }

func (g *graph) next(i int32) []int32 {
	n := g.node(i)
	return g.edges[n.page][n.first:][:len(g.shapes[n.shape].chances)]
}

func (g *graph) row(i int32) row {
	s := g.shapeOf(i)
	r := row{to: g.next(i), weights: s.chances, gains: s.worths}
	if s.menu != nil {
		if r.side = player; s.menu.Opponent {
			r.side = opponent
		}
	}
	return r
}

// number returns the number of a situation, and reports whether it is new.
func (g *graph) number(k key) (i int32, isNew bool) {
	if i, isNew = g.index.add(k, int32(g.count)); isNew {
		if g.count&(pageSize-1) == 0 {
			g.nodes = append(g.nodes, make([]node, 0, min(g.count, pageSize)))
		}
		last := &g.nodes[len(g.nodes)-1]
		*last = append(*last, node{})
		g.count++
	}
	return i, isNew
}

// link gives a situation its shape, and returns the room for its edges.
func (g *graph) link(i, shape int32) []int32 {
	n := len(g.shapes[shape].chances)
	if len(g.edges) == 0 || len(g.edges[len(g.edges)-1])+n >= pageSize {
		g.edges = append(g.edges, make([]int32, 0, min(len(g.edges), 1)*pageSize))
	}
	page := &g.edges[len(g.edges)-1]
	*g.node(i) = node{shape, uint16(len(g.edges) - 1), uint16(len(*page))}
	*page = append(*page, make([]int32, n)...)
	return (*page)[len(*page)-n:]
}

// A key is 96 bits of a situation's hash, which stand in for it. Among 24 million, two
// agree by accident less than once in 1e14 games. No result depends on the bits.
type key struct {
	high uint64
	low  uint32
}

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func keyOf[T comparable](of T) key {
	return key{maphash.Comparable(seeds[0], of), uint32(maphash.Comparable(seeds[1], of))}
}

func stateKey(s rules.State) key {
	if text, ok := s.(string); ok {
		return key{maphash.String(seeds[0], text), uint32(maphash.String(seeds[1], text))}
	}
	return keyOf(s)
}

// then returns the key of the point within a step that an answer leads to.
func (k key) then(answer int) key { return keyOf([3]uint64{k.high, uint64(k.low), uint64(answer)}) }

// An index numbers keys. It has parts that grow apart, so that growing takes little room.
type index struct {
	parts [16]struct {
		slots []slot
		used  int
	}
	fetched int32 // only so that the reads of fetch are made
}

type slot struct {
	high   uint64
	low    uint32
	number int32 // plus 1
}

// unknown is the number of a key that is not in the index.
const unknown = -2

func home(slots []slot, k key) int { return int(uint64(k.low) * uint64(len(slots)) >> 32) }

// seek returns the slot that holds a key, or the empty one where it would go.
func seek(slots []slot, k key) *slot {
	for at := home(slots, k); ; at++ {
		if at == len(slots) {
			at = 0
		}
		if s := &slots[at]; s.number == 0 || s.high == k.high && s.low == k.low {
			return s
		}
	}
}

func (x *index) find(k key) int32 {
	if slots := x.parts[k.high%16].slots; slots != nil {
		if s := seek(slots, k); s.number > 0 {
			return s.number - 1
		}
	}
	return unknown
}

// fetch brings the slots of some findings into the processor's cache. In a loop with no branches,
// the reads wait for memory together.
func (x *index) fetch(found *findings) {
	touch := func(k key) {
		if slots := x.parts[k.high%16].slots; slots != nil {
			x.fetched += slots[home(slots, k)].number
		}
	}
	for i := range found.list {
		touch(found.list[i].key)
	}
	for i := range found.leads {
		touch(found.leads[i].key)
	}
}

func (x *index) add(k key, next int32) (number int32, isNew bool) {
	part := &x.parts[k.high%16]
	if 4*part.used >= 3*len(part.slots) {
		const large = 1 << 19 // from which it grows by less
		larger := make([]slot, max(16, min(3*len(part.slots), large), len(part.slots)*3/2))
		for _, s := range part.slots {
			if s.number > 0 {
				*seek(larger, key{s.high, s.low}) = s
			}
		}
		part.slots = larger
	}
	s := seek(part.slots, k)
	if isNew = s.number == 0; isNew {
		*s = slot{k.high, k.low, next + 1}
		part.used++
	}
	return s.number - 1, isNew
}
