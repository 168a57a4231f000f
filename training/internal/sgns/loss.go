package sgns

import (
	"math"

	"lexshift/internal/vec"
	"lexshift/training/internal/static"
)

// lossPairs is the size of the sample on which the loss is taken, since the kernel has no time for logarithms.
const lossPairs = 4000

// loss returns the mean of -log sigmoid(x.y) - sum over the noise words n of log sigmoid(-x.n), on the same pairs
// every time. It is NaN if the text has none.
func (t *trainer) loss(sentences []sentence) float64 {
	defer func(training static.Generator) { t.random = training }(t.random)
	t.random = static.Generator(^t.Seed)
	softplus := func(x float32) float64 { return max(float64(x), 0) + math.Log1p(math.Exp(-math.Abs(float64(x)))) }
	var sum, pairs float64
	for tries := 0; pairs < lossPairs && tries < lossPairs; tries++ {
		s := sentences[t.random.Below(uint32(len(sentences)))]
		start := int(t.random.Below(uint32(max(1, len(s.words)-32))))
		s.words = s.words[start:min(len(s.words), start+32)]
		outputs, inputs := t.thin(s)
		for i := 0; i < len(outputs); i += 4 {
			at := i + 1 + int(min(t.random.Below(uint32(t.Window)), t.random.Below(uint32(t.Window+1))))
			if at >= len(inputs) {
				continue
			}
			x := t.Words.Row(int(inputs[at]))
			sum, pairs = sum+softplus(-vec.Dot(x, t.Contexts.Row(int(outputs[i])))), pairs+1
			for range t.Negative {
				if noise := t.noise.draw(t.random.Next()); noise != outputs[i] {
					sum += softplus(vec.Dot(x, t.Contexts.Row(int(noise))))
				}
			}
		}
	}
	return sum / pairs
}
