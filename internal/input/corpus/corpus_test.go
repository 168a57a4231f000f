package corpus

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type result struct {
	document      *Document
	texts, tokens []string
}

// readFile gives the documents of one file, and the errors of it and its members.
func readFile(t testing.TB, name, content string, rules tokenise.Rules) ([]*result, error) {
	return readWith(t, name, content, &Reader{Options: Options{Dates: &metadata.DateOptions{}}, Rules: rules})
}

// readWith is readFile by a reader with options of the caller's.
func readWith(t testing.TB, name, content string, reader *Reader) (results []*result, err error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	reader.Listing, reader.Report = must(must(List([]string{path}, nil)).Arrange("", reader.Rules, ""))[0], progress.Silent{}
	tokeniser := tokenise.New(reader.Rules)
	for piece := range reader.Pieces() {
		if piece.First {
			results = append(results, &result{document: piece.Document})
		}
		for _, passage := range piece.Passages {
			for _, sentence := range tokeniser.Sentences(passage) {
				if sentence.Broken {
					sentence = tokeniser.Mend(sentence.Text, func(string) int64 { return 0 })
				}
				r := results[len(results)-1]
				r.texts, r.tokens = append(r.texts, sentence.Text), append(r.tokens, sentence.Tokens)
			}
		}
		if piece.Ended != nil {
			err = errors.Join(err, piece.Ended.Err)
		}
	}
	return results, err
}

