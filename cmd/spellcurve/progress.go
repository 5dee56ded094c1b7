package main

import (
	"io"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

const (
	// quietTime passes before a bar appears, so that quick jobs show none.
	quietTime = 400 * time.Millisecond
	barSteps  = 10_000
)

// progress draws a bar with the time left, on a terminal only.
type progress struct {
	out   io.Writer // nil where nothing is drawn
	began time.Time // the whole command
	batch time.Time // the batch of trials in hand
	done  float64
	bars  *mpb.Progress
	bar   *mpb.Bar
}

func newProgress(stderr io.Writer) *progress {
	if terminal(stderr).Width == 0 {
		return &progress{}
	}
	return &progress{out: stderr, began: time.Now(), batch: time.Now()}
}

// show takes the part of a batch that is done. A smaller part than before
// begins another batch.
func (p *progress) show(done float64) {
	if p.out == nil {
		return
	}
	if done < p.done {
		p.batch = time.Now()
		if p.bar != nil {
			_ = p.bar.DecoratorAverageAdjust(p.batch) // only a finished bar refuses
		}
	}
	step := int64(done * barSteps)
	moved := step != int64(p.done*barSteps)
	if p.done = done; p.bar == nil && time.Since(p.began) > quietTime {
		p.bars = mpb.New(mpb.WithOutput(p.out), mpb.WithWidth(40))
		// The total is out of reach, so that the bar outlasts a batch.
		p.bar = p.bars.AddBar(barSteps+1,
			mpb.PrependDecorators(decor.Name("Playing "), decor.Percentage(decor.WC{W: 5})),
			mpb.AppendDecorators(decor.NewAverageETA(decor.ET_STYLE_GO, p.batch, nil), decor.Name(" left")))
		moved = true
	}
	if p.bar != nil && moved {
		p.bar.SetCurrent(step)
	}
}

// clear removes the bar.
func (p *progress) clear() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.bars.Wait()
		p.bar = nil
	}
}
