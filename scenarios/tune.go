package scenarios

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/balance"
	"github.com/spellcurve/spellcurve/scenarios/internal/search"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// searchDice turns a study's seed into that of the search. The winner is
	// confirmed on the study's own dice, so `check` repeats that verdict.
	searchDice = 0x7475_6e65
	// searchExactWork is the budget for a candidate's exact means while searching.
	searchExactWork = 1_000_000
	// searchBatch is how many candidates are played at once.
	searchBatch = 32
)

// Tune searches the study's free numbers for those that leave its checks the
// most room, and confirms them on dice that the search never saw.
func (l *Lab) Tune(ctx context.Context) (*result.Results, error) {
	s, m := l.suite()
	t := &tuner{Lab: l, suite: s, rule: l.houseRule(s, m)}
	before, err := l.play(ctx, m, t.requestsFor(nil))
	if err != nil {
		return nil, err
	}
	var trials int64
	for _, r := range s.requests {
		trials = max(trials, r.searchTrials())
	}
	found, err := search.Best(t.rule.sizes(), trials, l.runner.Seed, t.judge(ctx))
	if err != nil {
		return nil, err
	}
	r, err := t.confirm(ctx, found.Best)
	if err != nil {
		return nil, err
	}
	r.Tuning.Tried, r.Tuning.Exhaustive, r.Tuning.Before = found.Tried, found.Exhaustive, s.test(before)
	return r, nil
}

// searchTrials is the most that a candidate is given before it is confirmed.
func (r request) searchTrials() int64 {
	if r.precision == 0 {
		return r.trials
	}
	r.precision = 0
	return min(r.trials, r.defaultTrials())
}

type tuner struct {
	*Lab
	suite *suite
	rule  *houseRule
}

// requestsFor returns the suite's requests under a candidate, or without the
// house rule if the point is nil.
func (t *tuner) requestsFor(p search.Point) []request {
	requests := slices.Clone(t.suite.requests)
	for i := range requests {
		r := &requests[i]
		r.set = slices.Concat(r.set, t.rule.changes(t.rule.byRequest[i], p))
		r.optional = p != nil
	}
	return requests
}

// judge returns a judge that plays every candidate on the same dice. Runs that
// the numbers do not touch, such as a baseline, come from a cache.
func (t *tuner) judge(ctx context.Context) search.Judge {
	lab := *t.Lab
	lab.runner.Seed ^= searchDice
	lab.options.Cache = new(Cache)
	each := len(t.suite.requests)
	return func(points []search.Point, trials int64) (scores []search.Score, err error) {
		// The first batch is one candidate, which fills the cache for the others.
		for size := 1; len(points) > 0; points, size = points[size:], searchBatch {
			size = min(size, len(points))
			var requests []request
			for _, p := range points[:size] {
				for _, r := range t.requestsFor(p) {
					r.trials, r.precision, r.exact = min(r.searchTrials(), trials), 0, searchExactWork
					requests = append(requests, r)
				}
			}
			runs, err := lab.play(ctx, &mistakes{}, requests)
			if err != nil {
				return nil, err
			}
			for own := range slices.Chunk(runs, each) {
				scores = append(scores, scoreOf(t.suite.test(own)))
			}
		}
		return scores, nil
	}
}

// scoreOf scores a candidate by the room that its worst checked value has left.
func scoreOf(checks []result.Check) search.Score {
	s := search.Score{Mean: math.Inf(1), Low: math.Inf(1), High: math.Inf(1)}
	for i := range checks {
		c := &checks[i]
		if len(c.Points) == 0 {
			return search.Score{Mean: math.Inf(-1)}
		}
		for _, p := range c.Points {
			mean, low, high := balance.Room(c, p)
			s.Mean, s.Low, s.High = min(s.Mean, mean), min(s.Low, low), min(s.High, high)
			s.Tiebreak += mean / float64(len(c.Points))
		}
	}
	return s
}

// confirm tests the finalists in turn on the study's own dice, and returns the
// results of the first whose checks all hold, or else of the nearest miss.
func (t *tuner) confirm(ctx context.Context, finalists []search.Entry) (*result.Results, error) {
	var (
		candidates []result.Candidate
		best       = -1
		bestRuns   []result.Run
		point      search.Point
	)
	for _, f := range finalists {
		c := result.Candidate{Numbers: t.rule.numbersAt(f.Point), Verdict: balance.Verdict(f.Low, f.High), Margin: f.Mean}
		if best < 0 || candidates[best].Verdict != result.Held && c.Verdict != result.Failed {
			runs, err := t.play(ctx, &mistakes{}, t.requestsFor(f.Point))
			if err != nil {
				return nil, err
			}
			checks := t.suite.test(runs)
			if c.Margin, c.Verdict = scoreOf(checks).Mean, verdictOf(checks); math.IsInf(c.Margin, -1) {
				continue
			}
			if best < 0 || c.Verdict == result.Held || c.Margin > candidates[best].Margin {
				best, bestRuns, point = len(candidates), runs, f.Point
			}
		}
		candidates = append(candidates, c)
	}
	if best < 0 {
		return nil, t.unplayable(ctx)
	}
	tuning := &result.Tuning{Fits: candidates[best].Verdict == result.Held, Best: candidates[best]}
	tuning.RunnersUp = slices.Delete(candidates, best, best+1)
	return t.tuned(tuning, point, bestRuns)
}

func verdictOf(checks []result.Check) result.Verdict {
	verdict := result.Held
	for _, c := range checks {
		verdict = balance.Worst(verdict, c.Verdict)
	}
	return verdict
}

// tuned returns the results of a study that has had the winning rule pasted in.
func (t *tuner) tuned(tuning *result.Tuning, p search.Point, runs []result.Run) (r *result.Results, err error) {
	lab := *t.Lab
	lab.settings = changed(rules.Settings{Constants: t.rule.constantsAt(p)}, t.rule.settled(t.settings, p))
	for i, request := range t.suite.requests {
		runs[i].Set = describeChanges(request.set)
	}
	r = lab.checked(t.suite, runs)
	r.Tuning = tuning
	tuning.Paste, err = paste(t.rule.settled(t.settings, p))
	return r, err
}

// unplayable explains a search in which no candidate could be scored.
func (t *tuner) unplayable(ctx context.Context) error {
	_, err := t.play(ctx, &mistakes{}, t.suite.requests)
	return cmp.Or(err, errors.New("no choice of the numbers in \"vary\" gives every checked metric a value; `spellcurve check` shows which has none"))
}
