package store

import (
	"cmp"
	"database/sql/driver"

	"lexshift/internal/input/ingest"
	"lexshift/internal/input/tokenise"
)

// sentenceWriter appends to sentences, and to the temporary table _aside those that are yet to be mended.
type sentenceWriter struct {
	whole, aside *rowWriter
	unflushed    *int // bytes of text
	foreignMarks
}

// flushedText is after how many bytes of text the rows go to their tables. An appender would hold 200,000 of any length.
const flushedText = 1 << 20

func (w sentenceWriter) Add(document int64, position int32, sentence tokenise.Sentence) {
	switch {
	case sentence.InDoubt():
		w.aside.add(document, position, sentence.Text, sentence.Tokens, int32(sentence.Count), sentence.Broken)
	case sentence.Broken:
		w.aside.add(document, position, sentence.Text, nil, int32(sentence.Count), true)
	default:
		w.whole.add(sentenceRow(document, position, sentence)...)
	}
	*w.unflushed += len(sentence.Text)
	if *w.unflushed > flushedText {
		*w.unflushed = 0
		w.whole.flush()
		w.aside.flush()
	}
}

func (w sentenceWriter) Err() error { return cmp.Or(w.whole.err, w.aside.err, w.marks.err) }

func sentenceRow(document int64, position int32, sentence tokenise.Sentence) []driver.Value {
	return []driver.Value{document, position, sentence.Text, sentence.Tokens, orNull(sentence.Unmapped)}
}

func (s ingestStore) WriteSentences(write func(ingest.SentenceWriter) error) error {
	const columns = "doc_id BIGINT, position INTEGER, text VARCHAR, tokens VARCHAR, count INTEGER, broken BOOLEAN"
	if err := s.db.exec(s.ctx, "CREATE OR REPLACE TEMP TABLE _aside ("+columns+")"); err != nil {
		return err
	}
	return s.db.appendTo("sentences", func(whole *rowWriter) error {
		return whole.beside("_aside", func(aside *rowWriter) error {
			return whole.beside("foreign_marks", func(marks *rowWriter) error {
				return write(sentenceWriter{whole, aside, new(int), foreignMarks{marks}})
			})
		})
	})
}

func (s ingestStore) MendSentences(mend func(int64, int32, tokenise.Sentence) (tokenise.Sentence, bool)) error {
	var id int64
	var position int32
	var aside tokenise.Sentence
	const query = "SELECT doc_id, position, text, coalesce(tokens, ''), count, broken FROM _aside"
	targets := []any{&id, &position, &aside.Text, &aside.Tokens, &aside.Count, &aside.Broken}
	return s.db.rewrite(s.ctx, query, "_aside", targets, "sentences", func() []driver.Value {
		if sentence, keep := mend(id, position, aside); keep {
			return sentenceRow(id, position, sentence)
		}
		return nil
	})
}

func (s ingestStore) CountWords(documents []int64, keepsCase bool, count func(token string, uses int64)) error {
	stored := "coalesce(unmapped, tokens)"
	if keepsCase {
		stored = `if(regexp_matches(text, '^\PL*\p{Lu}'), ` + Literal(tokenise.Guessed) + ", '') || " + stored
	}
	var token string
	var uses int64
	return s.db.Each(s.ctx, `
		SELECT token, count(*) FROM (
			SELECT unnest(string_split(tokens, ' ')) AS token
			FROM (SELECT doc_id, `+stored+` AS tokens FROM sentences UNION ALL SELECT doc_id, tokens FROM _aside)
			WHERE `+idAmong(documents)+`)
		GROUP BY token`,
		nil, []any{&token, &uses}, func() error {
			count(token, uses)
			return nil
		})
}

// Respell moves the tokens that a run was trained on to earlier_tokens, under the version of the map before this one.
// The documents that change leave the index, until the end of the ingest puts them in again.
func (s ingestStore) Respell(corpus string, spelling tokenise.Spelling, respell func(unmapped string) tokenise.Sentence) (changed int64, err error) {
	err = s.db.exec(s.ctx, `CREATE OR REPLACE TEMP TABLE _respelt (doc_id BIGINT, position INTEGER, old VARCHAR, tokens VARCHAR, unmapped VARCHAR);
		UPDATE corpora SET spelling = ? WHERE corpus = ?`, jsonText(spelling), corpus)
	if err != nil {
		return 0, err
	}
	var id int64
	var position int32
	var tokens, unmapped string
	query := "SELECT doc_id, position, tokens, coalesce(unmapped, tokens) FROM sentences SEMI JOIN (FROM documents WHERE corpus = " + Literal(corpus) + ") USING (doc_id)"
	err = s.db.rewrite(s.ctx, query, "sentences", []any{&id, &position, &tokens, &unmapped}, "_respelt", func() []driver.Value {
		sentence := respell(unmapped)
		if sentence.Tokens == tokens {
			return nil
		}
		changed++
		return []driver.Value{id, position, tokens, sentence.Tokens, orNull(sentence.Unmapped)}
	})
	if err != nil {
		return 0, err
	}
	if err := s.db.unindex(s.ctx, "doc_id IN (SELECT DISTINCT doc_id FROM _respelt)"); err != nil {
		return 0, err
	}
	return changed, s.db.exec(s.ctx, `
		UPDATE sentences s SET tokens = r.tokens, unmapped = r.unmapped FROM _respelt r WHERE r.doc_id = s.doc_id AND r.position = s.position;
		UPDATE documents d SET tokens = d.tokens + r.more
		FROM (SELECT doc_id, sum(len(string_split(tokens, ' ')) - len(string_split(old, ' '))) AS more FROM _respelt GROUP BY doc_id) r WHERE r.doc_id = d.doc_id;
		INSERT INTO earlier_tokens SELECT doc_id, position, ?, old FROM _respelt SEMI JOIN period_documents USING (doc_id)`, spelling.Version-1)
}
