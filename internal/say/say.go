// Package say words counts, lists and ranges for messages.
package say

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"lexshift/internal/progress"
)

var english = message.NewPrinter(language.English)

// Number groups the thousands: 1,234.
func Number[N int | int64](n N) string { return english.Sprintf("%d", n) }

// Count gives "1 file" or "1,234 files", for a noun whose plural adds an s.
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Also returns a table's note with a further remark, after a semicolon unless the note was empty.
func Also(note, remark string) string {
	if note == "" {
		return remark
	}
	return note + "; " + remark
}

// Some names the first few items and counts the rest: "a, b, c and 7 more".
func Some(items []string) string { return First(5, items) }

// First is Some for so many items. It names one more rather than count it.
func First(shown int, items []string) string {
	if len(items) <= shown+1 {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:shown], ", "), Number(len(items)-shown))
}

// IfAny notes how many items there are and names some. The format takes the count and then the names.
func IfAny(report progress.Reporter, format, noun string, items []string) {
	if len(items) > 0 {
		report.Note(format, Count(len(items), noun), Some(items))
	}
}

// Within refuses a value outside a range, NaN included.
func Within[N int | float64](name string, value, least, most N) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s %v is out of range; give a number from %v to %v", name, value, least, most)
}
