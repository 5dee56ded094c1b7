package study

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Described is what [Schema] and [Starter] need to know of a system, or of the
// yardstick.
type Described struct {
	Name        string
	Experiments []string // "career" too, if it has one
	Metrics     []string // in the order of the experiments
	Knobs       []rules.Knob

	// Reads names, by experiment, the system's own knobs that it reads. Only
	// Starter uses this and the fields below.
	Reads     map[string][]string
	Showcases []rules.Showcase
	// Script is the path of a scripted system, relative to the study.
	Script string
}

// A rule is one JSON Schema (draft 7).
type rule struct {
	Draft       string   `json:"$schema,omitempty"`
	Ref         string   `json:"$ref,omitempty"`
	Title       string   `json:"title,omitempty"`
	Description string   `json:"description,omitempty"`
	Type        []string `json:"type,omitempty"`
	Default     string   `json:"default,omitempty"`
	Examples    []string `json:"examples,omitempty"`
	Enum        []string `json:"enum,omitempty"`
	Pattern     string   `json:"pattern,omitempty"`
	Minimum     *float64 `json:"minimum,omitempty"`
	Maximum     *float64 `json:"maximum,omitempty"`
	Items       *rule    `json:"items,omitempty"`
	MaxItems    int      `json:"maxItems,omitempty"`

	Properties properties `json:"properties,omitempty"`
	Others     *bool      `json:"additionalProperties,omitempty"` // whether other keys are allowed
	Matching   properties `json:"patternProperties,omitempty"`
	Names      *rule      `json:"propertyNames,omitempty"`
	Required   []string   `json:"required,omitempty"`

	AnyOf       []*rule    `json:"anyOf,omitempty"`
	AllOf       []*rule    `json:"allOf,omitempty"`
	Not         *rule      `json:"not,omitempty"`
	If          *rule      `json:"if,omitempty"`
	Then        *rule      `json:"then,omitempty"`
	Definitions properties `json:"definitions,omitempty"`
}

type properties map[string]*rule

func ref(name string) *rule { return &rule{Ref: "#/definitions/" + name} }

func ofType(types string) *rule { return &rule{Type: strings.Fields(types)} }

func object(keys properties, required ...string) *rule {
	return &rule{Type: []string{"object"}, Properties: keys, Others: new(false), Required: required}
}

// mapOf describes a mapping with any keys.
func mapOf(value *rule) *rule {
	return &rule{Type: []string{"object"}, Matching: properties{"": value}}
}

// listOf describes a list, which may also be written as its only item.
func listOf(item *rule) *rule {
	return &rule{AnyOf: []*rule{{Type: []string{"array"}, Items: item}, item}}
}

// suggesting describes text for which an editor offers some values.
func suggesting(values []string) *rule { return &rule{Type: []string{"string"}, Examples: values} }

func (r *rule) about(description string) *rule {
	if r.Ref != "" { // draft 7 ignores whatever stands beside a reference
		r = &rule{AllOf: []*rule{r}}
	}
	r.Description = description
	return r
}

func (r *rule) from(least, most float64) *rule {
	r.Minimum, r.Maximum = &least, &most
	return r
}

// Schema returns a JSON Schema with which editors complete and check a study.
// It knows every knob of the given systems, and lets those of others pass.
func Schema(systems []Described) ([]byte, error) {
	var names, runs, metrics []string
	for _, s := range systems {
		if s.Name == rules.YardstickName {
			continue
		}
		names, metrics = append(names, s.Name), append(metrics, s.Metrics...)
		for _, experiment := range s.Experiments {
			runs = append(runs, s.Name+"/"+experiment)
		}
	}
	slices.Sort(metrics)
	root := studyRule(names)
	root.Draft, root.Title = "http://json-schema.org/draft-07/schema#", "A spellcurve study"
	root.Definitions = knobRules(systems)
	root.Definitions["run"] = suggesting(runs).about("SYSTEM/EXPERIMENT, such as megaspell/chain or wizardry/career.")
	root.Definitions["experiment"] = experimentRule()
	root.Definitions["check"] = checkRule(names, slices.Compact(metrics))
	return json.MarshalIndent(root, "", " ")
}

