package corpus

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
)

func wordFile(body string) string {
	return zipped(
		member{"_rels/.rels", `<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>`},
		member{"word/document2.xml", `<w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`},
		member{"word/header1.xml", `<hdr><p><r><t>Header</t></r></p></hdr>`},
		member{"docProps/core.xml", `<coreProperties><created>2019-01-02T03:04:05Z</created></coreProperties>`})
}

func TestWordGivesItsRunningText(t *testing.T) {
	run := func(text string) string { return "<r><t>" + text + "</t></r>" }
	field := func(code, result string) string {
		return `<r><fldChar fldCharType="begin"/><instrText>` + code + `</instrText><fldChar fldCharType="separate"/></r>` + result + `<r><fldChar fldCharType="end"/></r>`
	}
	box := "<txbxContent><p>" + run("Boxed") + "</p></txbxContent>"
	for body, want := range map[string]string{
		"<p>" + run("Wa") + run("ter") + "<r><tab/><t>co</t><noBreakHyphen/><t>op</t><br/><t>mi</t><softHyphen/><t>ll</t></r></p>":                            "water co-op mill",
		"<p><del><r><delText>Old</delText></r></del><moveFrom>" + run("Moved") + "</moveFrom><ins>" + run("New") + "</ins></p>":                               "new",
		"<p><r><rPr><vanish/></rPr><t>Hidden</t></r>" + run("Seen") + `<r><rPr><vanish val="0"/></rPr><t> too</t></r></p>`:                                    "seen too",
		"<p>" + field(" TOC ", run("Contents")+field("PAGEREF", run("x"))) + field("HYPERLINK secret", run("Link")) + "</p>":                                  "link",
		"<tbl><tr><tc><p>" + run("One") + "</p></tc><tc><p>" + run("Two") + "</p></tc></tr></tbl>":                                                            "one | two",
		`<p><pPr><framePr dropCap="drop"/></pPr>` + run("O") + "</p><p>" + run("nce") + "</p>":                                                                "once",
		"<p>" + run("Be") + "<r><AlternateContent><Choice>" + box + "</Choice><Fallback>" + box + "</Fallback></AlternateContent></r>" + run("fore") + "</p>": "before | boxed",
	} {
		if got := outline(t, "a.docx", wordFile(body), ""); got != "() "+want {
			t.Errorf("%s: got %q", body, got)
		}
	}
}

// epubFile returns an EPUB whose spine has a cover, navigation, two chapters and a colophon.
func epubFile(about, second string, more ...member) string {
	page := func(body string) string { return "<html><head><title/></head><body>" + body + "</body></html>" }
	return zipped(append([]member{
		{"META-INF/container.xml", `<container><rootfile full-path="OPS/book.opf"/></container>`},
		{"OPS/book.opf", `<package><metadata><title>Weir</title>` + about + `</metadata><manifest><item id="2" href="a%20b.xhtml"/><item id="1" href="../z.xhtml"/>
			<item id="n" href="n.xhtml" properties="nav"/><item id="c" href="c.xhtml"/><item id="e" href="e.xhtml"/></manifest>
			<spine><itemref idref="c"/><itemref idref="n"/><itemref idref="1"/><itemref idref="2"/><itemref idref="e"/></spine>
			<guide><reference type="cover" href="c.xhtml"/></guide></package>`},
		{"OPS/a b.xhtml", page(second)},
		{"z.xhtml", page(`<p>Fi<span epub:type="pagebreak">4</span>rst<a epub:type="noteref">1</a><span role="doc-pagebreak"/> part</p><p epub:type="footnote">Note</p>`)},
		{"OPS/n.xhtml", page("Contents")}, {"OPS/c.xhtml", page("Cover")},
		{"OPS/e.xhtml", page(`<section epub:type="backmatter colophon">Set in Caslon</section>`)}}, more...)...)
}

func TestEPUBIsOneDocumentInTheOrderOfItsSpine(t *testing.T) {
	for about, want := range map[string]string{
		"":                                       "",
		"<date>1911</date>":                      "1911",
		"<date>2015-03-04T10:11:12Z</date>":      "",
		`<date event="modification">2015</date>`: "",
		`<date>2015-03-04</date><meta property="dcterms:modified">2015-03-04T10:11:12Z</meta>`: "",
		`<date>2015</date><creator file-as="Weir, Ann, 1801-1870">Ann Weir</creator>`:          "",
		`<date>1645</date><creator file-as="Weir, Ann, fl. 1600-1610">Ann Weir</creator>`:      "1645",
		`<date event="publication">2015</date><date event="original-publication">1851</date>`:  "1851",
		"<date>0101-01-01T00:00:00+00:00</date>":                                               "",
	} {
		if got := outline(t, "a.epub", epubFile(about, "Second"), ""); got != "("+want+") first part | second" {
			t.Errorf("%s: got %q", about, got)
		}
	}
	gutenberg := "<p>*** START OF THE PROJECT GUTENBERG EBOOK WEIR ***</p><p>Text</p><p>*** END OF THE PROJECT GUTENBERG EBOOK WEIR ***</p><p>Licence</p>"
	if got := outline(t, "pg1777.epub", epubFile("<date>2004-01-01</date>", gutenberg), ""); got != "() text" {
		t.Errorf("got %q", got)
	}
}

