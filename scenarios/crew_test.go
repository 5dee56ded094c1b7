package scenarios

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/play"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

func TestACrewGivesTheResultsOfPlayingAlone(t *testing.T) {
	s, err := study.Parse("crew.yaml", []byte(`
trials: 50
systems: [megaspell, classic]
set: {yardstick.stages: 3}
variants: {harsh: {megaspell.stage_target: 20 * stage}}
experiments: [{run: megaspell/chain, trials: 3000, sweep: {stages: 4..6}}]
`))
	if err != nil {
		t.Fatal(err)
	}
	results := func(crew *play.Crew) string {
		r, err := Open(s, Options{Crew: crew}).Do(t.Context(), Compare)
		if err != nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(r)
		return string(text)
	}
	helper, err := Open(s, Options{}).Helper(Compare)
	if err != nil {
		t.Fatal(err)
	}
	alone := results(nil)
	for _, size := range []int{1, 2, 7} {
		var asked atomic.Int64
		crew := &play.Crew{Size: size, Play: func(ctx context.Context, piece play.Piece, progress func(float64)) (play.Played, error) {
			if asked.Add(1)%5 == 0 {
				return play.Played{}, errors.New("this helper has crashed")
			}
			played, err := helper.Play(ctx, piece, progress)
			if err != nil {
				t.Error(err)
			}
			return played, err
		}}
		if results(crew) != alone || asked.Load() < 5 {
			t.Errorf("a crew of %d played %d pieces, or gave other results", size, asked.Load())
		}
	}
}
