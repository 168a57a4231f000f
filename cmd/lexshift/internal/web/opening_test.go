package web_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/web"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/store"
)

// flushRecorder keeps what had been written when a reply was first flushed.
type flushRecorder struct {
	*httptest.ResponseRecorder
	opening string
}

func (r *flushRecorder) Flush() { r.opening = r.Body.String() }

func visit(t *testing.T, path, address string) *flushRecorder {
	readers := new(store.Readers)
	defer func() { program.Check(t, readers.Close()) }()
	handler := web.New(web.Options{File: store.File{Path: path}, Readers: readers, Token: "SECRET"})
	recorder := &flushRecorder{ResponseRecorder: httptest.NewRecorder()}
	handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "http://localhost"+address+"&token=SECRET", nil))
	return recorder
}

func (s site) testFirstScreen(t *testing.T) {
	page := visit(t, s.Path, "/word?word=broadcast")
	for part, isEarly := range map[string]bool{"changed in meaning": true, `id="cause"`: true, `id="when"`: true, `id="collocates"`: false, "</html>": false} {
		if strings.Contains(page.opening, part) != isEarly || strings.Count(page.Body.String(), part) != 1 {
			t.Errorf("%s must stand once on the page; on its first screen: %v", part, isEarly)
		}
	}
	if table := visit(t, s.Path, "/word?word=broadcast&csv=collocates"); table.opening != "" || strings.Contains(table.Body.String(), "<") {
		t.Errorf("a table of the page came with its first screen: %.200s", table.Body)
	}

	content, err := os.ReadFile(s.Path)
	program.Check(t, err)
	broken := store.File{Path: program.WriteFile(t, "broken.duckdb", string(content))}
	program.Check(t, broken.Use(t.Context(), store.Write, func(db *store.DB) error {
		_, err := db.Query(t.Context(), "DROP MACRO TABLE neighbours_by_period")
		return err
	}))
	body := visit(t, broken.Path, "/word?word=broadcast").Body.String()
	if !strings.Contains(body, "this page is not whole") || strings.Count(body, "<main") != 1 || !strings.HasSuffix(strings.TrimSpace(body), "</html>") {
		t.Errorf("a failure after the first screen gave this end: %s", body[max(0, len(body)-600):])
	}
}
