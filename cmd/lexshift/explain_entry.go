package main

import (
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/store"
)

// entryParts returns the tables of a word's entry, which are empty if it has none. A reader is not shown the curve, nor the doubtful uses.
func entryParts(w evidence.Word) []wordPart {
	e := w.Entry
	if e == nil {
		e = new(evidence.Entry)
	}
	citations := e.Citations()
	sure := slices.DeleteFunc(slices.Clone(citations), func(r entries.Row) bool { return r.Role == evidence.DoubtfulRole })
	cited := output.Marked(sure).Only("sense", "role", "year", "judged", "text")
	if e.Judged == 0 {
		cited = cited.Without("judged")
	}
	return []wordPart{
		{"entry", "Senses, with their shares in " + w.Pair.A + " and in " + w.Pair.B, store.TableOf(e.Senses), entryLines(e, w.OfGroups)},
		{"entry_uses", "First and typical uses of each sense", store.TableOf(citations), cited},
		{key: "entry_curve", whole: store.TableOf(e.Curve)},
	}
}

// entryLines returns a short row for each sense.
func entryLines(e *evidence.Entry, ofGroups bool) store.Table {
	const mostCollocates = 4
	type line struct {
		Sense      string `db:"sense"`
		NamedBy    string `db:"named_by"`
		Before     string `db:"share_a"`
		After      string `db:"share_b"`
		Trend      string `db:"trend,null"`
		Attested   string `db:"attested,null"`
		Collocates string `db:"collocates,null"`
	}
	var lines []line
	for _, s := range e.Senses {
		collocates := strings.Join(s.Collocates[:min(mostCollocates, len(s.Collocates))], ", ")
		lines = append(lines, line{
			plots.SenseTitle(s.Summary), s.NamedBy, prose.Percent(s.ShareA), prose.Percent(s.ShareB), s.Trend, prose.FirstUse(s.Summary), collocates,
		})
	}
	if ofGroups {
		return store.TableOf(lines).Without("trend")
	}
	return store.TableOf(lines)
}
