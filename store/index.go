package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lexshift/internal/parallel"
	"lexshift/internal/postings"
)

// The index is built in parts, each of which is counted in memory and then appended in the order of its words.
// A search reads a little of every part, so the parts are as large as the memory allows.
var (
	largestIndexPart int64 = 160e6 // bytes
	// longestCounted is the tokens of the longest document that is counted in memory. DuckDB counts a longer one, since it can spill.
	longestCounted int64 = 1 << 20
)

// completeIndex adds to the index every document that it lacks, within the caller's transaction.
func (db *DB) completeIndex(ctx context.Context) error {
	var short, long []Extent
	var document Extent
	var tokens int64
	const lacking = "SELECT doc_id, tokens FROM documents WHERE tokens > 0 AND doc_id NOT IN (SELECT DISTINCT doc_id FROM index_counts) ORDER BY doc_id"
	err := db.Each(ctx, lacking, nil, []any{&document.ID, &document.Tokens}, func() error {
		tokens += document.Tokens
		if document.Tokens > longestCounted {
			long = append(long, document)
		} else {
			short = append(short, document)
		}
		return nil
	})
	if err != nil || tokens == 0 {
		return err
	}
	stage := db.file.Report.Start("Indexing", tokens)
	defer stage.End()
	if err := db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _new_words AS FROM index_words LIMIT 0"); err != nil {
		return err
	}
	if err := db.indexShort(ctx, short, stage.Advance); err != nil {
		return err
	}
	for _, document := range long {
		if err := db.indexLong(ctx, document.ID); err != nil {
			return err
		}
		stage.Advance(document.Tokens)
	}
	if err := db.sampleSentences(ctx, slices.Concat(short, long)); err != nil {
		return err
	}
	// In the order of the words, DuckDB finds one without reading the others.
	if err := db.exec(ctx, "INSERT INTO index_words FROM _new_words ORDER BY word, word_id; DROP TABLE _new_words"); err != nil {
		return err
	}
	return db.saveFolds(ctx)
}

// lastWordID is SQL for the highest number that a word has so far.
const lastWordID = "(SELECT coalesce(max(word_id), 0) FROM (FROM index_words UNION ALL FROM _new_words))"

// indexShort indexes some documents, which are in the order of their ids. It tells advance of the tokens that it has counted.
func (db *DB) indexShort(ctx context.Context, documents []Extent, advance func(tokens int64)) error {
	room := largestIndexPart
	if db.file.Memory > 0 {
		room = min(room, db.file.Memory/8)
	}
	// A part is closed only between two batches, so a batch has few enough tokens that their postings fit beside it.
	batchTokens := room / 32
	part := postings.NewPart()
	for len(documents) > 0 {
		ids, tokens := nextPage(documents, batchTokens)
		if err := db.countWords(ctx, documents[:len(ids)], part); err != nil {
			return err
		}
		documents = documents[len(ids):]
		advance(tokens)
		if part.Bytes() < room && len(documents) > 0 {
			continue
		}
		if err := db.appendPart(ctx, part); err != nil {
			return err
		}
		part = postings.NewPart()
	}
	return nil
}

// countWords adds the sentences of some documents to a part.
func (db *DB) countWords(ctx context.Context, documents []Extent, part *postings.Part) (err error) {
	var s storedSentence
	query := PagedQuery[storedSentence]{
		SQL: "SELECT doc_id, tokens FROM sentences WHERE ", Order: " ORDER BY doc_id",
		Row: &s, Targets: []any{&s.id, &s.tokens},
	}
	pages := func(yield func([]storedSentence) bool) { err = query.Read(ctx, db, documents, yield) }
	// The next sentences are read while these are counted.
	for page := range parallel.Map(pages, 1, func(page []storedSentence) []storedSentence { return page }) {
		for _, s := range page {
			part.Add(s.id, s.tokens)
		}
	}
	return cmp.Or(err, ctx.Err())
}

// appendPart gives the words of a part their numbers, and appends their counts.
func (db *DB) appendPart(ctx context.Context, part *postings.Part) error {
	var last int64
	if err := db.row(ctx, "SELECT "+lastWordID).Scan(&last); err != nil {
		return err
	}
	lists := part.Lists()
	err := appendAll(db, "_new_words", lists, func(w *rowWriter, i int, list *postings.List) { w.add(last+1+int64(i), list.Word) })
	if err != nil {
		return err
	}
	if err := db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _packed (word_id BIGINT, offsets BLOB, counts BLOB)"); err != nil {
		return err
	}
	insert := fmt.Sprintf(`INSERT INTO index_counts SELECT word_id, %d::BIGINT + unnest(_integers(offsets)), unnest(_integers(counts))
		FROM (FROM _packed UNION ALL FROM appended_data)`, part.FirstDocument())
	return db.appendPacked(insert, func(w *rowWriter) error {
		const flushedRows = 1 << 20 // an appender would hold them all
		var offsets, counts []int32
		unflushed := 0
		for i, list := range lists {
			offsets, counts = list.Columns(offsets[:0], counts[:0])
			w.add(last+1+int64(i), packed(offsets), packed(counts))
			unflushed += len(counts)
			if unflushed > flushedRows {
				unflushed = 0
				w.flush()
			}
		}
		return nil
	})
}

// indexLong indexes one document as a part of its own.
func (db *DB) indexLong(ctx context.Context, id int64) error {
	return db.exec(ctx, fmt.Sprintf(`
		CREATE OR REPLACE TEMP TABLE _counted AS
		SELECT `+lastWordID+` + row_number() OVER (ORDER BY word) AS word_id, word, count FROM (
			SELECT word, count(*) AS count FROM (SELECT unnest(string_split(tokens, ' ')) AS word FROM sentences WHERE doc_id = %[1]d)
			WHERE word <> '' GROUP BY word);
		INSERT INTO _new_words SELECT word_id, word FROM _counted;
		INSERT INTO index_counts SELECT word_id, %[1]d, count FROM _counted ORDER BY word_id;
		DROP TABLE _counted`, id))
}

// unindex removes from the index the documents that meet a condition on doc_id, and the words that only they had.
func (db *DB) unindex(ctx context.Context, condition string) error {
	deleted, err := db.conn.ExecContext(ctx, "DELETE FROM index_counts WHERE "+condition)
	if err != nil {
		return err
	}
	if rows, err := deleted.RowsAffected(); err != nil || rows == 0 {
		return err
	}
	return db.exec(ctx, "DELETE FROM index_sample WHERE "+condition+`;
		DELETE FROM index_words WHERE word_id NOT IN (SELECT DISTINCT word_id FROM index_counts)`)
}
