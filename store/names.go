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
