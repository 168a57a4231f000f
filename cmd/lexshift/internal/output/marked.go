package output

import (
	"strings"

	"lexshift/store"
)

// Marked returns records as a table in which each text is cut to about a line around its word, which stands between asterisks.
func Marked[T interface{ Quoted() store.Passage }](records []T) store.Table {
	return MarkedIn(store.TableOf(records), records)
}

// MarkedIn is Marked for records that have a table already. It returns a copy of that.
func MarkedIn[T interface{ Quoted() store.Passage }](table store.Table, records []T) store.Table {
	table = table.Only(table.Columns...)
	for i, record := range records {
		table.Set(i, "text", markedLine(record.Quoted()))
	}
	return table
}

func markedLine(passage store.Passage) string {
	const reach = 12 // words on each side
	left, word, right := passage.InContext(len(passage.Text))
	wordsAfter := reach + 1
	if word == "" { // its place is not known
		wordsAfter = 10 * reach
	} else {
		word = "*" + word + "*"
	}
	before := strings.Split(left, " ")
	if len(before) > reach+2 {
		before = append([]string{"…"}, before[len(before)-reach-1:]...)
	}
	after := strings.Split(right, " ")
	if len(after) > wordsAfter+1 {
		after = append(after[:wordsAfter], "…")
	}
	line := strings.Join(before, " ") + word + strings.Join(after, " ")
	return strings.Join(strings.Fields(line), " ")
}
