package chart

import (
	"image/color"
	"strings"
	"sync"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A face is Liberation Sans at one size and weight.
type face struct {
	size vg.Length
	bold bool
}

var (
	heading = face{12, true}
	normal  = face{9, false}
	strong  = face{8.5, true}
	small   = face{8, false}
	tiny    = face{7, false}
)

func (f face) font() font.Font {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: f.size}
	if f.bold {
		sans.Weight = xfont.WeightBold
	}
	return sans
}

func faceOf(f font.Font) face { return face{f.Size, f.Weight == xfont.WeightBold} }

// advance returns a letter's width in ems, and whether the font has it.
func (f face) advance(letter rune) (float64, bool) {
	outlines := font.DefaultCache.Lookup(f.font(), f.size).Face
	glyph, err := outlines.GlyphIndex(nil, letter)
	if err != nil || glyph == 0 {
		return 1, false // as wide as the ideographs that a browser would supply
	}
	em := fixed.Int26_6(outlines.UnitsPerEm())
	width, err := outlines.GlyphAdvance(new(sfnt.Buffer), glyph, em, xfont.HintingNone)
	return float64(width) / float64(em), err == nil
}

// asciiAdvances spares most text a look-up in the font. It is keyed by boldness.
var asciiAdvances = sync.OnceValue(func() map[bool][]float64 {
	advances := map[bool][]float64{}
	for _, bold := range []bool{false, true} {
		for letter := range rune(unicode.MaxASCII) {
			width, _ := face{bold: bold}.advance(letter)
			advances[bold] = append(advances[bold], width)
		}
	}
	return advances
})

// fitting returns the length in bytes and the width of as much of s as fits.
func (f face) fitting(s string, room vg.Length) (int, vg.Length) {
	ascii, width := asciiAdvances()[f.bold], vg.Length(0)
	for i, letter := range s {
		var ems float64
		if int(letter) < len(ascii) {
			ems = ascii[letter]
		} else {
			ems, _ = f.advance(letter)
		}
		next := width + vg.Length(ems)*f.size
		if next > room {
			return i, width
		}
		width = next
	}
	return len(s), width
}

func (f face) width(s string) vg.Length {
	_, width := f.fitting(s, farthest)
	return width
}

// shorten cuts s to fit, and marks the cut.
func (f face) shorten(s string, room vg.Length) string {
	if n, _ := f.fitting(s, room); n == len(s) {
		return s
	}
	n, _ := f.fitting(s, room-f.size)
	return s[:n] + "…"
}

// wrap breaks s into at most so many lines, between words where it can.
func (f face) wrap(s string, room vg.Length, most int) (lines []string) {
	for s != "" {
		n, _ := f.fitting(s, room)
		if n == len(s) || len(lines) == most-1 {
			return append(lines, f.shorten(s, room))
		}
		if space := strings.LastIndexByte(s[:n+1], ' '); space > 0 {
			n = space
		}
		lines, s = append(lines, s[:n]), strings.TrimLeft(s[n:], " ")
	}
	return lines
}

// write sets a line of text, centred vertically on a point.
func (f face) write(c draw.Canvas, s string, at vg.Point, align text.XAlignment, colour color.Color) {
	c.FillText(text.Style{Color: colour, Font: f.font(), XAlign: align, YAlign: text.YCenter, Handler: typesetter{}}, at, s)
}

// typesetter sets single upright lines for gonum/plot. It measures several
// times faster than text.Plain, and allows for letters that the font lacks.
type typesetter struct{}

func (typesetter) Cache() *font.Cache      { return font.DefaultCache }
func (typesetter) Lines(s string) []string { return []string{s} }

func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: 1.15 * f.Size, Height: 1.15 * f.Size}
}

func (t typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	return faceOf(f).width(s), t.Extents(f).Height, 0
}

func (t typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	if s == "" {
		return
	}
	width, height, _ := t.Box(s, style.Font)
	at.X += width * vg.Length(style.XAlign)
	at.Y += height*vg.Length(style.YAlign) + 0.23*style.Font.Size // centres the capitals
	c.SetColor(style.Color)
	c.FillString(font.DefaultCache.Lookup(style.Font, style.Font.Size), at, s)
}

// fontBound is a canvas that has only Liberation Sans. It draws a box for each
// letter that the font lacks, and remembers having done so.
type fontBound struct {
	vg.Canvas
	lacked bool
}

func (c *fontBound) FillString(f font.Face, at vg.Point, s string) {
	c.Canvas.FillString(f, at, strings.Map(func(letter rune) rune {
		if letter > unicode.MaxASCII {
			if _, has := faceOf(f.Font).advance(letter); !has {
				c.lacked = true
				return '□'
			}
		}
		return letter
	}, s))
}

// drawInOneFont draws a figure in a format that has no other font to fall back
// on, and says so at the foot if any letter was missing.
func (f Figure) drawInOneFont(canvas vg.Canvas, s sheet, o Options) {
	bound := &fontBound{Canvas: canvas}
	f.draw(bound, s, o)
	if bound.lacked {
		face{size: 6}.write(draw.NewCanvas(canvas, s.size.X, s.size.Y), "□ is a letter that this font lacks. The SVG of this chart shows it.",
			vg.Point{X: margin, Y: margin / 2}, text.XLeft, darkGrey)
	}
}
