package workbench

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A check is one of the study's checks, or a target that was set on the page.
type check struct {
	study.Check
	box     string          // target:N, or empty for the study's
	run     *resolve.Target // nil if there is no such thing
	against *resolve.Target // or nil
	err     error
	inForce bool
}

func (v *view) allChecks() (checks []check) {
	for i, c := range v.resolved.Written.Checks {
		if c.Variant.Text != "" {
			c.Variant.Text = cmp.Or(v.renamed(c.Variant.Text), c.Variant.Text)
		}
		checks = append(checks, check{Check: c, run: v.resolved.Checked[i]})
	}
	for _, n := range v.address.numbers("target") {
		checks = append(checks, v.parseTarget(fmt.Sprint("target:", n)))
	}
	for i, c := range checks {
		if c.run == nil || c.RelativeTo.Text == "" {
			continue
		}
		// The lab reports a system that is not there.
		if s, err := v.resolved.Library.System(c.RelativeTo); err == nil {
			checks[i].against = s.Target(c.run.Experiment)
		}
	}
	return checks
}

// parseTarget reads a target's boxes as the keys of a check in a study.
func (v *view) parseTarget(box string) check {
	keys := map[string]string{}
	for _, key := range v.address.under(box + ":") {
		if text := v.address.text(box + ":" + key); text != "" {
			keys[key] = text
		}
	}
	if sameName(keys["stages"], "all") {
		delete(keys, "stages")
	}
	c := check{box: box, run: v.target(keys["run"])}
	if c.run == nil {
		v.ignore("experiment", keys["run"])
		return c
	}
	keys["run"], keys["metric"] = written(c.run).Text, cmp.Or(keys["metric"], c.run.Metrics()[0].Name)
	if s := v.system(keys["relative_to"]); s != nil && keys["relative_to"] != study.OwnMean {
		keys["relative_to"] = s.Written.Text
	}
	if keys["at_least"]+keys["at_most"] == "" {
		c.err = inBox(box, errors.New("give the target a least value, a greatest, or both"))
		return c
	}
	text, _ := json.Marshal(map[string][]map[string]string{"checks": {keys}}) // JSON is YAML
	s, err := study.Parse(boxSource(box).Where.File, text)
	if c.err = err; err == nil {
		c.Check = s.Checks[0]
	}
	return c
}

// keepChecks puts in force the checks of some targets.
func (v *view) keepChecks(keep func(*resolve.Target) bool) {
	v.start.Checks = nil
	for i, c := range v.checks {
		if c.run == nil || !keep(c.run) {
			continue
		}
		if name := c.Variant.Text; name != "" && variantNamed(v.start.Variants, name).Name == "" {
			v.note("A target of the variant %q is left out while that is not played.", name)
			continue
		}
		v.checks[i].inForce = true
		if c.box != "" { // it was set for the experiment as that is shown
			c.Set = without(v.ownSettings(v.start), v.address.settings(""))
		}
		if c.err == nil {
			v.start.Checks = append(v.start.Checks, c.Check)
		}
		if v.others = append(v.others, c.run); c.against != nil {
			v.others = append(v.others, c.against)
		}
	}
}

func (v *view) checksInForce() []check {
	return seq.Filter(v.checks, func(c check) bool { return c.inForce })
}

func (v *view) badChecks() error {
	return errors.Join(seq.Map(v.checksInForce(), func(c check) error { return c.err })...)
}

func (v *view) targetTools() []section {
	tools := seq.Map(seq.Filter(v.checksInForce(), func(c check) bool { return c.box != "" }), v.targetTool)
	if len(v.targets) == 0 {
		return tools
	}
	add := section{Actions: []action{{ID: "add-target", Label: "Add a target", Set: v.newTarget()}}}
	if len(v.checksInForce()) == 0 {
		add.Hint = "A target says what should stay true, such as power within 15% of the classic caster's. The page tests it as you edit, and can tune a knob to it."
		add.Actions[0].Main = true
		return []section{add}
	}
	return append(tools, add, v.tuneTool())
}

