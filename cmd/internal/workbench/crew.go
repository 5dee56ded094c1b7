package workbench

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/play"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A job is what a helper needs to come to the same order as the bench that asks.
type job struct {
	Work Work `json:"work"`
	Take take `json:"take"`
}

// A helping is a job that a helper has planned.
type helping struct {
	job    []byte
	helper *play.Helper
}

// A helpFrame is one line of a helper's answer.
type helpFrame struct {
	Progress float64      `json:"progress,omitempty"`
	Played   *play.Played `json:"played,omitempty"`
}

// crew returns the helpers for an order, or nil if it is to be played here. A brief
// estimate is over before helpers could plan it, and each round of a tuning depends on
// the last.
func (b *Bench) crew(w Work, o order) *play.Crew {
	if b.Helpers == 0 || o.Brief || o.command == result.CommandTune || o.command == "" {
		return nil
	}
	first, _ := json.Marshal(job{w, o.take}) // these always encode
	return &play.Crew{
		Size: b.Helpers,
		Play: func(ctx context.Context, piece play.Piece, progress func(float64)) (play.Played, error) {
			second, _ := json.Marshal(piece)
			var last helpFrame
			b.Delegate(ctx, slices.Concat(first, []byte("\n"), second), func(line []byte) {
				if json.Unmarshal(line, &last) == nil && last.Played == nil {
					progress(last.Progress)
				}
			})
			if last.Played == nil {
				return play.Played{}, errors.New("the helper gave no answer")
			}
			return *last.Played, nil
		},
	}
}

// Help answers a request that another bench gave to its [Bench.Delegate]. If anything
// goes wrong it sends no tally, and the other bench plays the piece itself.
func (b *Bench) Help(ctx context.Context, request []byte, send func(line []byte)) {
	const progressEvery = 200 * time.Millisecond
	first, second, _ := bytes.Cut(request, []byte("\n"))
	var piece play.Piece
	helper, err := b.helper(first)
	if err != nil || json.Unmarshal(second, &piece) != nil {
		return
	}
	told := time.Now()
	played, err := helper.Play(ctx, piece, func(done float64) {
		b.pause()
		if time.Since(told) > progressEvery {
			told = time.Now()
			send(jsonLine(helpFrame{Progress: done}))
		}
	})
	if err == nil {
		send(jsonLine(helpFrame{Played: &played}))
	}
}

// helper plans a job, unless it is the one that was planned last.
func (b *Bench) helper(text []byte) (*play.Helper, error) {
	if last := b.helping.Load(); last != nil && bytes.Equal(last.job, text) {
		return last.helper, nil
	}
	var j job
	if err := json.Unmarshal(text, &j); err != nil {
		return nil, err
	}
	o, err := j.Work.view().order(j.Take)
	if err != nil {
		return nil, err
	}
	helper, err := o.helper(scenarios.Options{Workers: b.Workers, Read: j.Work.read})
	if err == nil {
		b.helping.Store(&helping{text, helper})
	}
	return helper, err
}
