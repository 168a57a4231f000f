package evidence

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/store"
)

// sentenceColumns are those of a sentence with its source. tokens lets a page find the word however it was written,
// and is NULL where the text is only a passage of a very long sentence.
var sentenceColumns = strings.Fields("period year title text typicality source position meta tokens doc_id char_start char_end")

// SamplingStep returns n where a word's typical sentences in a period are sought in one document of every n. It is 1 below
// 4,000 uses. Above, the sample keeps at least about 2,000 uses and 24 documents, which says as much and bounds the time.
func SamplingStep(uses, documents int) int { return max(1, min(uses/2000, documents/24)) }

// ShownPeriods returns those rows of a word's History whose sentences stand for a pair: its two periods, or where the word
// is absent from one of them, the first and the last between that have it.
func ShownPeriods(history []Row, pair store.Pair) []Row {
	place := func(name string) int {
		return slices.IndexFunc(history, func(r Row) bool { return r["period"] == name })
	}
	first, last := place(pair.A), place(pair.B)
	for first+1 < last && history[first].Number("count") == 0 {
		first++
	}
	for first < last-1 && history[last].Number("count") == 0 {
		last--
	}
	return []Row{history[first], history[last]}
}

// typicalSentences returns the sentences most typical of the word's use in each period, from as many documents as possible.
func typicalSentences(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	counts, err := db.Query(ctx, `
		SELECT p.period, coalesce(v.count, 0) AS count, v.documents
		FROM periods p LEFT JOIN (FROM vocabulary WHERE run = $1 AND word = $2) v USING (period) WHERE p.run = $1 ORDER BY p.position`, q.Run, q.Word)
	if err != nil {
		return counts, err
	}
	periods := Rows(counts)
	if q.narrowed() {
		periods = ShownPeriods(periods, q.Pair)
	}
	step := func(r Row) int { return SamplingStep(r.Int("count"), r.Int("documents")) }
	if len(periods) == len(counts.Rows) && !slices.ContainsFunc(periods, func(r Row) bool { return step(r) > 1 }) {
		periods = []Row{{}} // a NULL period takes them all in one pass over the text
	}
	var rows []Row
	for _, r := range periods {
		table, err := db.Query(ctx, `
			WITH placed AS (
				SELECT * EXCLUDE (text, tokens), `+ifQuotable("text")+`, `+ifQuotable("tokens")+`, list_position(c.tokens, $2) - 1 AS token,
					row_number() OVER (PARTITION BY period ORDER BY typicality DESC NULLS LAST, year, doc_id, position) AS place
				FROM concordance($1, $2, period := $3, every := $4) c
			), chosen AS (
				FROM (SELECT *, row_number() OVER (PARTITION BY doc_id ORDER BY place) AS within_document FROM placed)
				QUALIFY row_number() OVER (PARTITION BY period ORDER BY within_document, place) <= $5
			)
			FROM chosen JOIN (SELECT period, position AS step FROM periods WHERE run = $1) USING (period)
			ORDER BY step, place`, q.Run, q.Word, r["period"], step(r), q.Sentences)
		if err != nil {
			return table, err
		}
		rows = append(rows, Rows(table)...)
	}
	if err := quoteLongSentences(ctx, db, q.Run, rows); err != nil {
		return store.Table{}, err
	}
	spans, err := Locate(ctx, db, q.Run, q.Word, rows)
	for i, places := range spans {
		if len(places) > 0 && places[0][1] > 0 {
			rows[i]["char_start"], rows[i]["char_end"] = places[0][0], places[0][1]
		}
	}
	return NewTable(rows, sentenceColumns...), err
}

// ifQuotable returns SQL for a column of the macro concordance, which is NULL where the sentence is too long to be shown whole.
func ifQuotable(column string) string {
	return fmt.Sprintf("if(length(text) <= %d, %s, NULL) AS %[2]s", uses.LongestSentence, column)
}

// quoteLongSentences gives each row whose text ifQuotable left out the passage around one use, and the word's place in that.
// The columns doc_id, position and token say which use.
func quoteLongSentences(ctx context.Context, db *store.DB, run string, rows []Row) error {
	var long []Row
	var places []store.Place
	for _, r := range rows {
		if r["text"] == nil {
			long = append(long, r)
			places = append(places, store.Place{Document: int64(r.Int("doc_id")), Position: r.Int("position"), Token: r.Int("token")})
		}
	}
	quotations, err := db.Quote(ctx, run, places)
	for i, quotation := range quotations {
		long[i]["text"] = quotation.Text
		if quotation.End > 0 {
			long[i]["char_start"], long[i]["char_end"] = quotation.Start, quotation.End
		}
	}
	return err
}

// Locate returns, for each row of a concordance, the characters at which its first uses of the word start and end, whatever
// form they were written in. A passage of a very long sentence has no tokens, and keeps the one place that its row gives.
func Locate(ctx context.Context, db *store.DB, run, word string, rows []Row) ([][][2]int, error) {
	const most = 20
	rules, err := db.Normalisation(ctx, run)
	if err != nil {
		return nil, err
	}
	tokeniser, spans := tokenise.New(rules), make([][][2]int, len(rows))
	for row, r := range rows {
		if r["tokens"] == nil {
			spans[row] = [][2]int{{r.Int("char_start"), r.Int("char_end")}}
			continue
		}
		var tokens []string
		for _, token := range r["tokens"].([]any) {
			tokens = append(tokens, token.(string))
		}
		locator := tokeniser.Locator(r.Text("text"), tokens)
		for i, token := range tokens {
			if token == word && len(spans[row]) < most {
				start, end := locator.Span(i)
				spans[row] = append(spans[row], [2]int{start, end})
			}
		}
	}
	return spans, nil
}
