//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// Every slice here has a length that is a multiple of sixteen.

// TERM fills a register with the next value of the table at R2.
#define TERM(d) FMOVS.P 4(R2), F(d); VBROADCAST(d, d)

#define ZERO 28
#define HALF 29
#define ONE  30

// func geluNEON(v []float32)
TEXT ·geluNEON(SB), NOSPLIT, $0-24
	MOVD v_base+0(FP), R0
	MOVD v_len+8(FP), R1
	MOVD $·geluTerms(SB), R2
	TERM(16); TERM(17); TERM(18)
	TERM(19); TERM(20); TERM(21); TERM(22); TERM(23); TERM(24); TERM(25); TERM(26); TERM(27)
	VZERO(ZERO)
	SPLAT($0.5, HALF)
	SPLAT($1.0, ONE)
	B    test

next:
	FMOVQ (R0), F0
	VFMIN(16, 0, 1)
	VFMAX(17, 1, 1)
	VFMUL(18, 1, 2)
	VFMUL(1, 2, 2)
	VFSUB(ONE, 2, 2)
	MULTIPLY_ADD(2, 19, 20, 3)
	MULTIPLY_ADD(2, 3, 21, 4)
	MULTIPLY_ADD(2, 4, 22, 3)
	MULTIPLY_ADD(2, 3, 23, 4)
	MULTIPLY_ADD(2, 4, 24, 3)
	MULTIPLY_ADD(2, 3, 25, 4)
	MULTIPLY_ADD(2, 4, 26, 3)
	MULTIPLY_ADD(2, 3, 27, 4)
	MULTIPLY_ADD(1, 4, HALF, 3)
	CLAMP(ZERO, ONE, 3)
	VFMUL(3, 0, 0)
	FMOVQ.P F0, 16(R0)

test:
	SUBS $4, R1
	BGE  next
	RET

// func affineNEON(v, gain, bias []float32, scale float32)
TEXT ·affineNEON(SB), NOSPLIT, $0-76
	MOVD v_base+0(FP), R0
	MOVD v_len+8(FP), R1
	MOVD gain_base+24(FP), R2
	MOVD bias_base+48(FP), R3
	SPLAT(scale+72(FP), 16)
	B    test

next:
	FMOVQ   (R0), F0
	FMOVQ.P 16(R2), F1
	FMOVQ.P 16(R3), F2
	VFMUL(16, 0, 0)
	VFMLA(1, 0, 2)
	FMOVQ.P F2, 16(R0)

test:
	SUBS $4, R1
	BGE  next
	RET

// func softmaxNEON(v []float32)
TEXT ·softmaxNEON(SB), NOSPLIT, $0-24
	MOVD  v_base+0(FP), R0
	MOVD  v_len+8(FP), R1
	ADD   R1<<2, R0, R1
	MOVD  $·exponentialTerms(SB), R2
	TERM(16); TERM(17)
	TERM(18); TERM(19); TERM(20); TERM(21); TERM(22); TERM(23)
	FMOVQ (R0), F0
	MOVD  R0, R2

top:
	FMOVQ.P 16(R2), F2
	VFMAX(2, 0, 0)
	CMP     R1, R2
	BLO     top
	VFMAX_ACROSS(0, 0)
	VBROADCAST(0, 0)
	VZERO(1)
	MOVD    R0, R2

	// exp(x) = 2^n 2^f, where n is whole and is added to the exponent's bits.
exponential:
	FMOVQ   (R2), F2
	VFSUB(0, 2, 2)
	VFMAX(16, 2, 2)
	VFMUL(17, 2, 2)
	VTO_INTEGERS(2, 3)
	VTO_FLOATS(3, 4)
	VFSUB(4, 2, 2)
	MULTIPLY_ADD(2, 18, 19, 4)
	MULTIPLY_ADD(2, 4, 20, 5)
	MULTIPLY_ADD(2, 5, 21, 4)
	MULTIPLY_ADD(2, 4, 22, 5)
	MULTIPLY_ADD(2, 5, 23, 4)
	VSHL    $23, V3.S4, V3.S4
	VADD    V3.S4, V4.S4, V4.S4
	FMOVQ.P F4, 16(R2)
	VFADD(4, 1, 1)
	CMP     R1, R2
	BLO     exponential
	VFADDP(1, 1, 1)
	VFADDP(1, 1, 1)
	VFDIV(1, 23, 1)

share:
	FMOVQ   (R0), F2
	VFMUL(1, 2, 2)
	FMOVQ.P F2, 16(R0)
	CMP     R1, R0
	BLO     share
	RET
