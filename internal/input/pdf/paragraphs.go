package pdf

import "strings"

// runningText joins the pages. Their footnotes are moved to the end, so that they cut no sentence that runs on to the next page.
func runningText(pages []page) (text string, hasNotes bool) {
	var steps []float64
	for _, p := range pages {
		for i := 1; i < len(p.lines); i++ {
			if step := p.lines[i-1].top - p.lines[i].top; step > 0 {
				steps = append(steps, step)
			}
		}
	}
	step := quantile(steps, 0.4)
	body, notes := withoutNotes(pages)
	return strings.TrimSpace(paragraphs(body, step) + "\n" + paragraphs(notes, step)), len(notes) > 0
}

// paragraphs writes lines, with an empty one where more than the usual step lies between two, or where one ends early.
func paragraphs(lines []line, step float64) string {
	var text strings.Builder
	for i, l := range lines {
		text.WriteString(l.text + "\n")
		if i == len(lines)-1 || strings.HasSuffix(l.text, "-") {
			continue
		}
		next := lines[i+1]
		if l.top-next.top > 1.4*max(step, l.height()) || l.width() < 0.6*next.width() && l.left < next.right && next.left < l.right {
			text.WriteString("\n")
		}
	}
	return text.String()
}
