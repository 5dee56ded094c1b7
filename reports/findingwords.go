package reports

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// of returns a finding's sentences, and its advice. They are empty for an unknown kind.
func (w wording) of(kind result.FindingKind) (text, try string) {
	switch kind {
	case result.Plateau:
		return w.plateau()
	case result.Cliff:
		return w.cliff()
	case result.Crossover:
		return w.crossover()
	case result.Overtaking:
		return w.overtaking(), ""
	case result.Trap:
		return w.trap()
	case result.Swing:
		return w.swing()
	case result.Unused:
		return w.unused()
	case result.Surplus:
		return w.surplus()
	case result.Broad:
		return w.breadth(kind), "Its variety may make up for some power, so think twice before you strengthen it."
	case result.Narrow:
		return w.breadth(kind), "If it should be as ready for anything, give it more different spells at hand, or surer ones."
	case result.Overkill:
		return w.overkill()
	case result.Unreliable:
		return w.unreliable()
	case result.Caution:
		return w.caution()
	}
	return "", ""
}

func (w wording) plateau() (text, try string) {
	from, to := w.example(0), w.example(1)
	text = fmt.Sprintf("%s power is flat %s: it %s %s a day at level %d, and %s at level %d.",
		result.Possessive(w.name), during(w.run, w.Levels),
		w.lands(), w.power(from), from, either(w.power(from) == w.power(to), "the same", w.power(to)), to)
	if w.Value > 0 {
		text += " Skill or Magic above " + value(w.Value) + " adds nothing to it."
	}
	if len(w.Labels) > 0 {
		tried, failed := unchanged(w.run).Tries(result.Span{From: from, To: to})
		text += " " + result.Capitalised(w.play()) + " there always casts " + quoted(w.Labels, "") +
			when(failed > 0, ", which works "+result.Percent(1-failed/tried)+" of the time") + "." + w.atWhatRisk(to)
	}
	return text, "If it should grow with the caster, a formula can use caster_level." + w.startWith()
}

func (w wording) cliff() (text, try string) {
	level := w.example(0)
	before, after := summaryAt(w.run, level-1, w.Metric).Mean, summaryAt(w.run, level, w.Metric).Mean
	leap := "jumps" + when(before > 0, fmt.Sprintf(" %.1f-fold", after/before))
	if after < before {
		leap = "drops by " + result.Percent(1-after/before)
	}
	text = fmt.Sprintf("%s %s %s at level %d, from %s to %s.",
		result.Possessive(w.name), metricName(metricOf(w.run, w.Metric)), leap, level, result.Amount(before), result.Amount(after))
	text += " " + w.caveatsOn(w.Metric)
	if harms := seq.Map(ownMetrics(w.run), metricName); len(harms) > 0 && w.Metric != result.DayMetric {
		text += " That cast is chosen with no heed to " + result.Listed(harms, "or") + "."
	}
	if knob := w.RestsOn.Knob; knob != "" {
		text += fmt.Sprintf(" Its height rests on %s, %s: with %s in place of %s, it comes to %s at level %d, and not %s.", w.origin(knob), w.typedKnob(knob),
			w.RestsOn.Value, w.Knob(knob).Value, result.Amount(w.Value), w.example(1), w.mean(w.Metric, w.example(1)))
	}
	return text, "If the step is too steep, spread it over several levels." + w.startWith()
}

