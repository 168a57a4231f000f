//go:build !purego

package vec

// Every arm64 processor has NEON, so there is nothing to detect.
func assemblyKernels() []kernelSet {
	neon := pureGo
	neon.name = "neon"
	neon.skipGram = func(in, out Matrix, steps []uint32, rate float32) {
		skipGramNEON(in.data, out.data, steps, 4*roundUp(in.Dim, 8), rate)
	}
	neon.multiplyAdd = func(dst, a, b Matrix, column int) { multiplyTiles(dst, a, b, column, lineFloats) }
	neon.addScaled, neon.dot, neon.weightedSum = addScaledNEON, dotNEON, weightedSumNEON
	neon.gloveStep, neon.squash, neon.adam = gloveStepNEON, squashNEON, adamNEON
	return []kernelSet{neon}
}

func multiplyStrip(dst, a []tile, _ int, b *float32, depth, strideBytes, offsetBytes int) {
	for i := range dst {
		tileNEON(&dst[i], &a[i], b, depth, strideBytes, offsetBytes)
	}
}

//go:noescape
func skipGramNEON(in, out []float32, steps []uint32, rowBytes int, rate float32)

//go:noescape
func tileNEON(dst, a *tile, b *float32, depth, strideBytes, offsetBytes int)

//go:noescape
func addScaledNEON(dst []float32, scale float32, v []float32)

//go:noescape
func dotNEON(a, b []float32) float32

//go:noescape
func weightedSumNEON(dst, data []float32, offsets []uint32, weights []float32)

//go:noescape
func gloveStepNEON(w, c []float32, nextW, nextC *float32, offset, weight, rate float32) float32

//go:noescape
func squashNEON(v []float32, scale, shift float32)

//go:noescape
func adamNEON(weights, gradients, means, squares []float32, scale, rate float32)
