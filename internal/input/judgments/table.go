package judgments

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/sheet"
	"lexshift/internal/say"
)

// The names that the columns go by.
var (
	idNames        = []string{"id", "identifier", "sentence_id", "use_id", "use"}
	firstNames     = []string{"identifier1", "id1"}
	secondNames    = []string{"identifier2", "id2"}
	annotatorNames = []string{"annotator", "annotator_name", "annotated_by", "judge", "rater", "coder"}
	wordNames      = []string{"word", "lemma"}
	commentNames   = []string{"comment", "comments", "note", "notes", "remark"}
)

func isHeader(h sheet.Header) bool {
	return slices.ContainsFunc(h, answerName.MatchString) && (h.Find(idNames...) >= 0 || h.Find(firstNames...) >= 0 && h.Find(secondNames...) >= 0)
}

// readFile returns the judgments in a table, a workbook or JSON Lines. person stands for an annotator whom nothing else names.
func (r Reader) readFile(path, person string) (entries []Entry, err error) {
	add := func(name string, header sheet.Header, rows []sheet.Row, err error) error {
		if err == nil {
			var own []Entry
			own, err = r.entries(table{path, name, header, rows}, person)
			entries = append(entries, own...)
		}
		return err
	}
	options := sheet.Options{Encoding: r.Encoding, Report: r.Report, IsHeader: isHeader}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json", ".jsonl":
		header, rows, errRead := r.readJSON(path)
		err = add(path, header, rows, errRead)
	case ".xlsx", ".xlsm":
		err = sheet.ReadWorkbook(path, path, options, func(s *sheet.Sheet) error {
			rows, err := s.AppendRows(nil)
			return add(s.Name, s.Header, rows, err)
		})
	default:
		header, rows, errRead := sheet.ReadFile(path, options)
		err = add(path, header, rows, errRead)
	}
	return entries, err
}

// table is a file's rows, or those of one sheet of it.
type table struct {
	file, name string
	header     sheet.Header
	rows       []sheet.Row
}

func (r Reader) entries(t table, person string) (entries []Entry, err error) {
	if !isHeader(t.header) {
		return nil, fmt.Errorf("%s %w", t.file, errNoJudgments)
	}
	t.rows = slices.DeleteFunc(t.rows, func(row sheet.Row) bool { return slices.Equal(sheet.NewHeader(row.Cells), t.header) }) // of files pasted together
	first, second := t.header.Find(firstNames...), t.header.Find(secondNames...)
	if first < 0 || second < 0 {
		first, second = t.header.Find(idNames...), -1
	}
	word, comment, answers := t.header.Find(wordNames...), t.header.Find(commentNames...), t.answerColumns(r.Report)
	people, empty := t.people(r.Annotator), 0
	areSeveral := len(answers) > 1 || slices.ContainsFunc(people, func(name string) bool { return name != people[0] })
	absolute, err := filepath.Abs(t.file)
	if err != nil {
		return nil, err
	}
	for i, row := range t.rows {
		before := len(entries)
		for _, answer := range answers {
			cell := row.Cell(answer.at)
			if cell == "" {
				continue
			}
			e := Entry{File: absolute, Place: row.Place(t.name)}
			e.Word, e.Use, e.Other, e.Comment = row.Cell(word), row.Cell(first), row.Cell(second), row.Cell(comment)
			if e.Annotator = answer.person; len(answers) == 1 || answer.person == "" {
				e.Annotator = plain(cmp.Or(people[i], answer.person, person))
				e.Naming = r.naming(people[i] != "" || answer.person != "", areSeveral)
			}
			e.Listed = t.listed(row)
			if err := e.setAnswer(cell, second >= 0); err != nil {
				return nil, fmt.Errorf("%s: %w", e.Place, err)
			}
			entries = append(entries, e)
		}
		if len(entries) == before && row.Cell(first) != "" {
			empty++
		}
	}
	if empty > 0 {
		r.Report.Note("%s: %s not judged.", t.name, say.Count(empty, "row"))
	}
	return entries, nil
}

// listed returns what a row of an entry's list of uses says of its sense, or nil for any other table.
func (t table) listed(row sheet.Row) *Listed {
	judged, model, people := t.header.Find("judged"), t.header.Find(modelSense), t.header.Find(judgedSense)
	if max(judged, model, people) < 0 {
		return nil
	}
	// A spreadsheet saves true in its user's language.
	yes := []string{"true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sann", "sant", "adevărat", "истина"}
	return &Listed{
		IsJudged: slices.Contains(yes, plain(row.Cell(judged))), ModelSense: senseOf(plain(row.Cell(model))),
		WasJudged: row.Cell(people) != "", JudgedSense: senseOf(plain(row.Cell(people))),
	}
}

// The columns of such a list that repeat the model's sense, or people's.
const modelSense, judgedSense = "model_sense", "judged_sense"

