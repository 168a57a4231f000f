package ingest

import (
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// foreignMark is some characters of a sentence that its source marks as in another language.
type foreignMark struct {
	piece, sentence int // its places in a batch and in that piece, from 0
	characters      [2]int
}

// addForeign takes the marks of the sentences that are about to be added to a piece.
func (b *batch) addForeign(piece int, bySentence [][][2]int) {
	for i, marks := range bySentence {
		for _, characters := range marks {
			b.foreign = append(b.foreign, foreignMark{piece, len(b.sentences[piece]) + i, characters})
		}
	}
}

// writeForeign stores the marks of the batch's next piece, whose sentences are about to be added to a document.
func (b *batch) writeForeign(piece int, document *entry, writer SentenceWriter) {
	for ; len(b.foreign) > 0 && b.foreign[0].piece == piece; b.foreign = b.foreign[1:] {
		mark := b.foreign[0]
		writer.MarkForeign(document.id, document.sentences+int32(mark.sentence)+1, mark.characters)
	}
}

// languageSurvey counts documents by the language that their markup gives them.
type languageSurvey map[string]int

func (s languageSurvey) add(d *Document) {
	if language := d.Content.Meta[tokenise.LanguageField]; language != "" {
		s[language]++
	}
}

// report warns if the documents are in several languages, or in another than the corpus's.
func (s languageSurvey) report(own tokenise.Language, report progress.Reporter) {
	var counts []string
	for _, language := range commonestFirst(s) {
		if language != string(own) {
			counts = append(counts, say.Count(s[language], "document")+" in "+language)
		}
	}
	if own != "" && counts != nil {
		report.Note("Warning: the markup says that not all is in %s: %s. A run takes them too, unless it has --skip-foreign.", own, say.Some(counts))
	} else if len(counts) > 1 {
		report.Note("Warning: the markup names several languages: %s. A run takes them all. With --skip-foreign it keeps the one with most text, "+
			"or in a corpus that was ingested with --lang, that one.", say.Some(counts))
	}
}
