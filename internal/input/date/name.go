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
	// catalogueMark ends before a number that counts books, pages or images. The shortest ones are also codes of languages,
	// and so count only right before the number.
	catalogueMark = regexp.MustCompile(`(?i)(?:^|\PL)(?:(?:pg|no|nr|n°|id|ms|mss|p)\.?|(?:num|page|seq|img|scan|item|ebook|etext)[-_ .]?)$|#$`)
	// otherEra follows a year that is counted from the Hijra.
	otherEra = regexp.MustCompile(`^[-_ ]?(?:AH|هـ?)(?:\PL|$)`)
	// serialName is a name that says only which document it is.
	serialName = regexp.MustCompile(`(?i)^(?:doc|document|file)[-_ .]?(\d{4})$`)
	// A code mixes digits and letters on both sides of a number: btv1b10020314k, 9f1453c2.
	codeBefore, codeAfter = regexp.MustCompile(`\d[a-zA-Z]$`), regexp.MustCompile(`^[a-zA-Z]`)
)

// The years that a file name can give by itself. Smaller four-digit numbers are usually serial numbers.
const firstNamedYear, lastNamedYear = 1000, 2099

// FromName finds the date in a file name: 1901, 1901-03, 1901-03-04 or 19010304.
// A name with several numbers that could be years has no date, and ambiguous is true, unless only one of them has a day.
// A catalogue number, as in pg1661, page_1234 or doc_1661, is none, and neither is a number inside a code or a year such as 1250AH.
func FromName(name string) (d Date, ambiguous bool) {
	if HasSerialNumber(name) {
		return Date{}, false
	}
	var found []Date
	for _, span := range digitRuns.FindAllStringIndex(name, -1) {
		digits := name[span[0]:span[1]]
		if len(digits) != 4 && len(digits) != 8 || number(digits[:4]) > lastNamedYear || catalogueMark.MatchString(name[:span[0]]) {
			continue
		}
		if codeBefore.MatchString(name[:span[0]]) && codeAfter.MatchString(name[span[1]:]) || otherEra.MatchString(name[span[1]:]) {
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
	if withDay := slices.DeleteFunc(slices.Clone(found), func(d Date) bool { return d.Day == 0 || d.Year < firstNamedYear }); len(withDay) == 1 {
		return withDay[0], false
	}
	if slices.ContainsFunc(found, func(d Date) bool { return d.Year != found[0].Year }) {
		return Date{}, true
	}
	return found[0], false
}

// dayFolders are a folder for the year, one for the month and one for the day.
var dayFolders = regexp.MustCompile(`(?:^|[/\\])(1\d{3}|20\d\d)[/\\](\d\d)[/\\](\d\d)[/\\]`)

// FromFolders finds the day in a path such as 1861/04/13/page.txt. A day in a single folder's name is as likely that of a download.
func FromFolders(path string) Date {
	if m := dayFolders.FindStringSubmatch(path); m != nil {
		if d, ok := New(number(m[1]), number(m[2]), number(m[3])); ok {
			return d
		}
	}
	return Date{}
}

// HasSerialNumber reports whether a name is like doc_1661: a word for a document, and a number that would otherwise be its year.
func HasSerialNumber(name string) bool {
	match := serialName.FindStringSubmatch(name)
	return match != nil && firstNamedYear <= number(match[1]) && number(match[1]) <= lastNamedYear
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
