package workbench

import (
	"context"
	"sync/atomic"
	"testing"
)

func TestHelpersGiveThePageTheSameResults(t *testing.T) {
	path := folder(t, "house.yaml", "trials: 400\nsystems: [sparks.star, megaspell]\nset: {yardstick.stages: 2}\n", "sparks.star", sparks)
	for _, address := range []string{
		"megaspell.stage_size=2&variant:a=sparks.size%3D3",
		"run=megaspell/chain&tab=sweep&sweep=megaspell.stages&values=4..6&trials=30k",
		"tab=targets&target:1:run=megaspell/career&target:1:at_least=1",
		"run=megaspell/chain&megaspell.damage=10 // (d6 - 1)",
	} {
		alone, helped := open(t, path), open(t, path)
		var (
			helper          Bench
			asked, answered atomic.Int64
		)
		helped.bench.Helpers = 3
		helped.bench.Delegate = func(ctx context.Context, request []byte, hear func([]byte)) {
			asked.Add(1)
			helper.Help(ctx, request, func(line []byte) {
				answered.Add(1)
				hear(line)
			})
		}
		want, got := alone.last(address), helped.last(address)
		if got.HTML != want.HTML || len(got.Problems) != len(want.Problems) {
			t.Errorf("%s: the results differ, with the mistakes %+v", address, got.Problems)
		}
		if want.Problems == nil && (asked.Load() < 3 || answered.Load() < asked.Load()) {
			t.Errorf("%s: helpers answered %d of %d requests", address, answered.Load(), asked.Load())
		}
	}
}
