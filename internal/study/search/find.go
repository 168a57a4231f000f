// Package search answers questions about a corpus itself, from the index of its words. It needs no run, and only reads.
package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/say"
	"lexshift/store"
)

// Query is what someone typed. Package query describes its syntax.
type Query struct {
	Text  string
	Regex bool
}

// Found is what a query matches in a corpus.
type Found struct {
	// Name is the query in the corpus's spelling.
	Name string
	// Forms has the commonest first.
	Forms []Form
	// Documents are those with a match, by id.
	Documents []InDocument

	matcher   query.Matcher
	tokeniser *tokenise.Tokeniser // of the texts that were searched
	isRunWord bool                // it is a word of a run, which is not found within that run's phrases
	remarks   []string            // on what was not searched as it was typed
}

// Form is a word that a query matches, or several with spaces between them.
type Form struct {
	Form      string `db:"form"`
	Uses      int64  `db:"uses"`
	Documents int64  `db:"documents"`
}

// InDocument is the number of matches in a document.
type InDocument = store.DocumentCount

// BadQuery is the error for a query that cannot be searched for. Its text says what to type instead.
type BadQuery struct{ error }

// NoMatch is the error for a query that matches nothing.
type NoMatch struct {
	Corpus, Name string
	Run          string   // set where only that run's texts were searched
	Alike        []string // words that are spelt like it, if it is one word
	Remarks      []string // sentences on how it was read
}

func (n NoMatch) Error() string {
	problem := fmt.Sprintf("%q does not occur in the corpus %s", n.Name, n.Corpus)
	if n.Run != "" {
		problem = fmt.Sprintf("%q does not occur in the run %s", n.Name, n.Run)
	}
	if len(n.Alike) > 0 {
		problem += "; did you mean " + strings.Join(n.Alike, ", ") + "?"
	} else if len(n.Remarks) > 0 {
		problem += "."
	}
	return strings.Join(append([]string{problem}, n.Remarks...), " ")
}

// Find returns what a query matches in a corpus. Words and patterns are counted from the index alone.
// For a phrase it reads the documents that have all its words. The error is a BadQuery or a NoMatch where the query is the cause.
func Find(ctx context.Context, db *store.DB, corpus string, q Query) (Found, error) {
	parsed, err := query.Parse(q.Text, q.Regex)
	if err != nil {
		return Found{}, BadQuery{err}
	}
	r, err := newResolver(ctx, db, corpus)
	if err != nil {
		return Found{}, err
	}
	spelt, sequences, err := r.resolve(ctx, parsed)
	if err != nil {
		return Found{}, err
	}
	found := Found{Name: spelt.String(), matcher: matcherOf(sequences), tokeniser: r.tokeniser}
	if slices.ContainsFunc(sequences, func(s sequence) bool { return len(s) > 1 }) {
		err = found.countInText(ctx, db, corpus, sequences)
	} else {
		err = found.countInIndex(ctx, db, corpus, sequences)
	}
	if err != nil {
		return Found{}, err
	}
	if len(found.Forms) == 0 {
		return Found{}, r.noMatch(ctx, spelt)
	}
	slices.SortFunc(found.Forms, commonestFirst)
	found.remarks = slices.Concat(r.respelt, r.unmatched(found.Forms))
	return found, nil
}

func commonestFirst(a, b Form) int {
	return cmp.Or(cmp.Compare(b.Uses, a.Uses), cmp.Compare(a.Form, b.Form))
}

// Uses returns the number of matches.
func (f Found) Uses() (uses int64) {
	for _, form := range f.Forms {
		uses += form.Uses
	}
	return uses
}

func (f Found) usesByDocument() map[int64]float64 {
	uses := make(map[int64]float64, len(f.Documents))
	for _, d := range f.Documents {
		uses[d.ID] = float64(d.Uses)
	}
	return uses
}

// Notes returns sentences on whatever was typed and then respelt, or matched nothing.
// The last is on which forms matched and how often, unless the query is just that one form.
func (f Found) Notes() []string { return f.notes("in the corpus") }

// notes is Notes with some words for where the forms were counted.
func (f Found) notes(where string) []string {
	const shown = 12
	if len(f.Forms) == 0 || len(f.Forms) == 1 && f.Forms[0].Form == f.Name {
		return f.remarks
	}
	var listed []string
	for _, form := range f.Forms[:min(shown, len(f.Forms))] {
		listed = append(listed, fmt.Sprintf("%s (%s)", form.Form, say.Number(form.Uses)))
	}
	list := strings.Join(listed, ", ")
	if more := len(f.Forms) - shown; more > 0 {
		list += " and " + say.Number(more) + " more"
	}
	matches := fmt.Sprintf("%s matches %s, %s %s: %s.", f.Name, say.Count(len(f.Forms), "form"), say.Count(f.Uses(), "use"), where, list)
	return append(slices.Clone(f.remarks), matches)
}

// Sentence is a sentence of the corpus. Its tokens are joined by spaces.
type Sentence = store.Sentence

// EachCandidate calls visit for the sentences of some documents, in the order of their ids, but passes over most in which the query
// has no match. Text stays empty unless withText is set. No query may run during visit.
func (f Found) EachCandidate(ctx context.Context, db *store.DB, documents []int64, withText bool, visit func(Sentence) error) error {
	return db.EachSentenceOf(ctx, documents, mayMatch(f.matcher), withText, visit)
}

// Spans returns the matches among a sentence's tokens, from the left.
func (f Found) Spans(tokens []string) []query.Span { return f.matcher.Spans(tokens) }
