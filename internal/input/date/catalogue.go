package date

import (
	"fmt"
	"regexp"
	"strings"
)

// This file reads what cataloguers write where they do not know the day. Its patterns see text in lower case.

const (
	beforeChrist = `(?:b\.? ?c\.? ?(?:e\.?)?|v\. ?chr|av\. ?j\.?-?c|a\. ?c|до н\. ?э)`
	// hedge says that the year is about right, or which part of it is meant.
	hedge = `the|anno|circa|about|around|approx(?:imately)?|probably|between|um|vers|ca?|early|mid|late|` +
		`spring|summer|autumn|fall|winter|easter|christmas|frühjahr|frühling|sommer|herbst|printemps|été|automne|hiver|q[1-4]`
)

var (
	marksOfDoubt = regexp.MustCompile(`[\[\]()?~%©]`)
	// unknownDigits are question marks in the place of a year's last digits: 185?, 19??.
	unknownDigits = regexp.MustCompile(`^\[?(1\d|20)(?:(\d)\?|\?\??)\]?$`)
	// convertedYear is a year of another calendar with ours in brackets: 5660 [1900], 1341 (1925).
	convertedYear = regexp.MustCompile(`^(?:\pL+ \d\d?|1[0-4]\d\d|[2-7][1-9]\d\d) [\[(](1[5-9]\d\d|20\d\d)[\])]$`)
	leadingHedges = regexp.MustCompile(`^(?:(?:` + hedge + `)(?: of)?[ .,-]*)+(\d)`)
	trailingHedge = regexp.MustCompile(`(\d)[ ,-]*(?:` + hedge + `)$`)
	unknownDay    = regexp.MustCompile(`^(\d{4}(?:-\d\d)?)(?:-(?:xx|uu))+$`)

	decade   = regexp.MustCompile(`^(\d{3})(?:0'?s|0’s|0er|[-ux_])$`)
	yearSpan = regexp.MustCompile(`^(-?\d{3,4}) ?(-|–|—|/|,|;|\.\.|to|and|or|bis) ?(-?\d{1,4})$`)
	spanBC   = regexp.MustCompile(`^(\d{1,4}) ?(?:` + beforeChrist + `)? ?(?:-|–|—|/|to|and|or) ?(\d{1,4}) ?` + beforeChrist + `$`)
	// dualYear is a day of a year that began on 25 March, with the year by our reckoning after the stroke.
	dualYear  = regexp.MustCompile(`^(.*\pL.*)(1[5-7]\d\d)/(\d{1,2}|\d{4})$`)
	dateRange = regexp.MustCompile(`^(.+?)(?: - | ?[–—/] ?| to | and )(.+)$`)
	// namedRange has days or months that share what follows them: 3-5 March 1850, March-April 1850.
	namedRange = regexp.MustCompile(`^(?:(\d\d?|\pL+)\.? ?[-–—/] ?(?:\d\d?|\pL+)\.?)( .*\d{4})$`)
	// foreignMonth is a day whose month has a name that is not known: 12 марта 1905 г., 1848. március 15.
	foreignMonth = regexp.MustCompile(`^[0-3]?\d\.? (?:de )?\pL{3,}\.? (?:de )?(1[5-9]\d\d|20\d\d)(?: [гr]| года| року)?$` +
		`|^(1[5-9]\d\d|20\d\d)\. \pL{3,}\.? [0-3]?\d$`)
	onlyRoman = regexp.MustCompile(`^(?:anno )?m[mdclxvij., ]+$`)

	// shortYear ends in a year of two digits: 3/4/01, 4-mar-01, 4 march '01.
	shortYear = regexp.MustCompile(`^(\d\d?[-/.]\d\d?[-/.]|\d\d?[-. ]+\pL{3,}[-., ]+|\pL{3,}\.? \d\d?,? |\pL{3}-)'?(\d\d)$`)
	// shortYearFirst is 95 or 950304. Without a century, the first is a year of antiquity and the second no date.
	shortYearFirst = regexp.MustCompile(`^'?(\d\d)(\d{4})?$`)
)

