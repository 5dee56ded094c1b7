package result

import (
	"cmp"
	"slices"
)

// A chart's defaults fill the text block of a letter or A4 page, at the
// resolution that printers ask for.
const (
	DefaultWidth  = 6.5 // inches
	DefaultHeight = 3.9 // inches, at the default width
	DefaultDPI    = 300
)

// The limits of a chart.
const (
	MinInches = 1 // of a side
	MaxInches = 40
	MinDPI    = 36
	MaxDPI    = 2400
	MaxPixels = 40e6 // of a PNG
)

// The themes of a chart.
const (
	Colour    = "colour"
	Greyscale = "greyscale"
)

// ChartFormats lists the formats in which a chart can be drawn.
func ChartFormats() []string { return []string{"svg", "png", "pdf"} }

// Charts holds a study's wishes for its charts. Zero values mean the defaults.
type Charts struct {
	Width   float64  `json:"width,omitempty"`  // in inches
	Height  float64  `json:"height,omitempty"` // in inches
	DPI     int      `json:"dpi,omitempty"`
	Formats []string `json:"formats,omitempty"` // svg, png or pdf
	Theme   string   `json:"theme,omitempty"`   // colour or greyscale
	// Titles replaces titles, by chart name.
	Titles map[string]string `json:"titles,omitempty"`
	// Names replaces the display names of systems and variants.
	Names map[string]string `json:"names,omitempty"`
}

// Drawn returns the formats that are asked for, sorted and each once.
func (c Charts) Drawn() []string {
	if len(c.Formats) == 0 {
		return []string{"png", "svg"}
	}
	return slices.Compact(slices.Sorted(slices.Values(c.Formats)))
}

// Pixels returns the size of a PNG to hold against [MaxPixels], or 0 if none is
// drawn. A chart without a height is counted in the default's proportions.
func (c Charts) Pixels() float64 {
	if !slices.Contains(c.Drawn(), "png") {
		return 0
	}
	width, dpi := cmp.Or(c.Width, DefaultWidth), float64(cmp.Or(c.DPI, DefaultDPI))
	return width * cmp.Or(c.Height, width*DefaultHeight/DefaultWidth) * dpi * dpi
}
