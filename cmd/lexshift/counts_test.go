package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// ingested returns a database without a run, whose corpus is a table of texts.
func ingested(t *testing.T, table string) string {
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "ingest", path, program.WriteFile(t, "texts.csv", table))
	return path
}

// wantRefusals holds each command line, in which the database follows the first word, to a part of its error.
func wantRefusals(t *testing.T, path string, refusals map[string]string) {
	t.Helper()
	for line, want := range refusals {
		ended := attempt(t, slices.Insert(strings.Fields(line), 1, path)...)
		if ended.status == 0 || !strings.Contains(ended.stderr, want) {
			t.Errorf("%s: %v", line, ended)
		}
	}
}

func TestFrequencyCountsEveryDocument(t *testing.T) {
	t.Parallel()
	path := ingested(t, `date,party,text
44 BC,old,War came and war went.
1903-02-01,left,The civil war and its wars.
1903-09-01,right,Peace at last.
1907,left,War is a civil matter.
1925,,No more of that.
,right,An undated war.
`)
	csv := func(args ...string) string {
		return lexshift(t, slices.Concat([]string{"frequency", path, "--format", "csv"}, args)...)
	}
	wantLines(t, csv("war*", "civil war", "--every", "10"),
		"query,first_year,last_year,count,per_million,low,high,documents,all_documents,tokens,note",
		`war\*,-44,-44,2,400000,.*,1,1,5,`, `war\*,1903,1907,3,214285\.7.*,2,3,14,`, `war\*,1925,1925,0,0,0,[1-9].*,0,1,4,`,
		`war\*,,,1,333333\.3.*,1,1,3,no year`, `civil war,1903,1907,1,.*,1,3,14,`)
	wantLines(t, csv("war", "--by", "party"), "war,left,1903,1907,2,.*,2,2,11,", "war,right,1903,1903,1,.*,1,2,6,", "war,,1925,1925,0,.*,no party")
	wantLines(t, csv("war", "--every", "6m"), "war,1903-02,1903,1903,1,.*", "war,1903-09,1903,1903,0,.*", "war,,,,4,.*,3,4,17,no month")
	wantLines(t, csv("wars?", "--regex", "--where", "party = 'left' AND year < 1905"), `wars\?,1903,1903,2,333333\.3\d*,,,1,1,6,a single document gives no interval`)
	program.WantAll(t, said(t, "frequency", path, "war*", "zebra"), "war (5), wars (1)", `Left out: "zebra" does not occur`, "No year is known for 1 document")
	wantRefusals(t, path, map[string]string{
		"frequency zebra": "does not occur", "frequency war --every 0": "whole number", "frequency war --by sect": `no field "sect"`,
		"frequency war --where year=1": "keeps no document", "frequency war --unit sect": `no field "sect"`, "frequency war --corpus x": "choose from main",
	})

	site := pagesOf(t, path)
	if got := site.Page(t, "/frequency?query=war*&query=peace&query=&every=10&csv=frequency"); got != csv("war*", "peace", "--every", "10") {
		t.Errorf("the page's file differs from the command's rows:\n%s", got)
	}
	drawn := svgOf(t, path, "frequency", "--word", "war*", "--word", "peace")
	if drawn != site.Page(t, "/figure/frequency.svg?query=war*&query=peace") {
		t.Error("plot differs from the page's figure")
	}
	program.WantAll(t, site.Page(t, "/frequency?query=war&by=party"), "<svg", "war, left: 181818.2 per million")
	program.WantAll(t, site.Page(t, "/frequency?query=zebra"), "does not occur", `value="zebra"`)
}

func TestAScrapOfTextHasNoInterval(t *testing.T) {
	t.Parallel()
	filler := strings.Repeat(" again", 500)
	path := ingested(t, "year,text\n1800,A scrap of six short words.\n1900,A consul"+filler+".\n1901,A king"+filler+".\n")
	wantLines(t, lexshift(t, "frequency", path, "consul", "--format", "csv"),
		"consul,1800,1800,0,0,,,0,1,6,too little text for an interval", `consul,1901,1901,0,0,0,765\d\.`) // 1.96² in 502 tokens
}