func (w wording) crossover() (text, try string) {
	other := runOf(w.careers, w.Other)
	verbs, stretches, examples := []string{"leads", "trails"}, [][]result.Span{w.Levels, w.Behind}, []int{w.example(0), w.example(1)}
	if len(w.Levels) > 0 && len(w.Behind) > 0 && w.Behind[0].From < w.Levels[0].From {
		slices.Reverse(verbs)
		slices.Reverse(stretches)
		slices.Reverse(examples)
	}
	against := func(level int) string {
		return fmt.Sprintf("against %s at level %d", result.Amount(summaryAt(other, level, result.DayMetric).Mean), level)
	}
	text = fmt.Sprintf("%s %s %s %s, and %s it %s: it %s %s power a day %s, and %s %s.",
		w.name, verbs[0], w.DisplayName(w.Other), during(w.run, stretches[0]), verbs[1], during(w.run, stretches[1]),
		w.lands(), w.power(examples[0]), against(examples[0]), w.power(examples[1]), against(examples[1]))
	if knob := w.RestsOn.Knob; knob != "" {
		text += fmt.Sprintf(" The order at %s rests on %s, %s.", levelsListed(w.Doubted), w.origin(knob), w.typedKnob(knob))
	}
	return text, "If they should keep pace, set a target against " + w.DisplayName(w.Other) + " and tune to it." + w.startWith()
}

func (w wording) overtaking() string {
	passes := map[int][]string{} // by the level from which they are ahead
	var rest []string
	for _, p := range w.Passings {
		switch name := w.DisplayName(p.System); {
		case p.Level > 0:
			passes[p.Level] = append(passes[p.Level], name)
		case len(p.Ahead) > 0:
			rest = append(rest, name+" is ahead only "+during(w.run, p.Ahead)+".")
		case p.Behind:
			rest = append(rest, name+" never gets clearly ahead.")
		default:
			rest = append(rest, name+" keeps pace throughout.")
		}
	}
	var clauses []string
	for _, level := range slices.Sorted(maps.Keys(passes)) {
		clauses = append(clauses, fmt.Sprintf("by %s at level %d", result.Listed(passes[level], "and"), level))
	}
	opening := either(w.Variant == "", "Counting", "With "+w.variantName(w.Variant)+", counting")
	outcome := either(clauses == nil, "nobody overtakes "+w.name+" for good",
		w.name+" is overtaken for good "+strings.Join(clauses, "; "))
	return fmt.Sprintf("%s %s, %s. %s", opening, metricName(metricOf(w.run, w.Metric)), outcome, join(rest...))
}

func (w wording) trap() (text, try string) {
	const nextToNothing = 0.01
	level := w.example(0)
	landed := either(w.Value < nextToNothing*summaryAt(w.run, level, result.DayMetric).Mean,
		"next to nothing", result.Amount(w.Value)+" power a day")
	text = fmt.Sprintf("In %s, always trying the biggest cast is a trap %s: at level %d that %s %s, where %s %[4]s %[7]s a day.%s",
		w.name, during(w.run, w.Levels), level, w.lands(), landed, w.play(), w.power(level), w.atWhatRisk(level))
	return text, "Warn your players, or make the big casts surer" + when(w.pays(), " or cheaper") + "." + w.startWith()
}

func (w wording) swing() (text, try string) {
	day := summaryAt(w.run, w.example(0), result.DayMetric)
	text = fmt.Sprintf("%s swings widely %s: at level %d, one day in ten %s %s power or less, and one in ten %s or more.",
		w.name, during(w.run, w.Levels), w.example(0), w.lands(), result.Amount(day.P10), result.Amount(day.P90))
	return text, "If it should be steadier, give a failed cast a second try, or part of its effect."
}

func (w wording) unused() (text, try string) {
	const mostNamed = 3
	text = fmt.Sprintf("In %s, %s never casts %s, at any level.", w.name, w.play(), quoted(w.Labels, "or"))
	if len(w.Labels) > mostNamed {
		text = fmt.Sprintf("In %s, %s ignores %d of the %d kinds of cast at every level, such as %s.",
			w.name, w.play(), len(w.Labels), w.Among, quoted(w.Labels[:2], "and"))
	}
	if len(w.Labels) > 0 {
		kindred := func(use result.CastUse) bool { return use.Chosen > 0 && strings.HasPrefix(use.Label, w.Labels[0]+" ") }
		if cast := seq.First(unchanged(w.run).Casts, kindred).Label; cast != "" {
			text += " It does cast " + quoted([]string{cast}, "") + "."
		}
	}
	text += " Only power counts here: nothing ever attacks the caster, or needs its help."
	return text + w.atWhatRisk(w.lastStage()), "If it is meant to compete on power, make it " + when(w.pays(), "cheaper, ") + "surer or stronger."
}

