package main

import (
	"fmt"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/store"
)

// wordPart is one table of what explain prints: whole for a program, and brief for a reader.
type wordPart struct {
	key, title   string
	whole, brief store.Table
}

// wordParts returns the tables of a word's evidence that follow its entry, in order.
func wordParts(w evidence.Word) []wordPart {
	collocatesTitle := "Collocates lost and gained"
	usesTitle := "Old and new uses"
	neighboursTitle := "Neighbours (+ gained, - lost)"
	if w.OfGroups {
		collocatesTitle = "Collocates of each group"
		usesTitle = "Uses that set the groups apart"
		neighboursTitle = "Neighbours (* not among the 50 nearest in the group listed beside it)"
	}
	var causes []store.Cause
	if w.Cause != nil {
		causes = append(causes, *w.Cause)
	}
	cause := store.TableOf(causes)
	collocates := store.TableOf(w.Collocates)
	turns := evidence.TurnsTable(w.Dating.Onsets)
	judged := store.TableOf(w.Judged)
	shares := evidence.JudgedSharesTable(w.JudgedShares)
	changes := store.TableOf(w.Changes).
		Only("period_a", "period_b", "word", "rank", "score", "distance", "count_a", "count_b", "p", "q", "changed", "note", "model")
	history := historyTable(w.History)
	warnings := store.TableOf(w.Warnings)
	changesTitle := fmt.Sprintf("%s (run %s)", w.Text, w.Pair.Run)
	briefChanges := changes
	var ofItem []wordPart
	if w.Item != nil {
		const shown = 20
		changesTitle = fmt.Sprintf("The commonest forms, each by itself (run %s)", w.Pair.Run)
		briefChanges = firstRows(changes, shown).Without("period_a", "period_b")
		ofItem = []wordPart{{key: "forms", title: "Forms in the corpus", whole: store.TableOf(w.Item.Forms)}} // a reader has them in a note
	}
	briefSenses := senseLines(w.Senses)
	briefCentral := output.Marked(w.SenseSentences).Only("model", "sense", "period", "year", "text")
	if w.Entry != nil { // whose senses take the place of the run's own
		briefSenses, briefCentral = store.Table{}, store.Table{}
	}
	return append([]wordPart{
		{"cause", "Cause", cause, cause.Only("cause", "also_cause", "because")},
		{"collocates", collocatesTitle, collocates, collocates.Without("word", "period_a", "period_b", "share_a", "share_b")},
		{"uses", usesTitle, evidence.UsesTable(w.Telling),
			output.Marked(w.Telling).Only("kind", "year", "telling", "text")},
		{"onsets", "When", turns, turns.Without("word", "period_a", "period_b", "turn")},
		{"judged", "Change as people judged it", judged, judged.Without("word")},
		{"judged_senses", "Senses as people judged them", shares,
			output.MarkedIn(shares, w.JudgedShares).Only("sense", "period", "uses", "share", "low", "high", "text")},
		{"changes", changesTitle, changes, briefChanges},
		{"periods", strings.TrimSuffix("Use. "+prose.Attested(w.Attested()), ". "), history,
			history.Without("first_year", "first_title", "last_year", "last_title")},
		{"senses", "Senses", store.TableOf(w.Senses), briefSenses},
		{"sense_sentences", "Central sentences of each sense",
			store.TableOf(w.SenseSentences).Only("model", "sense", "period", "year", "char_start", "text", "char_end"), briefCentral},
		{"warnings", "Warnings", warnings, warnings},
		{"neighbours", neighboursTitle, store.TableOf(w.Neighbours), neighbourLines(w.Neighbours, w.OfGroups)},
		{"sentences", "Typical sentences",
			store.TableOf(w.Sentences).Only("period", "year", "title", "source", "text", "char_start", "char_end"),
			output.Marked(w.Sentences).Only("period", "year", "title", "text")},
	}, ofItem...)
}

// historyTable returns a word's use in each period that has counts.
func historyTable(history []evidence.InPeriod) store.Table {
	counted := slices.DeleteFunc(slices.Clone(history), func(p evidence.InPeriod) bool { return p.Count == nil })
	return store.TableOf(counted).Only("period", "count", "per_million", "documents", "first_year", "first_title", "spread", "moved_most",
		"last_year", "last_title", "first_in_period", "first_title_in_period")
}

// senseLines returns one row for each sense, with its shares in all periods.
func senseLines(all []evidence.SenseShare) store.Table {
	type line struct {
		evidence.Sense
		Status       string `db:"status,null"`
		Shares       string `db:"shares"`
		ContextWords string `db:"context_words"`
	}
	var lines []line
	for _, periods := range evidence.BySense(all) {
		var statuses, shares []string
		for _, p := range periods {
			shares = append(shares, fmt.Sprintf("%s: %.0f%%", p.Period, 100*p.Share))
			if p.Status != "" && !slices.Contains(statuses, p.Status) {
				statuses = append(statuses, p.Status)
			}
		}
		words := strings.Join(periods[0].ContextWords, " ")
		lines = append(lines, line{periods[0].Sense, strings.Join(statuses, ", "), strings.Join(shares, ", "), words})
	}
	return store.TableOf(lines)
}

// neighbourLines returns one row for each period, with a sign before each neighbour that was gained or lost.
func neighbourLines(all []evidence.Neighbour, ofGroups bool) store.Table {
	table := store.Table{Columns: []string{"period", "neighbours"}}
	for _, neighbours := range evidence.Groups(all, func(n evidence.Neighbour) string { return n.Period }) {
		var signed []string
		for _, n := range neighbours {
			sign := ""
			if n.IsGained() {
				sign += "+"
			}
			if n.IsLost() {
				sign += "-"
			}
			if ofGroups && sign != "" {
				sign = "*"
			}
			signed = append(signed, sign+n.Word)
		}
		table.Rows = append(table.Rows, []any{neighbours[0].Period, strings.Join(signed, " ")})
	}
	return table
}
