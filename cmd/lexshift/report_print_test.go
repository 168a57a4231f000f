package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"lexshift/cmd/lexshift/test/browser"
	"lexshift/cmd/lexshift/test/program"
)

// reportWithLongQuotations returns the path of a report. Each use of its word flail is in a sentence that runs from Firstly to lastly.
func reportWithLongQuotations(t *testing.T) string {
	folder := t.TempDir()
	texts, path, report := filepath.Join(folder, "texts"), filepath.Join(folder, "a.duckdb"), filepath.Join(folder, "report.html")
	program.Check(t, program.WriteSmallCorpus(texts))
	for year := 1901; year < 2000; year += 8 {
		filler := strings.Repeat(fmt.Sprintf(" the hay of %d was by the barn,", year), 12)
		sentence := "Firstly" + filler + " and the flail lay there," + filler + " lastly."
		program.Check(t, os.WriteFile(filepath.Join(texts, fmt.Sprint(year, "_long.txt")), []byte(sentence), 0o644))
	}
	lexshift(t, "run", path, texts, "--split", "1950", "--dim", "8", "--epochs", "20", "--sample", "0")
	lexshift(t, "report", path, report, "mouse", "flail", "cow")
	return report
}

// printedPages returns the lines of each page that a browser prints on paper of a height, in inches.
func printedPages(t *testing.T, b browser.Tab, height float64) (pages [][]string) {
	file := program.WriteFile(t, "report.pdf", string(b.PDF(height)))
	text := program.Output(t, exec.CommandContext(t.Context(), "pdftotext", "-layout", file, "-"))
	for page := range strings.SplitSeq(text, "\f") {
		if page = strings.TrimSpace(page); page != "" {
			pages = append(pages, strings.Split(page, "\n"))
		}
	}
	return pages
}

// hasOnlyHeadings reports whether each of the columns of a printed line is one of some headings.
func hasOnlyHeadings(line string, headings []string) bool {
	for column := range strings.SplitSeq(line, "   ") {
		if column = strings.TrimSpace(column); column != "" && !slices.Contains(headings, column) {
			return false
		}
	}
	return true
}

func TestAReportPrintsWhole(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not on PATH")
	}
	b := browser.Open(t)
	b.Do(chromedp.Navigate("file://" + filepath.ToSlash(reportWithLongQuotations(t))))
	headings, err := browser.Value[[]string](b, "all('h2, h3, h4, figcaption, .lead-in, h2 + p:has(+ .scroll)').map((heading) => heading.textContent.trim())")
	program.Check(t, err)

	// Paper of several heights has the pages break in different places.
	for _, height := range []float64{11.69, 11, 9, 7.5} {
		var whole string
		for i, lines := range printedPages(t, b, height) {
			whole += strings.Join(lines, "\n")
			if last := lines[len(lines)-1]; hasOnlyHeadings(last, headings) {
				t.Errorf("page %d of %g inches ends in the heading %q", i+1, height, last)
			}
		}
		quotations := strings.Count(whole, "lay there")
		if quotations == 0 || strings.Count(whole, "Firstly") < quotations || strings.Count(whole, "lastly.") < quotations {
			t.Errorf("of %d quotations, %d have their start and %d their end", quotations, strings.Count(whole, "Firstly"), strings.Count(whole, "lastly."))
		}
		if strings.Contains(whole, "The whole sentence") {
			t.Error("the paper has a link that cannot be opened")
		}
	}

	const widthOfA4, pixelsPerCentimetre = 673, 37.8 // the former in pixels, between the margins
	b.Do(chromedp.EmulateViewport(widthOfA4, 900))
	b.EmulatePrint()
	width, err := browser.Value[float64](b, `$('#word1-neighbours svg').getBoundingClientRect().width`)
	if err != nil || width < 14*pixelsPerCentimetre {
		t.Errorf("the map is %.1f cm wide: %v", width/pixelsPerCentimetre, err)
	}
	b.Until("document.documentElement.scrollWidth <= innerWidth") // or else the browser would shrink every page
}
