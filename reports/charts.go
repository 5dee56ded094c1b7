package reports

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Chart is one chart of a report, described but not yet drawn.
type Chart struct {
	Name    string // unique in its report, and safe as a file name or an id
	Title   string
	Caption string   // how to read it
	Caveats []string // what the assumptions decide in it

	key     string // the name as findings and caveats give it
	figure  chart.Figure
	options chart.Options
	shown   *page.Figure
}

// Charts lists the charts of a report, in the order of its page.
func Charts(r *result.Results) []Chart { return compose(r).charts }

// SVG draws the chart as an element that is also a whole file. A page may hold
// any number of them, at any width. Resting the pointer on a value shows it
// with its interval, from the title of a shape of the class "tip".
func (c Chart) SVG() []byte { return c.figure.SVG(c.options) }

// Proof is [Chart.SVG] as it will be in print. A PNG or a PDF cannot borrow from its
// reader a letter that the font lacks.
func (c Chart) Proof() []byte { return c.figure.Proof(c.options) }

// Render draws the chart as "svg", "png" or "pdf".
func (c Chart) Render(format string) ([]byte, error) { return c.render(format, new(chart.Renderer)) }

func (c Chart) render(format string, renderer *chart.Renderer) ([]byte, error) {
	switch format {
	case "svg":
		return c.SVG(), nil
	case "png":
		return renderer.PNG(c.figure, c.options)
	case "pdf":
		return c.figure.PDF(c.options)
	}
	return nil, result.Charts{Formats: []string{format}}.Validate()
}

// Over returns the chart with its namesake among some earlier charts, if it has
// one, drawn faintly behind it.
func (c Chart) Over(earlier []Chart) Chart {
	if i := slices.IndexFunc(earlier, func(e Chart) bool { return e.Name == c.Name }); i >= 0 {
		c.figure = c.figure.Behind(earlier[i].figure)
	}
	return c
}

// onPage draws the chart for its page. A wide one is drawn again at the width
// of a phone, where it would shrink until its words could not be read.
func (c Chart) onPage() {
	const phoneInches, wideInches = 3.6, 4.5
	c.shown.SVG = c.SVG()
	if cmp.Or(c.options.Width, result.DefaultWidth) > wideInches {
		c.options.Width, c.options.Height = phoneInches, 0
		c.shown.Narrow = c.figure.BareSVG(c.options)
	}
}

// mostCharts bounds a report. Its tables, CSV and JSON have no such limit.
const mostCharts = 200

// A subject is what a chart is drawn from.
type subject struct {
	runs     []*result.Run
	metrics  []result.Metric
	variants []string
}

func of(m result.Metric, runs ...*result.Run) subject {
	return subject{runs: runs, metrics: []result.Metric{m}}
}

// ofVariants is the subject of a chart that shows a run under each of its variants.
func ofVariants(run *result.Run, metrics ...result.Metric) subject {
	return subject{[]*result.Run{run}, metrics, seq.Map(variantsOf(run), func(a variantCases) string { return a.variant })}
}

// smallPrint says what a chart's reader could not guess: the settings that were
// changed, any mean that is over fewer than all trials, and any good play.
func (b *report) smallPrint(s subject) string {
	text := b.playedWith(s.runs)
	for _, v := range b.Variants {
		if slices.Contains(s.variants, v.Name) && len(v.Set) > 0 {
			text = join(text, result.Capitalised(b.variantName(v.Name))+":", b.inWords(v.Set, s.runs)+".")
		}
	}
	for _, m := range s.metrics {
		if fewer := overFewer(m.Name, s.runs...); fewer != "" {
			text = join(text, titleOf(m), "is", sentence(fewer))
		}
	}
	return join(text, b.goodPlayIn(s.runs))
}

// chart adds a figure to the page, if it has anything to show.
func (b *report) chart(key string, s subject, f chart.Figure, caption string, caveats ...string) {
	if !b.whole || f.Empty() {
		return
	}
	if len(b.charts) == mostCharts {
		b.undrawn++
		return
	}
	name := b.unusedName(result.ChartName(key))
	f.Note = join(b.smallPrint(s), f.Note)
	title := f.Title
	f = b.asAsked(name, f)
	title, caveats = cmp.Or(f.Title, title), append(caveats, b.caveats(key, s.runs)...)
	// Markdown shows the first of these that is written.
	linked := seq.First(result.ChartFormats(), func(format string) bool { return slices.Contains(b.Charts.Drawn(), format) })
	shown := &page.Figure{Name: name, Title: title, Caption: caption, Notes: caveats, File: chartFile(name, cmp.Or(linked, "svg"))}
	b.add(shown)
	b.charts = append(b.charts, Chart{
		Name: name, Title: Plain(title), Caption: Plain(caption), Caveats: seq.Map(caveats, Plain),
		key: key, figure: f.Rewrite(Plain), shown: shown, options: b.options,
	})
}

// windowsDevice matches the names that Windows allows no file.
var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

func (b *report) unusedName(stem string) string {
	name := stem
	for n := 2; windowsDevice.MatchString(name) || slices.ContainsFunc(b.charts, func(c Chart) bool { return c.Name == name }); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return name
}
