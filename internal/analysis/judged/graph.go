package judged

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"lexshift/internal/stats"
)

// graph is a word's use graph: for each use, its edges to the uses that it was judged with.
type graph [][]edge

// edge weighs the median grade of a pair less 2.5, so it is positive where the two uses are more related than not.
type edge struct {
	to     int
	weight float64
}

// clusters returns the sense of each use by correlation clustering, numbered from 1 for the commonest.
// A use for which half of the judgments are "cannot say" gets none.
func clusters(judgments []Judgment) map[string]string {
	senses, balance := map[string]string{}, map[string]int{}
	for _, j := range judgments {
		for _, use := range []string{j.Use, j.Other} {
			if senses[use] = ""; j.Grade > 0 {
				balance[use]++
			} else {
				balance[use]--
			}
		}
	}
	maps.DeleteFunc(balance, func(_ string, lead int) bool { return lead <= 0 })
	ids := slices.Sorted(maps.Keys(balance))
	g, byPair := make(graph, len(ids)), groupBy(judgments, Judgment.Item)
	for _, pair := range slices.SortedFunc(maps.Keys(byPair), compareItems) {
		a, hasA := slices.BinarySearch(ids, pair.First)
		b, hasB := slices.BinarySearch(ids, pair.Second)
		if given := grades(byPair[pair]); hasA && hasB && a != b && given != nil {
			weight := stats.Median(given) - 2.5
			g[a], g[b] = append(g[a], edge{b, weight}), append(g[b], edge{a, weight})
		}
	}
	labels, members := g.partition(), map[int][]int{}
	for use, label := range labels {
		members[label] = append(members[label], use)
	}
	for i, uses := range slices.SortedFunc(maps.Values(members), func(a, b []int) int { return cmp.Or(len(b)-len(a), a[0]-b[0]) }) {
		for _, use := range uses {
			senses[ids[use]] = strconv.Itoa(i + 1)
		}
	}
	return senses
}

// partition returns a cluster for each use, so that the weight of the edges within clusters is as large as it can find.
// That is the same as the least weight of positive edges cut and negative ones kept. It takes the best of several annealings.
func (g graph) partition() (best []int) {
	const attempts = 12
	most := math.Inf(-1)
	for attempt := range uint64(attempts) {
		labels := g.anneal(rand.New(rand.NewPCG(1, attempt)))
		for g.mergeTwo(labels) {
			g.sweep(labels, 0, nil)
		}
		labels = g.connected(labels)
		if within := g.weightWithin(labels); within > most {
			best, most = labels, within
		}
	}
	return best
}

// anneal starts from a cluster for each use, and moves uses between clusters at a falling temperature.
func (g graph) anneal(random *rand.Rand) []int {
	labels := make([]int, len(g))
	for use := range labels {
		labels[use] = use
	}
	for temperature := 2.0; temperature > 0.05; temperature *= 0.96 {
		g.sweep(labels, temperature, random)
	}
	for g.sweep(labels, 0, nil) {
		continue
	}
	return labels
}

// sweep offers each use its neighbours' clusters and an empty one, and reports whether any moved.
// It takes one with a chance proportional to exp(weight / temperature), or at the temperature 0 the best.
func (g graph) sweep(labels []int, temperature float64, random *rand.Rand) (moved bool) {
	sizes, pull := make([]int, len(g)), make([]float64, len(g))
	for _, label := range labels {
		sizes[label]++
	}
	var offered []int
	for use, edges := range g {
		sizes[labels[use]]--
		offered = append(offered[:0], labels[use], slices.Index(sizes, 0))
		for _, e := range edges {
			if pull[labels[e.to]] += e.weight; !slices.Contains(offered, labels[e.to]) {
				offered = append(offered, labels[e.to])
			}
		}
		chosen, most := labels[use], math.Inf(-1)
		for _, label := range offered {
			merit := pull[label]
			if temperature > 0 {
				merit -= temperature * math.Log(random.ExpFloat64()) // Gumbel noise, under which the largest wins with that chance
			}
			if merit > most {
				chosen, most = label, merit
			}
		}
		for _, label := range offered {
			pull[label] = 0
		}
		moved, labels[use] = moved || chosen != labels[use], chosen
		sizes[chosen]++
	}
	return moved
}

// mergeTwo joins the two clusters with the most weight between them, if that is positive, and reports whether it did.
func (g graph) mergeTwo(labels []int) bool {
	between := map[[2]int]float64{}
	for use, edges := range g {
		for _, e := range edges {
			if labels[use] < labels[e.to] {
				between[[2]int{labels[use], labels[e.to]}] += e.weight
			}
		}
	}
	var best [2]int
	for pair, weight := range between {
		if weight > between[best] || weight == between[best] && weight > 0 && slices.Compare(pair[:], best[:]) < 0 {
			best = pair
		}
	}
	for use, label := range labels {
		if label == best[1] {
			labels[use] = best[0]
		}
	}
	return between[best] > 0
}

// connected splits each cluster into the parts that hang together by edges which are not negative. Nothing speaks for joining those.
func (g graph) connected(labels []int) []int {
	parts := slices.Repeat([]int{-1}, len(g))
	var spread func(use, part int)
	spread = func(use, part int) {
		if parts[use] >= 0 {
			return
		}
		parts[use] = part
		for _, e := range g[use] {
			if e.weight >= 0 && labels[e.to] == labels[use] {
				spread(e.to, part)
			}
		}
	}
	for use := range g {
		spread(use, use)
	}
	return parts
}

func (g graph) weightWithin(labels []int) (sum float64) {
	for use, edges := range g {
		for _, e := range edges {
			if labels[use] == labels[e.to] {
				sum += e.weight / 2
			}
		}
	}
	return sum
}
