package wordlist

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
)

// Label is what a list says of a word. Either may be nil.
type Label struct {
	Word    string
	Graded  *float64
	Changed *bool
	// Grouping names the pair of periods that it is about, as in 1_2, where its table has labels for several.
	Grouping string `json:"-"`
}

// Gold is a list of labelled words.
type Gold struct {
	Name   string
	Labels []Label
	// MinMax is the threshold that a task file gives for the min-max protocol, or 0.
	MinMax float64
}

// ByGrouping returns a list for each pair of periods that has labels of its own, named as in "dwug (periods 1_2)", or else the list itself.
func (g Gold) ByGrouping() (lists []Gold) {
	for _, label := range g.Labels {
		if label.Grouping == "" {
			return []Gold{g}
		}
		name := g.Name + GroupingMark + label.Grouping + ")"
		at := slices.IndexFunc(lists, func(list Gold) bool { return list.Name == name })
		if at < 0 {
			at, lists = len(lists), append(lists, Gold{Name: name})
		}
		label.Grouping = ""
		lists[at].Labels = append(lists[at].Labels, label)
	}
	return lists
}

// Words returns how many different words have a label.
func (g Gold) Words() int {
	words := map[string]bool{}
	for _, label := range g.Labels {
		words[label.Word] = true
	}
	return len(words)
}

// GroupingMark stands between a list's name and its pair of periods.
const GroupingMark = " (periods "

// IsFor reports whether the list may judge a pair of periods: it is for that pair, or for none in particular.
func (g Gold) IsFor(a, b string) bool {
	_, grouping, own := strings.Cut(g.Name, GroupingMark)
	return !own || strings.HasPrefix(grouping, a+"_"+b+")") || strings.HasPrefix(grouping, b+"_"+a+")")
}

// GoldReader reads gold lists.
type GoldReader struct {
	Encoding textfile.Encoding
	Report   progress.Reporter
}

// Read returns the lists in files and folders. Two files without labels are one list, the changed words and then
// the stable ones; so are a file of binary labels and one of graded labels for the same words.
func (r GoldReader) Read(paths []string) (lists []Gold, err error) {
	files, err := filesUnder(paths)
	if err != nil {
		return nil, err
	}
	var plain []string
	for _, path := range files {
		list, err := r.readFile(path)
		if err != nil {
			return nil, err
		}
		if !list.has(func(l Label) bool { return l.Graded != nil || l.Changed != nil }) {
			plain = append(plain, path)
		} else if at := slices.IndexFunc(lists, list.completes); at >= 0 {
			lists[at].merge(list)
		} else {
			if slices.ContainsFunc(lists, func(other Gold) bool { return other.Name == list.Name }) {
				list.Name = filepath.ToSlash(path)
			}
			lists = append(lists, list.ByGrouping()...)
		}
	}
	if len(plain) == 0 {
		return lists, nil
	}
	if len(plain) != 2 {
		return nil, fmt.Errorf("%s has words and no labels; add a column named changed or graded, or give two such files: the changed words, then the stable ones", plain[0])
	}
	if name := stem(plain[0]); strings.Contains(name, "stable") || strings.Contains(name, "unchanged") {
		slices.Reverse(plain)
	}
	list, err := r.ReadPlain(plain[0], plain[1])
	return append(lists, list), err
}

