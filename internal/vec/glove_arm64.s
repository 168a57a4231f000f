//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

#define WEIGHTED_D 16
#define RATE       17
#define LIMIT      18
#define NEG_LIMIT  19

// STEP updates four values of a vector, and of its squares, and moves both addresses on.
#define STEP(own, other, vector, squares) \
	VFMUL(other, WEIGHTED_D, 6); \
	CLAMP(NEG_LIMIT, LIMIT, 6);  \
	VFMUL(RATE, 6, 6);           \
	FMOVQ (squares), F7;         \
	VFSQRT(7, 8);                \
	VFDIV(8, 6, 8);              \
	VFMLA(6, 6, 7);              \
	VFSUB(8, own, 8);            \
	FMOVQ.P F7, 16(squares);     \
	FMOVQ.P F8, 16(vector)

// R0, R1: the two vectors. R2, R3: their squares. R4, R5: the rows to prefetch. R6: the bytes of a vector.
// func gloveStepNEON(w, c []float32, nextW, nextC *float32, offset, weight, rate float32) float32
TEXT ·gloveStepNEON(SB), NOSPLIT, $0-84
	MOVD w_base+0(FP), R0
	MOVD w_len+8(FP), R6
	MOVD c_base+24(FP), R1
	MOVD nextW+48(FP), R4
	MOVD nextC+56(FP), R5
	LSL  $1, R6
	MOVD R0, R2
	MOVD R1, R3
	ADD  R6, R0, R7
	ZERO_FOUR(0, 1, 2, 3)

	// The squares start where the vectors end, so this loop leaves R2 and R3 on them.
dot:
	PRFM (R4), PSTL1KEEP
	PRFM 64(R4), PSTL1KEEP
	PRFM (R5), PSTL1KEEP
	PRFM 64(R5), PSTL1KEEP
	DOT_LINE(R2, R3)
	ADD  $128, R4
	ADD  $128, R5
	ADD  $64, R2
	ADD  $64, R3
	CMP  R7, R2
	BLO  dot

	SUM_ALL(0, 1, 2, 3)
	FMOVS offset+64(FP), F1
	FMOVS weight+68(FP), F2
	FADDS F1, F0
	FMOVS F0, ret+80(FP)
	FMULS F2, F0
	VBROADCAST(0, WEIGHTED_D)
	SPLAT(rate+72(FP), RATE)
	SPLAT($100.0, LIMIT)
	SPLAT($-100.0, NEG_LIMIT)

update:
	FMOVQ (R0), F4
	FMOVQ (R1), F5
	STEP(4, 5, R0, R2)
	STEP(5, 4, R1, R3)
	CMP   R7, R0
	BLO   update
	RET
