package reports

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/sim/result"
)

func noChartFormat(format string) error {
	return fmt.Errorf("charts have no format %q; choose svg, png or pdf", format)
}

// CheckChartOptions returns every fault in a size, resolution, format or
// theme. It needs no results, so it can run before any trial.
func CheckChartOptions(o result.Charts) error {
	var faults []error
	for _, inches := range []float64{o.Width, o.Height} {
		if within := inches >= result.MinInches && inches <= result.MaxInches; !within && inches != 0 {
			faults = append(faults, fmt.Errorf("a chart's width and height are from %d to %d inches, not %g", result.MinInches, result.MaxInches, inches))
		}
	}
	if o.DPI != 0 && (o.DPI < result.MinDPI || o.DPI > result.MaxDPI) {
		faults = append(faults, fmt.Errorf("a chart's dpi is from %d to %d, not %d", result.MinDPI, result.MaxDPI, o.DPI))
	}
	if pixels := o.Pixels(); faults == nil && pixels > result.MaxPixels {
		faults = append(faults, fmt.Errorf("a PNG of that size has %.0f million pixels, and the limit is %.0f million; lower the dpi, or choose svg or pdf",
			pixels/1e6, result.MaxPixels/1e6))
	}
	for _, format := range o.Formats {
		if !slices.Contains(result.ChartFormats(), format) {
			faults = append(faults, noChartFormat(format))
		}
	}
	if !slices.Contains([]string{"", result.Colour, result.Greyscale}, o.Theme) {
		faults = append(faults, fmt.Errorf("charts have no theme %q; choose colour or greyscale", o.Theme))
	}
	return errors.Join(faults...)
}

// CheckCharts returns the faults of [CheckChartOptions], and one for each title
// or name that is for nothing in the report. If suggest is not nil, it ends that
// message with the nearest name, or returns "" to have them all listed.
func CheckCharts(r *result.Results, suggest func(word string, names []string) string) error {
	faults := []error{CheckChartOptions(r.Charts)}
	check := func(captions map[string]string, names []string, lack, plural string) {
		for _, name := range slices.Sorted(maps.Keys(captions)) {
			if slices.Contains(names, name) {
				continue
			}
			hint := ""
			if suggest != nil {
				hint = suggest(name, names)
			}
			faults = append(faults, fmt.Errorf(lack+"%s", name, cmp.Or(hint, "; the "+plural+" are: "+cmp.Or(strings.Join(names, ", "), "none"))))
		}
	}
	if len(r.Charts.Titles) > 0 {
		check(r.Charts.Titles, each(Charts(r), func(c Chart) string { return c.Name }), "there is no chart %q to give a title", "charts")
	}
	named := append(each(r.Systems, func(s result.System) string { return s.Name }), each(r.Variants, func(v result.Variant) string { return v.Name })...)
	check(r.Charts.Names, named, "there is no system or variant %q to give a name", "names")
	return errors.Join(faults...)
}
