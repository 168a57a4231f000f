package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/exhibit"
	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/say"
	"lexshift/store"
)

// grid is a table as a page shows it.
type grid struct {
	Name, CSV string
	Heads     []head
	Rows      [][]cell
}

type head struct {
	Column, Label, Meaning, Link, Sorted string
	Numeric                              bool
}

type cell struct{ Text, Link, Class string }

var meanings = map[string]string{
	"score":         "How far the word stands out among words of like frequency",
	"z":             "The distance, standardised among words of like frequency",
	"distance":      "How far the word moved. It is larger for rare words by chance alone.",
	"p":             "How often shuffling the documents between the periods moves its contexts as far",
	"q":             "The share of false alarms to expect if every word with so small a q is called changed",
	"changed":       "Whether it passes the run's rule: as a rule, more than noise and more than the era's drift",
	"expected":      "The uses that its rate in one period predicts for the other",
	"spread":        "The mean distance between its vectors from different seeds",
	"covered":       "The words of the list that have a value",
	"spearman":      "The correlation of ranks, from -1 to 1",
	"top_in_common": "How many of each one's top words the other has in its top",
}

// grid offers a table as CSV, whole, and shows it without some columns and without those that hold only NULL.
func (v *visit) grid(name string, table store.Table, hidden ...string) grid {
	g := grid{Name: name, CSV: v.offer(name, table), Rows: make([][]cell, len(table.Rows))}
	table = output.Table.Tidy(output.Without(table, hidden...))
	for i, column := range table.Columns {
		texts, numeric := output.Readable(table, i)
		g.Heads = append(g.Heads, head{Column: column, Label: v.label(column), Meaning: meanings[column], Numeric: numeric})
		for j, row := range table.Rows {
			g.Rows[j] = append(g.Rows[j], v.cell(column, row[i], texts[j], numeric))
		}
	}
	return g
}

// offer returns the link under which a table is saved.
func (v *visit) offer(name string, table store.Table) string {
	v.tables[name] = table
	return v.With("csv", name, "page", "")
}

func (v *visit) label(column string) string {
	return cmp.Or(map[string]string{"count_a": "uses " + v.Choice.A, "count_b": "uses " + v.Choice.B, "count": "uses"}[column], strings.ReplaceAll(column, "_", " "))
}

func (v *visit) cell(column string, value any, text string, numeric bool) cell {
	c := cell{Text: text}
	if numeric {
		c.Class = "number"
	}
	switch x := value.(type) {
	case nil:
		c.Text = "–"
	case bool:
		if c.Text, c.Class = "no", "no"; x {
			c.Text, c.Class = "yes", "yes"
		}
	case int, int32, int64:
		if !strings.Contains(column, "year") {
			c.Text = say.Number(int64(exhibit.Row{"": value}.Number("")))
		}
	case string:
		if column == "word" {
			c.Link, c.Class = exhibit.WordLink(v.Choice.Pair, x), "word"
		} else if column == "run" {
			c.Link = "/ranking?run=" + url.QueryEscape(x)
		} else if len(x) > 120 {
			c.Class = "prose long"
		} else if len(x) > 20 {
			c.Class = "prose"
		}
	}
	return c
}

// pager is the place in a long list.
type pager struct {
	First, Last, Total int
	Previous, Next     string
}

const pageRows = 50

// window returns which rows the page shows. A file gets them all, which is the limit 0.
func (v *visit) window() (skip, limit int, err error) {
	page := 1
	if err := number(v.Query, "page", &page); err != nil || v.wantsCSV() {
		return 0, 0, err
	}
	return max(page-1, 0) * pageRows, pageRows, nil
}

func (v *visit) pager(skip, total int) pager {
	p := pager{First: skip + 1, Last: min(skip+pageRows, total), Total: total}
	if skip > 0 {
		p.Previous = v.With("page", max(1, min(skip, total+pageRows-1)/pageRows))
	}
	if p.Last < total {
		p.Next = v.With("page", skip/pageRows+2)
	}
	return p
}

// paged cuts a table that was read whole.
func (v *visit) paged(table store.Table) (store.Table, pager, error) {
	skip, limit, err := v.window()
	total := len(table.Rows)
	table.Rows = table.Rows[min(skip, total):min(skip+cmp.Or(limit, total), total)]
	return table, v.pager(skip, total), err
}

// menu is a select element.
type menu struct {
	Label, Name, Chosen string
	Options             []string
}

var functions = template.FuncMap{
	"menu":         func(label, name, chosen string, options []string) menu { return menu{label, name, chosen, options} },
	"list":         func(items ...string) []string { return items },
	"has":          slices.Contains[[]string],
	"keeps":        exhibit.Keeps,
	"pairName":     exhibit.PairName,
	"seriesColour": figure.SeriesColour,
	"upper":        strings.ToUpper,
	"number":       say.Number[int],
	"count":        say.Count[int],
	// sentence makes one of an error's message, unless that begins with a name.
	"sentence": func(text string) string {
		first, _, _ := strings.Cut(text, " ")
		if slices.Contains([]string{"the", "there", "these", "this", "those", "no", "none", "it", "a", "type"}, first) {
			text = strings.ToUpper(text[:1]) + text[1:]
		}
		return fmt.Sprint(strings.TrimSuffix(text, "."), ".")
	},
}