// outline gives a line per document: its mark, date and tokens.
func outline(t *testing.T, name, content string, layer tokenise.Layer) string {
	results, err := readFile(t, name, content, tokenise.Rules{Token: layer})
	if err != nil {
		return "error: " + err.Error()
	}
	var lines []string
	for _, r := range results {
		lines = append(lines, fmt.Sprintf("%s (%s) %s", r.document.Mark, r.document.Merged().Date, strings.Join(r.tokens, " | ")))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func teiFile(header, body string) string {
	return `<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><publicationStmt><date when="2020"/></publicationStmt>` + header +
		`</fileDesc></teiHeader><text><front><p>Front</p></front><body>` + body + `</body><back><p>Back</p></back></text></TEI>`
}

func conllRows(rows ...string) string {
	var text string
	for _, row := range rows {
		if row != "" && row[0] != '#' {
			cells := strings.Fields(row)
			row = strings.Join(append(cells, slices.Repeat([]string{"_"}, 10-len(cells))...), "\t")
		}
		text += row + "\n"
	}
	return text
}

const markedWords = `<p><s><w lemma="we" pos="PRON">We</w> <w lemma="go" pos="VERB" join="right">went</w> <pc>.</pc></s> <s><w lemma="far">Far</w> loose</s></p>`

var contraction = conllRows("# newdoc id = a", "# meta::date = 1901", "# text = Vamos al mar.", "1 Vamos ir VERB", "2-3 al", "2 a a ADP", "3 el el DET", "3.1 x x X", "4 mar mar NOUN", "5 . . PUNCT",
	"", "# newdoc id = b", "1 Otro otro ADJ")

const vrtSample = "<corpus year=\"1900\">\n<text id=\"a\">\n<s>\nDogs\tNN\tdog\nran\tVB\trun\n.\tSENT\t.\n</s>\n</text>\n<text id=\"b\" year=\"1950\">\n" +
	"Cats\tNN\tcat\n<hi>\nR&amp;D\tNN\t<unknown>\n</hi>\n!\tSENT\t!\nBirds\tNN\tbird\n</text>\n</corpus>\n"

const usesSample = "lemma\tdate\tgrouping\tidentifier\tcontext\tindexes_target_token\nattack_nn\t1835\t1\tu1\t\"É, the attacks. More\t8:15\n"

var cases = []struct {
	name, content string
	layer         tokenise.Layer
	want          string
}{
	{"a.xml", teiFile("", `<head>One</head><p>Two<note>no</note> th<hi>ree</hi><fw>no</fw> <choice><sic>fuor</sic><corr>four</corr></choice></p><p>fi<lb break="no"/>
		ve<lb/>six Secretary-<lb break="no"/>General</p><lg><l>seven</l><l>eight</l></lg>`), "", "() one | two three four | five six secretary-general | seven eight"},
	{"a.xml", teiFile(`<sourceDesc><bibl type="digitalSource"><date>2005</date></bibl><bibl type="printSource"><date>1950</date></bibl>
		<bibl type="firstEdition"><date>1864-1865</date></bibl></sourceDesc>`, "<p>A</p>"), "", "(1864) a"},
	{"a.xml", teiFile(`<sourceDesc><bibl type="digitalSource"><date>2005</date></bibl><bibl type="printSource"><date when="1950-03-04"/></bibl></sourceDesc>`, "<p>A</p>"), "", "(1950-03-04) a"},
	{"a.xml", teiFile(`<sourceDesc><bibl type="digitalSource"><date>2005</date></bibl></sourceDesc>`, "<p>A</p>"), "", "() a"},
	{"a.xml", "<teiCorpus>" + teiFile("", "<p>A</p>") + teiFile("", "<p>B</p>") + "</teiCorpus>", "", "#1 () a\n#2 () b"},
	{"a.xml", `<?xml version="1.0" encoding="ISO-8859-1"?>` + teiFile("", "<p>caf\xe9 &eacute;</p>"), "", "() café é"},
	{"a.xml", `<!DOCTYPE TEI [<!ENTITY s "&#x17F;">]>` + teiFile("", "<p>wa&s;</p>"), "", "() was"},
	{"a.xml", teiFile("", markedWords), "", "() we went | far loose"},
	{"a.xml", teiFile("", markedWords), tokenise.LemmaPOS, "() we_pron go_verb | far loose"},
	{"a.xml", teiFile("", "<p><s>One. Still one</s><s>Two</s></p>"), "", "() one still one | two"},
	{"a.conllu", contraction, "", "(1901) vamos al mar\n#b () otro"},
	{"a.conllu", contraction, tokenise.Lemma, "(1901) ir a el mar\n#b () otro"},
	{"a.conllu", conllRows("# date = 1900", "1 A a X", "", "# date = 1900", "1 B b X", "", "# date = 1950", "1 C c X"), "", "(1900) a | b\n#2 (1950) c"},
	{"x.vrt", vrtSample, "", "#a (1900) dogs ran\n#b (1950) cats r&d | birds"},
	{"x.xml", vrtSample, tokenise.LemmaPOS, "#a (1900) dog_nn run_vb\n#b (1950) cat_nn r&d_nn | bird_nn"},
	{"x.vrt", "<text>\n<text_year 1901>\nA\n</text_year>\n</text>\n", "", "(1901) a"},
	{"2020.csv", "My corpus\n\nID;Year;TEXT\na;1901;\"One;\ntwo\"\n\na;;Three\n", "", "#a (1901) one two\n#a~2 () three"},
	{"2020.tsv", "text\tauthor\n\"One\tX\nTwo\" more\tY\n", "", "#row1 (2020) one\n#row2 (2020) two more"},
	{"a.csv", "date,text\n03/04/1901,A\n25/04/1901,B\n", "", "#row1 (1901-04-03) a\n#row2 (1901-04-25) b"},
	{"a.jsonl", "{\"Text\": \"A NaN\", \"meta\": {\"year\": 1901}}\n\n{\"text\": [\"B\", \"c\"], \"year\": NaN}\n{\"text\": \"D\", \"date\": -2177452800000}", "", "#row1 (1901) a nan\n#row2 () b c\n#row3 (1901-01-01) d"},
	{"a.json", "[\n {\"id\": 7,\n \"text\": \"A\"}\n]", "", "#7 () a"},
	{"uses.csv", usesSample, "", "#u1 (1835) é the attack_nn more"},

	{"a.xml", teiFile("", "\n\n<p>A</b>"), "", "error: *a.xml, line 3: the XML is not well formed"},
	{"a.xml", teiFile("", "<p>caf\xe9</p>"), "", "error: *line 1*--encoding"},
	{"a.xml", teiFile("", strings.Repeat("<hi>", 2000)), "", "error: *nested more than 1000"},
	{"a.xml", `<!DOCTYPE TEI [<!ENTITY a "x"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "a.xml">]>` + teiFile("", "<p>&b;&c;</p>"), "", "error: *entity"},
	{"a.xml", "<catalog/>", "", "error: *not TEI"},
	{"a.txt", "Plain", tokenise.Lemma, "error: *has no lemmas"},
	{"a.conllu", conllRows("0 A a X"), "", "error: *a.conllu, line 1: \"0\" is not the number of a word"},
	{"a.conllu", conllRows("1 A a X", "0-1 B b X"), "", "error: *a.conllu, line 2: \"0-1\" is not the number of a word"},
	{"a.conllu", conllRows("# date = 1900", "0.1 A a X", "1 B b X"), "", "(1900) b"},
	{"a.conllu", "# text = A\n1\tA\n", "", "error: *a.conllu, line 2: expected a CoNLL-U token"},
	{"a.csv", "year,story\n1901,A\n", "", "error: *--text-column*\"story\""},
	{"a.csv", "year,text\n1901,A\nsoon,B\n", "", "#row1 (1901) a\n#row2 () b"},
	{"a.jsonl", "{\"text\": \"A\"}\n{\"text\": \"B\n{\"text\": \"C\"}\n", "", "error: *a.jsonl, line 2: not a JSON object"},
	{"a.json", "[{\"text\": \"A\"}", "", "error: *a.json, line 1"},
	{"uses.csv", strings.Replace(usesSample, "8:15", "8:99", 1), "", "error: *uses.csv, line 2"},
	{"a.odt", "PK", "", "error: *save it as plain text"},
}

func TestFormats(t *testing.T) {
	for _, c := range cases {
		got := outline(t, c.name, c.content, c.layer)
		matches := got == c.want
		if strings.HasPrefix(c.want, "error") {
			matches = !slices.ContainsFunc(strings.Split(c.want, "*"), func(part string) bool { return !strings.Contains(got, part) })
		}
		if !matches {
			t.Errorf("%s %.200q:\ngot  %q\nwant %q", c.name, c.content, got, c.want)
		}
	}
}

func TestAnnotatedTextIsShownAsWritten(t *testing.T) {
	for name, c := range map[string][2]string{"a.xml": {teiFile("", markedWords), "We went."}, "a.conllu": {contraction, "Vamos al mar."}, "a.vrt": {vrtSample, "Dogs ran."}} {
		if got := must(readFile(t, name, c[0], tokenise.Rules{Token: tokenise.Lemma}))[0].texts[0]; got != c[1] {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

type member struct{ name, content string }

func zipped(members ...member) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, m := range members {
		must(io.WriteString(must(w.Create(m.name)), m.content))
	}
	must(0, w.Close())
	return packed.String()
}

func tarred(members ...member) string {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for _, m := range members {
		must(0, w.WriteHeader(&tar.Header{Name: m.name, Size: int64(len(m.content))}))
		must(io.WriteString(w, m.content))
	}
	must(0, w.Close())
	return packed.String()
}

func compressed(extension, content string) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch extension {
	case ".xz":
		w = must(xz.WriterConfig{DictCap: 1 << 16}.NewWriter(&packed))
	case ".zst":
		w = must(zstd.NewWriter(&packed))
	default:
		w = gzip.NewWriter(&packed)
	}
	must(io.WriteString(w, content))
	must(0, w.Close())
	return packed.String()
}

// Random documents, written in every format and then saved and packed in some way, must come back as they were.
func TestEveryFormatGivesTheSameDocuments(t *testing.T) {
	rng, words := rand.New(rand.NewPCG(4, 4)), []string{"țară", "we've", "co-op", "null", "text", "x1", "οδός"}
	for range 25 {
		var want []string
		var table bytes.Buffer
		rows := csv.NewWriter(&table)
		rows.Comma = []rune(",;\t")[rng.IntN(3)]
		must(0, rows.Write([]string{"Year", "Text"}))
		files := map[string]string{}
		for i := range 1 + rng.IntN(4) {
			year, text, sentences := fmt.Sprint(1800+rng.IntN(200)), "", []string{}
			files["c.conllu"] += fmt.Sprintf("# newdoc id = d%d\n# year = %s\n", i, year)
			files["c.vrt"] += fmt.Sprintf("<text year='%s'>\n", year)
			for range 1 + rng.IntN(3) {
				sentence := []string{"Start"}
				for range rng.IntN(6) {
					sentence = append(sentence, words[rng.IntN(len(words))], []string{`"`, ",", ";", "&"}[rng.IntN(4)])
				}
				sentence = append(sentence, "end", "!")
				for n, word := range sentence {
					files["c.conllu"] += conllRows(fmt.Sprint(n+1, " ", word))
					files["c.vrt"] += html.EscapeString(word) + "\n"
				}
				text, files["c.conllu"] = text+strings.Join(sentence, " ")+"\n", files["c.conllu"]+"\n"
				sentences = append(sentences, strings.ToLower(strings.Join(slices.DeleteFunc(sentence, func(w string) bool { return len(w) == 1 }), " ")))
			}
			want = append(want, year+" "+strings.Join(sentences, "|"))
			must(0, rows.Write([]string{year, text}))
			files["c.jsonl"] += string(must(json.Marshal(map[string]string{"year": year, "text": text}))) + "\n"
			files["c.xml"] += teiFile("<sourceDesc><bibl><date>"+year+"</date></bibl></sourceDesc>", "<p>"+html.EscapeString(text)+"</p>")
		}
		rows.Flush()
		files["c.csv"], files["c.xml"] = table.String(), "<teiCorpus>"+files["c.xml"]+"</teiCorpus>"
		for _, name := range []string{"c.conllu", "c.vrt", "c.jsonl", "c.xml", "c.csv"} {
			name, content := savedSomehow(rng, name, files[name])
			results, err := readFile(t, name, content, tokenise.Rules{})
			var got []string
			for _, r := range results {
				got = append(got, r.document.Merged().Date.String()+" "+strings.Join(r.tokens, "|"))
			}
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s: %v\ngot  %q\nwant %q", name, err, got, want)
			}
		}
	}
}

func savedSomehow(rng *rand.Rand, name, content string) (string, string) {
	content = strings.ReplaceAll(content, "\n", []string{"\n", "\r\n", "\r"}[rng.IntN(3)])
	content = []string{content, "\ufeff" + content, must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content))}[rng.IntN(3)]
	for range rng.IntN(3) {
		members := []member{{"__MACOSX/" + name, "\xff"}, {"./in/" + name, content}, {"in/.hidden.txt", "\xff"}}
		switch extension := []string{".gz", ".xz", ".zst", ".zip", ".tar"}[rng.IntN(5)]; {
		case extension == ".zip":
			name, content = "a.ZIP", zipped(members...)
		case extension == ".tar":
			name, content = "a.tar", tarred(members...)
		case strings.Count(name, ".") == 1:
			name, content = name+extension, compressed(extension, content)
		}
	}
	return name, content
}

