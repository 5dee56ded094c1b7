package sim

import (
	"iter"
	"math/bits"
)

// A counter counts words in the engine's inner loops, where a Go map would cost
// more than the trial. It is a hash table with open addressing.
type counter struct {
	slots []count
	shift uint // of a hash, down to an index
	used  int
}

type count struct {
	word uint64
	n    int64 // 0 in an empty slot
}

func newCounter() counter {
	return counter{slots: make([]count, 16), shift: 64 - 4}
}

// scatter hashes a word. A million times it is about 2^64 over the golden ratio,
// so the whole numbers that most metrics take rarely collide.
const scatter = 0xec637567d2e4a7a9

// find returns the slot that holds word, or the empty one where it belongs.
func (c *counter) find(word uint64) *count {
	for at := int(word * scatter >> (c.shift & 63)); ; at = (at + 1) & (len(c.slots) - 1) {
		if slot := &c.slots[at]; slot.word == word || slot.n == 0 {
			return slot
		}
	}
}

// insert fills an empty slot that find returned.
func (c *counter) insert(slot *count, word uint64, n int64) {
	*slot = count{word, n}
	// A sparse table keeps probes predictable; a large one must stay in cache.
	if c.used++; c.used*8 < len(c.slots) || len(c.slots) >= 1<<8 && c.used*3 < len(c.slots) {
		return
	}
	old := c.slots
	c.slots = make([]count, 2*len(old))
	c.shift = uint(bits.LeadingZeros64(uint64(len(c.slots) - 1)))
	for _, slot := range old {
		if slot.n != 0 {
			*c.find(slot.word) = slot
		}
	}
}

// addEach adds n to the count of every stride-th word.
func addEach[W ~int64 | ~uint64](c *counter, words []W, stride int, n int64) {
	slots, shift := c.slots, c.shift&63
	for i := 0; i < len(words); i += stride {
		word := uint64(words[i])
		slot := &slots[word*scatter>>shift]
		if slot.word != word || slot.n == 0 {
			if slot = c.find(word); slot.n == 0 {
				c.insert(slot, word, n)
				slots, shift = c.slots, c.shift&63
				continue
			}
		}
		slot.n += n
	}
}

// all yields each word with its count.
func (c *counter) all() iter.Seq2[uint64, int64] {
	return func(yield func(uint64, int64) bool) {
		for _, slot := range c.slots {
			if slot.n != 0 && !yield(slot.word, slot.n) {
				return
			}
		}
	}
}

func (c *counter) empty() {
	clear(c.slots)
	c.used = 0
}
