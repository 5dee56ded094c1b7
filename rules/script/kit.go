package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/replay"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

const maxCasts = 2000 // in a kit, and likewise pools

// A kit is what prepare returned.
type kit struct {
	pools   []rules.Pool
	casts   []kitCast
	limited *limitedValue
	// view is what the day's rules can see of the caster. It is nil if there are none.
	view   *view
	number int // the same for kits that are alike
}

type kitCast struct {
	*castValue
	pool int    // among the kit's own
	key  string // of all but the pool
}

// kits is what a caster keeps in order to prepare days.
type kits struct {
	kit  *kit  // the last prepared
	seen sheet // the caster as it was then

	kitNumbers map[string]int
	numbered   int
	contexts   map[string]*context
	context    *context // of the last kit, once that has been asked for
	whole      rules.Kit

	today       dayValue
	playing     castValue
	arguments   [2]sandbox.Value // which wrap those two
	metricNames []string
}

// newKit reads a list of casts, or a limited kit. It leaves out repeats.
func (c *caster) newKit(result sandbox.Value, pools []*poolValue) (*kit, error) {
	k := new(kit)
	if k.limited, _ = sandbox.As[*limitedValue](result); k.limited != nil {
		result = k.limited.casts
	}
	if kind := result.Type(); kind != "list" && kind != "tuple" {
		return nil, fmt.Errorf("must return a list of casts, as in return [cast(1)], or [] for none, but gave a value of type %s", kind)
	}
	if max(result.Len(), len(pools)) > maxCasts {
		return nil, errors.New("made too many casts or pools: the limit is 2,000")
	}
	if err := c.addCasts(k, result.Parts(), pools); err != nil {
		return nil, err
	}
	key, fns := appendInts(nil, len(k.pools), -1), []*sandbox.Function{c.career.resolve.Function, c.career.rest.Function}
	if k.limited != nil {
		key = appendInts(nil, len(k.pools), k.limited.room)
	}
	for i := range k.pools {
		key = appendPool(key, &k.pools[i])
	}
	for _, cast := range k.casts {
		key, fns = appendText(appendInts(key, cast.pool), cast.key), append(fns, cast.resolve.Function)
	}
	if fns = slices.DeleteFunc(fns, func(f *sandbox.Function) bool { return f == nil }); len(fns) > 0 {
		k.view = c.viewOf(slices.Compact(fns)...)
	}
	if k.number = c.kitNumbers[string(key)]; k.number == 0 {
		c.numbered++
		k.number, c.kitNumbers[string(key)] = c.numbered, c.numbered
		c.room -= replay.Room(len(key))
	}
	return k, nil
}

// addCasts gives a kit its casts, the pools that they draw on, and then the others.
func (c *caster) addCasts(k *kit, items []sandbox.Value, made []*poolValue) error {
	places, labelled, seen := map[*poolValue]int{nil: rules.NoPool}, map[string]bool{}, map[kitCast]bool{}
	add := func(p *poolValue) {
		places[p], k.pools = len(k.pools), append(k.pools, p.Pool)
		if k.limited == nil {
			k.pools[places[p]].Entry, k.pools[places[p]].Each = 0, 0
		}
	}
	for _, item := range items {
		cast, ok := sandbox.As[*castValue](item)
		if !ok {
			return fmt.Errorf("returned a list with a %s in it; it must hold only casts, and + joins two lists", item.Type())
		}
		key, err := c.keyOf(cast)
		if err != nil {
			return err
		}
		pool := cast.pool
		if _, known := places[pool]; cast.lost {
			last := len(k.casts) - 1
			pool = &poolValue{Pool: rules.Pool{Label: cast.Label, Size: 1, Twin: last >= 0 && k.casts[last].lost && k.casts[last].key == key}}
			add(pool)
		} else if !known && labelled[pool.Label] {
			return fmt.Errorf("made two pools called %q; to share one, make it once and give it to each cast, or else give each a label of its own", pool.Label)
		} else if !known {
			labelled[pool.Label] = true
			add(pool)
		}
		if same := (kitCast{nil, places[pool], key}); !seen[same] {
			seen[same], k.casts = true, append(k.casts, kitCast{cast, same.pool, key})
		}
	}
	for _, pool := range made {
		if _, known := places[pool]; !known {
			add(pool)
		}
	}
	return nil
}

