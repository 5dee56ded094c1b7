package result

// A Risk shows what caution costs: one career, played at rising prices for one of
// its own metrics.
type Risk struct {
	System string  `json:"system"`
	Metric string  `json:"metric"`
	Price  float64 `json:"price"`  // in force; one of the points has it
	Trials int64   `json:"trials"` // careers at each price
	// Levels lists the levels that were played. It is empty in results that have them all.
	Levels []int `json:"levels,omitempty"`
	// Points goes up by price, from 0.
	Points []RiskPoint `json:"points"`
}

// A RiskPoint is a career's means at one price, level by level.
type RiskPoint struct {
	Price float64    `json:"price"`
	Day   []Estimate `json:"day"`
	Risk  []Estimate `json:"risk"`
}

// A Price is the power that a player gives up to avoid one unit of a metric.
type Price struct {
	Metric string  `json:"metric"`
	Power  float64 `json:"power"`
}

// MeanOver returns the mean over a career of its means at each stage.
func MeanOver(stages []Estimate) (mean float64) {
	for _, e := range stages {
		mean += e.Mean / float64(len(stages))
	}
	return mean
}
