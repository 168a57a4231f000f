package evidence

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// Sentence is a sentence that holds a word, placed at its first use there.
type Sentence struct {
	Quotation
	// Typicality says how typical it is of the word's use in its period.
	Typicality float64 `db:"typicality"`
	Uses       int     `db:"uses"` // of the word in it
	DocumentID int64   `db:"doc_id"`
	Position   int     `db:"position"` // in its document, from 1
	Token      int     `db:"token"`    // the place of that use among its tokens, from 0
	// Tokens is nil where the text is only a passage of a very long sentence.
	Tokens []string `db:"tokens"`
	// Spans has the characters at which each of its first few uses starts and ends, whatever form it was written in.
	Spans [][2]int
}

// samplingStep returns n where a word's sentences are sought in one document of every n. It is 1 below 4,000 uses.
// Above, the sample keeps at least about 2,000 uses and 24 documents, which says as much and bounds the time.
func samplingStep(uses, documents int) int { return max(1, min(uses/2000, documents/24)) }

// ShownPeriods returns those periods of a word's history whose sentences stand for a pair: its two periods, or where the word
// is absent from one of them, the first and the last between that have it.
func ShownPeriods(history []InPeriod, pair store.Pair) []InPeriod {
	first := slices.IndexFunc(history, func(p InPeriod) bool { return p.Period == pair.A })
	last := slices.IndexFunc(history, func(p InPeriod) bool { return p.Period == pair.B })
	for first+1 < last && history[first].Uses() == 0 {
		first++
	}
	for first < last-1 && history[last].Uses() == 0 {
		last--
	}
	return []InPeriod{history[first], history[last]}
}

// typicalSentences returns the sentences most typical of the word's use in each period, from as many documents as possible.
func (q WordQuery) typicalSentences(ctx context.Context, db *store.DB) (sentences []Sentence, err error) {
	if item, isItem := q.Asked.Items[q.Word]; isItem {
		return q.typicalOfItem(ctx, db, item)
	}
	all, err := store.Select[InPeriod](ctx, db, `
		SELECT p.period, v.count, v.documents
		FROM periods p LEFT JOIN (FROM vocabulary WHERE run = $1 AND word = $2) v USING (period)
		WHERE p.run = $1 ORDER BY p.position`, q.Run, q.Word)
	if err != nil {
		return nil, err
	}
	periods := all
	if q.narrowed() {
		periods = ShownPeriods(all, q.Pair)
	}
	anyIsSampled := slices.ContainsFunc(periods, func(p InPeriod) bool { return p.SamplingStep() > 1 })
	if len(periods) == len(all) && !anyIsSampled {
		periods = []InPeriod{{}} // the period without a name takes them all in one pass over the text
	}
	query := `
		WITH placed AS (
			SELECT * EXCLUDE (text, tokens), ` + ifQuotable("text") + `, ` + ifQuotable("tokens") + `,
				list_position(c.tokens, $2) - 1 AS token,
				row_number() OVER (PARTITION BY period ORDER BY typicality DESC NULLS LAST, year, doc_id, position) AS place
			FROM _concordance_in($sentences, $1, $2, nullif($3, ''), $4) c
		), chosen AS (
			FROM (SELECT *, row_number() OVER (PARTITION BY doc_id ORDER BY place) AS within_document FROM placed)
			QUALIFY row_number() OVER (PARTITION BY period ORDER BY within_document, place) <= $5
		)
		SELECT * EXCLUDE (place, within_document, step)
		FROM chosen JOIN (SELECT period, position AS step FROM periods WHERE run = $1) USING (period)
		ORDER BY step, place`
	for _, p := range periods {
		search := sample.Search{Run: q.Run, Word: q.Word, Period: p.Period, Every: p.SamplingStep()}
		found, err := sample.Select[Sentence](ctx, db, q.source, search, query, q.Run, q.Word, p.Period, p.SamplingStep(), q.Sentences)
		if err != nil {
			return nil, err
		}
		sentences = append(sentences, found...)
	}
	if err := quoteLongSentences(ctx, db, q.Run, q.source, sentences); err != nil {
		return nil, err
	}
	return sentences, locate(ctx, db, q.Run, q.Word, sentences)
}

// ifQuotable returns SQL for a column of the macro concordance, which is NULL where the sentence is too long to be shown whole.
func ifQuotable(column string) string {
	return fmt.Sprintf("if(length(text) <= %d, %s, NULL) AS %[2]s", uses.LongestSentence, column)
}

// quoteLongSentences gives each sentence whose text ifQuotable left out the passage around its use.
func quoteLongSentences(ctx context.Context, db *store.DB, run string, from sample.Source, sentences []Sentence) error {
	var long []*Sentence
	var places []sample.Place
	for i, s := range sentences {
		if s.Text == "" {
			long = append(long, &sentences[i])
			places = append(places, sample.Place{Document: s.DocumentID, Position: s.Position, Token: s.Token})
		}
	}
	quotations, err := sample.Quote(ctx, db, run, from, places)
	for i, quotation := range quotations {
		long[i].Passage = quotation.Passage
	}
	return err
}

// locate finds a word in the text of each sentence. A passage of a very long one keeps the one place that it has.
func locate(ctx context.Context, db *store.DB, run, word string, sentences []Sentence) error {
	const mostSpans = 20
	stored, err := db.Params(ctx, run)
	if err != nil {
		return err
	}
	tokeniser := tokenise.New(stored.Normalisation)
	for i := range sentences {
		s := &sentences[i]
		if s.Tokens == nil {
			start, end := s.Span()
			s.Spans = [][2]int{{start, end}}
			continue
		}
		locator := tokeniser.Locator(s.Text, s.Tokens)
		for place, token := range s.Tokens {
			if token == word && len(s.Spans) < mostSpans {
				start, end := locator.Span(place)
				s.Spans = append(s.Spans, [2]int{start, end})
			}
		}
		if len(s.Spans) > 0 && s.Spans[0][1] > 0 {
			s.CharStart = new(s.Spans[0][0])
			s.CharEnd = new(s.Spans[0][1])
		}
	}
	return nil
}
