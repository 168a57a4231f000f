package onset

import "slices"

// rise is the course of a change: one ramp, or two if it came in two waves.
type rise struct {
	first, second ramp    // the same ramp twice if there is one
	firstShare    float64 // of the whole rise
	low, high     int     // the 95% interval of its start
	fitted        window  // the time that it was fitted to
}

func (r rise) start() int { return r.first.start }
func (r rise) end() int   { return r.second.end() }

// at returns the share of the rise that is done at a time.
func (r rise) at(time int) float64 {
	return r.firstShare*r.first.at(time) + (1-r.firstShare)*r.second.at(time)
}

// half returns the time by which half of the rise is done.
func (r rise) half() int {
	time := r.start()
	for r.at(time) < 0.5 {
		time++
	}
	return time
}

// fitWithin returns the rise that fits the cells of a window, which need two times. A rise that is under way at an edge is
// fitted again with the cells beyond that edge, as far as reach goes. Other cells are left out, since they may belong to another change.
func fitWithin(cells []cell, w, reach window) rise {
	inside := w.cells(cells)
	r := fitRise(inside)
	r.fitted = w
	seen := noTime
	for _, c := range inside {
		seen = seen.with(c.time)
	}
	wider := w
	if r.low <= seen.from+1 {
		wider.from = reach.from
	}
	if r.end() >= seen.to-r.second.length/3 { // the lengths that are tried differ by a third
		wider.to = reach.to
	}
	if more := wider.cells(cells); len(more) > len(inside) {
		if again := fitRise(more); w.meets(again) {
			again.fitted = wider
			return again
		}
	}
	return r
}

// fitRise returns the rise that fits some cells, which need two times.
//
// One ramp through two waves starts years before either does. So a ramp is also fitted to the first half of a long one and
// another to what follows it, and the two are taken if they fit far better.
func fitRise(cells []cell) rise {
	const long, farBetter = 6, 40 // in steps of time, and in times the noise
	one, noise := newSeries(cells).fit()
	if one.first.length < long {
		return one
	}
	early := newSeries(slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.time > one.half() }))
	if len(early.times) < 2 {
		return one
	}
	two, _ := early.fit()
	late := newSeries(slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.time < two.end() }))
	if len(late.times) < 2 {
		return one
	}
	second, _ := late.best(late.accumulate(nil, once), late.candidates(false), estimateCost*noise)
	before, _ := meanOf(cells, func(time int) bool { return time < two.start() })
	between, _ := meanOf(late.cells, func(time int) bool { return time < second.start })
	after, _ := meanOf(late.cells, func(time int) bool { return time >= second.end() })
	two.second, two.firstShare = second.ramp, (between-before)/(after-before)
	if before < between && between < after && two.explains(cells) > one.explains(cells)+farBetter*noise {
		return two
	}
	return one
}

// explains returns the weighted sum of squares of some cells that the rise accounts for.
func (r rise) explains(cells []cell) float64 {
	mean, total := meanOf(cells, func(int) bool { return true })
	var x, xx, xy float64
	for _, c := range cells {
		done := r.at(c.time)
		x, xx, xy = x+c.weight*done, xx+c.weight*done*done, xy+c.weight*done*(c.value-mean)
	}
	return xy * xy / (xx - x*x/total)
}
