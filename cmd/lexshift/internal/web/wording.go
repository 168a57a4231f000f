package web

import "lexshift/cmd/lexshift/internal/wording"

// The labels of fields that several pages have.
const (
	stepsLabel = "In steps of so many years"
	unitLabel  = "Counting as one all by the same"
	senseLabel = "Only in the sense"
)

// fieldLabels has, for each page, the label of each field of its form, by the flag that does the same.
var fieldLabels = map[string]map[string]string{
	"when":      {"cause": "Cause", "first-year": "Onset from the year", "last-year": "To the year", "unit": unitLabel},
	"relate":    {"to": "Near to", "against": "Against", "every": stepsLabel, "unit": unitLabel, "sense": senseLabel},
	"texts":     labelsOf(fieldsOf(readingFields(nil, nil))),
	"periods":   labelsOf(trainingFields(nil, nil)),
	"contrast":  {"by": "Groups by", "groups": "Only these groups", "within": "Holding fixed", "unit": unitLabel, "sense": senseLabel},
	"frequency": {"every": stepsLabel, "by": "Groups by", "unit": unitLabel, "sense": senseLabel},
	"keywords": {
		"split": "Before and from the year", "periods": "Or two periods", "by": "Or groups by", "groups": "Group", "unit": unitLabel,
		"ngram": "Words in a phrase", "show": "Show", "order": "Order",
	},
}

// Worded returns an error's text, a note or a warning in the terms of this page.
// A report, which is read beside the commands that repeat it, keeps the terms of those.
func (req *request) Worded(message string) string {
	if req.Printed {
		return message
	}
	return wording.Page{Fields: fieldLabels[req.pageName()]}.Reword(message)
}

// wordedWithoutForm is Worded for a text whose flags are no fields of the page, such as a warning that a run gave in training.
func wordedWithoutForm(message string) string { return wording.Page{}.Reword(message) }
