package sgns

import (
	"math"

	"lexshift/training/internal/static"
)

// aliasTable draws rows in constant time by Walker's method: pick a cell, then the cell's own row or its alias.
type aliasTable []aliasCell

type aliasCell struct {
	ownBelow uint32
	alias    int32
}

// newAliasTable weights row i by counts[i]^exponent.
func newAliasTable(counts []int64, exponent float64) aliasTable {
	weights := make([]float64, len(counts))
	var sum float64
	for i, count := range counts {
		weights[i] = math.Pow(float64(count), exponent)
		sum += weights[i]
	}
	table := make(aliasTable, len(counts))
	var light, heavy []int32
	for i := range weights {
		weights[i] *= float64(len(weights)) / sum
		table[i].alias = int32(i)
		if weights[i] < 1 {
			light = append(light, int32(i))
		} else {
			heavy = append(heavy, int32(i))
		}
	}
	for len(light) > 0 && len(heavy) > 0 {
		cell, donor := light[len(light)-1], heavy[len(heavy)-1]
		light = light[:len(light)-1]
		table[cell] = aliasCell{uint32(max(weights[cell], 0) * math.MaxUint32), donor}
		if weights[donor] -= 1 - weights[cell]; weights[donor] < 1 {
			heavy, light = heavy[:len(heavy)-1], append(light, donor)
		}
	}
	return table
}

func (t aliasTable) draw(random uint64) int32 {
	own := random >> 32 * uint64(len(t)) >> 32
	cell := t[own]
	row := cell.alias
	if uint32(random) < cell.ownBelow { // compiles to a conditional move
		row = int32(own)
	}
	return row
}

// drawAll fills up to 31 rows. It returns a bit for each that is not the given word, and the generator as the draws leave it.
// Inlined, its loop would lose its registers to the caller.
//
//go:noinline
func (t aliasTable) drawAll(rows []int32, word int32, random static.Generator) (others uint32, after static.Generator) {
	others = 1<<(len(rows)&31) - 1
	for i := range rows {
		row := t.draw(random.Next())
		if rows[i] = row; row == word {
			others &^= 1 << (i & 31)
		}
	}
	return others, random
}
