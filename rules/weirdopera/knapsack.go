package weirdopera

import (
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/formula"
)

// mostRemembered bounds each of a packer's memos.
const mostRemembered = 1 << 14

// A build is the best choice from some available spells.
type build struct {
	power  rules.Value
	used   int             // slots
	filled [textLevels]int // slots by spell level; the last takes any above it
	label  string          // the levels memorised, such as "4+3+1"
	lost   *dice.Dice      // spells whose pages are overwritten; nil if none can be
}

// An answer is the best build for one book.
type answer struct {
	available book
	*build
}

// A packer fills one mage's slots. Few books differ in what could fit, so it
// remembers its recent answers.
type packer struct {
	*memory
	slots     int
	room      book
	power     *formula.Formula
	overwrite int // percent

	recent []answer        // by the low bits of the book's number
	builds map[book]*build // by the spells chosen, which many books share
}

// best returns the build with the most power.
func (p *packer) best(r rules.Roller, available book) *build {
	if p.recent == nil {
		books := 1
		for _, room := range p.room {
			books = min(books*(int(room)+1), mostRemembered)
		}
		p.recent, p.builds = make([]answer, books), map[book]*build{}
	}
	// The work is charged on every call, so that no budget depends on the memo.
	rules.Spend(r, len(p.costs))
	number := uint(0)
	for i := range p.costs {
		number = number*uint(p.room[i]+1) + uint(available[i])
	}
	slot := &p.recent[number%mostRemembered]
	if slot.build == nil || slot.available != available {
		chosen := p.pack(available)
		if p.builds[chosen] == nil {
			if len(p.builds) == mostRemembered {
				clear(p.builds)
			}
			p.builds[chosen] = p.describe(chosen)
		}
		*slot = answer{available, p.builds[chosen]}
	}
	return slot.build
}

// pack solves the bounded knapsack. Of builds with equal power it takes the one
// with the most spells of the highest level, then of the next, and so on.
func (p *packer) pack(available book) (chosen book) {
	const tie = 1e-12 // relative; sums in another order may differ by rounding
	width := p.slots + 1
	best := make([]float64, width)            // by slots, from the levels so far
	take := make([]int16, len(p.costs)*width) // by level and slots
	for i, cost := range p.costs {
		if available[i] == 0 {
			continue
		}
		worth := p.power.Number(float64(i + 1))
		for slots := p.slots; slots >= cost && worth > 0; slots-- {
			for n := 1; n <= min(int(available[i]), slots/cost); n++ {
				if total := best[slots-n*cost] + float64(n)*worth; total >= best[slots]*(1-tie) {
					best[slots], take[i*width+slots] = total, int16(n)
				}
			}
		}
	}
	for i, slots := len(p.costs)-1, p.slots; i >= 0; i-- {
		chosen[i] = take[i*width+slots]
		slots -= int(chosen[i]) * p.costs[i]
	}
	return chosen
}

func (p *packer) describe(chosen book) *build {
	b := &build{}
	var names []string
	power, pages := 0.0, 0
	for level := levels; level > 0; level-- {
		for n := range chosen[level-1] {
			names = append(names, strconv.Itoa(level))
			power += p.power.Number(float64(level))
			b.used += p.costs[level-1]
			b.filled[min(level, textLevels)-1] += p.costs[level-1]
			// Duplicates all come from one page.
			if n == 0 || !p.duplicates {
				pages++
			}
		}
	}
	b.power, b.label = rules.ValueOf(power), strings.Join(names, "+")
	if pages == 0 {
		b.label = "nothing"
	} else if p.overwrite > 0 {
		b.lost = dice.Successes(pages, 100, p.overwrite)
	}
	return b
}
