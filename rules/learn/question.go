// Package learn finds good play by playing: for any rule that rolls and chooses, however
// large, and with no knowledge of what its numbers mean.
//
// A small neural network estimates what each option is worth from the facts of the
// situation and of the option. It is fitted to what practice trials go on to gain (Q-learning
// with λ-returns). The player then takes the option that seems best, and an opponent the worst.
package learn

import "github.com/spellcurve/spellcurve/rules"

// A Question is a choice as good play sees it. It may be reused.
type Question struct {
	Opponent bool
	// Facts holds the notes that all the options share.
	Facts rules.Notes
	// Options holds the notes on each option in turn; see [Question.EndOption].
	Options rules.Notes

	options []Option
	noted   int    // before any were shared
	differs []bool // scratch
}

// An Option is one answer to a question. Its worth is Gained, Guess, and what is learned.
type Option struct {
	// Identity is the same for the like of it in other questions.
	Identity rules.Name
	// Gained is what the trial is sure of once it is taken, where more is better for the player.
	Gained float64
	// Guess is a guess at what is still to come, such as what it gains at once on average.
	Guess float32
	// Ends says that nothing is still to come.
	Ends bool
	// Chooses says that another question follows, with no roll between.
	Chooses bool

	end int // of its notes
}

// Begin empties the question.
func (q *Question) Begin(opponent bool) {
	q.Opponent, q.options, q.noted = opponent, q.options[:0], 0
	q.Facts.List, q.Options.List = q.Facts.List[:0], q.Options.List[:0]
}

// EndOption adds an option, which has the notes made since the last.
func (q *Question) EndOption(o Option) {
	o.end = len(q.Options.List)
	q.options = append(q.options, o)
}

func (q *Question) notesOf(option int) []rules.Note {
	if option == 0 {
		return q.Options.List[:q.options[0].end]
	}
	return q.Options.List[q.options[option-1].end:q.options[option].end]
}

// Len returns the number of options.
func (q *Question) Len() int { return len(q.options) }

// BestGuess returns the option that is best before anything is learned.
func (q *Question) BestGuess() int {
	var worths []float64
	for _, o := range q.options {
		worths = append(worths, o.Gained+float64(o.Guess))
	}
	return best(worths, q.Opponent)
}

// Pose makes a rule's choice the question, with some of its options. Each is known by how the
// trial would stand after it, if that can be foreseen, and otherwise by the facts and itself.
// The aim is a metric times a sign, of which so much has been tallied.
func (q *Question) Pose(c *rules.Choice, allowed []int, o rules.Observer, aim Aim) (valued bool) {
	q.Begin(c.Opponent)
	label := c.Name()
	var gained float64
	for _, option := range allowed {
		var (
			own     = Option{Identity: label.With(uint64(c.Identity(option)))}
			outlook rules.Outlook
		)
		if len(q.Facts.List) == 0 {
			outlook = o.Foresee(&q.Options, aim.Metric, option)
		}
		switch {
		case outlook.NoValue:
			return false
		case outlook.Seen:
			gained, own.Ends, own.Chooses = outlook.Gained, outlook.Ended, outlook.Chooses
		case len(q.Facts.List) == 0:
			q.Options.List = q.Options.List[:0]
			q.Facts.Flag(label)
			if gained = o.Observe(&q.Facts, aim.Metric); c.Scene != nil {
				c.Scene.NoteFacts(&q.Facts)
			}
			fallthrough
		default:
			if q.Options.Flag(own.Identity); c.Scene != nil {
				c.Scene.NoteOption(&q.Options, label, option)
			}
		}
		own.Gained = aim.Sign * (aim.Tallied + gained)
		q.EndOption(own)
	}
	if q.noted = len(q.Facts.List) + len(q.Options.List); len(q.Facts.List) == 0 {
		q.share()
	}
	return true
}

// share makes facts of the notes that all the options have in the same place, so that they are
// weighed only once.
func (q *Question) share() {
	var first []rules.Note
	for i, o := range q.options {
		notes := q.notesOf(i)
		if first == nil && !o.Ends {
			first, q.differs = notes, append(q.differs[:0], make([]bool, len(notes))...)
			continue
		}
		for place := 0; place < len(first) && !o.Ends; place++ {
			q.differs[place] = q.differs[place] || place >= len(notes) || notes[place] != first[place]
		}
	}
	for place, note := range first {
		if !q.differs[place] {
			q.Facts.List = append(q.Facts.List, note)
		}
	}
	kept, start := q.Options.List[:0], 0
	for i := range q.options {
		o := &q.options[i]
		for place, note := range q.Options.List[start:o.end] {
			if place >= len(first) || q.differs[place] {
				kept = append(kept, note)
			}
		}
		start, o.end = o.end, len(kept)
	}
	q.Options.List = kept
}

// An Aim is what the player wants the most of: a metric times a sign.
type Aim struct {
	Metric  int
	Sign    float64
	Tallied float64 // of the metric, so far
}

func hashNotes(sum rules.Name, notes []rules.Note) rules.Name {
	for _, n := range notes {
		sum = sum.With(uint64(n.Name) + uint64(bitsOf(n.Number))*0x9e3779b97f4a7c15)
	}
	return sum
}
