package period

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lexshift/internal/input/date"
)

// Spec says how to slice a corpus, in the words of the flags. At most one of Split, Periods and Every is set.
type Spec struct {
	Split   string `json:"split,omitempty"`   // 1900, 2020-03, or several: 1850,1900
	Periods string `json:"periods,omitempty"` // 1790..1899,1900..2021
	Every   string `json:"every,omitempty"`   // 20, or 6m for months
	By      string `json:"by,omitempty"`      // a field of the documents
}

// span is the months [from, to), counted from January of year 0.
type span struct{ from, to int }

// timeline is a parsed Spec.
type timeline struct {
	flag   string // with its value, for messages; "" if the Spec names no dates
	cuts   []int
	spans  []span
	step   int
	months bool // whether any boundary falls inside a year
}

// Validate checks what can be checked without a corpus.
func (s Spec) Validate() error {
	_, err := s.parse()
	return err
}

// Step reads a value of Every as a number of years, or where ofMonths is true, of months.
func Step(every string) (length int, ofMonths bool, err error) {
	t, err := Spec{Every: every}.parse()
	if t.months {
		return t.step, true, err
	}
	return t.step / 12, false, err
}

func (s Spec) parse() (t timeline, err error) {
	given := 0
	for _, option := range []struct {
		flag, value string
		parse       func(string) error
	}{{"--split", s.Split, t.parseSplit}, {"--periods", s.Periods, t.parsePeriods}, {"--every", s.Every, t.parseEvery}} {
		if option.value == "" {
			continue
		}
		if given++; given > 1 {
			return t, errors.New("give only one of --split, --periods and --every")
		}
		t.flag = option.flag + " " + option.value
		if err := option.parse(option.value); err != nil {
			return t, fmt.Errorf("%s: %w", t.flag, err)
		}
	}
	return t, nil
}

func (t *timeline) parseSplit(value string) error {
	for part := range strings.SplitSeq(value, ",") {
		moment, ok := t.parseMoment(part)
		if !ok {
			return errors.New("give the first year of the later period, as in 1900, or its first month, as in 2020-03")
		}
		t.cuts = append(t.cuts, moment.from)
	}
	slices.Sort(t.cuts)
	t.cuts = slices.Compact(t.cuts)
	return nil
}

func (t *timeline) parsePeriods(value string) error {
	for part := range strings.SplitSeq(value, ",") {
		firstText, lastText, isRange := strings.Cut(dashedYears.ReplaceAllString(part, "$1..$2"), "..")
		if !isRange {
			lastText = firstText
		}
		first, firstOK := t.parseMoment(firstText)
		last, lastOK := t.parseMoment(lastText)
		switch {
		case !firstOK || !lastOK:
			return fmt.Errorf("cannot read %q; write ranges as 1790..1899,1900..2021 or 2020-01..2020-06,2020-07..2020-12", part)
		case last.to <= first.from:
			return fmt.Errorf("%s ends before it begins; write the earlier date first", part)
		}
		t.spans = append(t.spans, span{first.from, last.to})
	}
	slices.SortFunc(t.spans, func(a, b span) int { return a.from - b.from })
	for i, next := range t.spans[1:] {
		if next.from < t.spans[i].to {
			return fmt.Errorf("%s and %s overlap; both ends of a range belong to it", t.name(t.spans[i]), t.name(next))
		}
	}
	if len(t.spans) < 2 {
		return errors.New("a comparison needs two periods or more, separated by commas")
	}
	return nil
}

var (
	momentPattern = regexp.MustCompile(`^\s*(-?\d{1,4})(?:-(0[1-9]|1[0-2]))?\s*$`)
	dashedYears   = regexp.MustCompile(`^\s*(\d{3,4})\s*[-–—]\s*(\d{3,4})\s*$`) // a range as people type it
	everyPattern  = regexp.MustCompile(`(?i)^\s*([1-9]\d{0,3})\s*(?:y|years?|(m|months?))?\s*$`)
)

func (t *timeline) parseEvery(value string) error {
	match := everyPattern.FindStringSubmatch(value)
	if match == nil {
		return errors.New("give a whole number of years, as in 20, or of months, as in 6m")
	}
	t.step, _ = strconv.Atoi(match[1])
	if t.months = match[2] != ""; !t.months {
		t.step *= 12
	}
	return nil
}

// parseMoment reads a year or a month as the span that it covers.
func (t *timeline) parseMoment(text string) (span, bool) {
	match := momentPattern.FindStringSubmatch(text)
	if match == nil {
		return span{}, false
	}
	year, _ := strconv.Atoi(match[1])
	if match[2] == "" {
		return span{12 * year, 12*year + 12}, true
	}
	month, _ := strconv.Atoi(match[2])
	t.months = true
	return span{12*year + month - 1, 12*year + month}, true
}

// Months returns the first month of a period named as 1990, 1990..1999 or 2020-01..2020-06, and the month after its last.
// Months are numbered without a break, so that AD 1 follows 1 BC. Any other name is no span.
func Months(name string) (from, to int, isSpan bool) {
	start, end, isRange := strings.Cut(name, "..")
	if !isRange {
		end = start
	}
	var t timeline
	first, hasFirst := t.parseMoment(start)
	last, hasLast := t.parseMoment(end)
	from, to = first.from, last.to
	if first.from < 0 {
		from += 12
	}
	if last.from < 0 {
		to += 12
	}
	return from, to, hasFirst && hasLast
}

// Covered returns the name of a span of time cut to the dates of its first and last text, as 1946..1959 for 1940..1959.
// Any other name stays as it is, and so does an end whose date is not known.
func Covered(name string, first, last date.Date) string {
	var t timeline
	start, end, isRange := strings.Cut(name, "..")
	opening, hasStart := t.parseMoment(start)
	closing, hasEnd := t.parseMoment(end)
	if !isRange || !hasStart || !hasEnd {
		return name
	}
	s := span{opening.from, closing.to}
	if first.Known {
		s.from = max(s.from, 12*first.Year+max(first.Month, 1)-1)
	}
	if last.Known {
		s.to = min(s.to, 12*last.Year+cmp.Or(last.Month, 12))
	}
	if s.to <= s.from {
		return name
	}
	return t.name(s)
}

// name writes a span as --periods reads it.
func (t *timeline) name(s span) string {
	first, last := t.moment(s.from), t.moment(s.to-1)
	if first == last {
		return first
	}
	return first + ".." + last
}

func (t *timeline) moment(month int) string {
	start := floorTo(month, 12)
	if t.months {
		return fmt.Sprintf("%d-%02d", start/12, month-start+1)
	}
	return strconv.Itoa(start / 12)
}

// floorTo rounds down to a multiple of step, for negative numbers too.
func floorTo(n, step int) int { return n - (n%step+step)%step }
