package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// A slip is a mistake of typing that shows in the code of one line.
type slip struct {
	pattern *regexp.Regexp
	advice  string // a template of the pattern's groups
}

var slips = []slip{
	{regexp.MustCompile(`\b(\d+d(?:\d+|%|F)\w*)`), `dice go in quotes, as in "$1"`},
	{regexp.MustCompile(`=([<>])`), `write $1= in place of =$1`},
	{regexp.MustCompile(`=!|<>|≠`), `write != for "is not"`},
	{regexp.MustCompile(`[≤≥]`), `write <= or >=`},
	{regexp.MustCompile(`([<>=!]) +=`), `write $1= without a space`},
	{regexp.MustCompile(`&&|\|\||!(?:[^=]|$)`), `write the words "and", "or" and "not"`},
	{regexp.MustCompile(`(\w+)(?:(\+)\+|(-)-)\s*$`), `write $1 $2$3= 1`},
	{regexp.MustCompile(`(?i)^\s*(?:else ?if|elsif)\b`), `write "elif"`},
	{regexp.MustCompile(`\b(\d+)\.\.(\d+)`), `write range($1, $2 + 1) for the numbers from $1 to $2`},
	{regexp.MustCompile(`^\s*\d+\pL\w*\s*=`), `a name begins with a letter`},
	{regexp.MustCompile(`^\s*//`), `a comment begins with #`},
	{regexp.MustCompile(`\b([\d.]+) ?%\s*(?:[,):\]]|$)`), `% is the remainder after dividing; for a percentage, write $1 or $1 / 100, whichever the rule needs`},
	{regexp.MustCompile(`^\s*def +(\w+)-(\w+)`), `a name cannot have a hyphen in it; write ${1}_$2`},
	{regexp.MustCompile(`(?:^|[(,.])\s*(\pL\w*)-(\pL\w*)[\w-]*\s*[-+*/]?=(?:[^=]|$)`), `a name cannot have a hyphen in it; write ${1}_$2`},
	{regexp.MustCompile(`\b(` + reserved + `|pass)(?:\s*[-+*/]?=[^=]|\s*[,)\]\[.]|\s+in\b)|[-+*/=]\s*(` + reserved + `)\s*$`), `the language keeps the word "$1$2" for itself; choose another name`},
}

// reserved holds the words that can be no name, and that no script has a use for.
const reserved = "as|async|await|class|del|except|finally|from|global|import|is|load|nonlocal|raise|try|with|yield"

var (
	keywords   = strings.Fields("if elif else for while def return break continue pass and or not in lambda")
	firstWords = regexp.MustCompile(`^\s*(\pL\w*)(?:\s*:|\s+([\w"'(\[{-]\w*)(\s*=[^=])?)`)
	word       = regexp.MustCompile(`\pL\w*`)
)

// codeOf returns a line without its comment, and with its texts emptied.
func (s *script) codeOf(line int32) string {
	if line < 1 || int(line) > len(s.lines) {
		return ""
	}
	return tokenPattern.ReplaceAllStringFunc(s.lines[line-1], func(token string) string {
		switch token[0] {
		case '#':
			return ""
		case '"', '\'':
			return `""`
		}
		return token
	})
}

// slipOn returns advice on a line that cannot be read, or "".
func (s *script) slipOn(line int32) string {
	code := s.codeOf(line)
	for _, slip := range slips {
		if at := slip.pattern.FindStringSubmatchIndex(code); at != nil {
			return string(slip.pattern.ExpandString(nil, slip.advice, code, at))
		}
	}
	for _, typed := range word.FindAllString(code, -1) {
		if lower := strings.ToLower(typed); lower != typed && slices.Contains(keywords, lower) {
			return fmt.Sprintf("write %q in small letters", lower)
		}
	}
	first := firstWords.FindStringSubmatch(code)
	if first == nil || slices.Contains(keywords, first[1]) || slices.Contains(keywords, first[2]) && first[2] != "not" {
		return ""
	}
	if first[3] != "" {
		return fmt.Sprintf("a name is one word; write %s_%s, or only %[2]s", first[1], first[2])
	}
	if meant := fault.Nearest(first[1], keywords); meant != "" && !s.mentionsElsewhere(first[1], line) {
		return fmt.Sprintf("unknown word %q; did you mean %q?", first[1], meant)
	}
	return ""
}

