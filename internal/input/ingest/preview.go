package ingest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Example shows how a document was read.
type Example struct {
	Name   string
	Format corpus.Format
	metadata.Facts
	Opening string // its first tokens
}

// Fields returns its fields as name=value, in order.
func (e Example) Fields() (fields []string) {
	for _, name := range slices.Sorted(maps.Keys(e.Meta)) {
		fields = append(fields, fmt.Sprintf("%s=%.40s", name, e.Meta[name]))
	}
	return fields
}

// String returns one line.
func (e Example) String() string {
	parts := []string{string(e.Format), "undated"}
	if e.Date.Known {
		parts[1] = e.Date.Spoken() + " from " + e.From
	}
	if len(e.Meta) > 0 {
		parts = append(parts, say.Some(e.Fields()))
	}
	return fmt.Sprintf("%s (%s): %s", e.Name, strings.Join(parts, "; "), e.Opening)
}

// openingTokens is how many an example shows.
const openingTokens = 12

// opening returns the first tokens of some sentences, with a bar between two sentences.
func opening(sentences ...tokenise.Sentence) string {
	var tokens []string
	for i, sentence := range sentences {
		if i > 0 {
			tokens = append(tokens, "|")
		}
		if tokens = append(tokens, strings.SplitN(sentence.Joined(), " ", openingTokens+2)...); len(tokens) > openingTokens {
			return strings.Join(tokens[:openingTokens], " ") + " …"
		}
	}
	return strings.Join(tokens, " ")
}

// examples returns the first and the last of the new documents that are marked as such, for each of a few formats.
func examples(documents []*Document) (all []Example) {
	const mostFormats = 3
	byFormat := map[corpus.Format][]*Document{}
	for _, d := range documents {
		if own := byFormat[d.Format]; d.opening != "" {
			byFormat[d.Format] = append(own[:min(len(own), 1)], d)
		}
	}
	for _, format := range slices.Sorted(maps.Keys(byFormat))[:min(len(byFormat), mostFormats)] {
		for _, d := range byFormat[format] {
			all = append(all, Example{d.Label(), format, d.Merged(), d.opening})
		}
	}
	return all
}

// Preview returns how a job would read the first documents of a sample of its files, and reports what it would skip,
// remove or refuse among them. It only reads from the store.
func Preview(ctx context.Context, store Store, job Job, report progress.Reporter) (all []Example, err error) {
	job.Preview, job.Dates = true, cmp.Or(job.Dates, &metadata.DateOptions{})
	for _, listing := range job.Listings {
		if listing.Files, err = withoutFile(listing.Files, store.Path()); err != nil {
			return nil, err
		}
		sample := listing.Sample()
		report.Note("Looked at the start of %s of %s; nothing is stored.", say.Number(len(sample.Files)), say.Count(len(listing.Files), "file"))
		own, err := ingestion{store, job, sample, report}.preview(ctx)
		if all = append(all, own...); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (in ingestion) preview(ctx context.Context) (all []Example, err error) {
	const ofEachFile = 2
	_, rules, _, err := in.findCorpus()
	if err != nil {
		return nil, err
	}
	if rules, err = in.withJobRules(rules); err != nil {
		return nil, err
	}
	reader, tokeniser := in.reader(rules), tokenise.New(rules)
	result := Result{Roots: in.listing.Roots, Skipped: in.listing.Skipped}
	var documents, ofFile []*Document
	for piece := range reader.Pieces() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if piece.First && len(ofFile) < ofEachFile {
			var sentences []tokenise.Sentence
			for _, passage := range piece.Passages[:min(len(piece.Passages), 200)] {
				sentences = append(sentences, tokeniser.Sentences(passage.Start())...)
			}
			if d := (&Document{Document: piece.Document, opening: opening(sentences...)}); d.opening != "" {
				ofFile = append(ofFile, d)
			}
		}
		switch file := piece.Ended; {
		case file == nil:
			continue
		case file.Skipped != "":
			result.Skipped.Add("file", file.Skipped, file.Name)
		case file.Err != nil:
			result.Bad = append(result.Bad, file.Err)
		default:
			documents = append(documents, ofFile...)
		}
		ofFile = nil
	}
	if documents == nil {
		return nil, noText(result)
	}
	if err := in.describe(documents, new(shelf), reader); err != nil {
		return nil, err
	}
	result.Junk, result.Illegible, result.Moved, result.Doubtful = tokeniser.Junk, reader.Illegible, reader.Moved, reader.Doubtful
	result.reportLeftOut(in.report)
	for _, d := range documents {
		all = append(all, Example{d.Name, d.Format, d.Merged(), d.opening})
	}
	return all, nil
}
