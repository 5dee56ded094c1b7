package script

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// A codec writes values as strings, which any machine set up from the same
// knobs can read back. Equal strings mean values that no script can tell apart.
type codec struct {
	shared []starlark.Value // the frozen lists, dicts and functions of the top level
	index  map[starlark.Value]int
}

// The tags that start an encoded value.
const (
	tagAbsent = iota
	tagNone
	tagFalse
	tagTrue
	tagInt
	tagFloat
	tagString
	tagRange
	tagTuple
	tagList
	tagDict
	tagShared
	tagAgain // a list or dict that was written earlier in this string
)

func newCodec(globals starlark.StringDict) *codec {
	c := &codec{index: map[starlark.Value]int{}}
	for _, name := range globals.Keys() {
		c.share(globals[name])
	}
	return c
}

func (c *codec) share(value starlark.Value) {
	switch value.(type) {
	case *starlark.List, *starlark.Dict, starlark.Callable:
		if _, seen := c.index[value]; seen {
			return
		}
		c.index[value], c.shared = len(c.shared), append(c.shared, value)
	}
	for _, part := range parts(value) {
		c.share(part)
	}
}

// parts returns the items of a list or tuple, or a dict's keys and values in turn.
func parts(value starlark.Value) (all []starlark.Value) {
	switch v := value.(type) {
	case starlark.Tuple:
		return v
	case *starlark.List:
		return slices.AppendSeq(make([]starlark.Value, 0, v.Len()), v.Elements())
	case *starlark.Dict:
		for _, item := range v.Items() {
			all = append(all, item...)
		}
	}
	return all
}

type encoder struct {
	*codec
	out   []byte
	seen  []starlark.Value
	limit int // bytes
}

func (e *encoder) tagged(tag byte, numbers ...int64) {
	e.out = append(e.out, tag)
	for _, n := range numbers {
		e.out = binary.AppendVarint(e.out, n)
	}
}

// write appends a value, which may be nil.
func (e *encoder) write(value starlark.Value) error {
	switch v := value.(type) {
	case nil:
		e.tagged(tagAbsent)
	case starlark.NoneType:
		e.tagged(tagNone)
	case starlark.Bool:
		if e.tagged(tagFalse); v {
			e.out[len(e.out)-1] = tagTrue
		}
	case starlark.Int:
		n, fits := v.Int64()
		if !fits {
			return fmt.Errorf("%.20s... is too large to keep", v)
		}
		e.tagged(tagInt, n)
	case starlark.Float:
		e.tagged(tagFloat, int64(math.Float64bits(float64(v)))) //nolint:gosec // bits, not a quantity
	case starlark.String:
		e.tagged(tagString, int64(len(v)))
		e.out = append(e.out, v[:min(len(v), e.limit)]...)
	case starlark.Tuple:
		return e.writeParts(tagTuple, v)
	default:
		return e.writeObject(value)
	}
	if len(e.out) > e.limit {
		return fmt.Errorf("it is too large to keep: the limit is %d bytes, or about half as many numbers", e.limit)
	}
	return nil
}

func (e *encoder) writeObject(value starlark.Value) error {
	if numbers, ok := value.(starlark.Indexable); ok && value.Type() == "range" {
		var ends [2]int64
		for i := range min(2, numbers.Len()) {
			ends[i], _ = numbers.Index(i).(starlark.Int).Int64()
		}
		if numbers.Len() < 2 {
			ends[1] = ends[0] + 1
		}
		e.tagged(tagRange, ends[0], ends[1]-ends[0], int64(numbers.Len()))
		return nil
	}
	if i, ok := e.index[value]; ok {
		e.tagged(tagShared, int64(i))
		return nil
	}
	if i := slices.Index(e.seen, value); i >= 0 {
		e.tagged(tagAgain, int64(i))
		return nil
	}
	e.seen = append(e.seen, value)
	switch value.(type) {
	case *starlark.List:
		return e.writeParts(tagList, value)
	case *starlark.Dict:
		return e.writeParts(tagDict, value)
	}
	return fmt.Errorf("a %s cannot be kept; keep numbers, text, lists and dicts", value.Type())
}

func (e *encoder) writeParts(tag byte, value starlark.Value) error {
	if len(e.out)+starlark.Len(value) > e.limit {
		return fmt.Errorf("it is too large to keep: the limit is %d bytes, or about half as many numbers", e.limit)
	}
	all := parts(value)
	e.tagged(tag, int64(len(all)))
	for _, part := range all {
		if err := e.write(part); err != nil {
			return err
		}
	}
	return nil
}

// decoder reads what an encoder wrote, and so meets no errors.
type decoder struct {
	*codec
	in   []byte
	seen []starlark.Value
}

func (d *decoder) number() int64 {
	n, size := binary.Varint(d.in)
	d.in = d.in[size:]
	return n
}

func (d *decoder) read() starlark.Value {
	tag := d.in[0]
	d.in = d.in[1:]
	switch tag {
	case tagAbsent:
		return nil
	case tagNone:
		return starlark.None
	case tagFalse, tagTrue:
		return starlark.Bool(tag == tagTrue)
	case tagInt:
		return starlark.MakeInt64(d.number())
	case tagFloat:
		return starlark.Float(math.Float64frombits(uint64(d.number()))) //nolint:gosec // bits, not a quantity
	case tagString:
		n := d.number()
		text := starlark.String(d.in[:n])
		d.in = d.in[n:]
		return text
	case tagRange:
		start, step, n := d.number(), d.number(), d.number()
		args := starlark.Tuple{starlark.MakeInt64(start), starlark.MakeInt64(start + step*n), starlark.MakeInt64(step)}
		numbers, _ := starlark.Universe["range"].(*starlark.Builtin).CallInternal(nil, args, nil)
		return numbers
	case tagShared:
		return d.shared[d.number()]
	case tagAgain:
		return d.seen[d.number()]
	}
	return d.readParts(tag, int(d.number()))
}

func (d *decoder) readParts(tag byte, n int) starlark.Value {
	if tag == tagDict {
		dict := starlark.NewDict(n / 2)
		d.seen = append(d.seen, dict)
		for range n / 2 {
			_ = dict.SetKey(d.read(), d.read())
		}
		return dict
	}
	items := make(starlark.Tuple, n)
	var value starlark.Value = items
	if tag == tagList {
		value = starlark.NewList(items)
		d.seen = append(d.seen, value)
	}
	for i := range items {
		items[i] = d.read()
	}
	return value
}
