package figure

import (
	"image"
	"image/color"
	"math"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdf is a vg.Canvas for what figures draw: lines, whole circles, and text in one font.
// It stands in for gonum's, which garbles every letter outside ASCII.
type pdf struct {
	document *fpdf.Fpdf
	height   float64
	pen
	saved []pen
}

// pen is applied anew for each shape, since fpdf does not know what the end of a transform restores.
type pen struct {
	colour color.NRGBA
	width  float64
	dashes []float64
}

func newPDF(width, height vg.Length) *pdf {
	document := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	document.AddUTF8FontFromBytes("sans", "", liberationsansregular.TTF)
	document.AddPage()
	return &pdf{document: document, height: height.Points()}
}

// xy gives fpdf's coordinates, which start at the top.
func (p *pdf) xy(at vg.Point) (x, y float64) { return at.X.Points(), p.height - at.Y.Points() }

func (p *pdf) SetLineWidth(width vg.Length) { p.width = width.Points() }

func (p *pdf) SetLineDash(pattern []vg.Length, _ vg.Length) {
	p.dashes = nil
	for _, length := range pattern {
		p.dashes = append(p.dashes, length.Points())
	}
}

func (p *pdf) SetColor(c color.Color) {
	if p.colour = (color.NRGBA{A: 0xff}); c != nil {
		p.colour = color.NRGBAModel.Convert(c).(color.NRGBA)
	}
}

func (p *pdf) Rotate(radians float64) { p.document.TransformRotate(radians*180/math.Pi, 0, p.height) }
func (p *pdf) Translate(by vg.Point)  { p.document.TransformTranslate(by.X.Points(), -by.Y.Points()) }
func (p *pdf) Scale(x, y float64)     { p.document.TransformScale(100*x, 100*y, 0, p.height) }

func (p *pdf) Push() {
	p.saved = append(p.saved, p.pen)
	p.document.TransformBegin()
}

func (p *pdf) Pop() {
	p.pen, p.saved = p.saved[len(p.saved)-1], p.saved[:len(p.saved)-1]
	p.document.TransformEnd()
}

// applyColour makes the current colour that of the lines, fills and text to come.
func (p *pdf) applyColour() {
	r, g, b := int(p.colour.R), int(p.colour.G), int(p.colour.B)
	p.document.SetDrawColor(r, g, b)
	p.document.SetFillColor(r, g, b)
	p.document.SetTextColor(r, g, b)
	p.document.SetAlpha(float64(p.colour.A)/0xff, "Normal")
}

func (p *pdf) Stroke(path vg.Path) {
	if p.width > 0 {
		p.document.SetLineWidth(p.width)
		p.document.SetDashPattern(p.dashes, 0)
		p.trace(path, "D")
	}
}

func (p *pdf) Fill(path vg.Path) { p.trace(path, "F") }

func (p *pdf) trace(path vg.Path, style string) {
	p.applyColour()
	if len(path) > 1 && path[1].Type == vg.ArcComp {
		x, y := p.xy(path[1].Pos)
		p.document.Circle(x, y, path[1].Radius.Points(), style)
		return
	}
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			p.document.MoveTo(p.xy(part.Pos))
		case vg.LineComp:
			p.document.LineTo(p.xy(part.Pos))
		case vg.CloseComp:
			p.document.ClosePath()
		}
	}
	p.document.DrawPath(style)
}

func (p *pdf) FillString(face font.Face, at vg.Point, text string) {
	p.applyColour()
	p.document.SetFont("sans", "", face.Font.Size.Points())
	x, y := p.xy(at)
	p.document.Text(x, y, text)
}

func (p *pdf) DrawImage(vg.Rectangle, image.Image) { p.document.SetErrorf("a figure holds no images") }
