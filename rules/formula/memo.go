package formula

// maxMemo is how many slots a memo grows to, before it starts afresh.
const maxMemo = 1 << 16

// memo remembers a result for each list of arguments, in an open-addressed
// table: several times faster than a Go map, and it allocates nothing on a hit.
type memo[A int | float64, R any] struct {
	slots []slot[R] // a power of two of them, at most half in use
	keys  []A       // the arguments of each slot in turn
	used  int
}

type slot[R any] struct {
	result R
	full   bool
}

// find returns the slot that holds args, or else the one that would.
func (m *memo[A, R]) find(args []A) (place int, found bool) {
	var hash uint64
	for _, arg := range args {
		hash = (hash + uint64(int64(arg*4096))) * 0x9E3779B97F4A7C15 //nolint:gosec // any bits will do
	}
	mask := len(m.slots) - 1
probing:
	for place = int(hash>>48) & mask; mask > 0 && m.slots[place].full; place = (place + 1) & mask {
		for i, arg := range args {
			if m.keys[place*len(args)+i] != arg {
				continue probing
			}
		}
		return place, true
	}
	return place, false
}

// add remembers a result for arguments that are not yet in the memo.
func (m *memo[A, R]) add(args []A, result R) R {
	if 2*m.used >= len(m.slots) {
		old, size := *m, min(max(16, 4*len(m.slots)), maxMemo)
		*m = memo[A, R]{slots: make([]slot[R], size), keys: make([]A, size*len(args))}
		for i, s := range old.slots {
			if s.full && size > len(old.slots) {
				m.put(old.keys[i*len(args):][:len(args)], s.result)
			}
		}
	}
	m.put(args, result)
	return result
}

func (m *memo[A, R]) put(args []A, result R) {
	place, _ := m.find(args)
	m.slots[place] = slot[R]{result, true}
	copy(m.keys[place*len(args):], args)
	m.used++
}
