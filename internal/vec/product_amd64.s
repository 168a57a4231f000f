//go:build !purego

#include "textflag.h"

// A tile adds to six rows of dst, from offsetBytes on, the products of six rows of a with a strip of b.
#define ARGUMENTS \
	MOVQ a+8(FP), DI;            \
	MOVQ 0(DI), R8;              \
	MOVQ 8(DI), R9;              \
	MOVQ 16(DI), R10;            \
	MOVQ 24(DI), R11;            \
	MOVQ 32(DI), R12;            \
	MOVQ 40(DI), R13;            \
	MOVQ dst+0(FP), DI;          \
	MOVQ b+16(FP), SI;           \
	MOVQ depth+24(FP), CX;       \
	MOVQ offsetBytes+40(FP), DX; \
	XORQ AX, AX

#define LOAD2(i, p, q) MOVQ (8*i)(DI), BX; VMOVUPS (BX)(DX*1), p; VMOVUPS 32(BX)(DX*1), q
#define STORE2(i, p, q) MOVQ (8*i)(DI), BX; VMOVUPS p, (BX)(DX*1); VMOVUPS q, 32(BX)(DX*1)
#define ADD2(row, p, q) VBROADCASTSS (row)(AX*4), Y14; VFMADD231PS Y12, Y14, p; VFMADD231PS Y13, Y14, q

#define LOAD4(i, p, q, r, s) \
	MOVQ (8*i)(DI), BX; VMOVUPS (BX)(DX*1), p; VMOVUPS 64(BX)(DX*1), q; VMOVUPS 128(BX)(DX*1), r; VMOVUPS 192(BX)(DX*1), s
#define STORE4(i, p, q, r, s) \
	MOVQ (8*i)(DI), BX; VMOVUPS p, (BX)(DX*1); VMOVUPS q, 64(BX)(DX*1); VMOVUPS r, 128(BX)(DX*1); VMOVUPS s, 192(BX)(DX*1)
#define ADD4(row, p, q, r, s) \
	VBROADCASTSS (row)(AX*4), Z28; VFMADD231PS Z24, Z28, p; VFMADD231PS Z25, Z28, q; VFMADD231PS Z26, Z28, r; VFMADD231PS Z27, Z28, s

// func tileAVX2(dst, a *tile, b *float32, depth, strideBytes, offsetBytes int)
TEXT ·tileAVX2(SB), NOSPLIT, $0-48
	ARGUMENTS
	LOAD2(0, Y0, Y1)
	LOAD2(1, Y2, Y3)
	LOAD2(2, Y4, Y5)
	LOAD2(3, Y6, Y7)
	LOAD2(4, Y8, Y9)
	LOAD2(5, Y10, Y11)
	MOVQ strideBytes+32(FP), BX

sweep:
	VMOVUPS (SI), Y12
	VMOVUPS 32(SI), Y13
	ADD2(R8, Y0, Y1)
	ADD2(R9, Y2, Y3)
	ADD2(R10, Y4, Y5)
	ADD2(R11, Y6, Y7)
	ADD2(R12, Y8, Y9)
	ADD2(R13, Y10, Y11)
	ADDQ BX, SI
	INCQ AX
	CMPQ AX, CX
	JB   sweep

	STORE2(0, Y0, Y1)
	STORE2(1, Y2, Y3)
	STORE2(2, Y4, Y5)
	STORE2(3, Y6, Y7)
	STORE2(4, Y8, Y9)
	STORE2(5, Y10, Y11)
	VZEROUPPER
	RET

// func tileAVX512(dst, a *tile, b *float32, depth, strideBytes, offsetBytes int)
TEXT ·tileAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
	LOAD4(0, Z0, Z1, Z2, Z3)
	LOAD4(1, Z4, Z5, Z6, Z7)
	LOAD4(2, Z8, Z9, Z10, Z11)
	LOAD4(3, Z12, Z13, Z14, Z15)
	LOAD4(4, Z16, Z17, Z18, Z19)
	LOAD4(5, Z20, Z21, Z22, Z23)
	MOVQ strideBytes+32(FP), BX

sweep:
	VMOVUPS (SI), Z24
	VMOVUPS 64(SI), Z25
	VMOVUPS 128(SI), Z26
	VMOVUPS 192(SI), Z27
	ADD4(R8, Z0, Z1, Z2, Z3)
	ADD4(R9, Z4, Z5, Z6, Z7)
	ADD4(R10, Z8, Z9, Z10, Z11)
	ADD4(R11, Z12, Z13, Z14, Z15)
	ADD4(R12, Z16, Z17, Z18, Z19)
	ADD4(R13, Z20, Z21, Z22, Z23)
	ADDQ BX, SI
	INCQ AX
	CMPQ AX, CX
	JB   sweep

	STORE4(0, Z0, Z1, Z2, Z3)
	STORE4(1, Z4, Z5, Z6, Z7)
	STORE4(2, Z8, Z9, Z10, Z11)
	STORE4(3, Z12, Z13, Z14, Z15)
	STORE4(4, Z16, Z17, Z18, Z19)
	STORE4(5, Z20, Z21, Z22, Z23)
	VZEROUPPER
	RET

// HALF transposes four columns. Each register takes a row's four values low, and those of the row four below high.
#define HALF(offset) \
	VMOVUPS offset(SI), X0;        VINSERTF128 $1, offset(R8), Y0, Y0;        \
	VMOVUPS offset(SI)(BX*1), X1;  VINSERTF128 $1, offset(R8)(BX*1), Y1, Y1;  \
	VMOVUPS offset(SI)(BX*2), X2;  VINSERTF128 $1, offset(R8)(BX*2), Y2, Y2;  \
	VMOVUPS offset(SI)(R9*1), X3;  VINSERTF128 $1, offset(R8)(R9*1), Y3, Y3;  \
	VUNPCKLPS Y1, Y0, Y4; VUNPCKHPS Y1, Y0, Y5; VUNPCKLPS Y3, Y2, Y6; VUNPCKHPS Y3, Y2, Y7; \
	VUNPCKLPD Y6, Y4, Y0; VUNPCKHPD Y6, Y4, Y1; VUNPCKLPD Y7, Y5, Y2; VUNPCKHPD Y7, Y5, Y3; \
	VMOVUPS Y0, (DI); VMOVUPS Y1, (DI)(AX*1); LEAQ (DI)(AX*2), DI; \
	VMOVUPS Y2, (DI); VMOVUPS Y3, (DI)(AX*1); LEAQ (DI)(AX*2), DI

// func transposeAVX2(dst, from []float32, dstStride, fromStride int)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-64
	MOVQ dst_base+0(FP), DI
	MOVQ from_base+24(FP), SI
	MOVQ dstStride+48(FP), AX
	MOVQ fromStride+56(FP), BX
	SHLQ $2, AX
	SHLQ $2, BX
	LEAQ (SI)(BX*4), R8
	LEAQ (BX)(BX*2), R9
	HALF(0)
	HALF(16)
	VZEROUPPER
	RET
