package ingest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"lexshift/internal/input/ingest"
	"lexshift/store"
)

// heapAtNotes keeps the most bytes that were in use at any note. Those about dates come when every document has been seen.
type heapAtNotes struct {
	store.Silent
	most uint64
}

func (h *heapAtNotes) Note(string, ...any) { h.most = max(h.most, heapInUse()) }

func heapInUse() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestAnIngestHoldsLittleOfEachDocument(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes thousands of documents to outweigh the fixed costs")
	}
	const documents, mostBytesEach = 10_000, 700
	defer func(usual int) { *ingest.DocumentsAtOnce = usual }(*ingest.DocumentsAtOnce)
	*ingest.DocumentsAtOnce = 200
	var rows, fields strings.Builder
	for i := range documents {
		fmt.Fprintf(&rows, "p%d,%d,writer %d,%s\n", i, 1900+i%100, i, strings.Repeat("Some words. ", 5))
		fmt.Fprintf(&fields, "p%d,region %d\n", i, i)
	}
	posts, table := filepath.Join(t.TempDir(), "posts.csv"), filepath.Join(t.TempDir(), "table.csv")
	check(t, os.WriteFile(posts, []byte("id,date,author,text\n"+rows.String()), 0o644))
	check(t, os.WriteFile(table, []byte("id,region\n"+fields.String()), 0o644))
	path := newDatabase(t)
	for _, texts := range []store.Texts{{Paths: []string{posts}}, {Paths: []string{posts}}, {Paths: []string{posts}, MetadataFile: table}, {MetadataFile: table}} {
		before, heap := heapInUse(), new(heapAtNotes)
		_, err := store.File{Path: path, Report: heap, Memory: 300e6}.Ingest(t.Context(), texts)
		check(t, err)
		if heap.most > before+documents*mostBytesEach {
			t.Errorf("%v with the table %q holds %d bytes for each document", texts.Paths, texts.MetadataFile, (heap.most-before)/documents)
		}
	}
}