// keyOf returns a text that is the same for casts that play alike, given a pool.
func (c *caster) keyOf(cast *castValue) (string, error) {
	const longest = 100_000
	key := cast.appendKey(nil)
	if cast.resolve.Function == nil {
		return string(key), nil
	}
	cast.resolve.Value().Freeze()
	rule, err := c.codec.Encode(cast.resolve.Value(), longest, identify)
	if err != nil {
		return "", fmt.Errorf("gave the cast %q a resolve that holds on to too much: %w", cast.Label, err)
	}
	return string(key) + rule, nil
}

// identify tells apart the values of ours that a day's rule may hold on to.
func identify(value sandbox.Value) (string, bool) {
	host, _ := sandbox.As[any](value)
	switch v := host.(type) {
	case *poolValue:
		return string(appendInts(appendPool(nil, &v.Pool), v.index)), true
	case *castValue:
		return string(appendPool(v.appendKey(nil), &cmp.Or(v.pool, new(poolValue)).Pool)), true
	case *baseValue:
		return "base " + v.prefix, true
	case *casterValue: // of whom the kit's view has all that can be seen
		return "", true
	}
	return value.Name(), value.Name() != ""
}

func (c *caster) prepareDay(r rules.Roller, drained bool, key []byte) []byte {
	if c.base.Prepare != nil {
		key = c.base.Prepare(r, drained, key)
	}
	inherited := len(key)
	if c.context = nil; c.prepare != nil {
		c.kit = c.play(c.prepare, r, sandbox.Bool(drained && c.prepare.takes == 2)).kit
	} else if c.kit == nil {
		c.kit, _ = c.newKit(sandbox.Tuple(), nil)
	}
	if v := c.kit.view; v != nil {
		if v.bySpells || v.byLevels {
			c.readBook()
		}
		c.seen.stage, c.seen.spells, c.seen.fields = c.sheet.stage, c.sheet.spells, append(c.seen.fields[:0], c.sheet.fields...)
		key = v.appendKey(key, c.sheet)
	}
	return append(key, byte(inherited), byte(inherited>>8), byte(c.kit.number), byte(c.kit.number>>8), byte(c.kit.number>>16), byte(c.kit.number>>24))
}

// currentKit returns the base's kit under the script's rules, with its own added.
func (c *caster) currentKit() rules.Kit {
	var base rules.Kit
	if c.base.Kit != nil {
		base = c.base.Kit()
	}
	if c.room <= 0 {
		c.forget()
	}
	k := &c.whole
	k.Pools, k.Spells = append(append(k.Pools[:0], base.Pools...), c.kit.pools...), k.Spells[:0]
	if k.Limited, k.Room = base.Limited, base.Room; c.kit.limited != nil {
		if base.Limited {
			c.blame(c.prepare.fn, "cannot be limited, since %s already has a loadout; return a plain list", c.script.base.Name)
		}
		k.Limited, k.Room = true, c.kit.limited.room
	}
	c.context = c.contextOf(k.Pools)
	for _, spell := range base.Spells {
		k.Spells = append(k.Spells, c.context.wrap(spell))
	}
	for _, cast := range c.kit.casts {
		if cast.pool != rules.NoPool {
			cast.pool += len(base.Pools)
		}
		k.Spells = append(k.Spells, c.context.spell(cast))
	}
	k.Rest = c.context.rest(base.Rest)
	return *k
}

// wrapPlainCasts puts the spells of the base's book under the script's resolve.
func (c *caster) wrapPlainCasts(list []rules.KnownSpells) {
	for i := range list {
		if list[i].Spell != nil {
			if c.context == nil {
				c.currentKit()
			}
			list[i].Spell = c.context.wrap(list[i].Spell)
		}
	}
}

