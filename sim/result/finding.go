package result

// A Finding is one thing that a designer should know about a system.
type Finding struct {
	Kind   FindingKind `json:"kind"`
	System string      `json:"system"`
	// Facts is what the finding is about. A report words it from these and the
	// runs. It is nil in results that have only the words.
	Facts *Facts `json:"facts,omitempty"`
	// Text and Try are the words, as they stood when the results were written. Try
	// says what to try next, where a knob or a house rule would answer it.
	Text string `json:"text"`
	Try  string `json:"try,omitempty"`
	// Chart names the chart that shows it: a career metric such as "day", or
	// another, such as [RatioChart].
	Chart string `json:"chart"`
}

// A FindingKind says what was found.
type FindingKind string

// The kinds of finding, with the meaning of their [Facts.Value].
const (
	Plateau    FindingKind = "plateau" // the rating past which skill adds nothing, or 0
	Cliff      FindingKind = "cliff"   // the metric at the second of At, under RestsOn
	Crossover  FindingKind = "crossover"
	Overtaking FindingKind = "overtaking"
	Trap       FindingKind = "trap" // the power of the biggest casts
	Swing      FindingKind = "swing"
	Unused     FindingKind = "unused"
	Surplus    FindingKind = "surplus" // the share of the pools that is left
	Broad      FindingKind = "broad"
	Narrow     FindingKind = "narrow"
	Overkill   FindingKind = "overkill" // the share of the power that does not count
	Unreliable FindingKind = "unreliable"
	Caution    FindingKind = "caution" // the price that halves the risk
)

// Facts holds what a finding needs besides the runs. Each kind uses a few.
type Facts struct {
	Metric  string `json:"metric,omitempty"`
	Other   string `json:"other,omitempty"` // the system that it is set against
	Variant string `json:"variant,omitempty"`
	// Levels says where it holds. For a crossover that is where the system leads,
	// and Behind is where it trails.
	Levels []Span `json:"levels,omitempty"`
	Behind []Span `json:"behind,omitempty"`
	At     []int  `json:"at,omitempty"` // the levels that serve as examples
	// Labels names some casts or pools, of Among in all. For an overkill or an
	// unreliable caster, Among counts the day's fights.
	Labels []string `json:"labels,omitempty"`
	Among  int      `json:"among,omitempty"`
	// Value is a number that the runs do not hold; see the kinds.
	Value float64 `json:"value,omitempty"`
	// RestsOn is a plausible setting that undoes much of the finding: for a
	// crossover, at the levels Doubted.
	RestsOn Setting `json:"rests_on,omitzero"`
	Doubted []int   `json:"doubted,omitempty"`
	// Levers names knobs of the system that were seen to move the metric.
	Levers   []string  `json:"levers,omitempty"`
	Passings []Passing `json:"passings,omitempty"`
}

// A Span is some consecutive levels. It includes both ends.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// A Passing says how a system fares against the one that it may overtake.
type Passing struct {
	System string `json:"system"`
	// Level is the one from which it is ahead, never to fall behind again, or 0.
	Level  int    `json:"level,omitempty"`
	Ahead  []Span `json:"ahead,omitempty"`
	Behind bool   `json:"behind,omitempty"` // at any level
}
