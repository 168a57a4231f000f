package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// sections returns the parts to print: a table each, or for reading one run, a table per list and pair.
func (e *evalFlags) sections(ctx context.Context, db *store.DB, judgments []*evidence.Judgment, forReading bool) (sections []output.Section, err error) {
	var runs []string
	for _, j := range judgments {
		runs = append(runs, j.Run)
	}
	settings, err := evidence.DifferingSettings(ctx, db, runs)
	if err != nil {
		return nil, err
	}
	for _, part := range evidence.JudgmentParts {
		if !slices.Contains(e.show, part.Name) {
			continue
		}
		whole := output.Section{Key: part.Name}
		for _, j := range judgments {
			table, err := part.Table(j, ctx, db)
			if err != nil {
				return nil, err
			}
			if at := slices.Index(table.Columns, "metric"); at >= 0 && e.metrics != nil {
				table.Rows = slices.DeleteFunc(table.Rows, func(row []any) bool { return !slices.Contains(e.metrics, row[at].(string)) })
			}
			if forReading && e.run != allRuns {
				title := fmt.Sprintf("%s: %s, %v", part.Title, j.Gold.Name, j.Pair)
				sections = append(sections, output.Section{Title: title, Table: output.Without(table, "missing")})
			} else {
				whole.Table = concatenate(whole.Table, j.Identified(table))
			}
		}
		if e.run == allRuns {
			whole.Table = acrossRuns(whole.Table, settings)
		}
		if e.run == allRuns && forReading {
			var shared []string
			whole.Table, shared = withoutConstants(output.Without(whole.Table, "missing"), "list", "period_a", "period_b", "protocol")
			whole.Title = strings.Join(append([]string{part.Title}, shared...), ", ")
		}
		if whole.Columns != nil {
			sections = append(sections, whole)
		}
	}
	return sections, nil
}

// acrossRuns moves the columns that tell the judgments apart to the front, and ends each row with its run's settings.
func acrossRuns(table store.Table, settings map[string]any) store.Table {
	front := slices.DeleteFunc([]string{"run", "model", "list", "period_a", "period_b"}, func(name string) bool { return !slices.Contains(table.Columns, name) })
	table = concatenate(store.Table{Columns: front}, table, store.Table{Columns: []string{"settings"}})
	for _, row := range table.Rows {
		row[len(row)-1] = settings[row[0].(string)]
	}
	return table
}

// withoutConstants drops those of the named columns that have one value throughout, and returns the values.
func withoutConstants(table store.Table, names ...string) (_ store.Table, values []string) {
	for _, name := range names {
		if !slices.Contains(table.Columns, name) {
			continue
		}
		if column := slices.Compact(table.Column(name)); len(column) == 1 {
			table, values = output.Without(table, name), append(values, fmt.Sprint(column[0]))
		}
	}
	return table, values
}

// concatenate joins tables by the names of their columns.
func concatenate(tables ...store.Table) (all store.Table) {
	for _, table := range tables {
		for _, name := range table.Columns {
			if !slices.Contains(all.Columns, name) {
				all.Columns = append(all.Columns, name)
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
