package articles

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
)

const (
	yearPattern = `[12]\d{3}`
	// dayPattern is a day in the usual spellings, with its month in any language.
	dayPattern = `\d\d?(?:\.|er|st|nd|rd|th)?[ -](?:de )?\pL{3,}\.?,?[ -](?:de )?` + yearPattern +
		`|\pL{3,}\.? \d\d?(?:st|nd|rd|th)?,? ` + yearPattern +
		`|` + yearPattern + `(?:[-/.]\d\d?[-/.]\d\d?| ?[年년] ?\d\d? ?[月월] ?\d\d?| \pL{3} \d\d?)` +
		`|\d\d?[-/.] ?\d\d?[-/.] ?` + yearPattern
)

var (
	anyDay  = regexp.MustCompile(`(?:` + dayPattern + `)\b`)
	anyYear = regexp.MustCompile(`\b(?:1\d|20)\d\d\b`)
	// dateLine has a day at its start or after what ends a source's name, with at most a weekday before it. Or it has only a month and a year.
	dateLine  = regexp.MustCompile(`(?:^|[,|–—-] | vom )(?:\pL+,? )?(?:` + dayPattern + `)\b`)
	monthLine = regexp.MustCompile(`^\pL{3,},? ` + yearPattern + `$`)
	// smallWords are four in a row without a capital, which a line of wrapped prose has and a date line has not.
	smallWords = regexp.MustCompile(`(?:(?:^| )\p{Ll}+){4}`)

	eastAsianUnit = regexp.MustCompile(` ?[年년月월] ?`)
)

func parses(text string) bool {
	_, err := new(date.Column).Parse(text)
	return err == nil || errors.Is(err, date.ErrNoCentury)
}

// dateIn returns the part of a value that is a date, or "". Of a day whose month is in an unknown language it returns the year.
func dateIn(value string) string {
	if len(value) >= len("1901") && strings.ContainsAny(value, "0123456789") && parses(value) {
		return value
	}
	day := anyDay.FindString(value)
	if written := eastAsianUnit.ReplaceAllString(day, "-"); day != "" && parses(written) {
		return written
	}
	if day != "" {
		return anyYear.FindString(day)
	}
	if years := slices.Compact(anyYear.FindAllString(value, 3)); len(years) == 1 {
		return years[0]
	}
	return ""
}

// isDateLine reports whether a line without a label says when a text came out, as "Monday, 3 May 1999, Late Edition" does.
func isDateLine(text string) bool {
	const mostBytes = 120
	if len(text) > mostBytes || !hasYear(text) {
		return false
	}
	if monthLine.MatchString(text) && parses(text) {
		return true
	}
	if !dateLine.MatchString(text) || isProse(text) {
		return false
	}
	withoutDay := anyDay.ReplaceAllString(text, ",")
	return !smallWords.MatchString(withoutDay)
}

// hasYear is a quick test for four digits in a row.
func hasYear(text string) bool {
	run := 0
	for i := 0; i < len(text) && run < 4; i++ {
		if run++; text[i] < '0' || text[i] > '9' {
			run = 0
		}
	}
	return run == 4
}

// isDate reports whether a field holds a date that belongs to a text: under any label if it is a whole day, and else under a label for dates.
func isDate(label, value string) bool {
	const mostBytes = 80
	if len(value) > mostBytes || !strings.ContainsAny(value, "0123456789") {
		return false
	}
	if metadata.KindOf(label) != "" || speaksOfDate(label) || slices.Contains(dateTags, label) {
		return dateIn(value) != ""
	}
	return isDateLine(value) && !otherDay.MatchString(label)
}

// nameDates leaves the bare date in each field that is known to hold one. If none of these is the text's own, it adds the field "date"
// from a tag or a label that speaks of a date. In an export of many texts the source or the only field with a day will do,
// which above a single text is as likely the day of its transcription. Choosing among the dates is left to package metadata.
func (t *Text) nameDates() {
	hasOwn := false
	for i, f := range t.Fields {
		if roles[f.Label] != unknownRole || metadata.KindOf(f.Label) == "" {
			continue
		}
		if found := dateIn(f.Value); found != "" {
			t.Fields[i].Value, hasOwn = found, hasOwn || isOwnDate(f.Label)
		}
	}
	if hasOwn || t.value("date") != "" {
		return
	}
	var candidates, days []string
	if year := t.value("py"); year != "" { // Web of Science gives the day without its year
		candidates = append(candidates, anyDay.FindString(t.value("pd")+" "+year))
		if t.value("ty") != "" { // DA is the whole date in RIS, but the day of the export in Web of Science
			candidates = append(candidates, anyDay.FindString(t.value("da")))
		}
	}
	for _, tag := range dateTags {
		candidates = append(candidates, t.value(tag))
	}
	for _, f := range t.Fields {
		switch {
		case speaksOfDate(f.Label), f.Label == "publication info":
			candidates = append(candidates, f.Value)
		case roles[f.Label] == source:
			days = append(days, anyDay.FindString(f.Value))
		case roles[f.Label] == unknownRole && metadata.KindOf(f.Label) == "" && isDate(f.Label, f.Value):
			days = append(days, f.Value)
		}
	}
	if days = slices.DeleteFunc(days, func(day string) bool { return day == "" }); len(days) == 1 && t.OneOfMany {
		candidates = append(candidates, days[0])
	}
	for _, candidate := range candidates {
		if found := dateIn(candidate); found != "" {
			t.add("date", found)
			return
		}
	}
}
