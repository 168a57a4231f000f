//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// func addScaledNEON(dst []float32, scale float32, v []float32)
TEXT ·addScaledNEON(SB), NOSPLIT, $0-56
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R2
	MOVD  v_base+32(FP), R1
	FMOVS scale+24(FP), F4
	LSR   $4, R2, R3
	CBZ   R3, tail

line:
	LOAD_LINE(0, R0, 0, 1, 2, 3)
	LOAD_LINE(0, R1, 28, 29, 30, 31)
	ADD_LINE(4, 0, 1, 2, 3)
	STORE_LINE(0, 1, 2, 3, 0, R0)
	ADD  $64, R0
	ADD  $64, R1
	SUB  $1, R3
	CBNZ R3, line

tail:
	AND $15, R2
	CBZ R2, done

single:
	FMOVS   (R0), F0
	FMOVS.P 4(R1), F1
	FMADDS  F4, F0, F1, F0
	FMOVS.P F0, 4(R0)
	SUB     $1, R2
	CBNZ    R2, single

done:
	RET

// func dotNEON(a, b []float32) float32
TEXT ·dotNEON(SB), NOSPLIT, $0-52
	MOVD a_base+0(FP), R0
	MOVD a_len+8(FP), R2
	MOVD b_base+24(FP), R1
	ZERO_FOUR(0, 1, 2, 3)
	LSR  $4, R2, R3
	CBZ  R3, tail

line:
	DOT_LINE(R0, R1)
	ADD  $64, R0
	ADD  $64, R1
	SUB  $1, R3
	CBNZ R3, line
	SUM_ALL(0, 1, 2, 3)

tail:
	AND $15, R2
	CBZ R2, done

single:
	FMOVS.P 4(R0), F1
	FMOVS.P 4(R1), F2
	FMADDS  F1, F0, F2, F0
	SUB     $1, R2
	CBNZ    R2, single

done:
	FMOVS F0, ret+48(FP)
	RET

// NEXT_ROW puts the address of row R6 of the sum in R7 and its weight in F8, or leaves when the rows have run out.
#define NEXT_ROW(leave) \
	CMP   R4, R6;          \
	BHS   leave;           \
	MOVWU (R3)(R6<<2), R7; \
	FMOVS (R5)(R6<<2), F8; \
	ADD   R7<<2, R1, R7;   \
	ADD   $1, R6

// It sums two lines at a time while it can: one would wait on the latency of its additions.
// func weightedSumNEON(dst, data []float32, offsets []uint32, weights []float32)
TEXT ·weightedSumNEON(SB), NOSPLIT, $0-96
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R2
	MOVD data_base+24(FP), R1
	MOVD offsets_base+48(FP), R3
	MOVD offsets_len+56(FP), R4
	MOVD weights_base+72(FP), R5

column:
	CBZ  R2, done
	MOVD ZR, R6
	ZERO_FOUR(0, 1, 2, 3)
	CMP  $32, R2
	BLT  oneLine
	ZERO_FOUR(4, 5, 6, 7)

twoLines:
	NEXT_ROW(storeTwo)
	LOAD_LINE(0, R7, 28, 29, 30, 31)
	ADD_LINE(8, 0, 1, 2, 3)
	LOAD_LINE(64, R7, 28, 29, 30, 31)
	ADD_LINE(8, 4, 5, 6, 7)
	B twoLines

storeTwo:
	STORE_LINE(0, 1, 2, 3, 0, R0)
	STORE_LINE(4, 5, 6, 7, 64, R0)
	ADD $128, R0
	ADD $128, R1
	SUB $32, R2
	B   column

oneLine:
	NEXT_ROW(storeOne)
	LOAD_LINE(0, R7, 28, 29, 30, 31)
	ADD_LINE(8, 0, 1, 2, 3)
	B oneLine

storeOne:
	STORE_LINE(0, 1, 2, 3, 0, R0)

done:
	RET
