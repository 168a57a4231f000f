package foreign

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/encoded"
	"lexshift/internal/input/tokenise"
)

// LanguageOf returns the language of a document's text as its fields give it, or "".
func LanguageOf(d analysis.Document) string {
	if !strings.Contains(d.Meta, tokenise.LanguageField) { // which spares most corpora the parsing
		return ""
	}
	var fields map[string]string
	_ = json.Unmarshal([]byte(d.Meta), &fields) // what is no string names no language
	language := tokenise.Language(fields[tokenise.LanguageField])
	_ = language.Set(string(language)) // what is no code stays as it was written
	return string(language)
}

// OtherDocuments returns a run's own language, and the documents whose fields give them another, in their order.
// Where the run's rules name none, its own is the one with the most tokens.
func OtherDocuments(run *analysis.Run) (own string, others []int) {
	languages, tokens := map[int]string{}, map[string]int64{}
	for i, d := range run.Documents {
		if language := LanguageOf(d); language != "" {
			languages[i] = language
			tokens[language] += d.Tokens
		}
	}
	own = string(run.Rules.Language)
	if own == "" && len(tokens) > 0 {
		own = slices.MaxFunc(slices.Sorted(maps.Keys(tokens)), func(a, b string) int { return cmp.Compare(tokens[a], tokens[b]) })
	}
	for _, document := range slices.Sorted(maps.Keys(languages)) {
		if languages[document] != own {
			others = append(others, document)
		}
	}
	return own, others
}

// AppendDocument appends each sentence of a document as a marked passage.
func AppendDocument(passages []analysis.Foreign, text encoded.Text, document int) ([]analysis.Foreign, error) {
	s := search{text: text}
	place := analysis.Place{Document: document}
	err := new(encoded.Reader).Each(text.Documents[document], func(sentence []int32) {
		passages = append(passages, analysis.Foreign{Place: place, End: s.width(sentence), Marked: true})
		place.Sentence++
	})
	return passages, err
}

// TextToSearch returns the text of a run without the documents of which a fifth or more is marked.
// Their language could otherwise outweigh the run's own, which would then be found as the foreign one.
func TextToSearch(run *analysis.Run, marked []analysis.Foreign) encoded.Text {
	text := run.Text
	if len(marked) == 0 {
		return text
	}
	text.Documents = slices.Clone(text.Documents)
	for document, tokens := range analysis.TokensByDocument(marked) {
		if 5*tokens >= run.Documents[document].Tokens {
			text.Documents[document] = nil
		}
	}
	return text
}
