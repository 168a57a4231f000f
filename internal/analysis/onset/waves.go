package onset

import (
	"math"
	"slices"
)

// ofFrequency reports whether a turn is one of how many documents have the word, and not of its contexts.
func (t Turn) ofFrequency() bool { return t.Kind == Appears || t.Kind == Vanishes }

// frequencyTurns returns every wave of a word's coming and going, in order of time, and the main turn among them. That is
// the first wave of the given main turn in the pair's time, if that is of frequency too. All get one fitted curve.
func (d *Dater) frequencyTurns(word string, main Turn) (_ Turn, others []Turn) {
	var all []Turn
	for _, turn := range d.riseAndFall(word) {
		if turn.Kind != main.Kind {
			all = append(all, d.waves(word, turn, d.reachOf(turn))...)
		}
	}
	others = slices.Clone(all)
	if main.ofFrequency() {
		waves := d.waves(word, main, d.reachOf(main))
		first := max(0, slices.IndexFunc(waves, func(t Turn) bool { return d.compared.meets(t.rise) }))
		main, all = waves[first], append(all, waves...)
		others = slices.Concat(others, waves[:first], waves[first+1:])
	}
	slices.SortStableFunc(all, byStart)
	for _, turn := range all {
		for i := range turn.Curve {
			time := d.calendar.timeOf(turn.Curve[i].Date)
			for j, wave := range all {
				if j == 0 || time >= wave.rise.start() {
					turn.Curve[i].Fitted = wave.fitted(time)
				}
			}
		}
	}
	return main, others
}

func byStart(a, b Turn) int { return a.rise.start() - b.rise.start() }

// reachOf returns the time in which a turn of frequency may have further waves: that of its fit, and all years on its rare side.
func (d *Dater) reachOf(turn Turn) window {
	if turn.Kind == Appears {
		return window{d.all.from, turn.rise.fitted.to}
	}
	return window{turn.rise.fitted.from, d.all.to}
}

// waves parts a turn of frequency into the waves that it has within a window, in order of time. One fit finds only the
// largest, so the times before and after that are searched again. A pause must lie between two waves, or any steady growth would be cut up.
func (d *Dater) waves(word string, turn Turn, w window) []Turn {
	const pause = 4 // in steps of time
	fit := func(from, to int) (Turn, bool) {
		return d.turnOfFrequency(word, turn.Kind, window{from, to}, window{from, to})
	}
	r := turn.rise
	cut := r.start()
	if turn.Kind == Appears && r.high < d.timeOfUse(word).from { // one ramp through several waves starts before any
		cut = r.half()
	}
	first, found := fit(w.from, cut-1)
	var second Turn
	if found = found && isWave(first, turn) && first.rise.end()+pause < cut; found {
		second, found = fit(first.rise.end(), r.fitted.to)
	}
	if !found {
		second, found = fit(r.first.end(), w.to)
		if found = found && isWave(second, turn) && r.first.end()+pause < second.rise.start(); found {
			first, found = fit(r.fitted.from, second.rise.start()-1)
		}
	}
	if !found {
		return []Turn{turn}
	}
	first.partial, second.partial = turn.partial || turn.Kind == Vanishes, turn.partial || turn.Kind == Appears
	return append(
		d.waves(word, first, window{w.from, second.rise.start() - 1}),
		d.waves(word, second, window{first.rise.end(), w.to})...)
}

// isWave reports whether a turn beside a larger one is clear enough to be told apart. It must be far beyond chance, and either
// change the share tenfold, or by a fifth of the documents, or twofold and by a tenth as much as the larger does.
func isWave(turn, larger Turn) bool {
	less, more := min(turn.Before, turn.After), max(turn.Before, turn.After)
	isLarge := more >= 10*less || more-less >= leastShift || more >= 2*less && more-less >= math.Abs(larger.After-larger.Before)/10
	return isLarge && turn.P <= level/50
}
