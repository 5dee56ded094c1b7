package result

// A Worth is what the player loses without one option.
type Worth struct {
	// Choice is the label of the choice that offers it. It is empty in a career.
	Choice string `json:"choice,omitempty"`
	Option string `json:"option"`
	// Loss is above 0 where the metric is worse without it.
	Loss    Estimate     `json:"loss"`
	Verdict WorthVerdict `json:"verdict,omitempty"`
}

// A WorthVerdict marks an option that is worth very much, or nothing.
type WorthVerdict string

// The verdicts on an option.
const (
	MustPick WorthVerdict = "must-pick"
	Dead     WorthVerdict = "dead"
)