// A context is all that a rule can see besides the pools' amounts: their labels,
// and the caster. Kits with the same context share their spells, so that the
// planner works out the odds of each only once.
type context struct {
	owner  *caster
	labels []string
	pools  []*poolValue
	caster *casterValue

	wrapped map[*rules.Spell]*rules.Spell
	spells  map[kitCast]*rules.Spell
	rests   map[*rules.Rest]*rules.Rest
}

func (c *caster) contextOf(pools []rules.Pool) *context {
	key, v := c.key[:0], c.kit.view
	if v != nil {
		key = v.appendKey(appendText(key, v.mentioned), &c.seen)
		for i := range pools {
			key = appendText(key, pools[i].Label)
		}
	}
	if c.key = key; c.contexts[string(key)] != nil {
		return c.contexts[string(key)]
	}
	s := &context{owner: c, wrapped: map[*rules.Spell]*rules.Spell{}, spells: map[kitCast]*rules.Spell{}, rests: map[*rules.Rest]*rules.Rest{}}
	if v != nil {
		s.caster = c.newValue(v, &c.seen)
		s.caster.freeze()
		for i := range pools {
			s.labels = append(s.labels, pools[i].Label)
			s.pools = append(s.pools, wrapPool(rules.Pool{Label: pools[i].Label}, c, i))
		}
	}
	c.contexts[string(key)] = s
	c.room -= replay.Room(1000 + 200*len(pools) + 10*len(key))
	return s
}

const spellBytes, castBytes = 120, 140

// wrap returns one of the base's spells under the career's resolve.
func (s *context) wrap(spell *rules.Spell) *rules.Spell {
	fn := s.owner.career.resolve.Function
	if fn == nil {
		return spell
	}
	own := s.wrapped[spell]
	if own == nil {
		own = &rules.Spell{Casts: slices.Clone(spell.Casts), Where: place(fn.Position())}
		for i := range own.Casts {
			own.Casts[i].Resolve = func(r rules.Roller, d *rules.Day, _ *rules.Cast) (float64, bool) {
				return s.resolve(fn, r, d, &spell.Casts[i], (*rules.Day).Resolve)
			}
		}
		s.wrapped[spell] = own
		s.owner.room -= replay.Room(spellBytes + castBytes*len(own.Casts))
	}
	return own
}

// spell returns one of the script's own casts as a spell.
func (s *context) spell(cast kitCast) *rules.Spell {
	same := kitCast{nil, cast.pool, cast.key}
	if s.spells[same] == nil {
		made, where := *cast.Cast, place(s.owner.career.pos)
		if made.Pool = cast.pool; cast.test.dice != nil || cast.size != nil {
			made.Roll = cast.roll
		}
		if fn := cmp.Or(cast.resolve.Function, s.owner.career.resolve.Function); fn != nil {
			where, made.Resolve = place(fn.Position()), func(r rules.Roller, d *rules.Day, c *rules.Cast) (float64, bool) {
				return s.resolve(fn, r, d, c, (*rules.Day).Attempt)
			}
		}
		s.spells[same] = &rules.Spell{Casts: []rules.Cast{made}, Where: where}
		s.owner.room -= spellBytes + 4*castBytes
	}
	return s.spells[same]
}

// rest returns the base's rest, which may be nil, followed by the career's.
func (s *context) rest(base *rules.Rest) *rules.Rest {
	fn := s.owner.career.rest.Function
	if fn == nil {
		return base
	}
	if s.rests[base] == nil {
		s.rests[base] = &rules.Rest{Where: place(fn.Position()), Rule: func(r rules.Roller, d *rules.Day) {
			if base != nil {
				base.Rule(r, d)
			}
			if d.Out {
				return
			}
			if _, err := s.play(fn, r, d, nil); err != nil {
				fault.Raise(s.owner.trace(err))
			}
		}}
	}
	return s.rests[base]
}
