package corpus

import (
	"cmp"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/sheet"
)

// teiDates gathers the candidates for the date of a TEI text.
// The file's own publicationStmt and revisionDesc date the e-text, and give none.
type teiDates struct {
	candidates []metadata.Candidate
	fallbacks  []metadata.Candidate // that count only where there are no others
	asked      []metadata.Candidate // by --date-element
	life       []metadata.Candidate
	languages  []string // that the text may be in
}

const (
	// firstEText is about when the first electronic texts were made. A digital source dated before it gives its original's date.
	firstEText = 1970
	// firstWebPage is the year from which a day in a source may be that of a download.
	firstWebPage = 1991
	// firstModernEdition is the year from which a book in an ancient language is taken for an edition of an older text.
	firstModernEdition = 1800
)

// ancientLanguages have the codes of ISO 639, and the names that older TEI uses instead.
var ancientLanguages = setOf("grc greek la lat latin sa san pi pli ang enm goh gmh gml osx got non fro pro dum sga cu chu orv hbo arc syc cop akk sux egy lzh")

// choose gives facts the date that the flags or the common rule pick.
func (d *teiDates) choose(options Options, facts *metadata.Facts) {
	if len(options.DateElement) > 0 {
		new(metadata.DateOptions).Choose(facts, d.asked...)
		return
	}
	candidates := slices.Clone(d.candidates)
	if candidates == nil {
		candidates = slices.Clone(d.fallbacks)
	}
	for i, c := range candidates {
		if c.Kind == metadata.Edition && c.Date.Year >= firstModernEdition && d.isAncient() {
			candidates[i].Doubted = true
		}
	}
	options.Dates.Choose(facts, append(candidates, d.life...)...)
}

func (d *teiDates) isAncient() bool {
	return slices.ContainsFunc(d.languages, func(tag string) bool {
		language, _, _ := strings.Cut(strings.ToLower(tag), "-")
		return ancientLanguages[language]
	})
}

// add makes a candidate of an element that holds a date.
func (d *teiDates) add(kind metadata.Kind, from string, dated *node) {
	if c, known := dateOf(dated); known {
		c.Kind, c.From = kind, from
		d.candidates = append(d.candidates, c)
	}
}

// addAsked takes the first date in or below an element that --date-element has picked.
func (d *teiDates) addAsked(n *node) {
	if len(d.asked) > 0 {
		return
	}
	if !n.isDate {
		for _, child := range n.children() {
			d.addAsked(child)
		}
		return
	}
	for _, dated := range slices.Concat([]*node{{StartElement: n.StartElement}}, datesIn(n), []*node{n}) {
		if c, known := dateOf(dated); known {
			c.Kind, c.From = metadata.Stated, "--date-element"
			d.asked = append(d.asked, c)
			return
		}
	}
}

// ownKinds names the dates that are a text's own.
var ownKinds = map[metadata.Kind]string{metadata.Written: "time of writing", metadata.Performed: "first performance", metadata.Printed: "first edition"}

// kindOfType returns the kind that an element's type names, or "". A date of publication is that of the source which it stands in.
func kindOfType(n *node) metadata.Kind {
	name := strings.ToLower(attributeOf(n.StartElement, "type"))
	if name == "creation" {
		return metadata.Written
	} else if strings.HasPrefix(name, "pub") {
		return ""
	}
	return metadata.KindOf(name)
}

// addEvent takes an event such as a premiere, which a play's file lists beside its header.
func (d *teiDates) addEvent(event *node) {
	kind := kindOfType(event)
	if name, isOwn := ownKinds[kind]; isOwn {
		dated := append(datesIn(event), &node{StartElement: event.StartElement})
		d.add(kind, "the file's "+name, dated[0])
	}
}

func (d *teiDates) addHeader(header *node) {
	d.addAsked(header)
	d.life = lives(header.first("titleStmt").find("author"))
	if language := header.first("langUsage", "language"); language != nil {
		d.languages = append(d.languages, attributeOf(language.StartElement, "ident", "id"))
	}
	for _, action := range header.find("correspAction") {
		if d.candidates == nil {
			d.addFirst(metadata.Stated, "letter", action)
		}
	}
	for _, writing := range slices.Concat(header.find("creation"), header.find("origin")) {
		d.addFirst(metadata.Written, ownKinds[metadata.Written], writing)
	}
	sources := header.first("sourceDesc")
	for _, event := range sources.first("listEvent").find("event") {
		d.addEvent(event)
	}
	d.addSources(slices.Concat(sources.find("bibl"), sources.find("biblStruct"), sources.find("biblFull")))
	d.addSetting(header.first("settingDesc"))
	var rest teiDates
	rest.addFirst(metadata.Edition, "source", sources)
	rest.addFirst(metadata.Edition, "source", header.first("editionStmt"))
	d.fallbacks = slices.DeleteFunc(rest.candidates, func(c metadata.Candidate) bool { return c.Date.Year >= firstEText })
}

// addSetting takes the day on which a speech was held or a talk recorded. A novel's or a play's setting is when its story takes place,
// so the setting counts only where the header knows no date of the text's own, and no edition that is far from it.
func (d *teiDates) addSetting(setting *node) {
	var own teiDates
	own.addFirst(metadata.Stated, "setting", setting)
	for _, c := range own.candidates {
		isDay := c.Date.Day > 0
		if !slices.ContainsFunc(d.candidates, func(other metadata.Candidate) bool {
			return other.Kind != metadata.Edition || !isDay && other.Date.Year != c.Date.Year
		}) {
			d.candidates = append(d.candidates, c)
		}
	}
}

