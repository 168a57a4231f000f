package annotate

import (
	"cmp"
	"errors"
	"io"

	"github.com/xuri/excelize/v2"
)

// columns are those of the workbook, with their widths in characters. None tells a use's period.
var columns = []struct {
	name  string
	width float64
}{{"id", 14}, {"word", 14}, {"text", 100}, {"sense", 18}, {"comment", 24}, {"annotator", 14}, {"char_start", 10}, {"char_end", 10}}

const hint = "Type a short name or a number for the sense of the word in bold, the same for the same sense. Type ? if you cannot say. " +
	"Put your name once in the column annotator."

// WriteWorkbook writes a sheet with a row for each use, its word in bold, and an empty cell for its sense.
// Every cell of text is stored as text, and those to be filled in stay text whatever is typed: 1-2 does not become a date.
func WriteWorkbook(w io.Writer, all []Use) (err error) {
	const sheet, asText = "Uses", 49
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	plain, errPlain := book.NewStyle(&excelize.Style{NumFmt: asText, Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}})
	bold, errBold := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	help := excelize.NewDataValidation(true)
	help.SetSqref("D2:D2")
	help.SetInput("Sense", hint)
	if err := cmp.Or(errPlain, errBold, book.SetSheetName("Sheet1", sheet)); err != nil {
		return err
	}
	if err := book.AddDataValidation(sheet, help); err != nil {
		return err
	}
	rows, err := book.NewStreamWriter(sheet)
	if err != nil {
		return err
	}
	var header []any
	for i, column := range columns {
		header, err = append(header, excelize.Cell{StyleID: bold, Value: column.name}), errors.Join(err, rows.SetColWidth(i+1, i+1, column.width))
	}
	if err := errors.Join(err, rows.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})); err != nil {
		return err
	}
	if err := rows.SetRow("A1", header); err != nil {
		return err
	}
	for i, u := range all {
		before, word, after := u.parts()
		passage := []excelize.RichTextRun{{Text: before}, {Text: word, Font: &excelize.Font{Bold: true, Color: "A84600", Size: 11, Family: "Calibri"}}, {Text: after}}
		var cells []any
		for _, value := range []any{u.ID, u.Word, passage, nil, nil, nil, u.Start, u.End} {
			cells = append(cells, excelize.Cell{StyleID: plain, Value: value})
		}
		first, _ := excelize.CoordinatesToCellName(1, i+2) // mostExported keeps the row in range
		lines := 1 + len([]rune(u.Text))/100
		if err := rows.SetRow(first, cells, excelize.RowOpts{Height: min(15*float64(lines)+6, excelize.MaxRowHeight)}); err != nil {
			return err
		}
	}
	if err := rows.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}
