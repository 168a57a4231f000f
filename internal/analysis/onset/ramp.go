package onset

import (
	"math"
	"math/rand/v2"
	"slices"
)

// cell is what one unit shows at one time.
type cell struct {
	time          int
	unit          int64
	value, weight float64
}

// ramp is a rise from one level to another. At the time t, (t - start + 1) / length of it is done, so the length 1 is a step.
type ramp struct{ start, length int }

func (r ramp) at(time int) float64 { return min(max(float64(time-r.start+1)/float64(r.length), 0), 1) }

// end returns the time by which all of it is done.
func (r ramp) end() int { return r.start - 1 + r.length }

const (
	// A ramp must explain more than a step does, by so many times the noise for each factor e in its length. Otherwise the
	// slow drift that every word has would stretch an abrupt change. The interval asks less, so that it covers a slow start.
	estimateCost, intervalCost = 4, 1
	// resamples is how often the units are drawn again for the interval.
	resamples = 400
	// hopeless is by how many times the noise a ramp must fit worse than the best for no resample to choose it.
	hopeless = 60
)

// series is cells that are ready for ramps to be fitted to them.
type series struct {
	cells []cell
	times []int // that have a cell, in order
	bins  []int // for each cell its place in times
}

func newSeries(cells []cell) series {
	s := series{cells: cells}
	for _, c := range cells {
		s.times = append(s.times, c.time)
	}
	slices.Sort(s.times)
	s.times = slices.Compact(s.times)
	for _, c := range cells {
		bin, _ := slices.BinarySearch(s.times, c.time)
		s.bins = append(s.bins, bin)
	}
	return s
}

// candidate is a ramp with the places in times of its start and of the first time from its end on.
type candidate struct {
	ramp
	from, to int
}

// candidates returns a step at each time but the first, and unless stepsOnly, ramps that grow longer by about a third each.
func (s series) candidates(stepsOnly bool) (all []candidate) {
	for from := 1; from < len(s.times); from++ {
		for r := (ramp{s.times[from], 1}); r.end() <= s.times[len(s.times)-1] && (r.length == 1 || !stepsOnly); r.length += (r.length + 2) / 3 {
			to, _ := slices.BinarySearch(s.times, r.end())
			all = append(all, candidate{r, from, to})
		}
	}
	return all
}

// sums holds, over the times before each, the sums of w, w t, w t², w y and w y t, for the weight w and the value y.
// They give any ramp's fit in constant time. The time t counts from the first.
type sums [][5]float64

// accumulate fills the sums, with each cell's weight multiplied by its factor.
func (s series) accumulate(into sums, factor func(cell int) float64) sums {
	into = append(into[:0], make(sums, len(s.times)+1)...)
	for i, c := range s.cells {
		w, t, own := c.weight*factor(i), float64(c.time-s.times[0]), &into[s.bins[i]+1]
		own[0], own[1], own[2], own[3], own[4] = own[0]+w, own[1]+w*t, own[2]+w*t*t, own[3]+w*c.value, own[4]+w*c.value*t
	}
	for bin := range s.times {
		for k := range into[bin] {
			into[bin+1][k] += into[bin][k]
		}
	}
	return into
}

// explained returns the weighted sum of squares that a ramp accounts for, or 0 if the values fall along it.
func (s series) explained(running sums, c candidate) float64 {
	all, from, to := running[len(s.times)], running[c.from], running[c.to]
	origin, length := float64(c.start-1-s.times[0]), float64(c.length)
	w, wt, wtt, wy, wyt := to[0]-from[0], to[1]-from[1], to[2]-from[2], to[3]-from[3], to[4]-from[4]
	x := (wt-origin*w)/length + all[0] - to[0]
	xx := (wtt-2*origin*wt+origin*origin*w)/(length*length) + all[0] - to[0]
	xy := (wyt-origin*wy)/length + all[3] - to[3]
	rise := max(xy-x*all[3]/all[0], 0)
	return rise * rise / max(xx-x*x/all[0], 1e-12)
}

// best returns the candidate that explains most, after a cost for its length, and how much that is.
func (s series) best(running sums, candidates []candidate, cost float64) (best candidate, most float64) {
	most = math.Inf(-1)
	for _, c := range candidates {
		if merit := s.explained(running, c); merit > most {
			if merit -= cost * math.Log(float64(c.length)); merit > most {
				best, most = c, merit
			}
		}
	}
	return best, most
}

func once(int) float64 { return 1 }

// step returns the time from which on the values are most above those before. The series needs two times.
func (s series) step() int {
	best, _ := s.best(s.accumulate(nil, once), s.candidates(true), 0)
	return best.start
}

// fit returns the one ramp that fits best, and the variance that it leaves in a cell. The series needs two times.
// The interval gives each unit a random weight, as drawing the units again would, and fits again. It reaches back over
// any times without a cell, in which the rise could have begun unseen.
func (s series) fit() (_ rise, noise float64) {
	running, candidates := s.accumulate(nil, once), s.candidates(false)
	_, most := s.best(running, candidates, 0)
	all, squares := running[len(s.times)], 0.0
	units, unitOf := map[int64]int{}, make([]int, len(s.cells))
	for i, c := range s.cells {
		if _, seen := units[c.unit]; !seen {
			units[c.unit] = len(units)
		}
		unitOf[i], squares = units[c.unit], squares+c.weight*c.value*c.value
	}
	noise = max(squares-all[3]*all[3]/all[0]-most, 0) / float64(len(s.cells))
	chosen, _ := s.best(running, candidates, estimateCost*noise)
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return s.explained(running, c) < min(most-hopeless*noise, 0.8*most) })

	random, factors, starts := rand.New(rand.NewPCG(1, 1)), make([]float64, len(units)), make([]int, resamples)
	for i := range starts {
		for unit := range factors {
			factors[unit] = random.ExpFloat64()
		}
		running = s.accumulate(running, func(cell int) float64 { return factors[unitOf[cell]] })
		again, _ := s.best(running, candidates, intervalCost*noise)
		starts[i] = again.from
	}
	slices.Sort(starts)
	first, last := min(starts[resamples/40], chosen.from), max(starts[resamples-1-resamples/40], chosen.from)
	return rise{first: chosen.ramp, second: chosen.ramp, firstShare: 1, low: s.times[first-1] + 1, high: s.times[last]}, noise
}
