//go:build !purego

#include "textflag.h"
#include "skipgram_amd64.h"

#define ZERO_SIX(a, b, c, d, e, f) \
	VXORPS a, a, a; VXORPS b, b, b; VXORPS c, c, c; VXORPS d, d, d; VXORPS e, e, e; VXORPS f, f, f

// func skipGramAVX2(in, out []float32, steps []uint32, rowBytes int, rate float32)
TEXT ·skipGramAVX2(SB), 0, $472-84
	MOVQ in_base+0(FP), DI
	MOVQ steps_base+48(FP), SI
	MOVQ steps_len+56(FP), AX
	LEAQ (SI)(AX*4), AX
	MOVQ AX, STEPS_END

step:
	MOVQ out_base+24(FP), BX
	BEGIN_STEP

	// Y14 holds the signs and Y13 half the rates.
	VBROADCASTSS HALF, Y7
	VBROADCASTSS LIMIT, Y8
	VBROADCASTSS NEG_LIMIT, Y9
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

	// First pass: a context's six dot products at once, and one sigmoid for them.
	LEAQ CONTEXTS(SI), R14
	LEAQ GRADIENTS, DX

dots:
	MOVL (R14), BX
	LEAQ (DI)(BX*4), BX
	XORQ AX, AX
	ZERO_SIX(Y0, Y1, Y2, Y3, Y4, Y5)

dotColumn:
	VMOVUPS     (BX)(AX*1), Y6
	VFMADD231PS (R8)(AX*1), Y6, Y0
	VFMADD231PS (R9)(AX*1), Y6, Y1
	VFMADD231PS (R10)(AX*1), Y6, Y2
	VFMADD231PS (R11)(AX*1), Y6, Y3
	VFMADD231PS (R12)(AX*1), Y6, Y4
	VFMADD231PS (R13)(AX*1), Y6, Y5
	ADDQ        $32, AX
	CMPQ        AX, rowBytes+72(FP)
	JB          dotColumn

	SUM_PAIRS(Y0, Y1, Y6)
	SUM_PAIRS(Y2, Y3, Y6)
	SUM_PAIRS(Y4, Y5, Y6)
	SUM_QUADS(Y0, Y2, Y6)
	SUM_QUADS(Y4, Y4, Y6)
	VPERM2F128 $0x21, Y4, Y0, Y6
	VBLENDPS   $0xf0, Y4, Y0, Y0
	VADDPS     Y6, Y0, Y0

	VMULPS       Y7, Y0, Y0
	VMINPS       Y8, Y0, Y0
	VMAXPS       Y9, Y0, Y0
	VMULPS       Y0, Y0, Y1
	VADDPS       Y10, Y1, Y2
	VFMADD213PS  Y12, Y1, Y2
	VBROADCASTSS C15, Y3
	VFMADD213PS  Y11, Y1, Y3
	VFMADD213PS  Y12, Y1, Y3
	VMULPS       Y2, Y0, Y0
	VDIVPS       Y3, Y0, Y0
	VSUBPS       Y0, Y14, Y0
	VMULPS       Y13, Y0, Y0
	VMOVUPS      Y0, (DX)
	ADDQ         $24, DX
	ADDQ         $4, R14
	CMPQ         R14, CX
	JB           dots

	// Second pass: for each column, hold the six targets and their updates while sweeping the contexts.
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
	LEAQ CONTEXTS(SI), R14
	SWEEP(sweep, Y12, Y13, Y14, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11)
	ADDQ $32, AX
	CMPQ AX, rowBytes+72(FP)
	JB   column

	MOVQ CX, SI
	CMPQ SI, STEPS_END
	JB   step
	VZEROUPPER
	RET
