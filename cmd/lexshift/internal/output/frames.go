package output

import (
	"fmt"
	"slices"
	"strings"
)

// frame returns a table as one line of JSON: its key, title, columns, types and rows. A type is named as in SQL.
func frame(s Section) string {
	types := make([]string, len(s.Columns))
	if len(s.Types) == len(s.Columns) {
		copy(types, s.Types)
	}
	for i, name := range s.Columns {
		if types[i] == "" {
			types[i] = typeOf(s.Column(name))
		}
	}
	rows := make([]string, len(s.Rows))
	for i, row := range s.Rows {
		rows[i] = jsonValue(row)
	}
	return fmt.Sprintf(`{"key":%s,"title":%s,"columns":[%s],"types":%s,"rows":[%s]}`+"\n",
		jsonValue(s.Key), jsonValue(s.Title), strings.Join(uniqueKeys(s.Columns), ","), jsonValue(types), strings.Join(rows, ","))
}

// typeOf returns the type in SQL of a column's values. It is "" if they are all NULL, or of mixed or nested types.
func typeOf(values []any) string {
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
		return ""
	case "BIGINT DOUBLE":
		return "DOUBLE"
	case types[0]:
		return types[0]
	}
	return ""
}
