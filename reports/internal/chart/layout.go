package chart

import (
	"cmp"
	"slices"

	"github.com/go-text/typesetting/font"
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
	Transparent   bool       // leave out the white background
	Font          *font.Font // nil for Liberation Sans
}

const (
	margin  vg.Length = 9
	tallest vg.Length = 9 * vg.Inch // that a tall figure grows
	// A smaller sheet is laid out at this size, and then shrunk.
	leastWidth, leastHeight vg.Length = 240, 170
	// On a narrower sheet, a height that is left out makes room for the words.
	narrow vg.Length = 5 * vg.Inch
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
	} else if width < narrow {
		// Words wrap to more lines, and a key takes the place of labels.
		liked = max(liked, min(width*0.7, leastHeight)) + min(o.extraLines(f, max(width, leastWidth)), 8)*11*min(1, width/leastWidth)
	}
	scale := min(1, width/leastWidth)
	height := cmp.Or(vg.Length(o.Height)*vg.Inch, max(liked, least*scale))
	scale = min(scale, height/least)
	return sheet{vg.Point{X: width / scale, Y: height / scale}, float64(scale)}
}

// extraLines counts the lines of words above and below the axes, past the title's first.
func (o Options) extraLines(f *Figure, width vg.Length) vg.Length {
	t, room := newTypesetter(nil, o), width-2*margin
	lines := len(t.heading.wrap(f.Title, room, 2)) - 1 + len(t.normal.wrap(f.Subtitle, room, 3)) + len(t.tiny.wrap(f.Note, room, 4))
	return vg.Length(max(lines, 0) + (len(f.Key)+len(f.lineKey())+2)/3)
}

// A tip is text to show while the pointer is over a part of the sheet.
type tip struct {
	area  vg.Rectangle
	text  string
	round bool
}

// draw lays the figure out on a surface, and returns its tips. If the surface
// borrows, it finds by itself any letter that Liberation Sans lacks.
func (f Figure) draw(out surface, s sheet, o Options, borrows bool) []tip {
	if o.Greyscale {
		out = greyscale{out}
	}
	t := newTypesetter(out, o)
	t.borrows = borrows
	c := draw.Crop(draw.NewCanvas(out, s.size.X, s.size.Y), margin, -margin, margin, -margin)
	f.drawWords(&c, t)
	var xLabel vg.Point
	if f.X.Label != "" {
		xLabel = takeBottom(&c, 15)
	}
	gutter, key := f.labelGutter(c.Size(), t), f.Key
	if gutter == 0 {
		key = append(f.lineKey(), key...)
	}
	drawKey(&c, key, t.small)
	takeTop(&c, 6)
	const underAxis = 13 // the ticks and their labels
	for _, line := range t.normal.wrap(f.Y.Label, c.Size().Y, 2) {
		t.normal.writeUp(line, vg.Point{X: c.Min.X + 4, Y: min(c.Center().Y+underAxis/2, c.Max.Y-t.normal.width(line)/2)}, darkGrey)
		c.Min.X += 11
	}
	if f.Y.Label != "" {
		c.Min.X += 3
	}

	m := &marks{Figure: &f, faces: t.faces, gutter: gutter > 0}
	m.plot(draw.Crop(c, 0, -max(gutter, 4), 0, 0))
	xText := t.normal.shorten(f.X.Label, s.size.X-2*margin)
	half := t.normal.width(xText) / 2
	xLabel.X = max(min(m.area.Center().X, c.Max.X-half), margin+half)
	t.normal.write(xText, xLabel, text.XCenter, darkGrey)
	face{newTypesetter(out, Options{}), 6, false}.write(t.apology(), vg.Point{X: margin, Y: margin / 2}, text.XLeft, darkGrey)
	return m.tips
}

// drawWords takes room for the title, the subtitle and the note, and writes them.
func (f *Figure) drawWords(c *draw.Canvas, t *typesetter) {
	for _, line := range t.heading.wrap(f.Title, c.Size().X, 2) {
		t.heading.write(line, takeTop(c, 15), text.XLeft, black)
	}
	for _, line := range t.normal.wrap(f.Subtitle, c.Size().X, 3) {
		t.normal.write(line, takeTop(c, 11.5), text.XLeft, darkGrey)
	}
	if f.Title+f.Subtitle != "" {
		takeTop(c, 3)
	}
	for _, line := range slices.Backward(t.tiny.wrap(f.Note, c.Size().X, int(c.Size().Y/32))) {
		t.tiny.write(line, takeBottom(c, 9), text.XLeft, darkGrey)
	}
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
	m.y = m.Y.fit(ys, c.Size().Y-14, true, m.small)
	for i, t := range m.y.ticks {
		m.y.ticks[i].Label = m.small.shorten(t.Label, c.Size().X*0.45)
	}
	m.x = m.X.fit(xs, c.Size().X-widest(m.y.ticks, m.small)-12, false, m.small)

	p := plot.New()
	p.BackgroundColor = nil
	p.Legend.TextStyle.Handler = m.small.setter
	m.x.apply(&p.X, m.X, m.small.setter)
	m.y.apply(&p.Y, m.Y, m.small.setter)
	p.Y.Width, p.Y.Tick.Length, p.Y.Padding = 0, 0, 3
	if len(m.Y.Names) > 0 {
		p.Y.Scale = plot.InvertedScale{Normalizer: p.Y.Scale}
		p.Y.Tick.Label.Color = black
	}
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
// or 0 where they belong in the key: they would crowd the figure, or a line's end is cut off.
func (f *Figure) labelGutter(room vg.Point, t *typesetter) (gutter vg.Length) {
	labelled := f.lineKey()
	if slices.ContainsFunc(labelled, func(s Swatch) bool { return f.Y.cutsOff(s.line) }) {
		return 0
	}
	for _, s := range labelled {
		gutter = max(gutter, t.strong.width(s.Label)+leader+2)
	}
	if gutter > room.X*0.3 || vg.Length(len(labelled))*labelHeight > room.Y*0.6 {
		return 0
	}
	return gutter
}

// drawKey writes the swatches in rows, on at most two fifths of the canvas.
func drawKey(c *draw.Canvas, key []Swatch, small face) {
	const height, gap = 11.5, 7
	floor := c.Max.Y - c.Size().Y*0.4
	at := vg.Point{X: c.Max.X}
	for _, s := range key {
		sample := vg.Length(9)
		if s.line != nil {
			sample = 20
		}
		label := small.shorten(s.Label, c.Size().X-sample-2*gap)
		width := sample + 3 + small.width(label)
		if at.X+width > c.Max.X {
			if c.Max.Y-height < floor {
				small.write("…", at, text.XLeft, black)
				return
			}
			at = takeTop(c, height)
		}
		if s.line != nil {
			c.StrokeLine2(s.line.style(), at.X, at.Y, at.X+sample, at.Y)
			if s.line.Role == Data {
				c.FillPolygon(s.line.Ink.Colour, s.line.Ink.marker(at.Add(vg.Point{X: sample - 2})))
			}
		} else {
			fillBox(*c, vg.Rectangle{Min: at.Add(vg.Point{Y: -4}), Max: at.Add(vg.Point{X: sample, Y: 4})}, s.Fill, s.Hatched)
		}
		small.write(label, at.Add(vg.Point{X: sample + 3}), text.XLeft, black)
		at.X += width + gap
	}
}
