package release

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z]+) +\[?[A-Z]{2}`)
	flagInHelp    = regexp.MustCompile(`(?m)^ {2,8}(--[a-z-]+)`)
)

// names lists each command and each of its flags, from the help, and then the SQL names of the database.
func (w workspace) names(t *testing.T) (names []string) {
	for _, command := range commandInHelp.FindAllStringSubmatch(w.run(t, "help"), -1) {
		names = append(names, "lexshift "+command[1])
		for _, flag := range flagInHelp.FindAllStringSubmatch(w.run(t, "help", command[1]), -1) {
			names = append(names, "lexshift "+command[1]+" "+flag[1])
		}
	}
	return append(names, w.sqlNames(t, database)...)
}

// sqlNames lists the columns of tables and views with their types, and the macros with their parameters. A name that
// starts with an underscore is private.
func (w workspace) sqlNames(t *testing.T, path string) (names []string) {
	for _, row := range table(t, w.sql(t, path, `
		SELECT concat_ws(' ', if(table_oid IN (SELECT table_oid FROM duckdb_tables()), 'table', 'view'), table_name, column_name, data_type) AS name
		FROM duckdb_columns() WHERE database_name = current_database() AND NOT internal AND table_name[1] <> '_'
		UNION
		SELECT concat_ws(' ', 'macro', function_name, array_to_string(parameters, ' '))
		FROM duckdb_functions() WHERE database_name = current_database() AND NOT internal AND function_name[1] <> '_'
		ORDER BY name`))[1:] {
		names = append(names, row[0])
	}
	return names
}

// call runs a command line and returns its standard output. What follows " < " is one more argument, spaces and all.
// After " > " stands a file that the command writes, and whose text or type is returned instead.
func (w workspace) call(t *testing.T, line string) string {
	line, query, hasQuery := strings.Cut(line, " < ")
	line, file, hasFile := strings.Cut(line, " > ")
	args := strings.Fields(line)
	if hasQuery {
		args = append(args, query)
	}
	out := w.run(t, args...)
	if !hasFile {
		return out
	}
	content, err := os.ReadFile(filepath.Join(w.folder, file))
	program.Check(t, err)
	if filepath.Ext(file) == ".txt" {
		return string(content)
	}
	return http.DetectContentType(content) + "\n"
}

// serve starts the server until the test ends.
func (w workspace) serve(t *testing.T) program.Site {
	return program.Listen(t, w.command("serve", database, "--addr", ":0"), t.TempDir())
}

// get returns a CSV file's text, and of anything else its media type. The answer must be 200, and show no problem.
func get(t *testing.T, address string) string {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	program.Check(t, err)
	response, err := http.DefaultClient.Do(request)
	program.Check(t, err)
	body, err := io.ReadAll(response.Body)
	program.Check(t, errors.Join(err, response.Body.Close()))
	if response.StatusCode != http.StatusOK || strings.Contains(string(body), `class="problem"`) {
		t.Errorf("%s: status %d, or a problem on the page", address, response.StatusCode)
	}
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	if mediaType == "text/csv" {
		return string(body)
	}
	return mediaType + "\n"
}

func table(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	program.Check(t, err)
	return rows
}

// compare returns the first thing in a call's released output that its present output lacks or has otherwise.
// JSON and CSV may gain keys and columns, and the sections of info, explain and eval may gain rows.
func compare(call, present, released string) error {
	var decode func(string) (any, error)
	switch {
	case strings.Contains(call, "--format json"):
		decode = decodeJSON
	case strings.Contains(call, "--format csv"), strings.Contains(call, "csv="):
		decode = decodeCSV
		// Programs also take columns by position, so new ones go last.
		header, _, _ := strings.Cut(released, "\n")
		if !strings.HasPrefix(present, header) {
			return fmt.Errorf("the columns were %s, and it begins %.200q", header, present)
		}
	case present != released:
		return fmt.Errorf("it gives %.200q, and gave %.200q", present, released)
	default:
		return nil
	}
	got, errGot := decode(present)
	want, errWant := decode(released)
	if err := errors.Join(errGot, errWant); err != nil {
		return err
	}
	return contains(got, want, slices.Contains([]string{"info", "explain", "eval"}, strings.Fields(call)[0]))
}

func decodeJSON(text string) (value any, err error) {
	err = json.Unmarshal([]byte(text), &value)
	return value, err
}

// decodeCSV returns the rows in the shape that JSON gives them.
func decodeCSV(text string) (any, error) {
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		return nil, err
	}
	rows := []any{}
	for _, record := range records[1:] {
		row := map[string]any{}
		for i, cell := range record {
			row[records[0][i]] = cell
			if number, err := strconv.ParseFloat(cell, 64); err == nil {
				row[records[0][i]] = number
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// contains returns nil if got has all of want. Numbers may differ by the rounding of a 32-bit sum.
func contains(got, want any, rowsMayGrow bool) error {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if present, ok := object[key]; !ok {
				return fmt.Errorf("%s is gone", key)
			} else if err := contains(present, value, rowsMayGrow); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
		}
		return nil
	case []any:
		list, isList := got.([]any)
		spare := len(list) - len(want)
		if !isList || spare < 0 || spare > 0 && !rowsMayGrow {
			return fmt.Errorf("%d rows, and were %d", len(list), len(want))
		}
		for i, row := range want {
			err := contains(list[0], row, rowsMayGrow)
			for first := err; err != nil; err = contains(list[0], row, rowsMayGrow) {
				if list, spare = list[1:], spare-1; spare < 0 {
					return fmt.Errorf("row %d: %w", i+1, first)
				}
			}
			list = list[1:]
		}
		return nil
	case float64:
		if number, ok := got.(float64); ok && math.Abs(number-want) <= 1e-5*math.Abs(want)+1e-6 {
			return nil
		}
	default:
		if got == want {
			return nil
		}
	}
	return fmt.Errorf("%v, and was %v", got, want)
}

func TestAdditionsPassAndLossesDoNot(t *testing.T) {
	const rows, sections = "a,b\nx,1\ny,2\n", `{"s":[{"a":1},{"a":2}]}`
	for _, c := range []struct {
		call, released, present string
		passes                  bool
	}{
		{"rank --format csv", rows, "a,b,c\nx,1,0\ny,2,0\n", true},
		{"rank --format csv", rows, "a,c,b\nx,0,1\ny,0,2\n", false},
		{"rank --format csv", rows, "a,b\nx,1\ny,2.001\n", false},
		{"rank --format csv", rows, "a,b\ny,2\nx,1\n", false},
		{"rank --format csv", rows, rows + "z,3\n", false},
		{"info --format json", sections, `{"s":[{"a":0},{"a":1,"b":1},{"a":2}],"t":[]}`, true},
		{"info --format json", sections, `{"s":[{"a":1},{"a":3},{"b":2}]}`, false},
		{"info --format json", sections, `{"t":[{"a":1},{"a":2}]}`, false},
		{"export", "x 1\n", "x 2\n", false},
	} {
		if err := compare(c.call, c.present, c.released); (err == nil) != c.passes {
			t.Errorf("%q after %q: %v", c.present, c.released, err)
		}
	}
}
