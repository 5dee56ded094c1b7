package best

import (
	"sync"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

const (
	// Workers take the steps of a batch a piece at a time, while one of them adds the findings
	// of the last batch to the graph, in order. Neither size depends on the workers.
	pieceSteps, batchPieces = 64, 64
	// listingShare is about the part of a search that listing takes.
	listingShare = 0.8
	// keptStates is the most choices that can be described.
	keptStates = 20_000
	// The limits allow so many bytes for each situation, of which its own entries take some.
	situationBytes, entryBytes = 72, 44
	largeBytes                 = 250 << 20
)

// A lister finds the situations of a game, breadth first.
type lister struct {
	*graph
	game     rules.Game
	limits   Limits
	crew     Crew
	steppers []*stepper
	codes    map[string]int32 // of the shapes

	waiting [][]rules.State // in batches
	// So many states have been queued, and so many added. Those up to deeper are depth steps away.
	queued, added, deeper, depth int

	work  rules.Budget
	bytes int // apart from the entries
}

// A batch is some states, and what their steps came to.
type batch struct {
	states []rules.State
	found  [batchPieces]findings
}

func (b *batch) pieces() []findings { return b.found[:(len(b.states)+pieceSteps-1)/pieceSteps] }

// list returns the graph of a game.
func list(game rules.Game, limits Limits, crew Crew) *graph {
	l := &lister{graph: &graph{states: map[int32]rules.State{}}, game: game, limits: limits, crew: crew, codes: map[string]int32{}}
	trial := l.stepper(0).trial
	l.number(stateKey(trial.Start()))
	l.queue(trial.Start())
	size := sizer{lister: l}
	for last, next := new(batch), new(batch); l.added < l.queued; last, next = next, last {
		if next.states = nil; len(l.waiting) > 0 {
			next.states, l.waiting[0], l.waiting = l.waiting[0], nil, l.waiting[1:]
		}
		l.explore(next, last)
		l.checkLimits()
		crew.Report(listingShare * size.judge())
	}
	offered := make([]bool, len(game.Without))
	for _, s := range l.steppers {
		for i := range offered {
			offered[i] = offered[i] || s.offered[i]
		}
	}
	if err := game.Without.Check(offered); err != nil {
		fault.Raise(err)
	}
	return l.graph
}

func (l *lister) stepper(worker int) *stepper {
	if worker == len(l.steppers) {
		s := &stepper{
			game: l.game, trial: l.game.New(), tally: rules.NewTally(l.game.Metrics, 0), shapes: l.codes,
			menus: map[rules.Name]*menu{}, offered: make([]bool, len(l.game.Without)),
		}
		s.aim, s.sign = l.game.Aim()
		l.steppers = append(l.steppers, s)
	}
	return l.steppers[worker]
}

func (l *lister) checkLimits() {
	const waitingBytes = 80
	bytes := l.bytes + entryBytes*l.count + waitingBytes*(l.queued-l.added)
	switch {
	case l.depth > l.limits.Depth:
		tooLarge("there seems to be no end to its situations; put a limit on each number that can grow for ever")
	case l.count > l.limits.Situations:
		l.tooMany()
	case bytes > situationBytes*l.limits.Situations:
		tooLarge("its situations, over %d of them, take too much memory", l.count)
	case l.work > l.limits.Listing:
		tooLarge("its situations, over %d of them, take too long to list", l.count)
	case bytes > largeBytes && l.crew.Large != nil:
		l.crew.Large()
		l.crew.Large = nil
	}
}

func (l *lister) tooMany() {
	tooLarge("it has more than the limit of %d situations", l.limits.Situations)
}

func (l *lister) queue(state rules.State) {
	if len(l.waiting) == 0 || len(l.waiting[len(l.waiting)-1]) == pieceSteps*batchPieces {
		l.waiting = append(l.waiting, nil)
	}
	last := &l.waiting[len(l.waiting)-1]
	*last = append(*last, state)
	l.queued++
}

// explore takes the steps of one batch, while it adds the one before to the graph.
func (l *lister) explore(next, last *batch) {
	var (
		found   = next.pieces()
		taken   atomic.Int32
		helpers sync.WaitGroup
	)
	work := func(s *stepper) {
		for piece := int(taken.Add(1)) - 1; piece < len(found); piece = int(taken.Add(1)) - 1 {
			from := next.states[piece*pieceSteps:]
			l.explorePiece(s, from[:min(len(from), pieceSteps)], &found[piece])
			if found[piece].err != nil {
				taken.Store(batchPieces) // the pieces before it have been taken
			}
		}
	}
	for worker := 1; worker < min(l.crew.Workers, len(found)); worker++ {
		s := l.stepper(worker)
		helpers.Go(func() { work(s) })
	}
	l.add(last)
	work(l.steppers[0])
	helpers.Wait()
	for piece := range found { // here, since the steppers read the shapes
		if found[piece].err != nil {
			fault.Raise(found[piece].err)
		}
		for i := range found[piece].list {
			if f := &found[piece].list[i]; f.newShape != nil {
				f.shape = l.addShape(f.code, f.newShape)
			}
		}
	}
}

func (l *lister) explorePiece(s *stepper, states []rules.State, found *findings) {
	*found = findings{list: found.list[:0], leads: found.leads[:0]}
	found.err = fault.CatchAll(func() {
		for _, state := range states {
			if s.step(state, found); found.work > l.limits.Listing/batchPieces {
				tooLarge("its situations take too long to list")
			}
		}
	})
}

// add adds the situations of a batch to the graph, and queues the new states that they lead to.
func (l *lister) add(b *batch) {
	for piece := range b.pieces() {
		found := &b.found[piece]
		l.work, l.midStep = l.work+found.work, l.midStep || found.midStep
		l.bytes += 4 * len(found.leads)
		l.index.fetch(found)
		leads := found.leads
		for _, f := range found.list {
			from, _ := l.number(f.key)
			edges := l.link(from, f.shape)
			for i := range edges {
				to := &leads[i]
				if edges[i] = to.number; to.number == unknown {
					var isNew bool
					if edges[i], isNew = l.number(to.key); isNew {
						l.queue(to.state)
					}
				}
			}
			leads = leads[len(edges):]
			if f.state != nil {
				l.finish(from, f.state)
			}
		}
	}
}

// finish counts a state whose step has been added.
func (l *lister) finish(i int32, state rules.State) {
	if len(l.states) < keptStates && (l.shapeOf(i).menu != nil || l.midStep) {
		l.states[i] = state
	}
	if l.added++; l.added >= l.deeper && l.added < l.queued {
		l.deeper, l.depth = l.queued, l.depth+1
	}
}

func (l *lister) addShape(code string, s *shape) int32 {
	n, known := l.codes[code]
	if !known {
		n = int32(len(l.shapes))
		l.codes[code], l.shapes = n, append(l.shapes, s)
		l.bytes += 200 + len(code) + len(s.chances)*(80+8*len(l.game.Metrics))
	}
	return n
}
