package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
)

// markedIn returns the parts of a TEI file's sentences that are marked as foreign, joined by bars.
func markedIn(t *testing.T, content, flags string) string {
	path := filepath.Join(t.TempDir(), "a.xml")
	must(0, os.WriteFile(path, []byte(content), 0o644))
	reader := readerFor(flags)
	reader.Rules.Strip, reader.Rules.Version = []string{`\[p\. \d+\]`}, tokenise.Latest
	reader.Listing, reader.Report = must(must(List([]string{path}, nil)).Arrange("", reader.Rules, ""))[0], progress.Silent{}
	var marked []string
	for piece := range reader.Pieces() {
		for _, passage := range piece.Passages {
			sentences := tokenise.New(reader.Rules).Sentences(passage)
			for i, marks := range passage.ForeignIn(sentences) {
				for _, mark := range marks {
					marked = append(marked, string([]rune(sentences[i].Text)[mark[0]:mark[1]]))
				}
			}
		}
		if piece.Ended != nil && piece.Ended.Err != nil {
			t.Fatal(piece.Ended.Err)
		}
	}
	return strings.Join(marked, "|")
}

func TestTEIIsBelievedAboutOtherLanguages(t *testing.T) {
	const german = `<teiHeader><profileDesc><langUsage><language ident="deu"/></langUsage></profileDesc></teiHeader>`
	for _, c := range []struct{ about, root, header, body, flags, want string }{
		{about: "foreign", body: `<p> Über das <foreign>savoir <hi>vivre</hi></foreign> nichts.</p>`, want: "savoir vivre"},
		{about: "the same word twice", body: `<p>Sie sagte des Nachts <foreign>des roses</foreign>, des Tags nichts.</p>`, want: "des roses"},
		{about: "across sentences", body: `<p>Er rief: <foreign>Mon Dieu! Quelle horreur! Je pars</foreign>, und ging.</p>`, want: "Mon Dieu|Quelle horreur!|Je pars"},
		{about: "after removed text", body: "<p>Eins [p. 12]\n zwei <note>drei</note> <foreign>vier</foreign> fünf.</p>", want: "vier"},
		{about: "inherited", flags: "lang=de", body: `<p>Ja.</p><div xml:lang="fr"><p>Oui, <q xml:lang="de">ja</q> oui.</p></div>`, want: "Oui|oui"},
		{
			about: "one language under many tags", flags: "lang=de", root: "ger",
			body: `<p xml:lang="deu">Eins.</p><p xml:lang="de-AT">Zwei.</p><p xml:lang="DE">Drei.</p><p xml:lang="und">Vier.</p><p xml:lang="lat">Quinque.</p>`, want: "Quinque.",
		},
		{about: "the text's own", root: "de", body: `<p xml:lang="ger">Eins.</p><p xml:lang="en">Two.</p>`, want: "Two."},
		{about: "the header's", header: german, body: `<p xml:lang="de">Eins.</p><p xml:lang="en">Two.</p>`, want: "Two."},
		{about: "an edition in a file of another language", root: "en", body: `<div type="edition" xml:lang="la"><p>Unus <q xml:lang="grc">δύο</q>.</p></div>`, want: "δύο"},
		{about: "a whole text", flags: "lang=de", root: "fr", body: `<p>Un.</p>`, want: "Un."},
		{about: "a root that speaks for the header", flags: "lang=de", root: "en", header: german, body: `<p>Eins.</p>`},
		{
			about: "a whole text in older TEI", flags: "lang=la", header: `<teiHeader><langUsage><language id="en"/></langUsage></teiHeader>`,
			body: `<p>One.</p><p lang="latin">Duo.</p><p lang="greek">τρεῖς.</p>`, want: "One.|τρεῖς.",
		},
		{about: "a choice", body: `<p>Ein <choice><sic>cafe</sic><corr><foreign>café</foreign></corr></choice> hier.</p>`, want: "café"},
		{
			about: "annotated words", root: "de",
			body: `<s><w>Er</w> <w xml:lang="fr">dit</w> <w>ja</w> <foreign><w>ja</w> mais <w>oui</w></foreign> so <w>leise</w></s>`, want: "dit|ja mais oui",
		},
	} {
		content := `<TEI xml:lang="` + c.root + `">` + c.header + `<text><body>` + c.body + `</body></text></TEI>`
		if got := markedIn(t, content, c.flags); got != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}
