package store

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestAPendingIngestIsSeenBeforeItIsStoredOrRolledBack(t *testing.T) {
	t.Parallel()
	file := empty(t)
	told := &notes{}
	file.Report = told
	texts := textOf(t, "One sentence.")
	begin := func() *PendingIngest {
		pending, err := file.BeginIngest(t.Context(), texts)
		check(t, err)
		if len(pending.Results) != 1 || pending.Results[0].Added != 1 {
			t.Errorf("got %+v", pending.Results)
		}
		wantAnswers(t, pending.DB(), map[string]string{"SELECT count(*) FROM documents": "1"})
		return pending
	}
	wantStored := func(documents string, summaries int) {
		t.Helper()
		if got := ask(t, file, "SELECT count(*) FROM documents"); got[0] != documents {
			t.Errorf("%v documents, want %s", got, documents)
		}
		if strings.Count(told.text.String(), "Read 1 document") != summaries {
			t.Errorf("it says %s", &told.text)
		}
	}

	refusal := errors.New("refused")
	if err := begin().Rollback(t.Context(), refusal); !errors.Is(err, refusal) {
		t.Errorf("got %v", err)
	}
	wantStored("0", 0)

	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	if err := begin().Commit(interrupted); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantStored("0", 0)

	check(t, begin().Commit(t.Context()))
	if file.hasLog() {
		t.Error("the texts are only in the log")
	}
	wantStored("1", 1)
}

func TestARolledBackIngestLeavesNoNewFile(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	pending, err := file.BeginIngest(t.Context(), textOf(t, "One sentence."))
	check(t, err)
	check(t, pending.Rollback(t.Context(), nil))
	if _, err := os.Stat(file.Path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

// hugeSentence has no space to be cut at.
var hugeSentence = strings.Repeat("word,", 1_000_000)

// littleMemory lowers what an ingest gives DuckDB at first, until the test ends.
func littleMemory(t *testing.T) {
	usual := leastMemory
	t.Cleanup(func() { leastMemory = usual })
	leastMemory = 4e6
}

func wantHugeSentenceOnce(t *testing.T, file File) {
	t.Helper()
	got := ask(t, file, "SELECT concat_ws(' ', d.tokens, length(s.tokens)) FROM documents d JOIN sentences s USING (doc_id)")
	if !slices.Equal(got, []string{"1000000 4999999"}) {
		t.Errorf("got %v", got)
	}
}

func TestASentenceLargerThanTheUsualMemoryIsStoredOnce(t *testing.T) {
	slow(t)
	littleMemory(t)
	wantHugeSentenceOnce(t, ingestedText(t, hugeSentence))
}

func TestACommitThatLacksMemoryIsMadeAgainWithMore(t *testing.T) {
	slow(t)
	file := empty(t)
	told := &notes{}
	file.Report = told
	pending, err := file.BeginIngest(t.Context(), textOf(t, hugeSentence))
	check(t, err)
	littleMemory(t)
	check(t, pending.Commit(t.Context()))
	wantHugeSentenceOnce(t, file)
	if !strings.Contains(told.text.String(), "starts again with more") {
		t.Errorf("it says %s", &told.text)
	}
}
