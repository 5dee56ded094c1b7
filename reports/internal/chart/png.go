package chart

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"maps"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/spellcurve/spellcurve/sim/result"
)

// A Renderer draws PNGs one after another, and reuses their memory. The zero
// value is ready for use by one goroutine.
type Renderer struct {
	pixels  []byte
	context *gg.Context // draws on the pixels
	runs    []run
	encoder *png.EncoderBuffer
}

// PNG draws a figure as a PNG that records its resolution.
func (p *Renderer) PNG(f Figure, o Options) ([]byte, error) {
	s, dpi := o.sheet(&f), cmp.Or(o.DPI, result.DefaultDPI)
	dots := func(l vg.Length) int { return max(1, int(math.Round(l.Dots(float64(dpi)*s.scale)))) }
	width, height := dots(s.size.X), dots(s.size.Y)
	img := p.resize(width, height)
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(img, p.context), vgimg.UseDPI(max(1, int(float64(dpi)*s.scale))))
	s.size.X, s.size.Y = canvas.Size()
	if o.Transparent {
		clear(img.Pix)
	}
	f.draw(&pngCanvas{Canvas: canvas, img: img, glyphs: map[glyphKey]glyph{}}, s, o, false)

	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: (*encoderPool)(p)}
	if err := encoder.Encode(&out, p.toPalette(img)); err != nil {
		return nil, err
	}
	return withResolution(out.Bytes(), dpi), nil
}

// resize returns the renderer's image, at a size in pixels.
func (p *Renderer) resize(width, height int) *image.RGBA {
	if p.context == nil || p.context.Width() != width || p.context.Height() != height {
		p.pixels = slices.Grow(p.pixels[:0], 4*width*height)[:4*width*height]
		p.context = gg.NewContextForRGBA(&image.RGBA{Pix: p.pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)})
		p.context.SetLineCapButt()
		p.context.InvertY()
	}
	return p.context.Image().(*image.RGBA)
}

type encoderPool Renderer

func (p *encoderPool) Get() *png.EncoderBuffer  { return p.encoder }
func (p *encoderPool) Put(b *png.EncoderBuffer) { p.encoder = b }

// pngCanvas draws each letter once and stamps it, where vgimg would resample
// every one.
type pngCanvas struct {
	*vgimg.Canvas
	img    *image.RGBA
	colour color.Color
	glyphs map[glyphKey]glyph
}

type glyphKey struct {
	size           vg.Length
	bold, sideways bool
	letter         rune
}

type glyph struct {
	mask    *image.Alpha // around the origin
	advance fixed.Int26_6
}

func (c *pngCanvas) SetColor(colour color.Color) {
	c.colour = colour
	c.Canvas.SetColor(colour)
}

func (c *pngCanvas) letter(l lettering) {
	dot := fixed.Point26_6{X: fixed.Int26_6(64 * l.at.X.Dots(c.DPI())), Y: fixed.I(c.img.Rect.Dy()) - fixed.Int26_6(64*l.at.Y.Dots(c.DPI()))}
	ink := image.NewUniform(c.colour)
	for _, letter := range l.text {
		g := c.glyph(glyphKey{l.size, l.bold, l.sideways, letter})
		imagedraw.DrawMask(c.img, g.mask.Rect.Add(image.Pt(dot.X.Round(), dot.Y.Round())), ink, image.Point{}, g.mask, g.mask.Rect.Min, imagedraw.Over)
		if l.sideways {
			dot.Y -= g.advance
		} else {
			dot.X += g.advance
		}
	}
}

func (c *pngCanvas) glyph(key glyphKey) glyph {
	g, drawn := c.glyphs[key]
	if !drawn {
		sans := liberation(key.size, key.bold)
		outlines := sans.FontFace(c.DPI())
		bounds, advance, _ := outlines.GlyphBounds(key.letter)
		g = glyph{image.NewAlpha(image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())), advance}
		(&xfont.Drawer{Dst: g.mask, Src: image.Opaque, Face: outlines}).DrawString(string(key.letter))
		if key.sideways {
			g.mask = turned(g.mask)
		}
		c.glyphs[key] = g
	}
	return g
}

