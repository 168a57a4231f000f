//go:build !purego

package vec

import "golang.org/x/sys/cpu"

func assemblyKernels() []kernelSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := kernelSet{
		name: "avx2",
		skipGram: func(in, out Matrix, steps []uint32, rate float32) {
			skipGramAVX2(in.data, out.data, steps, 4*roundUp(in.Dim, 8), rate)
		},
		addScaled:    addScaledAVX2,
		dot:          dotAVX2,
		multiplyAdd:  func(dst, a, b Matrix, column int) { multiplyTiles(dst, a, b, column, lineFloats) },
		weightedSum:  weightedSumAVX2,
		products:     productsAVX2,
		relativeGaps: relativeGapsAVX2,
		addWide:      addWideAVX2,
		scaleWide:    scaleWideAVX2,
		gloveStep:    gloveStepAVX2,
		transpose:    transposeAVX2,
		squash:       squashAVX2,
		adam:         adamAVX2,
		keepLarger:   keepLargerAVX2,

		availabilities:   availabilitiesAVX2,
		responsibilities: responsibilitiesAVX2,

		gelu:         geluAVX2,
		softmax:      softmaxAVX2,
		affine:       affineAVX2,
		butterflies:  butterfliesAVX2,
		largest:      largestAVX2,
		toBytes:      toBytesAVX2,
		multiplyInt8: multiplyInt8AVX2,
	}
	if !cpu.X86.HasAVX512F {
		return []kernelSet{avx2}
	}
	avx512 := avx2
	avx512.name, avx512.gloveStep = "avx512", gloveStepAVX512
	avx512.multiplyAdd = func(dst, a, b Matrix, column int) { multiplyTiles(dst, a, b, column, panelFloats) }
	avx512.skipGram = func(in, out Matrix, steps []uint32, rate float32) {
		skipGramAVX512(in.data, out.data, steps, 4*in.stride, rate)
	}
	if cpu.X86.HasAVX512VNNI {
		avx512.multiplyInt8 = multiplyInt8AVX512
	}
	return []kernelSet{avx512, avx2}
}

func multiplyInt8AVX2(p int8Product, _ int) int {
	oneStripAVX2(&p)
	return 1
}

func multiplyInt8AVX512(p int8Product, left int) int {
	if left < 4 {
		return multiplyInt8AVX2(p, left)
	}
	fourStripsAVX512(&p)
	return 4
}

func multiplyStrip(dst, a []tile, width int, b *float32, depth, strideBytes, offsetBytes int) {
	for i := range dst {
		if width == panelFloats {
			tileAVX512(&dst[i], &a[i], b, depth, strideBytes, offsetBytes)
		} else {
			tileAVX2(&dst[i], &a[i], b, depth, strideBytes, offsetBytes)
		}
	}
}

//go:noescape
func weightedSumAVX2(dst, data []float32, offsets []uint32, weights []float32)

//go:noescape
func productsAVX2(a, b []float32) (ab, aa, bb float64)

//go:noescape
func relativeGapsAVX2(a, b []float32) float64

//go:noescape
func addWideAVX2(sums []float64, v []float32)

//go:noescape
func scaleWideAVX2(v []float32, scale float64)

//go:noescape
func skipGramAVX512(in, out []float32, steps []uint32, rowBytes int, rate float32)

//go:noescape
func skipGramAVX2(in, out []float32, steps []uint32, rowBytes int, rate float32)

//go:noescape
func gloveStepAVX2(w, c []float32, nextW, nextC *float32, offset, weight, rate float32) float32

//go:noescape
func gloveStepAVX512(w, c []float32, nextW, nextC *float32, offset, weight, rate float32) float32

//go:noescape
func addScaledAVX2(dst []float32, scale float32, v []float32)

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func tileAVX2(dst, a *tile, b *float32, depth, strideBytes, offsetBytes int)

//go:noescape
func tileAVX512(dst, a *tile, b *float32, depth, strideBytes, offsetBytes int)

//go:noescape
func transposeAVX2(dst, from []float32, dstStride, fromStride int)

//go:noescape
func squashAVX2(v []float32, scale, shift float32)

//go:noescape
func adamAVX2(weights, gradients, means, squares []float32, scale, rate float32)

//go:noescape
func keepLargerAVX2(best []float32, rows []int32, values []float32, row int32)

//go:noescape
func availabilitiesAVX2(a, r, support []float32, damping, ceiling float32)

//go:noescape
func responsibilitiesAVX2(r, s, support []float32, damping, rival float32)

//go:noescape
func geluAVX2(v []float32)

//go:noescape
func softmaxAVX2(v []float32)

//go:noescape
func affineAVX2(v, gain, bias []float32, scale float32)

//go:noescape
func butterfliesAVX2(v []float32, half int)

//go:noescape
func largestAVX2(v []float32) float32

//go:noescape
func toBytesAVX2(dst []uint8, v []float32, factor float32)

//go:noescape
func oneStripAVX2(p *int8Product)

//go:noescape
func fourStripsAVX512(p *int8Product)
