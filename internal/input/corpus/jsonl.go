package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
)

// lineFeed hands a decoder one line at a time, so that the number of the line is known.
type lineFeed struct {
	*textfile.Lines
	rest     string
	hasBegun bool
	isScript bool // whether the JSON is assigned to a name, and so may end in a semicolon
}

// assignment is what makes a script of a JSON value, as in Twitter's archives: window.YTD.tweets.part0 = [.
var assignment = regexp.MustCompile(`^\s*(?:(?:var|let|const) +)?[\w$.]+ *=\s*`)

// stringOrNaN finds the NaN that Python writes for a missing value, which is not JSON.
var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN`)

func (f *lineFeed) fill() bool {
	line, ok := f.Next()
	if strings.Contains(line, "NaN") {
		line = stringOrNaN.ReplaceAllStringFunc(line, func(found string) string {
			if found == "NaN" {
				return "null"
			}
			return found
		})
	}
	line = strings.TrimPrefix(line, "\ufeff") // files joined end to end keep their marks
	if !f.hasBegun && assignment.MatchString(line) {
		line, f.isScript = assignment.ReplaceAllString(line, ""), true
	}
	if f.isScript {
		line = strings.TrimRight(line, "; \t")
	}
	f.rest, f.hasBegun = line+"\n", f.hasBegun || strings.TrimSpace(line) != ""
	return ok
}

func (f *lineFeed) Read(p []byte) (int, error) {
	if f.rest == "" && !f.fill() {
		f.rest = ""
		return 0, io.EOF
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}

func readJSONLines(s *source, lines *textfile.Lines) error { return s.readRecords(lines, 1) }

// readRecords takes objects one after another, or in one array. A sign of -1 makes messages speak of rows.
func (s *source) readRecords(lines *textfile.Lines, sign int) error {
	feed := &lineFeed{Lines: lines}
	for strings.TrimSpace(feed.rest) == "" {
		if !feed.fill() {
			return nil
		}
	}
	limited := &budget{Reader: feed}
	decoder := json.NewDecoder(limited)
	decoder.UseNumber()
	inArray := strings.HasPrefix(strings.TrimSpace(feed.rest), "[")
	if inArray {
		_, _ = decoder.Token()
	}
	var first []string
	hasColumn := false
	line := 0
	addRow := func(f fields) error {
		if first == nil {
			first = slices.Clone(f.names)
		}
		hasColumn = hasColumn || s.textColumn(f.names) >= 0
		return s.addRow(s.file.Name, f.names, sheet.Row{Line: sign * line, Cells: f.values})
	}
	for decoder.More() {
		line = lines.Number
		var record map[string]any
		if err := decoder.Decode(&record); errors.Is(err, errLong) {
			return textfile.TooLong(s.file.Name, line)
		} else if err != nil {
			return s.errorAt(line, `not a JSON object (%w); write one per line, as in {"year": 1901, "text": "..."}`, err)
		}
		limited.used = 0
		if nestingOf(record) > maxJSONNesting {
			return s.errorAt(line, "the record is nested more than %d deep, which is the limit; save its texts as flat records", maxJSONNesting)
		}
		if err := s.rowsOf(s.asRecords(record), nil, sign*line, addRow); err != nil {
			return err
		}
	}
	if inArray {
		if _, err := decoder.Token(); err != nil {
			return s.errorAt(lines.Number, "the JSON array does not end; the file may be cut short")
		}
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return s.errorAt(lines.Number, "expected a JSON object or the end of the file; write one object per line")
	}
	if !hasColumn && s.documents > 0 {
		return s.noTextColumn(first)
	}
	return nil
}

// maxJSONNesting is far above real records, of which threads of replies go deepest.
const maxJSONNesting = 200

func nestingOf(value any) (depth int) {
	items, isList := value.([]any)
	if object, isObject := value.(map[string]any); isObject {
		items = slices.Collect(maps.Values(object))
	} else if !isList {
		return 0
	}
	for _, item := range items {
		depth = max(depth, nestingOf(item))
	}
	return depth + 1
}

// rowsOf yields a row for each text in an object, with the fields of the objects around it.
// A record without a text of its own may hold a list of texts. They are the parts of one text where only the record
// has a date, or the list has the name of a text, as a poem's lines have. Otherwise each is a document, as is each reply to a text.
func (s *source) rowsOf(object map[string]any, around []jsonMember, line int, yield func(fields) error) error {
	record := s.newRecord(object, line)
	text, err := record.text()
	if err != nil {
		return err
	}
	if text < 0 || objectsIn(record.members[text].value) != nil {
		items, others := record.collection()
		isOneText := text >= 0 && record.members[text].key != "texts" || slices.ContainsFunc(others, record.isDate)
		if items != nil && (!isOneText || slices.ContainsFunc(items, record.isDated)) {
			s.textsBeside = listedTexts(others)
			shared := slices.DeleteFunc(others, func(m jsonMember) bool {
				_, isList := m.value.([]any)
				return isList || m.isMap() || m.hasDateName || m.isAskedDate || m.hasTextName || m.isID || strings.EqualFold(m.key, "title")
			})
			return s.rowsOfEach(objectsIn(items), slices.Concat(shared, around), line, yield)
		} else if items != nil && text < 0 {
			record.members, text = append([]jsonMember{{key: "text", value: items}}, others...), 0
		}
	}
	var replies []map[string]any
	if text >= 0 {
		replies, text = record.takeReplies(text)
		record.addWholeText(text)
	}
	f, err := record.fields(text)
	if err != nil {
		return err
	}
	for _, m := range around {
		if sheet.Header(f.names).Find(m.key) < 0 {
			f.set(m.key, cellOf(m.value))
		}
	}
	if err := yield(f); err != nil {
		return err
	}
	return s.rowsOfEach(replies, around, line, yield)
}

func (s *source) rowsOfEach(objects []map[string]any, around []jsonMember, line int, yield func(fields) error) error {
	for _, object := range objects {
		if err := s.rowsOf(object, around, line, yield); err != nil {
			return err
		}
	}
	return nil
}

// asRecords returns what stands at the top of a file as a record. A map of records becomes a record that holds them,
// and so does a table that pandas has written by columns.
func (s *source) asRecords(object map[string]any) map[string]any {
	names := slices.Sorted(maps.Keys(object))
	text := s.textColumn(sheet.NewHeader(names))
	if text < 0 && isMap(object) {
		return map[string]any{"records": object}
	} else if text < 0 {
		return object
	}
	column, _ := object[names[text]].(map[string]any)
	var rows []any
	for _, index := range slices.SortedFunc(maps.Keys(column), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }) {
		row := map[string]any{}
		for _, name := range names {
			cells, _ := object[name].(map[string]any)
			cell, has := cells[index]
			if !has || strings.Trim(index, "0123456789") != "" {
				return object
			}
			row[name] = cell
		}
		rows = append(rows, row)
	}
	if rows == nil {
		return object
	}
	return map[string]any{"records": rows}
}
