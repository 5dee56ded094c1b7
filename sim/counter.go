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

// find returns the slot that holds word, or the empty one where it belongs.
func (c *counter) find(word uint64) *count {
	for at := int((word ^ word>>29) * gamma >> (c.shift & 63)); ; at = (at + 1) & (len(c.slots) - 1) {
		if slot := &c.slots[at]; slot.word == word || slot.n == 0 {
			return slot
		}
	}
}

// insert fills an empty slot that find returned.
func (c *counter) insert(slot *count, word uint64, n int64) {
	*slot = count{word, n}
	// A sparse table keeps probes predictable; a large one must stay in cache.
	if c.used++; c.used*8 < len(c.slots) || len(c.slots) >= 1024 && c.used*2 < len(c.slots) {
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

// drain yields each word with its count, and leaves the counter empty.
func (c *counter) drain() iter.Seq2[uint64, int64] {
	return func(yield func(uint64, int64) bool) {
		for _, slot := range c.slots {
			if slot.n != 0 && !yield(slot.word, slot.n) {
				break
			}
		}
		clear(c.slots)
		c.used = 0
	}
}
