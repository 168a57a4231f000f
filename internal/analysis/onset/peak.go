package onset

import (
	"maps"
	"slices"
)

// peak returns the stretch of a window in which the share of the documents that have a word stands out most above the rest.
func (d *Dater) peak(word string, within window) window {
	documents, having := map[int]float64{}, map[int]float64{} // by time
	var all, allHaving float64
	counts := d.space.Counts[word]
	for document, time := range d.times {
		if within.has(time) {
			has := float64(min(counts[int32(document)], 1))
			documents[time]++
			having[time] += has
			all++
			allHaving += has
		}
	}
	times := slices.Sorted(maps.Keys(documents))
	sizes, excesses := make([]float64, len(times)), make([]float64, len(times))
	for i, time := range times {
		sizes[i] = documents[time]
		excesses[i] = having[time] - documents[time]*allHaving/all
	}
	best, most := within, 0.0
	for from := range times {
		var size, excess float64
		for to := from; to < len(times); to++ {
			size += sizes[to]
			excess += excesses[to]
			if explained := excess * excess / (size * (all - size)); excess > 0 && size < all && explained > most {
				best, most = window{times[from], times[to]}, explained
			}
		}
	}
	return best
}

// peaksOutsidePair reports whether a word is far commoner at its peak than in either of the pair's periods.
func (d *Dater) peaksOutsidePair(word string) bool {
	atPeak := d.spanIn(word, d.peak(word, d.all))
	early, late := d.inPair(word)
	return comesOrGoes(early, atPeak) == Appears && comesOrGoes(late, atPeak) == Appears
}

// riseAndFall returns the word's coming before its peak and its going after it, as far as each is found.
func (d *Dater) riseAndFall(word string) (turns []Turn) {
	peak := d.peak(word, d.all)
	atPeak := d.spanIn(word, peak)
	if comesOrGoes(d.spanIn(word, window{d.all.from, peak.from - 1}), atPeak) == Appears {
		upToEnd := window{d.all.from, peak.to}
		if turn, found := d.turnAtPeak(word, Appears, upToEnd); found {
			turns = append(turns, turn)
		}
	}
	if comesOrGoes(atPeak, d.spanIn(word, window{peak.to + 1, d.all.to})) == Vanishes {
		fromStart := window{peak.from, d.all.to}
		if turn, found := d.turnAtPeak(word, Vanishes, fromStart); found {
			turns = append(turns, turn)
		}
	}
	return turns
}

// turnAtPeak is turnOfFrequency in a window that reaches to the far edge of a peak. Its chance allows for the search for that edge.
func (d *Dater) turnAtPeak(word, kind string, within window) (Turn, bool) {
	turn, found := d.turnOfFrequency(word, kind, within, within)
	turn.P *= looks
	return turn, found && turn.P <= level
}
