package sgns

import "math"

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
