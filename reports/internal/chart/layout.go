package chart

import (
	"cmp"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/spellcurve/spellcurve/sim/result"
)

// Options says how figures are drawn. Zero values mean the defaults.
type Options struct {
	Width, Height float64 // in inches
	DPI           int     // of a PNG
	Greyscale     bool
}

const (
	margin  vg.Length = 9
	tallest vg.Length = 9 * vg.Inch // that a tall figure grows
	// A smaller sheet is laid out at this size, and then shrunk.
	leastWidth, leastHeight vg.Length = 280, 190
)

// A sheet is the size that a figure is laid out at, and how far it is then shrunk.
type sheet struct {
	size  vg.Point
	scale float64
}

func (o Options) sheet(f *Figure) sheet {
	width := vg.Length(cmp.Or(o.Width, result.DefaultWidth)) * vg.Inch
	least, liked := leastHeight, min(width*result.DefaultHeight/result.DefaultWidth, 6*vg.Inch)
	if f.Tall {
		rows := vg.Length(len(f.Y.Names) + len(f.Key)/3)
		least, liked = min(max(105+10*rows, least), tallest), min(105+15*rows, tallest)
	}
	scale := min(1, width/leastWidth)
	height := cmp.Or(vg.Length(o.Height)*vg.Inch, max(liked, least*scale))
	scale = min(scale, height/least)
	return sheet{vg.Point{X: width / scale, Y: height / scale}, float64(scale)}
}

// A tip is text to show while the pointer is over a part of the sheet.
type tip struct {
	area  vg.Rectangle
	text  string
	round bool
}

// draw lays the figure out on a canvas, and returns its tips.
func (f Figure) draw(canvas vg.Canvas, s sheet, o Options) []tip {
	if o.Greyscale {
		canvas = greyscale{canvas}
	}
	c := draw.Crop(draw.NewCanvas(canvas, s.size.X, s.size.Y), margin, -margin, margin, -margin)
	for _, line := range heading.wrap(f.Title, c.Size().X, 2) {
		heading.write(c, line, takeTop(&c, 15), text.XLeft, black)
	}
	takeTop(&c, 1.5)
	for _, line := range normal.wrap(f.Y.Label, c.Size().X, 2) {
		normal.write(c, line, takeTop(&c, 11), text.XLeft, darkGrey)
	}
	takeTop(&c, 2)
	notes := tiny.wrap(f.Note, c.Size().X, int(c.Size().Y/32))
	for i := range notes {
		tiny.write(c, notes[len(notes)-1-i], takeBottom(&c, 9), text.XLeft, darkGrey)
	}
	axisLabel := takeBottom(&c, 16)

	gutter := f.labelGutter(c.Size())
	key := f.Key
	if gutter == 0 {
		key = append(f.lineKey(), key...)
	}
	drawKey(&c, key)
	takeTop(&c, 6)

	m := &marks{Figure: &f, labelEnds: gutter > 0}
	m.plot(draw.Crop(c, 0, -max(gutter, 4), 0, 0))
	axisLabel.X = m.area.Center().X
	room := 2 * min(axisLabel.X-c.Min.X, c.Max.X-axisLabel.X)
	normal.write(c, normal.shorten(f.X.Label, room), axisLabel, text.XCenter, darkGrey)
	return m.tips
}

// takeTop takes a strip off a canvas, and returns the middle of its left end.
func takeTop(c *draw.Canvas, height vg.Length) vg.Point {
	c.Max.Y -= height
	return vg.Point{X: c.Min.X, Y: c.Max.Y + height/2}
}

func takeBottom(c *draw.Canvas, height vg.Length) vg.Point {
	c.Min.Y += height
	return vg.Point{X: c.Min.X, Y: c.Min.Y - height/2}
}

// plot draws the axes, and the marks within them.
func (m *marks) plot(c draw.Canvas) {
	xs, ys := m.extents()
	y := m.Y.fit(ys, c.Size().Y-14, true)
	for i, t := range y.ticks {
		y.ticks[i].Label = small.shorten(t.Label, c.Size().X*0.45)
	}
	x := m.X.fit(xs, c.Size().X-widest(y.ticks)-12, false)

	p := plot.New()
	p.BackgroundColor = nil
	p.Legend.TextStyle.Handler = typesetter{}
	x.apply(&p.X, m.X)
	y.apply(&p.Y, m.Y)
	p.Y.Width, p.Y.Tick.Length, p.Y.Padding = 0, 0, 3
	if len(m.Y.Names) > 0 {
		p.Y.Scale = plot.InvertedScale{Normalizer: p.Y.Scale}
		p.Y.Tick.Label.Color = black
	}
	m.x, m.y = x, y
	p.Add(m)
	p.Draw(c)
}

// lineKey returns a swatch for each labelled line.
func (f *Figure) lineKey() (key []Swatch) {
	for i, l := range f.Lines {
		if l.Label != "" {
			key = append(key, Swatch{Label: l.Label, line: &f.Lines[i]})
		}
	}
	return key
}

// labelGutter returns the room that the labels need to the right of the axes,
// or 0 where they would crowd the figure and belong in the key.
func (f *Figure) labelGutter(room vg.Point) (gutter vg.Length) {
	labelled := f.lineKey()
	for _, s := range labelled {
		gutter = max(gutter, strong.width(s.Label)+leader+2)
	}
	if gutter > room.X*0.33 || vg.Length(len(labelled))*labelHeight > room.Y*0.6 {
		return 0
	}
	return gutter
}

// drawKey writes the swatches in rows, on at most two fifths of the canvas.
func drawKey(c *draw.Canvas, key []Swatch) {
	const height, gap = 12, 10
	floor := c.Max.Y - c.Size().Y*0.4
	at := vg.Point{X: c.Max.X}
	for _, s := range key {
		sample := vg.Length(9)
		if s.line != nil {
			sample = 24
		}
		label := small.shorten(s.Label, c.Size().X-sample-2*gap)
		width := sample + 3 + small.width(label)
		if at.X+width > c.Max.X-gap {
			if c.Max.Y-height < floor {
				small.write(*c, "…", at, text.XLeft, black)
				return
			}
			at = takeTop(c, height)
		}
		if s.line != nil {
			c.StrokeLine2(s.line.style(), at.X, at.Y, at.X+sample, at.Y)
		} else {
			fillBox(*c, vg.Rectangle{Min: at.Add(vg.Point{Y: -4}), Max: at.Add(vg.Point{X: sample, Y: 4})}, s.Fill, s.Hatched)
		}
		small.write(*c, label, at.Add(vg.Point{X: sample + 3}), text.XLeft, black)
		at.X += width + gap
	}
}
