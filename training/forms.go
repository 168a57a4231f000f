package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/input/stem"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// checkForms refuses --lemmas or --stems on a corpus for which they can do nothing right.
func checkForms(in *input) error {
	language := string(in.run.Rules.Language)
	switch {
	case !in.JoinsForms():
		return nil
	case in.marked:
		return errors.New("in a corpus of marked uses, the forms of each target are one word already; leave out --lemmas and --stems")
	case !in.Stems:
		return nil
	case in.run.Rules.Token.Lemmas():
		return fmt.Errorf("--stems: the corpus %s has lemmas for its tokens already; leave the flag out", in.Corpus)
	case language == "":
		return fmt.Errorf("--stems needs the language of the corpus %s, which was ingested without one; "+
			"ingest the texts into a new corpus with --lang, as in --lang en, or give --lemmas FILE", in.Corpus)
	case !slices.Contains(stem.Languages(), language):
		return fmt.Errorf("--stems has no rules for the language %s, but only for %s; give a table of lemmas with --lemmas FILE",
			language, strings.Join(stem.Languages(), ", "))
	}
	return nil
}

// joinForms gives an input the forms that its settings read as other words, and replaces them in its text.
// They include those of the corpus's other texts, which a question about other years reads.
func joinForms(ctx context.Context, db *store.DB, in *input) error {
	if !in.JoinsForms() {
		return nil
	}
	vocabulary, err := countVocabulary(&in.run)
	if err != nil {
		return err
	}
	ofCorpus, err := db.CorpusWords(ctx, in.Corpus)
	if err != nil {
		return err
	}
	for _, word := range ofCorpus {
		vocabulary[word] += 0
	}
	if in.Stems {
		in.run.Forms = stem.Forms(in.run.Rules.Language, vocabulary)
	} else if in.run.Forms, err = lemmatise(in, vocabulary); err != nil {
		return err
	}
	in.joined = countJoined(in.run.Forms, vocabulary)
	in.report.Note("Read %s as %s%s, which changes %.1f%% of the tokens. The table word_forms lists them.",
		say.Count(in.joined.Forms, "form"), say.Count(in.joined.Words, "other word"), commonestJoined(in.run.Forms, vocabulary),
		100*float64(in.joined.Tokens)/float64(in.run.Tokens()))
	return in.run.Text.JoinForms(in.run.Forms)
}

// commonestJoined returns words such as " (went as go, for one)", by which a table that was read backwards shows. It returns "" for no forms.
func commonestJoined(forms tokenise.Forms, vocabulary map[string]int64) string {
	if len(forms) == 0 {
		return ""
	}
	commonest := slices.MaxFunc(slices.Sorted(maps.Keys(forms)), func(a, b string) int { return cmp.Compare(vocabulary[a], vocabulary[b]) })
	return fmt.Sprintf(" (%s as %s, for one)", commonest, forms[commonest])
}

// countVocabulary counts a run's text as it is now, and returns the uses of each word.
func countVocabulary(run *analysis.Run) (map[string]int64, error) {
	if err := run.CountWords(); err != nil {
		return nil, err
	}
	vocabulary := make(map[string]int64, len(run.Text.Words))
	for id, uses := range run.Counts() {
		vocabulary[run.Text.Words[id]] = uses
	}
	return vocabulary, nil
}

// countJoined counts those of the forms that a vocabulary has uses of.
func countJoined(forms tokenise.Forms, vocabulary map[string]int64) *params.Joined {
	var joined params.Joined
	words := map[string]bool{}
	for form, word := range forms {
		if vocabulary[form] > 0 {
			joined.Forms++
			joined.Tokens += vocabulary[form]
			words[word] = true
		}
	}
	joined.Words = len(words)
	return &joined
}

// lemmatise returns the forms of an input's table of lemmas, and tells of every row that does not simply apply.
func lemmatise(in *input, vocabulary map[string]int64) (tokenise.Forms, error) {
	result := in.run.Rules.Lemmatise(in.LemmaTable, vocabulary)
	if countJoined(result.Forms, vocabulary).Forms == 0 {
		return nil, fmt.Errorf("--lemmas: no row of %s changes a word of these texts; check that it is for their language and spelling, "+
			"and name its columns in a header, as in form,lemma", filepath.Base(in.Lemmas))
	}
	var chained []string
	for _, word := range slices.Compact(slices.Sorted(maps.Values(result.Forms))) {
		if result.Forms[word] != "" {
			chained = append(chained, word)
		}
	}
	tell := func(to progress.Reporter, format string, forms []string) {
		slices.SortStableFunc(forms, func(a, b string) int { return cmp.Compare(vocabulary[b], vocabulary[a]) })
		say.IfAny(to, "--lemmas: "+format, "word", forms)
	}
	tell(in.report, "the corpus has no use of %s: %s.", result.Unmatched)
	tell(in.warn, "took the commonest of several lemmas for %s: %s.", result.Ambiguous)
	tell(in.warn, "left %s unchanged for having several lemmas that are equally common in the table: %s.", result.Tied)
	tell(in.warn, "left %s unchanged for having a lemma of several words: %s.", result.Compound)
	tell(in.warn, "the table has %s both as a form and as a lemma. Each use is replaced only once, so these stay words of the run: %s.", chained)
	return result.Forms, nil
}

// storedLemmas returns the table that gives another run the lemmas of a stored one. It is nil if that run was given none.
func storedLemmas(ctx context.Context, db *store.DB, run string, stored params.Run) (table []tokenise.LemmaRow, err error) {
	if stored.Lemmas == "" {
		return nil, nil
	}
	forms, err := db.WordForms(ctx, run)
	for _, form := range slices.Sorted(maps.Keys(forms)) {
		table = append(table, tokenise.LemmaRow{Form: form, Lemma: forms[form], Count: 1})
	}
	return table, err
}
