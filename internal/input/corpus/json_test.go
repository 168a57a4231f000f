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
		{"replies to replies", `{"body": "A", "year": 1900, "replies": {"data": {"children": [{"data": {"body": "B", "year": 1901, "replies": [{"body": "C"}]}}, {"more": 3}]}}}`,
			"", "1900 a; 1901 b; c"},
		{"dated texts under any name", `{"follow": [{"text": "B", "year": 1901}], "text": "A", "year": 1900}`, "", "1900 a; 1901 b"},
		{"a text's timed parts", `{"text": "A b", "chunks": [{"text": "A", "timestamp": 1}, {"text": "b", "timestamp": 2}], "tags": [{"text": "c"}]}`, "", "a b"},
		{"a quoted post and its replies", `{"text": "A", "referenced_posts": [{"text": "B", "year": 1901}], "quoted": {"text": "C", "replies": [{"text": "D"}]}}`, "", "a"},
		{"a cut full_text", `{"full_text": "RT @bo: A new h…", "retweeted": {"full_text": "A new harbour"}}`, "", "a new harbour"},
		{"the rest in a list", `{"text": "RT @bo: A new h…", "referenced": [{"text": "Another and longer post"}, {"text": "A new harb…", "note": {"text": "A new harbour wall"}}]}`,
			"", "a new harbour wall"},
		{"the rest beside the list", `{"data": [{"text": "RT @bo: A new h…"}], "includes": {"posts": [{"text": "A new harbour"}, {"text": "B"}]}}`, "", "a new harbour"},
		{"a post that only begins alike", `{"text": "So…", "referenced": [{"text": "Some day"}]}`, "", "so"},
		{"milliseconds", `{"content": "A", "timestamp_ms": 1000000000000}`, "", "2001-09-09 a"},
		{"the day on the web", `{"webPublicationDate": "2011-02-03T10:00:00Z", "fields": {"body": "A", "lastModified": "2020-01-01"}}`, "", "2011-02-03 a"},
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

func TestATextThatIsCutLosesItsLastWordAndIsCounted(t *testing.T) {
	for _, c := range []struct {
		record, want string
		cut          int
	}{
		{`{"content": "A new harb… [+120 chars]"}`, "a new", 1},
		{`{"content": "A new harbour ... [120 chars]"}`, "a new harbour", 1},
		{`{"text": "RT @bo: A new harb…"}`, "a new", 1},
		{`{"text": "A new harb… https://t.co/x", "truncated": true}`, "a new", 1},
		{`{"text": "RT @bo: A n…", "truncated": false, "retweeted": {"text": "A new harb… https://t.co/x", "truncated": true}}`, "a new", 1},
		{`{"text": "A new harbour…", "truncated": false}`, "a new harbour", 0},
		{`{"text": "RT @bo: A new harbour…", "retweeted": {"text": "A new harbour…"}}`, "a new harbour", 0},
	} {
		reader := readerFor("")
		got := strings.Join(must(readWith(t, "a.jsonl", c.record, reader))[0].tokens, " ")
		if !strings.HasSuffix(got, c.want) || reader.Cut != c.cut {
			t.Errorf("%s: got %q with %d cut, want %q with %d", c.record, got, reader.Cut, c.want, c.cut)
		}
	}
}

func TestJSONIsReadAfterAnAssignment(t *testing.T) {
	for content, want := range map[string]string{
		"window.posts.part0 = [\n{\n\"post\": {\"text\": \"A\", \"year\": 1900}}\n]": "#row1 (1900) a",
		`var posts = {"text": "A = b;", "year": 1900};`:                              "#row1 (1900) a b",
		`x = [the "unknown"] of old`:                                                 "() x the unknown of old",
	} {
		if got := outline(t, "posts.js", content, ""); got != want {
			t.Errorf("%s: got %q, want %q", content, got, want)
		}
	}
}

func TestAPathToTheTextFindsJSONFilesInAFolder(t *testing.T) {
	archive := tarred(member{"posts.json", `[{"content": {"rendered": "A b"}}]`}, member{"settings.json", `{"theme": "dark blue"}`})
	results := must(readWith(t, "a.tar", archive, readerFor("text=content.rendered")))
	if len(results) != 1 || strings.Join(results[0].tokens, " ") != "a b" {
		t.Errorf("got %v", results)
	}
}

func TestMojibakeIsNamed(t *testing.T) {
	for text, isGarbled := range map[string]bool{
		`caf\u00c3\u00a9`: true, `It\u00e2\u0080\u0099s`: true, "Itâ€™s": true, "Ð´Ð°": true,
		`«IRMÃ» «café» groß« à\u00a0Paris, là\u00a0! 5 € é`: false,
	} {
		reader := readerFor("")
		must(readWith(t, "a.jsonl", strings.Repeat(`{"text": "`+text+`."}`, 2), reader))
		if (len(reader.Mojibake) == 1) != isGarbled {
			t.Errorf("%s: named %v", text, reader.Mojibake)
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
