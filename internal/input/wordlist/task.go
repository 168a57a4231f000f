package wordlist

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"lexshift/internal/input/sheet"
	"lexshift/internal/say"
)

// readTask reads a task file of Truică, Tudose and Apostol (2023). Any expected value above 0 means changed.
// A Swadesh word is stable whatever its value: two of their files give such words a 1.
func (r GoldReader) readTask(path string) (Gold, error) {
	text, err := r.Encoding.ReadFile(path)
	if err != nil {
		return Gold{}, err
	}
	var task struct {
		Threshold json.Number
		Tests     []struct {
			Word      string
			ShiftType string `json:"shift_type"`
			Expected  any
		}
	}
	if err := json.Unmarshal([]byte(text), &task); err != nil || len(task.Tests) == 0 {
		where := path
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			where = fmt.Sprintf("%s, line %d (%v),", path, 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return Gold{}, fmt.Errorf(`%s is not a task file; one reads {"tests": [{"word": "cale", "expected": 1}]}`, where)
	}
	list := Gold{Name: stem(path)}
	list.MinMax, _ = sheet.Number(task.Threshold.String())
	var corrected []string
	for i, test := range task.Tests {
		value, ok := sheet.Number(fmt.Sprint(test.Expected))
		if strings.EqualFold(strings.TrimSpace(test.ShiftType), "Swadesh") {
			if value != 0 {
				corrected = append(corrected, test.Word)
			}
			value, ok = 0, true
		}
		if !ok {
			return Gold{}, fmt.Errorf("%s, test %d: %q has no number under expected; give one, 0 for a stable word", path, i+1, test.Word)
		}
		if err := list.add(Label{Word: strings.TrimSpace(test.Word), Graded: &value, Changed: new(value > 0)}); err != nil {
			return Gold{}, fmt.Errorf("%s, test %d: %w", path, i+1, err)
		}
	}
	say.IfAny(r.Report, "Took %s as stable, being Swadesh words, though the file expects change: %s.", "word", corrected)
	return list, nil
}
