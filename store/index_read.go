package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// IndexedWord is a word of a corpus, with its counts from the index.
type IndexedWord struct {
	Word            string
	Uses, Documents int64
	ids             []int64 // in index_words
}

// DocumentCount is the uses of some words in a document.
type DocumentCount struct{ ID, Uses int64 }

// WordAmong returns the condition that the column word is one of some words.
func WordAmong(words []string) string {
	if len(words) == 0 {
		return "false"
	}
	literals := make([]string, len(words))
	for i, word := range words {
		literals[i] = Literal(strings.ReplaceAll(word, "\x00", "\ufffd")) // which no token has, and which would end the query
	}
	return "word IN (" + strings.Join(literals, ", ") + ")"
}

// IndexedWords returns the words of a corpus that meet a condition in SQL on the column word, in the order of their bytes.
func (db *DB) IndexedWords(ctx context.Context, corpus, condition string, args ...any) (words []IndexedWord, err error) {
	var ids []int64
	var id int64
	var word string
	places := map[int64]int{}
	err = db.Each(ctx, "SELECT word, word_id FROM index_words WHERE "+condition+" ORDER BY word", args, []any{&word, &id}, func() error {
		if len(words) == 0 || words[len(words)-1].Word != word {
			words = append(words, IndexedWord{Word: word})
		}
		ids = append(ids, id)
		places[id] = len(words) - 1
		return nil
	})
	if err != nil || ids == nil {
		return nil, err
	}
	var uses, documents int64
	query := "SELECT word_id, sum(count)::BIGINT, count(*) " + countsOf(corpus, ids) + " GROUP BY word_id"
	err = db.Each(ctx, query, nil, []any{&id, &uses, &documents}, func() error {
		w := &words[places[id]]
		w.Uses += uses
		w.Documents += documents
		w.ids = append(w.ids, id)
		return nil
	})
	return slices.DeleteFunc(words, func(w IndexedWord) bool { return w.Uses == 0 }), err
}

// DocumentsWith returns the documents of a corpus that have any of some of its words, with the uses of them all, by id.
func (db *DB) DocumentsWith(ctx context.Context, corpus string, words []IndexedWord) (documents []DocumentCount, err error) {
	var d DocumentCount
	query := "SELECT doc_id, sum(count)::BIGINT " + CountsOf(corpus, words) + " GROUP BY doc_id ORDER BY doc_id"
	err = db.Each(ctx, query, nil, []any{&d.ID, &d.Uses}, func() error {
		documents = append(documents, d)
		return nil
	})
	return documents, err
}

// CountsOf returns SQL for the rows of index_counts that some words have in a corpus. It begins with FROM, and ends in a condition.
func CountsOf(corpus string, words []IndexedWord) string {
	var ids []int64
	for _, w := range words {
		ids = append(ids, w.ids...)
	}
	return countsOf(corpus, ids)
}

// countsOf is CountsOf for the numbers that the words have in the index.
func countsOf(corpus string, wordIDs []int64) string {
	return fmt.Sprintf("FROM index_counts WHERE %s AND doc_id NOT IN (SELECT doc_id FROM documents WHERE corpus <> %s)",
		numberAmong("word_id", wordIDs), Literal(corpus))
}

// numberAmong returns the condition that a sorted column has one of some values. DuckDB passes over whatever part of the table
// has none of a list that is written out, but takes too long to plan with a long one.
func numberAmong(column string, values []int64) string {
	const mostWrittenOut = 1000
	if len(values) == 0 {
		return "false"
	}
	if len(values) <= mostWrittenOut {
		return fmt.Sprintf("%s IN (%s)", column, strings.Trim(jsonText(values), "[]"))
	}
	return fmt.Sprintf("%[1]s BETWEEN %[2]d AND %[3]d AND %[1]s IN (SELECT %[4]s)", column, slices.Min(values), slices.Max(values), Unnested(values))
}

// Unnested returns SQL for a column with some numbers. They are written out, since the driver binds a long list a value at a time.
func Unnested(numbers []int64) string {
	return "unnest('" + jsonText(append([]int64{}, numbers...)) + "'::BIGINT[])"
}

