package tokenise

import "testing"

func TestTypedWordsFindTheVocabularysForm(t *testing.T) {
	vocabulary := map[string]int64{"union": 9, "Polish": 1, "polish": 5, "NATO": 7, "Nato": 2, "cafe\u0301": 1, "plane_nn": 1, "ΟΔΟΣ": 1}
	for typed, want := range map[string]string{
		"Union":       "union",
		"Polish":      "Polish", // as typed comes before normalised
		"POLISH":      "polish",
		"nato":        "NATO", // the commonest of those that differ in case
		"Café":        "cafe\u0301",
		"Plane_NN":    "plane_nn",
		"οδος":        "ΟΔΟΣ",
		" New  York ": "new york", // absent, and normalised all the same
		"?":           "?",
	} {
		if got := (Rules{}).FindWords([]string{typed}, vocabulary); got[0] != want {
			t.Errorf("%q gives %q, want %q", typed, got[0], want)
		}
	}
}
