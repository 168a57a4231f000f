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
		if tokens = append(tokens, strings.SplitN(sentence.Tokens, " ", openingTokens+2)...); len(tokens) > openingTokens {
			return strings.Join(tokens[:openingTokens], " ") + " …"
		}
	}
	return strings.Join(tokens, " ")
}

// examples returns the first and the last of the new documents that have an opening, for each of a few formats.
func examples(documents []*entry, openings map[*entry]string) (all []Example) {
	const mostFormats = 3
	byFormat := map[corpus.Format][]*entry{}
	for _, e := range documents {
		if openings[e] != "" && (e.fate == added || e.fate == replacing) {
			own := byFormat[e.record.Format]
			byFormat[e.record.Format] = append(own[:min(len(own), 1)], e)
		}
	}
	for _, format := range slices.Sorted(maps.Keys(byFormat))[:min(len(byFormat), mostFormats)] {
		for _, e := range byFormat[format] {
			all = append(all, Example{e.label(), format, e.record.Merged(), openings[e]})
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
	name, rules, _, err := in.findCorpus()
	if err != nil {
		return nil, err
	}
	if rules, _, err = in.withJobRules(name, rules); err != nil {
		return nil, err
	}
	reader, tokeniser := in.reader(rules), tokenise.New(rules)
	result := Result{Roots: in.listing.Roots, Skipped: in.listing.Skipped}
	var documents, ofFile []*corpus.Document
	openings := map[*corpus.Document]string{}
	for piece := range reader.Pieces() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if piece.First && len(ofFile) < ofEachFile {
			var sentences []tokenise.Sentence
			for _, passage := range piece.Passages[:min(len(piece.Passages), 200)] {
				sentences = append(sentences, tokeniser.Sentences(passage.Start())...)
			}
			if tokens := opening(tokeniser.Settled(sentences)...); tokens != "" {
				ofFile = append(ofFile, piece.Document)
				openings[piece.Document] = tokens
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
	var scope []*metadata.Document
	for _, d := range documents {
		reader.Describe(d)
		scope = append(scope, &d.Document)
	}
	if err := in.describe(scope); err != nil {
		return nil, err
	}
	dates := newDateSurvey()
	for _, d := range documents {
		dates.add(&Document{Document: d})
		all = append(all, Example{d.Name, d.Format, d.Merged(), openings[d]})
	}
	if !in.listing.Tokenized {
		dates.report(in.report)
	}
	if err := in.job.Dates.Check(); err != nil { // which is no error yet, since other files may have it
		in.report.Note("Among these files, %v.", err)
	}
	result.Junk = tokeniser.Junk
	result.takeFrom(reader)
	result.reportLeftOut(in.report)
	return all, nil
}
