package scenarios

import "github.com/spellcurve/spellcurve/scenarios/play"

// Helper prepares to play pieces for another lab, which is doing the same job on the
// same study with [Options.Crew].
func (l *Lab) Helper(job Job) (*play.Helper, error) {
	_, runs, err := l.plan(job)
	return l.player.Helper(runs), err
}

// CheckHelper is [Lab.Helper] for [Lab.Check].
func (l *Lab) CheckHelper() (*play.Helper, error) {
	s, err := l.input.Checks()
	if err != nil {
		return nil, err
	}
	return l.player.Helper(s.Runs), nil
}
