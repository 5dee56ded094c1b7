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
)

// A surface is a canvas that can set text in Liberation Sans.
type surface interface {
	vg.Canvas
	letter(l lettering)
}

// A lettering is a line of text, placed by the start of its baseline.
type lettering struct {
	text     string
	size     vg.Length
	bold     bool
	at       vg.Point
	sideways bool // it reads upwards
}

// place returns the point that lies so many ems along the text and above it.
func (l lettering) place(along, above float64) vg.Point {
	if l.sideways {
		along, above = -above, along
	}
	return l.at.Add(vg.Point{X: vg.Length(along), Y: vg.Length(above)}.Scale(l.size))
}

// A typesetter measures and sets the text of one figure. As gonum/plot's
// text.Handler, it sets the labels of ticks.
type typesetter struct {
	out    surface
	shaper *shaper // nil for Liberation Sans
	// borrows says that the reader's own fonts will supply any letter that is
	// missing. Otherwise a box stands for it, and lacked remembers that.
	borrows, lacked bool

	faces
}

// faces are the sizes and weights of a figure's text.
type faces struct{ heading, normal, strong, small, tiny face }

func newTypesetter(out surface, o Options) *typesetter {
	t := &typesetter{out: out}
	if o.Font != nil {
		t.shaper = newShaper(o.Font)
	}
	t.heading, t.strong = face{t, 12, true}, face{t, 8.5, true}
	t.normal, t.small, t.tiny = face{t, 9, false}, face{t, 8, false}, face{t, 7, false}
	return t
}

// A face is a typesetter's font at one size and weight.
type face struct {
	setter *typesetter
	size   vg.Length
	bold   bool
}

func liberation(size vg.Length, bold bool) font.Face {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans"}
	if bold {
		sans.Weight = xfont.WeightBold
	}
	return font.DefaultCache.Lookup(sans, size)
}

// advance returns a letter's width in ems, and whether Liberation Sans has it.
func advance(letter rune, bold bool) (float64, bool) {
	outlines := liberation(1, bold).Face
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
			width, _ := advance(letter, bold)
			advances[bold] = append(advances[bold], width)
		}
	}
	return advances
})

// fitting returns the length in bytes and the width of as much of s as fits.
func (f face) fitting(s string, room vg.Length) (int, vg.Length) {
	var shaped []float64
	if f.setter.shaper != nil {
		shaped = f.setter.shaper.advances(s)
	}
	ascii, width := asciiAdvances()[f.bold], vg.Length(0)
	for i, letter := range s {
		var ems float64
		switch {
		case shaped != nil:
			ems, shaped = shaped[0], shaped[1:]
		case int(letter) < len(ascii):
			ems = ascii[letter]
		default:
			ems, _ = advance(letter, f.bold)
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
		if n == len(s) || len(lines) >= most-1 {
			return append(lines, f.shorten(s, room))
		}
		if space := strings.LastIndexByte(s[:n+1], ' '); space > 0 {
			n = space
		}
		lines, s = append(lines, s[:n]), strings.TrimLeft(s[n:], " ")
	}
	return lines
}

// toBaseline is the ems from the middle of the capitals down to the baseline.
const toBaseline = -0.345

// write sets a line of text, centred vertically on a point.
func (f face) write(s string, at vg.Point, align text.XAlignment, colour color.Color) {
	f.set(lettering{text: s, at: at}, align, colour)
}

// writeUp sets a line of text that reads upwards, centred on a point.
func (f face) writeUp(s string, at vg.Point, colour color.Color) {
	f.set(lettering{text: s, at: at, sideways: true}, text.XCenter, colour)
}

func (f face) set(l lettering, align text.XAlignment, colour color.Color) {
	if l.text == "" {
		return
	}
	t := f.setter
	l.text, l.size, l.bold = strings.Map(t.shown, l.text), f.size, f.bold
	l.at = l.place(float64(align)*float64(f.width(l.text)/f.size), toBaseline)
	t.out.SetColor(colour)
	s := t.shaper
	switch {
	case s != nil:
	case t.borrows || !runsLeftwards(l.text): // a browser puts letters in order by itself
		t.out.letter(l)
		return
	case l.bold:
		s = newShaper(liberationSansBold())
	default:
		s = newShaper(liberationSans())
	}
	// Outlines look the same in every format, on a machine without the font too.
	if outline := s.outline(l); outline != nil {
		t.out.Fill(outline)
	}
}

// shown returns a letter, or a box if it cannot be drawn.
func (t *typesetter) shown(letter rune) rune {
	has := letter <= unicode.MaxASCII || unicode.Is(unicode.Cf, letter) && t.shaper != nil
	switch {
	case has:
	case t.shaper != nil:
		has = t.shaper.has(letter)
	default:
		_, has = advance(letter, false)
		has = has || t.borrows
	}
	if !has {
		t.lacked = true
		return '□'
	}
	return letter
}

// apology says what could not be drawn, if anything.
func (t *typesetter) apology() string {
	switch {
	case t.shaper != nil && t.shaper.damaged:
		return "The font is damaged, so some text is missing."
	case t.lacked:
		return "□ is a letter that this font lacks. The chart option “font” can name another."
	}
	return ""
}

func (*typesetter) Cache() *font.Cache      { return font.DefaultCache }
func (*typesetter) Lines(s string) []string { return []string{s} }

func (t *typesetter) Extents(font.Font) font.Extents {
	return font.Extents{Ascent: 1.15 * t.small.size, Height: 1.15 * t.small.size}
}

func (t *typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	return t.small.width(s), t.Extents(f).Height, 0
}

func (t *typesetter) Draw(_ vg.Canvas, s string, style text.Style, at vg.Point) {
	at.Y += t.Extents(style.Font).Height * vg.Length(style.YAlign+0.5)
	t.small.write(s, at, style.XAlign, style.Color)
}
