package corpus

import (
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
	rest string
}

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
	f.rest = strings.TrimPrefix(line, "\ufeff") + "\n" // files joined end to end keep their marks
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
	for decoder.More() {
		line := lines.Number
		var record map[string]any
		if err := decoder.Decode(&record); errors.Is(err, errLong) {
			return textfile.TooLong(s.file.Name, line)
		} else if err != nil {
			return s.errorAt(line, `not a JSON object (%w); write one per line, as in {"year": 1901, "text": "..."}`, err)
		}
		limited.used = 0
		var f fields
		if f.addObject(record, ""); first == nil {
			first = slices.Clone(f.names)
		}
		hasColumn = hasColumn || s.textColumn(f.names) >= 0
		if err := s.addRow(s.file.Name, f.names, sheet.Row{Line: sign * line, Cells: f.values}); err != nil {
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

// addObject takes the members of inner objects under their own names, or as outer.inner where that name is taken.
func (f *fields) addObject(object map[string]any, prefix string) {
	keys := slices.Sorted(maps.Keys(object))
	for _, key := range keys {
		if _, isObject := object[key].(map[string]any); !isObject {
			name := key
			if sheet.Header(f.names).Find(key) >= 0 {
				name = prefix + key
			}
			f.set(name, cellOf(object[key]))
		}
	}
	for _, key := range keys {
		if inner, isObject := object[key].(map[string]any); isObject {
			f.addObject(inner, prefix+key+".")
		}
	}
}

// cellOf joins a list of words with spaces, and any other list with line breaks.
func cellOf(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return strings.TrimSpace(v)
	case []any:
		items, joint := make([]string, len(v)), " "
		for i, item := range v {
			if items[i] = cellOf(item); strings.Contains(items[i], " ") {
				joint = "\n"
			}
		}
		return strings.Join(items, joint)
	}
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}
