package sheet

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"lexshift/internal/progress"
)

func TestWorkbookCellsAreReadByValueAndDatesByFormat(t *testing.T) {
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "a.xlsx")
	short, errShort := book.NewStyle(&excelize.Style{NumFmt: 14})
	custom, errCustom := book.NewStyle(&excelize.Style{CustomNumFmt: new("dd/mm/yy")})
	grouped, errGrouped := book.NewStyle(&excelize.Style{NumFmt: 3})
	_, errSheet := book.NewSheet("Data")
	if err := errors.Join(errShort, errCustom, errGrouped, errSheet,
		book.SetCellValue("Sheet1", "A1", "About this file"),
		book.SetCellValue("Data", "B1", "A title"),
		book.SetSheetRow("Data", "B3", &[]any{"ID", "Date"}),
		book.SetSheetRow("Data", "B4", &[]any{123456789012345, 1901}),
		book.SetSheetRow("Data", "B6", &[]any{"day 1901", 1901}),
		book.SetSheetRow("Data", "B7", &[]any{"noon", 43831.5}),
		book.SetCellStyle("Data", "C4", "C4", grouped), book.SetCellStyle("Data", "C6", "C6", short), book.SetCellStyle("Data", "C7", "C7", custom),
		book.SaveAs(path)); err != nil {
		t.Fatal(err)
	}
	header, rows, err := ReadFile(path, Options{Report: progress.Silent{}, IsHeader: func(h Header) bool { return h.Find("date") >= 0 }})
	const want = "[ id date] [{4 [ 123456789012345 1901]} {6 [ day 1901 1905-03-15]} {7 [ noon 2020-01-01]}]"
	if got := fmt.Sprint(header, rows); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}