func TestLongTextIsStreamedWhole(t *testing.T) {
	got := must(readFile(t, "a.txt", strings.Repeat("A line runs\non here.\n", 40_000), tokenise.Rules{}))[0].tokens
	if len(got) != 40_000 || len(slices.Compact(got)) != 1 {
		t.Errorf("%d sentences", len(got))
	}
}

func TestLimits(t *testing.T) {
	nested := zipped(member{"a.txt", "A"})
	for range 3 {
		nested = zipped(member{"a.zip", nested})
	}
	whole := compressed(".gz", strings.Repeat("Some words.\n", 1000))
	expectRefusal(t, "a.zip", nested, "inside 3 other archives")
	expectRefusal(t, "a.txt.gz", whole[:len(whole)/2], "cut short")
	expectRefusal(t, "a.tar", tarred(member{"a.txt", "A"}, member{"a.txt", "B"}), "twice")
	expectRefusal(t, "a.zip", "not one", "cannot be unpacked")
}

func TestLimitsOfSize(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads three files of over 64 MB")
	}
	huge := strings.Repeat("a", 65<<20)
	// Frames that follow each other are one stream, so a megabyte needs to be compressed only once.
	expectRefusal(t, "a.txt.zst", strings.Repeat(compressed(".zst", huge[:1<<20]), 130), "expands more than 200 times")
	expectRefusal(t, "a.jsonl", huge, "limit of 64 MB")
	expectRefusal(t, "a.xml", teiFile("", huge), "limit of 64 MB")
}

