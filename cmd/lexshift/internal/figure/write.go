package figure

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"html"
	"html/template"
	"image/png"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Formats gives the media type of each format that Write takes.
var Formats = map[string]string{"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}

// Write writes a file in one of Formats.
func (f *Figure) Write(w io.Writer, format string) error {
	if format == "svg" {
		_, err := io.WriteString(w, f.svg())
		return err
	}
	if err := f.checkLetters(); err != nil {
		return err
	}
	width, height := f.size()
	if format == "pdf" {
		page := newPDF(width, height)
		f.draw(page)
		return page.document.Output(w)
	}
	image := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))
	f.draw(image)
	var file bytes.Buffer
	if err := png.Encode(&file, image.Image()); err != nil {
		return err
	}
	_, err := w.Write(withResolution(file.Bytes()))
	return err
}

const dotsPerInch = 300

// withResolution adds the chunk pHYs, which Go's encoder lacks, after the header.
func withResolution(file []byte) []byte {
	const header, perMetre = 33, dotsPerInch * 10_000 / 254
	chunk := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("pHYs"), perMetre), perMetre), 1)
	return slices.Concat(file[:header], []byte{0, 0, 0, 9}, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), file[header:])
}

// checkLetters refuses text that the built-in font would draw as empty boxes.
func (f *Figure) checkLetters() error {
	var drawn recorder.Canvas
	f.draw(&drawn)
	for _, action := range drawn.Actions {
		if text, ok := action.(*recorder.FillString); ok && !isInFont(text.String) {
			return fmt.Errorf("the font of PNG and PDF figures has Latin, Greek and Cyrillic letters, and cannot write %q; save the figure as SVG, which uses your own fonts", text.String)
		}
	}
	return nil
}

// isInFont reports whether the built-in font has all the letters of a text.
func isInFont(text string) bool {
	face := font.DefaultCache.Lookup(sans, 10).Face
	var buffer sfnt.Buffer
	return !strings.ContainsFunc(text, func(r rune) bool {
		glyph, _ := face.GlyphIndex(&buffer, r)
		return glyph == 0
	})
}

// svgText matches a text of the SVG: its tag up to the closing bracket, the size of its font, and its content.
var svgText = regexp.MustCompile(`(<text [^>]*font-size:([\d.]+)px[^>]*)>([^<]*)`)

// withTextWidths gives each text of an SVG the width for which it was placed. In a browser that has only a wider font,
// labels would else run into each other. The width of letters that the built-in font lacks is unknown, and stays free.
func withTextWidths(drawing string) string {
	return svgText.ReplaceAllStringFunc(drawing, func(element string) string {
		parts := svgText.FindStringSubmatch(element)
		size, err := strconv.ParseFloat(parts[2], 64)
		content := html.UnescapeString(parts[3])
		if err != nil || !isInFont(content) {
			return element
		}
		width := textStyle(vg.Length(size), ink).Width(content)
		return fmt.Sprintf(`%s textLength="%.1f" lengthAdjust="spacingAndGlyphs">%s`, parts[1], width, parts[3])
	})
}

func (f *Figure) svg() string {
	canvas := vgsvg.New(f.size())
	f.draw(canvas)
	var text bytes.Buffer
	_, _ = canvas.WriteTo(&text) // a buffer takes everything
	// Arial and Helvetica have the same widths.
	return strings.ReplaceAll(text.String(), `"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`)
}

// Inline returns the SVG for a page, with an invisible shape over all that has a tip or a link.
// Each link passes through address, which can add the state of the page to it.
func (f *Figure) Inline(description string, address func(link string) string) template.HTML {
	return f.inline(description, address)
}

// Still returns the SVG for a page that is to be printed, without tips and links.
func (f *Figure) Still(description string) template.HTML { return f.inline(description, nil) }

func (f *Figure) inline(description string, address func(link string) string) template.HTML {
	_, drawing, _ := strings.Cut(withTextWidths(f.svg()), `xlink">`)
	var spots []spot
	var columns string
	if address != nil { // drawing has found them
		spots = f.spots
		columns = f.columnsSVG()
	}
	drawing = strings.TrimSuffix(strings.TrimSpace(drawing), "</svg>")
	width, height := f.size()
	var page strings.Builder
	fmt.Fprintf(&page, `<svg viewBox="0 0 %g %g" role="group" aria-label="%s"><g aria-hidden="true">%s</g>%s<g class="spots">`,
		width, height, html.EscapeString(description), drawing, columns)
	for _, s := range spots {
		size, rounding, open, end := s.Size(), vg.Length(0), `<g role="img"`, "</g>"
		if s.round {
			rounding = size.X / 2
		}
		if s.Link != "" {
			open, end = fmt.Sprintf(`<a href="%s"`, html.EscapeString(address(s.Link))), "</a>"
			if !s.major {
				open += ` tabindex="-1"`
			}
		}
		fmt.Fprintf(&page, `%s aria-label="%s"><rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f"/>%s`,
			open, html.EscapeString(s.Tip), s.Min.X, height-s.Max.Y, size.X, size.Y, rounding, end)
	}
	return template.HTML(page.String() + "</g></svg>")
}

// Wide reports whether the figure needs the whole width of a page.
func (f *Figure) Wide() bool { return f.width == wide }
