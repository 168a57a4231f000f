package transformer

import "testing"

func TestXLLexemeIsKnownByName(t *testing.T) {
	for model, want := range map[string]bool{
		"pierluigic/xl-lexeme":                             true,
		"models/XL-LEXEME/":                                true,
		"someone/xl-lexeme-romanian":                       true,
		"hub/models--pierluigic--xl-lexeme/snapshots/0a1b": true,
		"FacebookAI/xlm-roberta-large":                     false,
		"xl-lexeme-study/bert":                             false,
	} {
		if got := isXLLexeme(model); got != want {
			t.Errorf("%s: %v", model, got)
		}
	}
}
