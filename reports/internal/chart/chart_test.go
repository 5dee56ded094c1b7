package chart

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
	"github.com/spellcurve/spellcurve/sim/result"
)

func small() face { return newTypesetter(nil, Options{}).small }

func labels(r ruler) string {
	var all []string
	for _, t := range r.ticks {
		all = append(all, t.Label)
	}
	return strings.Join(all, " ")
}

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		axis  Axis
		marks span
		want  string
	}{
		{Axis{Zero: true}, span{3, 72}, "0 20 40 60 80"},
		{Axis{Zero: true, Percent: true}, span{0.2, 1}, "0% 20% 40% 60% 80% 100%"},
		{Axis{Zero: true}, span{-0.3, 0.1}, "-0.3 -0.2 -0.1 0 0.1"},
		{Axis{Zero: true}, span{3, 63}, "0 10 20 30 40 50 60 70"},
		{Axis{Zero: true}, span{3, 82}, "0 20 40 60 80"},
		{Axis{Zero: true, Ends: result.Range{Min: new(10.0), Max: new(30.0)}}, span{3, 72}, "10 15 20 25 30"},
		{Axis{Ends: result.Range{Min: new(100.0)}}, span{3, 72}, "100 120 140 160 180 200"},
		{Axis{Ratio: true}, span{0.25, 3}, "1/4× 1/2× 1× 2×"},
		{Axis{Ratio: true}, span{0.8, 1.25}, "0.8× 0.9× 1.0× 1.1× 1.2× 1.3×"},
	} {
		if got := labels(c.axis.fit(c.marks, 180, true, small())); got != c.want {
			t.Errorf("%v: got %s, want %s", c.marks, got, c.want)
		}
	}
}

func TestNamesAreThinnedToFit(t *testing.T) {
	r := Axis{Names: slices.Repeat([]string{"name"}, 100)}.fit(span{}, 180, true, small())
	if want := []plot.Tick{{Value: 0, Label: "name"}, {Value: 5, Label: "name"}}; !slices.Equal(r.ticks[:2], want) {
		t.Errorf("ticks begin %v", r.ticks[:2])
	}
}

func TestLabelsNeverCollide(t *testing.T) {
	if got := spread([]vg.Length{10, 50, 50, 99, 100}, 10, 0, 100); !slices.Equal(got, []vg.Length{10, 45, 55, 90, 100}) {
		t.Errorf("got %v", got)
	}
	property.Check(t, func(t *rapid.T) {
		wanted := rapid.SliceOfN(rapid.Map(rapid.Float64Range(0, 100), vg.Points), 1, 11).Draw(t, "ends")
		slices.Sort(wanted)
		below := vg.Length(-10)
		for _, y := range spread(wanted, 10, 0, 100) {
			if y < below+10-1e-9 || y > 100+1e-9 {
				t.Fatalf("a label at %v follows one at %v", y, below)
			}
			below = y
		}
	})
}

func TestAnyFigureCanBeDrawn(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, 1 + 1e-12, math.NaN(), math.Inf(1), math.Inf(-1), 1e99, 5e-324}))
	words := rapid.SampledFrom([]string{"", "a", "魔法😀", strings.Repeat("long ", 90), strings.Repeat("W", 300)})
	axis := rapid.Custom(func(t *rapid.T) Axis {
		kind := rapid.IntRange(0, 15).Draw(t, "kind")
		a := Axis{Label: words.Draw(t, "label"), Ratio: kind == 15, Percent: kind&1 > 0, Whole: kind&2 > 0, Zero: kind&4 > 0}
		if ends := (result.Range{Min: rapid.Ptr(number, true).Draw(t, "min"), Max: rapid.Ptr(number, true).Draw(t, "max")}); ends.Validate() == nil {
			a.Ends = ends
		}
		if kind == 8 {
			a.Names = rapid.SliceOf(words).Draw(t, "names")
		}
		return a
	})
	var renderer Renderer
	property.Check(t, func(t *rapid.T) {
		f := Figure{Title: words.Draw(t, "title"), Subtitle: words.Draw(t, "subtitle"), Note: words.Draw(t, "note"), X: axis.Draw(t, "x"), Y: axis.Draw(t, "y"), Tall: rapid.Bool().Draw(t, "tall")}
		for i, v := range rapid.SliceOfN(rapid.SliceOfN(number, 4, 4), 0, 4).Draw(t, "marks") {
			label := words.Draw(t, "label")
			f.Key = append(f.Key, Swatch{Label: label, Fill: grey})
			f.Boxes = append(f.Boxes, Box{X0: v[0], Y0: v[1], X1: v[2], Y1: v[3], Fill: grey, Hatched: true, Labels: []string{label}})
			f.Lines = append(f.Lines, Line{Label: label, Ink: Style(i), Band: true, Points: []Point{{X: v[0], Y: v[1], Low: v[2], High: v[3]}, {X: v[2], Y: v[3], Label: label}}})
		}
		inches := rapid.SampledFrom([]float64{0, 1, 3.3, 12})
		o := Options{Width: inches.Draw(t, "width"), Height: inches.Draw(t, "height"), DPI: 36}
		if rapid.IntRange(0, 9).Draw(t, "font") == 9 {
			o.Font = liberationSans()
		}
		if svg := f.SVG(o); bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
			t.Fatalf("a shape has no place:\n%s", svg)
		}
		if _, err := renderer.PNG(f, o); err != nil {
			t.Fatal(err)
		}
	})
}

