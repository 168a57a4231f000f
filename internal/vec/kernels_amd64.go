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
		multiplyAdd:  func(dst, a, b Matrix, column int) { multiplyTiles(dst, a, b, column, false) },
		weightedSum:  weightedSumAVX2,
		products:     productsAVX2,
		relativeGaps: relativeGapsAVX2,
		gloveStep:    gloveStepAVX2,
		transpose:    transposeAVX2,
		squash:       squashAVX2,
		adam:         adamAVX2,
		keepLarger:   keepLargerAVX2,

		availabilities:   availabilitiesAVX2,
		responsibilities: responsibilitiesAVX2,
	}
	if !cpu.X86.HasAVX512F {
		return []kernelSet{avx2}
	}
	avx512 := avx2
	avx512.name, avx512.gloveStep = "avx512", gloveStepAVX512
	avx512.multiplyAdd = func(dst, a, b Matrix, column int) { multiplyTiles(dst, a, b, column, true) }
	avx512.skipGram = func(in, out Matrix, steps []uint32, rate float32) {
		skipGramAVX512(in.data, out.data, steps, 4*in.stride, rate)
	}
	return []kernelSet{avx512, avx2}
}

// tileRows is the height of the tile of the product that a kernel keeps in registers.
const tileRows = 6

// multiplyTiles covers the product with tiles of lineFloats columns, or if wide of panelFloats, going down a block of rows
// while a strip of b is in cache. Where the rows run out, a tile repeats the last one.
func multiplyTiles(dst, a, b Matrix, offset int, wide bool) {
	const blockTiles = 16
	var dstRows, aRows [blockTiles][tileRows]*float32
	for first := 0; first < a.Rows; first += blockTiles * tileRows {
		tiles := min(blockTiles, (a.Rows-first+tileRows-1)/tileRows)
		for i := range tiles * tileRows {
			row := min(first+i, a.Rows-1)
			dstRows[i/tileRows][i%tileRows], aRows[i/tileRows][i%tileRows] = &dst.data[row*dst.stride], &a.data[row*a.stride]
		}
		column := 0
		for ; wide && column+panelFloats <= roundUp(b.Dim, lineFloats); column += panelFloats {
			for tile := range tiles {
				tileAVX512(&dstRows[tile], &aRows[tile], &b.data[column], a.Dim, 4*b.stride, 4*(offset+column))
			}
		}
		for ; column < b.Dim; column += lineFloats {
			for tile := range tiles {
				tileAVX2(&dstRows[tile], &aRows[tile], &b.data[column], a.Dim, 4*b.stride, 4*(offset+column))
			}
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
func tileAVX2(dst, a *[tileRows]*float32, b *float32, depth, strideBytes, offsetBytes int)

//go:noescape
func tileAVX512(dst, a *[tileRows]*float32, b *float32, depth, strideBytes, offsetBytes int)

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