// ReadPlain makes one list of a file of changed words and a file of stable ones.
func (r GoldReader) ReadPlain(changed, stable string) (Gold, error) {
	list := Gold{Name: stem(changed) + "+" + stem(stable)}
	for i, path := range []string{changed, stable} {
		words, err := Read(path, r.Encoding, r.Report)
		if err != nil {
			return list, err
		}
		for _, word := range words {
			if err := list.add(Label{Word: word, Changed: new(i == 0)}); err != nil {
				return list, fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	r.Report.Note("Took the words of %s as changed and those of %s as stable.", changed, stable)
	return list, nil
}

func filesUnder(paths []string) (files []string, err error) {
	for _, path := range paths {
		before := len(files)
		if err := filepath.WalkDir(path, func(file string, entry os.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && (file == path || !strings.HasPrefix(entry.Name(), ".")) {
				files = append(files, file)
			}
			return err
		}); err != nil {
			return nil, textfile.Explain(path, err)
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s holds no files; give a gold list", path)
		}
	}
	return files, nil
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

var (
	gradedColumns = []string{"graded", "change graded", "grade", "score", "average", "mean", "rating", "degree", "jsd"}
	binaryColumns = []string{"changed", "change binary", "binary"}
	eitherColumns = []string{"label", "change", "class", "gold", "truth", "expected", "status", "value"}

	verdicts = map[string]bool{
		"true": true, "yes": true, "y": true, "changed": true, "change": true,
		"false": false, "no": false, "n": false, "unchanged": false, "stable": false,
	}
)

func (r GoldReader) readFile(path string) (Gold, error) {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return r.readTask(path)
	}
	header, rows, err := readTable(path, r.Encoding, r.Report)
	if err != nil {
		return Gold{}, err
	}
	return r.fromRows(path, header, rows)
}

// Add reads a table of labels, and joins it to a list of the same words that has the other kind of label.
func (r GoldReader) Add(list *Gold, content io.Reader, name string) error {
	header, rows, err := readStream(content, name, r.Encoding, r.Report)
	if err != nil {
		return err
	}
	read, err := r.fromRows(name, header, rows)
	if err != nil {
		return err
	}
	for _, label := range read.Labels {
		if !list.has(label.isAbout) {
			list.Labels = append(list.Labels, Label{Word: label.Word, Grouping: label.Grouping})
		}
	}
	read.Name = list.Name
	list.merge(read)
	return nil
}

func (r GoldReader) fromRows(path string, header sheet.Header, rows []sheet.Row) (Gold, error) {
	word, graded, binary, either := header.Find(wordColumns...), header.Find(gradedColumns...), header.Find(binaryColumns...), header.Find(eitherColumns...)
	if header == nil && len(rows) > 0 && len(rows[0].Cells) > 1 && sheet.NewHeader(rows[0].Cells).Find(slices.Concat(gradedColumns, binaryColumns, eitherColumns)...) >= 0 && !isLabelled(rows) {
		return Gold{}, fmt.Errorf("%s has no column of words; its header has %s. Name the one with the words word", path, strings.Join(rows[0].Cells, ", "))
	}
	if header == nil {
		word, either = 0, 1
		splitAtLastSpace(rows)
		if at := slices.IndexFunc(rows, func(row sheet.Row) bool { return row.Filled() > 2 }); at >= 0 {
			return Gold{}, fmt.Errorf("%s, line %d: more than a word and a label; add a header that names the columns word, and changed or graded", path, rows[at].Line)
		}
	} else if graded < 0 && binary < 0 && either < 0 && len(header) == 2 {
		either = 1 - word
	}
	if isBinary := !slices.ContainsFunc(rows, func(row sheet.Row) bool {
		_, ok := verdict(row.Cell(either))
		_, isNumber := sheet.Number(row.Cell(either))
		return isNumber && !ok
	}); isBinary && binary < 0 {
		binary = either
	} else if !isBinary && graded < 0 {
		graded = either
	}

	list, grouping := Gold{Name: stem(path)}, header.Find("grouping")
	if !slices.ContainsFunc(rows, func(row sheet.Row) bool { return row.Cell(grouping) != rows[0].Cell(grouping) }) {
		grouping = -1
	}
	for _, row := range rows {
		label, err := Label{Word: row.Cell(word), Grouping: row.Cell(grouping)}, error(nil)
		if value, ok := sheet.Number(row.Cell(graded)); ok {
			label.Graded = &value
		} else if !sheet.Missing(row.Cell(graded)) {
			err = fmt.Errorf("%q is not a number; give how much the word changed, or leave the cell empty", row.Cell(graded))
		}
		if value, ok := verdict(row.Cell(binary)); ok {
			label.Changed = &value
		} else if !sheet.Missing(row.Cell(binary)) {
			err = fmt.Errorf("%q is not a label; write 1 or changed, 0 or stable, under a header such as word,changed", row.Cell(binary))
		}
		if err == nil {
			err = list.add(label)
		}
		if err != nil {
			return Gold{}, fmt.Errorf("%s, line %d: %w", path, row.Line, err)
		}
	}
	return list, nil
}

// isLabelled reports whether the first of some rows is a word and its label, as in "mean,1" or "mouse,changed", and so no header.
func isLabelled(rows []sheet.Row) bool {
	_, isNumber := sheet.Number(rows[0].Cell(1))
	_, isVerdict := verdict(rows[0].Cell(1))
	_, numbersFollow := sheet.Number(rows[len(rows)-1].Cell(1))
	return isNumber || isVerdict && !numbersFollow && len(rows[0].Cells) == 2
}

// splitAtLastSpace reads "word 0.5" as two cells, if every row is like that.
func splitAtLastSpace(rows []sheet.Row) {
	split := make([][]string, len(rows))
	for i, row := range rows {
		fields := strings.Fields(strings.Join(row.Cells, ",")) // a decimal comma may have been taken for the separator
		if _, isNumber := sheet.Number(fields[len(fields)-1]); len(fields) < 2 || !isNumber || strings.HasSuffix(fields[len(fields)-2], ",") {
			return
		}
		split[i] = []string{strings.Join(fields[:len(fields)-1], " "), fields[len(fields)-1]}
	}
	for i := range rows {
		rows[i].Cells = split[i]
	}
}

func verdict(cell string) (changed, ok bool) {
	if value, isNumber := sheet.Number(cell); isNumber {
		return value == 1, value == 0 || value == 1
	}
	changed, ok = verdicts[strings.ToLower(cell)]
	return changed, ok
}

func (g *Gold) add(label Label) error {
	at := slices.IndexFunc(g.Labels, label.isAbout)
	switch {
	case label.Word == "":
		return errors.New("a label has no word; fill it in or remove the row")
	case at < 0:
		g.Labels = append(g.Labels, label)
	case !same(g.Labels[at].Graded, label.Graded) || !same(g.Labels[at].Changed, label.Changed):
		return fmt.Errorf("%q is listed twice with different labels; keep one", label.Word)
	}
	return nil
}

// isAbout reports whether two labels are for one word and pair.
func (l Label) isAbout(other Label) bool { return l.Word == other.Word && l.Grouping == other.Grouping }

func same[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

func (g Gold) has(test func(Label) bool) bool { return slices.ContainsFunc(g.Labels, test) }

// completes reports whether the two lists have the same words, one with only graded labels and one with only binary ones.
func (g Gold) completes(other Gold) bool {
	graded, binary := func(l Label) bool { return l.Graded != nil }, func(l Label) bool { return l.Changed != nil }
	return g.has(graded) != other.has(graded) && g.has(binary) != other.has(binary) && len(g.Labels) == len(other.Labels) &&
		!g.has(func(l Label) bool { return !other.has(l.isAbout) })
}

func (g *Gold) merge(other Gold) {
	if other.Name != g.Name {
		g.Name += "+" + other.Name
	}
	for _, label := range other.Labels {
		own := &g.Labels[slices.IndexFunc(g.Labels, label.isAbout)]
		own.Graded, own.Changed = cmp.Or(own.Graded, label.Graded), cmp.Or(own.Changed, label.Changed)
	}
}
