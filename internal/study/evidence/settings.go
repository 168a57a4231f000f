package evidence

import (
	"context"

	"lexshift/store"
)

// Setting is a key of a run's params with its value.
type Setting struct {
	Key   string `db:"setting"`
	Value string `db:"value,null"`
}

// Settings returns a run's params as a reader gets them: with the paths in them named, and a value cut after 100 characters.
// The zero PathNames leaves the paths as they are.
func Settings(ctx context.Context, db *store.DB, run string, names *PathNames) ([]Setting, error) {
	const longest = 100
	settings, err := store.Select[Setting](ctx, db, `SELECT key AS setting, params->>key AS value
		FROM (SELECT params, unnest(json_keys(params)) AS key FROM runs WHERE run = ?) WHERE key <> 'folds'`, run)
	for i, setting := range settings {
		value := []rune(names.Text(setting.Value))
		if len(value) > longest {
			value = append(value[:longest], '…')
		}
		settings[i].Value = string(value)
	}
	return settings, err
}

// DifferingSettings returns, by run, the settings on which the runs do not all agree, as in "dim=50 epochs=3". A run with none has no entry.
func DifferingSettings(ctx context.Context, db *store.DB, runs []string) (map[string]string, error) {
	const query = `
		WITH settings AS (
			SELECT run, method, key, params->>key AS value, place, count(DISTINCT run) OVER (PARTITION BY method) AS runs_of_method FROM (
				SELECT run, method, params, unnest(json_keys(params)) AS key, generate_subscripts(json_keys(params), 1) AS place
				FROM runs WHERE list_contains($1::VARCHAR[], run))
			WHERE json_type(params->key) NOT IN ('OBJECT', 'NULL')
				AND key NOT IN ('threads', 'min_tokens', 'memory', 'version', 'kernel', 'corpus_hash', 'fingerprint', 'folds',
					'paths', 'files', 'phrases', 'models', 'left_out', 'analyses', 'documents_outside', 'unit_from', 'by_document'))
		SELECT run, string_agg(replace(key, '_', '-') || '=' || value, ' ' ORDER BY place) AS settings FROM settings
		WHERE key IN (
			SELECT key FROM settings GROUP BY key HAVING count(DISTINCT value) > 1
			UNION SELECT key FROM settings GROUP BY key, method, runs_of_method HAVING count(*) < runs_of_method)
		GROUP BY run`
	byRun := map[string]string{}
	var run, settings string
	err := db.Each(ctx, query, []any{runs}, []any{&run, &settings}, func() error {
		byRun[run] = settings
		return nil
	})
	return byRun, err
}
