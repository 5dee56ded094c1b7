package sandbox

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"go.starlark.net/starlark"
)

// A Codec writes values as strings, which one set up from the same top levels
// can read back. Equal strings mean values that no code can tell apart.
type Codec struct {
	modules []*Module
	shared  []Value // what the top levels made, which is frozen
	index   map[*object]int
	called  []sharedFunction // some of those
	buffer  []byte
	seen    []*object // scratch
}

// The tags that start an encoded value.
const (
	tagAbsent = iota
	tagNone
	tagFalse
	tagTrue
	tagInt
	tagFloat
	tagHuge
	tagString
	tagRange
	tagTuple
	tagShared
	tagAgain // one that was written earlier in this string
	tagList
	tagDict
	tagCell
	tagFunction
	tagMethod
	tagIterator
	tagOther
	tagSmall // and each later tag: a whole number, from leastSmall up
)

const leastSmall, mostSmall = -32, -32 + 255 - tagSmall

// Share has the codec refer to what a top level made, in place of copying it.
// Others are any values of it that no name holds.
func (c *Codec) Share(m *Module, others ...Value) {
	if c.index == nil {
		c.index = map[*object]int{}
	}
	c.modules = append(c.modules, m)
	for _, name := range slices.Sorted(maps.Keys(m.names)) {
		c.share(m.names[name])
	}
	for _, value := range slices.Concat(m.values, others) {
		c.share(value)
	}
}

func (c *Codec) share(value Value) {
	if !value.Given() {
		return
	}
	if value.kind == kindList || value.kind == kindDict || value.kind == kindHost || value.IsFunction() {
		if _, seen := c.index[value.object]; seen {
			return
		}
		c.index[value.object], c.shared = len(c.shared), append(c.shared, value)
	}
	for _, part := range value.items {
		c.share(part)
	}
}

// Other may give a text for a value of a type that the codec does not know. What
// has been written with one cannot be decoded.
type Other func(Value) (text string, known bool)

// Encode writes a value in up to so many bytes. Other may be nil.
func (c *Codec) Encode(value Value, limit int, other Other) (string, error) {
	e := c.encoder(limit)
	e.other = other
	e.write(value)
	return string(e.out), e.err
}

// Decode reads what Encode wrote.
func (c *Codec) Decode(t *Thread, text string) Value {
	return c.decoder(t, text).read()
}

type encoder struct {
	*Codec
	out   []byte
	limit int // bytes
	other Other
	err   error
}

func (c *Codec) encoder(limit int) *encoder {
	if c.buffer == nil {
		c.buffer = make([]byte, 2048)
	}
	c.seen = c.seen[:0]
	return &encoder{Codec: c, out: c.buffer[:0], limit: limit}
}

func (e *encoder) number(n int) { e.out = binary.AppendVarint(e.out, int64(n)) }

func (e *encoder) tagged(tag byte, numbers ...int64) {
	e.out = append(e.out, tag)
	for _, n := range numbers {
		e.out = binary.AppendVarint(e.out, n)
	}
}

// fits reports whether so many more bytes are within the limit.
func (e *encoder) fits(bytes int) bool {
	if e.err == nil && len(e.out)+bytes > e.limit {
		e.err = fmt.Errorf("it is too large to keep: the limit is %d bytes, or about half as many numbers", e.limit)
	}
	return e.err == nil
}

// write appends a value, which may be absent.
func (e *encoder) write(v Value) {
	switch {
	case v.object == &intObject && leastSmall <= v.n && v.n <= mostSmall && len(e.out) < e.limit:
		e.out = append(e.out, byte(v.n-leastSmall+tagSmall))
	case !e.fits(1):
	case !v.Given():
		e.tagged(tagAbsent)
	case v.kind == kindInt:
		e.tagged(tagInt, v.n)
	case v.kind == kindFloat:
		e.tagged(tagFloat, v.n)
	case v.kind == kindNone:
		e.tagged(tagNone)
	case v.kind == kindBool:
		e.tagged(tagFalse + byte(v.n))
	case v.kind == kindHuge:
		e.tagged(tagHuge)
		e.writeText(v.String())
	case v.kind == kindText:
		e.writeText(v.text)
	case v.IsSequence() && v.n > 0:
		e.tagged(tagIterator, v.n-1)
		e.write(Value{object: v.object})
	case v.kind == kindTuple:
		e.tagged(tagTuple, int64(len(v.items)))
		e.writeItems(v)
	case v.kind == kindRange:
		start, step := v.items[0].n*int64(min(v.Len(), 1)), v.items[1].n
		if v.Len() < 2 {
			step = 1
		}
		e.tagged(tagRange, start, step, int64(v.Len()))
	default:
		e.writeObject(v)
	}
}

