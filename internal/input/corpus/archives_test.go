package corpus

import (
	"fmt"
	"strings"
	"testing"

	"lexshift/internal/input/tokenise"
)

func numbered(format string, n int) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

const (
	book = "The Project Gutenberg eBook of Tides\r\nTitle: Tides\r\nRelease date: May 2, 2001 [eBook #1777]\r\n\r\n*** START OF THE PROJECT GUTENBERG EBOOK TIDES,\r\nOR THE MOON ***\r\n\r\n" +
		"Produced by some\r\nvolunteers\r\n\r\nThe sea rose.\r\n\r\nEnd of Project Gutenberg's Tides\r\n*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***\r\nThe licence."
	alto = `<alto><Description><fileName>2019-07-11.tif</fileName></Description><Layout><Page><TopMargin><TextBlock><TextLine><String CONTENT="Head"/></TextLine></TextBlock></TopMargin>
		<PrintSpace><ComposedBlock><TextBlock><TextLine><String CONTENT="A"/><SP/><String CONTENT="har" SUBS_TYPE="HypPart1" SUBS_CONTENT="harbour"/><HYP CONTENT="-"/></TextLine>
		<TextLine><String CONTENT="bour." SUBS_TYPE="HypPart2" SUBS_CONTENT="harbour"/><SP/><String CONTENT="Sai"/><HYP CONTENT="¬"/></TextLine>
		<TextLine><String CONTENT="lors"/><SP/><String CONTENT="wai"/><String CONTENT="-"/></TextLine><TextLine><String CONTENT="ted"/></TextLine></TextBlock></ComposedBlock></PrintSpace></Page></Layout></alto>`
	page = `<pc:PcGts xmlns:pc="x"><pc:Metadata><pc:Created>2016-01-01</pc:Created></pc:Metadata><pc:Page><pc:ReadingOrder><pc:OrderedGroup><pc:RegionRefIndexed index="0" regionRef="b"/><pc:RegionRefIndexed index="1" regionRef="a"/></pc:OrderedGroup></pc:ReadingOrder>
		<pc:TextRegion id="n" type="page-number"><pc:TextEquiv><pc:Unicode>7</pc:Unicode></pc:TextEquiv></pc:TextRegion>
		<pc:TextRegion id="a"><pc:TextLine><pc:Word><pc:TextEquiv><pc:Unicode>Then</pc:Unicode></pc:TextEquiv></pc:Word><pc:TextEquiv index="2"><pc:Unicode>Thcn</pc:Unicode></pc:TextEquiv><pc:TextEquiv index="1"><pc:Unicode>Then this</pc:Unicode></pc:TextEquiv></pc:TextLine>
		<pc:TextEquiv><pc:Unicode>Then this</pc:Unicode></pc:TextEquiv></pc:TextRegion><pc:TextRegion id="b"><pc:TextEquiv><pc:Unicode>First that.</pc:Unicode></pc:TextEquiv></pc:TextRegion></pc:Page></pc:PcGts>`
	newsText = "Download Request\n\n   1 of 2 DOCUMENTS\n\n   The Tide\n\n   May 3, 1996, Friday, Late Edition\n\nShip sails\n\nBYLINE: A reporter\n\nIt left.\n\n   Copyright 1996 The Tide\n\n   2 of 2 DOCUMENTS\n\n   The Tide\n\n   4 June 2011 Saturday\n\nIt is back.\n"
)

