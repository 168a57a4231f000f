package browser

import (
	"context"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"lexshift/cmd/lexshift/test/program"
)

// PDF returns the page as printed on paper that is as wide as A4, and of a height in inches.
func (b Tab) PDF(height float64) []byte {
	b.t.Helper()
	paper := chromedp.PaperSize{Width: chromedp.PaperA4.Width, Height: height}
	file, err := chromedp.Run(b.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(paper)))
	program.Check(b.t, err)
	return file
}

// EmulatePrint has the window show the page in its style for print, so that a test can measure its parts.
func (b Tab) EmulatePrint() {
	b.t.Helper()
	b.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
		return err
	}))
}
