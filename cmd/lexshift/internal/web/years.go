package web

import (
	"fmt"
	"math"
	"slices"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/input/date"
	"lexshift/internal/say"
	"lexshift/training"
)

// yearChart is the picture of a corpus's texts over time. It is drawn in HTML, so that periods can be chosen on it at any width.
type yearChart struct {
	Bars    []yearBar
	Step    string // what a bar covers, as "year" or "5 years"
	Highest int64  // the tokens of the highest bar
}

// yearBar is the texts of a span of time. First and Last are its ends as a period is typed.
type yearBar struct {
	First, Last, Tick string
	Documents         int
	Tokens            int64
	Parts             []barPart
}

// barPart is those of a bar's texts that have one colour, which is "" outside all periods.
type barPart struct {
	Colour  string
	Percent float64 // of the highest bar
	tokens  int64
}

// Hint returns what the bar holds, in words.
func (b yearBar) Hint() string {
	span := b.First
	if b.Last != b.First {
		span += " to " + b.Last
	}
	return fmt.Sprintf("%s: %s, %s", span, say.Count(b.Documents, "document"), say.Count(b.Tokens, "token"))
}

// periodColours gives neighbouring periods colours that are easily told apart.
func periodColours(periods []training.PeriodOutline) []string {
	const kinds = 6
	colours := make([]string, len(periods))
	for i := range periods {
		colours[i] = figure.SeriesColour(i%kinds, kinds)
	}
	return colours
}

// timeScale numbers the steps of a chart, which are months or some years.
type timeScale struct {
	ofMonths bool
	years    int
}

// scaleFor takes months for a corpus of up to three years that has them all, and else the fewest round years that make at most 250 bars.
func scaleFor(dates []date.Date) timeScale {
	const mostBars = 250
	span := slices.MaxFunc(dates, date.Date.Compare).Year - slices.MinFunc(dates, date.Date.Compare).Year + 1
	if span <= 3 && !slices.ContainsFunc(dates, func(d date.Date) bool { return d.Month == 0 || d.Year < 1 }) {
		return timeScale{ofMonths: true}
	}
	return timeScale{years: roundAtLeast((span + mostBars - 1) / mostBars)}
}

// roundAtLeast returns the first of 1, 2, 5, 10, 20, 50 and so on that is not below n.
func roundAtLeast(n int) int {
	for power := 1; ; power *= 10 {
		for _, round := range []int{power, 2 * power, 5 * power} {
			if round >= n {
				return round
			}
		}
	}
}

func (s timeScale) stepOf(d date.Date) int {
	if s.ofMonths {
		return 12*d.Year + d.Month - 1
	}
	return int(math.Floor(float64(d.Year) / float64(s.years)))
}

// emptyBar returns the bar of a step. Up to eight of so many bars get a tick.
func (s timeScale) emptyBar(step, bars int) yearBar {
	const ticks = 8
	var bar yearBar
	between := roundAtLeast(1 + bars/ticks)
	if s.ofMonths {
		bar.First = fmt.Sprintf("%d-%02d", step/12, step%12+1)
		bar.Last = bar.First
		between = 1 + bars/ticks
	} else {
		bar.First = fmt.Sprint(step * s.years)
		bar.Last = fmt.Sprint((step+1)*s.years - 1)
	}
	if step%between == 0 {
		bar.Tick = bar.First
	}
	return bar
}

func (s timeScale) String() string {
	switch {
	case s.ofMonths:
		return "month"
	case s.years == 1:
		return "year"
	}
	return say.Count(s.years, "year")
}

// chartYears returns the chart of an outline's dated documents, each in the colour of its period. It has no bars if none is dated.
func chartYears(outline training.Outline, colours []string) (chart yearChart) {
	var dates []date.Date
	for _, document := range outline.Documents {
		if document.Date.Known {
			dates = append(dates, document.Date)
		}
	}
	if dates == nil {
		return chart
	}
	scale := scaleFor(dates)
	first := scale.stepOf(slices.MinFunc(dates, date.Date.Compare))
	last := scale.stepOf(slices.MaxFunc(dates, date.Date.Compare))
	for step := first; step <= last; step++ {
		chart.Bars = append(chart.Bars, scale.emptyBar(step, last-first+1))
	}
	for i := len(chart.Bars) - len(chart.Bars)/12; i < len(chart.Bars); i++ {
		chart.Bars[i].Tick = "" // which would run over the edge
	}
	colourOf := make([]string, len(outline.Documents))
	for i, p := range outline.Periods {
		for _, document := range p.Documents {
			colourOf[document] = colours[i]
		}
	}
	for i, document := range outline.Documents {
		if document.Date.Known {
			bar := &chart.Bars[scale.stepOf(document.Date)-first]
			bar.add(colourOf[i], document.Tokens)
			chart.Highest = max(chart.Highest, bar.Tokens)
		}
	}
	for _, bar := range chart.Bars {
		for i, part := range bar.Parts {
			bar.Parts[i].Percent = 100 * float64(part.tokens) / float64(max(chart.Highest, 1))
		}
	}
	chart.Step = scale.String()
	return chart
}

func (b *yearBar) add(colour string, tokens int64) {
	b.Documents++
	b.Tokens += tokens
	at := slices.IndexFunc(b.Parts, func(part barPart) bool { return part.Colour == colour })
	if at < 0 {
		at = len(b.Parts)
		b.Parts = append(b.Parts, barPart{Colour: colour})
	}
	b.Parts[at].tokens += tokens
}
