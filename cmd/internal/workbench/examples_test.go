package workbench

import (
	"context"
	"strings"
	"testing"
)

func TestAnExamplesAdviceFollowsTheResults(t *testing.T) {
	const small = "&trials=100&yardstick.stages=6"
	for address, want := range map[string]string{
		"example=five-systems&systems=megaspell&megaspell.stage_target=11 * stage" + small:                   "is flat",
		"example=five-systems&systems=classic" + small:                                                       "",
		"example=odds&tab=odds&odds=3d6%0Ad100":                                                              "`d100` averages 50.5",
		"example=tuning&tab=targets&systems=classic&target:1:run=classic/career&target:1:at_least=1" + small: "",
	} {
		advice := open(t, "").last(address).Advice
		if (advice == nil) != (want == "") || advice != nil && !strings.Contains(advice.Hint, want) {
			t.Errorf("%s: the advice is %+v, want %q", address, advice, want)
		}
	}
}

// FuzzAddress holds that no address makes the form or an order panic.
func FuzzAddress(f *testing.F) {
	for _, address := range []string{
		"run=1&variant:a=megaspell.magic%3D1&off:gentler=1&tab=sweep&sweep2=megaspell.die",
		"tab=targets&tune=1&target:2:run=classic/career&target:2:variant=x&target:2:at_most=1&tune:1:knob=megaspell.damage&tune:1:values={a: b}",
		"systems=&tab=trace&pick=best&chart=day&chart:font=x&chart:names.=1",
		"systems=&tab=targets&target:-1:run=megaspell/chain&megaspell.script=x.star",
		"systems=&tab=sweep",
		"editing=x&variant:X=a.b%3D1&renamed:gentler=x&was:x=&chart:titles.check-9=a&chart=check-0",
	} {
		f.Add(address)
	}
	w, _ := Gather("gentler-megaspell", nil)
	f.Fuzz(func(t *testing.T, address string) {
		w.Address = address
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		frames := 0
		_ = new(Bench).answer(ctx, Request{Work: w}, func(frame) { frames++ })
		if _, err := w.view().archive(); err != nil || frames == 0 {
			t.Errorf("%d frames, and the archive has the error %v", frames, err)
		}
	})
}

func TestEveryNewScriptIsOpenAndInUse(t *testing.T) {
	path := folder(t, "house.yaml", "systems: [rules/sparks.star]\nset: {yardstick.stages: 1}\ntrials: 1\n", "rules/sparks.star", sparks)
	for _, start := range open(t, path).form("").Menu.Scripts {
		p := open(t, path)
		p.step(Request{Script: &NewScript{From: start.Value, Name: `Classic "2"`}})
		contains(t, p.work.Address, "file=classic-2.star")
		if f := p.form(p.work.Address); f.Files["classic-2.star"].Idle || len(f.Idle) > 0 {
			t.Errorf("%s leaves some of %+v and %+v idle", start.Value, f.Files, f.Idle)
		}
		if got := p.ask(p.work.Address, "study")[0].Problems; got != nil {
			t.Errorf("%s: %+v", start.Value, got)
		}
	}
}
