package study

import (
	"bytes"
	"cmp"
	_ "embed" // the starter's template
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"go.yaml.in/yaml/v4"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/result"
)

//go:embed starter.tmpl
var starterTemplate string

// A starter holds the examples that a starter study shows.
type starter struct {
	Described
	SchemaPath string
	Career     bool
	Shared     []rules.Knob // the common knobs of the career
	Variant    *rules.Knob  // its first reading is the house rule
	Swept      example
	Others     []example
}

// An example is an experiment in a starter study.
type example struct {
	Run   string
	Knobs []rules.Knob // the common ones
	Sweep Setting
}

// Starter returns a commented study of one system that runs as it is. Its
// first line points editors to the schema, unless schemaPath is empty.
func Starter(system Described, schemaPath string) []byte {
	s := starter{Described: system, SchemaPath: schemaPath, Career: slices.Contains(system.Experiments, result.Career)}
	for _, name := range system.Experiments {
		if name != result.Career && name != result.Learning {
			s.Others = append(s.Others, example{Run: system.Name + "/" + name, Knobs: system.common(name), Sweep: system.sweepOf(name)})
		}
	}
	if i := max(0, slices.IndexFunc(s.Others, func(x example) bool { return x.Sweep.Knob != "" })); i < len(s.Others) {
		s.Swept = s.Others[i]
		s.Swept.Knobs = slices.DeleteFunc(s.Swept.Knobs, func(k rules.Knob) bool { return k.Name == s.Swept.Sweep.Knob })
		s.Others = slices.Delete(s.Others, i, i+1)
	}
	if s.Career {
		s.Shared, s.Variant = system.common(result.Career), system.houseRule(result.Career, "")
	} else {
		s.Variant = system.houseRule(strings.TrimPrefix(s.Swept.Run, system.Name+"/"), s.Swept.Sweep.Knob)
	}
	var text bytes.Buffer
	functions := template.FuncMap{"yaml": inline, "line": printable}
	if err := template.Must(template.New("").Funcs(functions).Parse(starterTemplate)).Execute(&text, s); err != nil {
		panic(err)
	}
	return text.Bytes()
}

// read returns the knobs that an experiment reads, the common ones first.
func (d *Described) read(experiment string) []rules.Knob {
	var common, others []rules.Knob
	for _, knob := range d.Knobs {
		switch {
		case knob.Owner == rules.YardstickName:
			if experiment == result.Career && knob.Common && knob.Name != "stages" {
				common = append(common, knob)
			}
		case !slices.Contains(d.Reads[experiment], knob.Name):
		case knob.Common:
			common = append(common, knob)
		default:
			others = append(others, knob)
		}
	}
	return append(common, others...)
}

// common returns the knobs to show for an experiment: the common ones, or all
// if none is marked. Those of the career are shown only there.
func (d *Described) common(experiment string) []rules.Knob {
	marked := slices.ContainsFunc(d.Knobs, func(k rules.Knob) bool { return k.Common && k.Owner == d.Name })
	return slices.DeleteFunc(d.read(experiment), func(k rules.Knob) bool {
		return marked && !k.Common || experiment != result.Career && slices.Contains(d.Reads[result.Career], k.Name)
	})
}

// sweepOf returns a sweep that suits an experiment: its showcase's, or else a
// short range up to the default of a whole number.
func (d *Described) sweepOf(experiment string) Setting {
	const mostValues = 6
	for _, show := range d.Showcases {
		if show.Experiment == experiment {
			return Setting{Knob: show.Knob, Value: fmt.Sprintf("%d..%d", show.From, min(show.To, show.From+mostValues-1))}
		}
	}
	for _, knob := range d.read(experiment) {
		to, err := strconv.Atoi(knob.Default)
		if from := max(to-mostValues+1, int(knob.Min), 1); err == nil && from < to {
			return Setting{Knob: knob.Name, Value: fmt.Sprintf("%d..%d", from, to)}
		}
	}
	return Setting{}
}

// houseRule returns a knob of the system's own whose first reading is another
// value that is known to be valid, or nil.
func (d *Described) houseRule(experiment, swept string) *rules.Knob {
	for _, knob := range d.read(experiment) {
		for _, value := range knob.Plausible {
			knob.Readings = append(slices.Clip(knob.Readings), rules.Reading{Value: value})
		}
		if knob.Owner == d.Name && knob.Name != swept && len(knob.Readings) > 0 {
			return &knob
		}
	}
	return nil
}

// inline writes a value on one line, quoted if it needs to be.
func inline(value string) (string, error) {
	text, err := yaml.Dump(cmp.Or(valueNode(value), &yaml.Node{Kind: yaml.SequenceNode}), yaml.WithLineWidth(-1))
	return strings.TrimSpace(string(text)), err
}
