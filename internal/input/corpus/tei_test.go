package corpus

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"lexshift/internal/input/metadata"
)

// readerFor takes flags as in "keep=stage kind=written".
func readerFor(flags string) *Reader {
	r := &Reader{Options: Options{Dates: &metadata.DateOptions{}}}
	setters := map[string]func(string) error{
		"keep": r.KeptElements.Set, "skip": r.SkippedElements.Set, "element": r.DateElement.Set, "kind": r.Dates.Kinds.Set, "lang": r.Rules.Language.Set,
		"text": func(name string) error { r.TextColumn = name; return nil },
		"date": func(name string) error { r.Dates.Column = name; return nil },
	}
	for flag := range strings.FieldsSeq(flags) {
		name, value, _ := strings.Cut(flag, "=")
		must(0, setters[name](value))
	}
	return r
}

// dating sums up a document's date with all that is said about it.
func dating(d *Document) string {
	facts := d.Merged()
	summary := fmt.Sprint(facts.Date, " ", facts.Doubt, " ", facts.Kind)
	if facts.Rival != 0 {
		summary += fmt.Sprint(" not ", facts.Rival)
	}
	return strings.Join(strings.Fields(summary), " ")
}

func TestATEITextIsDatedByItsOwnDateOrDoubted(t *testing.T) {
	header := func(author, sources, profile string) string {
		return `<teiHeader><fileDesc><titleStmt><author>` + author + `</author></titleStmt><publicationStmt><date>2020</date></publicationStmt>` +
			`<sourceDesc>` + sources + `</sourceDesc></fileDesc><profileDesc>` + profile + `</profileDesc></teiHeader>`
	}
	events := func(list string) string { return "<standOff><listEvent>" + list + "</listEvent></standOff>" }
	const (
		text    = `<text><body><dateline>Bath, <date>3 May 1799</date></dateline><p>Words.</p></body></text>`
		reprint = `<bibl type="digitalSource"><date>2011</date><bibl type="originalSource"><date>1970</date></bibl></bibl>`
		staged  = `<event type="print" when="1748"/><event type="premiere" when="1747-01-09"/><event type="written" notBefore="1744" notAfter="1745"/>`
	)
	for _, c := range []struct{ about, content, flags, want string }{
		{"the first public event", header("", reprint, "") + events(staged) + text, "", "1747-01-09"},
		{"events after the text", header("", reprint, "") + text + events(staged), "", "1747-01-09"},
		{"before Christ", header("", reprint, "") + events(`<event type="premiere" when="-0431"/>`) + text, "", "-431"},
		{"printed long after", header("", "", "") + events(`<event type="print" when="1877"/><event type="written" when="1836"/>`) + text, "", "1836 not 1877"},
		{"a person's event", header("", "", "") + `<standOff><listPerson><person><event type="written" when="1700"/></person></listPerson></standOff>` + text, "", ""},
		{"typed dates", header("", `<bibl type="originalSource"><date>1970</date><date type="print" when="1748"/></bibl>`, "") + text, "", "1748"},
		{"an edition alone", header("", reprint, "") + text, "", "1970 edition"},
		{"an edition in the author's life", header("Roe, Ann (1901-1980)", reprint, "") + text, "", "1970 edition"},
		{"an edition after it", header("Roe, Ann (1729–1781)", reprint, "") + text, "", "not its own edition not 1970"},
		{"a life before Christ", header("Roe (525-456 BC)", reprint, "") + text, "", "not its own edition not 1970"},
		{"a death as an element", header(`<death when="1781"/>`, reprint, "") + text, "", "not its own edition not 1970"},
		{"a second author of unknown age", header("Roe (1729-1781)</author><author>Doe", reprint, "") + text, "", "1970 edition"},
		{"an edited author", header("", `<bibl><author>Roe</author><editor>Doe</editor><date>1970</date></bibl>`, "") + text, "", "not its own edition not 1970"},
		{"an ancient language", header("", reprint, "") + strings.Replace(text, "<body>", `<body xml:lang="grc">`, 1), "", "not its own edition not 1970"},
		{"the same by the flag", header("", reprint, "") + text, "lang=la", "not its own edition not 1970"},
		{"a first edition by number", header("", `<biblFull><edition n="1"/><date type="publication">1774</date></biblFull>`, "") + text, "", "1774"},
		{"a third", header("", `<biblFull><edition n="3"/><date type="publication">1790</date></biblFull>`, "") + text, "", "1790 edition"},
		{"an edited author's day", header("", `<bibl><author>Roe</author><editor>Doe</editor><date when="1970-05-12"/></bibl>`, "") + text, "", "1970-05-12 edition"},
		{"years at work", header("Roe (fl. 1920-1930)", reprint, "") + text, "", "1970 edition"},
		{"a newspaper", header("", `<bibl><date when="1848-03-20"/></bibl>`, "") + text, "", "1848-03-20"},
		{"a title page", header("", "", "") + `<text><front><docDate>M.DCC.XL.</docDate></front><body><p>A</p></body></text>`, "", "1740 edition"},
		{"an inscription", header("", `<bibl><date>1990</date></bibl><origin><origDate notBefore-custom="0051" notAfter-custom="0150">Imperial</origDate></origin>`, "") + text,
			"", "51 span of years"},
		{"a sitting", header("", `<bibl><date>2017</date></bibl>`, `<settingDesc><date when="2017-09-07"/></settingDesc>`) + text, "", "2017-09-07"},
		{"a story's time", header("", `<bibl><date>1819</date></bibl>`, `<settingDesc><date>1194</date></settingDesc>`) + text, "", "1819 edition"},
		{"a kind", header("", reprint, "") + events(staged) + text, "kind=written", "1744 span of years"},
		{"kinds in order", header("", reprint, "") + text, "kind=premiere,edition", "1970"},
		{"a kind that it lacks", header("", reprint, "") + text, "kind=written", "not its own edition not 1970"},
		{"an event", header("", reprint, "") + events(staged) + text, `element=event[@type="print"]`, "1748"},
		{"an element of the text", header("", reprint, "") + text, "element=dateline/date", "1799-05-03"},
		{"an element around a date", header("", reprint, "") + text, "element=publicationstmt", "2020"},
		{"an element that it lacks", header("", reprint, "") + text, "element=docDate", ""},
	} {
		if got := dating(must(readWith(t, "a.xml", "<TEI>"+c.content+"</TEI>", readerFor(c.flags)))[0].document); got != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

func TestAPapyrusIsDatedByItsLabelAndNeverByItsNumber(t *testing.T) {
	for label, want := range map[string]string{"30-29 BC": "-30 span of years", "II spc": ""} {
		content := `<TEI><text><body><head xml:lang="en"><date>` + label + `</date> <placeName>Thebes</placeName></head>` +
			`<div type="edition" xml:lang="grc"><ab>χαῖρε</ab></div></body></text></TEI>`
		result := must(readWith(t, "p.theb.3.1453.xml", content, readerFor("")))[0]
		if got := dating(result.document); got != want || strings.Join(result.tokens, "|") != "χαῖρε" {
			t.Errorf("%s gives %q and %q", label, got, result.tokens)
		}
	}
}

func TestOnlyRunningTextIsRead(t *testing.T) {
	const speech = `<div type="scene"><head>Scene one</head><castList><castItem>Tom</castItem></castList>` +
		`<sp><speaker>Tom.</speaker><p>The tide<stage>he points</stage>is out</p><stage>A pause.</stage><p>at last</p><p>Come</p></sp>` +
		`<sp><speaker>Sue.</speaker><stage>softly</stage><l>not</l><stage>louder</stage><l>yet</l></sp><trailer>The end.</trailer></div>`
	const bare = `<div type="edition" subtype="diplomatic"><ab>AVEANIMA</ab></div>`
	const respelt = `<p>A <choice><orig>shoppe</orig><reg>shop</reg></choice> <quote>quoted</quote> <subst><del>cat</del> <add>dog</add></subst></p>`
	for _, c := range []struct{ body, flags, want string }{
		{speech, "", "the tide is out at last | come | not yet"},
		{speech, "keep=speaker,head", "scene one | tom | the tide is out at last | come | sue | not yet"},
		{speech, "keep=p/stage skip=l", "the tide | he points | is out at last | come"},
		{speech, "skip=sp keep=<l>", "not | yet"},
		{`<div type="chapter"><head>One</head><p>Hand<fw>Title 12</fw>some</p></div>`, "keep=front", "front | one | handsome"},
		{`<head> <supplied>No. 4: To his mother</supplied></head><p>Dear <supplied>old mother</supplied></p>`, "", "dear old mother"},
		{`<head><supplied>To his mother</supplied></head>`, "keep=head/supplied", "to his mother"},
		{`<head><supplied>C</supplied>hapter <supplied>the first</supplied></head>`, "", "chapter the first"},
		{respelt, "", "a shop quoted dog"},
		{respelt, "keep=orig,del skip=quote", "a shoppe cat"},
		{respelt, "skip=reg", "a shoppe quoted dog"},
		{"<ab><expan>\n <abbr>D</abbr>\n <ex>is</ex>\n</expan> <expan>et cetera</expan></ab>", "", "dis et cetera"},
		{`<div type="edition"><ab>vale</ab></div><div type="edition" subtype="lemmas"><ab>valeo</ab></div><div type="translation"><p>Bye</p></div>`, "", "vale"},
		{`<div type="translation"><p>Bye</p></div>`, "", "bye"},
		{bare + `<div type="edition" subtype="transcription"><ab>ave anima</ab></div><div type="edition" subtype="lemmas"><ab>aveo</ab></div>`, "", "ave anima"},
		{bare + `<div type="edition" subtype="transcription"><ab/></div><div type="translation"><p>Hail</p></div>`, "", "aveanima"},
		{`<div type="edition"><ab>[---]</ab></div><div type="edition" subtype="other"><ab>vale</ab></div>`, "", "vale"},
		{`<head xml:lang="en">On the <date>1st of May</date></head><p>We left</p>`, "", "on the 1st of may | we left"},
		{`<div type="acte"><head>Acte I</head><l><label type="milestone">verse 5</label>Il pleut</l></div>`, "", "il pleut"},
		{`<p>On <date>3 May 1799</date> we left</p>`, "element=p/date", "on 3 may 1799 we left"},
	} {
		results := must(readWith(t, "a.xml", teiFile("", c.body), readerFor(c.flags)))
		if got := strings.Join(results[0].tokens, " | "); got != c.want {
			t.Errorf("%.40s with %q: got %q, want %q", c.body, c.flags, got, c.want)
		}
	}
	reader := readerFor("")
	must(readWith(t, "a.xml", teiFile("", speech), reader))
	if want := map[string]int{"front": 1, "back": 1, "head": 1, "castList": 1, "speaker": 2, "stage": 4, "trailer": 1}; !maps.Equal(reader.LeftOut, want) {
		t.Errorf("counted %v, want %v", reader.LeftOut, want)
	}
}
