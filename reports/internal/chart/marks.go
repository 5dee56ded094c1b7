package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/spellcurve/spellcurve/rules/seq"
)

const (
	mostMarkers = 12  // a line with more points has a marker only at its end
	mostGroups  = 150 // of the points of a thinned line
)

// marks is the plot.Plotter of a figure's boxes and lines.
type marks struct {
	*Figure
	faces
	gutter bool // there is room to label the lines at their ends
	x, y   ruler

	area   draw.Canvas
	axes   *plot.Plot
	tips   []tip
	paths  [][]vg.Point // of the lines, as drawn
	points []label
}

// Plot implements plot.Plotter.
func (m *marks) Plot(area draw.Canvas, axes *plot.Plot) {
	m.area, m.axes = area, axes
	m.grid()
	for _, b := range m.Boxes {
		m.box(b)
	}
	for _, l := range m.Lines {
		if l.Band {
			m.band(l)
		}
	}
	var ends []label
	for i := range m.Lines {
		l := &m.Lines[i]
		if l.Role == Goal {
			continue
		}
		if end, drawn := m.line(l); drawn && l.Label != "" && m.gutter {
			ends = append(ends, label{l.Label, l, end})
		}
	}
	m.labelEnds(ends)
	m.labelPoints(m.points)
}

// at returns the place of a point, which is kept within the axes.
func (m *marks) at(x, y float64) vg.Point {
	within := func(v float64, r ruler) float64 {
		if v >= r.low {
			return min(v, r.high)
		}
		return r.low // NaN too
	}
	return vg.Point{X: m.area.X(m.axes.X.Norm(within(x, m.x))), Y: m.area.Y(m.axes.Y.Norm(within(y, m.y)))}
}

// beyond is [marks.at] for the points of a line, which may leave an axis whose
// ends were given. What is drawn through them has to be clipped.
func (m *marks) beyond(x, y float64) vg.Point {
	const farAway = 1e6 // in heights of the axes
	p := m.at(x, y)
	if m.Y.fixed() && m.Y.places(y) && math.Abs(y) < farthest {
		p.Y = m.area.Y(min(max(m.axes.Y.Norm(y), -farAway), farAway))
	}
	return p
}

// grid rules the axis that values are read from.
func (m *marks) grid() {
	style := draw.LineStyle{Color: lightGrey, Width: 0.5}
	switch {
	case len(m.Y.Names) == 0:
		for _, t := range m.y.ticks {
			m.area.StrokeLines(style, []vg.Point{m.at(m.x.low, t.Value), m.at(m.x.high, t.Value)})
		}
	case len(m.X.Names) == 0 && !m.X.Whole:
		for _, t := range m.x.ticks {
			m.area.StrokeLines(style, []vg.Point{m.at(t.Value, m.y.low), m.at(t.Value, m.y.high)})
		}
	}
}

func (m *marks) box(b Box) {
	p, q := m.at(b.X0, b.Y0), m.at(b.X1, b.Y1)
	r := vg.Rectangle{Min: vg.Point{X: min(p.X, q.X), Y: min(p.Y, q.Y)}, Max: vg.Point{X: max(p.X, q.X), Y: max(p.Y, q.Y)}}
	size := r.Size()
	if size.X == 0 || size.Y == 0 {
		return
	}
	if b.Tip != "" {
		m.tips = append(m.tips, tip{area: r, text: b.Tip})
	}
	fillBox(m.area, r, b.Fill, b.Hatched)
	if min(size.X, size.Y) > 3 && len(b.Labels) > 0 {
		m.area.StrokeLines(draw.LineStyle{Color: white, Width: 0.6}, append(corners(r), r.Min))
	}
	fits := slices.IndexFunc(b.Labels, func(s string) bool { return m.tiny.width(s) <= size.X-1.5 })
	if fits < 0 || size.Y < m.tiny.size {
		return
	}
	centre, ink := r.Min.Add(size.Scale(0.5)), black
	if lightness(b.Fill) < 0.52 {
		ink = white
	}
	if b.Hatched {
		half := vg.Point{X: m.tiny.width(b.Labels[fits])/2 + 0.75, Y: m.tiny.size / 2}
		fillBox(m.area, vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}, b.Fill, false)
	}
	m.tiny.write(b.Labels[fits], centre, text.XCenter, ink)
}

func corners(r vg.Rectangle) []vg.Point {
	return []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
}

// fillBox fills a rectangle. The hatching of neighbours lines up.
func fillBox(c draw.Canvas, r vg.Rectangle, fill color.NRGBA, hatched bool) {
	c.FillPolygon(fill, corners(r))
	if !hatched {
		return
	}
	const spacing = 4
	var hatch vg.Path
	for k := spacing * vg.Length(math.Ceil(float64(r.Min.X-r.Max.Y)/spacing)); k < r.Max.X-r.Min.Y; k += spacing {
		from, to := max(r.Min.X, r.Min.Y+k), min(r.Max.X, r.Max.Y+k)
		hatch.Move(vg.Point{X: from, Y: from - k})
		hatch.Line(vg.Point{X: to, Y: to - k})
	}
	c.SetLineStyle(draw.LineStyle{Color: mix(fill, black, 0.3), Width: 0.4})
	c.Stroke(hatch)
}

