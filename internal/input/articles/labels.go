package articles

import (
	"regexp"
	"strings"

	"lexshift/internal/input/metadata"
)

// role is what a field is to its text.
type role uint8

const (
	unknownRole role = iota // its value is text if it reads as sentences
	body
	summary // which stands in for a missing body
	title
	source // which may hold the date among other things
	aside  // is no text, unless it has sentences above a single one
)

// roles has the labels that mean the same in many exports, in lower case. Those of two letters are the tags of RIS, MEDLINE,
// Web of Science and Factiva, and those with % are EndNote's. A label need not be here to be found.
var roles = byLabel(map[role]string{
	body: "text, full text, fulltext, body, content, article, transcript, volltext, inhalt, texte, texte intégral, corps, texto, texto completo, " +
		"testo, tekst, textul, текст, lp, td",
	summary: "abstract, summary, highlight, zusammenfassung, résumé, encart, resumen, ab, n2, %x",
	title:   "title, headline, titel, überschrift, titre, título, titolo, titlu, tytuł, заголовок, название, 标题, 標題, ti, t1, hd, hl, %t",
	source:  "source, publication, publication info, quelle, fuente, fonte, bron, источник",
	aside: "author, authors, byline, autor, auteur, autore, автор, " + //nolint:misspell // some are German
		"from, to, subject, section, length, language, publisher, dateline, keywords, url, links, " +
		"copyright, credit, graphic, grafik, illustration, illustration(s), correction, citation, source citation, received, references, cc",
})

func byLabel(lists map[role]string) map[string]role {
	all := map[string]role{}
	for role, list := range lists {
		for label := range strings.SplitSeq(list, ", ") {
			all[label] = role
		}
	}
	return all
}

var (
	// dateTags are the tags under which bibliographies and Factiva give the date of publication, the likeliest first.
	dateTags = []string{"dp", "py", "yr", "y1", "%d", "pd", "da"}
	// wordForDate finds labels such as "Datum der Veröffentlichung" and "annee".
	wordForDate = regexp.MustCompile(`(?:^|\PL)(?:date[ds]?|dat[aă]|fecha|year|ann[ée]e|ann?o|año|jaar|år|rok|sent|дата|год)(?:\PL|$)` +
		`|d[aá]tum|jahr|日期|日付`)
	// otherDay finds labels of days on which no text was written: a delivery in other languages than metadata.KindOf knows, or a deadline.
	otherDay = regexp.MustCompile(`load|charg|[ée]mission|carga|abruf|zugriff|aktualis|request` +
		`|birth|naissance|geburt` +
		`|\bdue\b|deadline|target|next|expir|review|complet|correct` +
		`|releas|posting|transcri|digiti|scan|access|export`)
)

// isOwnDate reports whether a label is known to name a date that can be the text's.
func isOwnDate(label string) bool { return metadata.KindOf(label).IsOwn() }

// speaksOfDate reports whether a label has a word for a date, and no sign that the date is not the text's.
func speaksOfDate(label string) bool {
	return wordForDate.MatchString(label) && !otherDay.MatchString(label) && metadata.KindOf(label) == ""
}
