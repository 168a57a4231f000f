package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/parallel"
)

// batch is text on its way from the reader, through a tokeniser, to the store.
type batch struct {
	pieces    []corpus.Piece
	sentences [][]tokenise.Sentence // by piece
	foreign   []foreignMark
	stripped  int // matches of Rules.Strip
	junk      tokenise.Junk
}

const (
	batchBytes  = 1 << 18
	batchPieces = 2048
)

// batches groups pieces, without the text of the needless ones. A bad file ends a batch, so that it is refused at once.
func batches(pieces iter.Seq[corpus.Piece], needless func(corpus.Piece) bool) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		var b batch
		size := 0
		for piece := range pieces {
			if needless(piece) {
				piece.Passages = nil
			}
			b.pieces = append(b.pieces, piece)
			size += piece.Size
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

// tokenised returns the batch with its sentences.
func (b batch) tokenised(rules tokenise.Rules) batch {
	tokeniser := tokenise.New(rules)
	b.sentences = make([][]tokenise.Sentence, len(b.pieces))
	for i, piece := range b.pieces {
		for _, passage := range piece.Passages {
			sentences := tokeniser.Sentences(passage)
			b.addForeign(i, passage.ForeignIn(sentences))
			b.sentences[i] = append(b.sentences[i], sentences...)
		}
	}
	b.stripped, b.junk = tokeniser.Stripped, tokeniser.Junk
	return b
}

func (in ingestion) reader(rules tokenise.Rules) *corpus.Reader {
	return &corpus.Reader{Options: in.job.Options, Listing: in.listing, Rules: rules, Tables: in.store, Report: in.report}
}

// read writes the sentences of every file and tells changes of its documents.
// It returns the finished reader, which holds what came with the texts.
func (in ingestion) read(ctx context.Context, rules tokenise.Rules, changes *changes) (*corpus.Reader, error) {
	reader := in.reader(rules)
	if len(in.listing.Files) == 0 {
		return reader, in.store.WriteSentences(func(SentenceWriter) error { return nil })
	}
	var total int64
	for _, file := range in.listing.Files {
		total += file.Size
	}
	stage := in.report.Start("Reading", total)
	defer stage.End()
	pieces := changes.layers.watch(reader.Pieces())
	tokenised := parallel.Map(batches(pieces, changes.needless), in.job.Threads, func(b batch) batch { return b.tokenised(rules) })
	return reader, in.store.WriteSentences(func(writer SentenceWriter) error {
		var ofFile []*entry
		var last *entry // of ofFile
		for b := range tokenised {
			changes.result.Stripped += b.stripped
			changes.result.Junk.Add(b.junk)
			for i, piece := range b.pieces {
				if piece.First {
					last = changes.begin(piece.Document, last)
					ofFile = append(ofFile, last)
				}
				b.writeForeign(i, last, writer)
				for _, sentence := range b.sentences[i] {
					changes.write(last, writer, sentence)
				}
				if piece.Settled {
					changes.settle(last)
				}
				if piece.Ended != nil {
					if err := in.endFile(*piece.Ended, ofFile, changes); err != nil {
						return err
					}
					ofFile, last = nil, nil
				}
				stage.Advance(piece.FromDisk)
			}
			if err := cmp.Or(writer.Err(), changes.spill.failure(), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}

// write adds a document's next sentence. The count of tokens is put right when it is mended.
func (c *changes) write(e *entry, writer SentenceWriter, sentence tokenise.Sentence) {
	e.sentences++
	if e.sentences == 1 {
		if _, isExample := c.openings[e]; isExample {
			c.openings[e] = opening(sentence)
		}
	}
	e.tokens += int64(sentence.Count)
	writer.Add(e.id, e.sentences, sentence)
}

// endFile accepts the documents of a file that was read whole, and discards those of any other.
// It returns a bad file's error unless the job skips such files.
func (in ingestion) endFile(file corpus.Outcome, documents []*entry, changes *changes) error {
	_, storeFailed := errors.AsType[StoreError](file.Err)
	leftOut := Warning{Subject: Relative(file.Path, file.Root), Path: file.Root}
	switch {
	case file.Skipped != "":
		changes.result.Skipped.Add("file", file.Skipped, file.Name)
		if file.MayBeText {
			leftOut.Kind = skippedFile
		}
	case file.Err == nil:
		return changes.acceptFile(file.Path, documents)
	case storeFailed:
		return file.Err
	case in.job.SkipBad:
		changes.result.Bad = append(changes.result.Bad, file.Err)
		leftOut.Kind = badFile
	case len(in.listing.Files) > 1:
		return fmt.Errorf("%w\nNothing is stored; --skip-bad goes on past such files", file.Err)
	default:
		return file.Err
	}
	if leftOut.Kind != "" {
		changes.result.Warnings = append(changes.result.Warnings, leftOut)
	}
	changes.readWhole[file.Path] = false
	changes.discard(documents...)
	return nil
}

// mend stores the documents' sentences that are not final. They come last, since only the counts of the whole corpus tell
// whether a word that is broken at a line's end has a hyphen of its own, or one that opens a sentence a capital.
// It brings the openings of those documents up to date.
func mend(store Store, rules tokenise.Rules, documents []*entry, openings map[*entry]string) error {
	byID := map[int64]*entry{} // those whose sentences are new
	ids := make([]int64, len(documents))
	for i, e := range documents {
		if e.fate == added || e.fate == replacing {
			byID[e.id] = e
		}
		ids[i] = e.storedID()
	}
	census, isNeeded := tokenise.New(rules).NewCensus(), false
	err := store.MendSentences(func(id int64, _ int32, sentence tokenise.Sentence) (tokenise.Sentence, bool) {
		if byID[id] != nil {
			census.Ask(sentence)
			isNeeded = true
		}
		return sentence, false
	})
	if err != nil || !isNeeded {
		return err
	}
	if err := store.CountWords(ids, rules.KeepCase, census.Count); err != nil {
		return err
	}
	return store.MendSentences(func(id int64, position int32, sentence tokenise.Sentence) (tokenise.Sentence, bool) {
		e := byID[id]
		if e == nil {
			return sentence, false
		}
		settled := census.Settle(sentence)
		e.tokens += int64(settled.Count - sentence.Count)
		if position == 1 && openings[e] != "" {
			openings[e] = opening(settled)
		}
		return settled, true
	})
}
