package evidence

import (
	"context"

	"lexshift/store"
)

// Object is a table, a view or a function that a query can use.
type Object struct {
	Kind    string `db:"kind"` // table or function
	Name    string `db:"name"`
	Comment string `db:"comment"`
	Columns string `db:"columns"` // of a function, its parameters
}

// Catalogue returns them all, the tables first.
func Catalogue(ctx context.Context, db *store.DB) ([]Object, error) {
	return store.Select[Object](ctx, db, `
		WITH tables AS (
			SELECT table_name AS name, comment FROM duckdb_tables() WHERE database_name = current_database()
			UNION ALL SELECT view_name, comment FROM duckdb_views() WHERE database_name = current_database() AND NOT internal
		)
		FROM (
			SELECT 'table' AS kind, name, any_value(t.comment) AS comment, string_agg(column_name, ', ' ORDER BY column_index) AS columns
			FROM tables t JOIN duckdb_columns() c ON c.table_name = name AND database_name = current_database() GROUP BY name
			UNION ALL
			SELECT 'function', function_name, comment, array_to_string(parameters, ', ')
			FROM duckdb_functions() WHERE database_name = current_database()
			UNION ALL
			VALUES ('function', 'sense_jsd', 'The divergence between two lists of vectors, by their shares of joint clusters.', 'a, b'),
				('function', 'cluster_count', 'The number of clusters in a list of vectors.', 'a'))
		WHERE NOT starts_with(name, '_') ORDER BY kind DESC, name`)
}
