package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/invocation"
	"lexshift/internal/say"
	"lexshift/store"
)

// grid is a table as a page shows it.
type grid struct {
	Name, CSV string
	Heads     []head
	Rows      [][]cell
	Remarks   [][]string // if set, the texts of each row that stand below it across the table
}

type head struct {
	Column, Label, Meaning, Link, Sorted string
	Numeric                              bool
}

type cell struct{ Text, Link, Class string }

// noValue stands in a cell for NULL.
const noValue = "–"

// meanings explains columns. A column that means something else in one table stands after that table's name.
var meanings = map[string]string{
	"score":           "How far the word stands out among words of like frequency; in a contextual run, how far its uses moved",
	"z":               "The distance, standardised among words of like frequency",
	"distance":        "How far the word moved. It is larger for rare words by chance alone.",
	"p":               "How often shuffling the documents between the periods moves its contexts as far",
	"q":               "The share of false alarms to expect if every word with so small a q is called changed",
	"changed":         "Whether it passes the run's rule: as a rule, more than noise and more than the era's drift",
	"cause":           "Why its contexts moved: a change of meaning, or what explains the shift away",
	"first_cause":     "The cause that it had before its senses were read",
	"onset":           "The first year of the change",
	"onset_low":       "The earliest onset within the 95% interval",
	"onset_high":      "The latest onset within the 95% interval",
	"established":     "The year by which half of the change is done",
	"shift":           "How far its contexts moved, less what sampling alone gives",
	"difference":      "The distance between the groups' contexts, less what sampling alone gives",
	"shift_left":      "The share of the shift that remains without these uses",
	"logdice_a":       "How closely the two words go together: 14 if always, and 1 less for each halving",
	"logdice_b":       "How closely the two words go together: 14 if always, and 1 less for each halving",
	"expected":        "The uses that its rate in one period predicts for the other",
	"first_year":      "The first year in the whole corpus that has it, or the first year of these texts",
	"last_year":       "The last year in the whole corpus that has it, or the last year of these texts",
	"first_in_period": "The year of its first use within this period",
	"documents":       "The documents that have it, or that the period has",
	"spread":          "The mean distance between its vectors from different seeds",
	"covered":         "The words of the list that have a value",
	"spearman":        "The correlation of ranks, from -1 to 1",
	"top_in_common":   "How many of each one's top words the other has in its top",

	"sense_changes shift": "How far its uses in the two lie apart under the model of its senses, less what sampling alone gives",
	"sense_changes moved": "The senses, names and phrases whose shares moved by more than chance",

	"frequency first_year": "The year of the earliest of these documents, with or without a use",
	"frequency documents":  "The documents that have a use",
	"keywords log_ratio":   "1 if the second side has it twice as often as the first, 2 for four times, -1 for half as often",
	"keywords p":           "How often chance would part the sides' documents or authors as far",
	"keywords q":           "The share of false alarms to expect among the words with so small a q",
	"keywords first_year":  "The year of its first use in the whole corpus",
}

// grid offers a table as CSV, whole, and shows it without some columns and without those that hold only NULL.
func (req *request) grid(name string, table store.Table, hidden ...string) grid {
	g := grid{Name: name, CSV: req.offer(name, table), Rows: make([][]cell, len(table.Rows))}
	table = output.Table.Tidy(table.Without(hidden...).Last("because").Last("note"))
	for i, column := range table.Columns {
		texts, numeric := output.Readable(table, i)
		meaning := cmp.Or(meanings[name+" "+column], meanings[column])
		g.Heads = append(g.Heads, head{Column: column, Label: req.label(column), Meaning: meaning, Numeric: numeric})
		for j, row := range table.Rows {
			g.Rows[j] = append(g.Rows[j], req.cell(column, row[i], texts[j], numeric))
		}
	}
	return g
}

// remarksBelow takes some columns of long texts out of a grid, and has their texts stand below each row.
// Beside a dozen other columns they would be cut off, on a screen as on paper.
func (g grid) remarksBelow(columns ...string) grid {
	g.Remarks = make([][]string, len(g.Rows))
	for _, column := range columns {
		at := slices.IndexFunc(g.Heads, func(h head) bool { return h.Column == column })
		if at < 0 {
			continue
		}
		g.Heads = slices.Delete(g.Heads, at, at+1)
		for i, row := range g.Rows {
			if text := row[at].Text; text != "" && text != noValue {
				g.Remarks[i] = append(g.Remarks[i], text)
			}
			g.Rows[i] = slices.Delete(row, at, at+1)
		}
	}
	return g
}

// offer returns the link under which a table is saved.
func (req *request) offer(name string, table store.Table) string {
	if req.Printed {
		return ""
	}
	req.tables[name] = table
	return req.csvLink(name)
}

