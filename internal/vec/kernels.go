package vec

// kernelSet is one implementation of every kernel.
type kernelSet struct {
	name         string
	skipGram     func(in, out Matrix, steps []uint32, rate float32)
	addScaled    func(dst []float32, scale float32, v []float32)
	dot          func(a, b []float32) float32
	multiplyAdd  func(dst, a, b Matrix, column int)
	weightedSum  func(dst, data []float32, offsets []uint32, weights []float32)
	products     func(a, b []float32) (ab, aa, bb float64)
	relativeGaps func(a, b []float32) float64
	addWide      func(sums []float64, v []float32)
	scaleWide    func(v []float32, scale float64)
	gloveStep    func(w, c []float32, nextW, nextC *float32, offset, weight, rate float32) float32
	transpose    func(dst, from []float32, dstStride, fromStride int)
	squash       func(v []float32, scale, shift float32)
	adam         func(weights, gradients, means, squares []float32, scale, rate float32)
	keepLarger   func(best []float32, rows []int32, values []float32, row int32)

	availabilities   func(a, r, support []float32, damping, ceiling float32)
	responsibilities func(r, s, support []float32, damping, rival float32)

	gelu, softmax func(v []float32)
	affine        func(v, gain, bias []float32, scale float32)
	butterflies   func(v []float32, half int)
	largest       func(v []float32) float32
	toBytes       func(dst []uint8, v []float32, factor float32)
	// multiplyInt8 does as many of the strips that are left as it takes at once, and returns their number.
	// Where it is nil, its twin Int8Linear.applyGo does the whole product.
	multiplyInt8 func(p int8Product, left int) int
}

var pureGo = kernelSet{
	"go", skipGramGo, addScaledGo, dotGo, multiplyAddGo, weightedSumGo, productsGo, relativeGapsGo, addWideGo, scaleWideGo,
	gloveStepGo, transposeGo, squashGo, adamGo, keepLargerGo, availabilitiesGo, responsibilitiesGo,
	geluGo, softmaxGo, affineGo, butterfliesGo, largestGo, toBytesGo, nil,
}

// supported lists the sets that this processor runs, fastest first.
var supported = append(assemblyKernels(), pureGo)

var active = supported[0]

// Kernel names the kernels in use: "avx512", "avx2", "neon" or "go".
// Results repeat bit for bit under one name, and differ by rounding between names.
func Kernel() string { return active.name }
