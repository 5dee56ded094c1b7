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

func TestACrewThatSplitsTheLearningGivesTheSameResults(t *testing.T) {
	read := func(string) ([]byte, error) {
		return []byte("def bet():\n    return {'won': roll('d6') >= choose('aim', [2, 5])}\nexperiment(bet, best = 'won')\n"), nil
	}
	for _, text := range []string{
		"experiments: [game.star/bet]\nset: {policy: good, practice: 0.01}",
		"experiments: [game.star/bet]",
		"systems: [classic]\nset: {yardstick.stages: 2, yardstick.policy: good, yardstick.practice: 0.01}",
	} {
		s, err := study.Parse("crew.yaml", []byte("trials: 101\n"+text))
		helper, helperErr := Open(s, Options{Read: read}, err).Helper(Run)
		if helperErr != nil {
			t.Fatal(helperErr)
		}
		results := func(crew *play.Crew) string {
			r, err := Open(s, Options{Read: read, Crew: crew}).Do(t.Context(), Run)
			if err != nil {
				t.Fatal(err)
			}
			text, _ := json.Marshal(r)
			return string(text)
		}
		for _, size := range []int{3, 7} {
			if results(&play.Crew{Size: size, Play: helper.Play}) != results(nil) {
				t.Errorf("%q: a crew of %d gives other results", text, size)
			}
		}
	}
}