func TestArchivesAreReadAsTheyAre(t *testing.T) {
	for _, c := range []struct {
		name, content string
		layer         tokenise.Layer
		want          string
	}{
		{"pg1777.txt", book, "", "() the sea rose"},
		{"1777.txt", book, "", "() the sea rose"},
		{"1850.txt", book, "", "(1850) the sea rose"},
		{"1777-0.txt", strings.Replace(book, "Title", "Original publication: London: Bell, 1888\nTitle", 1), "", "(1888) the sea rose"},
		{"1777-h.htm", "<html><pre>" + book + "</pre>", "", "() the sea rose"},
		{"news_1901_1950.txt", "@@1950\n\nWe sailed @ @ @ @ @ @ @ @ @ @ home <p> then slept . ", "", "(1901) we sailed | home | then slept"},
		{"w_mag_2001.txt", "\r\n##41 <h> Tides <p> @!HOST They rise .\r\n##42 They fall .\r\n", "", "#41 (2001) tides | they rise\n#42 (2001) they fall"},
		{"fic_1920_77.txt", "@@77\t\t\r\nShips\tship\tnn2\r\nsank\tsink\tvvd\r\n@\t@\tii\r\nAhab\t\x00\tnp1\r\n", tokenise.Lemma, "(1920) ship sink | ahab"},
		{"wlp_1999.txt", "textID\tID\tword\tlemma\tPoS\n5\t1\t@@5\t\tfo\n5\t2\tShips\tship\tnn2\n6\t3\t@@6\t\tfo\n6\t4\tsank\tsink\tvvd\n", "", "#5 (1999) ships\n#6 (1999) sank"},
		{"day_2015-02-03.txt", "XX_2015.u1\tWe agree. [[Applause]]\nXX_2015.u2\tWe do not.\n", "", "#XX_2015.u1 (2015-02-03) we agree\n#XX_2015.u2 (2015-02-03) we do not"},
		{"eng_news_2005_10K-sentences.txt", "1\tShips sail far\n2\ttides rise high\n", "", "(2005) ships sail far | tides rise high"},
		{"verses", "1:1 In the start\n1:2 was the sea\n1:3 and a ship\n", "", "() in the start | was the sea | and a ship"},
		{"saved2020-01-02.TXT", newsText, "", "#1 (1996-05-03) ship sails | it left\n#2 (2011-06-04) it is back"},
		{"a.html", "<!DOCTYPE html><head><meta charset=latin1><meta name=DC.date content=1999-04-05><style>p{}</style></head><nav>Home</nav><h1>Caf\xe9</h1><p>A s<b>ea</b>&nbsp;wall<script>x()</script>", "", "(1999-04-05) café | a sea wall"},
		{"page_1901.txt", "<html><body><p>Named as text.</p></body></html>", "", "() named as text"},
		{"0001_19101031_0002.xml", alto, "", "(1910-10-31) a harbour | sailors waited"},
		{"1234.xml", page, "", "() first that | then this"},
		{"posts", `{"year": 1990, "text": "In JSON"}` + "\n" + `{"year": 1991, "text": "[removed]"}`, "", "#row1 (1990) in json\n#row2 (1991)"},
		{"table.txt", "year;text\n1990;In a table\n", "", "#row1 (1990) in a table"},
		{"titled.txt", "Posts, as exported\n\nYear|Text\n1990|In a table, too\n\n1991|Again\n", "",
			"#row1 (1990) in a table too\n#row2 (1991) again"},
		{"declared.txt", "sep=;\r\nyear;text\r\n1990;In a table\r\n", "", "#row1 (1990) in a table"},
		{"spaced.txt", "Year, Text\n1990, \"In a table, too\"\n", "", "#row1 (1990) in a table too"},
		{"long.txt", "year,text\n1990,\"Far" + strings.Repeat("\n", 5000) + "\"\n", "", "#row1 (1990) far"},
		{"tokens.txt", contraction, "", "#a (1901) vamos al mar\n#b () otro"},
		{"novel.txt", teiFile("", "<p>In TEI</p>"), "", "() in tei"},
		{"a.vrt", "<text year=\"1800\">\nIn\n<event date=\"1492\">\nthat\n</event>\nyear\n.\n<date year=\"1066\">\nThen\n</date>\n</text>\n", "", "(1800) in that year | then"},

		{"a.tei", teiFile("", `<p><app><rdg>one</rdg><rdg>two</rdg></app> <app><rdgGrp><rdg>thre</rdg><lem>three</lem></rdgGrp></app><app from="#x"><rdg>four</rdg></app> s<subst> <del>i</del> <add>e</add> </subst>a</p>`), "", "() one three sea"},
		{"a.tei", teiFile("", `<p><cit><quote>said</quote><bibl>Anon</bibl></cit> kind<milestone break="no"/>`+"\n"+`ness <formula>\pi</formula></p><castList><castItem>Ann</castItem><castItem>Bo</castItem></castList>`), "", "() said anon kindness"},
		{"a.tei", teiFile("", `<p>the ha<gap extent="2 letters"/>o<hi>ur</hi> lay<gap extent="1 word"/>still, <gap unit="chars"/>ark and sai<g ref="char:EOLhyphen"/>`+"\n"+`<pb/>lors Ha=<lb break="no"/>fen</p>`), "", "() the lay still and sailors hafen"},
		{"a.tei", teiFile(`<sourceDesc><bibl><author>A (<date from="1700"/>)</author><date>1698 [i.e. 1750]</date></bibl></sourceDesc>`, "<p>x</p>"), "", "(1750) x"},
		{"a.tei", teiFile(`<sourceDesc><bibl><date>Anno M.DC.XLIV.</date></bibl></sourceDesc>`, "<p>x</p>"), "", "(1644) x"},
		{"a.tei", teiFile(`<sourceDesc><bibl type="printSource"><date>1975</date></bibl></sourceDesc><correspAction type="sent"><date when="1802-02-03"/></correspAction>`, "<p>x</p>"), "", "(1802-02-03) x"},
		{"a.tei", teiFile(`<sourceDesc><bibl type="printSource"><date>1975</date></bibl></sourceDesc><creation><date when="1600"/></creation>`, "<p>x</p>"), "", "(1600) x"},
		{"a.tei", `<!DOCTYPE TEI [<!ENTITY long "` + strings.Repeat("a ", 200) + `">]>` + teiFile("", "<p>&long;</p>"), "", "at most 200 characters"},

		{"uses.tsv", "lemma\tdate\tcontext\tindexes_target_token\nship\t1918-1990\t\"a \"\"big\"\" ships here\"\t8:13\nship\t[1000,1200]\tit is a ship\t3:5\ngo\t1900\t\"he went\"\t4:8\n", "",
			"#row1 (1918) a big ship here\n#row2 (1000) it is a ship\n#row3 (1900) he go"},
	} {
		if got := outline(t, c.name, c.content, c.layer); got != c.want && (!strings.HasPrefix(got, "error") || !strings.Contains(got, c.want)) {
			t.Errorf("%s %.40q gives\n%s\nwant\n%s", c.name, c.content, got, c.want)
		}
	}
}

func TestWhatIsNoProseIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		"<article><title>Tides</title><para>They rise.</para></article>": "markup",
		"Said <em>he</em>, <em>she</em> and <span>it</span>.":            "markup",
		`{\rtf1\ansi Tides}`: "RTF",
		numbered("%d\nWe sail\n00:00:01,000 --> 00:00:02,000\n", 3):          "subtitles",
		numbered("%d\t7\t12", 4):                                             "columns",
		"Ships\tship\tNN\nsank\tsink\tVB\n":                                  "columns",
		numbered("a%d,1901,The ship sank", 4):                                "columns",
		numbered("190%d\tThe ship sank", 4):                                  "begin with a date",
		numbered("190%d,The ship sank", 4):                                   "begin with a date",
		numbered("190%d;The ship, it sank", 4):                               "begin with a date",
		"1901|It sank, alas\n1902|It rose, then, too\n1903|It sank, again\n": "begin with a date",
		numbered("1901-02-0%d The ship sank", 4):                             "begin with a date",
		numbered("w%d 0.25 -1e-3 0.5", 4):                                    "lines that each begin|rows of numbers",
		strings.Repeat("ship\nsea\ntide\n", 4):                               "a list of words",
		numbered("ship %d", 12):                                              "a list of words",
		"The/at ship/nn sank/vbd ./.":                                        "words with tags",
	} {
		got := outline(t, "a.txt", content, "")
		if first, second, _ := strings.Cut(want, "|"); !strings.Contains(got, "--input-format text") || !strings.Contains(got, first) && (second == "" || !strings.Contains(got, second)) {
			t.Errorf("%q gives %s, want %s", content, got, want)
		}
	}
	if got := outline(t, "a.csv", "id,body\n1,Upper house\n2,Upper house\n3,Upper house\n4,Lower house\n", ""); !strings.Contains(got, "a few repeated values") {
		t.Error(got)
	}
}

func TestVerseDramaAndNumberedParagraphsAreProse(t *testing.T) {
	for _, content := range []string{
		strings.Repeat("The tide comes in,\nthe tide goes out,\nand I\nremain\n\n", 5),
		strings.Repeat("ANN\tWho is there?\nBO\tA friend of the house.\n", 6),
		strings.Repeat("ANN.\nWho?\nBO.\nI.\n", 6),
		numbered("%d.\tThe assembly met, and it agreed.", 12), numbered("(%d) The court finds so.", 12), numbered("§%d The law says so.", 12),
		"1901 was a hard year.\nThe harvest failed.\nMany left.\n",
		"[Enter a sailor.] \"Ho!\" he cried.\n", "{Note} \"Ho!\" he cried.\n",
		"dixit <et> abiit <a deo> missus.\n", "Well, text, as they say,\nis cheap, and long.\n",
		"A page from a scan\nbody,soul\nand all, he said,\nwere lost.\nNone came back.\n",
		"Body, soul\nHeart, mind\n",
		"A long tale with <i>one</i> word set off. " + strings.Repeat("It goes on. ", 30),
	} {
		results, err := readFile(t, "a.txt", content, tokenise.Rules{})
		if err != nil || len(results) != 1 || results[0].document.Format != plainText {
			t.Errorf("%q is not read as prose: %v", content, err)
		}
	}
}

func FuzzByContent(f *testing.F) {
	for _, content := range []string{book, alto, page, newsText, "@@1\ta\tb\nc\td\te\n", "a1\tb c\n", "<html><main><p>a", "<mets><dateIssued>1901</dateIssued></mets>"} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		results, _ := readFile(t, "a.txt", content, tokenise.Rules{Version: tokenise.Latest})
		for _, r := range results {
			for _, token := range strings.Fields(strings.Join(r.tokens, " ")) {
				if len([]rune(token)) > tokenise.MaxWord {
					t.Errorf("%q is too long", token)
				}
			}
		}
	})
}
