package script

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

const maxSource = 200_000 // bytes

// parse reads a script's text, and keeps its lines for messages.
func (s *script) parse(data []byte) (*syntax.File, error) {
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch {
	case err != nil || !utf8.Valid(source) || strings.Contains(string(source), "\x00"):
		return nil, fmt.Errorf("%s is not UTF-8 text; save it again as UTF-8", s.path)
	case len(source) > maxSource:
		return nil, fmt.Errorf("%s is too long for a script: the limit is 200,000 bytes", s.path)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(source))
	s.lines = strings.Split(text, "\n")
	file, err := sandbox.Dialect().Parse(s.path, text, 0)
	if err == nil && !strings.Contains(text, "\t") {
		return file, nil
	}
	layout := s.layoutOf(text)
	if layout.mixed != nil {
		return nil, layout.mixed
	}
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		return nil, s.syntaxMistake(bad, layout)
	}
	return file, err
}

// A layout is what a script's brackets and indentation show. The parser notices
// a mistake in those only later, and in its own words.
type layout struct {
	mixed, unclosed error
	unclosedLine    int32
	ends            []syntax.Position // of the code on each line that has any
	starts          map[int32]int32   // the column of the first code on each line
}

var tokenPattern = regexp.MustCompile(`(?s)#[^\n]*|"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\\n|[ \t]+|\w+|.`)

func (s *script) layoutOf(text string) layout {
	var (
		l        = layout{starts: map[int32]int32{}}
		open     []syntax.Position
		brackets []byte
		indent   string
		at       = syntax.MakePosition(&s.path, 1, 1)
		fresh    = true // no code has come yet on this statement's line
	)
	unclosed := func() {
		if last := len(open) - 1; l.unclosed == nil && last >= 0 {
			l.unclosedLine = open[last].Line
			l.unclosed = s.errorAt(open[last], fmt.Sprintf("this %c is never closed: a %c is missing", brackets[last], closing(brackets[last])))
		}
	}
	for _, token := range tokenPattern.FindAllString(text, -1) {
		start := at
		if at.Col += int32(utf8.RuneCountInString(token)); strings.Contains(token, "\n") {
			at.Line, at.Col = at.Line+int32(strings.Count(token, "\n")), int32(len(token)-strings.LastIndex(token, "\n"))
		}
		if fresh = fresh || token == "\n" && len(open) == 0; strings.ContainsAny(token[:1], "# \t\n\\") {
			continue
		}
		if l.starts[start.Line] == 0 {
			l.starts[start.Line], l.ends = start.Col, append(l.ends, at)
		}
		l.ends[len(l.ends)-1] = at
		if line := s.lines[start.Line-1]; fresh {
			own := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
			if l.mixed == nil && !strings.HasPrefix(own, indent) && !strings.HasPrefix(indent, own) {
				l.mixed = s.errorAt(start, "this line and the one before it are indented differently, one with tabs and one with spaces; use spaces for both")
			}
			indent, fresh = own, false
		}
		switch last := len(open) - 1; token {
		case "(", "[", "{":
			open, brackets = append(open, start), append(brackets, token[0])
		case ")", "]", "}":
			if last < 0 {
				continue
			}
			if token[0] != closing(brackets[last]) {
				unclosed()
			}
			open, brackets = open[:last], brackets[:last]
		}
	}
	unclosed()
	return l
}

func closing(bracket byte) byte { return ")]}"[strings.IndexByte("([{", bracket)] }

// endBefore returns where the last line of code before a line ends.
func (l layout) endBefore(line int32) (end syntax.Position, found bool) {
	for _, e := range l.ends {
		if e.Line < line {
			end, found = e, true
		}
	}
	return end, found
}

func (s *script) syntaxMistake(bad syntax.Error, l layout) error {
	pos := bad.Pos
	got, want, parsed := strings.Cut(strings.TrimPrefix(bad.Msg, "got "), ", want ")
	before, follows := l.endBefore(pos.Line)
	afterCode := l.starts[pos.Line] > 0 && pos.Col > l.starts[pos.Line] // as on a last line with no line break
	if follows && (got == "newline" && pos.Col == 1 || got == "outdent" || got == "end of file") && !afterCode {
		pos = before
	}
	if slip := s.slipOn(pos.Line); slip != "" && (l.unclosed == nil || l.unclosedLine >= pos.Line) && !strings.Contains(bad.Msg, "in string") {
		return s.errorAt(pos, slip)
	}
	if hint := s.hint(pos, bad.Msg); hint != "" && (l.unclosed == nil || l.unclosedLine > pos.Line || !parsed) {
		return s.errorAt(pos, strings.TrimPrefix(hint, "; "))
	}
	closes := want == "')'" || want == "']'" || want == "'}'" || want == "','" || strings.HasPrefix(want, "']'") || strings.HasPrefix(want, "'}'")
	switch {
	case l.unclosed != nil && l.unclosedLine <= bad.Pos.Line && parsed:
		return l.unclosed
	case bad.Msg == "unexpected newline in string" || bad.Msg == "unexpected EOF in string":
		return s.errorAt(pos, "this text has no closing quote")
	case strings.HasPrefix(bad.Msg, "unindent"), got == "indent":
		return s.errorAt(pos, "this line is not indented like the others of its group")
	case got == "elif" || got == "else":
		return s.errorAt(pos, "this "+got+" follows no if; indent it exactly like its if")
	case want == "indent" && follows:
		return s.errorAt(before, "the lines that belong under this one must be indented further")
	case want == "':'" && got == "newline":
		return s.errorAt(pos, "a colon (:) is missing at the end of this line")
	case want == "':'":
		return s.errorAt(pos, "a colon (:) is missing here")
	case closes && follows && s.beginsLine(pos, l):
		return s.errorAt(before, "a comma is missing at the end of this line")
	case closes:
		return s.errorAt(pos, "a comma, or an operator such as +, is missing about here")
	case want == "newline":
		return s.errorAt(pos, "an operator such as + is missing about here, or this should begin a new line")
	case want == "primary expression":
		return s.errorAt(pos, "a value is missing about here")
	}
	return s.errorAt(pos, bad.Msg)
}

// beginsLine reports whether the parser stopped in the first word of a line.
func (s *script) beginsLine(pos syntax.Position, l layout) bool {
	start := l.starts[pos.Line]
	if start == 0 {
		return true
	}
	first := tokenPattern.FindString(string([]rune(s.lines[pos.Line-1])[start-1:]))
	return int(pos.Col-start) <= utf8.RuneCountInString(first)
}
