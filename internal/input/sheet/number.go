package sheet

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Number reads a finite number with a decimal point or a decimal comma.
// Where a cell holds both marks, the last is the decimal one.
func Number(cell string) (float64, bool) {
	text := strings.NewReplacer(" ", "", "−", "-").Replace(norm.NFKC.String(cell))
	if strings.LastIndex(text, ",") > strings.LastIndex(text, ".") {
		text = strings.NewReplacer(".", "", ",", ".").Replace(text)
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

var missing = []string{"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "?", "unknown"}

// Missing reports whether a cell is empty or says that its number or date is not known.
func Missing(cell string) bool { return slices.Contains(missing, strings.ToLower(cell)) }
