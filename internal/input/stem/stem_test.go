package stem

import (
	"maps"
	"testing"

	"lexshift/internal/input/tokenise"
)

func TestAStemIsShownAsItsCommonestForm(t *testing.T) {
	for _, c := range []struct {
		language tokenise.Language
		counts   map[string]int64
		want     tokenise.Forms
	}{
		{"en", map[string]int64{"issue": 2, "issues": 5, "issuing": 0, "train": 1, "trains": 1, "cat": 0, "cats": 0, "1850": 1},
			tokenise.Forms{"issue": "issues", "issuing": "issues", "trains": "train"}},
		{"de", map[string]int64{"Weise": 3, "Weisen": 1, "weise": 1, "weisen": 2}, tokenise.Forms{"Weisen": "Weise", "weise": "weisen"}},
		{"ro", map[string]int64{"lucrez": 2, "lucrați": 1, "vorbește": 2, "vorbesc": 1}, tokenise.Forms{"lucrați": "lucrez", "vorbesc": "vorbește"}},
		{"ru", map[string]int64{"ёлка": 2, "елки": 1}, tokenise.Forms{"елки": "ёлка"}},
	} {
		if got := Forms(c.language, c.counts); !maps.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.language, got, c.want)
		}
	}
}

func TestEveryAlgorithmTakesAnyToken(t *testing.T) {
	counts := map[string]int64{"a": 1, "'": 1, "'s": 1, "İ": 1, "中文": 1, "و": 1, "ா": 1, "x_nn": 1, "\xff": 1, "-": 1}
	for language := range algorithms() {
		for form, word := range Forms(language, counts) {
			if counts[form] == 0 || counts[word] == 0 {
				t.Errorf("%s reads %q as %q", language, form, word)
			}
		}
	}
}
