package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// UnknownRun is the error for a name that no run has. Its message names no flag, since several flags take a run.
type UnknownRun struct {
	Name string
	Runs []string // that there are, the oldest first
}

func (u UnknownRun) Error() string {
	return fmt.Sprintf("there is no run %q; choose from %s", u.Name, strings.Join(u.Runs, ", "))
}

// ErrNoRuns is in the error for any name of a run while the database has none.
var ErrNoRuns = errors.New("no runs")

// Runs returns the names of the runs, the oldest first.
func (db *DB) Runs(ctx context.Context) ([]string, error) {
	return db.Strings(ctx, "SELECT run FROM runs ORDER BY position")
}

// FindRun returns the name if a run has it, and else an UnknownRun. For the empty name it returns the newest run's.
func (db *DB) FindRun(ctx context.Context, name string) (string, error) {
	runs, err := db.Runs(ctx)
	switch {
	case err != nil:
		return "", err
	case len(runs) == 0:
		return "", fmt.Errorf("%s has %w yet; make one with lexshift train", db.file.Path, ErrNoRuns)
	case name == "":
		return runs[len(runs)-1], nil
	case !slices.Contains(runs, name):
		return "", UnknownRun{name, runs}
	}
	return name, nil
}

// FreeRunName checks that a name is not in use. For the empty name it makes one from the method.
func (db *DB) FreeRunName(ctx context.Context, name, method string) (string, error) {
	runs, err := db.Runs(ctx)
	if slices.Contains(runs, name) {
		return "", fmt.Errorf("--name: the run %q exists; choose another name, or remove that run with lexshift drop", name)
	}
	for number := len(runs) + 1; name == "" || slices.Contains(runs, name); number++ {
		name = fmt.Sprintf("%s-%d", method, number)
	}
	return name, err
}

var errNoCorpus = errors.New("there is no corpus")

// FindCorpus checks the name of a corpus. The empty name means the only one.
func (db *DB) FindCorpus(ctx context.Context, name string) (string, error) {
	corpora, err := db.Strings(ctx, "SELECT corpus FROM corpora ORDER BY corpus")
	switch {
	case err != nil:
		return "", err
	case len(corpora) == 0:
		return "", fmt.Errorf("%w in %s yet; add one with lexshift ingest", errNoCorpus, db.file.Path)
	case name == "" && len(corpora) == 1:
		return corpora[0], nil
	case name == "":
		return "", fmt.Errorf("%s holds several corpora; name one with --corpus: %s", db.file.Path, strings.Join(corpora, ", "))
	case !slices.Contains(corpora, name):
		return "", fmt.Errorf("--corpus: %w %q; choose from %s", errNoCorpus, name, strings.Join(corpora, ", "))
	}
	return name, nil
}

// UnknownWord is the error for a word that a run lacks.
type UnknownWord struct {
	Run, Word string
	Alike     []string // words of the run that are spelt like it
	Typed     string   // set if the run's rules part what was typed as one word into several, which are then those of Alike
}

// Problem returns the message without the words that are spelt alike, for a caller that shows those itself.
func (u UnknownWord) Problem() string {
	if u.Typed != "" {
		return fmt.Sprintf("the run %s reads %q as %d words, %s; look up one of them, or train with --phrases FILE to make them one", u.Run, u.Typed, len(u.Alike), strings.Join(u.Alike, " and "))
	} else if IsQuery(u.Word) {
		return fmt.Sprintf("%q is a query, and this takes one word of the run %s", u.Word, u.Run)
	} else if strings.Contains(u.Word, " ") {
		return fmt.Sprintf("%q does not occur as one word in the run %s; to make it one, train with --phrases FILE or list it in --words", u.Word, u.Run)
	}
	return fmt.Sprintf("%q does not occur in the run %s", u.Word, u.Run)
}

func (u UnknownWord) Error() string {
	switch {
	case strings.Contains(u.Word, " "):
		return u.Problem()
	case len(u.Alike) == 0:
		return u.Problem() + ", and no word there is spelt like it"
	}
	return fmt.Sprintf("%s; did you mean %s?", u.Problem(), strings.Join(u.Alike, ", "))
}

// FindWords returns the form that a run has each typed word in, under the rules that it was trained with.
// A form of a run with lemmas or stems finds its word. A word that it lacks is normalised all the same; see tokenise.Rules.FindWords.
// A query such as train* stays as it is.
func (db *DB) FindWords(ctx context.Context, run string, typed []string) ([]string, error) {
	stored, err := db.Params(ctx, run)
	if err != nil || len(typed) == 0 {
		return nil, err
	}
	// Words are mostly typed as the run has them, which spares reading its whole vocabulary.
	exact, err := db.Strings(ctx, "SELECT DISTINCT word FROM vocabulary WHERE run = ? AND word IN (SELECT unnest(?::VARCHAR[]))", run, typed)
	if err != nil || len(exact) == len(typed) {
		return slices.Clone(typed), err
	}
	var word string
	var count int64
	vocabulary := map[string]int64{}
	err = db.Each(ctx, "SELECT word, coalesce(sum(count), 0)::BIGINT FROM vocabulary WHERE run = ? GROUP BY word", []any{run}, []any{&word, &count}, func() error {
		vocabulary[word] = count
		return nil
	})
	if err != nil {
		return nil, err
	}
	forms, err := db.WordForms(ctx, run)
	return keepQueries(typed, stored.Normalisation.FindJoinedWords(typed, vocabulary, forms), vocabulary), err
}

// WithSpeltWords calls do while the stored macros take every word as it stands, which is right for one that FindWord returned.
// That spares each of their calls the planning of _spelled, which is a quarter of the time of a small question.
func (db *DB) WithSpeltWords(ctx context.Context, do func() error) error {
	if err := db.exec(ctx, "CREATE OR REPLACE TEMP MACRO _spelled(run, word) AS TABLE SELECT run AS _run, word AS _word"); err != nil {
		return err
	}
	err := do()
	return errors.Join(err, db.exec(context.WithoutCancel(ctx), "DROP MACRO TABLE temp.main._spelled"))
}

// FindWord returns the form that a run has a typed word in. If it has none, the error is an UnknownWord.
func (db *DB) FindWord(ctx context.Context, run, typed string) (string, error) {
	words, err := db.FindWords(ctx, run, []string{typed})
	if err != nil {
		return "", err
	}
	found, err := db.Strings(ctx, "SELECT word FROM vocabulary WHERE run = ? AND word = ? LIMIT 1", run, words[0])
	if err != nil || found != nil {
		return words[0], err
	}
	if parts := strings.Fields(words[0]); len(parts) > len(strings.Fields(typed)) {
		return "", UnknownWord{Run: run, Word: words[0], Alike: parts, Typed: strings.TrimSpace(typed)}
	}
	alike, err := db.Strings(ctx, `
		SELECT word FROM (SELECT word, sum(count) AS count, lower(strip_accents(word)) AS own, lower(strip_accents($2)) AS asked FROM vocabulary WHERE run = $1 GROUP BY word)
		WHERE `+SpeltLike("$2")+`
		ORDER BY damerau_levenshtein(regexp_replace(own, '[_#].*', ''), asked), count DESC, word LIMIT 6`, run, words[0])
	if err != nil {
		return "", err
	}
	return "", UnknownWord{Run: run, Word: words[0], Alike: alike}
}