// writeFunction is write for the function of a call, which is seldom a new one.
func (e *encoder) writeFunction(f *Function) {
	for _, known := range e.called {
		if known.function == f {
			e.tagged(tagShared, int64(known.index))
			return
		}
	}
	const most = 16
	if i, shared := e.index[f.Value().object]; shared && len(e.called) < most {
		e.called = append(e.called, sharedFunction{f, i})
	}
	e.write(f.Value())
}

type sharedFunction struct {
	function *Function
	index    int
}

func (e *encoder) writeText(text string) {
	if e.fits(len(text)) {
		e.tagged(tagString, int64(len(text)))
		e.out = append(e.out, text...)
	}
}

func (e *encoder) writeItems(of Value) {
	if e.fits(of.Len()) {
		for _, item := range of.items {
			e.write(item)
		}
	}
}

func (e *encoder) writeObject(v Value) {
	if v.frozen || !v.holdsParts() && v.kind != kindCell {
		if i, ok := e.index[v.object]; ok {
			e.tagged(tagShared, int64(i))
			return
		}
	}
	if i := slices.Index(e.seen, v.object); i >= 0 {
		e.tagged(tagAgain, int64(i))
		return
	}
	switch e.seen = append(e.seen, v.object); {
	case v.kind == kindList:
		e.tagged(tagList, int64(len(v.items)))
	case v.kind == kindDict:
		e.tagged(tagDict, int64(len(v.items)))
	case v.kind == kindCell:
		e.tagged(tagCell)
	case v.kind == kindNative && len(v.items) > 0:
		e.tagged(tagMethod)
		defer e.writeText(v.text)
	case v.kind == kindFunction:
		d := v.Function().definition()
		module := slices.Index(e.modules, d.module)
		if e.tagged(tagFunction, int64(module), int64(d.number)); module < 0 {
			e.refuse(v)
		}
	default:
		text, known := "", false
		if e.other != nil {
			text, known = e.other(v)
		}
		if e.tagged(tagOther); !known {
			e.refuse(v)
		}
		e.writeText(text)
	}
	e.writeItems(v)
}

func (e *encoder) refuse(value Value) {
	e.err = fmt.Errorf("a %s cannot be kept; keep numbers, text, lists and dicts", value.Type())
}

// decoder reads what an encoder wrote, and so meets no errors.
type decoder struct {
	*Codec
	thread *Thread
	in     string
}

func (c *Codec) decoder(t *Thread, text string) *decoder {
	c.seen = c.seen[:0]
	return &decoder{c, t, text}
}

func (d *decoder) long() int64 {
	if first := int64(d.in[0]); first < 0x80 {
		d.in = d.in[1:]
		return first>>1 ^ -(first & 1)
	}
	n, size := binary.Varint([]byte(d.in[:min(len(d.in), binary.MaxVarintLen64)]))
	d.in = d.in[size:]
	return n
}

func (d *decoder) number() int { return int(d.long()) }

func (d *decoder) read() Value {
	t, tag := d.thread, d.in[0]
	d.in = d.in[1:]
	if tag >= tagSmall {
		return Int(int64(tag) - tagSmall + leastSmall)
	}
	switch tag {
	case tagAbsent:
		return Value{}
	case tagNone:
		return None
	case tagFalse, tagTrue:
		return Bool(tag == tagTrue)
	case tagInt:
		return Int(d.long())
	case tagFloat:
		return Value{&floatObject, d.long()}
	case tagHuge:
		whole, _ := new(big.Int).SetString(d.read().text, 10)
		return fromInt(starlark.MakeBigInt(whole))
	case tagString:
		n := d.number()
		text := t.text(d.in[:n])
		d.in = d.in[n:]
		return text
	case tagRange:
		return t.holding(kindRange, Int(d.long()), Int(d.long()), Int(d.long()))
	case tagShared:
		return d.shared[d.number()]
	case tagAgain:
		return Value{object: d.seen[d.number()]}
	case tagIterator:
		next := d.long()
		loop, _ := t.iterate(d.read())
		loop.n += next
		return loop
	case tagTuple:
		return d.readItems(t.holder(kindTuple, nil), d.number())
	case tagList:
		return d.readItems(t.holder(kindList, nil), d.number())
	case tagDict:
		return d.readItems(t.holder(kindDict, nil), d.number())
	case tagCell:
		return d.readItems(t.holder(kindCell, nil), 1)
	case tagMethod:
		bound := d.readItems(t.holder(kindNative, nil), 1)
		bound.bind(d.read().text)
		return bound
	}
	f := &d.modules[d.number()].definitions[d.number()]
	return d.readItems(t.function(f, nil), len(f.optional)+len(f.free))
}

// readItems notes a value as seen before it reads the items, which may hold it.
func (d *decoder) readItems(of Value, count int) Value {
	if of.items = d.thread.values.take(count); of.kind != kindTuple {
		d.seen = append(d.seen, of.object)
	}
	for i := range of.items {
		of.items[i] = d.read()
	}
	return of
}
