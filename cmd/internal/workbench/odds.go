package workbench

import (
	"errors"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/sim/result"
)

const firstOdds = "3d6\n4d6kh3"

func oddsTool() section {
	return section{
		Hint:   "Try `4d6kh3` (keep the highest three), `d6!` (exploding), `5d10cs>=8` (count successes) or `max(1, d10 - 2)`.",
		Fields: []field{{Key: oddsTab, Label: "Dice or formulas, one to a line", Start: firstOdds, KeepsEmpty: true, Code: true, Wide: true, Lines: 3}},
	}
}

// odds solves the odds box, which has an expression on each line.
func (v *view) odds() ([]result.Odds, error) {
	text := firstOdds
	if v.address.Has(oddsTab) {
		text = v.address.Get(oddsTab)
	}
	lines := seq.Filter(seq.Map(strings.Split(text, "\n"), strings.TrimSpace), func(line string) bool { return line != "" })
	if len(lines) == 0 {
		return nil, inBox(oddsTab, errors.New("type some dice, such as 3d6"))
	}
	odds, err := scenarios.Odds(lines...)
	return odds, inBox(oddsTab, err)
}

func (v *view) drawOdds(send func(frame)) error {
	odds, err := v.odds()
	if err == nil {
		send(frame{Pass: complete, Status: "Exact odds", HTML: reports.OddsBody(odds), Advice: v.advice(shown{odds: odds})})
	}
	return err
}
