package contexttest

import (
	"cmp"
	"context"
	"math"

	"lexshift/internal/encoded"
	"lexshift/internal/vec"
)

// census is how many uses each row has, and in how many units.
type census struct {
	uses  []int64
	units []int32
}

func takeCensus(in Input) (census, error) {
	c, lastSeen := census{make([]int64, in.Vectors.Rows), make([]int32, in.Vectors.Rows)}, make([]int32, in.Vectors.Rows)
	var reader encoded.Reader
	for i, unit := range in.Units {
		if err := reader.Each(unit.Passages, func(sentence []int32) {
			for _, word := range sentence {
				if row := in.Rows[word]; row >= 0 {
					if c.uses[row]++; lastSeen[row] != int32(i+1) {
						lastSeen[row] = int32(i + 1)
						c.units[row]++
					}
				}
			}
		}); err != nil {
			return c, err
		}
	}
	return c, nil
}

// batches deals the wanted rows out, so that each batch has frequent and rare ones, and the means of those that
// are under way together fit in memory. Each batch costs a pass over the text, and a few dozen of those cost little.
func (c census) batches(in Input, wanted func(row int) bool) [][]int32 {
	const small, passes = 48 << 20, 32
	var rows []int32
	var bytes int64
	for row, units := range c.units {
		if wanted(row) {
			rows, bytes = append(rows, int32(row)), bytes+int64(units)*int64(4*in.Vectors.Dim+64)
		}
	}
	room := max(1, min(in.Memory/int64(in.Threads), max(small, bytes/passes)))
	batches := make([][]int32, min(len(rows), (int(bytes/room)/in.Threads+1)*in.Threads))
	for i, row := range rows {
		batches[i%len(batches)] = append(batches[i%len(batches)], row)
	}
	return batches
}

// averager turns the uses of a batch of words into a mean context for each unit. It keeps its memory between batches.
type averager struct {
	Input
	reader encoded.Reader
	sum    *vec.RowSum
	slots  []int32 // for each word id its place in the batch, or -1
	found  []int32
	// A word has the rows from its start to its end in these.
	means        vec.Matrix
	uses, units  []int32
	starts, ends []int32
}

func newAverager(in Input) *averager {
	return &averager{Input: in, sum: vec.NewRowSum(in.Vectors), slots: make([]int32, len(in.Rows))}
}

// gather sums the unit-length contexts of the batch's words.
func (a *averager) gather(ctx context.Context, batch []int32, c census, progress func(uses int)) error {
	slotOfRow, size := make([]int32, a.Vectors.Rows+1), int32(0) // both one more, for the row -1
	a.starts, a.ends = a.starts[:0], a.ends[:0]
	for slot, row := range batch {
		slotOfRow[row+1], a.starts, a.ends = int32(slot+1), append(a.starts, size), append(a.ends, size)
		size += c.units[row]
	}
	for word, row := range a.Rows {
		a.slots[word] = slotOfRow[row+1] - 1
	}
	a.means.Reshape(int(size), a.Vectors.Dim)
	a.uses, a.units = append(a.uses[:0], make([]int32, size)...), append(a.units[:0], make([]int32, size)...)
	done := 0
	for i, unit := range a.Units {
		if err := a.reader.Each(unit.Passages, func(sentence []int32) { done += a.add(int32(i), sentence) }); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		if done > 1<<16 || i == len(a.Units)-1 {
			progress(done)
			done = 0
		}
	}
	return nil
}

func (a *averager) add(unit int32, sentence []int32) (uses int) {
	if len(a.found) < len(sentence) {
		a.found = make([]int32, 2*len(sentence))
	}
	found, slots := a.found, a.slots
	for at, word := range sentence { // without a branch, which would be mispredicted
		found[uses] = int32(at)
		uses += int(uint32(^slots[word]) >> 31)
	}
	for _, at := range found[:uses] {
		context := a.contextOf(sentence, int(at))
		squares, slot := vec.Dot(context, context), slots[sentence[at]]
		if !(squares > 0) {
			continue
		}
		if end := a.ends[slot]; end == a.starts[slot] || a.units[end-1] != unit {
			a.units[end], a.ends[slot] = unit, end+1
		}
		row := a.ends[slot] - 1
		vec.AddScaled(a.means.Row(int(row)), float32(1/math.Sqrt(float64(squares))), context)
		a.uses[row]++
	}
	return uses
}

// contextOf sums the vectors around a use, the nearer ones weighing more, as they do in skip-gram.
func (a *averager) contextOf(words []int32, at int) []float32 {
	for i := max(0, at-a.Window); i < min(len(words), at+a.Window+1); i++ {
		if row := a.Rows[words[i]]; row >= 0 && i != at {
			a.sum.Add(row, float32(a.Window+1-max(i-at, at-i)))
		}
	}
	return a.sum.Take()
}

// average returns what gather found for one word of the batch. Call it once.
func (a *averager) average(slot int) map[int]periodUse {
	byPeriod, end := map[int]periodUse{}, int(a.ends[slot])
	for from, to := int(a.starts[slot]), int(a.starts[slot]); from < end; from = to {
		period := a.Units[a.units[from]].Period
		var weights []float64
		for ; to < end && a.Units[a.units[to]].Period == period; to++ {
			n := float64(a.uses[to])
			if n > 1 {
				vec.AddScaled(a.means.Row(to), float32(1/n-1), a.means.Row(to))
			}
			weights = append(weights, UnitWeight(n))
		}
		means := a.means.Slice(from, to)
		byPeriod[period] = periodUse{newProfile(means, weights), means}
	}
	return byPeriod
}
