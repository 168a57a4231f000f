package pieces

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestRefusals(t *testing.T) {
	cases := []struct {
		name, old, new, message string
		unsupported             bool
	}{
		{"bert", `"BertNormalizer"`, `"Nmt"`, "Nmt", true},
		{"bert", `"BertPreTokenizer"`, `"Digits"`, "Digits", true},
		{"bert", `"TemplateProcessing"`, `"Other"`, "Other", true},
		{"bert", `"clean_text"`, `"novel": 1, "clean_text"`, "novel", true},
		{"bert", `"type_id": 0`, `"type_id": 1`, "type_id", true},
		{"bert", `"1.0"`, `"2.0"`, "version", true},
		{"bert-cased", `"WordPiece"`, `"WordLevel"`, "WordLevel", true},
		{"roberta", `"dropout": null`, `"dropout": 0.1`, "dropout", true},
		{"roberta", `"dropout": null`, `"ignore_merges": true`, "ignore_merges", true},
		{"roberta", `"dropout": null`, `"end_of_word_suffix": "</w>"`, "end_of_word_suffix", true},
		{"roberta", `"z":`, `"zz":`, "byte 0x7a", true},
		{"xlm-r", `"unk_id"`, `"byte_fallback": true, "unk_id"`, "byte_fallback", true},
		{"camembert", `{2,}`, `{3,}`, "pattern", true},
		{"bert", `"clean_text": true,`, ``, "clean_text is missing", false},
		{"bert", `"unk_token": "<unk>"`, `"unk_token": "?"`, "unk_token", false},
		{"bert", `"ids": [1]`, `"ids": [9999]`, "9999", false},
		{"bert", `"the": 3`, `"the": -3`, "-3", false},
		{"roberta", `"a t"`, `"a q"`, "merge", false},
		{"xlm-r", `"unk_id": 2`, `"unk_id": 9999`, "9999", false},
		{"xlm-r", `"precompiled_charsmap": "`, `"precompiled_charsmap": "////`, "damaged", false},
	}
	for _, c := range cases {
		file := strings.Replace(readTestdata(t, "tokenizers", c.name+".json"), c.old, c.new, 1)
		_, err := parse([]byte(file))
		if err == nil || !strings.Contains(err.Error(), c.message) || errors.Is(err, ErrUnsupported) != c.unsupported {
			t.Errorf("%s with %s in place of %s: %v", c.name, c.new, c.old, err)
		}
	}
}

func TestFilesThatAreNoTokenizer(t *testing.T) {
	for _, file := range []string{``, `null`, `[]`, `{}`, `{"model": {"vocab": []}}`, `{"model": {"vocab": [["a"`, `{"model": {"vocab": 1}}`} {
		if _, err := parse([]byte(file)); err == nil {
			t.Errorf("%q was loaded", file)
		}
	}
}

// A file with one byte changed is either refused or gives a tokenizer that works.
func TestDamagedFiles(t *testing.T) {
	const replacements = `019-aAz/"[]{}, `
	random := rand.New(rand.NewPCG(1, 0))
	for _, name := range names {
		file := readTestdata(t, "tokenizers", name+".json")
		for range 200 {
			damaged := []byte(file)
			damaged[random.IntN(len(damaged))] = replacements[random.IntN(len(replacements))]
			tokenizer, err := parse(damaged)
			if err == nil {
				checkBounds(t, tokenizer, "ſ…ｃ\t"+randomText(random))
			}
		}
	}
}
