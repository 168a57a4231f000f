//go:build !purego

#include "textflag.h"
#include "skipgram_amd64.h"

#define DOT_TWO(row, first, second) \
	VMOVUPS     (row)(AX*1), Z14; \
	VFMADD231PS Z14, Z12, first;  \
	VFMADD231PS Z14, Z13, second

#define SUM_LANES(a, b) \
	VSHUFF32X4 $0x88, b, a, Z12; \
	VSHUFF32X4 $0xdd, b, a, a;   \
	VADDPS     Z12, a, a

// GRADIENT turns the dot products in Z0 into gradients. Z30 holds the signs and Z31 half the rates.
#define GRADIENT \
	VMULPS      Z16, Z0, Z0; \
	VMINPS      Z17, Z0, Z0; \
	VMAXPS      Z18, Z0, Z0; \
	VMULPS      Z0, Z0, Z1;  \
	VADDPS      Z20, Z1, Z2; \
	VFMADD213PS Z22, Z1, Z2; \
	VMOVAPS     Z19, Z3;     \
	VFMADD213PS Z21, Z1, Z3; \
	VFMADD213PS Z22, Z1, Z3; \
	VMULPS      Z2, Z0, Z0;  \
	VDIVPS      Z3, Z0, Z0;  \
	VSUBPS      Z0, Z30, Z0; \
	VMULPS      Z31, Z0, Z0

// UPDATE_TWO is UPDATE for two columns: their contexts are Z12 and Z13, their sums Z14 and Z15.
#define UPDATE_TWO(j, y, delta, y2, delta2) \
	UPDATE(j, Z31, Z12, Z14, y, delta); \
	VFMADD231PS Z31, Z13, delta2;       \
	VFMADD231PS Z31, y2, Z15

#define ZERO_SIX(a, b, c, d, e, f) \
	VPXORD a, a, a; VPXORD b, b, b; VPXORD c, c, c; VPXORD d, d, d; VPXORD e, e, e; VPXORD f, f, f

// SWEEP updates one column of every context, from R14 to CX, and then of the targets y.
// R15 is that column in the input matrix.
#define SWEEP(loop, x, sum, g, y0, y1, y2, y3, y4, y5, d0, d1, d2, d3, d4, d5) \
	LEAQ GRADIENTS, DX;           \
loop:                             \
	MOVL    (R14), BX;            \
	VMOVUPS (R15)(BX*4), x;       \
	VMOVAPS x, sum;               \
	UPDATE(0, g, x, sum, y0, d0); \
	UPDATE(1, g, x, sum, y1, d1); \
	UPDATE(2, g, x, sum, y2, d2); \
	UPDATE(3, g, x, sum, y3, d3); \
	UPDATE(4, g, x, sum, y4, d4); \
	UPDATE(5, g, x, sum, y5, d5); \
	VMOVUPS sum, (R15)(BX*4);     \
	ADDQ    $24, DX;              \
	ADDQ    $4, R14;              \
	CMPQ    R14, CX;              \
	JB      loop;                 \
	COMMIT_TARGETS(d0, d1, d2, d3, d4, d5)

// func skipGramAVX512(in, out []float32, steps []uint32, rowBytes int, rate float32)
TEXT ·skipGramAVX512(SB), 0, $480-84
	MOVQ in_base+0(FP), DI
	MOVQ steps_base+48(FP), SI
	MOVQ steps_len+56(FP), AX
	LEAQ (SI)(AX*4), AX
	MOVQ AX, STEPS_END

step:
	MOVQ out_base+24(FP), BX
	BEGIN_STEP

	VBROADCASTSS HALF, Z16
	VBROADCASTSS LIMIT, Z17
	VBROADCASTSS NEG_LIMIT, Z18
	VBROADCASTSS C15, Z19
	VBROADCASTSS C105, Z20
	VBROADCASTSS C420, Z21
	VBROADCASTSS C945, Z22
	VBROADCASTSS MINUS_ONE, Z23
	VBROADCASTSS rate+80(FP), Z24
	VMULPS       Z16, Z24, Z24
	VPBROADCASTD 4(SI), Z0
	VPSLLVD      liveShifts<>(SB), Z0, Z31
	VPSRAD       $31, Z31, Z31
	VPANDD       Z24, Z31, Z31
	VPSLLVD      positiveShifts<>(SB), Z0, Z30
	VPSRLD       $31, Z30, Z30
	VPSLLD       $31, Z30, Z30
	VPXORD       Z23, Z30, Z30

	// First pass: the six dot products of two contexts at a time, and one sigmoid for all twelve.
	LEAQ CONTEXTS(SI), R14
	LEAQ GRADIENTS, DX

pair:
	MOVL (R14), BX
	LEAQ (DI)(BX*4), BX
	XORQ AX, AX
	ZERO_SIX(Z0, Z1, Z2, Z3, Z4, Z5)
	ADDQ $4, R14
	CMPQ R14, NEXT_STEP
	JAE  single
	MOVL (R14), CX
	LEAQ (DI)(CX*4), CX
	ZERO_SIX(Z6, Z7, Z8, Z9, Z10, Z11)

