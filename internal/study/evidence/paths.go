package evidence

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/invocation"
	"lexshift/store"
)

// PathNames gives the files behind a run the names that they have in what is passed on, such as a report. A name starts from
// what was ingested, and so does not tell where that lies. It is the path as it was typed, if that leads down from the folder
// of the first command, and else the path's last part, with as many parts before it as keep it apart from the other names.
type PathNames struct {
	folder string            // of the first command
	names  map[string]string // by absolute path
	moved  map[string]string // where a folder lies now, by where it lay
}

// fileFlags are the flags whose value is a path. That of a looseFlag may be something else, such as a model's name on a hub.
var (
	fileFlags  = []string{"metadata", "spelling", "words", "phrases", "gold", "lemmas"}
	looseFlags = []string{"model", "python", "document"}
)

// PathNamesOf returns the names of all the paths that a run, its corpus and its judgments have on record.
func PathNamesOf(ctx context.Context, db *store.DB, run string) (*PathNames, error) {
	n := &PathNames{names: map[string]string{}, moved: map[string]string{}}
	stored, err := db.Params(ctx, run)
	if err != nil {
		return nil, err
	}
	commands, err := db.Commands(ctx, run)
	if err != nil {
		return nil, err
	}
	ingests, err := db.Ingests(ctx, stored.Corpus)
	if err != nil {
		return nil, err
	}
	const places = "SELECT path, unnest(list_prepend(path, earlier_paths)) FROM corpus_paths WHERE corpus = ? ORDER BY position"
	var present, former string
	err = db.Each(ctx, places, []any{stored.Corpus}, []any{&present, &former}, func() error {
		n.moved[former] = present
		return nil
	})
	for _, c := range slices.Concat(commands, ingests) {
		n.Command(c)
	}
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(n.moved)), stored.Paths, stored.Files, []string{stored.Model, stored.Lemmas}) {
		if filepath.IsAbs(path) {
			n.add(path, "")
		}
	}
	return n, err
}

// Command returns a command with its paths named so, and without its folder.
func (n *PathNames) Command(c invocation.Command) invocation.Command {
	n.folder = cmp.Or(n.folder, c.Folder)
	name := func(typed string) string {
		if filepath.IsLocal(typed) && (c.Folder == n.folder || c.Folder == "") {
			return n.add(c.Absolute(typed), filepath.Clean(typed))
		}
		return n.add(c.Absolute(typed), "")
	}
	named := invocation.Command{Name: c.Name}
	for _, path := range c.Paths {
		named.Paths = append(named.Paths, name(path))
	}
	for _, given := range c.Flags {
		flag, value, _ := strings.Cut(strings.TrimPrefix(given, "--"), "=")
		if value != "" && (slices.Contains(fileFlags, flag) || slices.Contains(looseFlags, flag) && !filepath.IsLocal(value)) {
			given = "--" + flag + "=" + name(value)
		}
		if flag == "where" { // whose paths are compared with the absolute ones of source
			given = n.replaced(given, invocation.WorkingFolder+"/")
		}
		named.Flags = append(named.Flags, n.Text(given))
	}
	return named
}

// add returns the name of a path, and if it has none yet gives it the wanted one, or for "" its last part.
func (n *PathNames) add(path, wanted string) string {
	if name, known := n.lookUp(path); known {
		return name
	}
	now := cmp.Or(n.moved[path], path)
	name, known := n.names[now]
	if !known {
		name = cmp.Or(wanted, filepath.Base(now))
		above := filepath.Dir(filepath.Clean(strings.TrimSuffix(now, name) + "x"))
		for slices.Contains(slices.Collect(maps.Values(n.names)), name) && above != filepath.Dir(above) {
			name, above = filepath.Join(filepath.Base(above), name), filepath.Dir(above)
		}
		name = filepath.ToSlash(name)
	}
	n.names[path], n.names[now] = name, name
	return name
}

// lookUp returns the name of a path that is one of those on record, or lies within one. Of several it starts from the nearest.
func (n *PathNames) lookUp(path string) (name string, known bool) {
	root := ""
	for named := range n.names {
		if len(named) > len(root) && (corpus.Within(path, named) || strings.HasPrefix(path, named+"#")) {
			root = named
		}
	}
	if root == "" {
		return "", false
	}
	return strings.TrimPrefix(n.names[root]+filepath.ToSlash(path[len(root):]), "./"), true
}

// Source returns the name of a document's source. One outside all paths on record keeps only its last part.
func (n *PathNames) Source(source string) string {
	if name, known := n.lookUp(source); known {
		return name
	} else if filepath.IsAbs(source) {
		return filepath.Base(source)
	}
	return source
}

// Text returns a text, such as a warning, with each path on record replaced by its name.
func (n *PathNames) Text(text string) string { return n.replaced(text, "") }

// replaced is Text with a prefix before each name.
func (n *PathNames) replaced(text, prefix string) string {
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, path := range slices.SortedFunc(maps.Keys(n.names), longestFirst) {
		if filepath.IsAbs(path) && path != filepath.Dir(path) {
			text = strings.ReplaceAll(text, path, prefix+n.names[path])
			text = strings.ReplaceAll(text, strings.ReplaceAll(path, `\`, `\\`), n.names[path]) // as JSON has it on Windows
		}
	}
	return text
}

// Texts returns Text of each.
func (n *PathNames) Texts(texts []string) (named []string) {
	for _, text := range texts {
		named = append(named, n.Text(text))
	}
	return named
}

// Table returns a copy of a table that has no quotations, with Text of each of its texts.
func (n *PathNames) Table(table store.Table) store.Table {
	named := table.Only(table.Columns...)
	for _, row := range named.Rows {
		for i, value := range row {
			if text, isText := value.(string); isText {
				row[i] = n.Text(text)
			}
		}
	}
	return named
}

// NameIn replaces the paths in a word's evidence by their names. Its sentences stay as they are, or their offsets would be wrong.
func (n *PathNames) NameIn(w *Word) {
	document := func(source, title *string) {
		*source = n.Source(*source)
		*title = n.Text(*title)
	}
	for i := range w.Telling {
		document(&w.Telling[i].Source, &w.Telling[i].Title)
	}
	for i := range w.Sentences {
		document(&w.Sentences[i].Source, &w.Sentences[i].Title)
	}
	for i := range w.SenseSentences {
		document(&w.SenseSentences[i].Source, &w.SenseSentences[i].Title)
	}
	if w.Entry != nil {
		for _, sense := range w.Entry.Senses {
			for i := range sense.Citations {
				document(&sense.Citations[i].Source, &sense.Citations[i].Title)
			}
		}
	}
	for i, share := range w.JudgedShares {
		w.JudgedShares[i].Source = n.Source(share.Source)
	}
	for i, p := range w.History {
		w.History[i].FirstTitle = n.Text(p.FirstTitle)
		w.History[i].LastTitle = n.Text(p.LastTitle)
		w.History[i].FirstTitleInPeriod = n.Text(p.FirstTitleInPeriod)
	}
	for i, warning := range w.Warnings {
		w.Warnings[i].Text = n.Text(warning.Text)
	}
	if c := w.Cause; c != nil {
		c.Because, c.Evidence, c.Sources = n.Text(c.Because), n.Text(c.Evidence), n.Text(c.Sources)
	}
}
