package chart

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
	"pgregory.net/rapid"
)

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
		{Axis{Ratio: true}, span{0.3, 3}, "1/4× 1/2× 1× 2× 4×"},
		{Axis{Ratio: true}, span{1, 1}, "1/2× 1× 2×"},
	} {
		if got := labels(c.axis.fit(c.marks, 180, true)); got != c.want {
			t.Errorf("%v: got %s, want %s", c.marks, got, c.want)
		}
	}
}

func TestNamesAreThinnedToFit(t *testing.T) {
	r := Axis{Names: slices.Repeat([]string{"name"}, 100)}.fit(span{}, 180, true)
	if want := []plot.Tick{{Value: 0, Label: "name"}, {Value: 5, Label: "name"}}; !slices.Equal(r.ticks[:2], want) {
		t.Errorf("ticks begin %v", r.ticks[:2])
	}
}

func TestLabelsNeverCollide(t *testing.T) {
	if got := spread([]vg.Length{10, 50, 50, 99, 100}, 10, 0, 100); !slices.Equal(got, []vg.Length{10, 45, 55, 90, 100}) {
		t.Errorf("got %v", got)
	}
	rapid.Check(t, func(t *rapid.T) {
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
		if kind == 8 {
			a.Names = rapid.SliceOf(words).Draw(t, "names")
		}
		return a
	})
	var press Press
	rapid.Check(t, func(t *rapid.T) {
		f := Figure{Title: words.Draw(t, "title"), Note: words.Draw(t, "note"), X: axis.Draw(t, "x"), Y: axis.Draw(t, "y"), Tall: rapid.Bool().Draw(t, "tall")}
		for i, v := range rapid.SliceOfN(rapid.SliceOfN(number, 4, 4), 0, 4).Draw(t, "marks") {
			label := words.Draw(t, "label")
			f.Key = append(f.Key, Swatch{Label: label, Fill: grey})
			f.Boxes = append(f.Boxes, Box{X0: v[0], Y0: v[1], X1: v[2], Y1: v[3], Fill: grey, Hatched: true, Labels: []string{label}})
			f.Lines = append(f.Lines, Line{Label: label, Ink: Style(i), Band: true, Points: []Point{{X: v[0], Y: v[1], Low: v[2], High: v[3]}, {X: v[2], Y: v[3]}}})
		}
		inches := rapid.SampledFrom([]float64{0, 1, 3.3, 12})
		o := Options{Width: inches.Draw(t, "width"), Height: inches.Draw(t, "height"), DPI: 36}
		if svg := f.SVG(o); bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
			t.Fatalf("a shape has no place:\n%s", svg)
		}
		if _, err := press.PNG(f, o); err != nil {
			t.Fatal(err)
		}
	})
}

func TestPNGHasTheSizeResolutionAndColoursAskedFor(t *testing.T) {
	fill := Style(1).Colour
	f := Figure{Title: "Title", Boxes: []Box{{X1: 1, Y1: 1, Fill: fill}}}
	var press Press
	for _, o := range []Options{{Width: 6, Height: 4, DPI: 100}, {Width: 2, Height: 1.5, DPI: 254}} {
		data, err := press.PNG(f, o)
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
	written := func(title string) (all string) {
		f, canvas := Figure{Title: title}, new(recorder.Canvas)
		f.drawInOneFont(canvas, Options{}.sheet(&f), Options{})
		for _, action := range canvas.Actions {
			if s, ok := action.(*recorder.FillString); ok {
				all += s.String + "\n"
			}
		}
		return all
	}
	if got := written("Ki 魔法"); !strings.Contains(got, "Ki □□") || !strings.Contains(got, "font lacks") {
		t.Errorf("wrote:\n%s", got)
	}
	if got := written("Épée Магия"); !strings.Contains(got, "Épée Магия") || strings.Contains(got, "font lacks") {
		t.Errorf("wrote:\n%s", got)
	}
	if _, has := small.advance('□'); !has {
		t.Error("the font lacks the box itself")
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
