// Package params defines the JSON object in the column runs.params.
package params

// Encoder is what the Python worker reported of the transformer that embedded a run's uses.
type Encoder struct {
	Dim          int    `json:"dim"`
	Marked       bool   `json:"marked"`
	Device       string `json:"device"`
	Revision     string `json:"revision,omitempty"`
	Transformers string `json:"transformers"`
}
