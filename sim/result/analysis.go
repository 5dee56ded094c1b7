package result

// FewestTrials is the smallest sample from which anything is concluded. A
// smaller one says too little about its own spread.
const FewestTrials = 30

// The names of charts that are not a career metric's own.
const (
	RatioChart    = "ratio"    // each system's Day against the baseline's
	RankingsChart = "rankings" // the grid of Rankings
	TrustChart    = "trust"    // the bands of Trust
	VarietyChart  = "variety"  // each system's power against the problems that it solves
)

// CastsChart names the chart of the casts that a system chose at each stage.
func CastsChart(system string) string { return "casts-" + system }

// RiskChart names the chart of a [Risk].
func RiskChart(system, metric string) string { return "risk-" + system + "-" + metric }

// VariantChart names the chart of a career metric under a variant.
func VariantChart(variant, metric string) string { return "variant-" + variant + "-" + metric }

// A Verdict is the outcome of a check.
type Verdict string

// The verdicts of a check.
const (
	Held     Verdict = "held"
	Failed   Verdict = "failed"
	TooClose Verdict = "too close to call"
)

// A Check is one of a study's balance checks, tested.
type Check struct {
	// Text states what should hold, such as "weird-opera/career: day stays
	// between 0.85 and 1.15 times classic's at levels 4 to 14".
	Text    string   `json:"text"`
	Metric  string   `json:"metric"`        // as an axis would name it
	Min     *float64 `json:"min,omitempty"` // nil where there is no bound
	Max     *float64 `json:"max,omitempty"`
	Verdict Verdict  `json:"verdict"`
	// Points has one entry for each stage, or a single one outside a career.
	Points []CheckPoint `json:"points"`
	Worst  int          `json:"worst"` // the index of the point that decided the verdict
	// Target is what was checked. It is nil in results that have only the Text.
	Target *Target `json:"target,omitempty"`
}

// A Target is what a check asks for.
type Target struct {
	System     string    `json:"system"`
	Experiment string    `json:"experiment"`
	Variant    string    `json:"variant,omitempty"` // empty for the unchanged rules
	Set        []Setting `json:"set,omitempty"`     // for this check alone
	Metric     string    `json:"metric"`
	Stat       string    `json:"stat,omitempty"`        // p10, p50, p90 or sd; empty for the mean
	RelativeTo string    `json:"relative_to,omitempty"` // the system whose value the bounds multiply
	// OfMean says that they multiply the mean of the same trials instead.
	OfMean bool `json:"of_mean,omitempty"`
	// Bounds has an entry for each stage that is checked, in order, or a single
	// one outside a career.
	Bounds []Bounds `json:"bounds"`
}

// The statistics that a check may test in place of the mean.
const (
	StatP10 = "p10"
	StatP50 = "p50"
	StatP90 = "p90"
	StatSD  = "sd"
)

// Bounds is the range that a value should lie in, at one stage.
type Bounds struct {
	Stage int `json:"stage,omitempty"`
	Range
}

// A CheckPoint is a checked value at one stage.
type CheckPoint struct {
	Stage   int       `json:"stage,omitempty"`
	Value   *Estimate `json:"value,omitempty"` // nil where there is none
	Exact   bool      `json:"exact,omitempty"`
	Verdict Verdict   `json:"verdict"`
}

// Rankings says how far the order of the systems survives other assumptions.
type Rankings struct {
	Metric string `json:"metric"`
	Trials int64  `json:"trials"` // careers for each alternative; below FewestTrials, no pair has a leader
	// Alternatives lists what was tried one at a time. Joint counts the draws
	// in which all the assumptions were varied together.
	Alternatives []Setting `json:"alternatives"`
	Joint        int       `json:"joint,omitempty"`
	Pairs        []Pair    `json:"pairs"`
	// LeftOut lists the alternatives that some system could not be played under.
	LeftOut []Setting `json:"left_out,omitempty"`
	// Days holds the metric under other lengths of day, for charting.
	Days []Day `json:"days,omitempty"`
}

