package senses

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"lexshift/internal/vec"
)

// Example is a use whose sense is given.
type Example struct {
	Row int
	// Senses has one, or several that share the use equally.
	Senses []int
	// IsLabel says that a person gave it. The classifier then follows it closely, and else only with many others.
	IsLabel bool
}

const (
	// Sure is the probability from which a use can stand as a sense's first. Below Doubtful, a use counts for no sense.
	Sure, Doubtful = 0.9, 0.65
	// reference is how many uses, from the first, are the neighbours of all, and neighbours how many of them a use is averaged with.
	reference, neighbours = 500, 8
	// The ridge of a person's label, and of an example that the model gave.
	labelNoise, seedNoise = 0.05, 0.5
	// sharpness turns a regression's values into probabilities: the log odds of two senses are that times the lead of one.
	sharpness = 6
	// secondScatter is small, which makes the second regression nearly linear.
	secondScatter = 0.4
	// MostExamples bounds the regression, whose time grows with the cube of their number.
	MostExamples = 1500
	rowsAtOnce   = 1000
)

// Classify returns, for each use, the probability of each of some senses. The uses must be in random order. A sense without an
// example has none. The probabilities of an example are found without it, so that they show the classifier's errors.
//
// Two kernel ridge regressions are fitted to the examples. The first decides. It sees each use averaged with its nearest
// neighbours, by which the unlabelled uses lend their shape, but which also makes it sure of a use halfway between two senses.
// The second sees the vectors as they are, and can only lower the probability of the first's choice.
func Classify(u Uses, examples []Example, senses int) ([][]float32, error) {
	targets := vec.NewMatrix(len(examples), senses)
	for i, e := range examples {
		for _, sense := range e.Senses {
			targets.Row(i)[sense] = 1 / float32(len(e.Senses))
		}
	}
	if usual := targets.Mean(); slices.Max(usual) > 1-1e-4 { // there is one sense
		return slices.Repeat([][]float32{probabilitiesOf(usual, usual)}, u.Len()), nil
	}
	probabilities, err := regress(smoothed(u), examples, targets)
	if err != nil {
		return nil, err
	}
	second, err := regress(withScatter(newRuler(u).points, secondScatter), examples, targets)
	if err != nil {
		return nil, err
	}
	for row, own := range probabilities {
		temper(own, second[row])
	}
	return probabilities, nil
}

// temper moves some probabilities towards a second opinion that is less sure of their likeliest sense, as far as that stays the likeliest.
func temper(own, second []float32) {
	const margin = 1e-3
	first := Likeliest(own)
	if second[first] >= own[first] {
		return
	}
	step := float32(1)
	for sense := range own {
		lead, secondLead := own[first]-own[sense], second[first]-second[sense]
		if sense != first && secondLead < margin {
			step = min(step, max(lead-margin, 0)/(lead-secondLead+margin))
		}
	}
	for sense := range own {
		own[sense] += step * (second[sense] - own[sense])
	}
}

// regress returns the probabilities of some points by a ridge regression with the kernel exp(-d²/2).
func regress(points vec.Matrix, examples []Example, targets vec.Matrix) ([][]float32, error) {
	rows := make([]int32, len(examples))
	for i, e := range examples {
		rows[i] = int32(e.Row)
	}
	known := points.Select(rows)
	inverse, err := invertKernel(known, examples)
	if err != nil {
		return nil, err
	}
	usual := targets.Mean()
	targets = targets.Clone()
	targets.Subtract(usual)
	coefficients := vec.Product(inverse, targets)

	values := make([][]float32, 0, points.Rows)
	for from := 0; from < points.Rows; from += rowsAtOnce {
		fitted := vec.Product(gaussian(points.Slice(from, min(from+rowsAtOnce, points.Rows)), known), coefficients)
		for row := range fitted.Rows {
			values = append(values, fitted.Row(row))
		}
	}
	for i, e := range examples { // without the example, the fit is its target less coefficient / inverse[i][i]
		copy(values[e.Row], targets.Row(i))
		vec.AddScaled(values[e.Row], -1/inverse.Row(i)[i], coefficients.Row(i))
	}
	for row, value := range values {
		vec.AddScaled(value, 1, usual)
		values[row] = probabilitiesOf(value, usual)
	}
	return values, nil
}

