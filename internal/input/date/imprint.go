package date

import (
	"regexp"
	"strings"
)

var (
	correctedYear = regexp.MustCompile(`(?i)\b(?:i\. ?e\.|recte|vielmehr),? ?(1\d{3}|20\d\d)\b`)
	anyYear       = regexp.MustCompile(`(?:^|\D)(1\d{3}|20\d\d)(?:\D|$)`)
	romanYear     = regexp.MustCompile(`(?i)\bM[., ]*(?:[CD][., ]*)+(?:[LXVIJ][., ]*)*(?:\W|$)`)
)

// FromImprint finds the year in a title page's words, as catalogues copy them. It takes the cataloguer's correction,
// as in 1648 [i.e. 1649], else the first year in digits, else one in Roman numerals, as in M.D.LXVI.
func FromImprint(text string) Date {
	for _, pattern := range []*regexp.Regexp{correctedYear, anyYear} {
		if m := pattern.FindStringSubmatch(text); m != nil {
			return InYear(number(m[1]))
		}
	}
	year, last := 0, 1000
	for _, letter := range strings.ToUpper(romanYear.FindString(text)) {
		if value := map[rune]int{'M': 1000, 'D': 500, 'C': 100, 'L': 50, 'X': 10, 'V': 5, 'I': 1, 'J': 1}[letter]; value > last {
			year, last = year+value-2*last, value
		} else if value > 0 {
			year, last = year+value, value
		}
	}
	if year == 0 || year > lastYear {
		return Date{}
	}
	return InYear(year)
}
