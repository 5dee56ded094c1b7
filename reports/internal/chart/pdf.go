package chart

import (
	"bytes"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"

	"github.com/spellcurve/spellcurve/rules/seq"
)

// PDF draws the figure as a one-page PDF, with its fonts embedded. The same
// figure always gives the same bytes.
func (f Figure) PDF(o Options) ([]byte, error) {
	s := o.sheet(&f)
	doc := fpdf.NewCustom(&fpdf.InitType{
		UnitStr: "pt",
		Size:    fpdf.SizeType{Wd: s.size.X.Points() * s.scale, Ht: s.size.Y.Points() * s.scale},
	})
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	// fpdf writes to the fonts that it is given.
	doc.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF))
	doc.AddUTF8FontFromBytes("sans", "B", bytes.Clone(liberationsansbold.TTF))
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	doc.TransformBegin()
	doc.TransformScale(100*s.scale, 100*s.scale, 0, 0)
	if !o.Transparent {
		doc.SetFillColor(255, 255, 255)
		doc.Rect(0, 0, s.size.X.Points(), s.size.Y.Points(), "F")
	}
	f.draw(&pdfCanvas{doc: doc, height: s.size.Y}, s, o, false)
	doc.TransformEnd()
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

// pdfCanvas stands in for vgpdf, which stamps the time on its files and
// garbles text beyond ASCII.
type pdfCanvas struct {
	pen
	doc    *fpdf.Fpdf
	height vg.Length
}

// ink hands the pen's colour to one of the document's setters.
func (c *pdfCanvas) ink(set func(r, g, b int)) {
	set(int(c.colour.R), int(c.colour.G), int(c.colour.B))
	opacity := float64(c.colour.A) / 255
	if current, _ := c.doc.GetAlpha(); current != opacity {
		c.doc.SetAlpha(opacity, "Normal")
	}
}

func (c *pdfCanvas) path(path vg.Path, operator string) {
	for _, step := range path {
		x, y := step.Pos.X.Points(), (c.height - step.Pos.Y).Points()
		switch step.Type {
		case vg.CloseComp:
			c.doc.ClosePath()
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.CurveComp:
			a, b := step.Control[0], step.Control[1]
			c.doc.CurveBezierCubicTo(a.X.Points(), (c.height - a.Y).Points(), b.X.Points(), (c.height - b.Y).Points(), x, y)
		default:
			c.doc.LineTo(x, y)
		}
	}
	c.doc.DrawPath(operator)
}

func (c *pdfCanvas) Fill(path vg.Path) {
	c.ink(c.doc.SetFillColor)
	c.path(path, "F")
}

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.width <= 0 {
		return
	}
	c.ink(c.doc.SetDrawColor)
	c.doc.SetLineWidth(c.width.Points())
	c.doc.SetDashPattern(seq.Map(c.dashes, vg.Length.Points), 0)
	c.path(path, "D")
}

func (c *pdfCanvas) letter(l lettering) {
	weight := ""
	if l.bold {
		weight = "B"
	}
	c.ink(c.doc.SetTextColor)
	c.doc.SetFont("sans", weight, l.size.Points())
	x, y := l.at.X.Points(), (c.height - l.at.Y).Points()
	if l.sideways {
		c.doc.TransformBegin()
		defer c.doc.TransformEnd()
		c.doc.TransformRotate(90, x, y)
	}
	c.doc.Text(x, y, l.text)
}