// newTarget suggests a target for what is being edited, in the system that this changes or
// that is scripted.
func (v *view) newTarget() changes {
	box := fmt.Sprintf("target:%d:", slices.Max(append(v.address.numbers("target"), 0))+1)
	set, changed := changes{box + "at_least": new("1"), tuneKey: nil}, v.edits
	if variant := variantNamed(v.start.Variants, v.editing.Name); variant.Name != "" {
		set[box+"variant"], changed = new(variant.Name), variant.Set
	}
	t := cmp.Or(
		seq.First(v.targets, func(t *resolve.Target) bool {
			return slices.ContainsFunc(changed, func(s study.Setting) bool { return strings.HasPrefix(s.Knob, t.System.Name+".") })
		}),
		seq.First(v.targets, func(t *resolve.Target) bool { return !t.System.Builtin }), v.targets[0])
	set[box+"run"] = new(t.Name())
	switch baseline := v.resolved.Baseline; {
	case t.IsCareer() && baseline != nil && (baseline != t.System || set[box+"variant"] != nil):
		set[box+"relative_to"], set[box+"at_least"], set[box+"at_most"] = new(baseline.Name), new("85%"), new("115%")
	case t.Metrics()[0].Chance:
		set[box+"at_least"] = new("50%")
	}
	return set
}

func (v *view) targetTool(c check) section {
	key := func(name string) string { return c.box + ":" + name }
	runs := seq.Distinct(append(slices.Clone(v.targets), c.run))
	s := section{Box: c.box, Fields: []field{
		{Key: key("run"), Label: "In", Options: seq.Map(runs, func(t *resolve.Target) option {
			if t.IsCareer() {
				return option{Value: t.Name(), Label: v.systemTitle(t.System)}
			}
			return option{Value: t.Name(), Label: v.targetTitle(t)}
		})},
		{Key: key("stat"), Label: "Judged by", Options: []option{
			{Label: "Its average"}, {Value: result.StatP10, Label: "Its low 1 in 10"}, {Value: result.StatP50, Label: "Its median"},
			{Value: result.StatP90, Label: "Its high 1 in 10"}, {Value: result.StatSD, Label: "Its swing (sd)"},
		}},
		{Key: key("metric"), Label: "Keep", Options: seq.Map(c.run.Metrics(), metricOption), Wide: true},
		{Key: key("at_least"), Label: "At least", Placeholder: "any"},
		{Key: key("at_most"), Label: "At most", Placeholder: "any"},
	}}
	against := []option{{Label: "Its own units"}}
	for _, system := range v.systems() {
		switch {
		case system.Target(c.run.Experiment) == nil:
		case system != c.run.System:
			against = append(against, option{Value: system.Name, Label: "A share of " + v.systemTitle(system)})
		case v.address.Get(key("variant")) != "" || c.against == c.run:
			against = append(against, option{Value: system.Name, Label: "A share of itself without the variant"})
		}
	}
	if v.address.Get(key("stat")) != "" || v.address.Get(key("relative_to")) == study.OwnMean {
		against = append(against, option{Value: study.OwnMean, Label: "A share of its own average"})
	}
	s.Fields = append(s.Fields, field{Key: key("relative_to"), Label: "Measured as", Options: against, Wide: true})
	if len(v.start.Variants) > 0 {
		s.Fields = append(s.Fields, v.variantField(key("variant")))
	}
	if c.run.IsCareer() {
		s.Fields = append(s.Fields, field{Key: key("stages"), Label: "At levels", Placeholder: "all, or 4..14"})
	}
	remove := v.address.withoutTarget(c.box, slices.IndexFunc(v.checks, func(other check) bool { return other.box == c.box }))
	s.Actions = []action{{ID: key("remove"), Label: "Remove", Set: remove}}
	return s
}

func metricOption(m rules.Metric) option {
	return option{Value: m.Name, Label: result.WithName(m.Title, m.Name)}
}
