// Package output prints rows as a table, CSV or JSON.
package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"lexshift/store"
)

// Format is table, csv or json. It is a pflag.Value.
type Format string

// The formats.
const (
	Table Format = "table"
	CSV   Format = "csv"
	JSON  Format = "json"
	// Frames is for the Python package: a line of JSON for each table, with the types of its columns.
	Frames Format = "frames"
)

func (f *Format) String() string { return string(*f) }

// Type names the values in help.
func (f *Format) Type() string { return "table|csv|json" }

// Set takes a format's name in any case.
func (f *Format) Set(name string) error {
	switch format := Format(strings.ToLower(name)); format {
	case Table, CSV, JSON, Frames:
		*f = format
		return nil
	}
	return errors.New("choose table, csv or json")
}

// Write prints a result.
func (f Format) Write(w io.Writer, t store.Table) error {
	buffered := bufio.NewWriter(w)
	switch f {
	case CSV:
		if err := writeCSV(buffered, t); err != nil {
			return err
		}
	case JSON:
		_, _ = buffered.WriteString(jsonRows(t) + "\n") // Flush reports the error
	case Frames:
		_, _ = buffered.WriteString(frame(Section{Table: t}))
	default:
		_, _ = buffered.WriteString(aligned(t))
	}
	return buffered.Flush()
}

// Section is one of several results that a command prints together.
type Section struct {
	Key   string // in JSON
	Title string // above a table
	store.Table
}

// WriteSections prints titled tables, one JSON object, or CSV tables with an empty line between them.
func (f Format) WriteSections(w io.Writer, sections []Section) error {
	var text bytes.Buffer
	var members []string
	for _, section := range sections {
		if f == JSON {
			members = append(members, jsonValue(section.Key)+": "+jsonRows(section.Table))
			continue
		}
		if f == Frames {
			text.WriteString(frame(section))
			continue
		}
		if f == Table && len(section.Rows) == 0 {
			continue
		}
		if text.Len() > 0 {
			text.WriteByte('\n')
		}
		if f == Table {
			text.WriteString(Printable(section.Title) + "\n")
		}
		if err := f.Write(&text, section.Table); err != nil {
			return err
		}
	}
	if f == JSON {
		text.WriteString("{" + strings.Join(members, ",\n") + "}\n")
	}
	_, err := text.WriteTo(w)
	return err
}

// plainText writes a value with all its digits.
func plainText(value any) string {
	switch value.(type) {
	case []any, map[string]any:
		return jsonValue(value)
	}
	return strings.Trim(jsonValue(value), `"`)
}

func jsonRows(t store.Table) string {
	rows := make([]string, len(t.Rows))
	members := make([]string, len(t.Columns))
	keys := uniqueKeys(t.Columns)
	for i, row := range t.Rows {
		for j, value := range row {
			members[j] = keys[j] + ":" + jsonValue(value)
		}
		rows[i] = "\n{" + strings.Join(members, ",") + "}"
	}
	return "[" + strings.Join(rows, ",") + "\n]"
}

// uniqueKeys numbers repeated column names, since a reader of JSON would keep only one of them.
func uniqueKeys(columns []string) (keys []string) {
	seen := map[string]bool{}
	for _, column := range columns {
		key := column
		for n := 1; seen[key]; n++ {
			key = fmt.Sprintf("%s_%d", column, n)
		}
		seen[key], keys = true, append(keys, jsonValue(key))
	}
	return keys
}

func jsonValue(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		_ = encoder.Encode(spellNonFinite(value))
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// spellNonFinite turns the numbers that JSON lacks into strings.
func spellNonFinite(value any) any {
	switch v := value.(type) {
	case []any:
		for i := range v {
			v[i] = spellNonFinite(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = spellNonFinite(v[key])
		}
	default:
		if x, ok := float(v); ok && (math.IsNaN(x) || math.IsInf(x, 0)) {
			return strings.TrimPrefix(fmt.Sprint(x), "+")
		}
	}
	return value
}

func float(value any) (float64, bool) {
	if x, ok := value.(float32); ok {
		return float64(x), true
	}
	x, ok := value.(float64)
	return x, ok
}
