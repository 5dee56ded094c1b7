package study

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/sim/result"
)

func (r *reader) charts(e entry) (c result.Charts) {
	length := func(e entry) float64 {
		inches, _ := scalar(r, e, func(text string) (float64, error) { return parseLength(e.name, text) })
		return inches
	}
	r.fields(e, "width: 120mm", []field{
		{"width", func(e entry) { c.Width = length(e) }},
		{"height", func(e entry) { c.Height = length(e) }},
		{"dpi", func(e entry) { c.DPI, _ = scalar(r, e, parseDPI) }},
		{"formats", func(e entry) { c.Formats = r.formats(e) }},
		{"theme", func(e entry) { c.Theme, _ = scalar(r, e, parseTheme) }},
		{"titles", func(e entry) { c.Titles = r.captions(e, "day: Power in a day") }},
		{"names", func(e entry) { c.Names = r.captions(e, "classic: Magic-user") }},
	})
	if pixels := c.Pixels(); pixels > result.MaxPixels {
		r.fail(e.place, "a PNG of this size at %d dpi has %.1f megapixels, and the limit is %g; lower the dpi or the size, or ask for formats: [svg, pdf]",
			cmp.Or(c.DPI, result.DefaultDPI), pixels/1e6, result.MaxPixels/1e6)
	}
	return c
}

var numberAndUnit = regexp.MustCompile(`^(.*?)\s*([a-z"”″]*)$`)

// parseLength reads a length with its unit, and returns inches.
func parseLength(what, text string) (float64, error) {
	perInch := map[string]float64{"mm": 25.4, "cm": 2.54, "pt": 72, "in": 1, "inch": 1, "inches": 1, `"`: 1, "”": 1, "″": 1}
	parts := numberAndUnit.FindStringSubmatch(strings.ToLower(fault.Printable(text)))
	x, ok := formula.ParseNumber(parts[1])
	if !ok || perInch[parts[2]] == 0 {
		return 0, fmt.Errorf("%s is a number with a unit (mm, cm, in or pt), such as 120mm or 4.5in, not %q", what, text)
	}
	inches := x / perInch[parts[2]]
	if inches < result.MinInches || inches > result.MaxInches {
		return 0, fmt.Errorf("%s must be from %din to %din (25.4mm to 1016mm), not %q", what, result.MinInches, result.MaxInches, text)
	}
	return inches, nil
}

func parseDPI(text string) (int, error) {
	dpi, err := parseWhole("dpi", strings.TrimSuffix(strings.ToLower(text), "dpi"), result.MinDPI, result.MaxDPI)
	return int(dpi), err
}

func parseTheme(text string) (string, error) {
	switch rules.Fold(text) {
	case "color":
		text = result.Colour
	case "grayscale", "gray", "grey":
		text = result.Greyscale
	}
	return parseChoice("theme", text, []string{result.Colour, result.Greyscale})
}

func (r *reader) formats(e entry) []string {
	seen := names{}
	return each(r.list(e), func(item entry) (string, bool) {
		format, ok := scalar(r, item, func(text string) (string, error) { return parseChoice("a chart's format", text, result.ChartFormats()) })
		item.name = format
		return format, ok && r.first(seen, item)
	})
}

// captions reads a mapping from names to the text that charts show for them.
func (r *reader) captions(e entry, example string) map[string]string {
	captions := map[string]string{}
	for _, pair := range r.entries(e, example) {
		if text := r.words(pair); text != "" {
			captions[pair.name] = text
		}
	}
	if len(captions) == 0 {
		return nil
	}
	return captions
}
