package sheet

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"lexshift/internal/input/date"
	"lexshift/internal/input/unpack"
	"lexshift/internal/say"
)

// ReadWorkbook gives use the first sheet of an .xlsx file that has a header, and every later one with the same header.
// Where none has a header, it gives the first that is not empty. It names the sheets that it leaves out.
func ReadWorkbook(path, name string, options Options, use func(*Sheet) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	file, err := excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: unpack.Allowance(info.Size())})
	if err != nil && strings.Contains(err.Error(), "unzip size exceeds") {
		return fmt.Errorf("%s: %w", name, unpack.ErrExpands)
	}
	book := workbook{File: file}
	if err == nil {
		defer func() { _ = file.Close() }()
		err = book.markDates()
	}
	if err != nil {
		return fmt.Errorf("%s is not a workbook that can be read (%w); save it again as .xlsx without a password, or as .csv", name, err)
	}
	var sheets []*Sheet
	for _, title := range file.GetSheetList() {
		rows, err := file.Rows(title)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		defer func() { _ = rows.Close() }()
		s, err := newSheet(fmt.Sprintf("%s (sheet %s)", name, title), book.reader(rows), options)
		if err != nil {
			return err
		}
		if s.Header != nil || len(s.first) > 0 {
			sheets = append(sheets, s)
		}
	}
	if len(sheets) == 0 {
		return use(&Sheet{Name: name, next: func() (Row, error) { return Row{}, nil }})
	}
	first := sheets[max(0, slices.IndexFunc(sheets, func(s *Sheet) bool { return s.Header != nil }))]
	var others []string
	for _, s := range sheets {
		if s != first && (s.Header == nil || !slices.Equal(s.Header, first.Header)) {
			others = append(others, s.Name)
		} else if err := use(s); err != nil {
			return err
		}
	}
	say.IfAny(options.Report, "Passed over %s with other columns: %s.", "sheet", others)
	return nil
}

type workbook struct {
	*excelize.File
	from1904 bool
}

// dateMark comes before the day number of a cell that shows a date.
const dateMark = "\ufdd0"

var notDateCodes = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.`)

// markDates replaces every number format, since what a cell shows may be rounded or have lost its century.
// The bare value does not serve either: the day numbers of 1900 to 1906 look like years.
func (w *workbook) markDates() error {
	marked, err := w.NewStyle(&excelize.Style{CustomNumFmt: new(`"` + dateMark + `"0.000000`)})
	if err != nil {
		return err
	}
	isDate := map[int]bool{14: true, 15: true, 16: true, 17: true, 22: true}
	for id := 27; id <= 58; id++ { // the built-in formats of East Asia
		isDate[id] = id <= 31 || id == 36 || id >= 50
	}
	for _, format := range w.Styles.NumFmts.NumFmt {
		isDate[format.NumFmtID] = strings.ContainsAny(notDateCodes.ReplaceAllString(format.FormatCode, ""), "yYdD")
	}
	styles := w.Styles.CellXfs.Xf
	markedID := styles[marked].NumFmtID
	for i, style := range styles {
		styles[i].NumFmtID = new(-1) // no format at all, since General shortens long ids
		if style.NumFmtID != nil && isDate[*style.NumFmtID] {
			styles[i].NumFmtID = markedID
		}
	}
	properties, err := w.GetWorkbookProps()
	w.from1904 = properties.Date1904 != nil && *properties.Date1904
	return err
}

func (w *workbook) reader(rows *excelize.Rows) func() (Row, error) {
	line := 0
	return func() (Row, error) {
		if !rows.Next() {
			return Row{}, rows.Error()
		}
		cells, err := rows.Columns()
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(w.dateText(cell))
		}
		line++
		return Row{Line: line, Cells: cells}, err
	}
}

func (w *workbook) dateText(cell string) string {
	if !strings.Contains(cell, dateMark) {
		return cell
	}
	cell = strings.ReplaceAll(cell, dateMark, "")
	serial, err := strconv.ParseFloat(cell, 64)
	if err != nil || math.Abs(serial) > 3e6 {
		return cell
	}
	days := int(math.Floor(serial))
	if w.from1904 {
		days += 1462
	} else if days >= 1 && days < 60 {
		days++ // Excel counts a 29 February 1900
	}
	return date.Of(time.Date(1899, 12, 30+days, 0, 0, 0, 0, time.UTC)).String()
}