// withoutHedges returns a date without what marks it as inferred or approximate, and without its season.
func withoutHedges(text string) string {
	if strings.Trim(text, "0123456789-") == "" {
		return text
	}
	text = unknownDigits.ReplaceAllString(text, "${1}${2}u")
	text = convertedYear.ReplaceAllString(text, "$1")
	text = strings.Trim(marksOfDoubt.ReplaceAllString(text, ""), " ,.")
	text = leadingHedges.ReplaceAllString(text, "$1")
	text = trailingHedge.ReplaceAllString(text, "$1")
	return unknownDay.ReplaceAllString(text, "$1")
}

// withCentury writes out a year of two digits. It fails with ErrNoCentury if a day has such a year and the column has no Century.
func (c *Column) withCentury(text string) (string, error) {
	inFull := func(digits string) string {
		return fmt.Sprintf("%04d", c.Century+(number(digits)-c.Century%100+100)%100)
	}
	if m := shortYear.FindStringSubmatch(text); m != nil {
		if c.Century != 0 {
			return m[1] + inFull(m[2]), nil
		}
		if _, err := new(Column).single(m[1] + "2000"); err == nil {
			return "", ErrNoCentury
		}
	}
	if m := shortYearFirst.FindStringSubmatch(text); m != nil && c.Century != 0 {
		return inFull(m[1]) + m[2], nil
	}
	return text, nil
}

// span reads a decade or two years.
func (c *Column) span(text string) (reading Reading, isSpan bool) {
	var first, last int
	if m := decade.FindStringSubmatch(text); m != nil {
		first, last = number(m[1])*10, number(m[1])*10+9
		if first%100 == 0 && strings.HasSuffix(text, "s") {
			reading.column = c
		} else {
			c.hasDecades = true
		}
	} else if m := spanBC.FindStringSubmatch(text); m != nil {
		first, last = -number(m[1]), -number(m[2])
	} else if m := yearSpan.FindStringSubmatch(text); m != nil {
		first, last = number(m[1]), lastOfSpan(m[1], m[3])
		mayBeMonth := len(m[3]) <= 2 && number(m[3]) <= 12
		if mayBeMonth && (m[2] == "-" || m[2] == "/" && last != first+1) {
			return Reading{}, false
		}
	} else {
		return Reading{}, false
	}
	reading.date = InYear(first)
	if last != first {
		reading.Until = last
	}
	return reading, first != 0 && first <= last && last <= lastYear
}

// lastOfSpan returns the year at which a span ends. One of two digits or fewer is the next that ends so, as in 1914-18 and 1899/00.
func lastOfSpan(first, last string) int {
	if len(last) > 2 || first[0] == '-' || last[0] == '-' {
		return number(last)
	}
	step := 10
	if len(last) == 2 {
		step = 100
	}
	return number(first) + (number(last)-number(first)%step+step)%step
}

// loosely reads what is left: a year that a cataloguer corrected or that is in Roman numerals, a day with two years, the first of two days,
// or the year of a day in another language.
func (c *Column) loosely(text string) (Reading, error) {
	if correctedYear.MatchString(text) || onlyRoman.MatchString(text) {
		if d := FromImprint(text); d.Known {
			return Certain(d), nil
		}
	}
	if m := dualYear.FindStringSubmatch(text); m != nil && lastOfSpan(m[2], m[3]) == number(m[2])+1 {
		if d, ok := fromWords(m[1] + fmt.Sprint(number(m[2])+1)); ok && d.Month <= 3 {
			return Certain(d), nil
		}
		return c.single(m[1] + m[2])
	}
	if m := namedRange.FindStringSubmatch(text); m != nil {
		return c.single(m[1] + m[2])
	}
	if m := foreignMonth.FindStringSubmatch(text); m != nil {
		return Certain(InYear(number(m[1] + m[2]))), nil
	}
	if m := dateRange.FindStringSubmatch(text); m != nil {
		first, errFirst := c.single(m[1])
		last, errLast := c.single(m[2])
		if errFirst == nil && errLast == nil && first.date.Month > 0 && first.date.Compare(last.date) <= 0 {
			if last.Year() > first.Year() && !first.Waits() {
				first.Until = last.Year()
			}
			return first, nil
		}
	}
	return Reading{}, ErrVague
}
