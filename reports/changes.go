package reports

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// changed returns the knobs that do not have their defaults.
func (b *report) changed() []result.Knob {
	return seq.Filter(b.Knobs, result.Knob.Changed)
}

// studyWide reports whether a knob belongs to the whole study, and not to one system.
func studyWide(k result.Knob) bool {
	return k.System == result.Yardstick || k.System == result.FreeNumbers
}

// edited reports whether any system is played under other rules than its own.
func (b *report) edited() bool {
	return slices.ContainsFunc(b.Knobs, func(k result.Knob) bool { return k.Changed() && !studyWide(k) })
}

// notice announces the settings that differ from the defaults, if any do.
func (b *report) notice() page.Page {
	changes := seq.Map(b.changed(), func(k result.Knob) string {
		if k.System == result.FreeNumbers {
			return k.Name + " = " + k.Value
		}
		return b.knobName(k.FullName()) + ", " + k.FullName() + " = " + k.Value + when(k.Default != "", " (normally "+k.Default+")")
	})
	if len(changes) == 0 {
		return b.doubtfulSizes()
	}
	return append(b.doubtfulSizes(), page.Notice("Played with changed settings: "+strings.Join(changes, "; ")+"."))
}

// playedWith says which settings of some runs differ from the defaults, for the
// foot of their chart.
func (b *report) playedWith(runs []*result.Run) string {
	set := seq.Distinct(slices.Concat(seq.Map(runs, b.inForce)...))
	return when(len(set) > 0, "With "+b.inWords(set, runs)+".")
}

// inWords writes the first few of some settings, for a chart of some runs.
func (b *report) inWords(set []result.Setting, runs []*result.Run) string {
	const most = 4
	words := seq.Map(set[:min(len(set), most)], func(s result.Setting) string {
		name := b.knobName(s.Knob)
		if len(runs) == 1 && strings.HasPrefix(s.Knob, runs[0].System+".") {
			name = result.InSentence(b.knobTitle(s.Knob))
		}
		return name + " = " + withoutTables(s.Value)
	})
	if len(set) > most {
		words = append(words, "and "+counted(len(set)-most, "more change"))
	}
	return strings.Join(words, "; ")
}

// levelTable matches the formula that tuning writes for a table by level, and captures its ends.
var levelTable = regexp.MustCompile(`\[([^][,]+),(?:[^][]*,)? ([^][,]+)\]\[min\(caster_level, \d+\) - 1\]`)

// withoutTables shortens a formula for a chart's small print.
func withoutTables(formula string) string {
	return levelTable.ReplaceAllString(formula, "(a table by level, from $1 to $2)")
}

// inForce returns a run's own settings, and then the changes that it does not override.
func (b *report) inForce(run *result.Run) []result.Setting {
	set := slices.Clone(run.Set)
	for _, k := range b.changed() {
		name := k.FullName()
		overridden := slices.ContainsFunc(run.Set, func(s result.Setting) bool { return s.Knob == name }) ||
			slices.ContainsFunc(run.Sweep, func(a result.Axis) bool { return a.Knob == name || a.Knob == k.Name })
		if !overridden && (k.System == run.System || studyWide(k)) {
			set = append(set, result.Setting{Knob: name, Value: k.Value})
		}
	}
	return set
}

// caveats returns what the systems on a chart say of it, each after its name.
func (b *report) caveats(key string, runs []*result.Run) (texts []string) {
	for _, run := range runs {
		if own := b.caveatsOf(run, key); own != nil {
			texts = append(texts, b.DisplayName(run.System)+": "+join(own...))
		}
	}
	return texts
}

// caveatsOf returns what a run's system says of a chart, while that is true.
func (b *report) caveatsOf(run *result.Run, key string) (texts []string) {
	for _, caveat := range b.System(run.System).Caveats {
		if caveat.Chart == key && !slices.ContainsFunc(b.inForce(run), func(s result.Setting) bool { return undermines(s, run.System, caveat) }) {
			texts = append(texts, caveat.Text)
		}
	}
	return texts
}

// undermines reports whether a changed setting may make a system's caveat untrue.
func undermines(s result.Setting, system string, c result.Caveat) bool {
	knob := strings.TrimPrefix(s.Knob, system+".")
	table, _, _ := strings.Cut(knob, ".")
	return len(c.RestsOn) == 0 || knob == result.ScriptKnob || slices.Contains(c.RestsOn, knob) || slices.Contains(c.RestsOn, table)
}
