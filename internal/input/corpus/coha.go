package corpus

import (
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
)

var (
	// cohaID opens a text. In the files with a token on each line, numbers may stand before it.
	cohaID = regexp.MustCompile(`^(?:\d+\t){0,2}(?:@@|##)(\d+)(?:\s|$)`)
	// cohaBreak is a paragraph, a heading, a speaker's name, or the mask of @ that hides ten words in every 200.
	// The cleaned COHA ends each sentence with <eos> too.
	cohaBreak = regexp.MustCompile(`<[phPH]>|<eos>|@![^\s]*|@\([^\s)]*\)|@(?: +@)+`)
	// cohaBlank is what the cleaned COHA has for a missing value, and after a tag that it has put in the place of COHA's own.
	cohaBlank = strings.NewReplacer("<nul>", "", "<temp>", "", "_<sub>", "")
)

func (s sample) isCOHA() bool {
	return slices.ContainsFunc(s.lines[:min(len(s.lines), 4)], cohaID.MatchString)
}

// readCOHA reads the full texts of english-corpora.org, such as COHA and COCA: as text, or with a word, its lemma and its tag on each line.
func readCOHA(s *source, lines *textfile.Lines) error {
	lines.Mend = func(line string) string { return strings.ReplaceAll(line, "\x00", "") } // which stands for a missing lemma
	var open sentence
	current := ""
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		var err error
		cells := strings.Split(line, "\t")
		if m := cohaID.FindStringSubmatch(strings.TrimSpace(line)); m != nil {
			if err = s.addSentence(&open, ""); err == nil && m[1] != current {
				err = s.beginNumbered(m[1])
			}
			if current, line = m[1], strings.TrimSpace(line)[len(m[0]):]; len(cells) >= 3 {
				line, cells = "", nil
			}
		}
		switch {
		case err != nil:
		case current == "" && lines.Number > 4 && strings.TrimSpace(line) != "":
			err = s.errorAt(lines.Number, "a text of COHA or COCA begins with its id, as in @@10080; for another format, see --input-format")
		case current == "": // the names of the columns
		case len(cells) >= 3:
			err = s.addCOHAToken(&open, cells, lines.Number)
		default:
			for _, part := range cohaBreak.Split(strings.ReplaceAll(cohaBlank.Replace(line), " q! ", " "), -1) {
				if err == nil && strings.TrimSpace(part) != "" {
					err = s.add(tokenise.Passage{Text: part + "\n"})
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return s.addSentence(&open, "")
}

// beginNumbered opens the text of an id. A name such as mag_1887_1950 ends in the id of its only text, which is no year.
func (s *source) beginNumbered(id string) error {
	rest, isOwn := strings.CutSuffix(s.stem, "_"+id)
	d, err := s.begin(id, map[bool]string{false: id}[isOwn && s.documents == 0])
	if err == nil && isOwn {
		d.Record.Name.Date, _ = date.FromName(rest)
		d.Record.Name.Doubt = ""
	}
	return err
}

// addCOHAToken takes a row that ends in a word, its lemma and its tag.
func (s *source) addCOHAToken(open *sentence, cells []string, line int) error {
	cells = cells[min(len(cells), 5)-3:]
	w := word{form: cohaBlank.Replace(cells[0]), lemma: cohaBlank.Replace(cells[1]), tag: cohaBlank.Replace(strings.TrimSpace(cells[2]))}
	if w.form == "" || w.form == "q!" { // which is a mark of COHA's tagger
		return nil
	}
	isBreak := w.form == "@" || cohaBreak.MatchString(w.form)
	if isBreak || open.endsBefore(w.form) {
		if err := s.addSentence(open, ""); err != nil || isBreak {
			return err
		}
	}
	return s.push(open, w, line)
}
