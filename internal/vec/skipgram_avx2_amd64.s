//go:build !purego

#include "textflag.h"
#include "skipgram_amd64.h"

#define ZERO_SIX(a, b, c, d, e, f) \
	VXORPS a, a, a; VXORPS b, b, b; VXORPS c, c, c; VXORPS d, d, d; VXORPS e, e, e; VXORPS f, f, f

// DOT_TWO adds a column of a target, times that of the contexts Y12 and Y13, to their sums.
#define DOT_TWO(row, a, b) \
	VMOVUPS     (row)(AX*1), Y14; \
	VFMADD231PS Y14, Y12, a;      \
	VFMADD231PS Y14, Y13, b

// SUM_SIX leaves the sums of six accumulators in the first lanes of a.
#define SUM_SIX(a, b, c, d, e, f) \
	SUM_PAIRS(a, b, Y12);        \
	SUM_PAIRS(c, d, Y12);        \
	SUM_PAIRS(e, f, Y12);        \
	SUM_QUADS(a, c, Y12);        \
	SUM_QUADS(e, e, Y12);        \
	VPERM2F128 $0x21, e, a, Y12; \
	VBLENDPS   $0xf0, e, a, a;   \
	VADDPS     Y12, a, a

// FIRST_UPDATE is UPDATE for a sum that starts as x. Its gradient's register becomes the sum, which saves a copy.
#define FIRST_UPDATE(j, x, sum, y, delta) \
	VBROADCASTSS (4*j)(DX), sum; \
	VFMADD231PS  sum, x, delta;  \
	VFMADD213PS  x, y, sum

// CONTEXT updates the column R15 of context i, whose gradients are the i-th 32 bytes from DX, and leaves if it was the last of R14.
// Each context has code and a branch of its own, since the processor mispredicts the end of a loop over so few, column after column.
#define CONTEXT(i) \
	MOVL    (CONTEXTS+4*i)(SI), BX;          \
	VMOVUPS (R15)(BX*4), Y12;                \
	FIRST_UPDATE((8*i), Y12, Y13, Y0, Y6);   \
	UPDATE((8*i+1), Y14, Y12, Y13, Y1, Y7);  \
	UPDATE((8*i+2), Y14, Y12, Y13, Y2, Y8);  \
	UPDATE((8*i+3), Y14, Y12, Y13, Y3, Y9);  \
	UPDATE((8*i+4), Y14, Y12, Y13, Y4, Y10); \
	UPDATE((8*i+5), Y14, Y12, Y13, Y5, Y11); \
	VMOVUPS Y13, (R15)(BX*4);                \
	CMPL    R14, $(i+1);                     \
	JEQ     swept

// func skipGramAVX2(in, out []float32, steps []uint32, rowBytes int, rate float32)
TEXT ·skipGramAVX2(SB), 0, $544-84
	MOVQ in_base+0(FP), DI
	MOVQ steps_base+48(FP), SI
	MOVQ steps_len+56(FP), AX
	LEAQ (SI)(AX*4), AX
	MOVQ AX, STEPS_END

step:
	MOVQ out_base+24(FP), BX
	BEGIN_STEP

	// First pass: the six dot products of two contexts at a time.
	LEAQ CONTEXTS(SI), R14
	LEAQ GRADIENTS, DX
	MOVQ rowBytes+72(FP), R15

pair:
	MOVL (R14), BX
	LEAQ (DI)(BX*4), BX
	XORQ AX, AX
	ZERO_SIX(Y0, Y1, Y2, Y3, Y4, Y5)
	ADDQ $4, R14
	CMPQ R14, NEXT_STEP
	JAE  single
	MOVL (R14), CX
	LEAQ (DI)(CX*4), CX
	ZERO_SIX(Y6, Y7, Y8, Y9, Y10, Y11)

pairColumn:
	VMOVUPS (BX)(AX*1), Y12
	VMOVUPS (CX)(AX*1), Y13
	DOT_TWO(R8, Y0, Y6)
	DOT_TWO(R9, Y1, Y7)
	DOT_TWO(R10, Y2, Y8)
	DOT_TWO(R11, Y3, Y9)
	DOT_TWO(R12, Y4, Y10)
	DOT_TWO(R13, Y5, Y11)
	ADDQ    $32, AX
	CMPQ    AX, R15
	JB      pairColumn

	SUM_SIX(Y0, Y1, Y2, Y3, Y4, Y5)
	SUM_SIX(Y6, Y7, Y8, Y9, Y10, Y11)
	VMOVUPS Y0, (DX)
	VMOVUPS Y6, 32(DX)
	ADDQ    $64, DX
	ADDQ    $4, R14
	CMPQ    R14, NEXT_STEP
	JB      pair
	JMP     sigmoids

