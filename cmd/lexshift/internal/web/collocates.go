package web

import (
	"regexp"
	"slices"
	"strconv"

	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/invocation"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/search"
)

// toCollocate links to the uses of a word that have a collocate, as a table of collocates counts them, and that pass more filters.
func (req *request) toCollocate(word, collocate string, filters ...any) string {
	if req.Choice.IsRegex {
		collocate = regexp.QuoteMeta(collocate)
	}
	counted := []any{"word", word, "collocate", collocate, "no-reprints", 1, "order", search.ByDate}
	return req.To("sentences", append(counted, filters...)...)
}

// linkCollocates leads from each of a word's collocates to the lines that its row counts, and from each count to those of its period.
func (req *request) linkCollocates(table grid, collocates []evidence.Collocate) {
	for i, c := range collocates {
		oneIn := ""
		if c.OneIn > 1 {
			oneIn = strconv.Itoa(c.OneIn)
		}
		inPeriod := func(period string) string {
			pair := plots.PairName(req.Choice.Pair)
			return req.toCollocate(req.Choice.Word, c.Collocate, "side", c.Side, "one-in", oneIn, "pair", pair, "period", period)
		}
		table.link(i, "collocate", inPeriod(bothPeriods))
		if c.CountA > 0 {
			table.link(i, "count_a", inPeriod(c.PeriodA))
		}
		if c.CountB > 0 {
			table.link(i, "count_b", inPeriod(c.PeriodB))
		}
	}
}

// collocateCommand returns the command that lists the lines which a collocate's row counts. A report has it in the place of links.
func (req *request) collocateCommand(c evidence.Collocate) string {
	words := []string{
		"lexshift", "concordance", "DB", req.Choice.Word, "--run", req.Choice.Run, "--period", c.PeriodA, "--period", c.PeriodB,
		"--collocate", c.Collocate, "--side", c.Side, "--no-reprints",
	}
	if c.OneIn > 1 {
		words = append(words, "--one-in", strconv.Itoa(c.OneIn))
	}
	return invocation.ShellWords(words...)
}

// linkGroupCollocates leads from each collocate of a contrast to its lines in its group, if that is the value of one of some fields.
func (req *request) linkGroupCollocates(table grid, collocates []evidence.GroupCollocate, fields []string) {
	if !slices.Contains(fields, req.Choice.By) {
		return
	}
	for i, c := range collocates {
		inGroup := func(group string) string {
			word := c.Word
			if req.Choice.Sense != "" { // and so the row's word is a title
				word = req.Choice.Words[0]
			}
			return req.toCollocate(word, c.Collocate, "period", everyPeriod, "field", req.Choice.By, "value", group, "sense", req.Choice.Sense)
		}
		table.link(i, "collocate", inGroup(c.Group))
		table.link(i, "share", inGroup(c.Group))
		if c.OtherShare > 0 {
			table.link(i, "other_share", inGroup(c.Against))
		}
	}
}

// link sets where a cell leads, if the grid shows its column.
func (g grid) link(row int, column, address string) {
	if at := slices.IndexFunc(g.Heads, func(h head) bool { return h.Column == column }); at >= 0 {
		g.Rows[row][at].Link = address
	}
}
