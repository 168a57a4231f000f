package uses

import "lexshift/internal/vec"

const (
	// folds is how many models share the scoring, each of which is blind to the units that it scores.
	folds = 5
	// penalty holds a model's weights back, by as much as so many uses would that show no difference.
	penalty = 30
	// ridgeSteps of the conjugate gradient method come close enough to the solution at that penalty.
	ridgeSteps = 6
)

// Discriminate returns, for each described use, how much it looks like those of a high target rather than of a low one.
// That is the prediction of a ridge regression, less the mean target, fitted without the use's own unit.
// The rows must have the mean zero. A use with the weight 0 is scored, and has no part in the fit.
func (s *Sample) Discriminate(uses []Use, described vec.Matrix, targets, weights []float32) []float64 {
	foldOf, numbers := make([]int, len(uses)), map[int64]int{}
	for i := range uses {
		unit := s.Unit(&uses[i])
		if _, seen := numbers[unit]; !seen {
			numbers[unit] = len(numbers)
		}
		foldOf[i] = numbers[unit] % folds
	}
	// accumulate adds to each fold's row the sum of value times the row of each use that the fold learns from.
	accumulate := func(into vec.Matrix, value func(fold, use int) float32) {
		for i := range uses {
			for fold := range folds {
				if fold != foldOf[i] && weights[i] > 0 {
					vec.AddScaled(into.Row(fold), weights[i]*value(fold, i), described.Row(i))
				}
			}
		}
	}
	var sums, totals [folds]float32
	for i := range uses {
		for fold := range folds {
			if fold != foldOf[i] {
				sums[fold], totals[fold] = sums[fold]+weights[i]*targets[i], totals[fold]+weights[i]
			}
		}
	}
	models, residuals := vec.NewMatrix(folds, described.Dim), vec.NewMatrix(folds, described.Dim)
	accumulate(residuals, func(fold, i int) float32 { return targets[i] - sums[fold]/totals[fold] })
	directions, images := residuals.Clone(), vec.NewMatrix(folds, described.Dim)
	for range ridgeSteps {
		images.Clear()
		accumulate(images, func(fold, i int) float32 { return vec.Dot(described.Row(i), directions.Row(fold)) })
		for fold := range folds {
			conjugateStep(models.Row(fold), residuals.Row(fold), directions.Row(fold), images.Row(fold))
		}
	}
	scores := make([]float64, len(uses))
	for i := range uses {
		scores[i] = float64(vec.Dot(described.Row(i), models.Row(foldOf[i])))
	}
	return scores
}

// conjugateStep moves a model along a direction, whose image under X'X is given, and finds the next direction.
func conjugateStep(model, residual, direction, image []float32) {
	before := vec.Dot(residual, residual)
	if before < 1e-12 {
		return
	}
	vec.AddScaled(image, penalty, direction)
	length := before / vec.Dot(direction, image)
	vec.AddScaled(model, length, direction)
	vec.AddScaled(residual, -length, image)
	vec.AddScaled(direction, vec.Dot(residual, residual)/before-1, direction)
	vec.AddScaled(direction, 1, residual)
}
