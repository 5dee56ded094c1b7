package workbench

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
)

// oddsFiles reports on the odds box, which has an expression on each line.
func oddsFiles(ctx context.Context, address url.Values) ([]reports.File, error) {
	lines := only(each(strings.Split(address.Get("odds"), "\n"), strings.TrimSpace), func(line string) bool { return line != "" })
	if len(lines) == 0 {
		return nil, errors.New("type some dice, such as 3d6")
	}
	odds, err := scenarios.Odds(lines...)
	if err != nil {
		return nil, err
	}
	return reports.OddsFiles(ctx, odds)
}

func drawOdds(ctx context.Context, address url.Values) frame {
	files, err := oddsFiles(ctx, address)
	if err != nil {
		return frame{Problems: problems(inBox("odds", err), nil)}
	}
	_, body, _ := strings.Cut(string(files[len(files)-1].Data), "<body>")
	return frame{Pass: complete, Status: "Exact odds", HTML: body}
}
