package store

import (
	"slices"
	"testing"
)

func TestACorpusKeepsItsCaseAndLearnsFromItsEarlierTexts(t *testing.T) {
	file := empty(t)
	texts := textOf(t, "Die Weise ist weise. Er sah die Tür und das Haus.")
	texts.KeepCase = true
	_, err := file.Ingest(t.Context(), texts)
	check(t, err)
	_, err = file.Ingest(t.Context(), textOf(t, "Haus und Hof\nSind lee[r].\n\nDie TÜR ist of-\nfen."))
	check(t, err)
	got := ask(t, file, "SELECT tokens || ' = ' || text FROM sentences WHERE doc_id = 2 ORDER BY position")
	want := []string{"Haus und Hof sind leer = Haus und Hof Sind lee[r].", "die Tür ist offen = Die TÜR ist offen."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := ask(t, file, "SELECT tokens::VARCHAR FROM documents ORDER BY doc_id"); !slices.Equal(got, []string{"11", "9"}) {
		t.Errorf("the documents have %v tokens", got)
	}
	_, err = ingested(t).Ingest(t.Context(), texts)
	wantError(t, err, "without --keep-case")
}

func TestTheCaseGuessedInAnEarlierIngestIsNoEvidence(t *testing.T) {
	file := empty(t)
	texts := textOf(t, "Kleist schrieb. Kleist starb.")
	texts.KeepCase = true
	_, err := file.Ingest(t.Context(), texts)
	check(t, err)
	_, err = file.Ingest(t.Context(), textOf(t, "Kleist kam, und wir sahen Kleist."))
	check(t, err)
	if got := ask(t, file, "SELECT tokens FROM sentences WHERE doc_id = 2"); !slices.Equal(got, []string{"Kleist kam und wir sahen Kleist"}) {
		t.Errorf("got %q", got)
	}
}
