package corpus

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
)

// exported fills a layout with two articles. The verbs are, in order, the number, the day, the year and the text.
func exported(layout string) string {
	return fmt.Sprintf(layout, 1, "3 May 1996", 1996, "The ship left the port.") + fmt.Sprintf(layout, 2, "14 June 2011", 2011, "It is back at last.")
}

const (
	byDay      = "#1 (1996-05-03) the ship left the port\n#2 (2011-06-14) it is back at last"
	byYear     = "#1 (1996) the ship left the port\n#2 (2011) it is back at last"
	headlined  = "#1 (1996-05-03) the ship news 1 | the ship left the port\n#2 (2011-06-14) the ship news 2 | it is back at last"
	undated    = "#1 () the ship left the port\n#2 () it is back at last"
	withHeader = "Title: Ship %[1]d\nDate: %[2]s\n\n%[4]s\n\n"
)

func TestAFileOfManyTextsGivesADocumentForEach(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"counter": {"Request: 2 items\n\n" + exported("%[1]d of 2 DOCUMENTS\n\nThe Tide\n\n%[2]s Friday\n\nLENGTH: 5 words\n\n%[4]s\n\nLOAD-DATE: 1 May 2019\n\n"), byDay},
		"page":    {"<html>" + exported("<p>Dokument %[1]d von 2<p>Die Flut<p>%[2]s<p><b>RUBRIK:</b> See<p>%[4]s<p>SPRACHE: DEUTSCH"), byDay},
		"end mark and contents": {"Job Number: 7\n\n1. Ship\n\nSearch Terms: ship\n\n2. Ship\n\nSearch Terms: ship\n\n" +
			exported("The ship news %[1]d\n\nThe Tide\n\n%[2]s\n\nCopyright %[3]d The Tide\n\nLength: %[1]d words\n\nBody\n\n%[4]s\n\nLoad-Date: 1 May 2019\n\nEnd of Document\n\n"),
			headlined},
		"labelled text":     {exported("_____\n\nAbstract: What it says, in short.\n\nFull text: %[4]s\n\nPublication year: %[3]d\n\nPublication date: %[2]s\n\nLast updated: 2019-05-01\n\n") + "_____\n\nContact us\n", byDay},
		"code":              {exported("%[1]d00 words\n%[2]s\nThe Tide\nTIDE\nEnglish\n(c) %[3]d Tide Ltd\n\n%[4]s\n\nDocument TIDE0000%[3]d0503e\n\n") + "Search summary\n\nAll sources were searched for this word and that.\n", byDay},
		"fields below":      {exported("Politique, vendredi %[2]s, p. 3\n\n%[4]s\n\nNuméro de document : n·%[1]d\n\nDate d'émission : 2019-05-01\n\nCe document est protégé par la loi.\n\n"), byDay},
		"header":            {exported(withHeader), byDay},
		"header, CRLF":      {"\ufeff" + strings.ReplaceAll(exported(withHeader), "\n", "\r\n"), byDay},
		"headline":          {exported("The ship news %[1]d\nAuthor: Ann\nDate: %[2]s\n%[4]s\n\n"), headlined},
		"date alone":        {exported("Year: %[3]d\n%[4]s\n\n"), byYear},
		"other language":    {exported("Otsikko: Laiva %[1]d\nPäivä: 3 toukokuuta %[3]d\nSisältö: %[4]s\n\n"), byYear},
		"date in source":    {exported("Record: %[1]d\nTitle:\n  Ship\nSource:\n  The Tide. %[2]s, p4.\nFull Text:\n%[4]s\n\n"), byDay},
		"only downloaded":   {exported("Title: Ship %[1]d\nLoad-Date: %[2]s\n\n%[4]s\n\n"), undated},
		"RIS":               {exported("TY  - JOUR\nAU  - Ann\nAU  - Bo\nTI  - Ship %[1]d\nPY  - %[3]d\nAB  - %[4]s\nY2  - 2019/05/01\nER  - \n\n"), byYear},
		"Web of Science":    {"FN Export\nVR 1.0\n" + exported("PT J\nAU Ann\n   Bo\nTI Ship %[1]d\nID SEA; TIDE\nAB %[4]s\nPY %[3]d\nDA 2019-05-01\nER\n\n") + "EF\n", byYear},
		"MEDLINE":           {exported("PMID- %[1]d\nDP  - %[3]d\nTI  - Ship\nAB  - %[4]s\nSO  - Tide. %[3]d;1:\n      1-2.\n\n"), byYear},
		"tags above":        {exported("HD\nShip %[1]d\n\nPD\n%[2]s\n\nLA\nEnglish\n\nTD\n%[4]s\n\nAN\nDocument TIDE0000%[3]d0503e\n\n"), byDay},
		"mailbox":           {exported("From ann@example.org Fri May  3 10:00:00 %[3]d\nReceived: by a\nReceived: by b\nFrom: Ann\nDate: Fri, %[2]s 10:00:00 +0100 (BST)\nSubject: Ship\n\n%[4]s\n\n"), byDay},
		"articles":          {"<html>" + exported("<article><p>%[2]s<p>%[4]s</article>"), byDay},
		"stars":             {exported("**** *an_%[3]d *parti_a\n-*mer\n%[4]s\n\n"), byYear},
		"numbered stars":    {exported("000%[1]d *année_%[3]d\n%[4]s\n"), byYear},
		"keys":              {"<journal=tide>\n" + exported("<annee=%[3]d>\n%[4]s\n"), byYear},
		"doc":               {exported("<doc id=\"%[1]d\" title=\"Ship\">\n%[4]s\n\n</doc>\n"), byYearOfName},
		"TREC":              {exported("<DOC>\n<DOCNO> %[1]d </DOCNO>\n<DATE>\n<P>%[2]s, Friday, Home Edition</P>\n</DATE>\n<TEXT>\n<P>\n%[4]s\n</P>\n</TEXT>\n</DOC>\n"), byDay},
		"tag with a year":   {exported("<speech year=\"%[3]d\">\n%[4]s\n</speech>\n"), byYear},
		"comments":          {exported("# title = Ship %[1]d\n# date = %[2]s\n%[4]s\n\n"), byDay},
		"bold":              {exported("**Title:** Ship %[1]d\n**Date:** %[2]s\n\n%[4]s\n\n"), byDay},
		"brackets":          {exported("[Title] Ship %[1]d\n[Date] %[2]s\n%[4]s\n\n"), byDay},
		"tabs":              {exported("Title\tShip %[1]d\nDate\t%[2]s\n\n%[4]s\n\n"), byDay},
		"wide colons":       {exported("标题：船%[1]d\n日期：%[3]d\n\n%[4]s\n\n"), byYear},
		"bare labels":       {"<html>" + exported("<dl><dt>Date<dd>%[2]s<dt>Author<dd>Ann %[1]d</dl><p>%[4]s"), byDay},
		"date after source": {exported("The Tide (MA) - %[2]s\nSection: Sea\n\n%[4]s\n\nRecord Number: %[1]d\n\n"), byDay},
		"link after record": {exported("TY  - JOUR\nT1  - Ship %[1]d\nY1  - %[3]d//\nN2  - %[4]s\nER  -\n\nLink to the text: http://example.org/" + strings.Repeat("a", 300) + "\n\n"), byYear},
		"stale charset":     {"<html><meta charset=latin1>" + exported("<p>Numéro: %[1]d<p>Année: %[3]d<p>%[4]s</p>"), byYear},

		"tag that comes twice": {strings.Replace(exported("PMID- %[1]d\nDP  - %[3]d\nTI  - Ship.\nAB  - %[4]s\nPT  - Article\nLA  - eng\n\n"), "eng\n", "eng\nPT  - Review\n", 1), byYear},
		"no-break spaces":      {exported("Title: Ship %[1]d\nPublication\u00a0date:\u00a0%[2]s\nFull\u00a0text: %[4]s\n\n"), byDay},
		"one unreadable":       {exported(withHeader) + "Title: Ship 3\nDate: see above\n\nIt sank.\n", byDay + "\n#3 () it sank"},
		"one undated":          {exported(withHeader) + "Title: Ship 3\nDate: n.d.\n\nIt sank.\n", byDay + "\n#3 () it sank"},
		"speakers":             {exported("Title: Talk %[1]d\nDate: %[2]s\n\nANN: Why?\nBO: So.\nANN: Well.\n\n"), "#1 (1996-05-03) ann why | bo so | ann well\n#2 (2011-06-14) ann why | bo so | ann well"},
		"one text":             {"Title: Ship\nAuthor: Ann\nDate: 3 May 1996\n\nThe ship left.\n\nNote: it sank.\n", "(1996-05-03) the ship left | note it sank"},
		"one headline":         {"The ship has left us.\n\nAuthor: Ann\nDate: 3 May 1996\n\nIt sank.\n", "(1996-05-03) the ship has left us | it sank"},
		"citation":             {exported("Title: Ship %[1]d\nDate: %[2]s\n\nFull Text:\n%[4]s\n\nSource Citation (Style 9)\n\"Ship.\" The Tide, p. 3.\n\nNumber: A%[1]d\n\n"), byDay},
		"wrapped list":         {exported("Title: Ship %[1]d\nDate: %[2]s\n\n%[4]s\n\nSubject: SEA;\nTIDE; PORT\n\n"), byDay},
		"one article": {"The ship has left us\n\nThe Tide\n\n3 May 1996\n\nCopyright 1996 The Tide\n\nSection: Sea\n\nLength: 3 words\n\nBody\n\nIt left.\n\nLanguage: English\n\nLoad-Date: 1 May 2019\n\nEnd of Document\n",
			"(1996-05-03) the ship has left us | it left"},
	} {
		if got := outline(t, "saved_2019-05-01.txt", c.content, ""); got != c.want {
			t.Errorf("%s gives\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

// byYearOfName is for texts without dates, which take that of their file as the rows of a table do.
const byYearOfName = "#1 (2019-05-01) the ship left the port\n#2 (2019-05-01) it is back at last"

func TestAHeaderTakesNoProseAndGuessesNoDate(t *testing.T) {
	const header = "Title: Ship\nAuthor: Ann\n"
	for content, want := range map[string]string{
		header + "\nSince May 3, 1812, no ship had left\nthe port.":  "1878: since may 3 1812 no ship had left the port",
		header + "\nOn May 3, 1812, Captain Roe\nleft.":              "1878: on may 3 1812 captain roe left",
		header + "\nSubject: the ship\nDear Bo, it has left.\n\nAnn": "1878: dear bo it has left | ann",
		header + "\nSource:\nThe ship has left the port.":            "1878: source the ship has left the port",
		header + "\nKeel: the spine\n\nMast: a pole\n\nThat is all.": "1878: keel the spine | mast a pole | that is all",
		header + "\nDinner: we had fish\nand it was good.":           "1878: dinner we had fish and it was good",
		header + "Entered: 12 March 2004\n\nIt left.":                "1878: it left",
		header + "Source: Poems, 12 March 1987\n\nIt left.":          "1878: it left",
		header + "Date: 12 March 2004\n\nIt left.":                   "2004-03-12 not 1878: it left",
	} {
		result := must(readFile(t, "1878.txt", content, tokenise.Rules{}))[0]
		if got := dating(result.document) + ": " + strings.Join(result.tokens, " | "); got != want {
			t.Errorf("%q gives %q, want %q", content, got, want)
		}
	}
}

func TestNamingAFilesOwnFormatKeepsItWhole(t *testing.T) {
	reader := readerFor("")
	reader.Format = "html"
	results := must(readWith(t, "a.html", "<html>"+exported("<p>Title: Ship %[1]d<p>Date: %[2]s<p>%[4]s"), reader))
	if len(results) != 1 || !strings.Contains(strings.Join(results[0].tokens, " "), "title ship 2") {
		t.Errorf("got %d documents, the first with %q", len(results), results[0].tokens)
	}
}

func TestALongListUnderAHeaderStaysText(t *testing.T) {
	var list strings.Builder
	for i := range 26 * 26 {
		fmt.Fprintf(&list, "W%c%c: Thing\n", 'a'+i/26, 'a'+i%26)
	}
	result := must(readFile(t, "a.txt", "Title: Words\nAuthor: Ann\n"+list.String(), tokenise.Rules{}))[0]
	if fields := len(result.document.Content.Meta); fields > 200 || !strings.HasSuffix(strings.Join(result.tokens, " "), "wzz thing") {
		t.Errorf("got %d fields and %.80q", fields, result.tokens)
	}
}

func TestTagsOpenTextsUnderAnyExtension(t *testing.T) {
	content := exported("<DOC>\n<DATE>%[2]s</DATE>\n<TEXT>%[4]s</TEXT>\n</DOC>\n")
	for _, name := range []string{"a.xml", "a.sgml", "wiki_00"} {
		if got := outline(t, name, content, ""); got != byDay {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestATableBesideAFileGivesItsDatesWithTheirDoubts(t *testing.T) {
	reader := &Reader{companions: companions{byID: map[[2]string]*metadata.Facts{
		{"a", "u1"}: {Date: date.InYear(1900), Rival: 1970, Kind: metadata.Edition},
		{"a", "u2"}: {Doubt: metadata.Vague, Unread: "17th century"},
	}}}
	for key, want := range reader.companions.byID {
		d := &Document{}
		d.Source, d.ID = "a.txt", key[1]
		reader.Describe(d)
		if got := d.Content; got.Date != want.Date || got.Rival != want.Rival || got.Kind != want.Kind || got.Doubt != want.Doubt || got.Unread != want.Unread {
			t.Errorf("%s gets %+v", d.ID, got)
		}
	}
}

func TestLabelledValuesBecomeFields(t *testing.T) {
	content := exported("Title: Ship %[1]d\nSubject: Sea\nSubject: Tide\nByline: Ann\n   and Bo\nDate: %[2]s\n\n%[4]s\n\n")
	facts := must(readFile(t, "a.txt", content, tokenise.Rules{}))[1].document.Merged()
	if want := map[string]string{"subject": "Sea; Tide", "byline": "Ann and Bo"}; facts.Title != "Ship 2" || !maps.Equal(facts.Meta, want) {
		t.Errorf("got %q and %v", facts.Title, facts.Meta)
	}
}

func TestTextsBeyondTheStartOfALargeFileAreDividedAlike(t *testing.T) {
	const texts = 300
	content := numbered("Title: Ship %d\nDate: 1901\n\n"+strings.Repeat("\n", 2000)+"It left.\n", texts)
	results := must(readFile(t, "a.txt", content, tokenise.Rules{}))
	if last := results[len(results)-1]; len(results) != texts || last.document.Content.Title != "Ship 300" || strings.Join(last.tokens, "|") != "it left" {
		t.Errorf("got %d documents, the last with %q", len(results), last.tokens)
	}
}

func TestUnclearLayoutsAreRefusedAndNamed(t *testing.T) {
	for content, want := range map[string]string{
		"We met there.\n\nThen we all left.\n\n" + exported(withHeader):                                                          "bounds or dates are unclear",
		numbered("Issue\nPage\n190%[1]d-03-04\nMorning\n%[1]d0 signs\n\nThe ship left the port at last.\n", 4):                   "fields have no labels",
		exported("From a@example.org Fri May  3 10:00:00 %[3]d\nDate: %[2]s\nContent-Transfer-Encoding: base64\n\nU2hpcA==\n\n"): "encoded text",
		exported("Ann, B.\n(%[3]d) Tide Studies, 4\nDOI: 10.1/%[1]d\nABSTRACT: %[4]s\nTYPE: Article\n\n"):                        "bounds or dates are unclear",
		strings.Repeat("We met there, and then we all left.\n", 60) + exported("%[1]d of 2 DOCUMENTS\n\n%[2]s\n\n%[4]s\n\n"):     "bounds or dates are unclear",
		exported("@article{a%[1]d,\n year = {%[3]d},\n abstract = {%[4]s}\n}\n"):                                                 "BibTeX",
		numbered("03/05/199%[1]d, 10:0%[1]d - Ann: The ship left.\n", 4):                                                         "a chat or a log",
		"( (S (NP (D The) (N ship))\n     (VP (V sank))) (ID a,1))\n":                                                            "Penn treebank",
		"######OpenITI#\n\n#META# 020.BookTITLE :: Ship\n#META#Header#End#\n\n# It sank PageV01P001\n~~at last":                  "#META# header",
		"<?xml version=\"1.0\"?>\n<bank>\n" + numbered(`<token form="ship" id="%d"/>`, 12) + "</bank>":                           "markup",
	} {
		if got := outline(t, "a.txt", content, ""); !strings.Contains(got, want) || !strings.Contains(got, "--input-format text") {
			t.Errorf("%q gives %s, want %s", content, got, want)
		}
	}
}

func TestProseWithLabelsOrDatesKeepsEveryWord(t *testing.T) {
	for name, content := range map[string]string{
		"play":           numbered("SCENE %d\n\nANN: Who is there?\nBO: A friend\nof the house\nCY: Go\n", 5),
		"dated scenes":   numbered("%[1]d May 190%[1]d\n\nANN: Who is there?\nBO: A friend.\n", 5),
		"interview":      "3 May 1996\n\n" + numbered("Q: And in 190%[1]d?\nA: That was on 3 May 190%[1]d, I think.\n", 6),
		"minutes":        "The board met, and it agreed.\n\n" + numbered("Action: Paint boat %[1]d\nOwner: Ann\nDue date: %[1]d May 200%[1]d\n", 4),
		"diary":          numbered("* * *\n\n%[1]d May 190%[1]d\n\nIt rained all day.\n", 5),
		"letters":        numbered("LETTER %[1]d\n\nLondon, %[1]d May 190%[1]d\n\nDear Sir,\n\nIt rained.\n\nYours truly,\nAnn\n", 5),
		"running heads":  "We begin here.\n\n" + numbered("Page %d of 4\nReport: Ships\nDate: 3 May 1996\n\nIt goes on.\n", 4),
		"quoted mail":    strings.Repeat("She waited for an answer all day.\n\n", 9) + exported("From: Ann\nDate: %[2]s\n\n%[4]s\n\n"),
		"captions":       numbered(strings.Repeat("The trade of the port grew in each of these years.\n", 8)+"\nSource: Census 190%[1]d\nPhoto: Ann\n\n", 3) + strings.Repeat("And so the port came to be what it is today.\n", 8),
		"one counter":    "We read the treaty again.\n\nArticle 3 of 12\n\n3 May 1996\n\nIt was signed then.\n",
		"quoted letter":  "She found this in the desk.\n\nFrom: Ann\nDate: 3 May 1796\n\nCome home.\n",
		"signed letters": numbered("%[1]d May 190%[1]d\nMy dear Bo\nIt rained all day.\nGod bless you\nYour sister\nAnn Roe\nBath\n\n", 3),
		"treaty":         "We agree as follows.\n\nArticle 1 of 3\nSigned at Bath, 3 May 1850\nPorts are open.\n\nArticle 2 of 3\nTolls are low.\n\nArticle 3 of 3\nIt lasts.\n",
		"colons":         "Friends: we are here.\n\nFirst: the ships.\n\nSecond: the ports.\n",
	} {
		results, err := readFile(t, "a.txt", content, tokenise.Rules{})
		if err != nil || len(results) != 1 {
			t.Errorf("%s gives %d documents: %v", name, len(results), err)
			continue
		}
		if got, want := strings.Fields(strings.Join(results[0].texts, " ")), strings.Fields(strings.ReplaceAll(content, "*", "")); len(got) != len(want) {
			t.Errorf("%s gives %q", name, got)
		}
	}
}
