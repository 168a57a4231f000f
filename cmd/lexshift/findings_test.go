package main

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/store"
	"lexshift/training"
)

// stopper is a reporter that ends a command when it starts to find causes, and keeps its notes.
type stopper struct {
	progress.Warnings
	stop context.CancelFunc
}

func (s *stopper) Start(stage string, _ int64) progress.Stage {
	s.Rename(stage)
	return s
}

func (s *stopper) Rename(stage string) {
	if strings.HasPrefix(stage, "Finding causes") {
		s.stop()
	}
}

func (*stopper) Advance(int64) {}
func (*stopper) End()          {}

// stopBeforeFindings calls do with a file whose reporter cancels the context between the two transactions of a run.
func stopBeforeFindings(t *testing.T, path string, do func(context.Context, store.File) error) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	report := &stopper{Warnings: progress.Warnings{Reporter: progress.Silent{}}, stop: stop}
	if err := do(ctx, store.File{Path: path, Report: report}); err == nil {
		t.Fatal("it was not stopped")
	}
	program.WantAll(t, strings.Join(report.Lines(), "\n"), "is stored, but without its causes and onsets")
}

// findingsOf returns a run's causes and onsets as text, and fails if it has none of either.
func findingsOf(t *testing.T, path, run string) string {
	t.Helper()
	text := lexshift(t, "sql", path, "--param", "run="+run, "--format", "csv",
		"SELECT 'cause', * EXCLUDE (run) FROM causes WHERE run = $run ORDER BY word; SELECT 'onset', * EXCLUDE (run) FROM onsets WHERE run = $run")
	program.WantAll(t, text, "\ncause,mouse,", "\nonset,mouse,")
	return text
}

func TestARunOutlivesAFailureInItsFindings(t *testing.T) {
	t.Parallel()
	path := smallCorpus.copy(t)
	settings := training.Defaults()
	settings.Split, settings.Dim, settings.Words = "1950", 4, []string{"mouse"}
	train := func(name string) func(context.Context, store.File) error {
		return func(ctx context.Context, file store.File) error {
			settings.Name = name
			_, err := training.Run(ctx, file, settings)
			return err
		}
	}
	program.Check(t, train("whole")(t.Context(), store.File{Path: path}))
	want := findingsOf(t, path, "whole")

	stopBeforeFindings(t, path, train("analysed"))
	ranked := attempt(t, "rank", path, "--run", "analysed")
	program.WantAll(t, ranked.stdout, "mouse")
	program.WantAll(t, ranked.stderr, "causes and onsets have not been stored. lexshift analyse DB --run analysed")
	program.WantAll(t, attempt(t, "rank", path, "--cause", "meaning").stderr, "was stored without its causes")
	program.WantAll(t, attempt(t, "when", path).stderr, "was stored without its onsets")
	program.WantAll(t, attempt(t, "analyse", path).stderr, "The run analysed now has the causes, the onsets.")

	stopBeforeFindings(t, path, train(""))
	program.Check(t, train("")(t.Context(), store.File{Path: path}))

	copyByYear := func(ctx context.Context, file store.File) error {
		_, err := training.Analyse(ctx, file, training.AnalyseOptions{Run: "whole", Unit: "year", Name: "copy"})
		return err
	}
	stopBeforeFindings(t, path, copyByYear)
	program.WantAll(t, lexshift(t, "sql", path, "SELECT count(*) AS stale FROM causes WHERE run = 'copy'", "--format", "csv"), "stale\n0\n")
	program.Check(t, copyByYear(t.Context(), store.File{Path: path}))

	runs := strings.Fields(lexshift(t, "sql", path, "SELECT run FROM runs ORDER BY position", "--format", "csv"))[1:]
	if !slices.Equal(runs, []string{"whole", "analysed", "sgns-op-3", "copy"}) {
		t.Fatalf("the runs are %v", runs)
	}
	for _, run := range runs[1:] {
		if got := findingsOf(t, path, run); got != want {
			t.Errorf("the run %s has\n%s\nand one that was not stopped has\n%s", run, got, want)
		}
	}
}

func TestAnAnalysisThatWasStoppedCanBeRepeated(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := smallRuns.copy(t)
	vectors := filepath.Join(t.TempDir(), "vectors.parquet")
	lexshift(t, "export", path, vectors)
	lexshift(t, "import", path, vectors, "--name", "imported")
	for _, asked := range []training.AnalyseOptions{
		{Run: "imported", Corpus: "main", Spec: period.Spec{Split: "1950"}},
		{Unit: "year", Name: "copy"},
	} {
		stopBeforeFindings(t, path, func(ctx context.Context, file store.File) error {
			_, err := training.Analyse(ctx, file, asked)
			return err
		})
		done, err := training.Analyse(t.Context(), store.File{Path: path}, asked)
		if err != nil || !slices.Equal(done.Added, []string{"the causes", "the onsets"}) {
			t.Errorf("%+v: added %v, and ended with %v", asked, done.Added, err)
		}
	}
}
