package workbench

import (
	"context"
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// maxTraceLines keeps a browser responsive. A default career has a few thousand.
const maxTraceLines = 20_000

// drawTrace tells one trial. A trial with a fault is told as far as it went.
func (b *Bench) drawTrace(ctx context.Context, v *view, send func(frame)) error {
	if len(v.targets) == 0 {
		return errNoSystems
	}
	edited, badEdit := v.studyUnder(overlay(v.edits, variantNamed(v.start.Variants, v.address.Get("under")).Set))
	choice, badChoice := v.choice()
	if err := errors.Join(badEdit, badChoice); err != nil {
		return err
	}
	traced := v.running(edited, []*resolve.Target{v.traced()}, nil)
	trace, fault := scenarios.Open(traced, b.labOptions(v, order{}, nil)).Trace(ctx, choice)
	if trace == nil {
		return fault
	}
	f := frame{Pass: complete, Status: fmt.Sprint("Trial ", trace.Trial), Notes: v.notes}
	if len(trace.Lines) > maxTraceLines {
		f.Notes = append(f.Notes, fmt.Sprintf("These are the first %d lines of %d.", maxTraceLines, len(trace.Lines)))
		trace.Lines = trace.Lines[:maxTraceLines]
	}
	f.HTML = traceHTML(trace)
	send(f)
	return fault
}

func traceHTML(t *scenarios.Trace) string {
	tags := func(tag string, texts ...string) string {
		return strings.Join(seq.Map(texts, func(text string) string { return fmt.Sprintf("<%s>%s</%[1]s>", tag, html.EscapeString(text)) }), "")
	}
	var out strings.Builder
	out.WriteString(`<article class="report">` + tags("h2", t.Heading()))
	if columns, rows := t.Table(); len(rows) > 0 {
		header := seq.Map(columns, func(m result.Metric) string { return result.Title(m.Title, m.Name) })
		fold := "<details>"
		if len(rows) == 1 {
			fold = "<details open>"
		}
		out.WriteString(fold + `<summary>What the trial came to</summary><div class="table"><table><thead><tr>` + tags("th", header...) + "</tr></thead>")
		for _, row := range rows {
			out.WriteString("<tr>" + tags("td", row...) + "</tr>")
		}
		out.WriteString("</table></div></details>")
	}
	out.WriteString(`<ol class="trace">`)
	for _, line := range t.Lines {
		fmt.Fprintf(&out, `<li class="%s">%s</li>`, line.Kind, html.EscapeString(line.Text))
	}
	return out.String() + "</ol></article>"
}

// traced returns the target that the address names, or the first.
func (v *view) traced() *resolve.Target {
	return v.targets[max(0, slices.IndexFunc(v.targets, func(t *resolve.Target) bool { return t.System.Name == v.address.Get("trace") }))]
}

func (v *view) traceTool() (s section) {
	add := func(f field) {
		f.Look = true
		s.Fields = append(s.Fields, f)
	}
	if len(v.targets) > 1 {
		add(field{Key: "trace", Label: "System", Options: seq.Map(v.targets, func(t *resolve.Target) option {
			return option{Value: t.System.Name, Label: v.systemTitle(t.System)}
		})})
	}
	if len(v.start.Variants) > 0 {
		add(v.variantField("under"))
	}
	add(field{Key: "pick", Label: "Show", Wide: true, Options: []option{
		{Label: "A numbered trial"}, {Value: "worst", Label: "The worst trial"}, {Value: "median", Label: "The median trial"}, {Value: "best", Label: "The best trial"},
	}})
	if v.address.Get("pick") == "" || len(v.targets) == 0 {
		add(field{Key: "trial", Label: "Trial", Start: "1", KeepsEmpty: true})
		return s
	}
	add(field{Key: "by", Label: "By", Wide: true, Options: orNone("The first that varies", seq.Map(v.traced().Metrics(), metricOption))})
	if v.playsCareers() {
		add(field{Key: "stage", Label: "At level", Placeholder: "the last"})
	}
	return s
}

func (v *view) choice() (scenarios.Choice, error) {
	if pick := v.address.Get("pick"); pick != "" {
		stage, err := parsed(v.address, "stage", counting("level"))
		if !v.playsCareers() {
			stage, err = 0, nil
		}
		by := v.address.Get("by")
		if _, unknown := v.traced().Metric(by); unknown != nil {
			by = "" // it was chosen for another experiment
		}
		return scenarios.Choice{Pick: pick, By: by, Stage: int(stage)}, err
	}
	trial, err := parsed(v.address, "trial", counting("trial"))
	return scenarios.Choice{Trial: trial}, err
}

// counting reads the number of a level or of a trial.
func counting(what string) func(string) (int64, error) {
	return func(text string) (int64, error) {
		n, err := study.ParseTrials(text)
		if err != nil {
			return 0, fmt.Errorf("a %s is a whole number from 1 up, and not %q", what, text)
		}
		return n, nil
	}
}