// addSources takes the dates of first editions, then those of printed sources, and then any other's.
func (d *teiDates) addSources(sources []*node) {
	var printed, others []*node
	for _, source := range sources {
		sort := strings.ToLower(attributeOf(source.StartElement, "type"))
		edition := source.first("edition")
		isFirst := strings.Contains(sort, "first") || strings.Contains(sort, "original") && !strings.Contains(sort, "source")
		switch {
		case isFirst || edition != nil && attributeOf(edition.StartElement, "n") == "1" && source.first("editor") == nil:
			d.addFirst(metadata.Printed, ownKinds[metadata.Printed], source)
		case strings.Contains(sort, "digital") || strings.Contains(sort, "electronic"):
			d.addSources(source.find("bibl")) // the edition that it was made from
		case strings.Contains(sort, "print") || strings.Contains(sort, "original"):
			printed = append(printed, source)
		default:
			others = append(others, source)
		}
	}
	for _, source := range printed {
		d.addFirst(metadata.Edition, "printed source", source)
	}
	for _, source := range others {
		d.addFirst(metadata.Edition, "source", source)
	}
}

// addFirst takes the first date in a part of the header as one of that part's kind, and every date whose type names a kind of its own.
// A source that is dated to the day is a letter or a newspaper, and no later edition. One in which another has edited the author
// is doubted. Where both hold, the date is an edition's, with its warning.
func (d *teiDates) addFirst(kind metadata.Kind, name string, part *node) {
	for _, dated := range datesIn(part) {
		own := kindOfType(dated)
		if ownName, isOwn := ownKinds[own]; isOwn {
			d.add(own, "the header's "+ownName, dated)
		} else if own == metadata.Downloaded {
			d.add(own, "the header's day of download", dated)
		} else if kind != "" {
			d.add(kind, "the header's "+name, dated)
			c := &d.candidates[len(d.candidates)-1]
			isDay := c.Date.Day > 0 && c.Date.Year < firstWebPage
			if kind == metadata.Edition && isEdited(part) {
				c.Doubted = !isDay
			} else if kind == metadata.Edition && isDay {
				c.Kind = metadata.Printed
			}
			kind = ""
		}
	}
}

// isEdited reports whether a source names an author and an editor, and no translator, whose text would be as new as the edition.
func isEdited(source *node) bool {
	editors := source.find("editor")
	return source.first("author").text() != "" && len(editors) > 0 && !slices.ContainsFunc(editors, func(editor *node) bool {
		role := strings.ToLower(attributeOf(editor.StartElement, "role"))
		return strings.HasPrefix(role, "tr") || strings.TrimSpace(editor.text()) == ""
	})
}

// aboutOthers are the elements whose dates are those of a person's life, a series or a work that is only mentioned.
var aboutOthers = setOf("author editor respStmt persName person birth death series seriesStmt title note listEvent")

// datesIn returns the elements with a readable date that a part of the header gives of itself.
func datesIn(part *node) (dated []*node) {
	if part == nil {
		return nil
	}
	for _, n := range part.children() {
		if name := n.Name.Local; name == "date" || name == "origDate" {
			if _, known := dateOf(n); known {
				dated = append(dated, n)
			}
		} else if !aboutOthers[name] {
			dated = append(dated, datesIn(n)...)
		}
	}
	return dated
}

// dateOf reads an element that holds a date in its attributes or as text. Of a span, the date is the beginning.
func dateOf(n *node) (c metadata.Candidate, known bool) {
	attribute := func(names ...string) string {
		var spellings []string
		for _, name := range names {
			spellings = append(spellings, name, name+"-iso", name+"-custom")
		}
		return attributeOf(n.StartElement, spellings...)
	}
	read := func(text string) (metadata.Candidate, bool) {
		reading, err := new(date.Column).Parse(text)
		day, _ := reading.Date()
		return metadata.Candidate{Date: day, Until: reading.Until}, err == nil && day.Known && !sheet.Missing(text)
	}
	if c, known = read(cmp.Or(attribute("when"), attributeOf(n.StartElement, "value"))); known {
		return c, true
	}
	first, hasFirst := read(attribute("from", "notBefore"))
	last, hasLast := read(attribute("to", "notAfter"))
	if c, known = read(n.text()); known && (!hasFirst || c.Date.Year >= first.Date.Year) && (!hasLast || c.Date.Year <= last.Date.Year) {
		return c, true
	}
	if hasFirst && hasLast && last.Date.Year > first.Date.Year {
		first.Until = last.Date.Year
	}
	if hasFirst {
		return first, true
	} else if hasLast {
		return last, true
	}
	c = metadata.Candidate{Date: date.FromImprint(n.text())}
	return c, c.Date.Known
}

// lives returns the births and deaths of some authors. If one's life is unknown, the others' tell nothing, and it returns none.
func lives(authors []*node) (years []metadata.Candidate) {
	for _, author := range authors {
		var own teiDates
		for _, birth := range author.find("birth") {
			own.add(metadata.Born, "", birth)
		}
		for _, death := range author.find("death") {
			own.add(metadata.Died, "", death)
		}
		if death, known := deathInName(author.text()); known && own.candidates == nil {
			own.candidates = append(own.candidates, death)
		}
		if own.candidates == nil {
			return nil
		}
		years = append(years, own.candidates...)
	}
	return years
}
