package cluster

import (
	"errors"

	"gonum.org/v1/gonum/mat"

	"lexshift/internal/vec"
)

// ridge shrinks the effect of a feature that few rows have.
const ridge = 5

// Effects returns, by feature, what having it adds to a row's direction beside other rows of its group: a ridge regression
// with an intercept for each group. has lists each row's features; the groups are runs of rows that end at ends.
func Effects(rows vec.Matrix, ends []int, has [][]int32, features int) (vec.Matrix, error) {
	gram, sums, from := mat.NewSymDense(features, nil), vec.NewMatrix(features, rows.Dim), 0
	for _, to := range ends {
		group, counts := rows.Slice(from, to).Clone(), mat.NewVecDense(features, nil)
		group.NormaliseRows()
		group.Subtract(group.Mean())
		for i, own := range has[from:to] {
			for at, f := range own {
				vec.AddScaled(sums.Row(int(f)), 1, group.Row(i))
				counts.SetVec(int(f), counts.AtVec(int(f))+1)
				for _, g := range own[at:] {
					gram.SetSym(int(f), int(g), gram.At(int(f), int(g))+1)
				}
			}
		}
		gram.SymRankOne(gram, -1/float64(to-from), counts)
		from = to
	}
	for f := range features {
		gram.SetSym(f, f, gram.At(f, f)+ridge)
	}
	var factors mat.Cholesky
	var inverse mat.SymDense
	if !factors.Factorize(gram) || factors.InverseTo(&inverse) != nil {
		return vec.Matrix{}, errors.New("the regression on the neighbouring words has no solution")
	}
	effects := vec.NewMatrix(features, rows.Dim)
	for f := range features {
		for g := range features {
			vec.AddScaled(effects.Row(f), float32(inverse.At(f, g)), sums.Row(g))
		}
	}
	return effects, nil
}
