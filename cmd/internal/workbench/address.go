package workbench

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/scenarios/study"
)

// An address holds what is on show, and every change to the study. Each key is
// also the id of the box that sets it:
//
//	SYSTEM.KNOB    an edit
//	variant:NAME   a variant, whose settings are a query of their own; see [variantKey]
//	target:N:KEY   a key of a check
//	tune:N:KEY     a knob to tune
//	chart:OPTION   a chart option
//
// The others are single words, such as run, tab and trials.
type address struct{ url.Values }

func parseAddress(query string) (address, error) {
	values, err := url.ParseQuery(query)
	if err != nil {
		err = fmt.Errorf("the address is malformed: %w", err)
	}
	return address{values}, err
}

func (a address) text(key string) string { return strings.TrimSpace(a.Get(key)) }

// under returns the rest of each key that has a prefix, in order.
func (a address) under(prefix string) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(a.Values)) {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			names = append(names, name)
		}
	}
	return names
}

// named returns the keys that are a prefix and then a name, in any letter case.
func (a address) named(prefix, name string) (keys []string) {
	for _, rest := range a.under(prefix) {
		if sameName(rest, name) {
			keys = append(keys, prefix+rest)
		}
	}
	return keys
}

// numbers returns each N of the keys PREFIX:N:KEY, in order.
func (a address) numbers(prefix string) (numbers []int) {
	for _, rest := range a.under(prefix + ":") {
		text, _, _ := strings.Cut(rest, ":")
		if n, err := strconv.Atoi(text); err == nil {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func isKnob(key string) bool {
	word, _, _ := strings.Cut(key, ":")
	return strings.Contains(word, ".")
}

// settings returns the keys that name knobs, as those of a variant or of none. An empty box
// sets nothing.
func (a address) settings(variant string) (settings []study.Setting) {
	for _, key := range a.under("") {
		if isKnob(key) && a.text(key) != "" {
			settings = append(settings, study.Setting{Knob: key, Value: a.text(key), Source: knobSource(key, variant)})
		}
	}
	return settings
}

// parsed reads one box. An empty one gives the zero value.
func parsed[T any](a address, key string, parse func(string) (T, error)) (value T, err error) {
	if text := a.text(key); text != "" {
		value, err = parse(text)
	}
	return value, inBox(key, err)
}

// changes gives keys of the address their values. A nil removes its key.
type changes map[string]*string

func removing(keys ...string) changes {
	gone := changes{}
	for _, key := range keys {
		gone[key] = nil
	}
	return gone
}

func (a address) apply(c changes) {
	for key, value := range c {
		if value == nil {
			a.Del(key)
		} else {
			a.Set(key, *value)
		}
	}
}

// value returns a key's value as a change would give it.
func (a address) value(key string) *string {
	if !a.Has(key) {
		return nil
	}
	return new(a.Get(key))
}

func (a address) swap(one, other string) { a.apply(changes{one: a.value(other), other: a.value(one)}) }

func (a address) move(from, to string) {
	value := a.value(from)
	a.Del(from)
	a.apply(changes{to: value})
}

// replace gives a key a new value if it has the old one.
func (a address) replace(key, old, value string) {
	if a.Get(key) == old {
		a.Set(key, value)
	}
}
