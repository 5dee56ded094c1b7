package sim

import (
	"cmp"
	"context"
	"math"
	"sort"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// Extremes looks for outcomes that are too rare for a sample to show. It plays
// trials with loaded dice, on which a roll's least likely results come up as
// often as its others, and returns the lowest and the highest value that each
// column took. A column that never had a value has +Inf and -Inf.
func (s Subject) Extremes(ctx context.Context, seed uint64, name string, trials int64) (low, high []float64, err error) {
	loaded, key, tally := &loadedRoller{}, stream.NewKey(seed, name), s.tally()
	player, err := s.settleAndBind(newCoach(seed, name, 0).until(ctx), loaded)
	if err != nil {
		return nil, nil, err
	}
	for range s.Metrics {
		low, high = append(low, math.Inf(1)), append(high, math.Inf(-1))
	}
	err = fault.Catch(func() {
		for trial := int64(0); trial < trials && ctx.Err() == nil; trial++ {
			tally.Reset()
			loaded.Begin(key, trial)
			// Some rare outcomes follow only a long run of ordinary ones.
			loaded.oneIn = 1 << (trial % 4 * 2)
			player.play(tally)
			for i, value := range tally.Values[:len(low)] {
				if value != rules.NoValue {
					low[i], high[i] = min(low[i], value.Float()), max(high[i], value.Float())
				}
			}
		}
	})
	return low, high, cmp.Or(err, ctx.Err())
}

// A loadedRoller gives only results that fair dice can, but not at their odds.
type loadedRoller struct {
	stream.Roller
	oneIn int // so many rolls has one that is loaded
}

// near rolls d. A loaded roll is its lowest value, its highest, the first that
// reaches target, or any of them with equal chances.
func (l *loadedRoller) near(d *dice.Dice, target int) int {
	if l.Die(l.oneIn) > 1 {
		return d.Roll(l)
	}
	count, value := d.Sides(), func(i int) int { return i + 1 }
	if count == 0 {
		odds, err := d.Odds()
		if err != nil {
			return d.Roll(l)
		}
		count, value = len(odds.Values), func(i int) int { return odds.Values[i] }
	}
	reaching := sort.Search(count-1, func(i int) bool { return value(i) >= target })
	return value([]int{0, count - 1, reaching, l.Die(count) - 1}[l.Die(4)-1])
}

func (l *loadedRoller) Roll(_ string, d *dice.Dice) int { return l.near(d, 0) }

func (l *loadedRoller) AtLeast(_ string, d *dice.Dice, target int) bool {
	return l.near(d, target) >= target
}

func (l *loadedRoller) AtMost(_ string, d *dice.Dice, target int) bool {
	return l.near(d, target) <= target
}

func (l *loadedRoller) Pick(_ string, d *dice.Dice, bands []rules.Band) int {
	return rules.BandOf(l.near(d, bands[l.Die(len(bands))-1].Top), bands)
}
