package analysis

import "lexshift/internal/period"

// The metrics that Go measures, since they are no function of a word's two vectors.
const (
	ContextMetric       = "context"
	NeighbourhoodMetric = "neighbourhood"
	// Those of a contextual run. APDPrefix goes before the name of a distance.
	APDPrefix          = "apd_"
	PRTMetric          = "prt"
	SenseJSDMetric     = "sense_jsd"
	ClusterCountMetric = "cluster_count"
	// ContextualScore is the Measurement that becomes such a run's score.
	ContextualScore = "score"
)

// Measurement is one of those metrics for the words of one pair. Its slices run in parallel, with NaN for NULL.
type Measurement struct {
	Model    string
	Pair     period.Pair
	Metric   string
	Words    []int32
	Distance []float64
	// Evidence is what z standardises, among words of like Weight. If nil, they are the log distance and the frequency.
	// For ContextMetric and ContextualScore it is the raw shift.
	Evidence, Weight []float64
	P                []float64 // nil if the metric is no test
}
