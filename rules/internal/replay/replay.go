// Package replay remembers what a slow, deterministic rule asked for and what
// came of each answer. The rule then runs once for each way that its dice fall,
// while every die is still really rolled.
package replay

import "slices"

// A Tree is the known course of a rule from one point on: its next question of
// type Q, or its result of type R. The zero value knows nothing.
type Tree[Q, R any] struct {
	question Q
	result   *R
	low      int
	next     []*Tree[Q, R] // by answer, from low
}

// Room is the memory, in bytes, that trees may still take.
type Room int

const (
	nodeBytes = 128
	maxGrowth = 4       // nodes in one run: a long course is kept only if it recurs
	widest    = 1 << 12 // range of the answers kept for one question
)

// Play returns the rule's result when ask answers its questions, after any
// answers already given. Each is asked exactly once, so the result is the same
// whatever the tree knows. The rule runs only if the tree does not know it.
func (t *Tree[Q, R]) Play(room *Room, ask func(*Q) int, rule Rule[Q, R], given ...int) *R {
	var few [8]int
	answers, at := few[:0], t
	for _, answer := range given {
		if answers = append(answers, answer); at != nil {
			at = at.after(answer)
		}
	}
	for at != nil {
		if at.result != nil {
			return at.result
		}
		if at.next == nil {
			break
		}
		answer := ask(&at.question)
		answers, at = append(answers, answer), at.after(answer)
	}
	return rule(&Run[Q, R]{answers: slices.Clone(answers), at: t, room: room})
}

// ResultAfter returns the result, if one answer is known to settle it, or nil.
func (t *Tree[Q, R]) ResultAfter(answer int) *R {
	if next := t.after(answer); next != nil {
		return next.result
	}
	return nil
}

// A Rule puts its questions through a Run, and returns what [Run.Finish] does.
type Rule[Q, R any] func(*Run[Q, R]) *R

// A Run follows one real run of a rule, and adds it to the tree.
type Run[Q, R any] struct {
	answers []int // given before the rule started
	at      *Tree[Q, R]
	room    *Room
	grown   int
}

// Answer returns the answer to the rule's next question, asking only if it has
// not been given already.
func (r *Run[Q, R]) Answer(question Q, ask func(*Q) int) (answer int) {
	if len(r.answers) > 0 {
		answer, r.answers = r.answers[0], r.answers[1:]
	} else {
		answer = ask(&question)
	}
	if r.at == nil {
		return answer
	}
	next := r.at.after(answer)
	if next == nil && r.grown < maxGrowth && *r.room > 0 {
		next = r.at.grow(question, answer, r.room)
		r.grown++
	}
	r.at = next
	return answer
}

// Finish records the rule's result, which takes about so many bytes.
func (r *Run[Q, R]) Finish(result *R, bytes int) *R {
	if r.at != nil {
		r.at.result = result
		*r.room -= Room(bytes)
	}
	return result
}

func (t *Tree[Q, R]) after(answer int) *Tree[Q, R] {
	if i := answer - t.low; i >= 0 && i < len(t.next) {
		return t.next[i]
	}
	return nil
}

// grow adds the tree after a new answer, unless that is too far from the others.
func (t *Tree[Q, R]) grow(question Q, answer int, room *Room) *Tree[Q, R] {
	if t.next == nil {
		t.question, t.low = question, answer
	}
	low, end := min(t.low, answer), max(t.low+len(t.next), answer+1)
	if end-low > widest {
		return nil
	}
	if *room -= Room(nodeBytes + 8*(end-low-len(t.next))); end-low > len(t.next) {
		wider := make([]*Tree[Q, R], end-low)
		copy(wider[t.low-low:], t.next)
		t.low, t.next = low, wider
	}
	t.next[answer-low] = new(Tree[Q, R])
	return t.next[answer-low]
}
