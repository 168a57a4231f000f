package search

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lexshift/store"
)

// linesOf returns each line of a concordance as its year and its sentence, with the use in brackets.
func linesOf(t *testing.T, db *store.DB, q ConcordanceQuery) (shown []string, c *Concordance) {
	t.Helper()
	c, err := FindConcordance(t.Context(), db, q)
	if err != nil {
		t.Fatalf("%+v: %v", q, err)
	}
	lines, err := c.Lines(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		left, use, right := line.InContext(len(line.Text))
		shown = append(shown, fmt.Sprintf("%d %s[%s]%s", line.Year, left, use, right))
	}
	return shown, c
}

func TestFiltersMatchWholeWords(t *testing.T) {
	texts := []string{
		"It cost $5. It cost $50 then. It cost 5 marks. It cost $5,000 and 5 men. It cost ($5) or 2.5%. It cost $5.5 and 5%.",
		"The war cost much. Reward cost little. The civil war did not cost it. A cost of the civil wars. Don’t cost it.",
	}
	corpusOf(t, nil, texts, func(db *store.DB) {
		for _, c := range []struct {
			filter ConcordanceQuery
			want   string
		}{
			{ConcordanceQuery{With: "$5"}, "1900 It [cost] $5.|1900 It [cost] ($5) or 2.5%."},
			{ConcordanceQuery{With: "5%"}, "1900 It [cost] $5.5 and 5%."},
			{ConcordanceQuery{With: "$50 then, $5,000"}, "1900 It [cost] $50 then.|1900 It [cost] $5,000 and 5 men."},
			{ConcordanceQuery{With: "War"}, "1901 The war [cost] much.|1901 The civil war did not [cost] it."},
			{ConcordanceQuery{With: "civil war*"}, "1901 The civil war did not [cost] it.|1901 A [cost] of the civil wars."},
			{ConcordanceQuery{With: "don't"}, "1901 Don’t [cost] it."},
			{ConcordanceQuery{With: "ward"}, ""},
			{ConcordanceQuery{Collocate: "war*"}, "1901 The war [cost] much.|1901 The civil war did not [cost] it."},
			{ConcordanceQuery{Collocate: "civil war*", Side: Right}, "1901 A [cost] of the civil wars."},
			{ConcordanceQuery{Collocate: "civil", Side: Left}, ""},
			{ConcordanceQuery{Collocate: "cost"}, ""},
			{ConcordanceQuery{With: "little", FirstYear: new(1901), Field: "Title", Value: "1901"}, "1901 Reward [cost] little."},
		} {
			c.filter.Text = "cost"
			if got, _ := linesOf(t, db, c.filter); strings.Join(got, "|") != c.want {
				t.Errorf("%+v gives %q, want %s", c.filter, got, c.want)
			}
		}
		_, err := FindConcordance(t.Context(), db, ConcordanceQuery{Query: Query{Text: "war"}, Field: "title", Value: "1901x"})
		if unknown, _ := errors.AsType[UnknownValue](err); !slices.Equal(unknown.Values, []string{"1901", "1900"}) {
			t.Errorf("an unknown value gives %v", err)
		}
		if got, _ := linesOf(t, db, ConcordanceQuery{Query: Query{Text: "war"}, Field: "title", Value: "1900"}); got != nil {
			t.Errorf("a document without the word has the lines %q", got)
		}
		for want, q := range map[string]ConcordanceQuery{
			"no field":             {Field: "author", Value: "x"},
			"is from 1900 to 1901": {FirstYear: new(1950)},
			"belong to a run":      {Order: MostTypical},
		} {
			q.Text = "war"
			if _, err := FindConcordance(t.Context(), db, q); !errors.As(err, new(Unanswerable)) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	})
}

func TestPagesInEveryOrderAddUpToAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := []string{"ab", "abc", "éb", "eb", "f", "g"}
	var texts []string
	type use struct {
		line, form, next string
		year             int
	}
	var all []use
	for year := 1900; year < 1915; year++ {
		var sentences []string
		for range 1 + random.IntN(4) {
			words := []string{"The"}
			for range 1 + random.IntN(6) {
				words = append(words, vocabulary[random.IntN(len(vocabulary))])
			}
			for i, word := range words {
				if marked := slices.Clone(words); strings.HasPrefix(word, "ab") {
					marked[i] = "[" + word + "]"
					next := strings.ReplaceAll(strings.Join(words[i+1:min(i+2, len(words))], ""), "é", "e")
					all = append(all, use{fmt.Sprintf("%d %s!", year, strings.Join(marked, " ")), word, next, year})
				}
			}
			sentences = append(sentences, strings.Join(words, " ")+"!")
		}
		texts = append(texts, strings.Join(sentences, " "))
	}
	var want []string
	forms, next := map[string]int{}, map[string]string{}
	for _, u := range all {
		if u.year >= 1903 {
			want = append(want, u.line)
			forms[u.form]++
			next[u.line] = u.next + "\xff"[min(len(u.next), 1):]
		}
	}
	corpusOf(t, nil, texts, func(db *store.DB) {
		for _, order := range []string{ByDate, Mixed, ByLeft, ByRight} {
			q := ConcordanceQuery{Query: Query{Text: "ab*"}, FirstYear: new(1903), Order: order}
			whole, c := linesOf(t, db, q)
			notes := strings.Join(c.Notes, " ")
			if !strings.Contains(notes, fmt.Sprintf("ab (%d)", forms["ab"])) || !strings.Contains(notes, fmt.Sprintf("abc (%d)", forms["abc"])) {
				t.Errorf("%s: the notes are %s, and the forms %v", order, notes, forms)
			}
			var paged []string
			for q.Limit = 7; q.Skip < len(want)+7; q.Skip += 7 {
				page, _ := linesOf(t, db, q)
				paged = append(paged, page...)
			}
			if !slices.Equal(paged, whole) || !reflect.DeepEqual(slices.Sorted(slices.Values(whole)), slices.Sorted(slices.Values(want))) {
				t.Errorf("%s: the pages are\n%q\nthe whole is\n%q\nwant\n%q", order, paged, whole, want)
			}
			byNext := func(a, b string) int { return strings.Compare(next[a], next[b]) }
			if slices.Equal(whole, want) != (order == ByDate) || slices.IsSortedFunc(whole, byNext) != (order == ByRight) {
				t.Errorf("%s: the order is %q", order, whole)
			}
		}
	})
}

func TestLinesHaveTheirFormAndSurroundings(t *testing.T) {
	corpusOf(t, nil, []string{"One. Two. A Civil War-time came. Four.", "Civil rights."}, func(db *store.DB) {
		c, err := FindConcordance(t.Context(), db, ConcordanceQuery{Query: Query{Text: "Civil *"}, Context: 2})
		if err != nil {
			t.Fatal(err)
		}
		lines, err := c.Lines(t.Context())
		var got []string
		for _, l := range lines {
			_, use, _ := l.InContext(0)
			got = append(got, strings.Join([]string{l.Word, l.Form, use, l.Before, l.After, l.Title, l.Period}, "|"))
		}
		want := []string{"civil *|civil war-time|Civil War-time|One. Two.|Four.|1900|", "civil *|civil rights|Civil rights|||1901|"}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	})
}
