package main

import (
	"encoding/csv"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/forms"
	"lexshift/cmd/lexshift/test/program"
)

// TestEachControlOfEachPage finds the controls in the pages' HTML, and changes one at a time. It fails if the heading then changes
// and no table or figure does, if a control never has an effect, or if a table or a figure differs from its command's.
// The command is made of what the controls show, and not of the address, so a setting that is in force and hidden fails it too.
func TestEachControlOfEachPage(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	t.Run("no page is left out", testNoPageIsLeftOut)
	for page, known := range readingPages {
		t.Run(strings.TrimPrefix(page, "/"), func(t *testing.T) {
			t.Parallel()
			v := newVisitor(t)
			hasEffect := map[string]bool{}
			for _, query := range known.starts {
				start := v.visit(page + "?" + query)
				v.holdToCommands(start)
				v.changeEachControl(start, known, hasEffect)
			}
			for name, hadEffect := range hasEffect {
				if !hadEffect {
					t.Errorf("the control %s changes no table and no figure", name)
				}
			}
		})
	}
}

// testNoPageIsLeftOut follows a link to every page, and demands that readingPages has each that has a form of its own.
func testNoPageIsLeftOut(t *testing.T) {
	v := newVisitor(t)
	seen := map[string]bool{"/": true}
	for waiting := []string{"/"}; len(waiting) > 0; waiting = waiting[1:] {
		page := v.read(waiting[0])
		_, isKnown := readingPages[page.Address.Path]
		hasForm := slices.ContainsFunc(page.Forms, func(form forms.Form) bool { return form.Action == page.Address.Path })
		if hasForm && !isKnown && !slices.Contains(pagesThatPrepare, page.Address.Path) {
			t.Errorf("readingPages lacks %s", page.Address.Path)
		}
		for _, link := range page.Links {
			if !seen[link.Path] && savedBy(link) == "" && !strings.HasPrefix(link.Path, "/figure/") {
				seen[link.Path] = true
				waiting = append(waiting, link.RequestURI())
			}
		}
	}
	for page := range readingPages {
		if !seen[page] && page != "/compare" { // to which only a form leads
			t.Errorf("no link leads to %s", page)
		}
	}
}

// visitor reads the pages of its own copy of the study. It makes no visit and runs no command twice.
type visitor struct {
	t        *testing.T
	site     program.Site
	visited  map[string]pageState
	outcomes map[string]outcome
}

// pageState is a page with the content of each table and figure that it offers to save.
type pageState struct {
	forms.Page
	files map[string]string
}

func newVisitor(t *testing.T) *visitor {
	return &visitor{t: t, site: pagesOf(t, controlled.copy(t)), visited: map[string]pageState{}, outcomes: map[string]outcome{}}
}

// read returns a page, which may be a refusal but no failure.
func (v *visitor) read(address string) forms.Page {
	request, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, v.site.Address(address), nil)
	program.Check(v.t, err)
	response, err := http.DefaultClient.Do(request)
	program.Check(v.t, err)
	body, err := io.ReadAll(response.Body)
	program.Check(v.t, err)
	program.Check(v.t, response.Body.Close())
	if response.StatusCode >= http.StatusInternalServerError {
		v.t.Errorf("%s: status %d", address, response.StatusCode)
	}
	parsed, err := url.Parse(address)
	program.Check(v.t, err)
	return forms.Read(parsed, string(body))
}

// savedBy returns the name of the table or the SVG figure that a link saves, or "" if it saves neither.
func savedBy(link *url.URL) string {
	if path.Ext(link.Path) == ".svg" {
		return path.Base(link.Path)
	}
	return link.Query().Get("csv")
}

// visit returns a page with its tables, and with those of its figures that readingPages names.
func (v *visitor) visit(address string) pageState {
	if state, isVisited := v.visited[address]; isVisited {
		return state
	}
	state := pageState{Page: v.read(address), files: map[string]string{}}
	for _, link := range state.Links {
		name := savedBy(link)
		_, isNamed := readingPages[state.Address.Path].commands[name]
		if isNamed || link.Query().Has("csv") {
			state.files[name] = strings.TrimPrefix(v.site.Page(v.t, link.RequestURI()), "\ufeff")
		}
	}
	v.visited[address] = state
	return state
}

// changeEachControl changes the first control of each name, and notes in hasEffect whether a file then differs.
// The box that goes to a word is the same on all pages, and is tried on a word's.
func (v *visitor) changeEachControl(start pageState, known readingPage, hasEffect map[string]bool) {
	for _, form := range start.Forms {
		if form.Action == "/word" && start.Address.Path != "/word" {
			continue
		}
		before := start
		if form.Action != start.Address.Path {
			before = v.visit(form.Address())
		}
		for i, field := range form.Fields {
			isFirst := i == slices.IndexFunc(form.Fields, func(other forms.Field) bool { return other.Name == field.Name })
			if !field.IsControl() || !isFirst {
				continue
			}
			var changed []string
			for _, other := range v.otherStates(field, known) {
				changed = append(changed, form.With(i, other).Address())
			}
			hasEffect[field.Name] = v.changesAFile(before, field.Name, changed) || hasEffect[field.Name]
		}
	}
}

// changesAFile visits the addresses to which a control leads, until one has other files than the page before. It reports whether one has.
func (v *visitor) changesAFile(before pageState, control string, addresses []string) bool {
	for _, address := range addresses {
		after := v.visit(address)
		if !slices.Contains(controlsWithoutFlag[after.Address.Path], control) {
			v.holdToCommands(after)
		}
		if !maps.Equal(before.files, after.files) {
			return true
		}
		if len(after.files) > 0 && after.Heading != before.Heading {
			v.t.Errorf("%s turns the heading %q into %q, and changes nothing below it", control, before.Heading, after.Heading)
		}
	}
	return false
}

