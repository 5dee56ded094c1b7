package sandbox

import "hash/maphash"

// An arena is where a thread makes values. While it is open it lends them memory
// that it takes back when it is next opened. Otherwise, and past its room, it takes
// from the heap.
type arena struct {
	objects pile[object]
	values  pile[Value]
}

// heap is an arena that is never opened.
var heap arena

type pile[T any] struct {
	room   []T
	used   int
	isOpen bool
}

func (p *pile[T]) take(n int) []T {
	if p.isOpen {
		if p.used += n; p.used <= len(p.room) {
			return p.room[p.used-n : p.used : p.used]
		}
	}
	return make([]T, n)
}

// open makes room for more than was last taken, up to a limit.
func (p *pile[T]) open(most int) {
	if p.used > len(p.room) && len(p.room) < most {
		p.room = make([]T, min(2*p.used, most))
	} else if p.used > 0 {
		clear(p.room[:min(p.used, len(p.room))])
	}
	p.used, p.isOpen = 0, true
}

// reopen takes back what was lent after so much was.
func (p *pile[T]) reopen(used int) {
	if used < min(p.used, len(p.room)) {
		clear(p.room[used:min(p.used, len(p.room))])
	}
	p.used, p.isOpen = used, true
}

func (a *arena) open() {
	a.objects.open(1 << 14) // 1 MB each
	a.values.open(1 << 16)
}

func (a *arena) close() { a.objects.isOpen, a.values.isOpen = false, false }

// holder returns a new value that keeps its items where they are.
func (a *arena) holder(k kind, items []Value) Value {
	o := &a.objects.take(1)[0]
	o.kind, o.items = k, items
	return Value{object: o}
}

// holding returns a new value with a copy of some items.
func (a *arena) holding(k kind, items ...Value) Value {
	own := a.values.take(len(items))
	copy(own, items)
	return a.holder(k, own)
}

// room returns some items with room for so many more.
func (a *arena) room(items []Value, more int) []Value {
	if len(items)+more <= cap(items) {
		return items
	}
	return append(a.values.take(max(len(items)+more, 4, 2*len(items)))[:0], items...)
}

var textSeed = maphash.MakeSeed()

func (a *arena) text(s string) Value {
	v := a.holder(kindText, nil)
	v.text, v.n = s, int64(maphash.String(textSeed, s))
	return v
}

// List returns a list with a copy of some items, which is the running code's to keep.
func (t *Thread) List(items []Value) Value { return t.holding(kindList, items...) }

// Ints returns a list of whole numbers, which is the running code's to keep.
func (t *Thread) Ints(numbers []int) Value {
	items := t.values.take(len(numbers))
	for i, n := range numbers {
		items[i] = Int(n)
	}
	return t.holder(kindList, items)
}
