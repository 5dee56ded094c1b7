package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/spellcurve/spellcurve/rules/seq"
)

const (
	leader      vg.Length = 13   // from the axes to a line's label
	labelHeight vg.Length = 10.5 // of a line's label
)

// A label is a name, and the place on a line that it belongs to.
type label struct {
	text string
	line *Line
	at   vg.Point
}

// labelEnds names the lines in the gutter, each as near to its end as the others allow.
func (m *marks) labelEnds(ends []label) {
	slices.Reverse(ends) // of lines that end together, the first is named on top
	slices.SortStableFunc(ends, func(a, b label) int { return cmp.Compare(a.at.Y, b.at.Y) })
	wanted := seq.Map(ends, func(end label) vg.Length { return end.at.Y })
	edge := m.area.Max.X
	for i, y := range spread(wanted, labelHeight, m.area.Min.Y+2, m.area.Max.Y) {
		end, name, ink := ends[i], m.strong, legible(ends[i].line.Ink.Colour)
		if end.line.Role != Data {
			name, ink = m.small, darkGrey
		}
		m.area.StrokeLines(draw.LineStyle{Color: translucent(ink, 0.5), Width: 0.4},
			[]vg.Point{end.at.Add(vg.Point{X: 4}), {X: edge + 4, Y: end.at.Y}, {X: edge + leader - 2, Y: y}})
		name.write(end.text, vg.Point{X: edge + leader, Y: y}, text.XLeft, ink)
	}
}

// labelPoints writes each label on the side of its point where it hides least.
func (m *marks) labelPoints(labels []label) {
	const gap = 4
	var taken []vg.Rectangle
	for _, l := range labels {
		name := m.small.shorten(l.text, m.area.Size().X/2)
		half := vg.Point{X: m.small.width(name)/2 + 1, Y: labelHeight / 2}
		var best vg.Rectangle
		least := math.MaxInt
		for _, side := range []vg.Point{{X: 1}, {Y: 1}, {Y: -1}, {X: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {Y: 2}, {Y: -2}} {
			centre := l.at.Add(vg.Point{X: side.X * (half.X + gap), Y: side.Y * (half.Y + gap - 1)})
			centre.X = min(max(centre.X, m.area.Min.X+half.X), m.area.Max.X-half.X)
			box := vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
			if cost := m.hidden(box, taken); cost < least {
				best, least = box, cost
			}
		}
		taken = append(taken, best)
		m.small.write(name, best.Min.Add(half), text.XCenter, legible(l.line.Ink.Colour))
	}
}

// hidden weighs what a label in a box would cover: other labels, the margins and the lines.
func (m *marks) hidden(box vg.Rectangle, taken []vg.Rectangle) (cost int) {
	const samples, clash = 40, 1000
	overlaps := func(r vg.Rectangle) bool {
		return r.Min.X <= box.Max.X && r.Max.X >= box.Min.X && r.Min.Y <= box.Max.Y && r.Max.Y >= box.Min.Y
	}
	if slices.ContainsFunc(taken, overlaps) || box.Min.Y < m.area.Min.Y || box.Max.Y > m.area.Max.Y+labelHeight/2 {
		cost += clash
	}
	for _, path := range m.paths {
		for i, to := range path {
			from := path[max(i-1, 0)]
			for k := range samples {
				p := to.Add(from.Sub(to).Scale(vg.Length(k) / samples))
				if overlaps(vg.Rectangle{Min: p, Max: p}) {
					cost++
				}
			}
		}
	}
	return cost
}

// spread moves ascending positions as little as it can, to put a gap between
// neighbours and keep them from low to high. Those that collide form a block,
// which is centred on their mean.
func spread(wanted []vg.Length, gap, low, high vg.Length) (placed []vg.Length) {
	type block struct{ n, sum vg.Length }
	start := func(b block) vg.Length {
		return max(low, min(b.sum/b.n-gap*(b.n-1)/2, high-gap*(b.n-1)))
	}
	var blocks []block
	for _, y := range wanted {
		b := block{1, y}
		for len(blocks) > 0 {
			below := blocks[len(blocks)-1]
			if start(below)+gap*below.n <= start(b) {
				break
			}
			b, blocks = block{b.n + below.n, b.sum + below.sum}, blocks[:len(blocks)-1]
		}
		blocks = append(blocks, b)
	}
	for _, b := range blocks {
		for i := range int(b.n) {
			placed = append(placed, start(b)+gap*vg.Length(i))
		}
	}
	return placed
}
