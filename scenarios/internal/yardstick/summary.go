package yardstick

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Summary is what analyses need to know of the yardstick under some settings.
type Summary struct {
	BestPlay bool  // and not the biggest cast
	Fights   int   // in a day, at the first stage
	Rounds   int   // in those fights
	Ratings  []int // stage by stage from 1
}

// Summarise reads the yardstick's knobs alone, as a career would.
func Summarise(s rules.Settings) (summary Summary, err error) {
	var a *assumptions
	for stage, byLevel := 1, true; stage == 1 || stage <= a.Stages; stage++ {
		if s.Level = stage; byLevel {
			read, err := s.Read(rules.YardstickName, func(k *rules.Knobs) { a = readAssumptions(k, new(rules.Sheets)) })
			if byLevel = read.ByLevel; err != nil {
				return summary, err
			}
		}
		if stage == 1 {
			summary.BestPlay, summary.Fights, summary.Rounds = a.Policy != rules.Biggest, len(a.fights), a.rounds()
		}
		if err := fault.Catch(func() { summary.Ratings = append(summary.Ratings, a.Rating.Whole(stage)) }); err != nil {
			return summary, err
		}
	}
	return summary, nil
}