func expectRefusal(t *testing.T, name, content, want string) {
	t.Helper()
	if _, err := readFile(t, name, content, tokenise.Rules{}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

// fuzz demands of any content well-formed documents, the same under either line ending, or an error that names the file.
func fuzz(f *testing.F, name string) {
	for _, c := range cases {
		if filepath.Ext(c.name) == filepath.Ext(name) {
			f.Add(c.content, c.layer != "")
		}
	}
	f.Fuzz(func(t *testing.T, content string, lemmas bool) {
		results, err := readFile(t, name, content, tokenise.Rules{Token: map[bool]tokenise.Layer{true: tokenise.LemmaPOS}[lemmas]})
		if err != nil && !strings.Contains(err.Error(), name) {
			t.Fatalf("the error names no file: %v", err)
		}
		sources := map[string]bool{}
		for _, r := range results {
			text := strings.Join(r.tokens, " ")
			if err == nil && (sources[r.document.Source] || r.document.Hash == "" || text != strings.Join(strings.Fields(strings.ToValidUTF8(text, " ")), " ")) {
				t.Fatalf("%+v has the tokens %q", r.document, text)
			}
			sources[r.document.Source] = true
		}
		if err == nil && name != "a.xml" && utf8.ValidString(content) && !strings.Contains(content, "\r") {
			layer := map[bool]tokenise.Layer{true: tokenise.LemmaPOS}[lemmas]
			if unix, windows := outline(t, name, content, layer), outline(t, name, strings.ReplaceAll(content, "\n", "\r\n"), layer); unix != windows {
				t.Fatalf("the line endings matter: %q against %q", unix, windows)
			}
		}
	})
}

func FuzzTEI(f *testing.F)       { fuzz(f, "a.xml") }
func FuzzCoNLLU(f *testing.F)    { fuzz(f, "a.conllu") }
func FuzzVertical(f *testing.F)  { fuzz(f, "a.vrt") }
func FuzzTable(f *testing.F)     { fuzz(f, "a.csv") }
func FuzzJSONLines(f *testing.F) { fuzz(f, "a.jsonl") }
