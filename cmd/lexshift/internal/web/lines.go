package web

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"lexshift/cmd/lexshift/internal/exhibit"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/tokenise"
	"lexshift/store"
)

// line is a sentence with its source.
type line struct {
	Parts                       []part
	Period, Year, Title, Source string
	Meta                        []string
}

type part struct {
	Text   string
	Marked bool
}

const lineColumns = "period, year, title, text, typicality, source, position, meta, tokens"

// lines marks the word in rows of the concordance, whatever form it was written in.
func (v *visit) lines(table store.Table) (lines []line, err error) {
	rules, err := v.db.Normalisation(v.ctx, v.Choice.Run)
	if err != nil {
		return nil, err
	}
	tokeniser := tokenise.New(rules)
	for _, r := range exhibit.Rows(table) {
		var tokens []string
		for _, token := range r["tokens"].([]any) {
			tokens = append(tokens, token.(string))
		}
		var spans [][2]int
		locator := tokeniser.Locator(r.Text("text"), tokens)
		for i, token := range tokens {
			if token == v.Choice.Word && len(spans) < 20 {
				start, end := locator.Span(i)
				spans = append(spans, [2]int{start, end})
			}
		}
		lines = append(lines, newLine(r, spans))
	}
	return lines, nil
}

// whole returns a column of whole numbers, with 0 for NULL.
func whole(r exhibit.Row, column string) int {
	if r[column] == nil {
		return 0
	}
	return int(r.Number(column))
}

func newLine(r exhibit.Row, spans [][2]int) line {
	l := line{Parts: parts([]rune(r.Text("text")), spans), Period: r.Text("period"), Title: r.Text("title"), Source: r.Text("source")}
	if year := whole(r, "year"); year < 0 {
		l.Year = fmt.Sprint(-year, " BC")
	} else if r["year"] != nil {
		l.Year = fmt.Sprint(year)
	}
	meta, _ := r["meta"].(map[string]any)
	for _, field := range slices.Sorted(maps.Keys(meta)) {
		l.Meta = append(l.Meta, fmt.Sprint(field, ": ", meta[field]))
	}
	return l
}

// parts cuts a text at the spans, and keeps only whole words within reach of the first.
func parts(text []rune, spans [][2]int) (parts []part) {
	const reach = 220
	first := append(spans, [2]int{})[0]
	at, end := min(max(0, first[0]-reach), len(text)), min(len(text), first[1]+reach)
	if at > 0 {
		at += slices.Index(text[at:min(first[0], len(text))], ' ') + 1
		parts = append(parts, part{Text: "… "})
	}
	for most := min(len(text), end+40); end < most && text[end] != ' '; {
		end++
	}
	for _, span := range spans {
		if span[0] >= at && span[0] < span[1] && span[1] <= end {
			parts, at = append(parts, part{Text: string(text[at:span[0]])}, part{string(text[span[0]:span[1]]), true}), span[1]
		}
	}
	if parts = append(parts, part{Text: string(text[at:end])}); end < len(text) {
		parts = append(parts, part{Text: " …"})
	}
	return parts
}

// mixed scatters the sentences, the same way every time.
const mixed = "(doc_id * 618033 + position * 414213) % 1000003, doc_id, position"

var orders = map[string]string{"most typical": "typicality DESC NULLS LAST, " + mixed, "mixed": mixed, "date": "year, doc_id, position"}

// sentences is the whole concordance of a word in one period.
func sentences(v *visit) (any, error) {
	if err := v.chooseWord(); err != nil {
		return nil, err
	}
	c := v.Choice
	v.Title = "Sentences with " + c.Word
	periods, errPeriods := v.db.Strings(v.ctx, "SELECT period FROM periods WHERE run = ? ORDER BY position", c.Run)
	skip, limit, err := v.window()
	period, order := cmp.Or(v.Query.Get("period"), c.A), cmp.Or(v.Query.Get("order"), "most typical")
	if err := cmp.Or(errPeriods, err); err != nil {
		return nil, err
	} else if orders[order] == "" || !slices.Contains(periods, period) {
		return nil, badRequest{fmt.Errorf("there is no period %q or no order %q here", period, order)}
	}
	table, err := v.db.Query(v.ctx, "SELECT "+lineColumns+", count(*) OVER () AS total FROM concordance(?, ?, period := ?) WHERE contains(lower(text), lower(?)) ORDER BY "+orders[order]+" LIMIT ? OFFSET ?",
		c.Run, c.Word, period, v.Query.Get("with"), cmp.Or(limit, 1<<31), skip)
	if err != nil {
		return nil, err
	}
	total, offered := 0, []string{"most typical", "mixed", "date"}
	if len(table.Rows) > 0 {
		total = int(table.Column("total")[0].(int64))
		if order == offered[0] && skip == 0 && table.Column("typicality")[0] == nil { // the word has no vector here
			order, offered = "mixed", offered[1:]
		}
	}
	data := map[string]any{"Periods": periods, "Period": period, "Order": order, "Orders": offered, "Pager": v.pager(skip, total), "CSV": v.offer("sentences", output.Without(table, "tokens", "total"))}
	if !v.wantsCSV() {
		data["Lines"], err = v.lines(table)
	}
	return data, err
}