// Typed returns the judgment of someone who typed a use's identifier and its sense, and not in a file.
func Typed(use, sense, annotator, place string) (Entry, error) {
	e := Entry{File: place, Place: place, Naming: Stated}
	e.Use, e.Annotator = strings.TrimSpace(use), plain(annotator)
	if plain(sense) == "" {
		return e, fmt.Errorf("%s: the sense is missing; give a number or a name, or ? for cannot say", place)
	}
	return e, e.setAnswer(sense, false)
}

// naming returns where an annotator's name comes from, given whether the file or the reader has one, and whether the file tells several apart.
func (r Reader) naming(isNamed, areSeveral bool) Naming {
	switch {
	case !isNamed:
		return Guessed
	case areSeveral || r.Annotator != "":
		return Stated
	}
	return InFile
}

// cannotSay holds the answers that name no sense and no grade. "None" is not among them: it may mean none of the listed senses.
var cannotSay = []string{"?", "??", "???", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "cannot say", "can't say", "cannot decide", "unclear", "unsure", "unknown"}

// grades has DURel's names for its scale.
var grades = map[string]float64{"unrelated": 1, "distantly related": 2, "closely related": 3, "identical": 4}

var gradeWithName = regexp.MustCompile(`^([0-4])\b[ .:=()-]+\pL`)

// setAnswer sets the grade of a pair, or else the sense.
func (e *Entry) setAnswer(cell string, ofPair bool) error {
	answer := plain(cell)
	if e.Use == "" || ofPair && e.Other == "" {
		return fmt.Errorf("the answer %.40q has no identifier beside it; copy that from the file as it was exported", cell)
	}
	if slices.Contains(cannotSay, answer) {
		return nil
	}
	if match := gradeWithName.FindStringSubmatch(answer); match != nil && ofPair {
		answer = match[1]
	}
	number, isNumber := sheet.Number(answer)
	switch {
	case !ofPair:
		e.Sense = senseOf(answer)
	case grades[answer] > 0:
		e.Grade = grades[answer]
	case isNumber && (number == 0 || number >= 1 && number <= 4):
		e.Grade = number
	default:
		return fmt.Errorf(`%.40q is no grade; give 1 (unrelated) to 4 (identical), or 0 for "cannot say"`, cell)
	}
	return nil
}

// senseOf returns an answer with its senses in order, as in "0+2". It also takes a list as a notebook writes it to a table: [2, 0].
// Beside a sense, "cannot say" counts for nothing.
func senseOf(answer string) string {
	if len(answer) >= 2 && answer[0] == '[' && answer[len(answer)-1] == ']' {
		answer = strings.NewReplacer(",", "+", "'", "", `"`, "").Replace(answer[1 : len(answer)-1])
	}
	var senses []string
	for _, sense := range judged.Parts(strings.TrimSpace(width.Fold.String(answer))) {
		if bare := strings.TrimRight(sense, "."); bare != "" { // a full stop makes no other sense
			sense = bare
		}
		if number, _ := sheet.Number(sense); wholeNumber.MatchString(sense) {
			sense = strconv.FormatFloat(number, 'f', -1, 64)
		}
		if !slices.Contains(cannotSay, sense) {
			senses = append(senses, sense)
		}
	}
	slices.Sort(senses)
	return strings.Join(slices.Compact(senses), "+")
}

// Name returns an annotator's name as it is stored.
func Name(typed string) string { return plain(typed) }

// wholeNumber matches 2 as a spreadsheet may save it. Other numbers stay as typed, since 1.1 and 1.10 are two senses.
var wholeNumber = regexp.MustCompile(`^\d{1,9}([.,]0{1,2})?$`)

// plain returns a name or a sense in small letters and with single spaces, so that it is the same however it was typed.
func plain(text string) string {
	return strings.ToLower(norm.NFC.String(strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "’", "'")))
}

// readJSON returns JSON Lines, or one list of objects, as a table. A list of labels becomes one answer, as in "0+2".
func (r Reader) readJSON(path string) (header sheet.Header, rows []sheet.Row, err error) {
	text, err := r.Encoding.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		_, _ = decoder.Token() // the bracket
	}
	for decoder.More() {
		var object map[string]any
		row := sheet.Row{Line: -len(rows) - 1}
		if err := decoder.Decode(&object); err != nil {
			return nil, nil, fmt.Errorf("%s is no JSON object (%w); give one object on each line", row.Place(path), err)
		}
		for key, value := range object {
			name := sheet.NewHeader([]string{key})[0]
			if !slices.Contains(header, name) {
				header = append(header, name)
			}
			row.Cells = append(row.Cells, make([]string, len(header)-len(row.Cells))...)
			row.Cells[slices.Index(header, name)] = cellOf(value)
		}
		rows = append(rows, row)
	}
	return header, rows, nil
}

func cellOf(value any) string {
	list, isList := value.([]any)
	if !isList && value != nil {
		return strings.TrimSpace(fmt.Sprint(value))
	}
	var cells []string
	for _, item := range list {
		if cell := cellOf(item); cell != "" {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, "+")
}