func TestFrequencyResamplesAuthors(t *testing.T) {
	t.Parallel()
	// One of eight authors has the word in all ten of her texts.
	table := "year,author,text\n"
	for i := range 80 {
		word := "dog"
		if i%8 == 0 {
			word = "cat"
		}
		table += fmt.Sprintf("1900,a%d,The %s saw the %[2]s on day %d%s.\n", i%8, word, i, strings.Repeat(" again", 50))
	}
	path := ingested(t, table)
	low := func(flags ...string) float64 {
		return printedRows[struct{ Low float64 }](t, append([]string{"frequency", path, "cat"}, flags...)...)[0].Low
	}
	byAuthor, byDocument := low(), low("--unit", "document")
	if byAuthor > byDocument/3 || low("--where", "author = 'a0'") < byDocument {
		t.Errorf("the interval begins at %v by authors, and at %v by documents", byAuthor, byDocument)
	}

	// The same three authors wrote all years of the demo, so their habits cannot pass for change, and the units are documents.
	demo := trainedDemo.copy(t)
	if said(t, "frequency", demo, "plough") != said(t, "frequency", demo, "plough", "--unit", "document") {
		t.Error("the demo's units are not its documents")
	}
}

type keywordRow struct {
	Word, Kind string
	CountA     int `json:"count_a"`
	CountB     int `json:"count_b"`
	FirstYear  int `json:"first_year"`
	LastYear   int `json:"last_year"`
}

// plantedKeywords returns a table of a text for each year from 1900 to 1979, and the texts. From 1940 on, steam is rarer and
// radar new, though one text of 1900 has it. The party red says comrade. One author of the later years has a habit.
func plantedKeywords() (table string, texts []string) {
	random := rand.New(rand.NewPCG(1, 1))
	table = "year,author,party,text\n"
	for i := range 80 {
		var text strings.Builder
		for range 60 {
			fmt.Fprintf(&text, "W%c w%c w%c. ", 'a'+random.IntN(6), 'a'+random.IntN(6), 'a'+random.IntN(6))
		}
		steam, party := 8, []string{"red", "red", "blue", "green", "blue"}[i%5]
		if i >= 40 {
			steam = 1
		}
		text.WriteString(strings.Repeat("By steam. ", steam+random.IntN(3)))
		if i >= 40 || i == 0 {
			text.WriteString("Radar screen. ")
		}
		if party == "red" {
			text.WriteString("Comrade. ")
		}
		if i >= 76 {
			text.WriteString(strings.Repeat("Forsooth. ", 20))
		}
		texts = append(texts, text.String())
		table += fmt.Sprintf("%d,a%d,%s,%s\n", 1900+i, min(i/2, 38), party, text.String())
	}
	return table, texts
}

