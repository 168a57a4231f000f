package contexttest

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lexshift/internal/vec"
)

const (
	// leastSignal is the smallest share of a mean context's squared length that is taken to be more than noise.
	leastSignal = 0.3
	// In the fit of the drift a word weighs 1 / (1 + its noise / typicalMove), and ridge holds the map back where words are few.
	typicalMove = 0.1
	ridge       = 1
	// driftShare is how much of the move that like words share is put down to the era. The rest counts as change,
	// since a whole field of words can change together.
	driftShare = 0.7
	// sizePower is over 1, which goes easy on names and terms that merely follow their one topic.
	sizePower float64 = 1.35
	// No direction of the moves counts for more than loudest times the mean one. A change of style moves thousands of words
	// along one direction, each by its own amount, and would otherwise fill the top of the ranking with frequent words.
	loudest = 2.5
)

// measureShifts fills in all of the results but P.
//
// With a and b a word's mean contexts, each less its period's mean over all words,
//
//	shift = (|b - a - drift|² - noise) / (|a|² + |b|² - noise)^sizePower
//
// where noise is what sampling alone adds to |b - a|², and drift is driftShare of the move that the word's position predicts.
// The loudest directions of b - a - drift are turned down first.
func measureShifts(profiles [][2]profile, results []Result, dim int) error {
	var kept []int
	for i, p := range profiles {
		if p[0].mean != nil && p[1].mean != nil {
			kept = append(kept, i)
		} else {
			results[i] = Result{Distance: math.NaN(), Shift: math.NaN(), P: math.NaN()}
		}
	}
	if len(kept) == 0 {
		return nil
	}
	centres := [2][]float32{periodMean(profiles, kept, 0), periodMean(profiles, kept, 1)}
	positions, moves := vec.NewMatrix(len(kept), dim+1), vec.NewMatrix(len(kept), dim)
	noises, sizes, weights := make([]float64, len(kept)), make([]float64, len(kept)), make([]float64, len(kept))
	for row, i := range kept {
		early, late := profiles[i][0], profiles[i][1]
		centred, _, noise, size := compare(early, late, centres[0], centres[1])
		a, b := centred[0], centred[1]
		ab, aa, bb := vec.Products(a, b)
		results[i].Distance = min(max(1-ab/math.Sqrt(aa*bb), 0), 2)
		results[i].Weight = 2 * early.weight * late.weight / (early.weight + late.weight)
		noises[row], sizes[row] = noise/size, size
		weights[row] = 1 / (1 + noises[row]/typicalMove)
		scale := float32(math.Sqrt(2 / size))
		for j := range a {
			positions.Row(row)[j], moves.Row(row)[j] = (a[j]+b[j])/2*scale, (b[j]-a[j])*scale
		}
		positions.Row(row)[dim] = 1
	}
	drifts, err := predictMoves(positions, moves, weights)
	if err != nil {
		return err
	}
	for row := range kept {
		vec.AddScaled(moves.Row(row), -driftShare, drifts.Row(row))
	}
	noiseLeft, err := quieten(moves, weights)
	for row, i := range kept {
		results[i].Shift = (float64(vec.Dot(moves.Row(row), moves.Row(row)))/2 - noiseLeft*noises[row]) / math.Pow(sizes[row], sizePower-1)
	}
	return err
}

// quieten shortens the moves along each principal direction whose variance is over loudest times the mean, down to that bound.
// It returns the share of their squared length that is left to the moves of little weight, which are mostly noise.
// With under ten words for each dimension it changes nothing, since a few words' real changes would then be those directions.
func quieten(moves vec.Matrix, weights []float64) (noiseLeft float64, err error) {
	dim := moves.Dim
	if moves.Rows < 10*dim {
		return 1, nil
	}
	weighted := vec.NewMatrix(moves.Rows, dim)
	for row, weight := range weights {
		vec.AddScaled(weighted.Row(row), float32(weight), moves.Row(row))
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(symmetric(vec.Product(weighted.Transposed(), weighted)), true) {
		return 0, errors.New("the context test could not find the directions of the general drift")
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	variances := eigen.Values(nil)
	noise := func() (sum float64) {
		for row, weight := range weights {
			sum += (1 - weight) * float64(vec.Dot(moves.Row(row), moves.Row(row)))
		}
		return sum
	}
	before, bound, axis := noise(), loudest*floats.Sum(variances)/float64(dim), make([]float32, dim)
	for column, variance := range variances {
		if variance <= bound {
			continue
		}
		for j := range axis {
			axis[j] = float32(axes.At(j, column))
		}
		for row := range moves.Rows {
			vec.AddScaled(moves.Row(row), float32(math.Sqrt(bound/variance)-1)*vec.Dot(moves.Row(row), axis), axis)
		}
	}
	return noise() / max(before, 1e-30), nil
}

// symmetric returns the matrix that has the lower triangle of a square one on both sides.
func symmetric(square vec.Matrix) *mat.SymDense {
	s := mat.NewSymDense(square.Rows, nil)
	for i := range square.Rows {
		for j, x := range square.Row(i)[:i+1] {
			s.SetSym(i, j, float64(x))
		}
	}
	return s
}

func periodMean(profiles [][2]profile, kept []int, side int) []float32 {
	var total float64
	for _, i := range kept {
		total += profiles[i][side].weight
	}
	mean := make([]float32, len(profiles[kept[0]][side].mean))
	for _, i := range kept {
		vec.AddScaled(mean, float32(profiles[i][side].weight/total), profiles[i][side].mean)
	}
	return mean
}

// samplingNoise is the expected |b - a|² if the periods were alike, from the scatter of the units within them.
// Where hardly more than one unit on each side leaves no scatter to go by, the gap itself counts as noise.
func samplingNoise(a, b profile, gap float64) float64 {
	const prior = 0.5 // in units
	perUnit := 1/a.units + 1/b.units
	variance := (a.scatter*a.units + b.scatter*b.units + prior*gap/perUnit) / (a.units + b.units - 2 + prior)
	return variance * perUnit
}

// predictMoves returns what a linear map of the positions predicts for each move: the drift that an era's
// style and subjects bring to all words of a kind. The map is fitted by ridge regression, for each word without that word.
func predictMoves(positions, moves vec.Matrix, weights []float64) (vec.Matrix, error) {
	n := positions.Dim
	weighted := vec.NewMatrix(positions.Rows, n)
	for row, weight := range weights {
		vec.AddScaled(weighted.Row(row), float32(weight), positions.Row(row))
	}
	transposed := weighted.Transposed()
	normal := symmetric(vec.Product(transposed, positions))
	for i := range n {
		normal.SetSym(i, i, normal.At(i, i)+ridge)
	}
	var factors mat.Cholesky
	if !factors.Factorize(normal) || factors.InverseTo(normal) != nil {
		return vec.Matrix{}, errors.New("the context test could not fit the general drift")
	}
	inverse := vec.NewMatrix(n, n)
	for i := range n * n {
		inverse.Row(i / n)[i%n] = float32(normal.At(i/n, i%n))
	}
	solved := vec.Product(positions, inverse)
	predicted := vec.Product(solved, vec.Product(transposed, moves))
	for row := range weights {
		// Without the word itself the fit gives (fitted - leverage * observed) / (1 - leverage).
		fitted, leverage := predicted.Row(row), vec.Dot(solved.Row(row), weighted.Row(row))
		vec.AddScaled(fitted, -leverage, moves.Row(row))
		vec.AddScaled(fitted, 1/(1-leverage)-1, fitted)
	}
	return predicted, nil
}
