package chart

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

var liberationSans, liberationSansBold = parsedOnce(liberationsansregular.TTF), parsedOnce(liberationsansbold.TTF)

func parsedOnce(data []byte) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		parsed, err := font.ParseTTF(bytes.NewReader(data))
		if err != nil {
			panic(err)
		}
		return parsed.Font
	})
}

// A shaper sets text in a user's font, with Liberation Sans for the letters
// that it lacks. Letters join and run in the direction that their script asks.
type shaper struct {
	own, fallback *font.Face
	harfbuzz      shaping.HarfbuzzShaper
	lines         map[string]shaping.Line
	damaged       bool // some text could not be set
}

// shapedEm is the size that text is shaped at, which is large for precision.
const shapedEm = fixed.Int26_6(1000 << 6)

func newShaper(f *font.Font) *shaper {
	return &shaper{own: font.NewFace(f), fallback: font.NewFace(liberationSans()), lines: map[string]shaping.Line{}}
}

// guard is deferred by whatever reads the font, since the library panics on
// damage that shows only in one glyph.
func (s *shaper) guard() {
	if recover() != nil {
		s.damaged = true
	}
}

// ResolveFace implements shaping.Fontmap.
func (s *shaper) ResolveFace(letter rune) *font.Face {
	if _, has := s.own.NominalGlyph(letter); has {
		return s.own
	}
	return s.fallback
}

// has reports whether either font has a letter.
func (s *shaper) has(letter rune) bool {
	defer s.guard()
	_, has := s.ResolveFace(letter).NominalGlyph(letter)
	return has
}

// runsLeftwards reports whether any of a text is written from right to left.
func runsLeftwards(text string) bool {
	return strings.ContainsFunc(text, func(letter rune) bool {
		return unicode.In(letter, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko)
	})
}

// A piece is some letters that are shaped together, and their level in Unicode's
// bidirectional algorithm: those of an odd level run from right to left.
type piece struct {
	shaping.Input
	level bidi.Level
}

var leadingNumber = regexp.MustCompile(`^[\p{Sc}#%°]*\pN+([.,:/+-]\pN+)*[\p{Sc}#%°]*`)

// levelRuns splits a line where its level changes. The library splits only where the
// direction does, and so in a line that runs from left to right it joins a number that
// belongs to the Hebrew before it to the English after it.
func levelRuns(letters []rune) (all []bidi.Run) {
	runs := new(bidi.Paragraph).Segment(letters, bidi.Neutral)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		end := run.Start + utf8.RuneCountInString(leadingNumber.FindString(string(letters[run.Start:run.End])))
		if run.Level == 2 && runs.Run(0).Level == 0 && run.Start < end && end < run.End {
			all = append(all, bidi.Run{Start: run.Start, End: end, Level: run.Level})
			run.Start, run.Level = end, 0
		}
		all = append(all, run)
	}
	return all
}

// pieces splits a line where its direction, script or font changes, and returns the
// pieces from left to right. The line's direction is that of its first letter.
func (s *shaper) pieces(letters []rune) (all []piece) {
	var highest bidi.Level
	for _, run := range levelRuns(letters) {
		input := shaping.Input{Text: letters, RunStart: run.Start, RunEnd: run.End, Direction: di.DirectionRTL, Size: shapedEm}
		if run.IsLeftToRight() {
			input.Direction = di.DirectionLTR
		}
		for _, part := range new(shaping.Segmenter).Split(input, s) {
			part.Direction = input.Direction
			all = append(all, piece{part, run.Level})
		}
		highest = max(highest, run.Level)
	}
	// From the highest level down, each stretch of that level or above is reversed.
	for level := highest; level > 0; level-- {
		for from := 0; from < len(all); from++ {
			to := from
			for to < len(all) && all[to].level >= level {
				to++
			}
			slices.Reverse(all[from:to])
			from = to
		}
	}
	return all
}

// shape returns the glyphs of a line of text, in runs from left to right.
func (s *shaper) shape(text string) shaping.Line {
	if line, done := s.lines[text]; done || text == "" {
		return line
	}
	defer s.guard()
	var line shaping.Line
	for _, p := range s.pieces([]rune(text)) {
		line = append(line, s.harfbuzz.Shape(p.Input))
	}
	s.lines[text] = line
	return line
}

func ems(v fixed.Int26_6) float64 { return float64(v) / float64(shapedEm) }

// advances returns the width in ems of each letter. Letters that become one
// glyph give all its width to the first.
func (s *shaper) advances(text string) []float64 {
	widths := make([]float64, len([]rune(text)))
	for _, run := range s.shape(text) {
		for _, g := range run.Glyphs {
			widths[g.TextIndex()] += ems(g.Advance)
		}
	}
	return widths
}

// outline returns some lettering as a shape to fill.
func (s *shaper) outline(l lettering) (path vg.Path) {
	defer s.guard()
	along := 0.0
	for _, run := range s.shape(l.text) {
		em := float64(run.Face.Upem())
		for _, g := range run.Glyphs {
			glyph, _ := run.Face.GlyphDataOutline(g.GlyphID) // a picture has no segments
			place := func(p font.SegmentPoint) vg.Point {
				return l.place(along+ems(g.XOffset)+float64(p.X)/em, ems(g.YOffset)+float64(p.Y)/em)
			}
			for _, segment := range glyph.Segments {
				a, b, c := place(segment.Args[0]), place(segment.Args[1]), place(segment.Args[2])
				switch {
				case segment.Op == opentype.SegmentOpMoveTo || len(path) == 0:
					path.Move(a)
				case segment.Op == opentype.SegmentOpLineTo:
					path.Line(a)
				case segment.Op == opentype.SegmentOpQuadTo: // a PDF has only cubic curves
					from := path[len(path)-1].Pos
					path.CubeTo(from.Add(a.Sub(from).Scale(2.0/3)), b.Add(a.Sub(b).Scale(2.0/3)), b)
				default:
					path.CubeTo(a, b, c)
				}
			}
			along += ems(g.Advance)
		}
	}
	return path
}