func TestKeywordsFindWhatWasPlanted(t *testing.T) {
	t.Parallel()
	table, texts := plantedKeywords()
	path := ingested(t, table)
	rows := func(flags string) []keywordRow {
		return printedRows[keywordRow](t, append([]string{"keywords", path, "--top", "0"}, strings.Fields(flags)...)...)
	}
	for flags, want := range map[string]string{
		"--split 1940 --max-q 0.05":                                 "radar new, by less, steam less",
		"--split 1940 --max-q 0.05 --show less":                     "by less, steam less",
		"--split 1940 --show new":                                   "radar new",
		"--split 1940 --show new --max-q 1":                         "radar new, forsooth new",
		"--split 1940 --show new --ngram 2":                         "radar screen new",
		"--every 20 --from 1960..1979 --to 1920..1939 --show lost":  "radar lost",
		"--by party --groups red,blue --unit document --max-q 0.05": "comrade lost",
		"--by party --groups red --unit document --max-q 0.05":      "comrade new",
		"--by party --unit document --max-q 0.05":                   "comrade new",
	} {
		var found []string
		for _, r := range rows(flags) {
			if r.Word != "screen" {
				found = append(found, r.Word+" "+r.Kind)
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(found)), slices.Sorted(strings.SplitSeq(want, ", "))) {
			t.Errorf("%s: %q, want %s", flags, found, want)
		}
	}

	// Every word and phrase with five uses is listed, with its counts on the sides and its years in the whole corpus.
	for ngram := 1; ngram <= 3; ngram++ {
		counted := countPhrases(texts, ngram)
		for _, got := range rows(fmt.Sprint("--periods 1910..1929,1950..1969 --ngram ", ngram)) {
			if got.Kind = ""; got != counted[got.Word] {
				t.Errorf("%+v, and by a plain count %+v", got, counted[got.Word])
			}
			delete(counted, got.Word)
		}
		for _, missing := range counted {
			if missing.CountA+missing.CountB >= 5 {
				t.Errorf("%+v is missing", missing)
			}
		}
	}
	wantRefusals(t, path, map[string]string{
		"keywords --split 1800": "leaves a period empty", "keywords --ngram 4": "out of range", "keywords --show old": "choose from all",
		"keywords --groups red": "--by", "keywords --by party --groups pink": "Choose from: blue; green; red",
		"keywords --by party --groups red,red": "both sides are red", "keywords --by party --groups red,green,blue": "two values", "keywords --every 20 --from 1900": "choose from 1900..1919",
	})

	site := pagesOf(t, path)
	printed := lexshift(t, "keywords", path, "--split", "1940", "--top", "0", "--format", "csv")
	if got := site.Page(t, "/keywords?split=1940&by=&group=&csv=keywords"); got != printed {
		t.Errorf("the page's file differs from the command's rows:\n%s", got)
	}
	if svgOf(t, path, "keywords", "--split", "1940") != site.Page(t, "/figure/keywords.svg?split=1940") {
		t.Error("plot differs from the page's figure")
	}
	program.WantAll(t, site.Page(t, "/keywords?split=1940"), "uses 1900..1939", `/frequency?corpus=main&amp;query=steam`, "more in 1940..1979")
	program.WantAll(t, site.Page(t, "/keywords?split=1800"), "leaves a period empty")
}

// countPhrases counts the phrases of the texts of plantedKeywords in 1910..1929 and 1950..1969.
func countPhrases(texts []string, ngram int) map[string]keywordRow {
	counted := map[string]keywordRow{}
	for i, text := range texts {
		for sentence := range strings.SplitSeq(strings.ToLower(text), ".") {
			for words := strings.Fields(sentence); len(words) >= ngram; words = words[1:] {
				phrase := strings.Join(words[:ngram], " ")
				row, seen := counted[phrase]
				if !seen {
					row = keywordRow{Word: phrase, FirstYear: 1900 + i}
				}
				row.LastYear = 1900 + i
				if i >= 10 && i < 30 {
					row.CountA++
				} else if i >= 50 && i < 70 {
					row.CountB++
				}
				counted[phrase] = row
			}
		}
	}
	return counted
}

func TestKeywordsOfFewDocuments(t *testing.T) {
	t.Parallel()
	_, texts := plantedKeywords()
	joined := func(files int) string {
		table := "year,text\n"
		for i := 0; i < 80; i += 80 / files {
			table += fmt.Sprintf("%d,%s\n", 1900+i, strings.Join(texts[i:i+80/files], ""))
		}
		return ingested(t, table)
	}
	// A single document is taken for a collection, and cut into blocks. A few are kept whole, unless --unit asks.
	program.WantAll(t, said(t, "keywords", joined(2), "--split", "1940", "--max-q", "0.05"), "blocks of sentences", "steam", "radar")
	four := joined(4)
	program.WantAll(t, said(t, "keywords", four, "--split", "1940"), "Fewer than 10 units", "of which 0 differ")
	program.WantAll(t, said(t, "keywords", four, "--split", "1940", "--max-q", "0.05", "--unit", "document"), "blocks of sentences", "steam")
}