func TestEPUBNotesWithoutATypeAreLeftOut(t *testing.T) {
	const chapter = `<p>Second<sup><a href="n.xhtml#n1">1</a></sup>
		<span class="pagenum">12</span>
		of<a href="#n2">[a]</a> <a href="#two">two</a></p><div class="Footnote"><p>Note</p></div>`
	if got := outline(t, "a.epub", epubFile("", chapter), ""); got != "() first part | second of two" {
		t.Errorf("got %q", got)
	}
}

func TestPackagedFilesWithoutTextAreNamed(t *testing.T) {
	encrypted := func(path string) member {
		return member{"META-INF/encryption.xml", fmt.Sprintf("<encryption><CipherReference URI=%q/></encryption>", path)}
	}
	expectRefusal(t, "a.epub", epubFile("", "\xff", encrypted("OPS/a%20b.xhtml")), "locked by DRM")
	must(readFile(t, "a.epub", epubFile("", "Free", encrypted("OPS/font.otf")), tokenise.Rules{}))
	expectRefusal(t, "a.epub", epubFile("", "")[:500], "an EPUB that is damaged")
	expectRefusal(t, "a.docx", "\xd0\xcf\x11\xe0", "has a password")
	expectRefusal(t, "a.docx", wordFile("<p><r><drawing/></r></p>"), "a scan without text")
	expectRefusal(t, "a.docx", wordFile(`<p><fldChar fldCharType="begin"/><t>Lost</t></p>`), "a field that never ends")
	expectRefusal(t, "a.epub", epubFile("", `<img src="1.png"/>`, member{"z.xhtml", "<html/>"}), "a scan without text")
	expectRefusal(t, "a.txt", "%PDF-1.4\n", "the extension .pdf")
	expectRefusal(t, "a.doc", "\xd0\xcf\x11\xe0", "save it as .docx")
	if !testing.Short() {
		expectRefusal(t, "a.docx", wordFile(strings.Repeat("<t>"+strings.Repeat("a", 1<<20)+"</t>", 100)), "expands more than 200 times")
	}
}

func TestScansAmongDocumentsInAnArchiveAreNamed(t *testing.T) {
	pdfOf := func(pages ...string) string {
		maker := fpdf.New("P", "pt", "A4", "")
		maker.SetFont("Times", "", 10)
		for _, text := range pages {
			if maker.AddPage(); text == "" {
				maker.RawWriteStr("BI /W 1 /H 1 /BPC 8 /CS /G ID x EI")
			} else {
				maker.Text(50, 50, text)
			}
		}
		var file bytes.Buffer
		must(0, maker.Output(&file))
		return file.String()
	}
	path := filepath.Join(t.TempDir(), "all.tar")
	content := tarred(member{"1901.pdf", pdfOf("Half", "")}, member{"scan.pdf", pdfOf("")}, member{"b.docx", wordFile("<p><t>Word</t></p>")})
	must(0, os.WriteFile(path, []byte(content), 0o644))
	reader := Reader{Options: Options{Dates: &metadata.DateOptions{}}, Listing: must(List([]string{path}, nil)), Report: progress.Silent{}}
	var got []string
	for piece := range reader.Pieces() {
		if piece.Last {
			got = append(got, piece.Document.Merged().Date.String()+" "+strings.TrimSpace(piece.Passages[0].Text))
		} else if piece.Ended != nil && piece.Ended.MayBeText {
			got = append(got, filepath.Base(piece.Ended.Name)+": "+piece.Ended.Skipped)
		}
	}
	want := []string{"1901.pdf (1 of 2 pages): only in part, for pages that are scans or pictures without text", "1901 Half", "scan.pdf: a scan without text", " Word"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAManualBesideAnnotatedTextsIsSkipped(t *testing.T) {
	content := zipped(member{"a.vert", "<doc>\nmills\tNNS\tmill\n</doc>\n"}, member{"manual.docx", wordFile("<p><t>Tags</t></p>")})
	if got := outline(t, "all.zip", content, tokenise.Lemma); got != "() mill" {
		t.Errorf("got %q", got)
	}
}
