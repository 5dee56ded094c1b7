//go:build js && wasm

// Command wasm answers the workbench's requests in a Web Worker. Its other half
// is worker.js.
package main

import (
	"context"
	"syscall/js"
	"time"

	"github.com/spellcurve/spellcurve/cmd/internal/memory"
	"github.com/spellcurve/spellcurve/cmd/internal/workbench"
)

// release is set by the linker.
var release = "devel"

// turnLength is how long a run goes on before the worker listens again.
const turnLength = 15 * time.Millisecond

// A worker needs no locks: WebAssembly has one thread, which changes goroutines
// only where one of them waits.
type worker struct {
	host         js.Value
	bench        workbench.Bench
	cancels      map[int]context.CancelFunc // of the runs under way, by number
	turnBegan    time.Time
	collectIfDue func()
	// answer is the bench's Answer, or in a helper its Help.
	answer func(ctx context.Context, request []byte, send func(line []byte))

	delegated int            // counts the requests to helpers
	inboxes   map[int]*inbox // of those that have not ended
}

// An inbox holds the lines that a helper has sent. An empty one is the last.
type inbox struct {
	lines  []string
	filled chan struct{}
}

func main() {
	w := &worker{host: js.Global().Get("host"), cancels: map[int]context.CancelFunc{}, inboxes: map[int]*inbox{}}
	w.collectIfDue = memory.CollectInTurns()
	w.bench = workbench.Bench{Workers: 1, Version: release, Pause: w.pause, Delegate: w.delegate}
	w.answer = w.bench.Help
	if helpers := w.host.Get("helpers"); !helpers.IsNull() {
		w.answer, w.bench.Helpers = w.bench.Answer, helpers.Int()
	}
	program := js.Global().Get("Object").New()
	program.Set("ask", js.FuncOf(func(_ js.Value, args []js.Value) any {
		w.ask(args[0].Int(), []byte(args[1].String()))
		return nil
	}))
	program.Set("cancel", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if cancel, running := w.cancels[args[0].Int()]; running {
			cancel()
		}
		return nil
	}))
	program.Set("hear", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if box := w.inboxes[args[0].Int()]; box != nil {
			box.lines = append(box.lines, args[1].String())
			select {
			case box.filled <- struct{}{}:
			default: // it has been told already
			}
		}
		return nil
	}))
	w.host.Call("ready", program)
	select {}
}

func (w *worker) ask(id int, request []byte) {
	ctx, cancel := context.WithCancel(context.Background())
	w.cancels[id] = cancel
	go func() {
		defer cancel()
		w.answer(ctx, request, func(line []byte) {
			w.host.Call("send", id, string(line))
			w.pause()
		})
		delete(w.cancels, id)
		w.host.Call("end", id)
	}()
}

// delegate has the page give a request to a helper.
func (w *worker) delegate(ctx context.Context, request []byte, hear func(line []byte)) {
	w.delegated++
	id, box := w.delegated, &inbox{filled: make(chan struct{}, 1)}
	w.inboxes[id] = box
	defer delete(w.inboxes, id)
	w.host.Call("delegate", id, string(request))
	for {
		select {
		case <-ctx.Done():
			w.host.Call("delegate", id)
			return
		case <-box.filled:
		}
		for len(box.lines) > 0 {
			line := box.lines[0]
			if box.lines = box.lines[1:]; line == "" {
				return
			}
			hear([]byte(line))
		}
	}
}

// pause lets the worker hear its messages, if its turn is up.
func (w *worker) pause() {
	if time.Since(w.turnBegan) < turnLength {
		return
	}
	w.collectIfDue()
	resumed := make(chan struct{})
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		close(resumed)
		return nil
	})
	defer resume.Release()
	w.host.Call("later", resume)
	<-resumed
	w.turnBegan = time.Now()
}
