package main

import (
	"context"
	"fmt"
	"slices"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/store"
)

// allRuns is the value of --run that takes every run.
const allRuns = "all"

// differences gives, for each run, those of its settings on which the runs do not all agree.
func differences(ctx context.Context, db *store.DB, runs []string) (map[string]any, error) {
	table, err := db.Query(ctx, `
		WITH settings AS (
			SELECT run, method, key, params->>key AS value, place, count(DISTINCT run) OVER (PARTITION BY method) AS kin FROM (
				SELECT run, method, params, unnest(json_keys(params)) AS key, generate_subscripts(json_keys(params), 1) AS place
				FROM runs WHERE list_contains($1::VARCHAR[], run))
			WHERE json_type(params->key) NOT IN ('OBJECT', 'NULL')
				AND key NOT IN ('threads', 'min_tokens', 'memory', 'version', 'kernel', 'corpus_hash', 'fingerprint', 'folds', 'paths', 'files', 'phrases', 'models', 'left_out'))
		SELECT run, string_agg(replace(key, '_', '-') || '=' || value, ' ' ORDER BY place) AS settings FROM settings
		WHERE key IN (
			SELECT key FROM settings GROUP BY key HAVING count(DISTINCT value) > 1
			UNION SELECT key FROM settings GROUP BY key, method, kin HAVING count(*) < kin)
		GROUP BY run`, runs)
	byRun := map[string]any{}
	for _, row := range table.Rows {
		byRun[row[0].(string)] = row[1]
	}
	return byRun, err
}

// acrossRuns moves the columns that tell the trials apart to the front, and ends each row with its run's settings.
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
