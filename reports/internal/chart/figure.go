// Package chart draws figures made of lines and boxes as SVG, PNG or PDF.
//
// A Figure says what to draw, in the units of its axes. Curves, bands, bars,
// heat maps and tornadoes are all lines or boxes, so each is laid out once, on
// gonum/plot's axes. No figure makes drawing hang or panic.
package chart

import (
	"image/color"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
)

// A Figure is one chart. Its text must be free of control characters.
type Figure struct {
	Title, Subtitle string

	X, Y  Axis
	Boxes []Box // drawn first, in order
	Lines []Line
	Key   []Swatch
	Note  string // small print under the axes
	// Tall lets the figure grow until each of Y's names has a row.
	Tall bool
}

// A Line joins its points in order.
type Line struct {
	Label  string // written at the line's end
	Ink    Ink
	Points []Point
	Band   bool // shade from each point's Low to its High
	Role   Role
}

// A Role is the part that a line plays, which sets its weight.
type Role int

// The roles of a line.
const (
	Data  Role = iota
	Faint      // earlier data, to compare with
	Guide      // a thin rule, such as zero or an interval
	Goal       // only a band: the range that values should lie in
)

// A Point lies on a line. A Y of NaN leaves a gap, and an infinite coordinate
// lies on the edge of the axes.
type Point struct {
	X, Y      float64
	Low, High float64
	Label     string // written beside it
	Tip       string // shown when the pointer rests on it
	Corner    bool   // it only turns the line, and gets no marker
}

// A Box is a filled rectangle. An infinite side lies on the edge of the axes.
type Box struct {
	X0, X1, Y0, Y1 float64
	Fill           color.NRGBA
	Hatched        bool
	Bar            bool     // its Y1 is a value, which Behind keeps
	Labels         []string // the first that fits is written inside
	Tip            string
}

// A Swatch explains a fill, in the key above the axes.
type Swatch struct {
	Label   string
	Fill    color.NRGBA
	Hatched bool
	line    *Line // set where it stands for a line that has no room for its label
}

// Level returns a guide across the whole figure at y.
func Level(y float64) Line { return Segment(math.Inf(-1), y, math.Inf(1), y) }

// Upright returns a guide up the whole figure at x.
func Upright(x float64) Line { return Segment(x, math.Inf(-1), x, math.Inf(1)) }

// Segment returns a guide from one point to another.
func Segment(x0, y0, x1, y1 float64) Line {
	return Line{Role: Guide, Points: []Point{{X: x0, Y: y0}, {X: x1, Y: y1}}}
}

// Behind returns f with the lines and the tops of the bars of an earlier
// figure drawn faintly behind its own. It returns f alone if their axes differ.
func (f Figure) Behind(earlier Figure) Figure {
	if f.X.Label != earlier.X.Label || !slices.Equal(f.X.Names, earlier.X.Names) || !slices.Equal(f.Y.Names, earlier.Y.Names) {
		return f
	}
	var faint []Line
	for _, l := range earlier.Lines {
		if l.Role == Data {
			faint = append(faint, Line{Ink: l.Ink, Points: l.Points, Role: Faint})
		}
	}
	for _, b := range earlier.Boxes {
		if b.Bar {
			top := Segment(b.X0, b.Y1, b.X1, b.Y1)
			top.Role, top.Ink = Faint, Ink{Colour: black}
			faint = append(faint, top)
		}
	}
	f.Lines = append(faint, f.Lines...)
	return f
}

// extents returns the range of the marks along each axis.
func (f *Figure) extents() (x, y span) {
	x, y = emptySpan(), emptySpan()
	for _, b := range f.Boxes {
		x.cover(f.X, b.X0, b.X1)
		y.cover(f.Y, b.Y0, b.Y1)
	}
	for _, l := range f.Lines {
		for _, p := range l.Points {
			x.cover(f.X, p.X)
			y.cover(f.Y, p.Y)
			if l.Band && !math.IsNaN(p.Y) {
				y.cover(f.Y, p.Low, p.High)
			}
		}
	}
	// A goal's edges show only with some room beyond them, though not past 0.
	if slices.ContainsFunc(f.Lines, func(l Line) bool { return l.Role == Goal }) && y.low < y.high {
		room := (y.high - y.low) / 6
		y.cover(f.Y, y.high+room, y.low-min(room, math.Abs(y.low)))
	}
	return x, y
}

// Empty reports whether the figure has no boxes and no data to draw.
func (f Figure) Empty() bool {
	return len(f.Boxes) == 0 && !slices.ContainsFunc(f.Lines, func(l Line) bool {
		return l.Role != Guide && l.Role != Goal && slices.ContainsFunc(l.Points, func(p Point) bool { return f.Y.places(p.Y) })
	})
}

// Rewrite returns a copy of the figure with a change made to all its text.
func (f Figure) Rewrite(change func(string) string) Figure {
	f.Title, f.Subtitle, f.Note = change(f.Title), change(f.Subtitle), change(f.Note)
	f.X.Label, f.X.Names = change(f.X.Label), seq.Map(f.X.Names, change)
	f.Y.Label, f.Y.Names = change(f.Y.Label), seq.Map(f.Y.Names, change)
	f.Key, f.Boxes, f.Lines = slices.Clone(f.Key), slices.Clone(f.Boxes), slices.Clone(f.Lines)
	for i, s := range f.Key {
		f.Key[i].Label = change(s.Label)
	}
	for i, b := range f.Boxes {
		f.Boxes[i].Tip, f.Boxes[i].Labels = change(b.Tip), seq.Map(b.Labels, change)
	}
	for i, l := range f.Lines {
		f.Lines[i].Label = change(l.Label)
		f.Lines[i].Points = seq.Map(l.Points, func(p Point) Point {
			p.Tip, p.Label = change(p.Tip), change(p.Label)
			return p
		})
	}
	return f
}
