//go:build !purego

package vec

import "golang.org/x/sys/cpu"

// Every arm64 processor has NEON. Those from before 2018 lack its dot product of bytes.
func assemblyKernels() []kernelSet {
	neon := pureGo
	neon.name = "neon"
	neon.skipGram = func(in, out Matrix, steps []uint32, rate float32) {
		skipGramNEON(in.data, out.data, steps, 4*roundUp(in.Dim, 8), rate)
	}
	neon.multiplyAdd = func(dst, a, b Matrix, column int) { multiplyTiles(dst, a, b, column, lineFloats) }
	neon.addScaled, neon.dot, neon.weightedSum = addScaledNEON, dotNEON, weightedSumNEON
	neon.gloveStep, neon.squash, neon.adam = gloveStepNEON, squashNEON, adamNEON
	neon.gelu, neon.softmax, neon.affine = geluNEON, softmaxNEON, affineNEON
	neon.butterflies, neon.largest, neon.toBytes = butterfliesNEON, largestNEON, toBytesNEON
	if cpu.ARM64.HasASIMDDP {
		neon.multiplyInt8 = multiplyInt8NEON
	}
	return []kernelSet{neon}
}

func multiplyInt8NEON(p int8Product, _ int) int {
	oneStripNEON(&p)
	return 1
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

//go:noescape
func geluNEON(v []float32)

//go:noescape
func softmaxNEON(v []float32)

//go:noescape
func affineNEON(v, gain, bias []float32, scale float32)

//go:noescape
func butterfliesNEON(v []float32, half int)

//go:noescape
func largestNEON(v []float32) float32

//go:noescape
func toBytesNEON(dst []uint8, v []float32, factor float32)

//go:noescape
func oneStripNEON(p *int8Product)
