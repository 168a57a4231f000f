package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evaluation"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// evalPart is one of the tables that an evaluation can be shown as.
type evalPart struct{ name, title string }

var evalParts = []evalPart{
	{"summary", "Summary"},
	{"words", "Words"},
	{"stable", "Rank of each stable word in the whole vocabulary"},
	{"correlations", "Spearman's rho between the metrics, over the whole vocabulary"},
	{"errors", "Ranking error against frequency"},
}

func evalPartNames() (names []string) {
	for _, part := range evalParts {
		names = append(names, part.name)
	}
	return names
}

// sections returns the parts that --show names. A reader of one run gets a table for each list and pair, and others one
// table a part.
func (e *evalFlags) sections(
	ctx context.Context, db *store.DB, evaluations []*evaluation.Evaluation, format output.Format,
) (sections []output.Section, err error) {
	var runs []string
	for _, one := range evaluations {
		runs = append(runs, one.Run)
	}
	settings, err := evidence.DifferingSettings(ctx, db, runs)
	if err != nil {
		return nil, err
	}
	for _, part := range evalParts {
		if !slices.Contains(e.show, part.name) {
			continue
		}
		var tables []store.Table
		for _, one := range evaluations {
			table, err := e.table(ctx, db, one, part)
			if err != nil {
				return nil, err
			}
			switch {
			case e.run == allRuns:
				tables = append(tables, identified(table, one).With("settings", settings[one.Run]))
			case format != output.Table:
				tables = append(tables, identified(table, one))
			default:
				title := fmt.Sprintf("%s: %s, %v", part.title, one.Gold.Name, one.Pair)
				sections = append(sections, output.Section{Title: title, Table: table.Without("missing")})
			}
		}
		if e.run == allRuns {
			sections = append(sections, acrossRuns(part, concatenate(tables...), format))
		} else if tables != nil {
			sections = append(sections, output.Section{Key: part.name, Table: concatenate(tables...)})
		}
	}
	return sections, nil
}

// table returns one part of an evaluation. Where its rows are metrics, it has those that --metric names.
func (e *evalFlags) table(ctx context.Context, db *store.DB, one *evaluation.Evaluation, part evalPart) (store.Table, error) {
	hides := func(metric string) bool { return e.metrics != nil && !slices.Contains(e.metrics, metric) }
	switch part.name {
	case "summary":
		results := slices.DeleteFunc(one.Summary(), func(r evaluation.MetricResult) bool { return hides(r.Metric) })
		return store.TableOf(results), nil
	case "words":
		return store.TableOf(one.Words()), nil
	case "stable":
		words, err := one.StableWords(ctx, db)
		return stableWordsTable(words, one.Metrics()), err
	case "correlations":
		correlations, err := one.Correlations(ctx, db)
		correlations = slices.DeleteFunc(correlations, func(c evaluation.Correlation) bool { return hides(c.Metric) })
		return correlationsTable(correlations, one.Metrics()), err
	}
	biases := slices.DeleteFunc(one.FrequencyBiases(), func(b evaluation.FrequencyBias) bool { return hides(b.Metric) })
	return store.TableOf(biases), nil
}

// stableWordsTable has a row for each word, and a column of ranks for each metric.
func stableWordsTable(words []evaluation.StableWord, metrics []string) store.Table {
	table := store.Table{
		Columns: append([]string{"word", "out_of"}, metrics...),
		Types:   append([]string{"VARCHAR", "BIGINT"}, slices.Repeat([]string{"BIGINT"}, len(metrics))...),
	}
	for _, word := range words {
		row := []any{word.Word, word.OutOf}
		for _, rank := range word.Ranks {
			if rank == 0 {
				row = append(row, nil)
			} else {
				row = append(row, rank)
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// correlationsTable has a row for each correlation, and a column for each metric.
func correlationsTable(correlations []evaluation.Correlation, metrics []string) store.Table {
	table := store.Table{
		Columns: append([]string{"metric"}, metrics...),
		Types:   append([]string{"VARCHAR"}, slices.Repeat([]string{"DOUBLE"}, len(metrics))...),
	}
	for _, c := range correlations {
		row := []any{c.Metric}
		for _, rho := range c.With {
			if math.IsNaN(rho) {
				row = append(row, nil)
			} else {
				row = append(row, rho)
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// identified returns an evaluation's table with the columns that tell its rows from another evaluation's.
func identified(table store.Table, one *evaluation.Evaluation) store.Table {
	table = table.With("run", one.Run).With("list", one.Gold.Name).With("period_a", one.A).With("period_b", one.B)
	if one.Model != "" {
		return table.With("model", one.Model)
	}
	return table
}

// acrossRuns lays out one part of all runs: what tells the evaluations apart comes first, and the runs' settings last.
// For a reader, what is the same in every row goes into the title.
func acrossRuns(part evalPart, table store.Table, format output.Format) output.Section {
	first := slices.DeleteFunc([]string{"run", "model", "list", "period_a", "period_b"}, func(name string) bool {
		return !slices.Contains(table.Columns, name)
	})
	middle := table.Without(first...).Without("settings").Columns
	table = table.Only(slices.Concat(first, middle, []string{"settings"})...)
	if format != output.Table {
		return output.Section{Key: part.name, Table: table}
	}
	table, shared := withoutConstants(table.Without("missing"), "list", "period_a", "period_b", "protocol")
	return output.Section{Key: part.name, Title: strings.Join(append([]string{part.title}, shared...), ", "), Table: table}
}

// withoutConstants drops those of the named columns that have one value throughout, and returns the values.
func withoutConstants(table store.Table, names ...string) (_ store.Table, values []string) {
	for _, name := range names {
		if !slices.Contains(table.Columns, name) {
			continue
		}
		if column := slices.Compact(table.Column(name)); len(column) == 1 {
			table = table.Without(name)
			values = append(values, fmt.Sprint(column[0]))
		}
	}
	return table, values
}

// concatenate returns the rows of several tables under all their columns, each of which must have a type.
// The columns differ where runs have different metrics.
func concatenate(tables ...store.Table) (all store.Table) {
	for _, table := range tables {
		for i, name := range table.Columns {
			if !slices.Contains(all.Columns, name) {
				all.Columns = append(all.Columns, name)
				all.Types = append(all.Types, table.Types[i])
			}
		}
	}
	for _, table := range tables {
		for _, row := range table.Rows {
			placed := make([]any, len(all.Columns))
			for i, value := range row {
				placed[slices.Index(all.Columns, table.Columns[i])] = value
			}
			all.Rows = append(all.Rows, placed)
		}
	}
	return all
}
