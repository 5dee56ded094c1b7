package best

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// A stepper takes steps down every branch, for one goroutine. Of the graph it reads only the shapes.
type stepper struct {
	solve.Explorer
	game   rules.Game
	trial  rules.Trial
	tally  *rules.Tally
	aim    int
	sign   float64
	shapes map[string]int32 // the graph's

	menus   map[rules.Name]*menu
	offered []bool // of the names that are left out
	// met holds the menus of this branch, of which so many have been passed.
	met    []*menu
	passed int

	// These are of the step in hand.
	from, to rules.State
	done     bool
	budget   rules.Budget
	branches []branch
	turns    []turn
	values   []rules.Value
	outcomes []outcome
	code     []byte
}

// A branch is one way that a step can go.
type branch struct {
	turns []turn
	gain  gain // without values, if it adds nothing
	state rules.State
	key   key // of the state, unless the trial ended
	ended bool
}

type turn struct {
	answer int
	chance float64
	menu   *menu // nil at a roll
}

// An outcome is one edge of a situation, before that is given a shape.
type outcome struct {
	chance float64
	gain   *gain
	lead   lead
}

// A lead is where an edge goes.
type lead struct {
	key    key
	number int32       // or ended, or unknown
	state  rules.State // nil for a point within the same step
}

// A finding is a situation that has been explored. Its leads follow those of the last.
type finding struct {
	key   key
	state rules.State // nil for a point within a step
	shape int32
	// If the shape is not yet the graph's, these are set.
	newShape *shape
	code     string
}

// findings are what some steps came to.
type findings struct {
	list    []finding
	leads   []lead
	work    rules.Budget
	midStep bool
	err     error
}

// Choose takes each option that is allowed in turn.
func (s *stepper) Choose(c *rules.Choice) int {
	if s.aim < 0 {
		fault.Raise(rules.ErrNoAim)
	}
	if s.Fresh() {
		s.met = append(s.met[:s.passed], s.menuOf(c))
	}
	m := s.met[s.passed]
	s.passed++
	return m.allowed[s.Explorer.Choose(&m.Choice)]
}

func (s *stepper) menuOf(c *rules.Choice) *menu {
	identity := c.Name()
	for i := range c.Options {
		identity = identity.With(uint64(c.Identity(i)))
	}
	m := s.menus[identity]
	if m == nil {
		const most = 10_000
		if len(s.menus) >= most {
			clear(s.menus)
		}
		m = &menu{Choice: rules.Choice{Label: c.Label, Opponent: c.Opponent}, identity: identity}
		m.allowed = s.game.Without.Allowed(nil, c, s.offered)
		for _, option := range m.allowed {
			m.Options = append(m.Options, c.Option(option))
		}
		s.menus[identity] = m
	}
	return m
}

// step explores the step from a state, and adds its situations to the findings.
func (s *stepper) step(from rules.State, found *findings) {
	const stepWork = 20_000_000
	s.from, s.budget = from, stepWork
	s.branches, s.turns, s.values = s.branches[:0], s.turns[:0], s.values[:0]
	err := s.Branches(&s.budget, s.play, s.note)
	if errors.Is(err, rules.ErrTooLarge) {
		tooLarge("one of its steps can go too many ways")
	} else if err != nil {
		fault.Raise(err)
	}
	found.work += stepWork - s.budget
	s.situation(stateKey(from), s.branches, 0, found)
	found.list[len(found.list)-1].state = from
}

func (s *stepper) play() {
	if s.tally.Reset(); s.tally.Beyond == nil {
		s.tally.Beyond = make([]float64, len(s.game.Metrics))
	}
	s.passed = 0
	if s.to, s.done = s.trial.Step(s, s.from, s.tally); s.done {
		s.trial.Finish(s, s.to, s.tally)
		if s.aim >= 0 && s.tally.Values[s.aim] == rules.NoValue && !rules.IsForbidden(s.to) {
			s.game.RefuseNoValue()
		}
	}
}

func (s *stepper) note(trail []solve.Turn) {
	b, first, choices := branch{ended: s.done, gain: gain{label: s.tally.Label}}, len(s.turns), 0
	for _, t := range trail {
		own := turn{answer: t.Answer, chance: t.Chance}
		if t.Choice != nil {
			own.menu = s.met[choices]
			choices++
		}
		s.turns = append(s.turns, own)
	}
	b.turns = s.turns[first:]
	if slices.ContainsFunc(s.tally.Beyond, func(x float64) bool { return x != 0 }) {
		b.gain.beyond = slices.Clone(s.tally.Beyond)
	}
	if b.gain.label != "" || b.gain.beyond != nil || slices.ContainsFunc(s.tally.Values, func(v rules.Value) bool { return v != 0 }) {
		s.values = append(s.values, s.tally.Values...)
		b.gain.values = s.values[len(s.values)-len(s.tally.Values):]
	}
	if !s.done {
		b.state, b.key = s.to, stateKey(s.to)
	}
	s.branches = append(s.branches, b)
}

