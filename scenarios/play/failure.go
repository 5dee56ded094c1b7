package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim/result"
)

// failedNote begins the note on each case of a cell that failed.
const failedNote = "failed: "

// A failure is the fault of one cell of a sweep, which leaves the others standing.
type failure struct {
	// Rows is how many each of the cell's cases has.
	Rows    int    `json:"rows"`
	Message string `json:"message"`
	err     error  // unless it came from elsewhere
}

// failure returns what a fault means for a cell. It is nil in an optional run, whose cases
// simply have no rows.
func (c cell) failure(err error) *failure {
	if err == nil || c.run.Optional {
		return nil
	}
	message, _, _ := strings.Cut(err.Error(), "\n")
	return &failure{len(c.run.Columns) * max(1, c.Stages), message, fmt.Errorf("%s: %w", c.run.Name(), err)}
}

// fill gives the cases of a cell rows without values, and the reason.
func (f *failure) fill(run *result.Run, first int) {
	for i := first; i < len(run.Cases) && slices.Equal(run.Cases[i].At, run.Cases[first].At) && (i == first || run.Cases[i].Variant != ""); i++ {
		c := &run.Cases[i]
		c.Trials, c.Notes, c.Rows = 0, append(slices.Clone(c.Notes), failedNote+f.Message), make([]result.Row, f.Rows)
		for column := range c.Rows {
			c.Rows[column] = result.Row{Metric: run.Metrics[column%len(run.Metrics)].Name, Note: failedNote + f.Message}
			if run.Experiment == result.Career {
				c.Rows[column].Stage = 1 + column/len(run.Metrics)
			}
		}
	}
}

// failures collects those of some runs, by the place of each cell.
type failures map[Place]*failure

// err returns the first fault of a run in which every cell has failed.
func (f failures) err(runs []resolve.Run) error {
	failed := make([]int, len(runs))
	for place, each := range f {
		if each != nil {
			failed[place.Run]++
		}
	}
	for i := range runs {
		if first := f[Place{Run: i}]; failed[i] == len(runs[i].Cells) {
			return cmp.Or(first.err, fmt.Errorf("%s: %s", runs[i].Name(), first.Message))
		}
	}
	return nil
}

// Failed names the cells of some results that failed, and says why.
func Failed(runs []result.Run) (notes []string) {
	const mostNamed = 20
	for _, run := range runs {
		for _, c := range run.Cases {
			if last := len(c.Notes) - 1; c.Variant == "" && last >= 0 && strings.HasPrefix(c.Notes[last], failedNote) {
				var at []string
				for i, axis := range run.Sweep {
					at = append(at, axis.Knob+" = "+c.At[i])
				}
				notes = append(notes, fmt.Sprintf("%s/%s at %s %s", run.System, run.Experiment, strings.Join(at, ", "), c.Notes[last]))
			}
		}
	}
	if len(notes) > mostNamed {
		notes = append(notes[:mostNamed], fmt.Sprintf("%d more cells failed; the results name them", len(notes)-mostNamed))
	}
	return notes
}