// probabilitiesOf returns the softmax of the regression's values, over the senses that have a share of the examples.
func probabilitiesOf(values, usual []float32) []float32 {
	probabilities := make([]float32, len(values))
	var sum float32
	for sense, value := range values {
		if usual[sense] > 0 {
			probabilities[sense] = float32(math.Exp(sharpness * float64(value)))
			sum += probabilities[sense]
		}
	}
	for sense := range probabilities {
		probabilities[sense] /= sum
	}
	return probabilities
}

// Likeliest returns the sense with the highest probability.
func Likeliest(probabilities []float32) int {
	return slices.Index(probabilities, slices.Max(probabilities))
}

// smoothed returns each use's direction, averaged with the mean of its nearest neighbours, and scaled to a scatter of 1.
func smoothed(u Uses) vec.Matrix {
	points := u.directions(reference)
	pool := points.Slice(0, min(reference, u.Len())).Clone()
	count := min(neighbours, pool.Rows/10)
	for from := 0; from < u.Len() && count > 0; from += rowsAtOnce {
		some := points.Slice(from, min(from+rowsAtOnce, u.Len()))
		alike := products(some, pool)
		for row := range some.Rows {
			likeness := alike.Row(row)
			if from+row < pool.Rows {
				likeness[from+row] = -math.MaxFloat32
			}
			for range count {
				nearest := slices.Index(likeness, slices.Max(likeness))
				vec.AddScaled(some.Row(row), 1/float32(count), pool.Row(nearest))
				likeness[nearest] = -math.MaxFloat32
			}
		}
	}
	return withScatter(points, 1)
}

// withScatter centres and scales some points in place, so that the mean squared length of the first few is as given.
func withScatter(points vec.Matrix, wanted float64) vec.Matrix {
	first := points.Slice(0, min(reference, points.Rows))
	points.Subtract(first.Mean())
	scatter := float64(vec.Dot(first.Values(), first.Values())) / float64(first.Rows)
	vec.AddScaled(points.Values(), float32(math.Sqrt(wanted/max(scatter, 1e-9))-1), points.Values())
	return points
}

// gaussian returns exp(-d²/2) for the distance d between each row of a and each of b.
func gaussian(a, b vec.Matrix) vec.Matrix {
	halves := make([]float32, b.Rows)
	for row := range halves {
		halves[row] = vec.Dot(b.Row(row), b.Row(row)) / 2
	}
	kernel := products(a, b)
	for row := range a.Rows {
		own := vec.Dot(a.Row(row), a.Row(row)) / 2
		for column, product := range kernel.Row(row) {
			kernel.Row(row)[column] = float32(math.Exp(float64(product - own - halves[column])))
		}
	}
	return kernel
}

// invertKernel returns the inverse of the examples' kernel, with each one's noise on the diagonal.
func invertKernel(known vec.Matrix, examples []Example) (vec.Matrix, error) {
	kernel := gaussian(known, known)
	system := mat.NewSymDense(len(examples), nil)
	for i, e := range examples {
		for j := range i {
			system.SetSym(i, j, float64(kernel.Row(i)[j]))
		}
		if e.IsLabel {
			system.SetSym(i, i, 1+labelNoise)
		} else {
			system.SetSym(i, i, 1+seedNoise)
		}
	}
	var factors mat.Cholesky
	if !factors.Factorize(system) || factors.InverseTo(system) != nil {
		return vec.Matrix{}, errors.New("the uses could not be classified, since their vectors are not finite")
	}
	for i := range examples {
		for j := range examples {
			kernel.Row(i)[j] = float32(system.At(i, j))
		}
	}
	return kernel, nil
}