// turned returns a mask turned a quarter anticlockwise about the origin.
func turned(mask *image.Alpha) *image.Alpha {
	r := mask.Rect
	out := image.NewAlpha(image.Rect(r.Min.Y, -r.Max.X, r.Max.Y, -r.Min.X))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			out.SetAlpha(y, -x-1, mask.AlphaAt(x, y))
		}
	}
	return out
}

// A run is neighbouring pixels of one shade.
type run struct {
	shade  *shade
	length int
}

// A shade is a colour that an image has, with its pixels and its entry in the palette.
type shade struct {
	colour uint32
	pixels int
	entry  uint8
}

// toPalette reduces an image to 256 colours, in place. That makes it several
// times quicker to compress. A chart's flat colours are its commonest, so they
// stay exact, and only the smoothing of edges is rounded.
func (p *Renderer) toPalette(img *image.RGBA) *image.Paletted {
	p.runs = p.runs[:0]
	shades := map[uint32]*shade{}
	for pix := img.Pix; len(pix) > 0; {
		colour, n := binary.LittleEndian.Uint32(pix), 4
		for pair := uint64(colour)<<32 | uint64(colour); n+8 <= len(pix) && binary.LittleEndian.Uint64(pix[n:]) == pair; {
			n += 8
		}
		s := shades[colour]
		if s == nil {
			s = &shade{colour: colour}
			shades[colour] = s
		}
		p.runs, s.pixels, pix = append(p.runs, run{s, n / 4}), s.pixels+n/4, pix[n:]
	}
	palette, out := choosePalette(slices.Collect(maps.Values(shades))), img.Pix[:0]
	for _, r := range p.runs {
		start := len(out)
		out = out[:start+r.length]
		out[start] = r.shade.entry
		for done := start + 1; done < len(out); {
			done += copy(out[done:], out[start:done])
		}
	}
	return &image.Paletted{Pix: out, Stride: img.Rect.Dx(), Rect: img.Rect, Palette: palette}
}

// choosePalette goes from the commonest shade to the rarest, and gives each a new
// entry unless one is near enough. The rarer it is, the less near will do.
func choosePalette(shades []*shade) (palette color.Palette) {
	var entries [][4]int
	slices.SortFunc(shades, func(a, b *shade) int { return cmp.Or(b.pixels-a.pixels, cmp.Compare(a.colour, b.colour)) })
	for _, s := range shades {
		r, g, b, a := int(s.colour&255), int(s.colour>>8&255), int(s.colour>>16&255), int(s.colour>>24)
		nearest, least := 0, math.MaxInt
		for i := range entries {
			e := &entries[i]
			if d := (e[0]-r)*(e[0]-r) + (e[1]-g)*(e[1]-g) + (e[2]-b)*(e[2]-b) + (e[3]-a)*(e[3]-a); d < least {
				nearest, least = i, d
			}
		}
		if len(entries) < 256 && least > len(entries)*len(entries)/64 {
			nearest = len(entries)
			entries = append(entries, [4]int{r, g, b, a})
			palette = append(palette, color.RGBA{R: uint8(r), G: uint8(g), B: uint8(b), A: uint8(a)})
		}
		s.entry = uint8(nearest)
	}
	return palette
}

// withResolution adds the chunk from which a layout program learns a PNG's size in print.
func withResolution(file []byte, dpi int) []byte {
	const afterHeader, inch = 33, 0.0254
	perMetre := uint32(math.Round(float64(dpi) / inch))
	chunk := binary.BigEndian.AppendUint32([]byte("\x00\x00\x00\x09pHYs"), perMetre)
	chunk = append(binary.BigEndian.AppendUint32(chunk, perMetre), 1)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Concat(file[:afterHeader], chunk, file[afterHeader:])
}
