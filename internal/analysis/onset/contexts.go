package onset

import (
	"cmp"
	"math"
	"slices"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/vec"
)

// described is some uses in order of date, with their contexts.
type described struct {
	*Dater
	uses     []uses.Use
	contexts vec.Matrix
	// wider has those uses and any earlier and later ones. The others are scored and shown, but a turn is not learnt from them.
	wider []uses.Use
}

func (d *Dater) describe(sorted []uses.Use) described {
	return described{d, sorted, d.space.Centred(sorted, d.context, d.pair.A, d.pair.B), sorted}
}

// among returns the described uses as a stretch of more, which are in order of date too.
func (d described) among(all []uses.Use) described {
	d.wider = all
	return d
}

func (d described) timeOf(use int) int { return d.times[d.uses[use].Document] }

// cells averages a value of each use within its unit and time.
func (d described) cells(value func(use int) float64) (cells []cell) {
	places := map[cell]int{}
	for i := range d.uses {
		key := cell{time: d.timeOf(i), unit: d.space.Unit(&d.uses[i])}
		if _, seen := places[key]; !seen {
			places[key], cells = len(cells), append(cells, key)
		}
		c := &cells[places[key]]
		c.value, c.weight = c.value+value(i), c.weight+1
	}
	for i, c := range cells {
		cells[i].value, cells[i].weight = c.value/c.weight, contexttest.UnitWeight(c.weight)
	}
	return cells
}

// sides returns the mean contexts of the units before one time, and of those from another on.
func (d described) sides(before, from int, contexts vec.Matrix) (early, late contexttest.UnitMeans) {
	return d.space.ByUnit(d.uses, contexts, func(u *uses.Use) bool { return d.times[u.Document] >= before }),
		d.space.ByUnit(d.uses, contexts, func(u *uses.Use) bool { return d.times[u.Document] < from })
}

// from returns targets that are 1 for the uses from a time on, and weights that take all uses.
func (d described) from(time int) (targets, weights []float32) {
	targets = make([]float32, len(d.uses))
	for i := range targets {
		if d.timeOf(i) >= time {
			targets[i] = 1
		}
	}
	return targets, slices.Repeat([]float32{1}, len(targets))
}

// sharpestTurn starts from the time that best parts the mean contexts of some uses before it from those after, if their shift
// is at least so large. The uses are a stretch of all.
func (d *Dater) sharpestTurn(some, all []uses.Use, leastShift float64) (Turn, bool) {
	if len(some) < 2*fewestUses {
		return Turn{}, false
	}
	seen := d.describe(some).among(all)
	sum, n := make([]float32, seen.contexts.Dim), len(seen.uses)
	best, most := undated, 0.0
	for i := range n - fewestUses {
		vec.AddScaled(sum, 1, seen.contexts.Row(i))
		if gap := float64(vec.Dot(sum, sum)) / float64(i+1) / float64(n-i-1); i+1 >= max(fewestUses, n/20) && n-i > n/20 && seen.timeOf(i+1) > seen.timeOf(i) && gap > most {
			best, most = seen.timeOf(i+1), gap
		}
	}
	if best == undated {
		return Turn{}, false
	}
	if leastShift > 0 {
		early, late := seen.sides(best, best, d.space.Describe(seen.uses, uses.Context))
		if !(contexttest.Shift(early, late, d.context.Overall, d.context.Overall) >= leastShift) {
			return Turn{}, false
		}
	}
	return seen.turn(seen.from(best))
}

// turn dates the rise of the uses that look like those of the target 1. It scores them twice, the second time by what parts
// the uses before the best step from those after it, since a period's edge is seldom the time of the change.
func (d described) turn(targets, weights []float32) (Turn, bool) {
	if d.timeOf(0) == d.timeOf(len(d.uses)-1) {
		return Turn{}, false
	}
	first := len(d.between(d.wider, undated, d.timeOf(0)))
	whole := d.space.Centred(d.wider, d.whole, d.pair.A, d.pair.B)
	own := whole.Slice(first, first+len(d.uses))
	if len(d.wider) > len(d.uses) {
		whole.Subtract(own.Mean())
	}
	scores := d.space.Discriminate(d.uses, own, targets, weights)
	score := func(use int) float64 { return scores[use] }
	step := newSeries(d.cells(score)).step()
	early, late := d.sides(step, step, d.contexts)
	turn := Turn{P: min(1, looks*contexttest.Shuffle(early.Means, late.Means))}
	if !(turn.P <= level) {
		return Turn{}, false
	}
	learnt := window{d.timeOf(0), d.timeOf(len(d.uses) - 1)}
	wide := described{Dater: d.Dater, uses: d.wider}
	targets, weights = wide.from(step)
	clear(weights[:first])
	clear(weights[first+len(d.uses):])
	scores = d.space.Discriminate(d.wider, whole, targets, weights)
	return wide.tell(turn, fitWithin(wide.cells(score), learnt, d.all), scores), true
}

