package reports

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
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

// Render draws the chart as "svg", "png" or "pdf".
func (c Chart) Render(format string) ([]byte, error) { return c.render(format, new(chart.Press)) }

func (c Chart) render(format string, press *chart.Press) ([]byte, error) {
	switch format {
	case "svg":
		return c.SVG(), nil
	case "png":
		return press.PNG(c.figure, c.options)
	case "pdf":
		return c.figure.PDF(c.options)
	}
	return nil, noChartFormat(format)
}

// Over returns the chart with its namesake among some earlier charts, if it has
// one, drawn faintly behind it.
func (c Chart) Over(earlier []Chart) Chart {
	if i := slices.IndexFunc(earlier, func(e Chart) bool { return e.Name == c.Name }); i >= 0 {
		c.figure = c.figure.Behind(earlier[i].figure)
	}
	return c
}

// mostCharts bounds a report. Its tables, CSV and JSON have no such limit.
const mostCharts = 200

// chart adds a figure to the page, if it has anything to show.
func (b *report) chart(key string, f chart.Figure, caption string, caveats ...string) {
	if !b.whole || f.Empty() {
		return
	}
	if len(b.charts) == mostCharts {
		b.undrawn++
		return
	}
	name := b.unusedName(slug(key))
	f.Title = cmp.Or(b.Charts.Titles[name], f.Title)
	for _, s := range b.Systems {
		for _, caveat := range s.Caveats {
			if caveat.Chart == key {
				caveats = append(caveats, b.name(s.Name)+": "+caveat.Text)
			}
		}
	}
	// Markdown shows the first of these that is written.
	formats, linked := chartFormats(b.Charts), []string{"svg", "png", "pdf"}
	linked = slices.DeleteFunc(linked, func(format string) bool { return !slices.Contains(formats, format) })
	shown := &page.Figure{Name: name, Title: f.Title, Caption: caption, Notes: caveats, File: chartFile(name, append(linked, "svg")[0])}
	b.add(shown)
	b.charts = append(b.charts, Chart{
		Name: name, Title: Plain(f.Title), Caption: Plain(caption), Caveats: each(caveats, Plain),
		key: key, figure: f.Rewrite(Plain), shown: shown,
		options: chart.Options{Width: b.Charts.Width, Height: b.Charts.Height, DPI: b.Charts.DPI, Greyscale: b.Charts.Theme == greyscale},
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

// slug reduces text to lower-case ASCII letters, digits, underscores and single hyphens.
func slug(text string) string {
	const longest = 80
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '_':
			return r
		case unicode.IsMark(r):
			return -1
		}
		return ' '
	}, strings.ToLower(norm.NFD.String(text))))
	name := strings.Join(words, "-")
	return cmp.Or(name[:min(len(name), longest)], "chart")
}

// The limits and choices of chart options.
const (
	leastInches, mostInches = 1, 40
	leastDPI, mostDPI       = 36, 2400
	mostPixels              = 40e6
	greyscale               = "greyscale"
)

func chartFormats(o result.Charts) []string {
	if len(o.Formats) == 0 {
		return []string{"png", "svg"}
	}
	return slices.Compact(slices.Sorted(slices.Values(o.Formats)))
}

func noChartFormat(format string) error {
	return fmt.Errorf("charts have no format %q; choose svg, png or pdf", format)
}

// CheckChartOptions returns every fault in a size, resolution, format or
// theme. It needs no results, so it can run before any trial.
func CheckChartOptions(o result.Charts) error {
	var faults []error
	for _, inches := range []float64{o.Width, o.Height} {
		if within := inches >= leastInches && inches <= mostInches; !within && inches != 0 {
			faults = append(faults, fmt.Errorf("a chart's width and height are from %d to %d inches, not %g", leastInches, mostInches, inches))
		}
	}
	if o.DPI != 0 && (o.DPI < leastDPI || o.DPI > mostDPI) {
		faults = append(faults, fmt.Errorf("a chart's dpi is from %d to %d, not %d", leastDPI, mostDPI, o.DPI))
	}
	dpi := float64(cmp.Or(o.DPI, chart.DefaultDPI))
	pixels := cmp.Or(o.Width, chart.DefaultWidth) * cmp.Or(o.Height, chart.DefaultHeight) * dpi * dpi
	if faults == nil && pixels > mostPixels && slices.Contains(chartFormats(o), "png") {
		faults = append(faults, fmt.Errorf("a PNG of that size has %.0f million pixels, and the limit is %.0f million; lower the dpi, or choose svg or pdf",
			pixels/1e6, mostPixels/1e6))
	}
	for _, format := range o.Formats {
		if !slices.Contains([]string{"svg", "png", "pdf"}, format) {
			faults = append(faults, noChartFormat(format))
		}
	}
	if !slices.Contains([]string{"", "colour", greyscale}, o.Theme) {
		faults = append(faults, fmt.Errorf("charts have no theme %q; choose colour or greyscale", o.Theme))
	}
	return errors.Join(faults...)
}

// CheckCharts returns the faults of [CheckChartOptions], and one for each title
// that names none of the report's charts. If suggest is not nil, it ends that
// message with the nearest name, or returns "" to have them all listed.
func CheckCharts(r *result.Results, suggest func(word string, names []string) string) error {
	faults := []error{CheckChartOptions(r.Charts)}
	if len(r.Charts.Titles) == 0 {
		return faults[0]
	}
	names := each(Charts(r), func(c Chart) string { return c.Name })
	for _, name := range slices.Sorted(maps.Keys(r.Charts.Titles)) {
		if slices.Contains(names, name) {
			continue
		}
		hint := ""
		if suggest != nil {
			hint = suggest(name, names)
		}
		faults = append(faults, fmt.Errorf("there is no chart %q to give a title%s", name,
			cmp.Or(hint, "; the charts are: "+cmp.Or(strings.Join(names, ", "), "none"))))
	}
	return errors.Join(faults...)
}
