package search

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"lexshift/store"
)

// corpusOf ingests a document for each text, and calls do with the open database.
func corpusOf(t *testing.T, set func(*store.Texts), texts []string, do func(db *store.DB)) {
	t.Helper()
	folder := t.TempDir()
	for i, text := range texts {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d.txt", 1900+i)), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file := store.File{Path: filepath.Join(t.TempDir(), "test.duckdb")}
	request := store.Texts{Paths: []string{folder}}
	if set != nil {
		set(&request)
	}
	if _, err := file.Ingest(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	if err := file.Use(t.Context(), store.Read, func(db *store.DB) error { do(db); return nil }); err != nil {
		t.Fatal(err)
	}
}

// wantAnswers holds each query to its name and forms, as in "train*: train 2, trains 1", and then its remarks, or to its error.
func wantAnswers(t *testing.T, db *store.DB, regex bool, answers map[string]string) {
	t.Helper()
	for typed, want := range answers {
		found, err := Find(t.Context(), db, "main", Query{Text: typed, Regex: regex})
		var forms []string
		for _, form := range found.Forms {
			forms = append(forms, fmt.Sprint(form.Form, " ", form.Uses))
		}
		got := strings.Join(append([]string{found.Name + ": " + strings.Join(forms, ", ")}, found.remarks...), " | ")
		if err != nil {
			got = err.Error()
			if !errors.As(err, new(NoMatch)) && !errors.As(err, new(BadQuery)) {
				t.Errorf("%s: the error %v has no type", typed, err)
			}
		}
		if start, isOpen := strings.CutSuffix(want, "…"); got != want && (!isOpen || !strings.HasPrefix(got, start)) {
			t.Errorf("%s\n got %s\nwant %s", typed, got, want)
		}
	}
}

func TestQueriesAsPeopleTypeThem(t *testing.T) {
	texts := []string{
		"The train left. Trains train men on record. A civil war, and civil wars. Women and a woman.",
		"He had had had $5 and 1,000 men and/or 1914 or 1918. War & peace. The training is off record. Civil. War came.",
	}
	corpusOf(t, nil, texts, func(db *store.DB) {
		wantAnswers(t, db, false, map[string]string{
			"Train":                "train: train 2",
			"TRAIN*":               "train*: train 2, training 1, trains 1",
			"train,trains":         "train,trains: train 2, trains 1",
			"train, trains":        "train, trains: train 2, trains 1",
			"train , trains,":      "train, trains: train 2, trains 1",
			"train,train*":         "train,train*: train 2, training 1, trains 1",
			"train,tram":           "train,tram: train 2 | Nothing matches tram.",
			"wom?n":                "wom?n: woman 1, women 1",
			`"On record"`:          "on record: on record 1",
			"on,off,the record":    "on,off,the record: off record 1, on record 1 | Nothing matches the record. | Within a phrase…",
			`women,"civil war"`:    "women, civil war: civil war 1, women 1",
			`"on record",woman`:    "on record, woman: on record 1, woman 1",
			"civil war,civil wars": `"civil war,civil wars" does not occur in the corpus main. Within a phrase…`,
			"*,000":                "* among other forms would match every word…",
			`*\,000`:               `*\,000: 1,000 1`,
			"civil *":              "civil *: civil war 1, civil wars 1",
			"civil war, war":       "civil war, war: war 2, civil war 1",
			"had had":              "had had: had had 2",
			"1,000":                "1,000: 1,000 1",
			"1914,1918":            "1914,1918: 1914 1, 1918 1",
			"$5":                   `5: 5 1 | "$5" is searched as "5"…`,
			"and/or":               `and/or: and or 1 | "and/or" is searched as "and or"…`,
			"war & peace":          `war peace: war peace 1 | "war & peace" is searched as "war peace"…`,
			"war & pe*":            `war pe*: war peace 1 | "war & pe*" is searched as "war pe*"…`,
			`train\*`:              `train: train 2 | "train*" is searched as "train"…`,
			"trian":                `"trian" does not occur in the corpus main; did you mean train, trains?`,
			"record train":         `"record train" does not occur in the corpus main`,
			"it's'; DROP TABLE x%": `"it's drop table x" does not occur in the corpus main. "it's';" is searched as…`,
			"tr\x00ain":            `"tr` + "…",
			"tra.*":                `"tra.*" does not occur in the corpus main. If it is a regular expression…`,
			"* *":                  "a phrase needs a part that is more than *…",
			" , ":                  "the query has no word…",
		})
		wantAnswers(t, db, true, map[string]string{
			"Train(s|ing)":     "Train(s|ing): training 1, trains 1",
			"o(n|ff) rec.*":    "o(n|ff) rec.*: off record 1, on record 1",
			`\d{1,4}`:          `\d{1,4}: 1914 1, 1918 1, 5 1`,
			"rain":             `"rain" does not occur in the corpus main. A regular expression must match whole words…`,
			"civil war|wars":   "in a phrase, | offers another word…",
			"war|wars":         "war|wars: war 3, wars 1",
			"(civil war|wars)": `"(civil" is no regular expression…`,
		})
	})
}

func TestQueriesFollowTheCorpusSpelling(t *testing.T) {
	corpusOf(t, func(r *store.Texts) { r.Language = "ro" }, []string{"Ţara şi ţăranii, dintr-o țară."}, func(db *store.DB) {
		wantAnswers(t, db, false, map[string]string{"Ţ?r*": "ț?r*: țara 1, țară 1, țăranii 1 | …"})
	})
	corpusOf(t, func(r *store.Texts) { r.Language = "fr" }, []string{"L’homme et l'hommage, un homme."}, func(db *store.DB) {
		wantAnswers(t, db, false, map[string]string{"l'hom*": "l'hom*: l' hommage 1, l' homme 1 | …"})
	})
	corpusOf(t, func(r *store.Texts) { r.Tokenized = true }, []string{"Bank bank banks 中国 中文 3,5 Zug_nn λόγος λόγοσε"}, func(db *store.DB) {
		wantAnswers(t, db, false, map[string]string{
			"Bank": "Bank: Bank 1", "ban*": "ban*: bank 1, banks 1", "BANKS": `banks: banks 1 | "BANKS" is searched as "banks"…`, "3,5 Zug*": `3\,5 Zug*: 3,5 Zug_nn 1`, "zug*": "zug*: Zug_nn 1",
			"中?": "中?: 中国 1, 中文 1", "3,5": `3\,5: 3,5 1`, "λόγος*": "λόγος*: λόγος 1, λόγοσε 1",
		})
	})
}

func TestCountsAreThoseOfTheTokens(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return fmt.Sprintf("%c%c", 'a'+random.IntN(3), 'a'+random.IntN(3))[:1+random.IntN(2)] }
	var texts []string
	for range 12 {
		var text strings.Builder
		for range 1 + random.IntN(200) {
			text.WriteString(word() + string("     \n"[random.IntN(6)]))
		}
		texts = append(texts, text.String())
	}
	corpusOf(t, func(r *store.Texts) { r.Tokenized = true }, texts, func(db *store.DB) {
		for range 60 {
			slots := []string{word() + "," + word()}
			for range random.IntN(3) {
				slots = append(slots, []string{word(), word() + "*", "?" + word()[:1], "*"}[random.IntN(4)])
			}
			random.Shuffle(len(slots), func(i, j int) { slots[i], slots[j] = slots[j], slots[i] })
			var want []InDocument
			for i, text := range texts {
				if uses := plainCount(text, slots); uses > 0 {
					want = append(want, InDocument{ID: int64(i + 1), Uses: uses})
				}
			}
			found, err := Find(t.Context(), db, "main", Query{Text: strings.Join(slots, " ")})
			if err != nil && !errors.As(err, new(NoMatch)) || !reflect.DeepEqual(found.Documents, want) {
				t.Errorf("%v: got %v and %v, want %v", slots, found.Documents, err, want)
			}
		}
	})
}

// plainCount returns the places in the lines of a text at which the words match some slots, by the rules of a shell.
func plainCount(text string, slots []string) (count int64) {
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		for start := 0; start+len(slots) <= len(words); start++ {
			filled := 0
			for i, slot := range slots {
				for pattern := range strings.SplitSeq(slot, ",") {
					if matches, _ := path.Match(pattern, words[start+i]); matches {
						filled++
						break
					}
				}
			}
			if filled == len(slots) {
				count++
			}
		}
	}
	return count
}
