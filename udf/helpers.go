package udf

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"

	"github.com/duckdb/duckdb-go/v2"
)

// RegisterHelpers adds to a connection the functions with which package store writes and reads runs and the index. They are not for users' SQL.
//
//   - _floats(blob) is the FLOAT[] whose bytes a BLOB holds. The driver appends a BLOB at once, and a list a float at a time.
//   - _integers(blob) is the same for an INTEGER[].
//   - _bytes(floats) is the reverse of _floats, for reading many vectors.
//   - _standard_scores(values, floor) judges each value of a list among its peers. In SQL, those medians take longer than all the rest of a scoring.
//   - _q_values(ps, tests) adjusts a list of ps by Benjamini and Hochberg's method, for so many tests at least.
func RegisterHelpers(conn *sql.Conn) error {
	blob, errBlob := duckdb.NewTypeInfo(duckdb.TYPE_BLOB)
	float, errFloat := duckdb.NewTypeInfo(duckdb.TYPE_FLOAT)
	double, errDouble := duckdb.NewTypeInfo(duckdb.TYPE_DOUBLE)
	integer, errInteger := duckdb.NewTypeInfo(duckdb.TYPE_INTEGER)
	integers, errIntegers := duckdb.NewListInfo(integer)
	floats, errFloats := duckdb.NewListInfo(float)
	doubles, errDoubles := duckdb.NewListInfo(double)
	if err := errors.Join(errBlob, errFloat, errDouble, errInteger, errIntegers, errFloats, errDoubles); err != nil {
		return err
	}
	listAndNumber := []duckdb.TypeInfo{doubles, double}
	register := func(name string, inputs []duckdb.TypeInfo, result duckdb.TypeInfo, executor duckdb.ScalarFuncExecutor) error {
		return duckdb.RegisterScalarUDF(conn, name, helper{inputs, result, executor})
	}
	onChunks := func(name string, input, result duckdb.TypeInfo, fill func(chunkView) error) error {
		execute := func(_ context.Context, state *duckdb.ChunkIteratorState) error {
			if err := fill(viewChunk(state)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		}
		return register(name, []duckdb.TypeInfo{input}, result, duckdb.ScalarFuncExecutor{ChunkContextExecutor: execute})
	}
	return errors.Join(
		onChunks("_floats", blob, floats, chunkView.unpack),
		onChunks("_integers", blob, integers, chunkView.unpack),
		onChunks("_bytes", floats, blob, chunkView.pack),
		register("_standard_scores", listAndNumber, doubles, duckdb.ScalarFuncExecutor{RowExecutor: standardScores}),
		register("_q_values", listAndNumber, doubles, duckdb.ScalarFuncExecutor{RowExecutor: qValues}))
}

// numbersOf reads the DOUBLE[] that a function was given. A NULL or NaN in it is an error.
func numbersOf(function string, argument driver.Value) ([]float64, error) {
	list, _ := argument.([]any)
	numbers := make([]float64, len(list))
	for i, value := range list {
		number, known := value.(float64)
		if !known || math.IsNaN(number) {
			return nil, fmt.Errorf("%s: every value must be a number", function)
		}
		numbers[i] = number
	}
	return numbers, nil
}

// listOf returns numbers as the driver takes a DOUBLE[], with NULL for NaN.
func listOf(numbers []float64) []any {
	list := make([]any, len(numbers))
	for i, number := range numbers {
		if !math.IsNaN(number) {
			list[i] = number
		}
	}
	return list
}

// helper is a function in the form that the driver takes.
type helper struct {
	inputs   []duckdb.TypeInfo
	result   duckdb.TypeInfo
	executor duckdb.ScalarFuncExecutor
}

func (h helper) Config() duckdb.ScalarFuncConfig {
	return duckdb.ScalarFuncConfig{InputTypeInfos: h.inputs, ResultTypeInfo: h.result}
}

func (h helper) Executor() duckdb.ScalarFuncExecutor { return h.executor }
