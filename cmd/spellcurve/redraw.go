package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

func redrawCommand() *cobra.Command {
	in := &invocation{}
	var options []string
	in.cmd = &cobra.Command{
		Use:   "redraw RESULTS [STUDY]",
		Short: "Draw a saved results.json again with other chart options, without simulating",
		Long: "Redraw writes the report again from a results.json, or from the report folder that holds one.\n" +
			"Chart options come from the title and charts of STUDY, if given, and then from --chart.\n" +
			"Without --out, the report is replaced where it is.",
		Example: "  spellcurve redraw spellcurve-report --chart theme=greyscale --chart formats=pdf --out print\n" +
			"  spellcurve redraw spellcurve-report/results.json book.yaml",
		Args: arguments(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			path := args[0]
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				path = filepath.Join(path, "results.json")
			}
			in.out = cmp.Or(in.out, filepath.Dir(path))
			r, readErr := readResults(path)
			s, studyErr := studyOf(args[1:])
			if err := errors.Join(in.err(), readErr, studyErr); err != nil {
				return err
			}
			charts := r.Charts
			if len(args) > 1 {
				r.Title, charts = cmp.Or(s.Title, r.Title), s.Charts
			}
			for _, option := range options {
				if err := study.SetChartOption(&charts, option); err != nil {
					in.mistakes = append(in.mistakes, fmt.Errorf("--chart: %w", err))
				}
			}
			read := scenarios.ReadFromDisk
			if charts.Font == r.Charts.Font {
				read = func(string) ([]byte, error) { return keptFont(filepath.Dir(path), r.Charts.Font) }
			}
			fontErr := study.LoadFont(&charts, study.Source{}, read)
			if err := cmp.Or(in.err(), fontErr, reports.CheckChartOptions(charts)); err != nil {
				return err
			}
			r.Charts = charts
			return in.republish(r)
		},
	}
	in.outputFlags()
	in.cmd.Flags().StringArrayVar(&options, "chart", nil, "a chart option as `KEY=VALUE`: any key of a study's charts, as in dpi=600 or titles.day=Power; repeatable")
	return in.cmd
}

// keptFont reads the copy of a font that lies beside some results.
func keptFont(dir string, font *result.Font) ([]byte, error) {
	data, err := scenarios.ReadFromDisk(filepath.Join(dir, reports.FontFile(font)))
	if err != nil {
		err = fmt.Errorf("%w; these results were set in %q, so give it, or another, with --chart font=FILE", err, font.Name)
	}
	return data, err
}

func readResults(path string) (*result.Results, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r, err := reports.ReadResults(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}
