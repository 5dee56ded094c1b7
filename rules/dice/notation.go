package dice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// Mistake is an error at one place in a text.
type Mistake struct {
	At  int // byte offset
	Err error
}

func (m *Mistake) Error() string { return m.Err.Error() }
func (m *Mistake) Unwrap() error { return m.Err }

const digits = "0123456789"

// StartsTerm reports whether text, in lower case, starts with dice.
func StartsTerm(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(strings.TrimLeft(text, digits), " "), "d")
	if !ok || rest == "" || text[0] == ' ' {
		return false
	}
	if rest[0] == 'f' {
		after := word(rest[1:])
		return after == "" || isModifier(after)
	}
	return strings.ContainsRune(digits+"%{(", rune(rest[0]))
}

// Scan reads the term that StartsTerm found at text[at:], and returns where it
// ends. With counted, the caller has read an expression for the number of dice
// just before it. The error is a *Mistake.
func Scan(text string, at int, counted bool) (term *Term, end int, err error) {
	s := scanner{text: text, at: at, copied: at, term: &Term{counted: counted}}
	err = fault.Catch(func() {
		s.die()
		for s.modifier() {
		}
		s.copyUpTo(s.at)
		if len(s.term.around) == 1 {
			if _, err := s.term.Fill(nil); err != nil {
				fault.Raise(&Mistake{at, err})
			}
		}
	})
	return s.term, s.at, err
}

type scanner struct {
	text   string
	at     int
	copied int // the text before this is in term.around
	term   *Term
}

func (s *scanner) failf(at int, format string, args ...any) {
	fault.Raise(&Mistake{at, fmt.Errorf(format, args...)})
}

func (s *scanner) copyUpTo(end int) {
	s.term.around = append(s.term.around, strings.ReplaceAll(strings.ReplaceAll(s.text[s.copied:end], " ", ""), "df", "dF"))
}

// peek returns the text ahead, past any spaces.
func (s *scanner) peek() string { return strings.TrimLeft(s.text[s.at:], " ") }

// take moves past token, and any spaces before it, if it comes next.
func (s *scanner) take(token string) bool {
	rest, ok := strings.CutPrefix(s.peek(), token)
	if ok {
		s.at = len(s.text) - len(rest)
	}
	return ok
}

// word returns the letters that text starts with.
func word(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz_"))]
}

// whole reads a whole number, if one comes next.
func (s *scanner) whole() (n int, found bool) {
	rest := s.peek()
	written := rest[:len(rest)-len(strings.TrimLeft(rest, digits))]
	if written == "" {
		return 0, false
	}
	s.take(written)
	parsed, err := strconv.ParseInt(written, 10, 32)
	if err != nil {
		s.failf(s.at-len(written), "this number is too large: the limits are 10,000 dice of 1,000,000 sides")
	}
	return int(parsed), true
}

func (s *scanner) signed() (n int, found bool) {
	if s.take("-") {
		n, found = s.whole()
		return -n, found
	}
	s.take("+")
	return s.whole()
}

// blank reads an expression in brackets, if one comes next.
func (s *scanner) blank() (number, bool) {
	if !s.take("(") {
		return number{}, false
	}
	start := s.at - 1
	for depth := 1; depth > 0; s.at++ {
		switch {
		case s.at == len(s.text):
			s.failf(start, "this bracket is never closed")
		case s.text[s.at] == '(':
			depth++
		case s.text[s.at] == ')':
			depth--
		}
	}
	s.copyUpTo(start)
	s.copied, s.term.Blanks = s.at, append(s.term.Blanks, [2]int{start, s.at})
	return number{blank: len(s.term.around)}, true
}

// number reads a blank, or else a number by the given method.
func (s *scanner) number(written func() (int, bool)) (number, bool) {
	if n, found := s.blank(); found {
		return n, true
	}
	n, found := written()
	return number{written: n}, found
}

