package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/sim/result"
)

// SetChartOption changes one chart option, written KEY=VALUE with the keys of a
// study's charts section: dpi=600, formats=svg,pdf or names.classic=Magic-user.
func SetChartOption(c *result.Charts, text string) error {
	setting, err := ParseSetting(text)
	if err != nil {
		return err
	}
	key, name, _ := strings.Cut(setting.Knob, ".")
	key, err = parseChoice("a chart option", key, []string{"width", "height", "dpi", "theme", "formats", "titles", "names"})
	if err == nil && (name != "") != (key == "titles" || key == "names") {
		err = fmt.Errorf("%q is not a chart option; write, for example, dpi=600, titles.day=Power or names.classic=Mage", setting.Knob)
	}
	if err != nil {
		return err
	}
	switch key {
	case "width":
		c.Width, err = parseLength(key, setting.Value)
	case "height":
		c.Height, err = parseLength(key, setting.Value)
	case "dpi":
		c.DPI, err = parseDPI(setting.Value)
	case "theme":
		c.Theme, err = parseTheme(setting.Value)
	case "formats":
		c.Formats, err = parseFormats(setting.Value)
	case "titles":
		c.Titles = with(c.Titles, name, setting.Value)
	case "names":
		c.Names = with(c.Names, name, setting.Value)
	}
	return err
}

func parseFormats(text string) (formats []string, err error) {
	for word := range strings.SplitSeq(text, ",") {
		format, err := parseChoice("a chart's format", strings.TrimSpace(word), result.ChartFormats())
		if err != nil {
			return nil, err
		}
		if !slices.Contains(formats, format) {
			formats = append(formats, format)
		}
	}
	return formats, nil
}

func with(captions map[string]string, name, text string) map[string]string {
	changed := map[string]string{}
	maps.Copy(changed, captions)
	changed[name] = text
	return changed
}