func (req *request) label(column string) string {
	names := map[string]string{"count": "uses", "uses": "uses", "share": "share", "logdice": "logDice"}
	for suffix, period := range map[string]string{"_a": req.Choice.A, "_b": req.Choice.B} {
		if stem, found := strings.CutSuffix(column, suffix); found && names[stem] != "" {
			return names[stem] + " " + period
		}
	}
	return cmp.Or(names[column], strings.ReplaceAll(column, "_", " "))
}

func (req *request) cell(column string, value any, text string, numeric bool) cell {
	c := cell{Text: text}
	if numeric {
		c.Class = "number"
	}
	switch x := value.(type) {
	case nil:
		c.Text = noValue
	case bool:
		c.Text = "no"
		if x {
			c.Text = "yes"
		}
		c.Class = c.Text
	case int, int32, int64:
		number := reflect.ValueOf(x).Int()
		c.Text = say.Number(number)
		if holdsYears(column) {
			c.Text = spokenYear(int(number))
		}
	case string:
		if column == "note" || column == "warning" {
			c.Text = req.Worded(text)
		}
		if column == "word" || column == "collocate" {
			c.Class = "word"
			c.Link = req.To("word", "word", x)
		} else if column == "run" {
			c.Link = "/ranking?run=" + url.QueryEscape(x)
		} else if len(x) > 120 {
			c.Class = "prose long"
		} else if len(x) > 20 {
			c.Class = "prose"
		}
	}
	if req.Printed {
		c.Link = ""
	}
	return c
}

// holdsYears reports whether the whole numbers of a column are years, which take no comma.
func holdsYears(column string) bool {
	return strings.Contains(column, "year") || strings.HasPrefix(column, "onset") || column == "established" || column == "first_in_period"
}

// pager is the place in a long list.
type pager struct {
	First, Last, Total int
	Previous, Next     string
	Of                 string // what is counted, unless that is the rows
}

const pageRows = 50

// window calls read for the rows that the page shows; read returns how many there are in all, or 0 past their end.
// A page past the end becomes the last. A file gets all rows, which is the limit 0.
func (req *request) window(read func(skip, limit int) (total int, err error)) (pager, error) {
	page, limit := 1, pageRows
	if err := number(req.Query, "page", &page); err != nil {
		return pager{}, err
	} else if req.wantsCSV() {
		page, limit = 1, 0
	}
	skip := max(page-1, 0) * pageRows
	total, err := read(skip, limit)
	if err == nil && skip > 0 && skip >= total {
		if total, err = read(0, limit); err == nil {
			skip = max(total-1, 0) / pageRows * pageRows
			total, err = read(skip, limit)
		}
	}
	return req.pager(skip, total), err
}

func (req *request) pager(skip, total int) pager {
	p := pager{First: skip + 1, Last: min(skip+pageRows, total), Total: total}
	if skip > 0 {
		p.Previous = req.With("page", skip/pageRows)
	}
	if p.Last < total {
		p.Next = req.With("page", skip/pageRows+2)
	}
	return p
}

// paged cuts a table that was read whole.
func (req *request) paged(table store.Table) (store.Table, pager, error) {
	all := table.Rows
	pager, err := req.window(func(skip, limit int) (int, error) {
		table.Rows = all[min(skip, len(all)):min(skip+cmp.Or(limit, len(all)), len(all))]
		return len(all), nil
	})
	return table, pager, err
}

// menu is a select element.
type menu struct {
	Label, Name, Chosen string
	Options             []string
}

// newMenu returns a menu that has its chosen value among its options. A browser would otherwise show the first, while another is in force.
func newMenu(label, name, chosen string, options []string) menu {
	return menu{label, name, chosen, withChosen(slices.Clone(options), chosen)}
}

var functions = template.FuncMap{
	"menu":     newMenu,
	"join":     strings.Join,
	"lines":    func(text string) []string { return strings.Split(text, "\n") },
	"worded":   wordedWithoutForm,
	"list":     func(items ...string) []string { return items },
	"has":      slices.Contains[[]string],
	"keeps":    plots.Keeps,
	"pairName": plots.PairName,
	"shell":    invocation.ShellWords,
	"year":     spokenYear,
	"upper":    strings.ToUpper,
	"number":   say.Number[int],
	"number64": say.Number[int64],
	"count":    say.Count[int],
	// sentence makes one of an error's message, unless that begins with a name.
	"sentence": func(text string) string {
		first, _, _ := strings.Cut(text, " ")
		if slices.Contains(commonOpeners, first) {
			text = strings.ToUpper(text[:1]) + text[1:]
		}
		if strings.HasSuffix(text, "?") {
			return text
		}
		return fmt.Sprint(strings.TrimSuffix(text, "."), ".")
	},
}

// commonOpeners are the first words of messages that are no names, and so may be given a capital.
var commonOpeners = []string{
	"the", "there", "these", "this", "those", "no", "none", "it", "a", "an", "both", "give",
	"name", "type", "texts", "two", "only", "at", "fill", "found", "that",
}