func (s *scanner) die() {
	t := s.term
	if t.count.written = 1; t.counted {
		t.count.blank, t.around = 1, []string{""}
	} else if n, found := s.whole(); found {
		t.count.written = n
	}
	s.take("d")
	switch {
	case s.take("%"):
		t.sides.written = 100
	case s.take("f"):
		t.sides.written, t.pool.faces = 3, []int{-1, 0, 1}
	case s.take("{"):
		t.pool.faces = s.faces()
		t.sides.written = len(t.pool.faces)
	default:
		t.sides, _ = s.number(s.whole)
	}
}

func (s *scanner) faces() (faces []int) {
	for more := true; more; more = !s.take("}") {
		separated := len(faces) == 0 || s.take(",")
		at := s.at
		face, found := s.signed()
		if !separated || !found {
			s.failf(at, "faces are whole numbers between commas, as in d{1,2,4,4}")
		}
		faces = append(faces, face)
	}
	slices.Sort(faces)
	return faces
}

func isModifier(word string) bool {
	return word == "k" || len(word) >= 2 && slices.Contains([]string{"kh", "kl", "dh", "dl", "ro", "rr", "cs"}, word[:2])
}

// modifier reads one modifier, and reports whether there was one.
func (s *scanner) modifier() bool {
	t, rest := s.term, s.peek()
	at, name := len(s.text)-len(rest), word(rest)
	once := func(seen bool) {
		if seen {
			s.failf(at, "these dice already have a modifier of this kind")
		}
	}
	if strings.HasPrefix(rest, "!") && (!strings.HasPrefix(rest, "!=") || strings.HasPrefix(rest, "!==")) {
		once(t.pool.explode)
		t.pool.explode = s.take("!")
		return true
	}
	if !isModifier(name) {
		s.refuseRest(at, name)
		return false
	}
	name = name[:min(2, len(name))]
	s.take(name)
	switch name {
	case "ro", "rr":
		once(t.pool.reroll.set())
		t.pool.rerollOnce = name == "ro"
		t.pool.reroll.comparison, t.reroll = s.condition(name + "1 or " + name + "<=2")
	case "cs":
		once(t.pool.success.set())
		t.pool.success.comparison, t.success = s.condition("cs>=8")
	default:
		once(t.keeps)
		t.keeps, t.drops, t.pool.keepLowest = true, name[0] == 'd', name == "kl" || name == "dh"
		var found bool
		if t.keep, found = s.number(s.whole); !found {
			t.keep.written = 1
		}
	}
	return true
}

// refuseRest explains what is stuck to the end of a term, if anything.
func (s *scanner) refuseRest(at int, name string) {
	switch {
	case name == "r":
		s.failf(at, `"r" means different things in different tools: write "ro" to reroll once, or "rr" to reroll until the die shows something else`)
	case name == "x":
		s.failf(at, `"x" means different things in different tools: write "*" to multiply, or "!" to explode`)
	case at > s.at:
	case name == "d":
		s.failf(at, `write "dl" to drop the lowest dice, "dh" to drop the highest, or "+" between two terms`)
	case name != "":
		s.failf(at, "%q is not a dice modifier; they are kh, kl, dh, dl, ro, rr, cs and !", name)
	case strings.HasPrefix(s.text[at:], "."):
		s.failf(at, "dice take whole numbers")
	case at < len(s.text) && strings.ContainsRune(digits+"(", rune(s.text[at])):
		s.failf(at, "expected an operator, such as + or *, after the dice")
	}
}

func (s *scanner) condition(example string) (comparison string, target number) {
	comparison = "="
	for _, token := range []string{"<=", ">=", "<", ">", "==", "="} {
		if s.take(token) {
			comparison = strings.Replace(token, "==", "=", 1)
			break
		}
	}
	target, found := s.number(s.signed)
	if !found {
		s.failf(s.at, "expected a number, as in %s, or an expression in brackets", example)
	}
	return comparison, target
}
