package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

// Streams are SplitMix64 (Steele, Lea and Flood, 2014): a counter that steps by
// gamma, scrambled by mix. Any draw of any trial can be reached directly, so no
// worker's dice depend on which trials it happened to play.
const gamma = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// A key gives each trial of one job a draw.
type key uint64

// newKey hashes a seed and a job's name, so that nearby seeds share no trials.
func newKey(seed uint64, name string) key {
	sum := sha256.Sum256(append(binary.LittleEndian.AppendUint64(nil, seed), name...))
	return key(binary.LittleEndian.Uint64(sum[:]))
}

// sub returns the n-th of a family of unrelated keys.
func (k key) sub(n int) key {
	const stride = 0xd1342543de82ef95 // any odd number that is not gamma
	return key(mix(uint64(k) + uint64(n+1)*stride))
}

func (k key) draw(trial int64) uint64 {
	return mix(uint64(k) + uint64(trial)*gamma)
}

// A stream is the Roller that really rolls dice.
type stream struct {
	rules.Silent
	trial   key // of the current trial's purposes
	counter uint64
}

func (s *stream) begin(k key, trial int64) {
	s.counter = k.draw(trial)
	s.trial = key(s.counter)
}

func (s *stream) Seek(stage, purpose, n int) {
	s.counter = uint64(s.trial.sub(stage<<40 | purpose<<20 | n))
}

// Die rolls from 1 to sides without bias (Lemire, 2019). A higher draw never
// gives a lower face, so variants stay paired even on dice of different sizes.
func (s *stream) Die(sides int) int {
	for n := uint64(sides); ; {
		s.counter += gamma
		if face, rest := bits.Mul64(mix(s.counter), n); rest >= n || rest >= -n%n {
			return int(face) + 1
		}
	}
}

// Each method below rolls a plain die in its own body. Rules call them more than
// anything else, and a shared helper is too large for the compiler to inline.

func (s *stream) Roll(_ string, d *dice.Dice) int {
	if sides := d.Sides(); sides > 0 {
		return s.Die(sides)
	}
	if value, fixed := d.Fixed(); fixed {
		return value
	}
	return d.Roll(s)
}

func (s *stream) AtLeast(_ string, d *dice.Dice, target int) bool {
	if sides := d.Sides(); sides > 0 {
		return s.Die(sides) >= target
	}
	return d.Roll(s) >= target
}

func (s *stream) AtMost(_ string, d *dice.Dice, target int) bool {
	if sides := d.Sides(); sides > 0 {
		return s.Die(sides) <= target
	}
	return d.Roll(s) <= target
}

func (s *stream) Pick(what string, d *dice.Dice, bands []rules.Band) int {
	return rules.BandOf(s.Roll(what, d), bands)
}
