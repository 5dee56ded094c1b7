package workbench

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// screenInches is the width at which a chart's words are legible in half of a
// laptop's page. Downloads have the study's own size.
const screenInches = 5.2

// draw sends the frames of the tab that is open.
func (b *Bench) draw(ctx context.Context, v *view, send func(frame)) error {
	switch {
	case v.tab == oddsTab:
		return v.drawOdds(send)
	case v.stopped != nil:
		return v.stopped
	case v.tab == traceTab:
		return b.drawTrace(ctx, v, send)
	case v.tab == targetsTab && len(v.checksInForce()) == 0:
		send(frame{Pass: complete, Status: "No targets yet", HTML: `<article class="report"></article>`, Notes: v.notes})
		return nil
	}
	if v.isTuning() {
		send(frame{Status: "Trying the numbers…"})
	}
	o, err := b.finalOrder(ctx, v, send)
	if err != nil {
		return err
	}
	// Final numbers that are at hand are not taken back for an estimate, as they
	// would be at each key of a chart's title.
	digest := o.digest(v.work.Files)
	passes := v.passes(o, b.played.Load() != digest)
	noting := func(f frame) {
		if f.Pass == refined || f.Pass == complete {
			b.played.Store(digest)
		}
		send(f)
	}
	if v.finishing() != "" {
		return b.drawPreview(ctx, v, passes, noting)
	}
	return b.drawReport(ctx, v, passes, noting)
}

// finalOrder returns the order of a view's final numbers.
func (b *Bench) finalOrder(ctx context.Context, v *view, send func(frame)) (order, error) {
	if err := b.findRanges(ctx, v, send); err != nil {
		return order{}, err
	}
	return v.order(take{})
}

// play does one pass, and returns its results with a frame that is ready for their picture.
func (b *Bench) play(ctx context.Context, v *view, p order, send func(frame)) (*result.Results, frame, error) {
	f := frame{Pass: p.Pass, Notes: slices.Clone(v.notes)}
	options := b.labOptions(v, p, send)
	options.Note = func(text string) { f.Notes = append(f.Notes, result.Capitalised(forVisitors(text, false))) }
	r, err := p.do(ctx, options)
	if err != nil {
		return nil, f, err
	}
	if p.Practice > 0 && !hasGoodPlay(r) {
		v.restorePractice(r)
	}
	f.Status = v.status(p.Pass, r)
	return r, f, nil
}

func (b *Bench) drawReport(ctx context.Context, v *view, passes []order, send func(frame)) error {
	var last *result.Results
	for _, p := range passes {
		if p.addsNothingTo(last) {
			continue
		}
		p = b.hastened(v, p)
		r, f, err := b.play(ctx, v, p, send)
		if err != nil {
			return err
		}
		last = r
		if hasGoodPlay(r) {
			b.learned.Store(v.targets[0].Name())
		} else {
			b.learned.Store("")
		}
		var before *result.Results
		if r.Tuning != nil {
			if f.Offer, err = v.useTuning(r.Tuning); err != nil {
				return err
			}
			r.Tuning.Paste = "" // the offer takes its place
			r.Tuning.Before = b.untuned(ctx, v, r.Tuning.Before)
		} else {
			before = b.unedited(ctx, v, p)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if len(v.edits) > 0 {
			names := map[string]string{"": "your edited rules"} // in place of "unchanged rules"
			maps.Copy(names, r.Charts.Names)
			r.Charts.Names = names
		}
		r.Charts.Width, r.Charts.Height = screenInches, 0
		f.Advice = v.advice(shown{Results: *r, rough: p.Pass == estimate})
		f.HTML, f.Faint, f.Lead = reports.Body(r, before), before != nil, v.leadCharts(r)
		send(f)
	}
	return nil
}

// unedited returns a pass's results without the page's edits, to draw behind it. It
// returns nil if they are the same, or have a fault that the edits mend.
func (b *Bench) unedited(ctx context.Context, v *view, p order) *result.Results {
	p.Unedited = true
	o, _ := v.order(p.take) // it has no mistake that the pass lacks
	if slices.Equal(o.study.Set, p.study.Set) {
		return nil
	}
	r, _ := o.do(ctx, b.labOptions(v, o, nil))
	return r
}

// untuned tests the targets as they stand on the page. A lab cannot, since a formula that the
// page tunes has taken the place of that knob's value. A study's own free numbers have no
// such value, and then the lab's verdicts stand.
func (b *Bench) untuned(ctx context.Context, v *view, labs []result.Check) []result.Check {
	s, _ := v.studyUnder(v.edits) // it has no mistake that the tuning lacks
	if len(s.Vary) > 0 {
		return labs
	}
	r, err := scenarios.Open(s, b.labOptions(v, order{}, nil)).Check(ctx)
	if err != nil {
		return labs
	}
	return r.Checks
}

// drawPreview stops at the first pass that has the chart with final numbers.
func (b *Bench) drawPreview(ctx context.Context, v *view, passes []order, send func(frame)) error {
	for _, p := range passes {
		r, f, err := b.play(ctx, v, p, send)
		if err != nil {
			return err
		}
		var found bool
		if f.HTML, found = v.preview(reports.Charts(r), r.Charts); !found {
			continue
		}
		if p.Pass != estimate {
			f.Pass, f.Status = complete, v.status(complete, r)
		}
		send(f)
		if f.Pass == complete {
			return nil
		}
	}
	return errors.New("these results have no such chart any more; go back to All results, and choose another")
}

// labOptions makes a lab send its progress a few percent at a time, unless send is nil.
func (b *Bench) labOptions(v *view, p order, send func(frame)) scenarios.Options {
	o := scenarios.Options{Workers: b.Workers, Version: b.Version, Read: v.work.read, Cache: &b.cache, Crew: b.crew(v.work, p)}
	if p.Pass == estimate {
		o.Cache = &b.estimates
	}
	const steps = 25
	shown := 0
	o.Progress = func(done float64) {
		b.pause()
		if step := int(done * steps); send != nil && step != shown {
			shown = step
			send(frame{Progress: done})
		}
	}
	return o
}

// status says what a frame's numbers rest on.
func (v *view) status(p pass, r *result.Results) string {
	var most int64
	for _, run := range r.Runs[:min(len(r.Runs), len(v.targets))] {
		for _, c := range run.Cases {
			most = max(most, c.Trials)
		}
	}
	switch {
	case v.start.Engine == sim.Exact:
		return "Exact odds"
	case p == estimate && hasGoodPlay(r):
		return "Rough answer from " + v.counted(most) + "; still practising…"
	case p == estimate:
		return "First estimate from " + v.counted(most) + "…"
	case p == refined:
		return v.counted(most) + "; testing the findings…"
	default:
		return v.counted(most)
	}
}

// counted writes a number of trials, or of careers.
func (v *view) counted(n int64) string {
	noun := "trials"
	if v.playsCareers() {
		noun = "careers"
	}
	if n == 1 {
		noun = strings.TrimSuffix(noun, "s")
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, noun)
}
