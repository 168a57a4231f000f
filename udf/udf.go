// Package udf makes the distances callable from SQL.
package udf

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"lexshift/internal/metric"
)

// Register adds to a connection NAME_distance for every metric, jensen_shannon, apd, prt, sense_jsd and cluster_count.
// The functions take the place of the stored macros of the same names, inside stored views too.
// Register after any migration: changes to those macros would otherwise hit the temporary ones made here.
func Register(ctx context.Context, conn *sql.Conn) error {
	element, errElement := duckdb.NewTypeInfo(duckdb.TYPE_FLOAT)
	integer, errInteger := duckdb.NewTypeInfo(duckdb.TYPE_INTEGER)
	result, errResult := duckdb.NewTypeInfo(duckdb.TYPE_DOUBLE)
	vector, errVector := duckdb.NewListInfo(element)
	set, errSet := duckdb.NewListInfo(vector)
	if err := errors.Join(errElement, errInteger, errResult, errVector, errSet); err != nil {
		return err
	}
	type types = []duckdb.TypeInfo
	const twoVectors, twoSets = "(a::FLOAT[], b::FLOAT[])", "(a::FLOAT[][], b::FLOAT[][])"
	functions := []*function{
		{"jensen_shannon", "a, b", twoVectors, types{vector, vector}, result, onVectors(metric.JensenShannon)},
		{"apd", "a, b, metric", "(a::FLOAT[][], b::FLOAT[][], coalesce(list_position([" + quotedNames() + "], metric), 0))", types{set, set, integer}, result, onSets(2, apd)},
		{"prt", "a, b", twoSets, types{set, set}, result, onSets(2, prt)},
		{"sense_jsd", "a, b", twoSets, types{set, set}, result, onSets(2, senseJSD)},
		{"cluster_count", "a", "(a::FLOAT[][])::INTEGER", types{set}, result, onSets(1, clusterCount)},
	}
	for _, distance := range metric.All() {
		functions = append(functions, &function{distance.Name + "_distance", "a, b", twoVectors, types{vector, vector}, result, onVectors(distance.Between)})
	}
	for _, f := range functions {
		if err := duckdb.RegisterScalarUDF(conn, f.name, f); err != nil {
			return err
		}
		if _, err := conn.ExecContext(ctx, fmt.Sprintf("CREATE TEMP MACRO %[1]s(%[2]s) AS system.main.%[1]s%[3]s", f.name, f.parameters, f.call)); err != nil {
			return err
		}
	}
	return nil
}

func quotedNames() string {
	var names []string
	for _, distance := range metric.All() {
		names = append(names, "'"+distance.Name+"'")
	}
	return strings.Join(names, ", ")
}

// kernel fills the results of a chunk of rows.
type kernel func(ctx context.Context, chunk chunkView, results doubles) error

// function is a kernel, with the parameters of the macro that stands for it and the arguments that the macro passes.
type function struct {
	name, parameters, call string
	inputs                 []duckdb.TypeInfo
	result                 duckdb.TypeInfo
	kernel                 kernel
}

func (f *function) Config() duckdb.ScalarFuncConfig {
	return duckdb.ScalarFuncConfig{InputTypeInfos: f.inputs, ResultTypeInfo: f.result, SpecialNullHandling: true}
}

func (f *function) Executor() duckdb.ScalarFuncExecutor {
	return duckdb.ScalarFuncExecutor{ChunkContextExecutor: f.execute}
}

func (f *function) execute(ctx context.Context, state *duckdb.ChunkIteratorState) (err error) {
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
	if err := f.kernel(ctx, chunk, chunk.results()); err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}

// onVectors gives NULL for a NULL or empty vector, a NULL element and an undefined result.
func onVectors(between func(a, b []float32) float64) kernel {
	return func(_ context.Context, chunk chunkView, results doubles) error {
		left, right := chunk.floatLists(0), chunk.floatLists(1)
		for row := range chunk.rows {
			distance := math.NaN()
			if left.valid.has(row) && right.valid.has(row) {
				a, wholeA := left.at(row)
				b, wholeB := right.at(row)
				if len(a) != len(b) {
					return unequal(a, b)
				}
				if wholeA && wholeB && len(a) > 0 {
					distance = between(a, b)
				}
			}
			results.set(row, distance)
		}
		return nil
	}
}

func unequal(a, b []float32) error {
	return fmt.Errorf("the vectors have %d and %d values; they must be equally long", len(a), len(b))
}
