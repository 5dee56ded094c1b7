package findings

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// amount writes a quantity of power with about three significant digits.
func amount(x float64) string {
	decimals := 0
	switch size := math.Abs(x); {
	case size > 0 && size < 0.01:
		return strconv.FormatFloat(x, 'g', 1, 64)
	case size < 10:
		decimals = 2
	case size < 100:
		decimals = 1
	}
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(x*scale)/scale, 'f', -1, 64)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// metricTitle names a metric as its chart does, and says what it is.
func metricTitle(metric string) string {
	return map[string]string{day: "Day (the power it lands in a day)", burst: "Burst (its best one-round cast)", peak: "Peak (its best single cast)"}[metric]
}

// leap words a large change, which may be from or to nothing.
func leap(before, after float64) string {
	switch {
	case after < before:
		return "drops by " + percent(1-after/before)
	case before == 0:
		return "jumps"
	}
	return fmt.Sprintf("jumps %.1f-fold", after/before)
}

// during words some stretches of the career, such as "from stage 5 on".
func (r *reader) during(stretches ...span) string {
	const mostListed = 4
	first, last := stretches[0], stretches[len(stretches)-1]
	switch {
	case len(stretches) > mostListed:
		return fmt.Sprintf("at %d of the stages from %d to %d", covered(stretches), first.from+1, last.to+1)
	case covered(stretches) == 1:
		return fmt.Sprintf("at stage %d", first.from+1)
	case first.length() == len(r.day):
		return "at every stage"
	case first.to == len(r.day)-1:
		return fmt.Sprintf("from stage %d on", first.from+1)
	}
	var parts []string
	for _, s := range stretches {
		if s.from == s.to {
			parts = append(parts, strconv.Itoa(s.from+1))
		} else {
			parts = append(parts, fmt.Sprintf("%d–%d", s.from+1, s.to+1))
		}
	}
	return "at stages " + listed(parts)
}

// quoted lists the first few of some labels.
func quoted(labels []string) string {
	const mostListed = 3
	var parts []string
	for _, label := range labels[:min(len(labels), mostListed)] {
		parts = append(parts, strconv.Quote(label))
	}
	if more := len(labels) - len(parts); more > 0 {
		parts = append(parts, fmt.Sprintf("%d more", more))
	}
	return listed(parts)
}

func listed(parts []string) string {
	last := len(parts) - 1
	if last == 0 {
		return parts[0]
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}
