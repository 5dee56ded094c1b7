// Package workbench answers the page on which designers tune rules by feel.
//
// It keeps nothing about a page, reads no disk and knows no network. Each request
// carries the user's whole [Work], which becomes a study that goes through
// packages scenarios and reports as a command's would. Package server carries
// requests over HTTP, and the static site carries them to a Web Worker.
package workbench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/scenarios"
)

// The limits on what a page may ask for. The command line has far wider ones.
const (
	MaxRequest = 32 << 20 // bytes
	MaxRunTime = 10 * time.Minute
	maxCareers = 1_000_000
	maxTrials  = 100_000_000
	maxCells   = 500 // of a sweep
)

// ErrTooLarge refuses a request past [MaxRequest].
var ErrTooLarge = fmt.Errorf("the work is larger than the limit of %d MB", MaxRequest>>20)

var errTooSlow = fmt.Errorf(
	"the run was stopped after %.0f minutes; ask for fewer, under Trials and seed",
	MaxRunTime.Minutes(),
)

// A Bench answers requests, any number at once. The zero value is ready to use.
type Bench struct {
	Workers int    // of each run; 0 for every core
	Version string // of the program
	// Pause, if set, is called often during a run. A program with one thread can
	// listen for a cancellation there.
	Pause func()
	// Helpers counts the other benches that play trials for this one, where there are no
	// threads. Delegate gives a request to the [Bench.Help] of any of them, and returns when
	// that has sent its last line or ctx has ended.
	Helpers  int
	Delegate func(ctx context.Context, request []byte, hear func(line []byte))

	// First estimates have a cache of their own, so that the many cases of a
	// whole comparison cannot push them out.
	estimates, cache scenarios.Cache
	// played is the [order.digest] of the last order to get its final numbers.
	played  atomic.Value
	learned atomic.Value                // the name of the last target to be played, if that was under good play
	found   atomic.Pointer[foundRanges] // of the last tuning
	helping atomic.Pointer[helping]
}

func (b *Bench) pause() {
	if b.Pause != nil {
		b.Pause()
	}
}

// A Request asks for the form and results of some work. With one of the other
// fields, it asks for a file, or for the work that a step leads to.
type Request struct {
	Work Work `json:"work"`

	// Download names a file of the report, or is "study" or "work".
	Download string `json:"download,omitempty"`
	Example  string `json:"example,omitempty"`
	// Script asks for a new script.
	Script  *NewScript   `json:"script,omitempty"`
	Variant *VariantStep `json:"variant,omitempty"`
	// Open holds files from the user's disk, by name.
	Open map[string][]byte `json:"open,omitempty"`
}

// A frame is one line of an answer. It has one group of fields.
type frame struct {
	Form *form `json:"form,omitempty"`

	Pass   pass     `json:"pass,omitempty"`
	HTML   string   `json:"html,omitempty"`
	Status string   `json:"status,omitempty"`
	Faint  bool     `json:"faint,omitempty"` // the unedited rules are drawn behind
	Lead   []string `json:"lead,omitempty"`  // the charts to show first, if there are such
	Notes  []string `json:"notes,omitempty"`
	Offer  *section `json:"offer,omitempty"`
	Advice *section `json:"advice,omitempty"` // of an example

	Progress float64   `json:"progress,omitempty"` // of the next results
	File     *download `json:"file,omitempty"`
	Step     *step     `json:"step,omitempty"`
	Problems []problem `json:"problems,omitempty"` // they end the answer
}

// Answer reads a [Request] as JSON, and sends each frame of the answer as a line
// of JSON, one at a time. Whatever goes wrong is told in the last frame.
func (b *Bench) Answer(ctx context.Context, request []byte, send func(line []byte)) {
	sendFrame := func(f frame) { send(jsonLine(f)) }
	defer func() {
		if bug := recover(); bug != nil {
			sendFrame(frame{Problems: []problem{{Text: fault.Bug(bug).Error()}}})
		}
	}()
	ctx, cancel := context.WithTimeoutCause(ctx, MaxRunTime, errTooSlow)
	defer cancel()
	var r Request
	if len(request) > MaxRequest {
		sendFrame(frame{Problems: []problem{{Text: ErrTooLarge.Error()}}})
	} else if err := json.Unmarshal(request, &r); err != nil {
		sendFrame(frame{Problems: []problem{{Text: "the work is damaged: " + err.Error()}}})
	} else if err := b.answer(ctx, r, sendFrame); err != nil {
		sendFrame(frame{Problems: r.Work.problems(cmp.Or(context.Cause(ctx), err))})
	}
}

func jsonLine[T frame | helpFrame](f T) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(f); err != nil {
		panic(err)
	}
	return line.Bytes()
}

func (b *Bench) answer(ctx context.Context, r Request, send func(frame)) error {
	if s, err := r.step(); !errors.Is(err, errNoStep) {
		if err == nil {
			send(frame{Step: &s})
		}
		return err
	}
	if r.Download != "" {
		file, err := b.download(ctx, r.Work, r.Download, send)
		if err == nil {
			send(frame{File: &file})
		}
		return err
	}
	v := r.Work.view()
	send(frame{Form: v.form()})
	return b.draw(ctx, v, send)
}