// mentionsElsewhere reports whether another line gives a name a value.
func (s *script) mentionsElsewhere(name string, line int32) bool {
	given := regexp.MustCompile(`^\s*(?:def\s+)?` + regexp.QuoteMeta(name) + `\s*[=(]`)
	return slices.ContainsFunc(s.lines, func(other string) bool { return other != s.lines[line-1] && given.MatchString(other) })
}

// missingCommas finds the rows of a table that the parser has joined, since without
// a comma between them [1, 2] [3, 4] looks up an item, and (1, 2) (3, 4) is a call.
func (s *script) missingCommas(file *syntax.File) error {
	var errs []error
	syntax.Walk(file, func(node syntax.Node) bool {
		var row syntax.Expr
		switch n := node.(type) {
		case *syntax.CallExpr:
			row = n.Fn
		case *syntax.IndexExpr:
			_, isDict := n.X.(*syntax.DictExpr)
			_, isPair := n.Y.(*syntax.TupleExpr)
			_, isWritten := n.Y.(*syntax.Literal)
			if isPair && !isDict || (isPair || isWritten) && n.Lbrack.Line > syntax.End(n.X).Line {
				row = n.X
			}
		}
		switch sandbox.Bare(row).(type) {
		case *syntax.ListExpr, *syntax.TupleExpr, *syntax.DictExpr, *syntax.Literal:
			errs = append(errs, s.errorAt(syntax.End(row), "a comma, or an operator such as *, is missing here, before the next bracket"))
		}
		return true
	})
	return errors.Join(errs...)
}

// unknownName says why a name means nothing where it stands. It returns "" if it
// may be misspelt.
func (s *script) unknownName(name string, pos syntax.Position) string {
	if first := word.FindString(s.codeOf(pos.Line)); first == name && len(name) > 4 && fault.IsSlip(strings.ToLower(name), "return") {
		return fmt.Sprintf(`unknown word %q; did you mean "return"?`, name) // which parses before a bracket
	}
	asLabel := regexp.MustCompile(`\b(knob|pool|tally|system|table|choose|attribute)\(\s*` + regexp.QuoteMeta(name) + `\s*[,)]`)
	if call := asLabel.FindStringSubmatch(s.codeOf(pos.Line)); call != nil {
		return fmt.Sprintf("a name that you give goes in quotes, as in %s(%q, ...)", call[1], name)
	}
	for _, other := range s.outline {
		if slices.Contains(other.binds, name) {
			return fmt.Sprintf("%s has no value yet; it gets one on line %d, so use it below that", name, other.start.Line)
		}
	}
	for _, other := range slices.Backward(s.outline[:s.outline.at(pos)]) {
		if slices.Contains(other.locals, name) {
			return fmt.Sprintf("unknown name %q: only the function %s has one; if this line belongs to it, indent it, and if not, pass the value along",
				name, other.def.Name.Name)
		}
	}
	return ""
}

// indentedDeclaration finds a career or an experiment that was never declared,
// because the line that would do so is inside a function.
func (s *script) indentedDeclaration(d *declared) (err error) {
	for _, top := range s.outline {
		if top.def == nil {
			continue
		}
		name := top.def.Name.Name
		isDeclared := slices.ContainsFunc(d.experiments, func(e experiment) bool { return e.fn.Name() == name })
		eachStatement(top.def.Body, func(stmt syntax.Stmt) {
			call, ok := stmt.(*syntax.ExprStmt)
			if !ok {
				return
			}
			what := sandbox.Callee(call.X)
			forgotten := !isDeclared && (slices.Contains(names(call), name) || len(d.experiments) == 0 && d.career == nil)
			if what == "career" && d.career == nil || what == "experiment" && forgotten {
				err = s.errorAt(syntax.Start(call), fmt.Sprintf("this line is indented, so it is part of %s and is never run; move %s(...) to the left margin", name, what))
			}
		})
	}
	return err
}
