package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// FindRun checks the name of a run. The empty name means the newest run.
func (db *DB) FindRun(ctx context.Context, name string) (string, error) {
	runs, err := db.Strings(ctx, "SELECT run FROM runs ORDER BY position")
	switch {
	case err != nil:
		return "", err
	case len(runs) == 0:
		return "", fmt.Errorf("%s has no runs yet; make one with lexshift train", db.file.Path)
	case name == "":
		return runs[len(runs)-1], nil
	case !slices.Contains(runs, name):
		return "", fmt.Errorf("--run: there is no run %q; choose from %s", name, strings.Join(runs, ", "))
	}
	return name, nil
}

// FreeRunName checks that a name is not in use. For the empty name it makes one from the method.
func (db *DB) FreeRunName(ctx context.Context, name, method string) (string, error) {
	runs, err := db.Strings(ctx, "SELECT run FROM runs")
	if slices.Contains(runs, name) {
		return "", fmt.Errorf("--name: the run %q exists; choose another name, or remove that run with lexshift drop", name)
	}
	for number := len(runs) + 1; name == "" || slices.Contains(runs, name); number++ {
		name = fmt.Sprintf("%s-%d", method, number)
	}
	return name, err
}

// firstCorpus names a corpus that was given no name.
const firstCorpus = "main"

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
}

func (u UnknownWord) Error() string {
	switch {
	case strings.Contains(u.Word, " "):
		return fmt.Sprintf("%q does not occur as one word in the run %s; to make it one, train with --phrases FILE or list it in --words", u.Word, u.Run)
	case len(u.Alike) == 0:
		return fmt.Sprintf("%q does not occur in the run %s, and no word there is spelt like it", u.Word, u.Run)
	}
	return fmt.Sprintf("%q does not occur in the run %s; did you mean %s?", u.Word, u.Run, strings.Join(u.Alike, ", "))
}

// FindWord is FindWords for one word, which must occur in the run.
func (db *DB) FindWord(ctx context.Context, run, typed string) (string, error) {
	if found, err := db.Strings(ctx, "SELECT word FROM vocabulary WHERE run = ? AND word = ? LIMIT 1", run, typed); err != nil || len(found) > 0 {
		return typed, err
	}
	words, err := db.FindWords(ctx, run, []string{typed})
	if err != nil {
		return "", err
	}
	alike, err := db.Strings(ctx, `
		SELECT word FROM (SELECT word, sum(count) AS count, lower(strip_accents(word)) AS own, lower(strip_accents($2)) AS asked FROM vocabulary WHERE run = $1 GROUP BY word)
		WHERE abs(length(own) - length(asked)) <= 2 AND damerau_levenshtein(own, asked) <= 1 + length(asked) // 5 OR regexp_replace(own, '[_#].*', '') = asked
		ORDER BY word = $2 DESC, damerau_levenshtein(regexp_replace(own, '[_#].*', ''), asked), count DESC, word LIMIT 6`, run, words[0])
	if err != nil || slices.Contains(alike, words[0]) {
		return words[0], err
	}
	return "", UnknownWord{run, words[0], alike}
}
