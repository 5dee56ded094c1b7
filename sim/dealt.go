package sim

// has reports whether a share has a learner. Unless it is dealt, it needs them all.
func (s Share) has(learner int) bool { return !s.Dealt || learner%s.Count == s.Index-1 }

// A dealtWorker plays only the trials of a dealt share's learners.
type dealtWorker struct {
	worker
	share Share
}

func (w dealtWorker) Play(from, to int64) {
	for trial := from; trial < to; trial++ {
		if w.share.has(LearnerOf(trial)) {
			w.worker.Play(trial, trial+1)
		}
	}
}
