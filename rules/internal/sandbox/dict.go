package sandbox

import (
	"errors"
	"fmt"
	"hash/maphash"
	"math/bits"
	"slices"
)

// fewKeys is the most that are searched one by one.
const fewKeys = 12

// A dictIndex is a hash table of the places of a dict's values, with linear probing.
type dictIndex struct {
	places []int32 // 0 is empty
	filled int     // of the dict's items
}

// hash returns a number that equal keys share, or says that this cannot be one.
func hash(key Value) (sum uint64, err error) {
	switch key.kind {
	case kindFloat, kindHuge:
		return hashNumber(key), nil
	case kindTuple:
		for _, item := range key.items {
			part := item.Hash()
			if item.kind != kindInt {
				if part, err = hash(item); err != nil {
					return 0, err
				}
			}
			sum = scramble(sum+1) ^ part
		}
		return sum, nil
	case kindFunction, kindNative:
		return maphash.Comparable(textSeed, key.object), nil
	case kindList, kindDict, kindRange, kindHost:
		if labelled, ok := As[Labelled](key); ok {
			return Text(labelled.String()).Hash(), nil
		}
		return 0, fmt.Errorf("a %s cannot be a key; use a number, text or a tuple of those", key.Type())
	}
	return key.Hash(), nil
}

func scramble(n uint64) uint64 {
	high, low := bits.Mul64(n, 0x9e3779b97f4a7c15)
	return high ^ low
}

// find returns the place of a key's value among a dict's items, or 0.
func (d *object) find(key Value) (int, error) {
	if len(d.items) > 2*fewKeys {
		slot, err := d.index().slot(d, key)
		if err != nil {
			return 0, err
		}
		return int(*slot), nil
	}
	byHash := key.isItsHash()
	for i, items := 1, d.items; i < len(items); i += 2 {
		if k := &items[i-1]; (k.n == key.n || !k.isItsHash() || !byHash) && (*k == key || same(*k, key)) {
			return i, nil
		}
	}
	if key.kind <= kindText {
		return 0, nil
	}
	_, err := hash(key)
	return 0, err
}

// isItsHash reports whether a value's n is what [hash] returns.
func (v Value) isItsHash() bool { return v.kind <= kindText && v.kind != kindFloat }

// slot returns where the index has a key, or would have it.
func (x *dictIndex) slot(d *object, key Value) (*int32, error) {
	sum, err := hash(key)
	for i := scramble(sum); err == nil; i++ {
		if slot := &x.places[i&uint64(len(x.places)-1)]; *slot == 0 || same(d.items[*slot-1], key) {
			return slot, nil
		}
	}
	return nil, err
}

// index returns a dict's index, brought up to date.
func (d *object) index() *dictIndex {
	x, _ := d.other.(*dictIndex)
	if x == nil || len(d.items) > len(x.places) {
		x = &dictIndex{places: make([]int32, 2<<bits.Len(uint(len(d.items))))}
		d.other = x
	}
	for ; x.filled < len(d.items); x.filled += 2 {
		slot, _ := x.slot(d, d.items[x.filled])
		*slot = int32(x.filled + 1)
	}
	return x
}

// put sets an entry of a dict.
func (t *Thread) put(d, key, value Value) error {
	at, err := d.find(key)
	switch {
	case err != nil:
		return err
	case d.isFixed():
		return d.whyFixed("insert into")
	case at > 0:
		d.items[at] = value
	default:
		d.items = append(t.room(d.items, 2), key, value)
	}
	return nil
}

// remove takes so many items out of a list or dict.
func (v Value) remove(at, count int) error {
	if v.isFixed() {
		return v.whyFixed("remove from")
	}
	v.items, v.other = slices.Delete(v.items, at, at+count), nil
	return nil
}

// update is dict.update.
func update(t *Thread, args []Value, names []string) (_ Value, err error) {
	d, first := args[0], len(args)-len(names)
	for _, entries := range args[1:first] {
		if !entries.IsSequence() {
			return Value{}, fmt.Errorf("a dict is made from another, or from a list of pairs, not from a value of type %s", entries.Type())
		}
		for i := 0; i < entries.Len() && err == nil; i++ {
			if pair := entries.Index(i); entries.kind == kindDict {
				err = t.put(d, pair, entries.items[2*i+1])
			} else if pair.IsSequence() && pair.Len() == 2 {
				err = t.put(d, pair.Index(0), pair.Index(1))
			} else {
				err = fmt.Errorf("a dict is made from pairs of a key and a value, and %.40s is not one", pair)
			}
		}
	}
	for i := 0; i < len(names) && err == nil; i++ {
		err = t.put(d, t.text(names[i]), args[first+i])
	}
	return None, err
}

func newDict(t *Thread, args []Value, names []string) (Value, error) {
	if len(args) == 1 && names == nil && args[0].kind == kindDict {
		return t.holder(kindDict, append(t.values.take(len(args[0].items) + 8)[:0], args[0].items...)), nil
	}
	d := t.holder(kindDict, nil)
	_, err := update(t, append([]Value{d}, args...), names)
	return d, err
}

func orNone(args []Value, i int) Value {
	if i < len(args) {
		return args[i]
	}
	return None
}

func dictGet(_ *Thread, args []Value, _ []string) (Value, error) {
	at, err := args[0].find(args[1])
	if at == 0 {
		return orNone(args, 2), err
	}
	return args[0].items[at], nil
}

func dictSetDefault(t *Thread, args []Value, _ []string) (Value, error) {
	if at, _ := args[0].find(args[1]); at > 0 {
		return args[0].items[at], nil
	}
	return orNone(args, 2), t.put(args[0], args[1], orNone(args, 2))
}

func dictPop(_ *Thread, args []Value, _ []string) (Value, error) {
	d := args[0]
	switch at, err := d.find(args[1]); {
	case at > 0:
		value := d.items[at]
		return value, d.remove(at-1, 2)
	case err == nil && len(args) < 3:
		return Value{}, noEntry(d, args[1])
	default:
		return orNone(args, 2), err
	}
}

func dictPopItem(t *Thread, args []Value, _ []string) (Value, error) {
	if args[0].Len() == 0 {
		return Value{}, errors.New("popitem: the dict is empty")
	}
	first := t.holding(kindTuple, args[0].items[:2]...)
	return first, args[0].remove(0, 2)
}

// eachEntry returns a method that lists something of each key and value.
func eachEntry(part func(t *Thread, entry []Value) Value) Native {
	return func(t *Thread, args []Value, _ []string) (Value, error) {
		items := t.values.take(args[0].Len())
		for i := range items {
			items[i] = part(t, args[0].items[2*i:2*i+2])
		}
		return t.holder(kindList, items), nil
	}
}
