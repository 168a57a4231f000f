package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
)

// Select runs a query and returns a record for each row.
//
// A record is a struct whose fields name their columns in a tag, as in `db:"period_a"`. The fields of an embedded
// struct count as its own. NULL is NaN in a float64 and nil in a pointer, a slice or an any. In a string or a whole
// number it is the zero value, which becomes NULL again in a table if the tag says so, as in `db:"rank,null"`.
// Every column needs a field. A field without a column is NULL.
func Select[T any](ctx context.Context, db *DB, query string, args ...any) ([]T, error) {
	table, err := db.Query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	return recordsOf[T](table)
}

// SelectOne is Select for a query that gives one row. It returns sql.ErrNoRows if there is none.
func SelectOne[T any](ctx context.Context, db *DB, query string, args ...any) (record T, err error) {
	records, err := Select[T](ctx, db, query, args...)
	if err != nil {
		return record, err
	}
	if len(records) == 0 {
		return record, sql.ErrNoRows
	}
	return records[0], nil
}

// TableOf returns records as a table, with a column for each tagged field in their order.
// A number that is not finite becomes NULL.
func TableOf[T any](records []T) Table {
	columns := columnsOf[T]()
	table := Table{Rows: make([][]any, len(records))}
	for _, c := range columns {
		table.Columns = append(table.Columns, c.name)
		table.Types = append(table.Types, sqlType(c.field.Type))
	}
	for i := range records {
		record := reflect.ValueOf(&records[i]).Elem()
		for _, c := range columns {
			table.Rows[i] = append(table.Rows[i], c.value(record))
		}
	}
	return table
}

// column is a tagged field of a record.
type column struct {
	name       string
	zeroIsNull bool
	field      reflect.StructField
}

func columnsOf[T any]() (columns []column) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if tag, isTagged := field.Tag.Lookup("db"); isTagged {
			name, zeroIsNull := strings.CutSuffix(tag, ",null")
			columns = append(columns, column{name, zeroIsNull, field})
		}
	}
	return columns
}

func recordsOf[T any](table Table) ([]T, error) {
	columns := columnsOf[T]()
	for _, name := range table.Columns {
		if !slices.ContainsFunc(columns, func(c column) bool { return c.name == name }) {
			return nil, fmt.Errorf("%v has no field for the column %s", reflect.TypeFor[T](), name)
		}
	}
	records := make([]T, len(table.Rows))
	for _, c := range columns {
		at := slices.Index(table.Columns, c.name)
		for i, row := range table.Rows {
			var value any
			if at >= 0 {
				value = row[at]
			}
			if err := assign(reflect.ValueOf(&records[i]).Elem().FieldByIndex(c.field.Index), value); err != nil {
				return nil, fmt.Errorf("the column %s: %w", c.name, err)
			}
		}
	}
	return records, nil
}

// assign sets a field to a value of a Table.
func assign(field reflect.Value, value any) error {
	if value == nil {
		if field.CanFloat() {
			field.SetFloat(math.NaN())
		}
		return nil
	}
	given := reflect.ValueOf(value)
	number, isExactNumber := value.(json.Number)
	switch kind := field.Kind(); {
	case kind == reflect.Interface:
		field.Set(given)
	case kind == reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
		return assign(field.Elem(), value)
	case isExactNumber:
		return json.Unmarshal([]byte(number), field.Addr().Interface())
	case kind == reflect.Slice && given.Kind() == reflect.Slice:
		field.Set(reflect.MakeSlice(field.Type(), given.Len(), given.Len()))
		for i := range given.Len() {
			if err := assign(field.Index(i), given.Index(i).Interface()); err != nil {
				return err
			}
		}
	case kind == given.Kind(), field.CanInt() && given.CanInt(), field.CanFloat() && (given.CanFloat() || given.CanInt()):
		field.Set(given.Convert(field.Type()))
	default:
		return fmt.Errorf("a value of the type %T does not fit a field of the type %v", value, field.Type())
	}
	return nil
}

// value returns the column's value in a record, as a Table holds it.
func (c column) value(record reflect.Value) any {
	field := record.FieldByIndex(c.field.Index)
	if c.zeroIsNull && field.IsZero() {
		return nil
	}
	return tableValue(field)
}

func tableValue(field reflect.Value) any {
	switch kind := field.Kind(); {
	case field.CanFloat() && (math.IsNaN(field.Float()) || math.IsInf(field.Float(), 0)):
		return nil
	case field.CanInt():
		return field.Int()
	case kind == reflect.String:
		return field.String()
	case (kind == reflect.Pointer || kind == reflect.Slice) && field.IsNil():
		return nil
	case kind == reflect.Pointer:
		return tableValue(field.Elem())
	case kind == reflect.Slice:
		values := make([]any, field.Len())
		for i := range values {
			values[i] = tableValue(field.Index(i))
		}
		return values
	}
	return field.Interface()
}

// sqlType returns the type of a field's column, or "" if that is nested or depends on the value.
func sqlType(field reflect.Type) string {
	switch field.Kind() {
	case reflect.Pointer:
		return sqlType(field.Elem())
	case reflect.String:
		return "VARCHAR"
	case reflect.Bool:
		return "BOOLEAN"
	case reflect.Int, reflect.Int32, reflect.Int64:
		return "BIGINT"
	case reflect.Float32, reflect.Float64:
		return "DOUBLE"
	}
	return ""
}
