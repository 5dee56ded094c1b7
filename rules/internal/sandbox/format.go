package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// A layout says how to write one value into a text, as Python's formats do.
type layout struct {
	fill      string
	align     string // one of < > ^ =, or "" for the value's usual side
	sign      string // before a number that is not negative
	separator string // of thousands
	width     int
	precision int // or -1
	verb      string
}

// The blanks of a format: %(key)-5.1f, and {name!r:*^+5,.1f}.
var (
	percentBlank = regexp.MustCompile(`(?s)%(?:\(([^)]*)\))?([-+ 0]*)(\d*)(\.\d*)?(.?)`)
	braceBlank   = regexp.MustCompile(`\{\{|\}\}|\{([^{}!:]*)(?:!([rs]))?(?::([^{}]*))?\}|[{}]`)
	braceLayout  = regexp.MustCompile(`^(?:(.)?([<>^=]))?([-+ ]?)(0?)(\d*)([,_]?)(\.\d+)?([bdeEfFgGosxX%]?)$`)
)

// fillBlanks replaces each match of a pattern by what write makes of its parts.
func (t *Thread) fillBlanks(text string, blank *regexp.Regexp, write func(parts []string) (string, error)) (Value, error) {
	var out strings.Builder
	for {
		at := blank.FindStringSubmatchIndex(text)
		if at == nil {
			return t.text(out.String() + text), nil
		}
		parts := make([]string, len(at)/2)
		for i := range parts {
			parts[i] = text[max(at[2*i], 0):max(at[2*i+1], 0)]
		}
		written, err := write(parts)
		if err = cmp.Or(err, t.pay(listSteps)); err != nil {
			return Value{}, err
		} else if out.Len() > 8*maxItems {
			return Value{}, errTooLarge
		}
		out.WriteString(text[:at[0]] + written)
		text = text[at[1]:]
	}
}

// plainFormat is a quick way to text % values for the likes of "%dd6" % level and
// "%dd%d" % (count, sides). Its result is absent for others.
func (t *Thread) plainFormat(text, values Value) Value {
	numbers := []Value{values}
	if values.kind == kindTuple {
		numbers = values.items
	}
	if text.kind != kindText || len(text.text) > shortText || strings.Count(text.text, "%") != len(numbers) {
		return Value{}
	}
	out, rest := make([]byte, 0, shortText), text.text
	for _, number := range numbers {
		before, after, found := strings.Cut(rest, "%d")
		if !found || number.kind != kindInt {
			return Value{}
		}
		out, rest = strconv.AppendInt(append(out, before...), number.n, 10), after
	}
	t.Steps += listSteps * len(numbers)
	return t.text(string(append(out, rest...)))
}

// interpolate is text % values.
func (t *Thread) interpolate(text string, values Value) (Value, error) {
	left := []Value{values}
	if values.kind == kindTuple {
		left = values.items
	}
	result, err := t.fillBlanks(text, percentBlank, func(parts []string) (_ string, err error) {
		key, flags, verb := parts[1], parts[2], parts[5]
		var value Value
		switch {
		case parts[0] == "%%":
			return "%", nil
		case !strings.ContainsAny(verb, "srcdioxXeEfFgG"):
			return "", fmt.Errorf("%.20q is not a format; write %%d for a whole number, %%.1f for a fraction, %%s for anything, and %%%% for a %% sign", parts[0])
		case key != "" && values.kind == kindDict:
			if value, err = t.index(values, t.text(key), false); err != nil {
				return "", err
			}
		case key != "":
			return "", fmt.Errorf("%.40s needs a dict after the %%", parts[0])
		case len(left) == 0:
			return "", errors.New("the text has more blanks than there are values; put several in brackets, as in \"%dd%d\" % (2, 6)")
		default:
			value, left = left[0], left[1:]
		}
		return percentLayout(flags, parts[3], parts[4], verb).write(value)
	})
	if err == nil && len(left) > 0 && values.kind != kindDict {
		return Value{}, errors.New("the text has fewer blanks, such as %d, than there are values")
	}
	return result, err
}

func percentLayout(flags, width, precision, verb string) layout {
	l := layout{fill: " ", align: ">", verb: verb}
	l.setSizes(width, precision)
	if strings.Contains(flags, "-") {
		l.align = "<"
	} else if strings.Contains(flags, "0") && !strings.ContainsAny(verb, "src") {
		l.fill, l.align = "0", "="
	}
	if strings.Contains(flags, "+") {
		l.sign = "+"
	} else if strings.Contains(flags, " ") {
		l.sign = " "
	}
	return l
}

