package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/disk"
	"lexshift/internal/progress"
	"lexshift/store"
	"lexshift/training"
)

// interloper is a reporter that calls a function when the training starts, at which time the database is closed.
type interloper struct {
	progress.Silent
	act func()
}

func (i interloper) Start(stage string, total int64) progress.Stage {
	if strings.HasPrefix(stage, "Training") {
		i.act()
	}
	return i.Silent.Start(stage, total)
}

// trainDuring trains a small run, and calls act after the texts have been read and before the run is stored.
func trainDuring(t *testing.T, path string, act func()) error {
	settings := training.Defaults()
	settings.Split, settings.Dim = "1950", 4
	_, err := training.Run(t.Context(), store.File{Path: path, Report: interloper{act: act}}, settings)
	return err
}

func TestARunKeepsTheYearsThatItWasTrainedOn(t *testing.T) {
	t.Parallel()
	path, years := smallCorpus.copy(t), filepath.Join(t.TempDir(), "years.csv")
	program.Check(t, os.WriteFile(years, []byte("file,year\n1900.txt,1999\n"), 0o644))
	program.Check(t, trainDuring(t, path, func() { lexshift(t, "ingest", path, "--metadata", years) }))
	const query = "SELECT period, p.year AS trained, d.year AS present FROM period_documents p JOIN documents d USING (doc_id) WHERE d.source LIKE '%1900.txt'"
	program.WantAll(t, lexshift(t, "sql", path, query, "--format", "csv"), "\n1900..1949,1900,1999\n")
}

func TestARunIsRefusedIfItsTextsWereEditedToTheSameSizes(t *testing.T) {
	t.Parallel()
	texts, path := t.TempDir(), filepath.Join(t.TempDir(), "a.duckdb")
	program.Check(t, program.WriteSmallCorpus(texts))
	lexshift(t, "ingest", path, texts)
	err := trainDuring(t, path, func() {
		text, err := os.ReadFile(filepath.Join(texts, "1900.txt"))
		program.Check(t, errors.Join(err, os.WriteFile(filepath.Join(texts, "1900.txt"), bytes.Replace(text, []byte("door"), []byte("gate"), 1), 0o644)))
		lexshift(t, "drop", path, "--corpus", "main")
		lexshift(t, "ingest", path, texts)
	})
	if !errors.Is(err, store.ErrCorpusChanged) {
		t.Errorf("the training ended with %v", err)
	}
	program.WantAll(t, lexshift(t, "sql", path, "SELECT count(*) AS runs FROM runs", "--format", "csv"), "runs\n0\n")
	if _, err := os.Stat(disk.WorkFolder(path)); err == nil {
		t.Error("its tasks are kept, though no command can go on from them")
	}
}