single:
	VMOVUPS     (BX)(AX*1), Y12
	VFMADD231PS (R8)(AX*1), Y12, Y0
	VFMADD231PS (R9)(AX*1), Y12, Y1
	VFMADD231PS (R10)(AX*1), Y12, Y2
	VFMADD231PS (R11)(AX*1), Y12, Y3
	VFMADD231PS (R12)(AX*1), Y12, Y4
	VFMADD231PS (R13)(AX*1), Y12, Y5
	ADDQ        $32, AX
	CMPQ        AX, R15
	JB          single

	SUM_SIX(Y0, Y1, Y2, Y3, Y4, Y5)
	VMOVUPS Y0, (DX)
	ADDQ    $32, DX

sigmoids:
	// Second pass: the dot products become gradients. In a pass of their own, their long chains of operations overlap.
	// Y14 holds the signs and Y13 half the rates.
	VBROADCASTSS HALF, Y7
	VBROADCASTSS LIMIT, Y8
	VBROADCASTSS NEG_LIMIT, Y9
	VBROADCASTSS C15, Y6
	VBROADCASTSS C105, Y10
	VBROADCASTSS C420, Y11
	VBROADCASTSS C945, Y12
	VPBROADCASTD 4(SI), Y0
	VBROADCASTSS rate+80(FP), Y1
	VMULPS       Y7, Y1, Y1
	VPSLLVD      liveShifts<>(SB), Y0, Y13
	VPSRAD       $31, Y13, Y13
	VPAND        Y1, Y13, Y13
	VBROADCASTSS MINUS_ONE, Y1
	VPSLLVD      positiveShifts<>(SB), Y0, Y14
	VPSRLD       $31, Y14, Y14
	VPSLLD       $31, Y14, Y14
	VPXOR        Y1, Y14, Y14
	LEAQ         GRADIENTS, CX

sigmoid:
	VMULPS      (CX), Y7, Y0
	VMINPS      Y8, Y0, Y0
	VMAXPS      Y9, Y0, Y0
	VMULPS      Y0, Y0, Y1
	VADDPS      Y10, Y1, Y2
	VFMADD213PS Y12, Y1, Y2
	VMOVAPS     Y6, Y3
	VFMADD213PS Y11, Y1, Y3
	VFMADD213PS Y12, Y1, Y3
	VMULPS      Y2, Y0, Y0
	VDIVPS      Y3, Y0, Y0
	VSUBPS      Y0, Y14, Y0
	VMULPS      Y13, Y0, Y0
	VMOVUPS     Y0, (CX)
	ADDQ        $32, CX
	CMPQ        CX, DX
	JB          sigmoid

	// Third pass: for each column, hold the six targets and their updates while sweeping the contexts.
	MOVL (SI), R14
	XORQ AX, AX

column:
	TESTQ $32, AX
	JNZ   fetched
	MOVQ  out_base+24(FP), BX
	PREFETCH_NEXT

fetched:
	LOAD_TARGETS(Y0, Y1, Y2, Y3, Y4, Y5)
	ZERO_SIX(Y6, Y7, Y8, Y9, Y10, Y11)
	LEAQ (DI)(AX*1), R15
	LEAQ GRADIENTS, DX
	CONTEXT(0); CONTEXT(1); CONTEXT(2); CONTEXT(3); CONTEXT(4); CONTEXT(5); CONTEXT(6); CONTEXT(7)
	CONTEXT(8); CONTEXT(9); CONTEXT(10); CONTEXT(11); CONTEXT(12); CONTEXT(13); CONTEXT(14); CONTEXT(15)

swept:
	COMMIT_TARGETS(Y6, Y7, Y8, Y9, Y10, Y11)
	ADDQ $32, AX
	CMPQ AX, rowBytes+72(FP)
	JB   column

	MOVQ NEXT_STEP, SI
	CMPQ SI, STEPS_END
	JB   step
	VZEROUPPER
	RET
