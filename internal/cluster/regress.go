package cluster

import (
	"errors"

	"gonum.org/v1/gonum/mat"

	"lexshift/internal/vec"
)

// ridge shrinks the effect of a feature that few rows have.
const ridge = 5

// Regression finds what having a feature adds to a row's direction beside other rows of its group:
// a ridge regression with an intercept for each group.
type Regression struct {
	gram *mat.SymDense
	sums vec.Matrix // by feature
}

// NewRegression returns one without rows.
func NewRegression(features, dim int) Regression {
	return Regression{mat.NewSymDense(features, nil), vec.NewMatrix(features, dim)}
}

// Add takes in a group, of which has lists each row's features.
func (r Regression) Add(rows vec.Matrix, has [][]int32) {
	group, counts := rows.Clone(), mat.NewVecDense(r.sums.Rows, nil)
	group.NormaliseRows()
	group.Subtract(group.Mean())
	for i, own := range has {
		for at, f := range own {
			vec.AddScaled(r.sums.Row(int(f)), 1, group.Row(i))
			counts.SetVec(int(f), counts.AtVec(int(f))+1)
			for _, g := range own[at:] {
				r.gram.SetSym(int(f), int(g), r.gram.At(int(f), int(g))+1)
			}
		}
	}
	r.gram.SymRankOne(r.gram, -1/float64(len(has)), counts)
}

// EffectsWithout returns the effects by feature, as all groups but one that was added show them.
func (r Regression) EffectsWithout(rows vec.Matrix, has [][]int32) (vec.Matrix, error) {
	features := r.sums.Rows
	own := NewRegression(features, r.sums.Dim)
	own.Add(rows, has)
	own.gram.ScaleSym(-1, own.gram)
	own.gram.AddSym(own.gram, r.gram)
	vec.AddScaled(own.sums.Values(), -1, r.sums.Values())
	for f := range features {
		own.gram.SetSym(f, f, own.gram.At(f, f)+ridge)
	}
	var factors mat.Cholesky
	var inverse mat.SymDense
	if !factors.Factorize(own.gram) || factors.InverseTo(&inverse) != nil {
		return vec.Matrix{}, errors.New("the regression on the neighbouring words has no solution")
	}
	effects := vec.NewMatrix(features, r.sums.Dim)
	for f := range features {
		for g := range features {
			vec.AddScaled(effects.Row(f), -float32(inverse.At(f, g)), own.sums.Row(g))
		}
	}
	return effects, nil
}
