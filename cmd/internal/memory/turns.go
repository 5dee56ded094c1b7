package memory

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// CollectInTurns is [PaceCollector] for a program with one thread, such as WebAssembly. It
// returns a function to call often, which collects all at once when that is due. Go's own
// collector would get no turn until it was overdue, and slow every write of a pointer meanwhile.
func CollectInTurns() (collectIfDue func()) {
	const (
		turnHeadroom = 2 * headroom
		// Go's own collector is left for work that takes no turns.
		slack = 2
	)
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	size := func() uint64 {
		metrics.Read(heap)
		return heap[0].Value.Uint64()
	}
	var due uint64
	collect := func() {
		runtime.GC()
		live := max(size(), leastHeap)
		growth := turnHeadroom + live/2
		due = live + growth
		debug.SetGCPercent(int(100 * slack * growth / live))
	}
	collect()
	return func() {
		if size() > due {
			collect()
		}
	}
}
