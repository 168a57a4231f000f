package sgns

import (
	"math"
	"math/bits"
)

// generator is wyrand. Unlike math/rand it inlines, and training draws seven numbers a token.
type generator uint64

func (g *generator) next() uint64 {
	*g += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*g), uint64(*g)^0xe7037ed1a0b428db)
	return high ^ low
}

// below returns a number in [0, n).
func (g *generator) below(n uint32) uint32 {
	return uint32(g.next() >> 32 * uint64(n) >> 32)
}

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
	own := int32(random >> 32 * uint64(len(t)) >> 32)
	cell := t[own]
	keepOwn := int32((int64(uint32(random)) - int64(cell.ownBelow)) >> 63) // all ones or all zeros
	return own&keepOwn | cell.alias&^keepOwn
}
