// Package memory fits the program's use of memory to its work, and to the limits
// that clusters set.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap may grow by this much between collections.
const (
	headroom      = 28 << 20
	growthPercent = 20
)

// usualLimit is what the runtime keeps its memory under, unless more is in use.
const usualLimit = 150 << 20

// leastHeap is the runtime's own floor, which it scales by the percentage too.
const leastHeap = 4 << 20

// PaceCollector lets the heap grow by 28 MB plus 20% between collections, for
// the rest of the process. Go's own doubling collects hundreds of times while the
// heap is small, and wastes memory once it is large.
func PaceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	if os.Getenv("GOMEMLIMIT") == "" {
		// The percentage is a collection behind, and by itself gives no memory back.
		debug.SetMemoryLimit(max(usualLimit, int64(live[0].Value.Uint64())*4/3))
	}
	// The next collection frees this, and so calls again. It holds a pointer, since
	// tiny objects without one are freed in batches.
	runtime.AddCleanup(new(*byte), func(struct{}) { PaceCollector() }, struct{}{})
}

func percentFor(liveBytes uint64) int {
	return growthPercent + int(100*headroom/max(liveBytes, leastHeap))
}
