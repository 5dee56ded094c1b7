package script

import (
	"fmt"
	"math"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// A scene is the choice that a machine is making.
type scene struct {
	m       *machine // nil once it is made
	options sandbox.Value
	marked  bool // the thread has been marked here
}

func (s *scene) Words(option int) string {
	value, thread := s.options.Index(option), s.m.thread
	defer func(steps int) { thread.Steps = steps }(thread.Steps) // no limit depends on who asks
	if err := thread.Weigh(value); err != nil {
		fault.Raise(err)
	}
	return inWords(value)
}

func (s *scene) Identity(option int) rules.Name { return identity(s.options.Index(option)) }

// identity hashes what a value's words are made from. Those show only its first parts.
func identity(value sandbox.Value) rules.Name {
	parts := 100
	return hash(value, &parts)
}

func hash(value sandbox.Value, parts *int) rules.Name {
	if text, ok := value.Text(); ok {
		return rules.Name(1).Then(text)
	}
	kind := value.Type()
	sum := rules.Name(len(kind)<<8 + int(kind[0]))
	if x, ok := value.Number(); ok {
		return sum.With(math.Float64bits(x))
	} else if kind != "list" && kind != "tuple" && kind != "dict" && value != sandbox.None {
		return sum.Then(shortWords(value))
	}
	for _, part := range value.Parts() {
		if *parts--; *parts < 0 {
			break
		}
		sum = sum.With(uint64(hash(part, parts)))
	}
	return sum
}

// shortWords is [inWords] for a value without parts, and quick for one of the host's.
func shortWords(value sandbox.Value) string {
	if named, ok := sandbox.As[fmt.Stringer](value); ok {
		return named.String()
	}
	return inWords(value)
}

// NoteFacts notes the variables of a day's rule. Those of an experiment are its trial's to note.
func (s *scene) NoteFacts(n *rules.Notes) {
	if day := s.m.day; day != nil {
		s.m.noteVariables(n, true, "")
		if day.cast != nil {
			day.cast.Note(n, n.Name(0, "the cast"))
		}
	}
}

func (s *scene) NoteOption(n *rules.Notes, name rules.Name, option int) {
	switch value := s.options.Index(option); value.Type() {
	case "string", "bool", "NoneType": // there is no more to it than which it is
	default:
		w := s.m.newNoter(n, mostNotes/4)
		w.note(name, value, 0)
	}
}

// Observe notes the run's variables.
func (t *trial) Observe(n *rules.Notes, metric int) float64 {
	// A choice that is not its own is made within one of its calls, whose arguments matter.
	return t.noteVariables(n, t.scene.m != nil, t.metrics[metric])
}

// A sight is a look ahead from a choice.
type sight struct {
	rules.Outlook
	notes  *rules.Notes
	metric int
	tally  *rules.Tally
	pause  func() error
}

// Foresee runs on with one of the options of the trial's own choice, as far as the next roll
// or choice.
func (t *trial) Foresee(n *rules.Notes, metric, option int) rules.Outlook {
	if t.scene.m != nil && !t.scene.marked {
		t.thread.Mark()
		t.scene.marked = true
	}
	if t.scene.m == nil || !t.thread.Marked() {
		return rules.Outlook{}
	}
	s, during := &t.sight, t.call
	if s.notes, s.metric = n, metric; s.pause == nil {
		s.pause = func() error {
			s.Outlook = rules.Outlook{Seen: true, Chooses: t.atChoice, Gained: t.noteVariables(s.notes, false, t.metrics[s.metric])}
			return sandbox.ErrPaused
		}
	}
	t.pause, t.onlyChoices = s.pause, false
	steps, err := t.thread.Try(t.scene.options.Index(option), func(result sandbox.Value) {
		s.tally.Reset()
		t.addResult(result, s.tally)
		value := s.tally.Values[metric]
		s.Outlook = rules.Outlook{Seen: true, Ended: true, Gained: value.Float(), NoValue: value == rules.NoValue}
	})
	if t.call = during; err != nil {
		fault.Raise(err)
	}
	rules.Spend(t.roller, steps/stepsInAUnit)
	return s.Outlook
}

// noteVariables notes what steers the rest of the run, as [sandbox.Thread.Live] takes it. It
// returns how much of an entry of the result is already sure.
func (m *machine) noteVariables(n *rules.Notes, returned bool, entry string) float64 {
	w := m.newNoter(n, mostNotes)
	return m.thread.Live(returned, entry, func(v sandbox.Variable) {
		name := rules.Name(0).With(uint64(v.Place))
		if m.day != nil { // and so is not the experiment's machine
			name = name.With(1)
		}
		if n.Words != nil && v.Name != "" {
			name = n.Name(0, v.Name)
		}
		switch {
		case !v.Value.Given():
			n.Flag(name)
		case v.Turns > 0:
			n.Number(name, float64(v.Value.Len()-v.Turns))
		default:
			w.note(name, v.Value, 0)
		}
	})
}

// What is noted of a run is bounded, so that a large value cannot make learning slow.
const mostNotes, mostItems, placedItems, deepest = 200, 64, 8, 3

// mostRecords is how many records' fields a machine remembers.
const mostRecords = 10_000

type noter struct {
	*rules.Notes
	m    *machine
	most int
}

var itemWords = func() (words [placedItems]string) {
	for i := range words {
		words[i] = "[" + strconv.Itoa(i) + "]"
	}
	return words
}()

// note notes a number as it is, a text as a flag, and anything else by its parts.
func (n *noter) note(name rules.Name, value sandbox.Value, depth int) {
	if len(n.List) >= n.most || depth > deepest {
		return
	}
	if value.Type() == "bool" {
		n.Text(name, [...]string{"False", "True"}[value.Hash()])
	} else if x, ok := value.Number(); ok {
		n.Number(name, x)
	} else if text, ok := value.Text(); ok {
		n.Text(name, text)
	} else if value == sandbox.None {
		n.Text(name, "None")
	} else if first := n.repeats(name, value); first != 0 {
		n.Flag(name.With(uint64(first)))
	} else if value.Type() == "dict" {
		n.noteEntries(name, value.Parts(), depth)
	} else if value.IsSequence() {
		n.noteItems(name, value, depth)
	} else if record, ok := sandbox.As[sandbox.Record](value); ok {
		n.noteFields(name, value, record)
	} else if f := value.Function(); f != nil {
		n.Text(name, f.Name())
	}
}

// A noted is a list or a dict, with the name under which it was noted.
type noted struct {
	value sandbox.Value
	name  rules.Name
}

// repeats returns the name under which the very same list or dict has been noted, or 0.
func (n *noter) repeats(name rules.Name, value sandbox.Value) rules.Name {
	if len(value.Parts()) == 0 {
		return 0
	}
	for _, earlier := range n.m.noted {
		if earlier.value == value {
			return earlier.name
		}
	}
	n.m.noted = append(n.m.noted, noted{value, name})
	return 0
}

// newNoter returns a noter that adds up to so many notes.
func (m *machine) newNoter(n *rules.Notes, most int) noter {
	m.noted = m.noted[:0]
	return noter{n, m, len(n.List) + most}
}

func (n *noter) noteEntries(name rules.Name, parts []sandbox.Value, depth int) {
	for i := 0; i < min(len(parts), 2*mostItems); i += 2 {
		entry := name.With(uint64(identity(parts[i])))
		if n.Words != nil {
			entry = n.Name(name, "["+inWords(parts[i])+"]")
		}
		n.note(entry, parts[i+1], depth+1)
	}
}

// noteItems notes a list's length and sum, its first items by their places, and which items it
// holds whatever their places.
func (n *noter) noteItems(name rules.Name, list sandbox.Value, depth int) {
	n.Number(n.Name(name, " (how many)"), float64(list.Len()))
	sum, numbers := 0.0, 0
	for i := range min(list.Len(), mostItems) {
		item := list.Index(i)
		x, isNumber := item.Number()
		placed := i < placedItems && (isNumber || i < placedItems/2)
		if placed {
			n.note(n.Name(name, itemWords[i]), item, depth+1)
		}
		switch {
		case isNumber:
			sum, numbers = sum+x, numbers+1
			n.Flag(name.With(math.Float64bits(x)))
		case item.Parts() == nil:
			n.Flag(name.With(uint64(identity(item))))
		case !placed:
			n.note(name.With(2), item, depth+1)
		}
	}
	if numbers > 0 {
		n.Number(n.Name(name, " (in all)"), sum)
	}
}

// A field is one of a record's numbers.
type field struct {
	words  string
	number float64
}

// noteFields notes which of the host's values one is, and its numbers.
func (n *noter) noteFields(name rules.Name, value sandbox.Value, record sandbox.Record) {
	switch record.(type) {
	case *dayValue, *casterValue, *baseValue, *castValue, *character: // reading these has effects, and others note them
		return
	}
	if named, ok := record.(fmt.Stringer); ok {
		n.Text(name, named.String())
	}
	fields, known := n.m.fields[value]
	if !known {
		for _, attr := range record.AttrNames() {
			if part, err := record.Attr(attr); err == nil && part.Given() {
				if x, isNumber := part.Number(); isNumber {
					fields = append(fields, field{"." + attr, x})
				}
			}
		}
		// What can be a key never changes.
		if _, fixed := record.(sandbox.Labelled); fixed && len(n.m.fields) < mostRecords {
			n.m.fields[value] = fields
		}
	}
	for _, f := range fields {
		n.Number(n.Name(name, f.words), f.number)
	}
}
