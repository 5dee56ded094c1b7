package chart

import (
	"fmt"
	"html"
	"image"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// mostTips keeps the file of a very dense figure small: it goes without tips.
const mostTips = 3000

// SVG draws the figure as an SVG element, which is also a whole file. It has a
// viewBox and no ids or style sheet, so a page may hold any number, at any
// size. Each value has a transparent shape of class "tip" with a title.
func (f Figure) SVG(o Options) []byte { return f.svg(o, true, true) }

// BareSVG is [Figure.SVG] without tips, for a screen that has no pointer.
func (f Figure) BareSVG(o Options) []byte { return f.svg(o, false, true) }

// Proof is [Figure.SVG] with only the letters that a PNG or a PDF would have.
func (f Figure) Proof(o Options) []byte { return f.svg(o, true, false) }

func (f Figure) svg(o Options, withTips, borrows bool) []byte {
	s := o.sheet(&f)
	c := &svgCanvas{height: s.size.Y}
	c.out = fmt.Appendf(make([]byte, 0, 1<<15), `<svg xmlns="http://www.w3.org/2000/svg" width="%.6gpt" height="%.6gpt" viewBox="0 0 %.6g %.6g"`+
		` role="img" aria-label="%s" font-family="'Liberation Sans',Arial,Helvetica,sans-serif" stroke-linejoin="round">`+"\n",
		s.size.X.Points()*s.scale, s.size.Y.Points()*s.scale, s.size.X, s.size.Y, html.EscapeString(f.Title))
	if !o.Transparent {
		c.put(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	}
	tips := f.draw(c, s, o, borrows)
	if withTips && len(tips) <= mostTips {
		for _, t := range tips {
			c.tip(t)
		}
	}
	return append(c.out, "</svg>\n"...)
}

// A pen is the state of a vg.Canvas for figures, which are drawn with straight
// lines and cubic curves, and never transformed.
type pen struct {
	colour color.NRGBA
	width  vg.Length
	dashes []vg.Length
}

func (p *pen) SetLineWidth(width vg.Length)                { p.width = width }
func (p *pen) SetLineDash(dashes []vg.Length, _ vg.Length) { p.dashes = dashes }
func (p *pen) SetColor(c color.Color)                      { p.colour = color.NRGBAModel.Convert(c).(color.NRGBA) }
func (*pen) FillString(font.Face, vg.Point, string)        {}
func (*pen) Rotate(float64)                                {}
func (*pen) Translate(vg.Point)                            {}
func (*pen) Scale(_, _ float64)                            {}
func (*pen) Push()                                         {}
func (*pen) Pop()                                          {}
func (*pen) DrawImage(vg.Rectangle, image.Image)           {}

// svgCanvas stands in for vgsvg, which has no tips and names no fallback font.
type svgCanvas struct {
	pen
	height vg.Length
	out    []byte
}

func (c *svgCanvas) put(parts ...string) {
	for _, s := range parts {
		c.out = append(c.out, s...)
	}
}

// length writes a length to a hundredth of a point, after a prefix.
func (c *svgCanvas) length(prefix string, v vg.Length) {
	c.out = strconv.AppendFloat(append(c.out, prefix...), math.Round(v.Points()*100)/100, 'f', -1, 64)
}

func (c *svgCanvas) paint(attribute string) {
	c.out = fmt.Appendf(c.out, ` %s="#%x"`, attribute, []byte{c.colour.R, c.colour.G, c.colour.B})
	if c.colour.A < 255 {
		c.out = fmt.Appendf(c.out, ` %s-opacity="%.2f"`, attribute, float64(c.colour.A)/255)
	}
}

func (c *svgCanvas) path(path vg.Path) {
	c.put(`<path d="`)
	for _, step := range path {
		switch step.Type {
		case vg.CloseComp:
			c.put("Z")
			continue
		case vg.MoveComp:
			c.length("M", step.Pos.X)
		case vg.CurveComp:
			c.length("C", step.Control[0].X)
			c.length(" ", c.height-step.Control[0].Y)
			c.length(" ", step.Control[1].X)
			c.length(" ", c.height-step.Control[1].Y)
			c.length(" ", step.Pos.X)
		default:
			c.length("L", step.Pos.X)
		}
		c.length(" ", c.height-step.Pos.Y)
	}
	c.put(`"`)
}

func (c *svgCanvas) Fill(path vg.Path) {
	c.path(path)
	c.paint("fill")
	c.put("/>\n")
}

func (c *svgCanvas) Stroke(path vg.Path) {
	if c.width <= 0 {
		return
	}
	c.path(path)
	c.paint("stroke")
	c.length(` fill="none" stroke-width="`, c.width)
	separator := `" stroke-dasharray="`
	for _, dash := range c.dashes {
		c.length(separator, dash)
		separator = " "
	}
	c.put("\"/>\n")
}

func (c *svgCanvas) letter(l lettering) {
	if l.sideways {
		c.length(`<text transform="rotate(-90)" x="`, l.at.Y-c.height)
		c.length(`" y="`, l.at.X)
	} else {
		c.length(`<text x="`, l.at.X)
		c.length(`" y="`, c.height-l.at.Y)
	}
	c.length(`" font-size="`, l.size)
	if l.bold {
		c.put(`" font-weight="bold`)
	}
	if runsLeftwards(l.text) {
		c.put(`" unicode-bidi="plaintext`) // its first letter gives its direction
	}
	c.put(`"`)
	c.paint("fill")
	c.put(">", html.EscapeString(l.text), "</text>\n")
}

func (c *svgCanvas) tip(t tip) {
	size := t.area.Size()
	c.length(`<rect class="tip" x="`, t.area.Min.X)
	c.length(`" y="`, c.height-t.area.Max.Y)
	c.length(`" width="`, size.X)
	c.length(`" height="`, size.Y)
	if t.round {
		c.length(`" rx="`, size.X/2)
	}
	c.put(`" fill-opacity="0"><title>`, html.EscapeString(t.text), "</title></rect>\n")
}
