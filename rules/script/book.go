package script

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

const (
	maxLevel  = 100
	maxSpells = 100_000
)

// A book is the caster's spells between calls: a byte for the level of each,
// lowest first, so that casters who know the same levels are alike.
type book string

func newBook(spells starlark.Value) (book, error) {
	errShape := errors.New("must leave the caster's spells a list of up to 100,000 spell levels, each a whole number from 0 to 100")
	list, ok := spells.(*starlark.List)
	if !ok || list.Len() > maxSpells {
		return "", errShape
	}
	levels := make([]byte, list.Len())
	for i := range levels {
		level, ok := sandbox.Number(list.Index(i))
		if levels[i] = byte(level); !ok || level > maxLevel || level != float64(levels[i]) {
			return "", errShape
		}
	}
	slices.Sort(levels)
	return book(levels), nil
}

// with returns the book after a spell is learned.
func (b book) with(level int) book {
	at := len(b)
	for at > 0 && int(b[at-1]) > level {
		at--
	}
	return b[:at] + book(rune(level)) + b[at:]
}

// appendLevels appends each level that the book holds, once.
func (b book) appendLevels(levels []byte) []byte {
	for i := range len(b) {
		if i == 0 || b[i] != b[i-1] {
			levels = append(levels, b[i])
		}
	}
	return levels
}

func (b book) list() *starlark.List {
	levels := make([]starlark.Value, len(b))
	for i := range levels {
		levels[i] = starlark.MakeInt(int(b[i]))
	}
	return starlark.NewList(levels)
}
