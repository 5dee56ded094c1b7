package best

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

const (
	// Workers take steps a piece at a time, and their findings are added to the graph a
	// batch at a time, in order. Neither size depends on the workers.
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
	found    [batchPieces]findings

	later []rules.State // one step deeper than those in hand
	work  rules.Budget
	bytes int // apart from the entries
}

// list returns the graph of a game.
func list(game rules.Game, limits Limits, crew Crew) *graph {
	l := &lister{graph: &graph{states: map[int32]rules.State{}}, game: game, limits: limits, crew: crew, codes: map[string]int32{}}
	trial := l.stepper(0).trial
	l.number(stateKey(trial.Start()))
	l.later = append(l.later, trial.Start())
	size := sizer{lister: l}
	for depth, waiting := 0, []rules.State(nil); len(l.later) > 0; depth++ {
		if depth > limits.Depth {
			tooLarge("there seems to be no end to its situations; put a limit on each number that can grow for ever")
		}
		waiting, l.later = l.later, waiting[:0]
		for batch := range slices.Chunk(waiting, pieceSteps*batchPieces) {
			l.explore(batch)
			clear(batch)
			l.checkLimits()
			crew.Report(listingShare * size.judge())
		}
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
	bytes := l.bytes + entryBytes*l.count + waitingBytes*len(l.later)
	switch {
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

// explore takes the step from each of some states, and adds what they lead to.
func (l *lister) explore(states []rules.State) {
	var (
		found   = l.found[:(len(states)+pieceSteps-1)/pieceSteps]
		taken   atomic.Int32
		helpers sync.WaitGroup
	)
	work := func(s *stepper) {
		for piece := int(taken.Add(1)) - 1; piece < len(found); piece = int(taken.Add(1)) - 1 {
			from := states[piece*pieceSteps:]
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
	work(l.steppers[0])
	helpers.Wait()
	for piece := range found {
		l.add(&found[piece])
	}
	for _, state := range states {
		if len(l.states) == keptStates {
			break
		}
		if i := l.index.find(stateKey(state)); l.shapeOf(i).menu != nil || l.midStep {
			l.states[i] = state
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
		// In a loop of their own, the look-ups wait for memory together.
		for i := range found.leads {
			if to := &found.leads[i]; to.number == unknown {
				to.number = l.index.find(to.key)
			}
		}
	})
}

func (l *lister) add(found *findings) {
	if found.err != nil {
		fault.Raise(found.err)
	}
	l.work, l.midStep = l.work+found.work, l.midStep || found.midStep
	l.bytes += 4 * len(found.leads)
	leads := found.leads
	for _, f := range found.list {
		if f.newShape != nil {
			f.shape = l.addShape(f.code, f.newShape)
		}
		from, _ := l.number(f.key)
		edges := l.link(from, f.shape)
		for i := range edges {
			to := &leads[i]
			if edges[i] = to.number; to.number == unknown {
				var isNew bool
				if edges[i], isNew = l.number(to.key); isNew {
					l.later = append(l.later, to.state)
				}
			}
		}
		leads = leads[len(edges):]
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
