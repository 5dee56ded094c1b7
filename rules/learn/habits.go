package learn

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
)

// A Survey watches some trials of best or good play, and says how their choices were made.
type Survey struct {
	decisions rules.Decisions
	without   rules.Without
	seen      [][]sighting // by decision
	notes     rules.Notes
	trials    int
	choices   int
}

// A sighting is one choice: the facts that have words, and the option taken.
type sighting struct {
	facts  map[rules.Name]float32
	option int
}

// NewSurvey returns a survey of no trials yet.
func NewSurvey(game rules.Game) *Survey {
	return &Survey{decisions: rules.Decisions{Experiment: game.Experiment}, without: game.Without, notes: rules.Notes{Words: map[rules.Name][2]string{}}}
}

// Next counts a trial that is about to begin, unless it reports that there have been enough.
func (s *Survey) Next() bool {
	const mostTrials, mostChoices = 2000, 6000
	if s.trials == mostTrials || s.choices >= mostChoices {
		return false
	}
	s.trials++
	return true
}

// Watch takes in one choice.
func (s *Survey) Watch(o rules.Observer, c *rules.Choice, option int) {
	const mostSeen = 10_000
	allowed, words := s.without.Allowed(nil, c, nil), []string(nil)
	for _, each := range allowed {
		words = append(words, c.Option(each))
	}
	d, places := s.decisions.Offer(c.Label, c.Opponent, words)
	if d == len(s.seen) {
		s.seen = append(s.seen, nil)
	}
	taken := places[slices.Index(allowed, option)]
	s.decisions.List[d].Options[taken].Times++
	s.choices += 1 + len(allowed)/8 // since wording them is most of the work
	if len(allowed) == 1 || len(s.seen[d]) == mostSeen {
		return
	}
	s.notes.List = s.notes.List[:0]
	if o.Observe(&s.notes, 0); c.Scene != nil {
		c.Scene.NoteFacts(&s.notes)
	}
	facts := map[rules.Name]float32{}
	for _, n := range s.notes.List {
		if _, worded := s.notes.Words[n.Name]; worded {
			facts[n.Name] = n.Number
		}
	}
	s.seen[d] = append(s.seen[d], sighting{facts, taken})
}

// Decisions returns what was seen, with habits that sum it up.
func (s *Survey) Decisions() []rules.Decision {
	for d := range s.decisions.List {
		decision := &s.decisions.List[d]
		for i := range decision.Options {
			decision.Options[i].Times /= float64(s.trials)
		}
		if len(s.seen[d]) > 0 {
			finder := habitFinder{words: s.notes.Words, options: decision.Options, all: len(s.seen[d])}
			decision.Habits, _ = finder.habits(s.seen[d], nil)
		}
	}
	return s.decisions.List
}

// A habitFinder grows a small decision tree (Breiman and others, 1984).
type habitFinder struct {
	words   map[rules.Name][2]string
	options []rules.OptionUse
	all     int // sightings
}

// habits sums up the sightings in which some conditions hold, and says how many it gets right.
func (f *habitFinder) habits(seen []sighting, when []rules.Condition) (list []rules.Habit, right int) {
	const mostConditions, worthALine = 3, 0.02
	counts := make([]int, len(f.options))
	for _, s := range seen {
		counts[s.option]++
	}
	right = slices.Max(counts)
	list = []rules.Habit{{
		When: when, Option: f.options[slices.Index(counts, right)].Option,
		Share: float64(len(seen)) / float64(f.all), Followed: float64(right) / float64(len(seen)),
	}}
	if len(when) == mostConditions || right == len(seen) {
		return list, right
	}
	split, found := f.bestSplit(seen, counts)
	if !found {
		return list, right
	}
	var (
		parts     [2][]sighting
		finer     []rules.Habit
		moreRight int
	)
	for _, s := range seen {
		side := split.side(s)
		parts[side] = append(parts[side], s)
	}
	for side, part := range parts {
		habits, n := f.habits(part, append(slices.Clone(when), f.condition(split, side)))
		finer, moreRight = append(finer, habits...), moreRight+n
	}
	if float64(moreRight-right) < worthALine*float64(f.all*(len(finer)-1)) {
		return list, right
	}
	return finer, moreRight
}

// A split parts sightings by whether a flag is there, or a number is at most some limit.
type split struct {
	name  rules.Name
	flag  bool
	limit float32
}

// key returns the number by which a sighting is split, or NaN if it has none.
func (p split) key(s sighting) float32 {
	x, there := s.facts[p.name]
	switch {
	case p.flag && !there:
		return 1
	case !there:
		return float32(math.NaN())
	}
	return x
}

func (p split) side(s sighting) int {
	if p.key(s) <= p.limit {
		return 0
	}
	return 1
}

func (f *habitFinder) condition(p split, side int) rules.Condition {
	fact := rules.Fact{Name: f.words[p.name][0], Value: f.words[p.name][1]}
	if p.flag {
		return rules.Condition{Fact: fact, Test: [...]string{"is", "is not"}[side]}
	}
	fact.Value = strconv.FormatFloat(float64(p.limit), 'f', -1, 32)
	return rules.Condition{Fact: fact, Test: [...]string{"is at most", "is over"}[side]}
}

// bestSplit returns the split that leaves the options least mixed, by Gini's measure. Among
// equals it takes the fact with the shortest name.
func (f *habitFinder) bestSplit(seen []sighting, counts []int) (best split, found bool) {
	there := map[rules.Name]bool{}
	for _, s := range seen {
		for name := range s.facts {
			there[name] = true
		}
	}
	names := slices.SortedFunc(maps.Keys(there), func(a, b rules.Name) int {
		x, y := f.words[a], f.words[b]
		return cmp.Or(len(x[0])-len(y[0]), slices.Compare(x[:], y[:]))
	})
	type keyed struct {
		key    float32
		option int
	}
	sorted, purest := make([]keyed, len(seen)), 0.0
	for _, name := range names {
		p := split{name: name, flag: f.words[name][1] != ""}
		for i, s := range seen {
			sorted[i] = keyed{p.key(s), s.option}
		}
		slices.SortFunc(sorted, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
		if math.IsNaN(float64(sorted[0].key)) {
			continue
		}
		below, low, high := make([]int, len(counts)), 0, 0 // and the sums of the squares of the counts
		for _, n := range counts {
			high += n * n
		}
		for i, s := range sorted[:len(sorted)-1] {
			low, high = low+2*below[s.option]+1, high-2*(counts[s.option]-below[s.option])+1
			below[s.option]++
			purity := float64(low)/float64(i+1) + float64(high)/float64(len(sorted)-i-1)
			if s.key < sorted[i+1].key && purity > purest*(1+1e-9) {
				p.limit = s.key
				best, found, purest = p, true, purity
			}
		}
	}
	return best, found
}
