package yardstick

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
)

const (
	// maxCacheBytes bounds the plans of one job. The first to be made are kept:
	// trials are independent, so those tend to be the commonest.
	// Variants leave less room, since each has working tables of its own.
	maxCacheBytes, maxSharedBytes = 16 << 20, 10 << 20
	cacheBuckets                  = 1 << 14
)

// memory counts the bytes that the careers of one job hold.
type memory struct {
	plans, planners atomic.Int64
	shared          bool
}

// A planCache holds plans by the keys of their kits. It takes no locks: each
// bucket is a list that only grows, at its head.
type planCache struct {
	held    *memory
	once    sync.Once
	seed    maphash.Seed
	buckets *[cacheBuckets]atomic.Pointer[cached]
}

type cached struct {
	key  string
	plan *planner.Plan
	next *cached
}

// open makes the cache ready for use.
func (c *planCache) open() {
	c.once.Do(func() { c.seed, c.buckets = maphash.MakeSeed(), new([cacheBuckets]atomic.Pointer[cached]) })
}

func (c *planCache) bucket(key []byte) *atomic.Pointer[cached] {
	return &c.buckets[maphash.Bytes(c.seed, key)%cacheBuckets]
}

// find returns the plan for a key, or nil.
func (c *planCache) find(key []byte) *planner.Plan {
	for e := c.bucket(key).Load(); e != nil; e = e.next {
		if e.key == string(key) {
			return e.plan
		}
	}
	return nil
}

// add keeps a plan if there is room. Two workers may add the same one.
func (c *planCache) add(key []byte, plan *planner.Plan) {
	size := int64(plan.Bytes + len(key) + int(unsafe.Sizeof(cached{})))
	if held := c.held.plans.Load() + size; held > maxCacheBytes || c.held.shared && held > maxSharedBytes {
		return
	}
	c.held.plans.Add(size)
	bucket, e := c.bucket(key), &cached{key: string(key), plan: plan}
	for e.next = bucket.Load(); !bucket.CompareAndSwap(e.next, e); {
		e.next = bucket.Load()
	}
}