// situation adds the point that some branches share after so many turns, and the points
// within the step that follow it. It is a choice, or all the rolls up to the next one.
func (s *stepper) situation(at key, branches []branch, depth int, found *findings) {
	var m *menu
	if turns := branches[0].turns; depth < len(turns) {
		m = turns[depth].menu
	}
	first := len(s.outcomes)
	for len(branches) > 0 {
		b := &branches[0]
		end, chance := depth, 1.0
		for m == nil && end < len(b.turns) && b.turns[end].menu == nil {
			chance *= b.turns[end].chance
			end++
		}
		if m != nil {
			end++
		}
		o, alike := outcome{chance: chance}, 1
		if end == len(b.turns) {
			o.lead, o.gain = b.lead(), b.gained()
		} else {
			for alike < len(branches) && sameAnswers(b.turns[depth:end], branches[alike].turns[depth:]) {
				alike++
			}
			o.lead = lead{key: at, number: unknown}
			for _, t := range b.turns[depth:end] {
				o.lead.key = o.lead.key.then(t.answer)
			}
			found.midStep = true
			s.situation(o.lead.key, branches[:alike], end, found)
		}
		if last := len(s.outcomes) - 1; m == nil && last >= first && s.outcomes[last].same(&o) {
			s.outcomes[last].chance += chance
		} else {
			s.outcomes = append(s.outcomes, o)
		}
		branches = branches[alike:]
	}
	s.add(at, m, s.outcomes[first:], found)
	s.outcomes = s.outcomes[:first]
}

func (b *branch) lead() lead {
	if b.ended {
		return lead{number: ended}
	}
	return lead{b.key, unknown, b.state}
}

func (b *branch) gained() *gain {
	if b.gain.values == nil {
		return nil
	}
	return &b.gain
}

func sameAnswers(turns, others []turn) bool {
	return len(others) >= len(turns) && slices.EqualFunc(turns, others[:len(turns)], func(a, b turn) bool { return a.answer == b.answer })
}

func (o *outcome) same(other *outcome) bool {
	a, b := o.gain, other.gain
	return o.lead.key == other.lead.key && (a == b || a != nil && b != nil && a.equal(b))
}

func (g *gain) equal(other *gain) bool {
	return g.label == other.label && slices.Equal(g.values, other.values) && slices.Equal(g.beyond, other.beyond)
}

// add adds a situation with some outcomes to the findings.
func (s *stepper) add(at key, m *menu, outcomes []outcome, found *findings) {
	if len(outcomes) >= pageSize {
		tooLarge("one of its steps can go too many ways")
	}
	code := s.code[:0]
	if m == nil {
		code = append(code, 0)
	} else {
		code = binary.LittleEndian.AppendUint64(append(code, 1), uint64(m.identity))
	}
	for i := range outcomes {
		o := &outcomes[i]
		found.leads = append(found.leads, o.lead)
		if m == nil {
			code = binary.LittleEndian.AppendUint64(code, math.Float64bits(o.chance))
		}
		if o.gain == nil {
			code = append(code, 0)
			continue
		}
		code = append(binary.AppendUvarint(code, uint64(1+len(o.gain.label))), o.gain.label...)
		for _, value := range o.gain.values {
			code = binary.AppendVarint(code, int64(value))
		}
		code = append(code, byte(len(o.gain.beyond)))
		for _, x := range o.gain.beyond {
			code = binary.LittleEndian.AppendUint64(code, math.Float64bits(x))
		}
	}
	s.code = code
	f, known := finding{key: at}, false
	if f.shape, known = s.shapes[string(code)]; !known {
		f.newShape, f.code = s.newShape(m, outcomes), string(code)
	}
	found.list = append(found.list, f)
}

func (s *stepper) newShape(m *menu, outcomes []outcome) *shape {
	n := len(outcomes)
	made := &shape{m, make([]float64, n), make([]float64, n), make([]*gain, n)}
	for i, o := range outcomes {
		if made.chances[i] = o.chance; o.gain != nil {
			made.gains[i] = &gain{slices.Clone(o.gain.values), o.gain.beyond, o.gain.label}
			made.worths[i] = s.sign * made.gains[i].of(s.aim)
		}
	}
	return made
}

// of returns what is added to a metric. The gain may be nil, and the metric -1.
func (g *gain) of(metric int) float64 {
	if g == nil || metric < 0 || g.omits(metric) {
		return 0
	}
	if g.beyond != nil {
		return g.values[metric].Float() + g.beyond[metric]
	}
	return g.values[metric].Float()
}

// rounded is [gain.of] without the last digits, in which equal fractions may differ.
func (g *gain) rounded(metric int) float64 {
	if g == nil || g.beyond == nil {
		return g.of(metric)
	}
	const places = 1e14
	return g.values[metric].Float() + math.Round(g.beyond[metric]*places)/places
}

func (g *gain) omits(metric int) bool { return g != nil && g.values[metric] == rules.NoValue }
