package main

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/spellcurve/spellcurve/reports"
)

const (
	// quietTime passes before a bar appears, so that quick jobs show none.
	quietTime = 400 * time.Millisecond
	barSteps  = 1000
)

// progress shows on a terminal that a job is under way. A job that tells how much
// is done gets a bar and the time left, and any other the time so far.
type progress struct {
	stderr io.Writer

	mu      sync.Mutex
	bars    *mpb.Progress // nil while nothing is drawn
	began   time.Time     // the batch in hand
	batches int           // that have ended
	done    float64
}

// withProgress does some work that prints nothing but notes.
func withProgress[T any](in *invocation, doing string, work func() (T, error)) (T, error) {
	in.progress = progress{stderr: in.cmd.ErrOrStderr(), began: time.Now()}
	if terminal(in.progress.stderr).Width > 0 {
		var drawing sync.WaitGroup
		defer drawing.Wait()
		ctx, stop := context.WithCancel(in.cmd.Context())
		defer stop()
		drawing.Go(func() { in.progress.draw(ctx, doing) })
	}
	return work()
}

// draw keeps a bar up to date until ctx ends, and then removes it.
func (p *progress) draw(ctx context.Context, doing string) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(quietTime):
	}
	bars := mpb.New(mpb.WithOutput(p.stderr), mpb.WithWidth(30))
	// The total is out of reach, so that the bar outlasts a batch.
	bar := bars.AddBar(barSteps+1,
		mpb.PrependDecorators(decor.Name(doing+" ")),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return p.status(time.Now()) })))
	for ctx.Err() == nil {
		p.mu.Lock()
		p.bars = bars
		done := p.done
		p.mu.Unlock()
		bar.SetCurrent(int64(done * barSteps))
		time.Sleep(20 * time.Millisecond)
	}
	bar.Abort(true)
	bars.Wait()
}

// status says how far the job has got.
func (p *progress) status(now time.Time) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := now.Sub(p.began)
	if p.done == 0 || p.done == 1 {
		return fmt.Sprint(taken.Round(time.Second), " so far")
	}
	const longest = 1000 * 24 * time.Hour // that is worth saying, and far from overflow
	left := time.Duration(min(float64(taken)*(1-p.done)/p.done, float64(longest)))
	text := fmt.Sprintf("%d%%, %v left", int(100*p.done), left.Round(time.Second))
	if p.batches > 0 {
		text += fmt.Sprint(" in round ", p.batches+1)
	}
	return text
}

// show takes the part of a batch that is done. A smaller part than before
// begins another batch.
func (p *progress) show(done float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if done < p.done {
		p.began = time.Now()
		p.batches++
	}
	p.done = done
}

// note prints a remark, above the bar if there is one.
func (p *progress) note(text string) {
	line := []byte("note: " + reports.Plain(text) + "\n")
	p.mu.Lock()
	bars := p.bars
	p.mu.Unlock()
	if bars == nil {
		_, _ = p.stderr.Write(line)
	} else {
		_, _ = bars.Write(line) // it fails only after Ctrl-C
	}
}
