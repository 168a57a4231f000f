package progress

import "time"

// Stopwatch holds the seconds that each stage of some work took.
type Stopwatch map[string]float64

// Start returns the function that ends a stage.
func (s Stopwatch) Start(stage string) (stop func()) {
	began := time.Now()
	return func() { s[stage] = float64(time.Since(began).Milliseconds()) / 1000 }
}