func trialsRule() *rule { return ofType("number string").from(1, MaxTrials) }

func studyRule(systems []string) *rule {
	text := func() *rule { return ofType("string number boolean") }
	return object(properties{
		"format":    ofType("integer").from(1, Format).about("The version of the study format."),
		"title":     text().about("The heading of the report."),
		"seed":      ofType("number string").about("A whole number. The same seed gives the same dice."),
		"trials":    trialsRule().about("How many trials to play, such as 100000, 1e6 or 10M. With precision, the most to play."),
		"precision": ofType("number string").from(0, 1).about("Play until the intervals are this narrow, such as 1%."),
		"engine":    {Enum: engines(), Description: "How trials are played. Every engine has the same odds."},
		"systems":   listOf(suggesting(systems)).about("The systems to compare: names, or paths of .star scripts."),
		"baseline":  suggesting(systems).about("The system that the others are divided by, for ratios."),
		"set":       ref("knobs").about("Knobs to change in everything that the study runs."),
		"variants":  mapOf(ref("knobs")).about("Named house rules. Each is compared with the unchanged rules, roll for roll."),

		"experiments": listOf(ref("experiment")).about("Experiments to run, each with an optional sweep."),
		"checks":      listOf(ref("check")).about("What should stay true. check tests these, and tune aims at them."),
		"vary":        mapOf(ofType("number string array")).about("Free numbers for formulas, which tune searches, such as k: 1..20."),
		"charts": object(properties{
			"width":   ofType("string").about("With a unit, such as 120mm or 4.5in."),
			"height":  ofType("string").about("With a unit, such as 80mm or 3in."),
			"dpi":     ofType("integer string").from(result.MinDPI, result.MaxDPI).about("The resolution of PNG charts."),
			"formats": listOf(suggesting(result.ChartFormats())).about("Any of svg, png and pdf."),
			"theme":   {Enum: []string{"colour", "greyscale", "color", "grayscale", "grey", "gray"}},
			"titles":  mapOf(text()).about("New titles, by the chart's file name without its ending."),
			"names":   mapOf(text()).about("What charts call each system or variant."),
		}).about("How charts are drawn."),
	})
}

func experimentRule() *rule {
	experiment := object(properties{
		"run":    ref("run"),
		"set":    ref("knobs").about("Knobs to change in this experiment alone."),
		"sweep":  ref("knobs").about("Knobs to sweep, each over a range (1..10, 0..1 step 0.1) or a list."),
		"trials": trialsRule().about("Trials for this experiment, in place of the study's."),
	}, "run")
	experiment.AllOf = []*rule{ref("own-knobs")}
	return &rule{AnyOf: []*rule{experiment, ref("run")}}
}

func checkRule(systems, metrics []string) *rule {
	bound := func() *rule { return ofType("number string") }
	check := object(properties{
		"run":         ref("run"),
		"metric":      suggesting(metrics).about("The metric whose mean is tested."),
		"stages":      ofType("integer string array").about("The stages of a career to test, such as 5, 4..14 or [1, 10, 20]. All, if left out."),
		"relative_to": suggesting(systems).about("Test the ratio to this system's mean."),
		"between":     {Type: []string{"array", "string"}, Items: bound(), MaxItems: 2, Description: "The lower and the upper bound, such as [0.85, 1.15]."},
		"at_least":    bound().about("The lower bound, such as 0.75 or 75%."),
		"at_most":     bound().about("The upper bound, such as 0.75 or 75%."),
		"set":         ref("knobs").about("Knobs to change in this check alone."),
	}, "run", "metric")
	check.AnyOf = []*rule{{Required: []string{"between"}}, {Required: []string{"at_least"}}, {Required: []string{"at_most"}}}
	check.AllOf = []*rule{ref("own-knobs")}
	return check
}

