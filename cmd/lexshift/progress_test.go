package main

import (
	"path/filepath"
	"slices"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/progress"
	"lexshift/store"
	"lexshift/training"
)

// stageLog is a Reporter that keeps the names of its last stage, and the share that was done when it got each.
type stageLog struct {
	progress.Silent
	names       []string
	shares      []float64
	total, done int64
}

func (l *stageLog) Start(_ string, total int64) progress.Stage {
	*l = stageLog{total: total}
	return l
}

func (l *stageLog) Advance(units int64) { l.done += units }

func (l *stageLog) Rename(name string) {
	l.names = append(l.names, name)
	l.shares = append(l.shares, float64(l.done)/float64(l.total))
}

func TestOneProgressCoversARunUpToItsFindings(t *testing.T) {
	folder := t.TempDir()
	path, texts := filepath.Join(folder, "a.duckdb"), filepath.Join(folder, "texts")
	program.Check(t, program.WriteSmallCorpus(texts))
	succeed(t, "ingest", path, texts)
	var shown stageLog
	settings := training.Defaults()
	settings.MinTokens = 0
	_, err := training.Run(t.Context(), store.File{Path: path, Report: &shown}, settings)
	program.Check(t, err)
	want := []string{"Training", "Comparing neighbours", "Testing", "Scoring", "Finding causes and onsets"}
	if !slices.Equal(shown.names, want) {
		t.Fatalf("the stages are %q, want %q", shown.names, want)
	}
	shares := append(shown.shares, float64(shown.done)/float64(shown.total))
	if !slices.IsSorted(shares) || shares[1] == 0 || shares[4] == shares[5] || shares[5] > 0.999 {
		t.Errorf("the shares are %v; each stage must have a part of the whole", shares)
	}
}
