package workbench

import (
	"errors"
	"net/url"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/sim/result"
)

// oddsOf solves the odds box, which has an expression on each line.
func oddsOf(address url.Values) ([]result.Odds, error) {
	lines := only(each(strings.Split(address.Get("odds"), "\n"), strings.TrimSpace), func(line string) bool { return line != "" })
	if len(lines) == 0 {
		return nil, errors.New("type some dice, such as 3d6")
	}
	return scenarios.Odds(lines...)
}

func drawOdds(address url.Values) frame {
	odds, err := oddsOf(address)
	if err != nil {
		return frame{Problems: problems(inBox("odds", err), nil)}
	}
	return frame{Pass: complete, Status: "Exact odds", HTML: reports.OddsBody(odds)}
}
