package wordlist

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
)

func TestLemmasAsPeopleSaveThem(t *testing.T) {
	const plain = "[{goes go 1} {went go 1} {gone go 1}]"
	for content, want := range map[string]string{
		"goes,go\nwent,go\ngone,go\n":                                                      plain,
		"# verbs\ngoes go\nwent go\n\ngone go\n":                                           plain,
		"go\tgoes\ngo\twent\ngo\tgone\n":                                                   plain,
		"\ufeffLemma;Word form\r\ngo;goes\r\ngo;went\r\ngo;gone\r\n":                       plain,
		"My lemmas\n\nword,pos,lemma\ngoes,V,go\nwent,V,go\nxq,N,_\ngone,V,go\n":           plain,
		"; A list of lemmas\n; made for a class, in the spring\n;\ngo -> goes,went,gone\n": plain,
		"go -> goes,went,gone\n":                                                           plain,
		"go\t->\tgoes\twent\tgone\n":                                                       plain,
		"goes → go\nwent → go\ngone → go\n":                                                plain,
		"form\tlemma\n\"\t''\nnull\tnull\n":                                                `[{" '' 1} {null null 1}]`,
		"saw;see;1.200\nsaw;saw;30\n":                                                      "[{saw see 1200} {saw saw 30}]",
		"went\tVBD\tgo\n":                                                                  `line 1: "go" is no count`,
		"went\ngone\n":                                                                     "line 1: expected a form and its lemma",
		"form,count\nwent,3\ngone,2\n":                                                     "has numbers in one of its first two columns",
		"form,lemma\n":                                                                     "has no form with a lemma",
	} {
		path := filepath.Join(t.TempDir(), "lemmas.txt")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		table, err := ReadLemmas(path, textfile.Encoding{}, progress.Silent{})
		if got := fmt.Sprint(table, err); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", content, got, want)
		}
	}
}
