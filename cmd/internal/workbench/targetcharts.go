package workbench

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The chart of a target is named for its place among those that are tested. Its options
// go by a lasting name, which has its place among all of them.
const checkChart = "check-"

func checkNumber(chart string) (n int, ok bool) {
	number, ok := strings.CutPrefix(chart, checkChart)
	n, err := strconv.Atoi(number)
	return n, ok && err == nil
}

// tested returns the place of each tested check among all, counted from 1.
func (v *view) tested() (places []int) {
	for i, c := range v.checks {
		if c.inForce && c.err == nil {
			places = append(places, i+1)
		}
	}
	return places
}

// lastingName returns the name under which the options of a chart on show are kept.
func (v *view) lastingName(chart string) string {
	if n, ok := checkNumber(chart); ok && n >= 1 && n <= len(v.tested()) {
		return fmt.Sprint(checkChart, v.tested()[n-1])
	}
	return chart
}

// shownName undoes [view.lastingName]. It returns "" for a target that is not tested.
func (v *view) shownName(chart string) string {
	n, ok := checkNumber(chart)
	if !ok {
		return chart
	}
	if i := slices.Index(v.tested(), n); i >= 0 {
		return fmt.Sprint(checkChart, i+1)
	}
	return ""
}

// withoutTarget returns the changes that remove a target, which has an index among all
// checks. Its chart's options go with it, and those of later ones follow their charts.
func (a address) withoutTarget(box string, index int) changes {
	c, moved := removing(tuneKey), changes{}
	for _, key := range a.under("") {
		option, chart, _ := strings.Cut(key, ".")
		n, isCheck := checkNumber(chart)
		isLater := isCheck && strings.HasPrefix(option, optionKey) && n > index
		if isLater || strings.HasPrefix(key, box+":") {
			c[key] = nil
		}
		if isLater && n > index+1 {
			moved[fmt.Sprint(option, ".", checkChart, n-1)] = a.value(key)
		}
	}
	maps.Copy(c, moved)
	return c
}