// A Pair is the ranking of two systems, stage by stage from 1.
type Pair struct {
	A      string    `json:"a"`
	B      string    `json:"b"`
	Stages []Ranking `json:"stages"`
}

// A Standing says how firm a ranking is.
type Standing string

// The standings of a ranking.
const (
	Robust    Standing = "robust"
	Tied      Standing = "tied"
	Dependent Standing = "dependent"
)

// A Ranking is the order of a pair at one stage.
type Ranking struct {
	Standing Standing `json:"standing"`
	Leader   string   `json:"leader,omitempty"` // under the rules in force; empty if tied
	// DependsOn names the assumptions that overturn it, the strongest first.
	DependsOn []string `json:"depends_on,omitempty"`
	// Together is set instead where only a mixture of assumptions overturns it,
	// and names those that did the most.
	Together []string `json:"together,omitempty"`
}

// A Day is every system's mean by stage, under another length of day.
type Day struct {
	Name   string  `json:"name"`   // such as "short day"
	Fights string  `json:"fights"` // the value of yardstick.fights
	Curves []Curve `json:"curves"`
}

// A Curve is one system's means: stage by stage from 1, or at the levels of a [Trust].
type Curve struct {
	System string    `json:"system"`
	Means  []float64 `json:"means"`
}

// A Tornado ranks knobs by how far they move a metric.
type Tornado struct {
	Trials int64          `json:"trials"`
	Groups []TornadoGroup `json:"groups"`
}

// A TornadoGroup is the effects on one system's metric, the largest first.
type TornadoGroup struct {
	System     string   `json:"system"`
	Experiment string   `json:"experiment"`
	Measure    string   `json:"measure"` // such as "day, averaged over levels 1 to 20"
	Base       float64  `json:"base"`    // under the rules in force
	Effects    []Effect `json:"effects"`
	// Chance says that the measure is one, and Play is how its choices were made.
	Chance bool `json:"chance,omitempty"`
	Play   Play `json:"play,omitempty"`
	// Worths holds the player's options, the most missed first.
	Worths []Worth `json:"worths,omitempty"`
	// LeftOut lists the moves that the rules refuse, or that leave no value.
	LeftOut []Setting `json:"left_out,omitempty"`
}

// An Effect is what moving one knob does. A knob may have only one way to move.
type Effect struct {
	Knob  string `json:"knob"` // the full name
	Value string `json:"value"`
	Down  *Move  `json:"down,omitempty"`
	Up    *Move  `json:"up,omitempty"`
}

// A Move is a knob's other value, and the paired difference that it makes.
type Move struct {
	Value string   `json:"value"`
	Diff  Estimate `json:"diff"`
}

// Tuning is the outcome of a search for numbers that make the checks hold.
type Tuning struct {
	Fits  bool `json:"fits"` // false where Best is only the nearest miss
	Tried int  `json:"tried"`
	// Exhaustive says that every combination was tried.
	Exhaustive bool        `json:"exhaustive"`
	Best       Candidate   `json:"best"`
	RunnersUp  []Candidate `json:"runners_up,omitempty"`
	// Paste is the winning house rule, as the "set" section of a study.
	Paste string `json:"paste"`
	// Before tests the checks without the house rule. Results.Checks holds them
	// with it, confirmed on fresh dice.
	Before []Check `json:"before"`
}

// A LevelTable gives a free number a value at each level.
type LevelTable struct {
	Name   string    `json:"name"`
	Values []float64 `json:"values"` // from level 1
	// Unchecked lists the levels that no check reads.
	Unchecked []int `json:"unchecked,omitempty"`
}

// A Candidate is one choice of a study's free numbers.
type Candidate struct {
	Numbers []Setting `json:"numbers"` // each as a formula has it
	// Tables spells out those that vary by level.
	Tables  []LevelTable `json:"tables,omitempty"`
	Verdict Verdict      `json:"verdict"`
	// Margin is how far inside its bounds the worst checked value lies, as a
	// share of their scale. It is negative for a miss.
	Margin float64 `json:"margin"`
}
