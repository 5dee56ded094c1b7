package reports

import (
	"cmp"
	"fmt"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/sim/result"
)

// sizes returns what the careers' sizes are measured in. They all have one unit.
func (b *report) sizes() string {
	for _, run := range b.Runs {
		if run.Experiment == result.Career {
			return cmp.Or(b.System(run.System).Sizes, result.SpellLevels)
		}
	}
	return result.SpellLevels
}

// doubtfulSizes warns of each script that names no unit for its sizes, and whose casts
// are far larger than their levels.
func (b *report) doubtfulSizes() (notices page.Page) {
	const times, highestLevel = 3, 9
	for _, run := range b.careers {
		c := unchanged(run)
		peak, top := finalRow(c, result.PeakMetric).Summary, finalRow(c, result.TopLevelMetric).Summary
		if !b.System(run.System).SizesUnstated || peak == nil || top == nil || b.Knob(result.PowerKnob).Value != "size" {
			continue
		}
		if peak.Mean > max(times*top.Mean, highestLevel) {
			notices = append(notices, page.Notice(fmt.Sprintf(
				"%s lands %s with one cast, though its highest spell level is %s. Its sizes are counted as spell levels. "+
					`If they are hit points, no comparison here is fair: say so with system(..., sizes = "hit points"), or divide them `+
					`by what one spell level deals. If they are right, write sizes = "spell levels".`,
				b.DisplayName(run.System), result.Amount(peak.Mean), result.Amount(top.Mean))))
		}
	}
	return notices
}
