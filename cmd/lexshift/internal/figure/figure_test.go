package figure

import (
	"bytes"
	"image/png"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"lexshift/internal/tsne"
)

func chartOf(names ...string) (c Chart) {
	for i, name := range names {
		c.Add(Value{Series: name, Category: "a", Y: float64(i + 1)})
	}
	return c
}

func TestBarsHaveTheirValuesAndColours(t *testing.T) {
	var file bytes.Buffer
	if err := chartOf("one", "two").Bars().Write(&file, "png"); err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(file.Bytes(), []byte("pHYs\x00\x00\x2e\x23")) {
		t.Error("the file does not say 11,811 dots a metre")
	}
	image, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	var areas [2]float64
	for y := range image.Bounds().Dy() {
		for x := range image.Bounds().Dx() {
			r, g, b, _ := image.At(x, y).RGBA()
			for i, c := range palette[:2] {
				if uint8(r) == c.R && uint8(g) == c.G && uint8(b) == c.B {
					areas[i]++
				}
			}
		}
	}
	if ratio := areas[1] / areas[0]; !(math.Abs(ratio-2) < 0.1) {
		t.Errorf("bars of 1 and 2 cover %v pixels", areas)
	}
}

func TestLettersAreWrittenOrRefused(t *testing.T) {
	var file bytes.Buffer
	for _, format := range []string{"png", "pdf"} {
		if err := chartOf("語").Bars().Write(&file, format); err == nil || !strings.Contains(err.Error(), "SVG") || file.Len() > 0 {
			t.Errorf("%s: %v", format, err)
		}
	}
	if err := chartOf("語\x01").Bars().Write(&file, "svg"); err != nil || !strings.Contains(file.String(), ">語 <") {
		t.Errorf("svg: %v", err)
	}
	file.Reset()
	const words = "țară λόγος слово (a\\b)"
	if err := chartOf(words).Bars().Write(&file, "pdf"); err != nil {
		t.Fatal(err)
	}
	reader := exec.Command("pdftotext", "-", "-")
	if reader.Stdin = &file; reader.Err != nil {
		t.Skip("pdftotext is not on PATH")
	}
	if text, err := reader.Output(); !strings.Contains(string(text), words) {
		t.Errorf("the PDF reads %q (%v)", text, err)
	}
}

func TestTheBandHoldsMostOfTheNoise(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(1, 1)), func(x float64) float64 { return 1 / math.Log(x) }
	var dots []Dot
	for range 20_000 {
		x := 5 * math.Exp(6*random.Float64())
		dots = append(dots, Dot{X: x, Y: truth(x) * math.Exp(0.2*random.NormFloat64())})
	}
	low, middle, high := Band(dots)
	for i, m := range middle {
		if math.Abs(math.Log(m.Y/truth(m.X))) > 0.06 || math.Abs(math.Log(high[i].Y/low[i].Y)-0.8) > 0.16 {
			t.Errorf("at %.0f the band is %.3f, %.3f, %.3f around %.3f", m.X, low[i].Y, m.Y, high[i].Y, truth(m.X))
		}
	}
	if _, few, _ := Band(dots[:50]); len(middle) < 10 || few != nil {
		t.Errorf("bands of %d and %d steps", len(middle), len(few))
	}
}

func TestEveryWordOfACrowdedMapIsNamed(t *testing.T) {
	places := Places{Periods: []string{"a"}, All: []Place{{Word: "far", At: tsne.Point{1, 1}}}}
	for i := range 20 {
		places.All = append(places.All, Place{Word: "neighbour", At: tsne.Point{0.01 * float64(i%4), 0.01 * float64(i/4)}})
	}
	if named := strings.Count(places.Map("far").svg(), ">neighbour<"); named != 20 {
		t.Errorf("%d of 20 are named", named)
	}
}

func TestDegenerateFiguresAreDrawn(t *testing.T) {
	zero := Chart{}
	zero.Add(Value{Category: "a"})
	one, still := Scatter{Kinds: []string{""}, Dots: []Dot{{X: 5}}}, Places{Periods: []string{"a"}, All: []Place{{At: tsne.Point{}}}}
	for i, f := range []*Figure{zero.Bars(), zero.Lines(), zero.Stacks(), one.Plain(), one.OverCounts(), still.Map(""), still.Space(View{Zoom: 1})} {
		if page := string(f.Inline("", strings.Clone)); strings.Contains(page, "NaN") || strings.Contains(page, "Inf") || !strings.Contains(page, "<rect") {
			t.Errorf("figure %d: %s", i, page)
		}
	}
}