pairColumn:
	VMOVUPS (BX)(AX*1), Z12
	VMOVUPS (CX)(AX*1), Z13
	DOT_TWO(R8, Z0, Z6)
	DOT_TWO(R9, Z1, Z7)
	DOT_TWO(R10, Z2, Z8)
	DOT_TWO(R11, Z3, Z9)
	DOT_TWO(R12, Z4, Z10)
	DOT_TWO(R13, Z5, Z11)
	ADDQ    $64, AX
	CMPQ    AX, rowBytes+72(FP)
	JB      pairColumn

	SUM_PAIRS(Z0, Z1, Z12)
	SUM_PAIRS(Z2, Z3, Z12)
	SUM_PAIRS(Z4, Z5, Z12)
	SUM_PAIRS(Z6, Z7, Z12)
	SUM_PAIRS(Z8, Z9, Z12)
	SUM_PAIRS(Z10, Z11, Z12)
	SUM_QUADS(Z0, Z2, Z12)
	SUM_QUADS(Z4, Z6, Z12)
	SUM_QUADS(Z8, Z10, Z12)
	SUM_LANES(Z0, Z4)
	SUM_LANES(Z8, Z8)
	SUM_LANES(Z0, Z8)
	GRADIENT
	VMOVUPS Z0, (DX)
	ADDQ    $48, DX
	ADDQ    $4, R14
	CMPQ    R14, NEXT_STEP
	JB      pair
	JMP     updates

single:
	VMOVUPS     (BX)(AX*1), Z12
	VFMADD231PS (R8)(AX*1), Z12, Z0
	VFMADD231PS (R9)(AX*1), Z12, Z1
	VFMADD231PS (R10)(AX*1), Z12, Z2
	VFMADD231PS (R11)(AX*1), Z12, Z3
	VFMADD231PS (R12)(AX*1), Z12, Z4
	VFMADD231PS (R13)(AX*1), Z12, Z5
	ADDQ        $64, AX
	CMPQ        AX, rowBytes+72(FP)
	JB          single

	SUM_PAIRS(Z0, Z1, Z12)
	SUM_PAIRS(Z2, Z3, Z12)
	SUM_PAIRS(Z4, Z5, Z12)
	SUM_QUADS(Z0, Z2, Z12)
	SUM_QUADS(Z4, Z4, Z12)
	SUM_LANES(Z0, Z4)
	SUM_LANES(Z0, Z0)
	GRADIENT
	VMOVUPS Z0, (DX)

	// Second pass: for each column, hold the six targets and their updates while sweeping the contexts.
updates:
	XORQ AX, AX

columns:
	MOVQ out_base+24(FP), BX
	PREFETCH_NEXT
	LOAD_TARGETS(Z0, Z1, Z2, Z3, Z4, Z5)
	ZERO_SIX(Z6, Z7, Z8, Z9, Z10, Z11)
	LEAQ (DI)(AX*1), R15
	LEAQ CONTEXTS(SI), R14
	ADDQ $64, AX
	CMPQ AX, rowBytes+72(FP)
	JAE  lastColumn
	MOVQ out_base+24(FP), BX
	PREFETCH_NEXT
	LOAD_TARGETS(Z16, Z17, Z18, Z19, Z20, Z21)
	ZERO_SIX(Z22, Z23, Z24, Z25, Z26, Z27)
	LEAQ GRADIENTS, DX

sweepTwo:
	MOVL    (R14), BX
	VMOVUPS (R15)(BX*4), Z12
	VMOVUPS 64(R15)(BX*4), Z13
	VMOVAPS Z12, Z14
	VMOVAPS Z13, Z15
	UPDATE_TWO(0, Z0, Z6, Z16, Z22)
	UPDATE_TWO(1, Z1, Z7, Z17, Z23)
	UPDATE_TWO(2, Z2, Z8, Z18, Z24)
	UPDATE_TWO(3, Z3, Z9, Z19, Z25)
	UPDATE_TWO(4, Z4, Z10, Z20, Z26)
	UPDATE_TWO(5, Z5, Z11, Z21, Z27)
	VMOVUPS Z14, (R15)(BX*4)
	VMOVUPS Z15, 64(R15)(BX*4)
	ADDQ    $24, DX
	ADDQ    $4, R14
	CMPQ    R14, CX
	JB      sweepTwo

	COMMIT_TARGETS(Z22, Z23, Z24, Z25, Z26, Z27)
	SUBQ $64, AX
	COMMIT_TARGETS(Z6, Z7, Z8, Z9, Z10, Z11)
	ADDQ $128, AX
	CMPQ AX, rowBytes+72(FP)
	JB   columns
	JMP  nextStep

lastColumn:
	SUBQ $64, AX
	SWEEP(sweepOne, Z12, Z13, Z14, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11)

nextStep:
	MOVQ CX, SI
	CMPQ SI, STEPS_END
	JB   step
	VZEROUPPER
	RET
