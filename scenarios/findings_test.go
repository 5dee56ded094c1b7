package scenarios

import (
	"slices"
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

// finding returns the text of the finding of some kind about a system.
func finding(t *testing.T, r *result.Results, kind result.FindingKind, system string) string {
	t.Helper()
	i := slices.IndexFunc(r.Findings, func(f result.Finding) bool { return f.Kind == kind && f.System == system })
	if i < 0 {
		t.Fatalf("no finding says that %s is %s among %+v", system, kind, r.Findings)
	}
	return r.Findings[i].Text
}

func TestFindingsAgainstFoes(t *testing.T) {
	t.Parallel()
	p := planted{
		"strong.star": caster("Strong", "[cast(12)]"),
		"wild.star":   caster("Wild", `[cast(12, dice = "d10", at_least = 8)]`),
		"late.star":   caster("Late", "[cast(s / 2)]"),
		"plain.star":  caster("Plain", "[cast(1)]"),
	}
	const study = `
systems: [strong.star, wild.star, late.star, plain.star]
baseline: plain.star
trials: 1000
set: {yardstick.foe: 3, yardstick.unhurried: 0}
variants: {hard: {yardstick.foe: 24}}`
	r := p.compare(t, Compare, study)
	// Plain wins the two fights of three rounds. Late wins the one-round fight too once it casts 3.
	wantMentions(t, r.Findings[0].Text, "Plain is overtaken for good by Strong at level 1; by Late at level 6.", "Wild never gets clearly ahead.")
	wantMentions(t, r.Findings[1].Text, "With hard", "by Strong and Wild at level 1; by Late at level 16.")
	// Seven casts of 12 would land 84, and three foes count 9.
	wantMentions(t, finding(t, r, "overkill", "strong"), "wins 3 of its 3 fights", "89%")
	wantMentions(t, finding(t, r, "unreliable", "wild"), "a good day wins 3 of its 3 fights")
	if slices.ContainsFunc(r.Findings, func(f result.Finding) bool {
		return f.Kind == "overkill" && f.System == "wild" || f.Kind == "unreliable" && f.System != "wild"
	}) {
		t.Errorf("found too much: %+v", r.Findings)
	}
}

func TestFindingsOnVariety(t *testing.T) {
	t.Parallel()
	scholar := func(title, spells string) string {
		return "system(\"" + title + "\")\ndef begin(caster):\n    caster.spells = [9] * " + spells +
			"\ndef prepare(caster):\n    return [cast(9, size = caster.stage)]\ncareer(prepare, begin = begin)\n"
	}
	p := planted{"few.star": scholar("Few", "1"), "some.star": scholar("Some", "3"), "many.star": scholar("Many", "10")}
	r := p.compare(t, Careers, "systems: [few.star, some.star, many.star]\ntrials: 50")
	// Of n spells, one suits with chance 1 - 0.9^n.
	wantMentions(t, finding(t, r, "broad", "many"), "at every level", "solves 65%", "Some solves 27%")
	wantMentions(t, finding(t, r, "narrow", "few"), "solves 10%")
}

func TestBestPlayIsNeverPraisedWithoutItsRisk(t *testing.T) {
	t.Parallel()
	const script = `system("Rash")
def blast(day, cast):
    if roll("d4") == 1:
        tally("burns")
    return 10
def prepare(caster):
    return [cast(2, size = 10, resolve = blast, label = "blast"), cast(1, size = 9, label = "bolt")]
career(prepare, metrics = {"burns": "Burns suffered."}, prices = {"burns": 0})
`
	r := planted{"rash.star": script}.compare(t, Compare, "systems: [rash.star]\ntrials: 2000")
	burns := "burns averages " + result.Amount(r.Runs[0].Cases[0].Row(20, "burns").Summary.Mean)
	wantMentions(t, finding(t, r, "plateau", "rash"), `Best play there always casts "blast"`, burns)
	wantMentions(t, finding(t, r, "unused", "rash"), burns)
	wantMentions(t, finding(t, r, "caution", "rash"), "caution is cheap", "to 0 on average, and loses 10%")
}