// knobRules defines each knob and each table of knobs under its full name, and
// two more rules: "knobs", for any mapping of knobs, and "own-knobs", for the
// knobs that an experiment or a check may name without their system.
func knobRules(systems []Described) properties {
	defined := properties{}
	anyKnobs := &rule{Type: []string{"object"}, Properties: properties{}, Matching: properties{"": ofType("number string boolean array object")}}
	var owners, shared []string
	for _, s := range systems {
		owners = append(owners, regexp.QuoteMeta(s.Name))
		for _, knob := range s.Knobs {
			defineKnob(defined, anyKnobs, s.Name+"."+knob.Name, knobRule(knob))
			if s.Name == rules.YardstickName {
				shared = append(shared, knob.Name)
			}
		}
	}
	anyKnobs.Names = knownIf(`^(`+strings.Join(owners, "|")+`)\.`, slices.Collect(maps.Keys(anyKnobs.Properties)))

	ownKnobs := &rule{}
	for _, s := range systems {
		if s.Name == rules.YardstickName || defined[s.Name] == nil {
			continue
		}
		own := defined[s.Name].Properties
		known := slices.Concat([]string{s.Name, rules.YardstickName}, shared, slices.Collect(maps.Keys(own)))
		defined[s.Name+"-bare"] = &rule{Properties: own, Names: knownIf(`^[^.]*$`, known)}
		ownKnobs.AllOf = append(ownKnobs.AllOf, &rule{
			If:   &rule{Properties: properties{"run": {Pattern: "^" + regexp.QuoteMeta(s.Name) + "/"}}},
			Then: &rule{Properties: properties{"set": ref(s.Name + "-bare"), "sweep": ref(s.Name + "-bare")}},
		})
	}
	defined["knobs"], defined["own-knobs"] = anyKnobs, ownKnobs
	return defined
}

// defineKnob lets a.b.c be written with any of its dots as a nested mapping.
func defineKnob(defined properties, top *rule, name string, knob *rule) {
	defined[name] = knob
	parts := strings.Split(name, ".")
	for end := 1; end <= len(parts); end++ {
		path := strings.Join(parts[:end], ".")
		if defined[path] == nil {
			defined[path] = object(properties{})
		}
		top.Properties[path] = ref(path)
		for start := 1; start < end; start++ {
			if table := defined[strings.Join(parts[:start], ".")]; table.Properties != nil {
				table.Properties[strings.Join(parts[start:end], ".")] = ref(path)
			}
		}
	}
}

// knownIf says that a key which matches the pattern must be a known one.
func knownIf(pattern string, known []string) *rule {
	slices.Sort(known)
	return &rule{AnyOf: []*rule{{Enum: slices.Compact(known)}, {Not: &rule{Pattern: pattern}}}}
}

// knobRule describes a knob's value, or the list or range that sweeps it.
func knobRule(knob rules.Knob) *rule {
	r := ofType("number string array")
	r.Default, r.Description = knob.Default, knob.Meaning+" Default: "+knob.Default+" ("+string(knob.Origin)+")."
	if len(knob.Vars) > 0 {
		r.Description += " A formula in " + strings.Join(knob.Vars, ", ") + "."
	}
	for _, reading := range knob.Readings {
		r.Examples = append(r.Examples, reading.Value)
	}
	switch knob.Kind {
	case rules.KindSwitch:
		r.Type = append(r.Type, "boolean")
	case rules.KindChoice:
		choice := &rule{Enum: knob.Choices}
		r.AnyOf = []*rule{choice, {Type: []string{"array"}, Items: choice}, {Type: []string{"string"}, Pattern: ","}}
	case rules.KindWhole, rules.KindNumber, rules.KindFormula:
		if knob.Min < knob.Max {
			r.from(knob.Min, knob.Max)
		}
	}
	return r
}
