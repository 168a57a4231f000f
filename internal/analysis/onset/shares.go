package onset

import (
	"math"
	"math/rand/v2"
	"slices"

	"lexshift/internal/analysis/contexttest"
)

// shuffles is how often the units are dealt to the times anew, to test a turn in a sense's share.
const shuffles = 999

// step is a change of a share within a window, before a ramp is fitted to it.
type step struct {
	kind   string // Rises or Fades
	time   int
	p      float64
	within window
}

// findSteps returns the clearest step of some cells, if it is more than chance, and the clearest one the other way on either
// side of it, if that is so too. The window of each then ends at the other.
func findSteps(cells []cell, all window) []step {
	main := testStep(cells, all)
	if !(main.p <= level) {
		return nil
	}
	other := step{p: math.Inf(1)}
	for _, side := range []window{{all.from, main.time - 1}, {main.time, all.to}} {
		if found := testStep(cells, side); found.kind != main.kind && found.p < other.p {
			other = found
		}
	}
	if other.p *= 2; other.p > level { // since two sides are tried
		return []step{main}
	}
	if other.time > main.time {
		main.within.to = other.time - 1
		return []step{main, other}
	}
	main.within.from = other.time
	if other.kind == Rises {
		return []step{other, main}
	}
	return []step{main, other}
}

// testStep returns the step up or down that best fits the cells in a window. Its p is how often any step gains as much
// when whole units are dealt to the times at random, for which each unit stands at the mean of its times.
// The p is NaN if the window has under two times.
func testStep(cells []cell, within window) step {
	inside := within.cells(cells)
	found := step{p: math.NaN(), within: within}
	slices.SortStableFunc(inside, func(a, b cell) int { return a.time - b.time })
	at, gain := sharpestStep(inside, inside)
	if at == 0 {
		return found
	}
	found.kind, found.time = Rises, inside[at].time
	if gain < 0 {
		found.kind = Fades
	}
	whole := wholeUnits(inside)
	_, observed := sharpestStep(whole, whole)
	if observed*gain <= 0 { // the units as wholes do not show it
		found.p = 1
		return found
	}
	const enough = 100 // deals that do as well, after which p is known to be far above the level
	dealt, random := slices.Clone(whole), rand.New(rand.NewPCG(1, 1))
	deals, asLarge := 0, 0
	for ; deals < shuffles && asLarge < enough; deals++ {
		random.Shuffle(len(dealt), func(i, j int) { dealt[i], dealt[j] = dealt[j], dealt[i] })
		if _, byChance := sharpestStep(whole, dealt); math.Abs(byChance) >= math.Abs(observed)*(1-1e-9) {
			asLarge++
		}
	}
	found.p = float64(asLarge+1) / float64(deals+1)
	return found
}

// sharpestStep takes the times of some cells, which are in order, and the values and weights of as many others. It returns the place
// of the first cell after the step that raises the binomial log likelihood most, and that gain, which is negative for a step down.
// Both are 0 if no step gains anything.
func sharpestStep(timed, valued []cell) (at int, gain float64) {
	mean, total := meanOf(valued, func(int) bool { return true })
	flat := logLikelihood(mean*total, total)
	var having, weight float64 // of the cells before the step
	for i := 1; i < len(timed); i++ {
		having += valued[i-1].weight * valued[i-1].value
		weight += valued[i-1].weight
		if timed[i].time == timed[i-1].time {
			continue
		}
		if own := logLikelihood(having, weight) + logLikelihood(mean*total-having, total-weight) - flat; own > max(math.Abs(gain), 1e-9) {
			at, gain = i, math.Copysign(own, mean*weight-having)
		}
	}
	return at, gain
}

// logLikelihood returns k ln(k/n) + (n-k) ln(1 - k/n), that of k successes in n trials under their own share.
func logLikelihood(k, n float64) float64 {
	if k <= 0 || k >= n {
		return 0
	}
	return k*math.Log(k/n) + (n-k)*math.Log1p(-k/n)
}

// wholeUnits joins the cells of each unit into one at the mean of their times, and returns those in order of time.
func wholeUnits(cells []cell) (whole []cell) {
	places := map[int64]int{}
	var times []float64 // weighted sums
	for _, c := range cells {
		at, isSeen := places[c.unit]
		if !isSeen {
			at = len(whole)
			places[c.unit] = at
			whole, times = append(whole, cell{unit: c.unit}), append(times, 0)
		}
		whole[at].value += c.weight * c.value
		whole[at].weight += c.weight
		times[at] += c.weight * float64(c.time)
	}
	for i, c := range whole {
		whole[i].time = int(math.Round(times[i] / c.weight))
		whole[i].value, whole[i].weight = c.value/c.weight, contexttest.UnitWeight(c.weight)
	}
	slices.SortStableFunc(whole, func(a, b cell) int { return a.time - b.time })
	return whole
}

// fitShares is fitRise for cells whose values are shares, which need two times.
//
// A share near 0 varies less than one near a half, so many years without a sense say more than a few years with nothing else.
// Least squares ignore that, so a single ramp is chosen by its binomial likelihood. The interval is widened to hold every start
// that the likelihood does not reject, since resampling alone cannot move a start into the years in which a rare sense went unrecorded.
func fitShares(cells []cell) rise {
	const rejected = 7.35 // the 95% point of twice the log likelihood ratio of a change point
	r := fitRise(cells)
	s := newSeries(cells)
	running, candidates := s.accumulate(nil, once), s.candidates(false)
	deviances := make([]float64, len(candidates))
	least := math.Inf(1) // with the cost of its length
	for i, c := range candidates {
		deviance, length := s.deviance(running, c), math.Log(float64(c.length))
		deviances[i] = deviance + intervalCost*length
		if own := deviance + estimateCost*length; own < least && r.first == r.second {
			least, r.first, r.second = own, c.ramp, c.ramp
		}
	}
	best := slices.Min(deviances)
	for i, c := range candidates {
		if deviances[i] <= best+rejected || c.ramp == r.first {
			r.low, r.high = min(r.low, s.times[c.from-1]+1), max(r.high, c.start)
		}
	}
	return r
}

// deviance returns minus twice the binomial log likelihood of a ramp. That rises from the mean share before its start, by as much as
// makes it expect the shares from there on in sum.
func (s series) deviance(running sums, c candidate) float64 {
	const weight, having = 0, 3 // places in the sums
	const leastShare = 1e-4
	all, from, to := running[len(s.times)], running[c.from], running[c.to]
	before := from[having] / from[weight]
	done := all[weight] - to[weight] // the weights from the start on, each times the part of the ramp that is done
	for bin := c.from; bin < c.to; bin++ {
		done += (running[bin+1][weight] - running[bin][weight]) * c.at(s.times[bin])
	}
	height := max(all[having]-before*all[weight], 0) / done
	within := func(first, end int, part float64) float64 {
		share := min(max(before+height*part, leastShare), 1-leastShare)
		k, n := running[end][having]-running[first][having], running[end][weight]-running[first][weight]
		return -2 * (k*math.Log(share) + (n-k)*math.Log1p(-share))
	}
	deviance := within(0, c.from, 0) + within(c.to, len(s.times), 1)
	for bin := c.from; bin < c.to; bin++ {
		deviance += within(bin, bin+1, c.at(s.times[bin]))
	}
	return deviance
}