// tell completes a turn from the rise that was fitted to the scores of the uses.
func (d described) tell(turn Turn, r rise, scores []float64) Turn {
	// A change is told as the rise of a new use, unless it is clearly better told as the end of an old one.
	const clearly = 0.15
	var before, after []float64
	for i, score := range scores {
		if !r.fitted.has(d.timeOf(i)) {
			continue
		}
		if d.timeOf(i) < r.start() {
			before = append(before, score)
		} else if d.timeOf(i) >= r.end() {
			after = append(after, score)
		}
	}
	bar, growth := threshold(after, before)
	fadeBar, fade := threshold(negated(before), negated(after))
	if turn.Kind = Rises; fade > growth+clearly {
		turn.Kind, scores, bar = Fades, negated(scores), fadeBar
	}
	counts := map[int]int{}
	shares := d.cells(func(use int) float64 {
		counts[d.timeOf(use)]++
		if scores[use] >= bar {
			return 1
		}
		return 0
	})
	turn.Examples = d.clearest(scores, bar, r, turn.Kind == Fades)
	return d.dated(turn, r, shares, counts)
}

func negated(values []float64) (opposites []float64) {
	for _, value := range values {
		opposites = append(opposites, -value)
	}
	return opposites
}

// threshold returns the score from which on a use counts as one of the kind that some have and others lack, and its merit:
// the share of the former that reach it, less twice the share of the others. A use is thus counted if that is twice as likely.
func threshold(some, others []float64) (bar, merit float64) {
	some, others = slices.Sorted(slices.Values(some)), slices.Sorted(slices.Values(others))
	merit = math.Inf(-1)
	for i, score := range some[:len(some)-len(some)/20] { // a few extreme uses make no kind
		below, _ := slices.BinarySearch(others, score)
		if own := 1 - float64(i)/float64(len(some)) - 2*(1-float64(below)/float64(len(others))); own > merit {
			bar, merit = score, own
		}
	}
	return bar, merit
}

// clearest returns the first sampled uses that clearly show a kind, or for one that fades the last. A use does so if it scores
// above the median of the kind and has one of its telling words, since a few of the many other uses reach the bar by chance.
func (d described) clearest(scores []float64, bar float64, r rise, fades bool) []uses.Novel {
	const mostTelling = 20
	var ofKind, others []uses.Use
	var reached []float64
	for i, u := range d.uses {
		if !r.fitted.has(d.timeOf(i)) {
			continue
		}
		if itsTime := d.timeOf(i) >= r.half() != fades; itsTime && scores[i] >= bar {
			ofKind, reached = append(ofKind, u), append(reached, scores[i])
		} else if !itsTime {
			others = append(others, u)
		}
	}
	if reached == nil {
		return nil
	}
	slices.Sort(reached)
	telling := d.space.Telling(ofKind, others)
	telling = telling[:min(len(telling), mostTelling)]
	var clear []uses.Novel
	for i, u := range d.uses {
		if scores[i] < reached[len(reached)/2] {
			continue
		}
		near := u.Near()
		if own := slices.DeleteFunc(slices.Clone(telling), func(id int32) bool { return !slices.Contains(near, id) }); len(own) > 0 || len(telling) == 0 {
			clear = append(clear, uses.Novel{Use: u, Novelty: scores[i], Telling: d.space.Spell(own, 3)})
		}
	}
	return d.firstOf(clear, fades)
}

// firstOf returns the first few of some uses in order of date, or the last few from the last on, each from its own document if there are so many.
func (d *Dater) firstOf(sorted []uses.Novel, last bool) []uses.Novel {
	order := 1
	if last {
		slices.Reverse(sorted)
		order = -1
	}
	chosen := uses.FromManyDocuments(sorted, examples)
	slices.SortStableFunc(chosen, func(a, b uses.Novel) int { return order * cmp.Compare(d.times[a.Document], d.times[b.Document]) })
	return chosen
}
