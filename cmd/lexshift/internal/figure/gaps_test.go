package figure

import (
	"strings"
	"testing"
)

func TestNoCurveCrossesAGap(t *testing.T) {
	var points []Point
	for _, year := range []float64{1815, 1820, 1870, 1890, 1900} {
		points = append(points, Point{X: year, Y: 50, Low: 40, High: 60, Fitted: 50})
	}
	gaps := []Gap{{Name: "1821 to 1869", First: 1821, Last: 1869}, {Name: "1950 to 1960", First: 1950, Last: 1960}}
	if stretches := betweenGaps(points, gaps); len(stretches) != 2 || len(stretches[0]) != 2 || len(stretches[1]) != 3 {
		t.Errorf("the stretches are %v", stretches)
	}
	curves := []Curve{{Points: points, Onset: Interval{X: 1870, Low: 1821, High: 1870}}}
	if drawn := Curves("", false, curves, gaps).svg(); !strings.Contains(drawn, ">no texts from 1821 to 1869<") {
		t.Errorf("the legend does not name the one gap in sight: %s", drawn)
	}
}