// otherStates returns a control with its box ticked or cleared, with each other option from the next on, or with something typed in.
func (v *visitor) otherStates(field forms.Field, known readingPage) (others []forms.Field) {
	if field.IsBox() {
		field.IsChecked = !field.IsChecked
		return []forms.Field{field}
	}
	values := []string{known.typed[field.Name]}
	if field.Type == "select" {
		chosen := slices.Index(field.Options, field.Value)
		values = slices.Concat(field.Options[chosen+1:], field.Options[:chosen])
	} else if values[0] == "" {
		v.t.Errorf("readingPages does not say what to type into %s", field.Name)
	}
	for _, field.Value = range values {
		others = append(others, field)
	}
	return others
}

// holdToCommands demands that each file of a page is what its command gives, and that the page refuses only what that has no rows for.
func (v *visitor) holdToCommands(state pageState) {
	known := readingPages[state.Address.Path]
	values := commandValues(state.Page)
	if _, isAnswered := state.files[known.answer]; !isAnswered && known.answer != "" {
		args := commandLine(known.commands[known.answer], values)
		for _, table := range v.tablesIn(v.run(args).stdout) {
			if rows := rowsOf(table, table[0], values, known); len(rows) > 0 {
				v.t.Errorf("%s has no table, and %q gives %d rows", state.Address, args, len(rows))
			}
		}
	}
	for name, content := range state.files {
		line, isKnown := known.commands[name]
		if !isKnown {
			v.t.Errorf("readingPages has no command for the file %q of %s", name, state.Address)
		}
		if line == "" {
			continue
		}
		args := commandLine(line, values)
		ended := v.run(args)
		if ended.status != 0 {
			v.t.Errorf("%s has the file %s, and %q refuses: %s", state.Address, name, args, ended.stderr)
		} else if content != ended.stdout && (args[0] == "plot" || !v.hasTable(ended.stdout, content, values, known)) {
			v.t.Errorf("the file %s of %s differs from %q:\n%.400s\n%.400s", name, state.Address, args, content, ended.stdout)
		}
	}
}

var placeholder = regexp.MustCompile(`\$[a-z][a-z-]*`)

// commandLine returns the words of one of readingPage.commands, with the values of a page in their places.
func commandLine(line string, values url.Values) (args []string) {
	if query, isSQL := strings.CutPrefix(line, "sql "); isSQL {
		return []string{"sql", placeholder.ReplaceAllStringFunc(query, func(name string) string { return values.Get(name[1:]) })}
	}
	for word := range strings.FieldsSeq(line) {
		name := placeholder.FindString(word)
		if name == "" {
			args = append(args, word)
			continue
		}
		for _, value := range values[name[1:]] {
			args = append(args, strings.Replace(word, name, value, 1))
		}
	}
	return args
}

// run runs a command on the study. The output of plot is its figure, and that of any other its tables in CSV.
func (v *visitor) run(args []string) outcome {
	key := strings.Join(args, "\n")
	if ended, hasRun := v.outcomes[key]; hasRun {
		return ended
	}
	if args[0] != "plot" {
		v.outcomes[key] = attempt(v.t, slices.Concat([]string{args[0], v.site.Path, "--format=csv"}, args[1:])...)
		return v.outcomes[key]
	}
	file := filepath.Join(v.t.TempDir(), "figure.svg")
	ended := attempt(v.t, slices.Concat([]string{"plot", v.site.Path, args[1], file}, args[2:])...)
	if ended.status == 0 {
		figure, err := os.ReadFile(file)
		program.Check(v.t, err)
		ended.stdout = string(figure)
	}
	v.outcomes[key] = ended
	return ended
}

// tablesIn returns the tables of a text in CSV, each with its header as its first row.
func (v *visitor) tablesIn(text string) (tables [][][]string) {
	for part := range strings.SplitSeq(text, "\n\n") {
		table, err := csv.NewReader(strings.NewReader(part)).ReadAll()
		program.Check(v.t, err)
		if len(table) > 0 {
			tables = append(tables, table)
		}
	}
	return tables
}

// hasTable reports whether one of the tables that a command printed has the rows of a page's file, in the columns that they share.
// Those must be most of the file's.
func (v *visitor) hasTable(printed, file string, values url.Values, known readingPage) bool {
	saved := v.tablesIn(file)[0]
	return slices.ContainsFunc(v.tablesIn(printed), func(table [][]string) bool {
		shared := slices.DeleteFunc(slices.Clone(saved[0]), func(column string) bool { return !slices.Contains(table[0], column) })
		isSame := slices.EqualFunc(rowsOf(saved, shared, values, readingPage{}), rowsOf(table, shared, values, known), slices.Equal)
		return isSame && 2*len(shared) > len(saved[0])
	})
}

// rowsOf returns some columns of those rows of a table that a page keeps.
func rowsOf(table [][]string, columns []string, values url.Values, known readingPage) (rows [][]string) {
	for _, record := range table[1:] {
		byColumn := map[string]string{}
		for i, column := range table[0] {
			byColumn[column] = record[i]
		}
		if known.keeps != nil && !known.keeps(values, byColumn) {
			continue
		}
		var row []string
		for _, column := range columns {
			row = append(row, byColumn[column])
		}
		rows = append(rows, row)
	}
	return rows
}