// Sentence is a row of sentences. Its tokens are joined by spaces.
type Sentence struct {
	Document     int64
	Position     int
	Tokens, Text string
}

// EachSentenceOf calls visit for those sentences of some documents that meet a condition in SQL, in the order of the documents' ids.
// It reads little of any other document. Text stays empty unless withText is set. No query may run during visit.
func (db *DB) EachSentenceOf(ctx context.Context, documents []int64, condition string, withText bool, visit func(Sentence) error) error {
	const pageDocuments = 1000
	text := "''"
	if withText {
		text = "text"
	}
	var s Sentence
	for page := range slices.Chunk(slices.Sorted(slices.Values(documents)), pageDocuments) {
		query := fmt.Sprintf("SELECT doc_id, position, tokens, %s FROM %s WHERE %s ORDER BY doc_id, position",
			text, SentencesAmong(page, false), condition)
		if err := db.Each(ctx, query, nil, []any{&s.Document, &s.Position, &s.Tokens, &s.Text}, func() error { return visit(s) }); err != nil {
			return err
		}
	}
	return nil
}

// SentencesAmong returns SQL for the sentences of some documents, which withRetired may be any that a run rests on.
// A further condition or a join reads nothing of other documents.
func SentencesAmong(documents []int64, withRetired bool) string {
	return columnsAmong("unnest([doc_id]) AS doc_id, position, unnest([tokens]) AS tokens, text", documents, withRetired)
}

// columnsAmong is SentencesAmong for some columns. DuckDB checks DocumentAmong first only where that is the one condition
// right above a table, and else unpacks every sentence in its range. So each table gets the condition for itself, and
// a column that later conditions use goes through unnest, past which DuckDB moves none.
func columnsAmong(columns string, documents []int64, withRetired bool) string {
	among := DocumentAmong(documents)
	query := "SELECT " + columns + " FROM sentences WHERE " + among
	if withRetired {
		query += " UNION ALL SELECT " + columns + " FROM retired_sentences WHERE " + among
	}
	return "(" + query + ")"
}

// DocumentAmong returns the condition that doc_id is one of some ids, in a form that DuckDB checks while it scans a table.
// It then reads and unpacks the other columns only for the rows that pass, which it does not under IN or a join.
func DocumentAmong(ids []int64) string {
	if len(ids) == 0 {
		return "false"
	}
	first, last := slices.Min(ids), slices.Max(ids)
	bits := []byte(strings.Repeat("0", int(last-first+1)))
	for _, id := range ids {
		bits[id-first] = '1'
	}
	// The range is asked again within the look-up, since DuckDB may check the conditions in any order.
	return fmt.Sprintf("doc_id BETWEEN %[1]d AND %[2]d AND get_bit('%[3]s'::BIT, (least(greatest(doc_id, %[1]d), %[2]d) - %[1]d)::INTEGER) = 1",
		first, last, bits)
}

// SpeltLike returns the condition that the column word is a slip of the pen away from an expression, or is that with a tag such as _noun.
func SpeltLike(typed string) string {
	return strings.NewReplacer("OWN", "lower(strip_accents(word))", "ASKED", "lower(strip_accents("+typed+"))").Replace(
		`(abs(length(OWN) - length(ASKED)) <= 2 AND damerau_levenshtein(OWN, ASKED) <= 1 + length(ASKED) // 5
		OR regexp_replace(OWN, '[_#].*', '') = ASKED)`)
}

// UsesByDocument returns, for each of some words that a corpus has, its uses in each document that has it.
func (db *DB) UsesByDocument(ctx context.Context, corpus string, words []string) (map[string]map[int64]int64, error) {
	uses := map[string]map[int64]int64{}
	if len(words) == 0 {
		return uses, nil
	}
	const query = "SELECT word, doc_id, count FROM word_counts WHERE corpus = ? AND word IN (SELECT unnest(string_split(?, chr(10))))"
	var word string
	var document, count int64
	err := db.Each(ctx, query, []any{corpus, strings.Join(words, "\n")}, []any{&word, &document, &count}, func() error {
		if uses[word] == nil {
			uses[word] = map[int64]int64{}
		}
		uses[word][document] = count
		return nil
	})
	return uses, err
}