func TestPNGHasTheSizeResolutionAndColoursAskedFor(t *testing.T) {
	fill := Style(1).Colour
	f := Figure{Title: "Title", Boxes: []Box{{X1: 1, Y1: 1, Fill: fill}}}
	var renderer Renderer
	for _, o := range []Options{{Width: 6, Height: 4, DPI: 100}, {Width: 2, Height: 1.5, DPI: 254}} {
		data, err := renderer.PNG(f, o)
		if err != nil {
			t.Fatal(err)
		}
		img, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		size := img.Bounds().Size()
		if want := image.Pt(int(o.Width*float64(o.DPI)), int(o.Height*float64(o.DPI))); size != want {
			t.Errorf("size = %v, want %v", size, want)
		}
		if got := color.NRGBAModel.Convert(img.At(size.X/2, size.Y/2)); got != fill {
			t.Errorf("the middle is %v, want %v", got, fill)
		}
		perMetre := binary.BigEndian.Uint32(data[bytes.Index(data, []byte("pHYs"))+4:])
		if got := int(math.Round(float64(perMetre) * 0.0254)); got != o.DPI {
			t.Errorf("dpi = %d, want %d", got, o.DPI)
		}
	}
}

func TestLettersThatTheFontLacksDoNotVanish(t *testing.T) {
	written := func(title string) string {
		f, canvas := Figure{Title: title}, new(svgCanvas)
		f.draw(canvas, Options{}.sheet(&f), Options{}, false)
		return string(canvas.out)
	}
	if got := written("Ki 魔法"); !strings.Contains(got, "Ki □□") || !strings.Contains(got, "font lacks") {
		t.Errorf("wrote:\n%s", got)
	}
	if got := written("Épée Магия"); !strings.Contains(got, "Épée Магия") || strings.Contains(got, "font lacks") {
		t.Errorf("wrote:\n%s", got)
	}
	if _, has := advance('□', false); !has {
		t.Error("the font lacks the box itself")
	}
}

func TestAGivenFontSetsTheWidthsAndIsDrawnAsOutlines(t *testing.T) {
	mono, err := (&result.Font{Data: gomono.TTF}).Parse()
	if err != nil {
		t.Fatal(err)
	}
	o := Options{Font: mono}
	if face := newTypesetter(nil, o).normal; face.width("iiii") != face.width("WWWW") || math.Abs(float64(face.width("i"))-0.6*9) > 0.01 {
		t.Errorf("iiii is %v wide, and WWWW %v", face.width("iiii"), face.width("WWWW"))
	}
	if svg := (Figure{Title: "Orb"}).SVG(o); bytes.Contains(svg, []byte("<text")) || !regexp.MustCompile(`d="M[^"]*C`).Match(svg) {
		t.Errorf("drew:\n%s", svg)
	}
}

func TestHebrewRunsFromRightToLeft(t *testing.T) {
	for text, want := range map[string][]int{
		"אבג 12":     {4, 5, 3, 2, 1, 0},
		"א 12 ב":     {5, 4, 2, 3, 1, 0},
		"a א 12 ב c": {0, 1, 7, 6, 4, 5, 3, 2, 8, 9},
		"a א 12 c":   {0, 1, 4, 5, 3, 2, 6, 7},
		"3 א ab?":    {6, 4, 5, 3, 2, 1, 0},
	} {
		var order []int
		for _, run := range newShaper(liberationSans()).shape(text) {
			for _, g := range run.Glyphs {
				order = append(order, g.TextIndex())
			}
		}
		if !slices.Equal(order, want) {
			t.Errorf("the letters of %q stand in the order %v, want %v", text, order, want)
		}
	}
}

