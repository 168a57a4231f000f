package senses

import (
	"slices"

	"lexshift/internal/vec"
)

// Label is the sense that a person gave a use.
type Label struct {
	Row    int
	Senses []int
	// IsRandom says that the use was drawn by lot, and not picked by the person.
	IsRandom bool
}

const (
	// FewestRandom is how many random labels speak for a word's uses as a whole.
	FewestRandom = 10
	// The classifier learns from mostSeeds of the model's examples, and from fewestSeeds of each sense at least.
	mostSeeds, fewestSeeds = 240, 20
)

// Teach returns the examples from which to classify the uses: people's labels, and the seeds of those of the model's senses
// that stand. seeds has the sense that Induce gave each use, or -1. Both number the senses alike.
// approved has the senses that people have shown to be right, as by naming them.
func Teach(u Uses, seeds []int, labels []Label, approved ...int) (examples []Example) {
	isLabelled := map[int]bool{}
	for _, label := range labels[:min(len(labels), MostExamples)] {
		examples = append(examples, Example{Row: label.Row, Senses: label.Senses, IsLabel: true})
		isLabelled[label.Row] = true
	}
	groups := rowsOf(seeds)
	seeded := 0
	for _, rows := range groups {
		seeded += len(rows)
	}
	replaced := replacedSenses(u, groups, labels, approved)
	for sense, rows := range groups {
		if replaced[sense] {
			continue
		}
		wanted := max(len(rows)*mostSeeds/max(seeded, 1), fewestSeeds)
		for _, row := range rows[:min(wanted, len(rows))] {
			if !isLabelled[row] {
				examples = append(examples, Example{Row: row, Senses: []int{sense}})
			}
		}
	}
	return examples
}

// replacedSenses returns the model's senses whose uses people have divided in a way of their own.
//
// That takes labels which speak for the sense as a whole, and most of which give another. Corrections do not: they are
// picked for being wrong. So only random labels count, and many with senses that people brought themselves. Even those do not
// if they lie a sense's gap from the rest, as when someone picks the odd uses out of a large sense.
func replacedSenses(u Uses, groups [][]int, labels []Label, approved []int) map[int]bool {
	telling, areRandom := tellingLabels(groups, labels)
	if telling == nil {
		return nil
	}
	r := newRuler(u)
	centres := make([][]float32, len(groups))
	for sense, rows := range groups {
		if len(rows) > 0 {
			centres[sense] = r.centreOf(rows)
		}
	}
	within := make([][]int, len(groups))
	agreeing := make([]int, len(groups))
	for _, label := range telling {
		sense := nearestCentre(r.points.Row(label.Row), centres)
		within[sense] = append(within[sense], label.Row)
		if slices.Contains(label.Senses, sense) {
			agreeing[sense]++
		}
	}
	isVouchedFor := func(sense int) bool {
		return slices.Contains(approved, sense) || slices.ContainsFunc(labels, func(l Label) bool { return slices.Contains(l.Senses, sense) })
	}
	replaced := map[int]bool{}
	var thin []int // the senses with too few labels to speak for them
	var seeded, reached int
	for sense, rows := range within {
		if u.CountUnits(rows) < FewestUnits && !isVouchedFor(sense) {
			thin = append(thin, sense)
		} else if 2*agreeing[sense] < len(rows) && u.CountUnits(rows) >= FewestUnits && (areRandom || !isVouchedFor(sense)) {
			replaced[sense] = r.separation(r.sumsOf(rows), r.sumsOf(groups[sense])) < 1
		}
		seeded += len(groups[sense])
		if replaced[sense] || len(rows) > 0 && slices.Contains(thin, sense) {
			reached += len(groups[sense])
		}
	}
	// Once people's labels reach most of the uses, a sense in which hardly a label fell does not stay beside theirs.
	for _, sense := range thin {
		replaced[sense] = 2*reached > seeded
	}
	return replaced
}

// tellingLabels returns the random labels if there are enough, or else likewise those with a sense that the model lacks, or else nil.
func tellingLabels(groups [][]int, labels []Label) (telling []Label, areRandom bool) {
	var random, own []Label
	for _, label := range labels {
		if label.IsRandom {
			random = append(random, label)
		}
		if sense := label.Senses[0]; sense >= len(groups) || len(groups[sense]) == 0 {
			own = append(own, label)
		}
	}
	switch {
	case len(groups) == 0:
		return nil, false
	case len(random) >= FewestRandom:
		return random, true
	case len(own) >= FewestRandom:
		return own, false
	}
	return nil, false
}

func (r ruler) centreOf(rows []int) []float32 {
	centre := make([]float32, r.points.Dim)
	for _, row := range rows {
		vec.AddScaled(centre, 1/float32(len(rows)), r.points.Row(row))
	}
	return centre
}

// nearestCentre passes over the centres that are nil.
func nearestCentre(point []float32, centres [][]float32) (nearest int) {
	nearest = -1
	var best float32
	for i, centre := range centres {
		if centre == nil {
			continue
		}
		if closeness := vec.Dot(point, centre) - vec.Dot(centre, centre)/2; nearest < 0 || closeness > best {
			nearest, best = i, closeness
		}
	}
	return nearest
}
