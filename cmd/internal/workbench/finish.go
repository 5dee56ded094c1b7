package workbench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// optionKey begins the keys of chart options, as `redraw --chart` names them.
const optionKey = "chart:"

// finishing names the one chart that is on show with its options, or is empty.
func (v *view) finishing() string { return v.address.Get("chart") }

// setChartOptions lays the page's chart options over the study's. One that has a mistake is
// left out, and stops only the view that has its box.
func (v *view) setChartOptions(c *result.Charts) error {
	var mistakes []error
	for _, name := range v.address.under(optionKey) {
		next := cloned(*c)
		err := study.SetChartOption(&next, name+"="+v.address.Get(optionKey+name))
		if err == nil && name == "font" {
			err = study.LoadFont(&next, study.Source{}, v.work.read)
		}
		if err = cmp.Or(err, reports.CheckChartOptions(next)); err == nil {
			*c = next
		} else if v.finishing() == "" {
			v.note("A chart option is left out: %s. Mend it under a chart's Options.", fault.Mistakes(err)[0].Err)
		} else {
			mistakes = append(mistakes, inBox(optionKey+name, err))
		}
	}
	*c = rekeyed(*c, v.shownName)
	return errors.Join(mistakes...)
}

func cloned(c result.Charts) result.Charts {
	c.Names, c.Colours = maps.Clone(c.Names), maps.Clone(c.Colours)
	return rekeyed(c, func(chart string) string { return chart })
}

// rekeyed returns the options with other names for their charts. It drops those of a chart that is given none.
func rekeyed(c result.Charts, name func(chart string) string) result.Charts {
	for _, words := range []*map[string]string{&c.Titles, &c.Subtitles, &c.XLabels, &c.YLabels, &c.Notes} {
		*words = withKeys(*words, name)
	}
	c.YRanges = withKeys(c.YRanges, name)
	return c
}

func withKeys[T any](old map[string]T, name func(string) string) map[string]T {
	if old == nil {
		return nil
	}
	renamed := map[string]T{}
	for key, value := range old {
		renamed[name(key)] = value
	}
	delete(renamed, "")
	return renamed
}

// preview returns the chart that is being finished, just as it would be downloaded.
func (v *view) preview(charts []reports.Chart, options result.Charts) (string, bool) {
	i := slices.IndexFunc(charts, func(c reports.Chart) bool { return c.Name == v.finishing() })
	if i < 0 {
		return "", false
	}
	width, _ := options.Inches()
	size := fmt.Sprintf("%.0f mm (%.3g in) wide, as it will be downloaded.", width*25.4, width)
	proof := charts[i].Proof()
	if !bytes.Equal(proof, charts[i].SVG()) {
		size += " The font lacks a letter, which only the SVG can borrow from its reader. " +
			"For a PNG or a PDF, open a font that has it, under Start."
	}
	const layout = `<article class="report"><div class="preview">%s</div><p class="aside">%s</p></article>`
	return fmt.Sprintf(layout, proof, html.EscapeString(size)), true
}

func (v *view) finishTools() []section {
	name, own := v.finishing(), v.start.Charts
	top := section{Box: optionKey, Actions: []action{{ID: "all-charts", Label: "← All results", Set: changes{"chart": nil}, Look: true}}}
	for _, format := range result.ChartFormats() {
		top.Actions = append(top.Actions, action{ID: "save-" + format, Label: strings.ToUpper(format), Download: chartsFolder + name + "." + format, Main: true})
	}
	width, height := own.Inches()
	list := func(key, label, start string, options ...option) field {
		return field{Key: optionKey + key, Label: label, Start: start, Options: options}
	}
	book := section{Title: "Every chart", Fields: []field{
		{Key: optionKey + "width", Label: "Width", Placeholder: fmt.Sprintf("%.0fmm", width*25.4)},
		{Key: optionKey + "height", Label: "Height", Placeholder: "to suit"},
		list("theme", "Ink", own.Theme, option{Value: result.Colour, Label: "Colour"}, option{Value: result.Greyscale, Label: "Greyscale"}),
		list("background", "Background", own.Background, option{Value: result.White, Label: "White"}, option{Value: result.Transparent, Label: "Transparent"}),
		list("bands", "Shaded bands", fmt.Sprint(!own.NoBands), option{Value: "true", Label: "Shown"}, option{Value: "false", Label: "Left out"}),
		{Key: optionKey + "dpi", Label: "Dots an inch (PNG)", Placeholder: fmt.Sprint(cmp.Or(own.DPI, result.DefaultDPI))},
	}}
	if own.Height > 0 {
		book.Fields[1].Placeholder = fmt.Sprintf("%.0fmm", height*25.4)
	}
	if fonts := v.work.paths(isFont); len(fonts) > 0 {
		options := orNone("As the study has it", seq.Map(fonts, plainOption))
		book.Fields = append(book.Fields, field{Key: optionKey + "font", Label: "Font", Options: options, Wide: true})
	}
	return []section{top, book, v.wordsTool(v.lastingName(name)), v.linesTool()}
}

// wordsTool has the options of one chart.
func (v *view) wordsTool(chart string) section {
	s := section{Title: "This chart"}
	for _, part := range []struct{ option, label string }{
		{"titles", "Title"}, {"subtitles", "Subtitle"}, {"x_labels", "Label along the bottom"}, {"y_labels", "Label up the side"}, {"notes", "Small print"},
	} {
		f := field{Key: optionKey + part.option + "." + chart, Label: part.label, Placeholder: "as it is", Wide: true}
		f.Toggle = &action{ID: f.Key + " toggle", Label: "Leave out", Set: changes{f.Key: new("")}}
		if v.address.Has(f.Key) && v.address.Get(f.Key) == "" {
			f.Placeholder, f.Toggle.Label, f.Toggle.Set = "left out", "Put back", changes{f.Key: nil}
		}
		s.Fields = append(s.Fields, f)
	}
	s.Fields = append(s.Fields, field{Key: optionKey + "y_ranges." + chart, Label: "Range up the side", Placeholder: "such as 0..100 or 0..auto", Wide: true})
	return s
}

// linesTool has the name and the colour of each system and variant.
func (v *view) linesTool() section {
	s := section{Title: "Names and colours", Hint: "A colour is a name, such as `darkred`, or a code, such as `#8b0000`."}
	add := func(name, title string) {
		s.Fields = append(s.Fields,
			field{Key: optionKey + "names." + name, Label: title, Placeholder: "its name"},
			field{Key: optionKey + "colours." + name, Label: "Colour", Placeholder: "as it is"})
	}
	for _, t := range v.targets {
		add(t.System.Name, v.systemTitle(t.System))
	}
	for _, variant := range v.start.Variants {
		add(variant.Name, variant.Name)
	}
	return s
}
