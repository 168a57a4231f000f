package output

import (
	"fmt"
	"slices"
	"strings"

	sqlfiles "lexshift/sql"
)

// frame returns a table as one line of JSON: its key, title, columns, types and rows. A type is named as in SQL.
func frame(s Section) string {
	types := s.Types
	if len(types) != len(s.Columns) {
		types = make([]string, len(s.Columns))
		for i, name := range s.Columns {
			types[i] = typeOf(name, s.Column(name))
		}
	}
	rows := make([]string, len(s.Rows))
	for i, row := range s.Rows {
		rows[i] = jsonValue(row)
	}
	return fmt.Sprintf(`{"key":%s,"title":%s,"columns":[%s],"types":%s,"rows":[%s]}`+"\n",
		jsonValue(s.Key), jsonValue(s.Title), strings.Join(uniqueKeys(s.Columns), ","), jsonValue(types), strings.Join(rows, ","))
}

// typeOf returns the type of a column that Go has put together: that of its values, or if it has none, that of the stored
// columns of its name. It is "" where the values are of mixed or nested types.
func typeOf(name string, values []any) string {
	var types []string
	for _, value := range values {
		switch value.(type) {
		case nil:
		case string:
			types = append(types, "VARCHAR")
		case bool:
			types = append(types, "BOOLEAN")
		case int, int32, int64:
			types = append(types, "BIGINT")
		case float32, float64:
			types = append(types, "DOUBLE")
		default:
			return ""
		}
	}
	slices.Sort(types)
	switch strings.Join(slices.Compact(types), " ") {
	case "":
		return sqlfiles.ColumnType(name)
	case "BIGINT DOUBLE":
		return "DOUBLE"
	case types[0]:
		return types[0]
	}
	return ""
}
