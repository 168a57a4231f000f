// Package udf makes the distances callable from SQL.
package udf

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"

	"github.com/duckdb/duckdb-go/v2"

	"lexshift/udf/metric"
)

// Register adds NAME_distance(a, b) for every metric to a connection.
// The functions take the place of the stored macros of the same names, inside stored views too.
// Register after any migration: changes to those macros would otherwise hit the temporary ones made here.
func Register(ctx context.Context, conn *sql.Conn) error {
	element, errElement := duckdb.NewTypeInfo(duckdb.TYPE_FLOAT)
	result, errResult := duckdb.NewTypeInfo(duckdb.TYPE_DOUBLE)
	list, errList := duckdb.NewListInfo(element)
	if err := errors.Join(errElement, errResult, errList); err != nil {
		return err
	}
	config := duckdb.ScalarFuncConfig{InputTypeInfos: []duckdb.TypeInfo{list, list}, ResultTypeInfo: result, SpecialNullHandling: true}
	for _, distance := range metric.All() {
		name := distance.Name + "_distance"
		if err := duckdb.RegisterScalarUDF(conn, name, &pointDistance{name, distance.Between, config}); err != nil {
			return err
		}
		shadow := fmt.Sprintf("CREATE TEMP MACRO %[1]s(a, b) AS system.main.%[1]s(a::FLOAT[], b::FLOAT[])", name)
		if _, err := conn.ExecContext(ctx, shadow); err != nil {
			return err
		}
	}
	return nil
}

// pointDistance gives NULL for a NULL or empty vector, a NULL element and an undefined result.
type pointDistance struct {
	name    string
	between func(a, b []float32) float64
	config  duckdb.ScalarFuncConfig
}

func (f *pointDistance) Config() duckdb.ScalarFuncConfig { return f.config }

func (f *pointDistance) Executor() duckdb.ScalarFuncExecutor {
	return duckdb.ScalarFuncExecutor{ChunkContextExecutor: f.execute}
}

func (f *pointDistance) execute(ctx context.Context, state *duckdb.ChunkIteratorState) (err error) {
	// A panic would have to unwind through C, which ends the process.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: %v", f.name, cause)
		}
	}()
	if err := ctx.Err(); err != nil {
		return err
	}
	chunk := viewChunk(state)
	left, right, results := chunk.floatLists(0), chunk.floatLists(1), chunk.results()
	for row := range chunk.rows {
		if !left.valid.has(row) || !right.valid.has(row) {
			results.setNull(row)
			continue
		}
		a, wholeA := left.at(row)
		b, wholeB := right.at(row)
		if len(a) != len(b) {
			return fmt.Errorf("%s: the vectors have %d and %d values; they must be equally long", f.name, len(a), len(b))
		}
		distance := math.NaN()
		if wholeA && wholeB && len(a) > 0 {
			distance = f.between(a, b)
		}
		if math.IsNaN(distance) || math.IsInf(distance, 0) {
			results.setNull(row)
		} else {
			results.values[row] = distance
		}
	}
	return nil
}
