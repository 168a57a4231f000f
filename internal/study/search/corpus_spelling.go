package search

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
	"lexshift/store"
)

// resolver finds the words of a corpus that the terms of one query stand for.
type resolver struct {
	lookUp    wordLookUp
	corpus    string
	rules     tokenise.Rules
	tokeniser *tokenise.Tokeniser
	// exact has every word that was looked up, with no uses if the corpus lacks it.
	exact map[string]store.IndexedWord
	// respelt has a sentence for each term that is not searched as it was typed, apart from a case that the corpus does not keep.
	respelt []string
	// choices has each term that is one of several, or a phrase that is, so that one without a match can be named.
	choices []choice
	// allForms, unless nil, returns the words that a plain word stands for in a run.
	allForms func(word string) filling
}

func newResolver(ctx context.Context, db *store.DB, corpus string) (*resolver, error) {
	rules, err := db.Rules(ctx, corpus)
	inIndex := func(ctx context.Context, condition string, args ...any) ([]store.IndexedWord, error) {
		return db.IndexedWords(ctx, corpus, condition, args...)
	}
	return resolverOf(corpus, rules, inIndex), err
}

// wordLookUp returns the words that meet a condition in SQL on the column word, in the order of their bytes.
type wordLookUp func(ctx context.Context, condition string, args ...any) ([]store.IndexedWord, error)

func resolverOf(corpus string, rules tokenise.Rules, lookUp wordLookUp) *resolver {
	return &resolver{lookUp: lookUp, corpus: corpus, rules: rules, tokeniser: tokenise.New(rules), exact: map[string]store.IndexedWord{}}
}

// resolve returns a query in the corpus's spelling, and the ways in which it can match.
func (r *resolver) resolve(ctx context.Context, parsed query.Query) (spelt query.Query, all []sequence, err error) {
	for i, phrase := range parsed {
		parsed[i] = r.asRunningText(phrase)
	}
	if err := r.lookUpWords(ctx, parsed); err != nil {
		return nil, nil, err
	}
	for _, phrase := range parsed {
		speltPhrase, sequences, err := r.resolvePhrase(ctx, phrase)
		if err != nil {
			return nil, nil, err
		}
		spelt = append(spelt, speltPhrase)
		all = append(all, sequences...)
		if len(parsed) > 1 {
			r.choices = append(r.choices, choice{name: speltPhrase.String(), sequences: sequences})
		}
	}
	return spelt, all, nil
}

// asRunningText returns a phrase of plain words as the corpus's rules would read it in a text, where a spelling map may join them.
func (r *resolver) asRunningText(phrase query.Phrase) query.Phrase {
	typed := phrase.PlainText()
	tokens := r.tokeniser.Sentence(typed).Tokens
	if len(phrase) == 1 || tokens == "" || tokenise.Length(tokens) >= len(phrase) {
		return r.withoutPunctuation(phrase)
	}
	var read query.Phrase
	for _, word := range query.WordsOf(tokens) {
		read = append(read, query.Slot{word})
	}
	r.noteRespelt(typed, tokens)
	return read
}

// withoutPunctuation returns a phrase without the parts that have no letter or digit, since no corpus has those as words.
func (r *resolver) withoutPunctuation(phrase query.Phrase) query.Phrase {
	words := slices.DeleteFunc(slices.Clone(phrase), func(slot query.Slot) bool {
		return len(slot) == 1 && slot[0].Kind == query.Word && !tokenise.IsWord(slot[0].Text)
	})
	if !slices.ContainsFunc(words, func(slot query.Slot) bool { return !slot.IsAny() }) {
		return phrase
	}
	r.noteRespelt(phrase.String(), words.String())
	return words
}

func (r *resolver) keepsCase() bool { return r.rules.KeepCase || r.rules.Tokenized }

func (r *resolver) noteRespelt(typed, read string) {
	if typed != read && (r.keepsCase() || !strings.EqualFold(typed, read)) {
		r.respelt = append(r.respelt, fmt.Sprintf("%q is searched as %q, which is how this corpus spells and parts its words.", typed, read))
	}
}

// lookUpWords asks the index, at once, for every word that a query may stand for.
func (r *resolver) lookUpWords(ctx context.Context, q query.Query) error {
	var words []string
	for _, slot := range slices.Concat(q...) {
		if whole := slot.AsOneWord(); whole != "" {
			words = append(words, whole)
		}
	}
	for _, term := range slices.Concat(slices.Concat(q...)...) {
		for _, read := range slices.Concat(term.Readings(r.tokeniser)...) {
			if read.Kind == query.Word {
				words = append(words, read.Text)
			}
		}
	}
	slices.Sort(words)
	found, err := r.lookUp(ctx, store.WordAmong(slices.Compact(words)))
	for _, word := range found {
		r.exact[word.Word] = word
	}
	return err
}

