package script

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// poolValue is a pool that a script has made, or one that a day shows it.
type poolValue struct {
	value sandbox.Value // that wraps it
	rules.Pool
	// A day's pool has its owner and its index. One that was made is found by its label.
	owner *caster
	index int
	of    *character // in place of the owner
}

func wrapPool(pool rules.Pool, owner *caster, index int) *poolValue {
	p := &poolValue{Pool: pool, owner: owner, index: index}
	p.value = sandbox.Wrap("pool", p)
	return p
}

func newPool(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	var (
		label             text
		size, entry, each whole
		given             sandbox.Value
		perFight          flag
	)
	if err := unpack("pool", args, names, "label", &label, "size", &size, "entry?", &entry, "each?", &each, "start??", &given, "per_fight?", &perFight); err != nil {
		return sandbox.Value{}, err
	}
	start := size
	if given.Given() {
		if err := start.Unpack(given); err != nil {
			return sandbox.Value{}, fmt.Errorf("start: %w", err)
		} else if start < 0 || start > size {
			return sandbox.Value{}, fmt.Errorf("a pool of size %d cannot start at %d", size, start)
		}
	}
	p := wrapPool(rules.Pool{
		Label: string(label), Size: int(size), Missing: int(size - start), PerFight: bool(perFight), Entry: int(entry), Each: int(each),
	}, nil, 0)
	switch {
	case m.day != nil:
		return sandbox.Value{}, errors.New("a day's pools are made in prepare; here, use one as day[label]")
	case m.pools != nil:
		*m.pools = append(*m.pools, p)
	}
	m.thread.Steps += 20 // for its memory
	return p.value, inRange("a pool's size, entry and each", size, entry, each)
}

func (p *poolValue) String() string    { return p.Label }
func (*poolValue) AttrNames() []string { return []string{"label", "size"} }

func (p *poolValue) Attr(name string) (sandbox.Value, error) {
	switch {
	case name == "label":
		return sandbox.Text(p.Label), nil
	case name == "size" && p.owner != nil:
		return sandbox.Int(p.owner.today.Size(p.index)), nil
	case name == "size":
		return sandbox.Int(p.Size), nil
	}
	return sandbox.Value{}, nil
}

func (p *poolValue) Equal(other sandbox.Labelled) bool {
	q, isPool := other.(*poolValue)
	if isPool && p.of != nil && q.of != nil {
		return p == q
	}
	return isPool && p.Label == q.Label && (p.owner == nil || q.owner == nil || p.index == q.index)
}

func appendPool(key []byte, p *rules.Pool) []byte {
	if key = append(key, 0); p.PerFight {
		key[len(key)-1] = 1
	}
	return appendInts(appendText(key, p.Label), p.Size, p.Missing, p.Entry, p.Each)
}

type poolArgument struct{ *poolValue }

func (a *poolArgument) Unpack(value sandbox.Value) error {
	var ok bool
	if a.poolValue, ok = sandbox.As[*poolValue](value); !ok {
		hint := map[string]string{
			"list": "; a cast draws on one pool, and its resolve can spend from others", "tuple": "; a cast draws on one pool",
			"string": `, as made by pool("label", size); to spend from a pool of the base's, give the cast a resolve that changes day["label"]`,
		}
		return fmt.Errorf("got %s, want a pool%s", value.Type(), cmp.Or(hint[value.Type()], `, as made by pool("label", size)`))
	}
	return nil
}

type limitedValue struct {
	casts sandbox.Value
	room  int
}

func newLimited(_ *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	var casts sandbox.Value
	var room whole
	if err := unpack("limited", args, names, "casts", &casts, "room", &room); err != nil {
		return sandbox.Value{}, err
	}
	return sandbox.Wrap("limited kit", &limitedValue{casts, int(room)}), inRange("room", room)
}
