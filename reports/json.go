package reports

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spellcurve/spellcurve/sim/result"
)

func writeJSON(w io.Writer, value any) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return out.Encode(value)
}

// toStore returns results as they are written: with their findings in words, and their
// font by name alone.
func toStore(r *result.Results) *result.Results {
	stored := *r
	stored.Findings = Findings(r)
	if font := r.Charts.Font; font != nil {
		stored.Charts.Font = &result.Font{Name: font.Name}
	}
	return &stored
}

// ReadResults reads a results.json. It refuses a newer format, and a file that
// is damaged or at odds with itself, so what it returns is safe to report on.
func ReadResults(data []byte) (*result.Results, error) {
	r := new(result.Results)
	// Unmarshal goes on past a field of the wrong type, so the format is known either way.
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), r)
	switch {
	case r.Format > result.Format:
		return nil, fmt.Errorf("these results have format %d, from spellcurve %q, and this version reads up to format %d; use a newer spellcurve",
			r.Format, r.Version, result.Format)
	case err != nil && !bytes.ContainsRune(data[:min(len(data), 16)], '{'):
		return nil, errors.New("this is not JSON; give a report's results.json, or its folder")
	case err == nil && (r.Format < 1 || r.Systems == nil && r.Runs == nil):
		return nil, errors.New("this is not the results.json of a spellcurve report: it has no format version, or no runs")
	case err == nil:
		err = checkResults(r)
	}
	if err != nil {
		return nil, fmt.Errorf("these results are damaged (%w); run the study again", err)
	}
	return r, nil
}

func checkResults(r *result.Results) error {
	for _, run := range r.Runs {
		if !slices.ContainsFunc(r.Systems, func(s result.System) bool { return s.Name == run.System }) {
			return fmt.Errorf("the system %q is run but not listed", run.System)
		}
		if err := checkRun(run); err != nil {
			return fmt.Errorf("%q: %w", run.System+"/"+run.Experiment, err)
		}
	}
	for _, risk := range r.Risks {
		if slices.ContainsFunc(risk.Points, func(p result.RiskPoint) bool { return len(p.Day) == 0 || len(p.Day) != len(p.Risk) }) {
			return fmt.Errorf("the prices of %q lack some levels", risk.Metric)
		}
	}
	checks := r.Checks
	if r.Tuning != nil {
		checks = slices.Concat(checks, r.Tuning.Before)
	}
	for _, c := range checks {
		if c.Worst < 0 || c.Worst >= max(len(c.Points), 1) {
			return fmt.Errorf("the check %q lacks its worst point", c.Text)
		}
	}
	options := r.Charts
	options.Font = nil // it lies in a file of its own
	return CheckChartOptions(options)
}

func checkRun(run result.Run) error {
	cells := 1.0
	for _, axis := range run.Sweep {
		cells *= float64(len(axis.Values))
	}
	if len(run.Cases) == 0 || run.Cases[0].Variant != "" || float64(len(unchangedCases(&run))) != cells {
		return errors.New("the cases do not match the sweep")
	}
	for _, c := range run.Cases {
		if len(c.At) != len(run.Sweep) {
			return errors.New("a case does not match the sweep")
		}
		for _, row := range c.Rows {
			if err := checkRow(row, run.Metrics); err != nil {
				return fmt.Errorf("the metric %q %w", row.Metric, err)
			}
		}
	}
	return nil
}

func checkRow(row result.Row, metrics []result.Metric) error {
	if !slices.ContainsFunc(metrics, func(m result.Metric) bool { return m.Name == row.Metric }) {
		return errors.New("is not listed")
	}
	if row.Stage < 0 {
		return errors.New("has a stage below 0")
	}
	if row.Summary == nil {
		return nil
	}
	h := row.Summary.Histogram
	if len(h.Values) != len(h.Counts)+len(h.Chances) || len(h.Counts) > 0 && h.Chances != nil || !slices.IsSorted(h.Values) ||
		slices.ContainsFunc(h.Counts, func(n int64) bool { return n < 0 }) || slices.ContainsFunc(h.Chances, func(p float64) bool { return p < 0 || p > 1+1e-9 }) {
		return errors.New("has a broken histogram")
	}
	return nil
}
