//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// Both kernels take slices whose length is a multiple of four.

#define SCALE     16
#define SHIFT     17
#define LIMIT     18
#define NEG_LIMIT 19
#define C135135   20
#define C17325    21
#define C378      22
#define C62370    23
#define C3150     24
#define C28       25

// func squashNEON(v []float32, scale, shift float32)
TEXT ·squashNEON(SB), NOSPLIT, $0-32
	MOVD v_base+0(FP), R0
	MOVD v_len+8(FP), R1
	SPLAT(scale+24(FP), SCALE)
	SPLAT(shift+28(FP), SHIFT)
	SPLAT($4.97, LIMIT)
	SPLAT($-4.97, NEG_LIMIT)
	SPLAT($135135.0, C135135)
	SPLAT($17325.0, C17325)
	SPLAT($378.0, C378)
	SPLAT($62370.0, C62370)
	SPLAT($3150.0, C3150)
	SPLAT($28.0, C28)
	B    test

next:
	FMOVQ (R0), F0
	VFMUL(SCALE, 0, 0)
	CLAMP(NEG_LIMIT, LIMIT, 0)
	VFMUL(0, 0, 1)

	// V2 = x (135135 + s (17325 + s (378 + s)))
	VFADD(C378, 1, 2)
	MULTIPLY_ADD(1, 2, C17325, 3)
	MULTIPLY_ADD(1, 3, C135135, 2)
	VFMUL(0, 2, 2)

	// V3 = 135135 + s (62370 + s (3150 + s 28))
	MULTIPLY_ADD(1, C28, C3150, 3)
	MULTIPLY_ADD(1, 3, C62370, 4)
	MULTIPLY_ADD(1, 4, C135135, 3)

	VFDIV(3, 2, 2)
	MULTIPLY_ADD(SCALE, 2, SHIFT, 0)
	FMOVQ.P F0, 16(R0)

test:
	SUBS $4, R1
	BGE  next
	RET

#define RATE         17
#define MEAN_DECAY   18
#define SQUARE_DECAY 19
#define EPSILON      20

// func adamNEON(weights, gradients, means, squares []float32, scale, rate float32)
TEXT ·adamNEON(SB), NOSPLIT, $0-104
	MOVD weights_base+0(FP), R0
	MOVD weights_len+8(FP), R4
	MOVD gradients_base+24(FP), R1
	MOVD means_base+48(FP), R2
	MOVD squares_base+72(FP), R3
	SPLAT(scale+96(FP), SCALE)
	SPLAT(rate+100(FP), RATE)
	SPLAT($0.1, MEAN_DECAY)
	SPLAT($0.01, SQUARE_DECAY)
	SPLAT($1e-16, EPSILON)
	B    test

next:
	FMOVQ   (R0), F0
	FMOVQ   (R1), F1
	FMOVQ   (R2), F2
	FMOVQ   (R3), F3
	VFMUL(SCALE, 1, 1)
	VFSUB(2, 1, 4)
	VFMLA(MEAN_DECAY, 4, 2)
	VFMUL(1, 1, 4)
	VFSUB(3, 4, 4)
	VFMLA(SQUARE_DECAY, 4, 3)
	VFADD(EPSILON, 3, 4)
	VFSQRT(4, 4)
	VFDIV(4, 2, 4)
	VFMLS(RATE, 4, 0)
	FMOVQ.P F0, 16(R0)
	STP.P   (ZR, ZR), 16(R1)
	FMOVQ.P F2, 16(R2)
	FMOVQ.P F3, 16(R3)

test:
	SUBS $4, R4
	BGE  next
	RET
