package corpus

import (
	"bufio"
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/wordlist"
)

var (
	usesPath      = regexp.MustCompile(`/data/[^/]+/uses\.[ct]sv$`)
	groupingsPath = regexp.MustCompile(`/stats_groupings\.[ct]sv$`)
)

// findDWUG gives a role to the files of a DWUG folder: data/WORD/uses.csv and stats/opt/stats_groupings.csv.
func findDWUG(paths []string) (roles map[string]func(*source) error) {
	roles, gold := map[string]func(*source) error{}, ""
	for _, path := range paths {
		slashed := filepath.ToSlash(path)
		if usesPath.MatchString(slashed) {
			roles[path] = lines(readUses)
		} else if groupingsPath.MatchString(slashed) && (gold == "" || strings.HasSuffix(filepath.Dir(slashed), "opt")) {
			gold = path
		}
	}
	if len(roles) == 0 {
		return nil
	}
	if gold != "" {
		roles[gold] = readLabels
	}
	return roles
}

func readLabels(s *source) error {
	s.beside = true
	return s.open(func(content *bufio.Reader) error {
		s.Gold.Name = s.Listing.benchmark
		return wordlist.GoldReader{Encoding: s.Encoding, Report: s.Report}.Add(&s.Gold, content, s.file.Name)
	})
}

func isUsesHeader(start string) bool {
	header, _, _ := strings.Cut(start, "\n")
	return strings.Contains(header, "\tindexes_target_token")
}

// readUses makes a document of each use. Whatever their extension says, these files have tabs, and most have no quoting.
func readUses(s *source, lines *textfile.Lines) error {
	var header sheet.Header
	s.format = dwug
	var taken []int
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		row := sheet.Row{Line: lines.Number, Cells: strings.Split(line, "\t")}
		switch {
		case strings.TrimSpace(line) == "":
		case header == nil:
			header = sheet.NewHeader(row.Cells)
			if slices.ContainsFunc([]string{"lemma", "context", "indexes_target_token"}, func(name string) bool { return header.Find(name) < 0 }) {
				return s.errorAt(row.Line, "a DWUG file of uses needs the columns lemma, context and indexes_target_token, with tabs between them")
			}
			for at, name := range header {
				if strings.HasPrefix(name, "context") || strings.HasPrefix(name, "indexes") {
					taken = append(taken, at)
				}
			}
		case len(row.Cells) > len(header):
			return s.errorAt(row.Line, "the row has %d cells and the header %d; remove the tab inside a cell", len(row.Cells), len(header))
		default:
			if err := s.addUse(header, row, taken); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *source) addUse(header sheet.Header, row sheet.Row, taken []int) error {
	cell := func(name string) string { return row.Cell(header.Find(name)) }
	text, target := cell("context"), &tokenise.Target{Word: strings.TrimSpace(cell("lemma"))}
	_, err := fmt.Sscanf(cell("indexes_target_token"), "%d:%d", &target.Start, &target.End)
	text = UseText(text, *target)
	if err != nil || !tokenise.IsWord(target.Word) || target.Start < 0 || target.End <= target.Start || target.End > utf8.RuneCountInString(text) {
		return s.errorAt(row.Line, "a use needs a lemma, and in indexes_target_token a span inside its context, as in 43:49; it has %.30q", cell("indexes_target_token"))
	}
	id := strings.TrimSpace(cell("identifier"))
	d, err := s.begin(id, cmp.Or(id, fmt.Sprint("row", s.documents+1)))
	if err != nil {
		return err
	}
	if !fits(text, *target) {
		if moved, found := nearestForm(text, *target); found {
			*target, s.Moved = moved, append(s.Moved, d.Label())
		} else {
			s.Doubtful = append(s.Doubtful, fmt.Sprintf("%s (%.20q)", d.Label(), string([]rune(text)[target.Start:target.End])))
		}
	}
	if d.Target = target; !slices.Contains(s.Targets, target.Word) {
		s.Targets = append(s.Targets, target.Word)
	}
	if err := s.describe(d, s.file.Name, header, row, taken...); err != nil {
		return err
	}
	passage := tokenise.Passage{Text: text, Single: true, Target: target}
	if lemmas := strings.Split(cell("context_lemmatized"), " "); s.Rules.Token.Lemmas() {
		var at int
		if _, err := fmt.Sscanf(cell("indexes_target_token_tokenized"), "%d", &at); err != nil || at < 0 || at >= len(lemmas) {
			return s.errorAt(row.Line, "the use has no lemmas around its target; leave out --token")
		}
		lemmas[at], passage.Tokens, s.hasLemmas = target.Word, lemmas, true
	}
	return s.add(passage)
}
