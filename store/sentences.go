package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"iter"
	"maps"
	"slices"

	"lexshift/internal/corpus"
	"lexshift/internal/parallel"
	"lexshift/internal/tokenise"
)

// batch is text on its way from the reader, through a tokeniser, to the table.
type batch struct {
	pieces    []corpus.Piece
	sentences [][]tokenise.Sentence // by piece
	stripped  []int
}

const (
	batchBytes  = 1 << 18
	batchPieces = 2048
)

// batches leaves out text that cannot be stored: that of a known document, unless it may replace the old and differs.
func (in *ingestion) batches() iter.Seq[batch] {
	return func(yield func(batch) bool) {
		var b batch
		size := 0
		for piece := range in.reader.Pieces() {
			if d := piece.Document; d != nil && in.stored[d.Source] != nil && (!in.job.Replace || piece.First && piece.Last && in.unchanged(d)) {
				piece.Passages = nil
			}
			b.pieces, size = append(b.pieces, piece), size+piece.Size
			if size >= batchBytes || len(b.pieces) == batchPieces || piece.Ended != nil && piece.Ended.Err != nil {
				if !yield(b) {
					return
				}
				b, size = batch{}, 0
			}
		}
		yield(b)
	}
}

func (in *ingestion) tokenise(b batch) batch {
	tokeniser := tokenise.New(in.rules)
	b.sentences, b.stripped = make([][]tokenise.Sentence, len(b.pieces)), make([]int, len(b.pieces))
	for i, piece := range b.pieces {
		for _, passage := range piece.Passages {
			b.sentences[i] = append(b.sentences[i], tokeniser.Sentences(passage)...)
		}
		b.stripped[i], tokeniser.Stripped = tokeniser.Stripped, 0
	}
	return b
}

// read writes the sentences of every file. Those with a word broken at a line's end wait in _broken.
func (in *ingestion) read(ctx context.Context) error {
	in.reader = corpus.Reader{Options: in.job.Options, Listing: in.listing, Rules: in.rules, Tables: exporter{ctx, in.db}, Report: in.db.file.Report}
	var total int64
	for _, file := range in.listing.Files {
		total += file.Size
	}
	if err := in.db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _broken (doc_id BIGINT, position INTEGER, text VARCHAR)"); err != nil || len(in.listing.Files) == 0 {
		return err
	}
	stage := in.db.file.Report.Start("Reading", total)
	defer stage.End()
	return in.db.appendTo("sentences", func(whole *rowWriter) error {
		return whole.beside("_broken", func(broken *rowWriter) error {
			var ofFile []*ingestedDocument
			for b := range parallel.Map(in.batches(), in.job.Threads, in.tokenise) {
				for i, piece := range b.pieces {
					if piece.First {
						in.lastID++
						ofFile = append(ofFile, &ingestedDocument{Document: piece.Document, id: in.lastID})
					}
					for _, sentence := range b.sentences[i] {
						d := ofFile[len(ofFile)-1]
						if d.sentences++; sentence.Broken {
							broken.add(d.id, d.sentences, sentence.Text)
						} else {
							whole.add(d.row(d.sentences, sentence)...)
						}
					}
					if in.done.Stripped += b.stripped[i]; piece.Ended != nil {
						if err := in.endFile(*piece.Ended, ofFile); err != nil {
							return err
						}
						ofFile = nil
					}
					stage.Advance(piece.FromDisk)
				}
				if err := cmp.Or(whole.err, broken.err, ctx.Err()); err != nil {
					return err
				}
			}
			in.done.Unlemmatised = in.reader.Unlemmatised
			return nil
		})
	})
}

// row counts a sentence's tokens and returns its row of sentences.
func (d *ingestedDocument) row(position int32, sentence tokenise.Sentence) []driver.Value {
	d.tokens += int64(sentence.Count)
	return []driver.Value{d.id, position, sentence.Text, sentence.Tokens, orNull(sentence.Unmapped)}
}

// mend writes the sentences of _broken, now that the corpus can say which words have a hyphen of their own.
func (in *ingestion) mend(ctx context.Context) error {
	byID, tokeniser, uses := map[int64]*ingestedDocument{}, tokenise.New(in.rules), map[string]int64{}
	for _, d := range in.documents {
		byID[d.id] = d
	}
	var id int64
	var position int32
	var text string
	eachBroken := func(visit func() []driver.Value) error {
		return in.db.rewrite(ctx, "SELECT doc_id, position, text FROM _broken", "_broken", []any{&id, &position, &text}, "sentences", func() []driver.Value {
			if byID[id] == nil {
				return nil
			}
			return visit()
		})
	}
	ask := func(word string) int64 {
		uses[word] = 0
		return 0
	}
	if err := eachBroken(func() []driver.Value {
		tokeniser.Mend(text, ask)
		return nil
	}); err != nil || len(uses) == 0 {
		return err
	}
	var word string
	var count int64
	// The planner does not see uncommitted rows, and but for IS TRUE would build its hash tables from the sentences.
	if err := in.db.each(ctx, `
		SELECT word, count(*) FROM (
			SELECT unnest(string_split(coalesce(unmapped, tokens), ' ')) AS word FROM sentences WHERE doc_id IN (SELECT unnest(?::BIGINT[])) IS TRUE)
		WHERE word IN (SELECT unnest(?::VARCHAR[])) IS TRUE GROUP BY word`,
		[]any{slices.Collect(maps.Keys(byID)), slices.Collect(maps.Keys(uses))}, []any{&word, &count}, func() error {
			uses[word] = count
			return nil
		}); err != nil {
		return err
	}
	return eachBroken(func() []driver.Value {
		return byID[id].row(position, tokeniser.Mend(text, func(word string) int64 { return uses[word] }))
	})
}