// stretches splits a line at its gaps, and thins it.
func (m *marks) stretches(l Line) (stretches [][]Point) {
	for rest := l.Points; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(p Point) bool { return !m.X.places(p.X) || !m.Y.places(p.Y) })
		if n < 0 {
			n = len(rest)
		}
		if n > 0 {
			stretches = append(stretches, thin(rest[:n], len(l.Points)/mostGroups))
		}
		rest = rest[min(n+1, len(rest)):]
	}
	return stretches
}

// thin keeps the ends of a line, and the lowest and highest of each group of so
// many points. That looks the same, and a rasteriser is slow on a dense scribble.
func thin(points []Point, group int) []Point {
	if group <= 2 || len(points) <= 2 {
		return points
	}
	byHeight := func(a, b Point) int { return cmp.Compare(a.Y, b.Y) }
	kept := []Point{points[0]}
	for part := range slices.Chunk(points[1:len(points)-1], group) {
		first, second := slices.MinFunc(part, byHeight), slices.MaxFunc(part, byHeight)
		if (first.X > second.X) == (part[0].X < part[len(part)-1].X) {
			first, second = second, first
		}
		kept = append(kept, first, second)
	}
	return append(kept, points[len(points)-1])
}

// GoalStrength is the [Tint] that a goal's colour has on the page.
const GoalStrength = 0.22

func (m *marks) band(l Line) {
	for _, points := range m.stretches(l) {
		outline := make([]vg.Point, 2*len(points))
		for i, p := range points {
			outline[i], outline[len(outline)-1-i] = m.beyond(p.X, p.Low), m.beyond(p.X, p.High)
		}
		switch {
		case l.Role == Goal:
			m.area.FillPolygon(translucent(l.Ink.Colour, GoalStrength), m.area.ClipPolygonY(outline))
		case len(points) == 1:
			m.area.StrokeLines(draw.LineStyle{Color: translucent(l.Ink.Colour, 0.25), Width: 5}, m.area.ClipLinesY(outline)...)
		default:
			m.area.FillPolygon(translucent(l.Ink.Colour, 0.13), m.area.ClipPolygonY(outline))
		}
	}
}

func (l *Line) style() draw.LineStyle {
	switch l.Role {
	case Guide:
		return draw.LineStyle{Color: black, Width: 0.6}
	case Faint:
		return draw.LineStyle{Color: translucent(l.Ink.Colour, 0.5), Width: 1.1, Dashes: l.Ink.dashes}
	default:
		return draw.LineStyle{Color: l.Ink.Colour, Width: 1.7, Dashes: l.Ink.dashes}
	}
}

// line draws a line, and returns where it ends.
func (m *marks) line(l *Line) (end vg.Point, drawn bool) {
	const reach = 5 // of a point's tip
	style := l.style()
	for _, points := range m.stretches(*l) {
		path := seq.Map(points, func(p Point) vg.Point { return m.beyond(p.X, p.Y) })
		for _, part := range m.area.ClipLinesY(path) {
			m.area.StrokeLines(style, part)
			m.paths, end, drawn = append(m.paths, part), part[len(part)-1], true
		}
		for i, p := range points {
			if path[i] != m.at(p.X, p.Y) {
				continue
			}
			if len(points) == 1 {
				m.paths, end, drawn = append(m.paths, path), path[i], true
			}
			if p.Tip != "" && (l.Role == Data || l.Label != "") {
				half := vg.Point{X: reach, Y: reach}
				m.tips = append(m.tips, tip{vg.Rectangle{Min: path[i].Sub(half), Max: path[i].Add(half)}, p.Tip, true})
			}
			if p.Label != "" && l.Role == Data {
				m.points = append(m.points, label{p.Label, l, path[i]})
			}
			marked := len(l.Points) <= mostMarkers && !p.Corner || i == len(points)-1
			if marked && l.Role == Data || len(points) == 1 {
				m.area.FillPolygon(style.Color, l.Ink.marker(path[i]))
			}
		}
	}
	return end, drawn
}

// marker returns the outline of the ink's marker. All have about the same area.
func (ink Ink) marker(at vg.Point) []vg.Point {
	n := float64(cmp.Or(ink.corners, 16))
	radius := math.Sqrt(2 * 17 / (n * math.Sin(2*math.Pi/n)))
	outline := make([]vg.Point, int(n))
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * (ink.turn + float64(i)/n))
		outline[i] = at.Add(vg.Point{X: vg.Length(radius * cos), Y: vg.Length(radius * sin)})
	}
	return outline
}
