package evidence

import (
	"context"

	"lexshift/internal/vec"
	"lexshift/store"
)

// VectorsAt returns the vector of words[i] in periods[i], for each i that has one: found lists those i in order, and the
// matrix has a row for each. In a contextual run, a word's vector is the mean of its uses under the model.
func VectorsAt(ctx context.Context, db *store.DB, run, model string, words, periods []string) (found []int, vectors vec.Matrix, err error) {
	table, err := db.Query(ctx, `
		WITH wanted AS (SELECT unnest($1::VARCHAR[]) AS word, unnest($2::VARCHAR[]) AS period,
			generate_subscripts($1::VARCHAR[], 1) - 1 AS place),
		cells AS (SELECT place, unnest(vector) AS x, generate_subscripts(vector, 1) AS d
			FROM usages JOIN wanted USING (word, period) WHERE run = $3 AND model = $4)
		SELECT place, vector FROM embeddings JOIN wanted USING (word, period) WHERE run = $3
		UNION ALL SELECT place, list(x ORDER BY d)
			FROM (SELECT place, d, avg(x::DECIMAL(18, 8))::FLOAT AS x FROM cells GROUP BY ALL) GROUP BY place
		ORDER BY place`, words, periods, run, model)
	if err != nil || len(table.Rows) == 0 {
		return nil, vectors, err
	}
	vectors = vec.NewMatrix(len(table.Rows), len(table.Rows[0][1].([]any)))
	for i, row := range table.Rows {
		found = append(found, int(row[0].(int64)))
		for d, x := range row[1].([]any) {
			vectors.Row(i)[d], _ = x.(float32)
		}
	}
	return found, vectors, nil
}