func (w wording) surplus() (text, try string) {
	which, them := "its "+quoted(w.Labels, "and")+" never runs out", "it"
	if len(w.Labels) > 1 {
		which, them = fmt.Sprintf("%d of its %d pools never run out", len(w.Labels), w.Among), "them"
	}
	rest := either(w.Value == 1, "no cast even draws on "+them,
		"an average day leaves "+result.Percent(w.Value)+" of "+them+" unspent")
	text = fmt.Sprintf("The assumed day is too short to use all of %s magic %s: at level %d, %s, and %s. %s",
		result.Possessive(w.name), during(w.run, w.Levels), w.example(0), which, rest, w.caveatsOn(result.DayMetric))
	return text, "If your days are longer than these, set " + w.typedKnob(result.FightsKnob) + "."
}

func (w wording) breadth(kind result.FindingKind) string {
	level, other := w.example(0), runOf(w.careers, w.Other)
	solves := func(run *result.Run) string {
		return result.Percent(summaryAt(run, level, result.SolvesNowMetric).Mean)
	}
	return fmt.Sprintf("%s is %s for its power %s: at level %d it solves %s of the assumed problems "+
		"and %s %s power a day, where %s solves %s with %s. %s",
		w.name, kind, during(w.run, w.Levels), level, solves(w.run), w.lands(), w.power(level),
		w.DisplayName(w.Other), solves(other), result.Amount(summaryAt(other, level, result.DayMetric).Mean),
		w.caveatsOn(result.VarietyChart))
}

func (w wording) overkill() (text, try string) {
	text = fmt.Sprintf("%s has more power than these foes call for %s: at level %d it wins %s of its %d fights, "+
		"and %s of the power that it could land is overkill or never needed.",
		w.name, during(w.run, w.Levels), w.example(0), w.mean(result.WinsMetric, w.example(0)), w.Among, result.Percent(w.Value))
	return text, "Try harder foes (" + result.FoeKnob + "), or trade some of its power for something else."
}

func (w wording) unreliable() (text, try string) {
	level := w.example(0)
	tried, failed := unchanged(w.run).Tries(result.Span{From: level, To: level})
	text = fmt.Sprintf("%s loses fights to failed casts %s: at level %d a good day wins %s of its %d fights, "+
		"but %s of its casts fail, and an average day wins %s.",
		w.name, during(w.run, w.Levels), level, result.Amount(summaryAt(w.run, level, result.WinsMetric).P90), w.Among,
		result.Percent(failed/tried), w.mean(result.WinsMetric, level))
	return text, "Try surer casts, even if smaller, or a second try at a price." + w.startWith()
}

func (w wording) caution() (text, try string) {
	const cheap = 0.15 // of the power
	risk := seq.First(w.Risks, func(r result.Risk) bool { return r.System == w.run.System && r.Metric == w.Metric })
	at := func(price float64) result.RiskPoint {
		return seq.First(risk.Points, func(p result.RiskPoint) bool { return p.Price == price })
	}
	now, careful := at(risk.Price), at(w.Value)
	loss := max(0, 1-result.MeanOver(careful.Day)/result.MeanOver(now.Day))
	cost := either(loss == 1, "but only by casting nothing", "and loses "+result.Percent(loss)+" of the day's power")
	text = fmt.Sprintf("In %s, caution is %s: a careful player brings %s down from %s to %s on average, %s. That is %s at a price of %s.",
		w.name, either(loss < cheap, "cheap", "dear"), metricName(metricOf(w.run, w.Metric)), result.Amount(result.MeanOver(now.Risk)),
		result.Amount(result.MeanOver(careful.Risk)), cost, w.play(), result.Amount(w.Value))
	return text, either(loss < cheap,
		"Careful players will seldom meet it. If it should be a real temptation, make the risky cast stronger.",
		"Players will take the risk unless it hurts more. If that is not what you want, give them a safer cast that is nearly as strong.")
}
