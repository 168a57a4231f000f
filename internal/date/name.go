package date

import (
	"regexp"
	"slices"
	"strconv"
)

var (
	digitRuns = regexp.MustCompile(`\d+`)
	// Only the hyphen joins a year to a bare month: speech_1901_03 is as likely the third speech.
	monthAndDay = regexp.MustCompile(`^(?:[-_.](\d\d)[-_.](\d\d)|-(\d\d))(?:\D|$)`)
)

// The years that a file name can give by itself. Smaller four-digit numbers are usually serial numbers.
const firstNamedYear, lastNamedYear = 1000, 2099

// FromName finds the date in a file name: 1901, 1901-03, 1901-03-04 or 19010304.
// A name with several numbers that could be years has no date, and ambiguous is true.
func FromName(name string) (d Date, ambiguous bool) {
	var found []Date
	for _, span := range digitRuns.FindAllStringIndex(name, -1) {
		digits := name[span[0]:span[1]]
		if len(digits) != 4 && len(digits) != 8 || number(digits[:4]) > lastNamedYear {
			continue
		}
		candidate := InYear(number(digits[:4]))
		if len(digits) == 8 {
			full, ok := New(candidate.Year, number(digits[4:6]), number(digits[6:]))
			if !ok || full.Day == 0 || full.Year < firstNamedYear {
				continue
			}
			candidate = full
		} else if m := monthAndDay.FindStringSubmatch(name[span[1]:]); m != nil {
			if full, ok := New(candidate.Year, number(m[1]+m[3]), number(m[2])); ok {
				candidate = full
			}
		}
		found = append(found, candidate)
	}
	if !slices.ContainsFunc(found, func(d Date) bool { return d.Year >= firstNamedYear }) {
		return Date{}, len(found) > 1
	}
	if slices.ContainsFunc(found, func(d Date) bool { return d.Year != found[0].Year }) {
		return Date{}, true
	}
	return found[0], false
}

// InName reports whether any number in a name is the year, with or without its sign.
func InName(year int, name string) bool {
	return slices.ContainsFunc(digitRuns.FindAllString(name, -1), func(digits string) bool { return len(digits) > 2 && number(digits) == max(year, -year) })
}

// number reads digits that a pattern has matched; none is 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
