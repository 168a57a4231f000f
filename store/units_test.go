package store

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEveryNameOfAnAuthorPassesTheQuickFilter(t *testing.T) {
	definition, err := os.ReadFile("../sql/definitions/23_units.sql")
	if err != nil {
		t.Fatal(err)
	}
	list := regexp.MustCompile(`\['author'.*\]`).FindString(string(definition))
	for name := range strings.SplitSeq(list, ",") {
		if !regexp.MustCompile(mayNameAuthor).MatchString(name) {
			t.Errorf("a field %s would not be found", name)
		}
	}
}
