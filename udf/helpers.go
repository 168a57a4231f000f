package udf

import (
	"context"
	"database/sql"
	"errors"

	"github.com/duckdb/duckdb-go/v2"
)

// RegisterHelpers adds to a connection the two functions with which package store writes a run. They are not for users' SQL.
//
//   - _floats(blob) is the FLOAT[] whose bytes a BLOB holds. The driver appends a BLOB at once, and a list a float at a time.
//   - _standard_scores(values, floor) judges each value of a list among its peers. In SQL, those medians take longer than all the rest of a scoring.
func RegisterHelpers(conn *sql.Conn) error {
	blob, errBlob := duckdb.NewTypeInfo(duckdb.TYPE_BLOB)
	float, errFloat := duckdb.NewTypeInfo(duckdb.TYPE_FLOAT)
	double, errDouble := duckdb.NewTypeInfo(duckdb.TYPE_DOUBLE)
	floats, errFloats := duckdb.NewListInfo(float)
	doubles, errDoubles := duckdb.NewListInfo(double)
	if err := errors.Join(errBlob, errFloat, errDouble, errFloats, errDoubles); err != nil {
		return err
	}
	unpack := func(_ context.Context, state *duckdb.ChunkIteratorState) error {
		return viewChunk(state).unpackFloats()
	}
	return errors.Join(
		duckdb.RegisterScalarUDF(conn, "_floats", helper{[]duckdb.TypeInfo{blob}, floats, duckdb.ScalarFuncExecutor{ChunkContextExecutor: unpack}}),
		duckdb.RegisterScalarUDF(conn, "_standard_scores", helper{[]duckdb.TypeInfo{doubles, double}, doubles, duckdb.ScalarFuncExecutor{RowExecutor: standardScores}}))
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
