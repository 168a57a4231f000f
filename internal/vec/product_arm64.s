//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// A tile adds to six rows of dst, from offsetBytes on, the products of six rows of a with a strip of b.
// R8-R13: the rows of a. R19-R24: those of dst. R1: the row of b, which is number R5. V0-V23: the tile.

#define LOAD_ROW(row, p, q, r, s) ADD R4, row; LOAD_LINE(0, row, p, q, r, s)
#define ADD_ROW(row, scale, p, q, r, s) FMOVS (row)(R5<<2), F(scale); ADD_LINE(scale, p, q, r, s)

// func tileNEON(dst, a *tile, b *float32, depth, strideBytes, offsetBytes int)
TEXT ·tileNEON(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R0
	LDP  0(R0), (R19, R20)
	LDP  16(R0), (R21, R22)
	LDP  32(R0), (R23, R24)
	MOVD a+8(FP), R0
	LDP  0(R0), (R8, R9)
	LDP  16(R0), (R10, R11)
	LDP  32(R0), (R12, R13)
	MOVD b+16(FP), R1
	MOVD depth+24(FP), R2
	MOVD strideBytes+32(FP), R3
	MOVD offsetBytes+40(FP), R4
	MOVD ZR, R5
	LOAD_ROW(R19, 0, 1, 2, 3)
	LOAD_ROW(R20, 4, 5, 6, 7)
	LOAD_ROW(R21, 8, 9, 10, 11)
	LOAD_ROW(R22, 12, 13, 14, 15)
	LOAD_ROW(R23, 16, 17, 18, 19)
	LOAD_ROW(R24, 20, 21, 22, 23)

sweep:
	LOAD_LINE(0, R1, 28, 29, 30, 31)
	ADD_ROW(R8, 24, 0, 1, 2, 3)
	ADD_ROW(R9, 25, 4, 5, 6, 7)
	ADD_ROW(R10, 26, 8, 9, 10, 11)
	ADD_ROW(R11, 27, 12, 13, 14, 15)
	ADD_ROW(R12, 24, 16, 17, 18, 19)
	ADD_ROW(R13, 25, 20, 21, 22, 23)
	ADD R3, R1
	ADD $1, R5
	CMP R2, R5
	BLO sweep

	STORE_LINE(0, 1, 2, 3, 0, R19)
	STORE_LINE(4, 5, 6, 7, 0, R20)
	STORE_LINE(8, 9, 10, 11, 0, R21)
	STORE_LINE(12, 13, 14, 15, 0, R22)
	STORE_LINE(16, 17, 18, 19, 0, R23)
	STORE_LINE(20, 21, 22, 23, 0, R24)
	RET
