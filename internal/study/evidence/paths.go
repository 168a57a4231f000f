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
	fileFlags  = []string{"metadata", "spelling", "words", "phrases", "gold"}
	looseFlags = []string{"model", "python", "document"}
)

// PathNamesOf returns the names of all the paths that a run, its corpus and its judgments have on record.
func PathNamesOf(ctx context.Context, db *store.DB, run string) (*PathNames, error) {
	n := &PathNames{names: map[string]string{}, moved: map[string]string{}}
	var params struct {
		Paths, Files  []string
		Model, Python string
	}
	name, err := db.Settings(ctx, run, &params)
	if err != nil {
		return nil, err
	}
	commands, err := db.Commands(ctx, run)
	if err != nil {
		return nil, err
	}
	ingests, err := db.Ingests(ctx, name)
	if err != nil {
		return nil, err
	}
	roots, err := db.Query(ctx, "SELECT path, unnest(list_prepend(path, earlier_paths)) AS former FROM corpus_paths WHERE corpus = ? ORDER BY position", name)
	for _, r := range Rows(roots) {
		n.moved[r.Text("former")] = r.Text("path")
	}
	for _, c := range slices.Concat(commands, ingests) {
		n.Command(c)
	}
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(n.moved)), params.Paths, params.Files, []string{params.Model, params.Python}) {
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
			given = n.replaced(given, workingFolder+"/")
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

// workingFolder stands for the folder in which a command is run, until shellWords writes it. Unicode leaves this code point to programs.
const workingFolder = "\ufdd1"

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

// Table returns a table in which the column source has Source of its values, and every other text Text.
func (n *PathNames) Table(table store.Table) store.Table {
	rows := Rows(table)
	for _, r := range rows {
		for column, value := range r {
			if text, isText := value.(string); isText && column == "source" {
				r[column] = n.Source(text)
			} else if isText && column != "text" { // a quotation stays as it is, or its offsets would be wrong
				r[column] = n.Text(text)
			}
		}
	}
	return NewTable(rows, table.Columns...)
}