// resolveTerm returns the first reading of a term whose words the corpus has, and those words. Failing that it looks again
// without regard to case. If that finds none either, it returns no words, and the term as running text would have it.
func (r *resolver) resolveTerm(ctx context.Context, term query.Term) (reading []query.Term, way sequence, err error) {
	readings := term.Readings(r.tokeniser)
	for _, anyCase := range []bool{false, true} {
		for _, reading = range readings {
			reading = slices.Clone(reading)
			if way, err = r.fill(ctx, reading, anyCase); err != nil {
				return nil, nil, err
			}
			if way != nil {
				r.noteRespelt(term.Text, textOf(reading))
				return reading, way, nil
			}
		}
	}
	if term.Kind != query.Word {
		return readings[0], nil, nil
	}
	r.noteRespelt(term.Text, textOf(reading))
	return reading, nil, nil
}

func textOf(terms []query.Term) string {
	var texts []string
	for _, term := range terms {
		texts = append(texts, term.Text)
	}
	return strings.Join(texts, " ")
}

// fill returns the words for each term of a reading, or nil if one has none. It gives a plain word the case that it has found.
func (r *resolver) fill(ctx context.Context, reading []query.Term, anyCase bool) (way sequence, err error) {
	for i, term := range reading {
		var words filling
		if term.Kind == query.Word {
			words, err = r.word(ctx, term.Text, anyCase)
		} else {
			words, err = r.matching(ctx, term, anyCase)
		}
		if err != nil || len(words) == 0 {
			return nil, err
		}
		if term.Kind == query.Word {
			reading[i].Text = words[0].Word
		}
		if term.Kind == query.Word && r.allForms != nil {
			words = r.allForms(words[0].Word)
		}
		way = append(way, words)
	}
	return way, nil
}

// word returns the one word that a text stands for, if the corpus has it. With anyCase, the rules of a run's words choose it.
func (r *resolver) word(ctx context.Context, text string, anyCase bool) (filling, error) {
	if word := r.exact[text]; word.Uses > 0 {
		return filling{word}, nil
	} else if !anyCase {
		return nil, nil
	}
	const sameLetters = "upper(strip_accents(word)) = upper(strip_accents(?))"
	alike, err := r.lookUp(ctx, sameLetters, text)
	vocabulary := map[string]int64{}
	for _, word := range alike {
		vocabulary[word.Word] = word.Uses
	}
	chosen := r.rules.FindWords([]string{text}, vocabulary)[0]
	return slices.DeleteFunc(alike, func(word store.IndexedWord) bool { return word.Word != chosen }), err
}

// matching returns the words that a pattern or a regular expression matches. Case matters only in a corpus that keeps it.
func (r *resolver) matching(ctx context.Context, term query.Term, anyCase bool) (filling, error) {
	if anyCase || term.Kind == query.Regex && !r.keepsCase() {
		return r.lookUp(ctx, "regexp_full_match(word, ?, 'i')", term.Expression())
	}
	return r.lookUp(ctx, "word >= $1 AND starts_with(word, $1) AND word < $1 || chr(1114111) AND regexp_full_match(word, $2)",
		term.Prefix(), term.Expression())
}

// noMatch returns the NoMatch for a query in the corpus's spelling, with the words that are spelt like it if it is a plain word.
func (r *resolver) noMatch(ctx context.Context, spelt query.Query) error {
	const mostAlike = 6
	failure := NoMatch{Corpus: r.corpus, Name: spelt.String(), Remarks: slices.Concat(r.respelt, r.listedPhrases())}
	if spelt[0][0][0].Kind == query.Regex {
		failure.Remarks = append(failure.Remarks, "A regular expression must match whole words, in the corpus's own spelling.")
	} else if strings.ContainsAny(failure.Name, "|[]()^+{}?") || strings.Contains(failure.Name, ".*") {
		failure.Remarks = append(failure.Remarks, "If it is a regular expression, say so with --regex.")
	}
	word := spelt[0].PlainText()
	if len(spelt) > 1 || len(spelt[0]) > 1 || word == "" {
		return failure
	}
	alike, err := r.lookUp(ctx, store.SpeltLike("$1"), word)
	if err != nil {
		return err
	}
	slices.SortStableFunc(alike, func(a, b store.IndexedWord) int { return int(b.Uses - a.Uses) })
	for _, w := range alike[:min(mostAlike, len(alike))] {
		failure.Alike = append(failure.Alike, w.Word)
	}
	return failure
}