func TestHebrewIsShapedWhereNoBrowserDrawsIt(t *testing.T) {
	for text, outlined := range map[string]bool{"אבג 12": true, "abc 12": false} {
		out := new(letterCounter)
		newTypesetter(out, Options{}).heading.write(text, vg.Point{}, 0, black)
		if (out.fills == 1 && out.letterings == 0) != outlined {
			t.Errorf("%q is drawn as %d outlines and %d letterings", text, out.fills, out.letterings)
		}
	}
}

type letterCounter struct {
	vg.Canvas
	fills, letterings int
}

func (*letterCounter) SetColor(color.Color) {}
func (c *letterCounter) Fill(vg.Path)       { c.fills++ }
func (c *letterCounter) letter(lettering)   { c.letterings++ }

func TestADamagedFontIsRefusedOrDrawn(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		data := bytes.Clone(gomono.TTF)
		for _, at := range rapid.SliceOfN(rapid.IntRange(0, len(data)-1), 1, 40).Draw(t, "places") {
			data[at] = rapid.Byte().Draw(t, "byte")
		}
		if damaged, err := (&result.Font{Data: data}).Parse(); err == nil {
			if svg := (Figure{Title: "Power in a day"}).SVG(Options{Font: damaged}); bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
				t.Fatalf("a shape has no place:\n%s", svg)
			}
		}
	})
}

func TestALineIsCutWhereItLeavesAGivenRange(t *testing.T) {
	f := Figure{Y: Axis{Ends: result.Range{Min: new(0.0), Max: new(5.0)}}, Lines: []Line{{Ink: Style(0), Points: []Point{{Tip: "in"}, {X: 1, Y: 10, Tip: "out"}}}}}
	cut := string(f.SVG(Options{}))
	// Half of the way up, it is the line that ends on the top edge half of the way along.
	f.Lines[0].Points[1], f.Boxes = Point{X: 0.5, Y: 5}, []Box{{X0: 1, X1: 1}}
	stroke := regexp.MustCompile(`<path d="[^"]*" stroke="#14509b"`)
	if want := stroke.FindString(string(f.SVG(Options{}))); want == "" || stroke.FindString(cut) != want || strings.Contains(cut, ">out<") {
		t.Errorf("want %s in:\n%s", want, cut)
	}
}

func TestATransparentPNGHasClearCorners(t *testing.T) {
	data, err := new(Renderer).PNG(Figure{Boxes: []Box{{X1: 1, Y1: 1, Fill: black}}}, Options{DPI: 50, Transparent: true})
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if corner, middle := color.NRGBAModel.Convert(img.At(0, 0)), color.NRGBAModel.Convert(img.At(150, 90)); corner != (color.NRGBA{}) || middle != black {
		t.Errorf("the corner is %v, and the middle %v", corner, middle)
	}
}

func TestInksDifferWithoutColour(t *testing.T) {
	for i := range inks {
		for j := range i {
			if slices.Equal(Style(i).dashes, Style(j).dashes) {
				t.Errorf("styles %d and %d have the same dashes", j, i)
			}
			if gap := math.Abs(lightness(Style(i).Colour) - lightness(Style(j).Colour)); i < 6 && gap < 0.05 {
				t.Errorf("styles %d and %d differ in lightness by %.2f", j, i, gap)
			}
		}
	}
}

func TestThinningKeepsTheEndsAndTheSpikes(t *testing.T) {
	points := make([]Point, 10_000)
	for i := range points {
		points[i].X = float64(i)
	}
	points[1234].Y, points[1240].Y = 9, -9
	kept := thin(points, 100)
	inOrder := slices.IsSortedFunc(kept, func(a, b Point) int { return int(a.X - b.X) })
	if len(kept) > 202 || !inOrder || kept[0].X != 0 || kept[len(kept)-1].X != 9999 || !slices.Contains(kept, points[1234]) || !slices.Contains(kept, points[1240]) {
		t.Errorf("kept %v", kept)
	}
}
