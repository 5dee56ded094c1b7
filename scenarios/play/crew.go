package play

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Crew is some copies of the program that share no memory, such as Web Workers.
// Each has a [Helper] for the same job. The results are those of playing alone.
type Crew struct {
	Size int
	// Play has any helper play a piece, and tells how much of it is done, from 0 to 1.
	// It is called from several goroutines at once.
	Play func(ctx context.Context, piece Piece, progress func(done float64)) (Played, error)
}

// A Piece is a share of the trials of one cell.
type Piece struct {
	Cell  int       `json:"cell"`
	Key   []byte    `json:"key"` // identifies all that the cell depends on
	Share sim.Share `json:"share"`
}

// Played is a piece's tally, on its way from a helper.
type Played struct {
	Tally      json.RawMessage `json:"tally"`
	Histograms []byte          `json:"histograms"`
}

// A Helper plays pieces of some runs for a [Crew].
type Helper struct {
	player Player
	cells  []cell
}

// Helper returns a helper for the runs.
func (p Player) Helper(runs []resolve.Run) *Helper {
	_, cells := layOut(runs)
	return &Helper{p, cells}
}

// Play plays one piece.
func (h *Helper) Play(ctx context.Context, piece Piece, progress func(done float64)) (played Played, err error) {
	if piece.Cell < 0 || piece.Cell >= len(h.cells) || h.player.cacheKey(h.cells[piece.Cell]) != string(piece.Key) {
		return Played{}, errors.New("the piece is of another job")
	}
	t, err := h.player.playPiece(ctx, h.cells[piece.Cell], piece.Share, progress)
	if err != nil {
		return Played{}, err
	}
	for i := range t.Cases {
		played.Histograms = t.Cases[i].Pack(played.Histograms)
	}
	played.Tally, err = json.Marshal(t)
	return played, err
}

func (p Player) playPiece(ctx context.Context, c cell, share sim.Share, progress func(float64)) (Tally, error) {
	p.Runner.Share, p.Runner.Progress = share, progress
	o, err := p.Runner.Play(ctx, c.job())
	if err != nil {
		return Tally{}, err
	}
	return c.tally(o), nil
}

func (played Played) tally() (t Tally, err error) {
	err = json.Unmarshal(played.Tally, &t)
	rest := played.Histograms
	for i := range t.Cases {
		rest = t.Cases[i].Unpack(rest)
	}
	return t, err
}

// A splitCell is a cell whose pieces are being played.
type splitCell struct {
	cell
	index  int
	weight float64 // estimates its work
	left   int     // pieces
	sum    *Tally
}

// split returns the cells that are not in the cache, the largest first. Each piece
// sets its rules up afresh, so only a large cell has more than one.
func (p Player) split(results []result.Run, cells []cell) (split []*splitCell, total float64) {
	const perStage, piecesPerHelper = 500, 4
	for i, c := range cells {
		if !p.recall(c, c.casesIn(results)) {
			weight := float64(c.trials) * float64(len(c.Cases)*max(1, perStage*c.Stages))
			split, total = append(split, &splitCell{cell: c, index: i, weight: weight}), total+weight
		}
	}
	for _, c := range split {
		pieces := max(1, math.Round(c.weight/total*piecesPerHelper*float64(p.Crew.Size)))
		c.left = int(min(int64(pieces), int64(p.Crew.Size), c.trials))
	}
	slices.SortStableFunc(split, func(a, b *splitCell) int { return cmp.Compare(b.weight, a.weight) })
	return split, total
}

// suitsCrew reports whether the runs have trials whose number is known beforehand.
func (p Player) suitsCrew(runs []resolve.Run) bool {
	toPrecision := slices.ContainsFunc(runs, func(run resolve.Run) bool { return run.Precision > 0 })
	return p.Crew != nil && p.Runner.Engine != sim.Exact && !toPrecision
}

// playByCrew is [Player.Play] with the trials left to the crew.
func (p Player) playByCrew(ctx context.Context, runs []resolve.Run) ([]result.Run, error) {
	results, cells := layOut(runs)
	split, total := p.split(results, cells)
	var (
		mu     sync.Mutex // guards done, the cells and the results
		done   float64
		failed = failures{}
	)
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(3 * p.Crew.Size) // so that no helper waits while a cell is summed up
	for _, c := range split {
		count, key := c.left, []byte(p.cacheKey(c.cell))
		for i := range count {
			var told float64
			progress := func(part float64) {
				mu.Lock()
				defer mu.Unlock()
				done, told = done+(part-told)*c.weight/float64(count), part
				if p.Runner.Progress != nil {
					p.Runner.Progress(min(1, done/total))
				}
			}
			group.Go(func() error {
				share := sim.Share{Index: i + 1, Count: count, Dealt: true}
				t, err := p.delegate(inner, c.cell, Piece{c.index, key, share}, progress)
				if err != nil {
					return err
				}
				progress(1)
				mu.Lock()
				defer mu.Unlock()
				if c.add(t) {
					Fill(results, []Tally{*c.sum})
					if failed[c.place] = c.sum.Failure; c.sum.Failure == nil {
						p.keep(c.cell, c.casesIn(results))
					}
					c.sum = nil
				}
				return nil
			})
		}
	}
	err := group.Wait()
	if err = cmp.Or(err, failed.err(runs)); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return results, nil
}

// add takes a piece's tally, and reports whether it was the last.
func (c *splitCell) add(t Tally) bool {
	if c.sum == nil {
		c.sum = &t
	} else {
		c.sum.Merge(t)
	}
	c.left--
	return c.left == 0
}

// delegate plays a piece itself if the helper fails. A fault in the rules then
// comes with its place, which a helper's words have lost.
func (p Player) delegate(ctx context.Context, c cell, piece Piece, progress func(float64)) (Tally, error) {
	if ctx.Err() != nil {
		return Tally{}, ctx.Err()
	}
	played, err := p.Crew.Play(ctx, piece, progress)
	if err != nil {
		return p.playPiece(ctx, c, piece.Share, progress)
	}
	return played.tally()
}
