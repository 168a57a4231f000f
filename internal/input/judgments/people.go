package judgments

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/sheet"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// answerName matches the name of a column of answers. Its groups are what may name who gave them: the first three surely do,
// as in "Ana's sense", "sense (Ana)" and "sense 2", and the last two perhaps, as in "Ana sense" and "sense_ana".
var answerName = regexp.MustCompile(`^(?:(?P<owner>.+)['’]s +|(?P<before>.+?)[ _:-]+)?(?:senses?|meaning|labels?|judge?ments?|grade|rating)(?:[ _:-]*\((?P<bracket>.*)\)|[ _:-]*(?P<number>\d+)|[ _:-]+(?P<after>.*))?$`)

// answerColumn is a column of senses or grades, with the person whom its name gives, if any.
type answerColumn struct {
	at     int
	person string
	beside string // other words in its name, which may be a person's
}

// answerColumns returns the columns that hold answers, and names those that only look so. A plain "sense" is the answer, and beside
// it only columns that surely name a person count. Without one, several columns are as many people, and a single one is nobody's.
func (t table) answerColumns(report progress.Reporter) (columns []answerColumn) {
	describing := regexp.MustCompile(`\b(definition|description|gloss|period|comment|notes?|date|time|confidence|certainty)\b`)
	var others []string
	for at, name := range t.header {
		match := answerName.FindStringSubmatch(name)
		if match == nil || name == modelSense || name == judgedSense {
			continue
		}
		isDescription := describing.MatchString(strings.ReplaceAll(name, "_", " "))
		isFilled := slices.ContainsFunc(t.rows, func(row sheet.Row) bool { return row.Cell(at) != "" })
		if isDescription || !isFilled {
			continue
		}
		group := func(name string) string { return match[answerName.SubexpIndex(name)] }
		columns = append(columns, answerColumn{at, plain(cmp.Or(group("owner"), group("bracket"), group("number"))), plain(group("before") + " " + group("after"))})
	}
	main := slices.IndexFunc(columns, func(c answerColumn) bool { return t.header[c.at] == "sense" })
	if main < 0 {
		main = slices.IndexFunc(columns, func(c answerColumn) bool { return c.person+c.beside == "" })
	}
	for i := len(columns) - 1; i >= 0; i-- {
		if c := &columns[i]; c.person == "" && main >= 0 && i != main {
			others = append(others, t.header[c.at])
			columns = slices.Delete(columns, i, i+1)
		} else if main < 0 && len(columns) > 1 {
			c.person = cmp.Or(c.person, c.beside)
		}
	}
	say.IfAny(report, `Passed over %s: %s. A further person's answers need a name such as "sense (Ana)".`, "column", others)
	return columns
}

// people returns who judged each row, or "". One name in the column annotator stands for all rows, unless a name is given in its
// place. Of several, each stands for the rows down to the next.
func (t table) people(given string) []string {
	column, people := t.header.Find(annotatorNames...), make([]string, len(t.rows))
	names, last := map[string]bool{}, ""
	for i, row := range t.rows {
		if name := plain(row.Cell(column)); name != "" {
			names[name], last = true, name
		}
		people[i] = cmp.Or(last, given)
	}
	if len(names) < 2 {
		return slices.Repeat([]string{cmp.Or(given, last)}, len(t.rows))
	}
	return people
}
