package reports

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/folder"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A File is one file of a report. Its Name is relative, with forward slashes.
type File = folder.File

// The files of a report folder.
const (
	htmlFile     = reportPage + ".html"
	markdownFile = reportPage + ".md"
	csvFile      = "results.csv"
	jsonFile     = "results.json"
	chartsFolder = "charts/"
)

// mostRenderers bounds the PNGs that are in memory at once. Each takes about
// 20 MB.
const mostRenderers = 2

// Files draws a whole report, on up to so many goroutines (0 for one a core).
// The bytes do not depend on that number.
func Files(ctx context.Context, r *result.Results, workers int) ([]File, error) {
	if err := CheckChartOptions(r.Charts); err != nil {
		return nil, err
	}
	return compose(r).files(ctx, workers, func(w io.Writer, f Format) error { return Print(w, r, f, Terminal{}) })
}

// OddsFiles draws a report on dice expressions.
func OddsFiles(ctx context.Context, odds []result.Odds) ([]File, error) {
	return composeOdds(odds).files(ctx, 0, func(w io.Writer, f Format) error { return PrintOdds(w, odds, f, Terminal{}) })
}

// files puts the pages last, so that they never link to a chart not yet in place.
func (b *report) files(ctx context.Context, workers int, printAs func(io.Writer, Format) error) ([]File, error) {
	main, appendix := b.pages()
	var (
		table, everything bytes.Buffer
		printing          errgroup.Group
	)
	printing.Go(func() error { return errors.Join(printAs(&table, CSV), printAs(&everything, JSON)) })
	charts, err := b.chartFiles(ctx, workers)
	if err := cmp.Or(printing.Wait(), err, ctx.Err()); err != nil {
		return nil, err
	}
	if font := b.Charts.Font; font != nil {
		charts = append(charts, File{Name: FontFile(font), Data: font.Data})
	}
	files := slices.Concat(charts, []File{{Name: csvFile, Data: MarkedCSV(table.Bytes())}, {Name: jsonFile, Data: everything.Bytes()}})
	if appendix != nil {
		files = append(files, pageFiles(appendixPage, b.appendixTitle(), appendix)...)
	}
	return append(files, pageFiles(reportPage, b.title(), main)...), nil
}

func pageFiles(name, title string, p page.Page) []File {
	return []File{{Name: name + ".md", Data: []byte(p.Markdown())}, {Name: name + ".html", Data: []byte(p.Document(title))}}
}

// formatsOf returns the formats of a chart. Unless formats are asked for, one in the
// appendix goes without a PNG, which takes ten times as long to draw.
func (b *report) formatsOf(c Chart) []string {
	if c.shown.Page != "" && len(b.Charts.Formats) == 0 {
		return []string{"svg"}
	}
	return b.Charts.Drawn()
}

// chartFiles draws every chart in its formats, and leaves its SVG on the page.
func (b *report) chartFiles(ctx context.Context, workers int) ([]File, error) {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	workers = min(workers, mostRenderers)
	renderers := make(chan *chart.Renderer, workers)
	for range workers {
		renderers <- new(chart.Renderer)
	}
	files := make([][]File, len(b.charts))
	group, ctx := errgroup.WithContext(ctx)
	for i, c := range b.charts {
		renderer := <-renderers
		group.Go(func() (err error) {
			defer func() { renderers <- renderer }()
			if ctx.Err() != nil {
				return ctx.Err()
			}
			c.onPage()
			for _, format := range b.formatsOf(c) {
				data := c.shown.SVG
				if format != "svg" {
					if data, err = c.render(format, renderer); err != nil {
						return err
					}
				}
				files[i] = append(files[i], File{Name: chartFile(c.Name, format), Data: data})
			}
			return nil
		})
	}
	err := group.Wait()
	return slices.Concat(files...), err
}

func chartFile(name, format string) string { return chartsFolder + name + "." + format }

// FontFile returns the name under which a report keeps a copy of its charts' font.
func FontFile(font *result.Font) string {
	kind := strings.ToLower(path.Ext(font.Name))
	return "font" + either(kind == ".otf" || kind == ".ttc", kind, ".ttf")
}

// MarkedCSV returns printed CSV as a file: with the byte-order mark without
// which Excel misreads UTF-8.
func MarkedCSV(printed []byte) []byte { return append([]byte("\ufeff"), printed...) }
