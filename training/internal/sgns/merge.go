package sgns

import "lexshift/internal/vec"

const (
	// A row of level k is merged in every 2^k-th round, so that frequent words are merged often and rare ones cost little.
	levels = 9
	// mergeLoad is about how many uses a row gets, in all shards together, between two merges.
	mergeLoad = 64

	// A stiffness is the share of its way to rest that a row goes with each use. It is far larger along the direction that
	// the rows of the other matrix share. They were chosen so that the vectors are as like one model's as two seeds' are.
	usualStiffness, wordStiffness, contextStiffness = 0.02, 1, 0.3
	// The usual stiffness is too low for a text of few words or topics, whose rows spread in few directions.
	stiffnessPerSpread = 0.2
)

// merger joins the shards' copies of one matrix. Where a row had few uses, each copy has learnt something else, and their
// changes add up. Where it had many, each has gone the whole way, and the sum would overshoot, so they are averaged.
type merger struct {
	merged    vec.Matrix
	copies    []vec.Matrix
	loads     []float32 // by row, its uses for each token that is read
	rows      [levels][]int32
	stiffness float32   // along the common direction
	widest    []float32 // the direction, across the common one, in which the rows spread most
}

func newMerger(merged vec.Matrix, loads []float32, stiffness float32, copies int) merger {
	m := merger{merged: merged, loads: loads, stiffness: stiffness, widest: make([]float32, merged.Dim)}
	for range copies {
		own := vec.NewRandomAccessMatrix(merged.Rows, merged.Dim)
		copy(own.Values(), merged.Values())
		m.copies = append(m.copies, own)
	}
	for row, load := range loads {
		level := 0
		for level < levels-1 && load*float32(int(2*roundTokens)<<level) <= mergeLoad {
			level++
		}
		m.rows[level] = append(m.rows[level], int32(row))
	}
	return m
}

// shape is how the rows of a matrix lie, which decides how fast those of the other matrix come to rest.
type shape struct {
	common []float32 // the unit vector that they share
	spread float32   // their mean square along the direction, across that one, where it is largest
}

// shape judges from a few rows, the frequent words most. Each call takes one step of power iteration towards the widest direction.
func (m *merger) shape() shape {
	s, next := shape{common: make([]float32, m.merged.Dim)}, make([]float32, m.merged.Dim)
	var rows float32
	for row := 0; row < m.merged.Rows; row += 1 + row/16 {
		vector := m.merged.Row(row)
		along := vec.Dot(vector, m.widest)
		vec.AddScaled(s.common, 1, vector)
		vec.AddScaled(next, along, vector)
		s.spread, rows = s.spread+along*along, rows+1
	}
	if s.spread /= rows; s.spread == 0 {
		copy(next, m.merged.Row(0))
	}
	vec.Normalise(s.common)
	vec.AddScaled(next, -vec.Dot(next, s.common), s.common)
	vec.Normalise(next)
	m.widest = next
	return s
}

// merge does one of some shares of the rows. It takes as many levels as read has: for each, the tokens that a shard
// has read since its last merge, weighed by the learning rate.
func (m *merger) merge(read []float32, other shape, share, shares int) {
	common, stiffness := other.common, max(usualStiffness, stiffnessPerSpread*other.spread)
	copies, change := float32(len(m.copies)), make([]float32, m.merged.Dim)
	for level, tokens := range read {
		rows := m.rows[level]
		for _, row := range rows[share*len(rows)/shares : (share+1)*len(rows)/shares] {
			merged := m.merged.Row(int(row))
			clear(change)
			vec.AddScaled(change, -copies, merged)
			for _, own := range m.copies {
				vec.AddScaled(change, 1, own.Row(int(row)))
			}
			uses := m.loads[row] * tokens
			across, along := worth(copies, stiffness*uses), worth(copies, max(m.stiffness, stiffness)*uses)
			vec.AddScaled(merged, across, change)
			vec.AddScaled(merged, (along-across)*vec.Dot(change, common), common)
			for _, own := range m.copies {
				copy(own.Row(int(row)), merged)
			}
		}
	}
}

// worth returns the factor, from 1 down to 1/n, by which the sum of n copies' changes becomes what one model would have
// learnt from all their uses. If a copy goes 1 - exp(-x) of its way, that is (1 - exp(-nx)) / (n (1 - exp(-x))), and this is near it.
func worth(n, x float32) float32 { return 1/n + (1-1/n)/(1+n*x/2) }
