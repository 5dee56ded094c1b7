package workbench

import (
	"bytes"
	"cmp"
	_ "embed" // for the crib
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/studies"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A NewScript asks for a script to be added to the work.
type NewScript struct {
	From string `json:"from"` // one of the menu's
	Name string `json:"name"` // as the user typed it; it may be empty
}

// A new script starts from one of these and a name.
const (
	ruleOn  = "rule:"
	copyOf  = "copy:"
	bundled = "bundled:"
)

// crib shows what a script can say, to a designer who has the page and no manual.
//
//go:embed crib.star
var crib string

func (v *view) scriptStarts() (starts []option) {
	for _, s := range seq.Distinct(slices.Concat(seq.Map(v.targets, func(t *resolve.Target) *resolve.System { return t.System }), v.systems())) {
		starts = append(starts, option{Value: ruleOn + s.Name, Label: "A house rule on " + v.systemTitle(s), Group: "A house rule"})
	}
	words := func(name string) string { return result.Title("", strings.ReplaceAll(name, "-", " ")) }
	for _, name := range studies.HouseRule.Names() {
		starts = append(starts, option{Value: bundled + name, Label: "A copy of " + words(name), Group: "A finished house rule"})
	}
	for _, name := range script.TemplateNames() {
		starts = append(starts, option{Value: copyOf + name, Label: "A copy of " + words(name), Group: "A system of your own"})
	}
	return starts
}

// withScript returns the work with a new script, open and in use.
func (w Work) withScript(n NewScript) (Work, error) {
	if base, ok := strings.CutPrefix(n.From, ruleOn); ok {
		return w.withHouseRule(base, n.Name)
	}
	if rule, text := studies.HouseRule.Find(strings.TrimPrefix(n.From, bundled)); rule != "" {
		name := w.unusedScript(cmp.Or(fileStem(n.Name), rule))
		return w.adding(name, text).under(name)
	}
	from := strings.TrimPrefix(n.From, copyOf)
	text, ok := script.Template(from)
	if !ok {
		return Work{}, fmt.Errorf("a script cannot start from %q", n.From)
	}
	title := cmp.Or(strings.TrimSpace(n.Name), "My system")
	original, err := script.Load(from+".star", text)
	name := w.unusedScript(title)
	return w.adding(name, bytes.Replace(text, []byte(strconv.Quote(original.Title)), []byte(strconv.Quote(title)), 1)).using(name), err
}

func (w Work) withHouseRule(base, title string) (Work, error) {
	s := w.view().system(base)
	if s == nil {
		return Work{}, fmt.Errorf("there is no system %q", base)
	}
	name := w.unusedScript(cmp.Or(fileStem(title), s.Name+"-rule"))
	return w.adding(name, append(script.Extension(s.System, s.Written.Text), w.poolsOf(s)...)).under(name)
}

// poolsOf returns a comment with the first few pools of a system, if it has any.
func (w Work) poolsOf(s *resolve.System) string {
	const most = 4
	lab := scenarios.Open(study.Study{}, scenarios.Options{Read: w.read})
	d, err := lab.Describe(s.Written.Text)
	if err != nil || lab.FindPools(&d) != nil || len(d.Pools) == 0 {
		return "" // a run reports the fault
	}
	pools := seq.Map(d.Pools[:min(most, len(d.Pools))], func(label string) string { return fmt.Sprintf("day[%q]", label) })
	if len(d.Pools) > most {
		pools = append(pools, "more")
	}
	return "# Here the pools are " + result.Listed(pools, "and") + ".\n"
}

// under returns the work with one of its scripts open, and in force in what is being
// edited, on the system that it extends.
func (w Work) under(name string) (Work, error) {
	v := w.view()
	rule, err := v.resolved.Library.System(study.Name{Text: name})
	if v.badStudy != nil && !v.salvaged {
		err = v.badStudy
	}
	if err != nil {
		return Work{}, err
	}
	// Of the systems that it extends, its own base extends all the others.
	s := slices.MaxFunc(seq.Filter(v.resolved.Library.Systems, rule.IsRuleOn), func(a, b *resolve.System) int { return len(a.Extends) - len(b.Extends) })
	a, _ := parseAddress(w.Address) // the view has read it
	a.Set("file", name)
	v.setKnob(a, s.ScriptKnob(), name)
	if !reads(v.targets, s.ScriptKnob()) || v.tab == oddsTab {
		v.show(a, s)
	}
	w.Address = a.Encode()
	return w, nil
}

func (w Work) adding(name string, text []byte) Work {
	files := map[string]File{name: newFile(text)}
	maps.Copy(files, w.Files)
	w.Files = files
	return w
}

// unusedScript returns the path of a script whose system has a name of its own.
func (w Work) unusedScript(title string) string {
	taken := map[string]bool{rules.YardstickName + ".star": true}
	for _, s := range scenarios.Builtin() {
		taken[rules.Fold(s.Name+".star")] = true
	}
	for name := range w.Files {
		taken[rules.Fold(path.Base(name))] = true
	}
	stem := cmp.Or(strings.ToLower(fileStem(title)), "script")
	name := stem + ".star"
	for n := 2; taken[rules.Fold(name)]; n++ {
		name = fmt.Sprintf("%s-%d.star", stem, n)
	}
	return name
}
