package corpus

import (
	"fmt"
	"strings"
	"testing"
)

func TestNestedJSONGivesTheTextAndTheDateBesideIt(t *testing.T) {
	var counts []string
	for i := range 30 {
		counts = append(counts, fmt.Sprintf(`"w%c": 1`, 'a'+i%26+i/26*-32))
	}
	const tie = `{"text": "A", "scan": {"year": 1950}, "meta": {"year": 1900}}`
	for _, c := range []struct{ about, content, flags, want string }{
		{"a post", `{"author": {"createdAt": "2021-01-01"}, "indexedAt": "2026-01-01", "record": {"createdAt": "2024-05-06", "text": "A"}}`, "", "2024-05-06 a"},
		{"beside beats shallower", `{"date": "2020-01-01", "letter": {"year": 1900, "text": "A"}}`, "", "1900 a"},
		{"a shallower date", `{"text": "A", "a": {"b": {"date": 1700}}, "meta": {"year": 1900}}`, "", "1900 a"},
		{"a shallower text", `{"body": "A", "alt": {"text": "B"}}`, "", "a"},
		{"an account's day", `{"text": "A", "user": {"created_at": "2011-01-24"}}`, "", "not its own account not 2011 a"},
		{"the same when asked for", `{"text": "A", "user": {"created_at": "2011-01-24"}}`, "kind=account", "2011-01-24 a"},
		{"a download", `{"text": "A", "crawl": {"date": "2019-02-03"}}`, "", "not its own downloaded not 2019 a"},
		{"a quoted post's day", `{"text": "A", "quoted": {"text": "B", "date": 1999}}`, "", "a"},
		{"a map of words", `{"text": "A", "counts": {"year": 300, "text": 2, ` + strings.Join(counts, ",") + `}}`, "", "a"},
		{"dates that agree", `{"text": "A", "a": {"date": "1900-03-04"}, "b": {"year": 1900}}`, "", "1900-03-04 a"},
		{"a tie of dates", tie, "", "error: both meta.year and scan.year could be the date; choose one, as in --date-column meta.year"},
		{"a date by its path", tie, "date=scan.year", "1950 a"},
		{"a flag meant for another table", `{"text": "A", "meta": {"year": 1900}}`, "date=issued", "1900 a"},
		{"a tie of texts", `{"de": {"text": "A"}, "en": {"text": "B"}}`, "", "error: both de.text and en.text could be the text"},
		{"a text by its path", `{"de": {"text": "A", "year": 1800}, "en": {"text": "B", "year": 1900}}`, "text=en.text", "1900 b"},
		{"MongoDB", `{"text": "A", "date": {"$date": "1990-01-02T00:00:00Z"}}`, "", "1990-01-02 a"},
		{"a cut post", `{"text": "A new harb… https://t.co/x", "extended_tweet": {"full_text": "A new harbour wall"}}`, "", "a new harbour wall"},
		{"a cut retweet", `{"text": "RT @bo: A new h…", "retweeted": {"text": "A new harb…", "more": {"full_text": "A new harbour"}}}`, "", "a new harbour"},
		{"a quoted post's full text", `{"text": "Well…", "quoted": {"full_text": "Something else"}}`, "", "well"},
		{"full_text beside text", `{"text": "A ha", "full_text": "A harbour"} {"text": "B", "full_text": null}`, "", "a harbour; b"},
		{"records in a list", `{"date": 2020, "data": [{"year": 1900, "text": "A"}, {"text": "B"}], "more": {"posts": [{"text": "C"}]}}`, "", "1900 a; b"},
		{"records in a map", `{"n1": {"year": 1900, "text": "A"}, "n2": {"year": 1950, "text": "B"}}`, "", "1900 a; 1950 b"},
		{"a table by columns", `{"year": {"0": 1900, "1": 1950}, "text": {"0": "A", "1": "B"}}`, "", "1900 a; 1950 b"},
		{"a poem's lines", `{"book": {"year": 1900}, "body": [[{"text": "A b", "rhyme": 1}, {"text": "c"}], [{"text": "d"}]]}`, "", "1900 a b c d"},
		{"a dated record's parts", `{"year": 1900, "pages": [{"text": "A"}, {"text": "b"}]}`, "", "1900 a b"},
		{"a link in a text", `{"text": ["See", {"type": "bold", "text": "this"}]}`, "", "see this"},
		{"too deep", strings.Repeat(`{"a":`, 300) + "1" + strings.Repeat("}", 300), "", "error: nested more than 200"},
	} {
		results, err := readWith(t, "a.jsonl", c.content, readerFor(c.flags))
		var documents []string
		for _, r := range results {
			documents = append(documents, strings.TrimSpace(dating(r.document)+" "+strings.Join(r.tokens, " ")))
		}
		got := strings.Join(documents, "; ")
		if message, isError := strings.CutPrefix(c.want, "error: "); isError && !strings.Contains(fmt.Sprint(err), message) || !isError && (err != nil || got != c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.about, got, err, c.want)
		}
	}
}

func TestATablesDatesAreWeighedByTheirKinds(t *testing.T) {
	for _, c := range []struct{ table, flags, want string }{
		{"date,text\nn.d.,A\n[ca. 1750],B\n17th century,C\n1850s,D\n1800s,E", "", "vague; 1750; vague; 1850 span of years; 1800 span of years"},
		{"date,text\n3/4/01,A\n1901,B", "", "no century; 1901"},
		{"download_date,text\n2020-01-02,A", "", "not its own downloaded not 2020"},
		{"year,date written,text\n1900,1895,A\n1900,1820,B", "", "1900; 1820 not 1900"},
		{"year,date written,text\n1900,1895,A", "kind=written", "1895"},
		{"edition year,died,text\n1970,1781,A\n1970,1980,B", "", "not its own edition not 1970; 1970 edition"},
		{"year,print,performance,origin,text\n1850,1500,250,1200,A", "", "1850"},
		{"year,first printed,text\n1900,1885,A", "", "1885 not 1900"},
		{"edition,year,text\n2,,A\n[1.],1900,B", "", "; 1900"},
	} {
		var got []string
		for _, r := range must(readWith(t, "a.csv", c.table, readerFor(c.flags))) {
			got = append(got, dating(r.document))
		}
		if joined := strings.Join(got, "; "); joined != c.want {
			t.Errorf("%q: got %q, want %q", c.table, joined, c.want)
		}
	}
}
