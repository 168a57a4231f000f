package figure

import (
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg/recorder"
)

func TestNoLabelIsCutOrLeavesItsFigure(t *testing.T) {
	for _, repeats := range []int{3, 12} {
		name := "similarity to " + strings.Repeat("prosperous,", repeats) + "rich less " + strings.Repeat("destitute,", repeats) + "poor"
		one := []Value{{Series: "s", Category: "c", Y: 1}}
		lines := func(c Chart) *Figure {
			for _, v := range c.Values {
				c.Add(v)
			}
			return c.Bars()
		}
		for place, f := range map[string]*Figure{
			"y axis":      lines(Chart{Y: name, Values: one}),
			"wide y axis": lines(Chart{Y: name, Values: one, Wide: true}),
			"legend":      lines(Chart{Values: []Value{{Series: name, Category: "c", Y: 1}}}),
			"category":    lines(Chart{Values: []Value{{Category: name, Y: 1}}}),
			"x axis":      Intervals{X: name, All: []Interval{{Name: "a", High: 1}}}.Rows(),
			"row":         Intervals{All: []Interval{{Name: name, High: 1}}}.Rows(),
			"lane":        Lanes("", false, []Lane{{Name: name, Steps: []Step{{From: 1900, To: 1910}}}}),
		} {
			var drawn recorder.Canvas
			f.draw(&drawn)
			var written strings.Builder
			for _, action := range drawn.Actions {
				line, isText := action.(*recorder.FillString)
				if !isText {
					continue
				}
				written.WriteString(line.String)
				room := f.width
				if strings.HasSuffix(place, "y axis") && f.heading == "" {
					room = f.height
				}
				if width := textStyle(line.Size, ink).Width(line.String); width > room-2*margin {
					t.Errorf("%s: %q takes %.0f of %.0f points", place, line.String, width, room)
				}
			}
			if !strings.Contains(strings.ReplaceAll(written.String(), " ", ""), strings.ReplaceAll(name, " ", "")) {
				t.Errorf("%s: the figure says only %s", place, written.String())
			}
		}
	}
}

func TestALabelOnAPageKeepsItsWidthInAnyFont(t *testing.T) {
	drawn := string(Intervals{All: []Interval{{Name: "a & b"}, {Name: "語"}}}.Rows().Still(""))
	width := fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs">a &amp; b<`, textStyle(9, ink).Width("a & b"))
	if !strings.Contains(drawn, width) || strings.Contains(drawn, `Glyphs">語`) {
		t.Error(drawn)
	}
}
