package ppmi

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"lexshift/internal/cooccur"
	"lexshift/internal/vec"
)

// sparse is a matrix A whose rows each lie together in one heap.
type sparse struct {
	*cooccur.Store
	rows, columns int
}

const (
	// rounds of subspace iteration, on oversampling more directions than are kept (Halko, Martinsson and Tropp, 2011).
	rounds, oversampling = 5, 28
	// Steps is how often Train reports progress.
	Steps = rounds + 1
)

// reduce returns U sqrt(S) for the dim largest singular values. Dimensions past A's rank are zero.
func (m *sparse) reduce(ctx context.Context, dim int, seed uint64, progress func()) (vec.Matrix, error) {
	random, k := rand.New(rand.NewPCG(seed, 0)), min(dim+oversampling, m.columns)
	basis := vec.NewMatrix(m.columns, k)
	for i := range basis.Rows {
		for j := range k {
			basis.Row(i)[j] = float32(random.NormFloat64())
		}
	}
	for range rounds {
		next := vec.NewMatrix(m.columns, k) // A'A basis
		if err := m.times(ctx, basis, func(row []vec.Cell, product []float32) {
			for _, cell := range row {
				vec.AddScaled(next.Row(int(cell.Column)), cell.Value, product)
			}
		}); err != nil {
			return vec.Matrix{}, err
		}
		basis = orthonormal(next)
		progress()
	}
	projected := vec.NewMatrix(m.rows, k)
	if err := m.times(ctx, basis, func(row []vec.Cell, product []float32) { copy(projected.Row(int(row[0].Row)), product) }); err != nil {
		return vec.Matrix{}, err
	}
	return principalAxes(projected, dim)
}

// times visits each row that is not empty, with its product with a dense matrix.
func (m *sparse) times(ctx context.Context, dense vec.Matrix, visit func(row []vec.Cell, product []float32)) error {
	sum := vec.NewRowSum(dense)
	for heap := range cooccur.Heaps {
		cells, err := m.Heap(heap)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		for from, to := 0, 0; from < len(cells); from = to {
			for ; to < len(cells) && cells[to].Row == cells[from].Row; to++ {
				sum.Add(cells[to].Column, cells[to].Value)
			}
			visit(cells[from:to], sum.Take())
		}
	}
	return nil
}

// orthonormal applies Gram-Schmidt twice to each column. One that the others already span becomes zero.
func orthonormal(m vec.Matrix) vec.Matrix {
	columns := m.Transposed()
	for i := range columns.Rows {
		column := columns.Row(i)
		vec.Normalise(column)
		for pass := range 2 * i {
			earlier := columns.Row(pass % i)
			vec.AddScaled(column, -vec.Dot(column, earlier), earlier)
		}
		if vec.Dot(column, column) < 1e-12 {
			clear(column)
		}
		vec.Normalise(column)
	}
	return columns.Transposed()
}

// principalAxes returns Y V / sqrt(S), where Y'Y = V S² V'.
func principalAxes(y vec.Matrix, dim int) (vec.Matrix, error) {
	gram, symmetric := vec.Product(y.Transposed(), y), mat.NewSymDense(y.Dim, nil)
	for i := range y.Dim {
		for j, x := range gram.Row(i) {
			symmetric.SetSym(i, j, float64(x))
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(symmetric, true) {
		return vec.Matrix{}, errors.New("the singular value decomposition did not converge")
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	squares, scaled := eigen.Values(nil), vec.NewMatrix(y.Dim, dim) // the values ascend
	for j := range min(dim, y.Dim) {
		if at := y.Dim - 1 - j; squares[at] > 1e-7*squares[y.Dim-1] {
			for i := range y.Dim {
				scaled.Row(i)[j] = float32(axes.At(i, at) / math.Pow(squares[at], 0.25))
			}
		}
	}
	return vec.Product(y, scaled), nil
}
