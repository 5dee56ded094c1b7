package workbench

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
)

// The downloads are named as in a report folder, and the archive holds one.
const (
	archiveFile  = "spellcurve-report.zip"
	reportFile   = "report.html"
	csvFile      = "results.csv"
	chartsFolder = "charts/"
)

type download struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

func (b *Bench) download(ctx context.Context, w Work, name string, send func(frame)) (download, error) {
	v := w.view()
	switch name {
	case "work":
		b.recallRanges(v)
		return v.archive()
	case "study":
		o, err := b.finalOrder(ctx, v, send)
		if err != nil {
			return download{}, err
		}
		return v.soundStudy(o)
	}
	files, err := b.reportFiles(ctx, v, name, send)
	var data []byte
	switch i := slices.IndexFunc(files, func(f reports.File) bool { return f.Name == name }); {
	case err != nil:
	case name == archiveFile:
		data, err = zipped(files, "")
	case i < 0:
		err = fmt.Errorf("the report has no file %q", name)
	default:
		data = files[i].Data
	}
	return download{path.Base(name), data}, err
}

// reportFiles draws as little of a view's report as will hold the wanted file.
func (b *Bench) reportFiles(ctx context.Context, v *view, wanted string, send func(frame)) ([]reports.File, error) {
	isChart := strings.HasPrefix(wanted, chartsFolder)
	if v.tab == oddsTab {
		odds, err := v.odds()
		if err != nil {
			return nil, err
		}
		if isChart {
			return render(reports.OddsCharts(odds), wanted)
		}
		return reports.OddsFiles(ctx, odds)
	}
	o, err := b.finalOrder(ctx, v, send)
	if err != nil {
		return nil, err
	}
	if isChart {
		return b.chartFile(ctx, v, o, wanted, send)
	}
	r, _, err := b.play(ctx, v, o, send)
	if err != nil {
		return nil, err
	}
	if wanted == reportFile {
		return []reports.File{{Name: wanted, Data: []byte(reports.Document(r))}}, nil
	}
	if wanted == csvFile {
		var table bytes.Buffer
		err := reports.Print(&table, r, reports.CSV, reports.Terminal{})
		return []reports.File{{Name: wanted, Data: reports.MarkedCSV(table.Bytes())}}, err
	}
	return reports.Files(ctx, r, b.Workers)
}

// chartFile takes a chart from the first pass that has it with final numbers.
func (b *Bench) chartFile(ctx context.Context, v *view, o order, wanted string, send func(frame)) ([]reports.File, error) {
	for _, p := range v.passes(o, false) {
		r, _, err := b.play(ctx, v, p, send)
		if err != nil {
			return nil, err
		}
		if files, err := render(reports.Charts(r), wanted); files != nil {
			return files, err
		}
	}
	return nil, nil
}

// render draws the file charts/NAME.FORMAT, if there is a chart of that name.
func render(charts []reports.Chart, wanted string) ([]reports.File, error) {
	for _, chart := range charts {
		if format, ok := strings.CutPrefix(wanted, chartsFolder+chart.Name+"."); ok {
			data, err := chart.Render(format)
			return []reports.File{{Name: wanted, Data: data}}, err
		}
	}
	return nil, nil
}