// formatText is text.format(...).
func formatText(t *Thread, args []Value, names []string) (Value, error) {
	unnamed, named := args[1:len(args)-len(names)], args[len(args)-len(names):]
	next := 0
	return t.fillBlanks(args[0].text, braceBlank, func(parts []string) (string, error) {
		switch parts[0] {
		case "{{", "}}":
			return parts[0][:1], nil
		case "{", "}":
			return "", fmt.Errorf("format: this %s is not part of a blank, such as {} or {:.1f}; write it twice to show it", parts[0])
		}
		name, from := parts[1], unnamed
		at, err := strconv.Atoi(name)
		if name == "" {
			at = next
			next++
		} else if err != nil {
			at, from = slices.Index(names, name), named
		}
		if at < 0 || at >= len(from) {
			return "", fmt.Errorf("format: there is no value for %.40s", parts[0])
		}
		value := from[at]
		if parts[2] != "" {
			value = t.text(textOf(value, parts[2]))
		}
		l, err := layoutOf(parts[3], value)
		if err != nil {
			return "", err
		}
		return l.write(value)
	})
}

// layoutOf reads what follows the colon in a blank such as {:.1f}.
func layoutOf(written string, value Value) (layout, error) {
	parts := braceLayout.FindStringSubmatch(written)
	if parts == nil {
		return layout{}, fmt.Errorf("format: {:%.20s} is not a format; write {:.1f} for one decimal place, or {:5} for a width", written)
	}
	zero := parts[4]
	l := layout{fill: cmp.Or(parts[1], zero, " "), align: parts[2], sign: strings.Trim(parts[3], "-"), separator: parts[6], verb: parts[8]}
	l.setSizes(parts[5], parts[7])
	switch {
	case written == "" || !isNumber(value):
		l.align, l.verb = cmp.Or(l.align, "<"), cmp.Or(l.verb, "s")
	case zero != "":
		l.align = cmp.Or(l.align, "=")
	}
	return l, nil
}

func (l *layout) setSizes(width, precision string) {
	l.width, _ = strconv.Atoi(width) // 0 if there is none, and the largest int if it is too long
	l.precision, _ = strconv.Atoi(strings.TrimPrefix(precision, "."))
	if precision == "" {
		l.precision = -1
	}
}

// textOf is str(value), or repr(value) for the verb "r".
func textOf(value Value, verb string) string {
	if value.kind == kindText && verb != "r" {
		return value.text
	}
	return value.String()
}

func (l layout) write(value Value) (text string, err error) {
	const widest = 1000
	sign := ""
	switch {
	case max(l.width, l.precision) > widest:
		return "", errors.New("a format's width and decimal places are at most 1,000")
	case l.verb == "s" || l.verb == "r" || l.verb == "c" && value.kind == kindText:
		if text = textOf(value, l.verb); l.precision >= 0 {
			text = fmt.Sprintf("%.*s", l.precision, text)
		}
	case !isNumber(value):
		return "", fmt.Errorf("the format %%%s needs a number, not a %s", l.verb, value.Type())
	default:
		if text, err = l.number(value); err != nil {
			return "", err
		}
		sign = l.sign
		if digits, negative := strings.CutPrefix(text, "-"); negative {
			sign, text = "-", digits
		}
		text = l.grouped(text)
	}
	room := max(0, l.width-utf8.RuneCountInString(sign+text))
	switch l.align {
	case "<":
		return sign + text + strings.Repeat(l.fill, room), nil
	case "^":
		return strings.Repeat(l.fill, room/2) + sign + text + strings.Repeat(l.fill, room-room/2), nil
	case "=":
		return sign + strings.Repeat(l.fill, room) + text, nil
	}
	return strings.Repeat(l.fill, room) + sign + text, nil
}

// number writes a number's digits, after any minus sign.
func (l layout) number(value Value) (string, error) {
	x, _ := value.Number()
	places := l.precision
	if places < 0 {
		places = 6
	}
	switch l.verb {
	case "":
		if l.precision < 0 {
			return numeric(value).String(), nil
		}
		return strconv.FormatFloat(x, 'g', max(places, 1), 64), nil
	case "%":
		return strconv.FormatFloat(x*100, 'f', places, 64) + "%", nil
	case "f", "F", "e", "E":
		return fmt.Sprintf("%.*"+l.verb, places, x), nil
	case "g", "G":
		return fmt.Sprintf("%.*"+l.verb, max(places, 1), x), nil
	case "c":
		return string(rune(math.Round(x))), nil
	}
	whole, err := starlark.NumberToInt(export(asInt(value)))
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%.*"+strings.Replace(l.verb, "i", "d", 1), max(l.precision, 1), whole.BigInt()), nil
}

// grouped puts any separator between the thousands of a number.
func (l layout) grouped(number string) string {
	end := len(number) - len(strings.TrimLeft(number, "0123456789"))
	for at := end - 3; at > 0; at -= 3 {
		number = number[:at] + l.separator + number[at:]
	}
	return number
}
