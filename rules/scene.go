package rules

// A Scene describes a [Choice] while it is being made.
type Scene interface {
	// Words words an option.
	Words(option int) string
	// Identity returns a number that options share only if their words are the same.
	Identity(option int) Name
	// NoteFacts notes what the rule that chooses knows, beyond what its [Observer] does.
	NoteFacts(n *Notes)
	// NoteOption notes what an option is like, under a name.
	NoteOption(n *Notes, name Name, option int)
}

// An Observer is a trial that can say how it stands while it makes a choice.
type Observer interface {
	// Observe notes all that the rest of the trial depends on. It returns how much of
	// a metric is already certain, apart from what the tally holds.
	Observe(n *Notes, metric int) (gained float64)
	// Foresee is Observe for the trial as it would stand after one of the options, at its
	// next roll or choice. It rolls nothing, and so sees no more than a player could.
	Foresee(n *Notes, metric, option int) Outlook
}

// An Outlook is what an option is sure to lead to.
type Outlook struct {
	// Seen is false where that cannot be told.
	Seen   bool
	Gained float64
	// Chooses says that it comes to another choice, with no roll between.
	Chooses bool
	// Ended says that the trial would end, and NoValue that the metric would then have none.
	Ended, NoValue bool
}

// ObserverOf returns a trial as an Observer, which sees nothing if the trial is not one.
func ObserverOf(trial Trial) Observer {
	if o, ok := trial.(Observer); ok {
		return o
	}
	return blind{}
}

type blind struct{}

func (blind) Observe(*Notes, int) float64      { return 0 }
func (blind) Foresee(*Notes, int, int) Outlook { return Outlook{} }

// A Name stands for the words that name a fact. The zero value is no words at all.
// Names are equal where their words are, and their numbers never reach a result.
type Name uint64

// With returns a name for n together with a number, which has no words.
func (n Name) With(number uint64) Name {
	z := (uint64(n) ^ number) * 0x9e3779b97f4a7c15
	return Name((z^z>>29)*0xbf58476d1ce4e5b9) + 1
}

// Then returns a name for n followed by some words.
func (n Name) Then(words string) Name {
	sum := uint64(len(words))
	for i := range len(words) {
		sum = (sum ^ uint64(words[i])) * 0x100000001b3
	}
	return n.With(sum)
}

// Notes are the facts of a situation, from which good play is learned. A name may be
// noted more than once, as for each item of a list.
type Notes struct {
	List []Note
	// Words, if it is not nil, collects the words of the names that a reader could
	// follow. Those of a flag are the name of its fact and then its text.
	Words map[Name][2]string
}

// A Note is a number with a name, or a flag: a name that is simply so.
type Note struct {
	Name   Name
	Number float32
	Flag   bool
}

// Name returns of.Then(words), and collects its words. A name has words only if it
// begins from 0, or from one that has.
func (n *Notes) Name(of Name, words string) Name {
	name := of.Then(words)
	if n.Words != nil {
		if before, worded := n.Words[of]; worded || of == 0 {
			n.Words[name] = [2]string{before[0] + words}
		}
	}
	return name
}

// Number notes a number.
func (n *Notes) Number(name Name, x float64) {
	n.List = append(n.List, Note{Name: name, Number: float32(x)})
}

// Flag notes that something is so.
func (n *Notes) Flag(name Name) { n.List = append(n.List, Note{Name: name, Flag: true}) }

// Text notes that a fact is some text.
func (n *Notes) Text(name Name, text string) {
	flag := name.With(1).Then(text)
	if n.Words != nil {
		if fact, worded := n.Words[name]; worded {
			n.Words[flag] = [2]string{fact[0], text}
		}
	}
	n.Flag(flag)
}
