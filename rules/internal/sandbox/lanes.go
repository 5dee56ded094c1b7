package sandbox

import "go.starlark.net/starlark"

// longCall is the number of steps, and so about 2 MB, past which a call needs a
// lane. Hardly any but a runaway gets there.
const longCall = 500_000

// Lanes lets only a few long calls go on at once, so that a runaway's memory does
// not grow with the number of workers. It delays calls and changes no result. A
// call that holds a lane must not wait for another of the same Lanes.
type Lanes chan struct{}

// NewLanes returns lanes for the threads of one language to share.
func NewLanes() Lanes { return make(Lanes, 4) }

// Run refills the thread and runs code on it, in a lane if that takes long.
func (l Lanes) Run(thread *starlark.Thread, code func()) {
	held, check := false, thread.OnMaxSteps
	defer func() {
		if thread.OnMaxSteps = check; held {
			<-l
		}
	}()
	thread.OnMaxSteps = func(thread *starlark.Thread) {
		if !held && thread.Steps >= longCall {
			l <- struct{}{}
			held = true
		}
		check(thread)
	}
	Refill(thread)
	code()
}
