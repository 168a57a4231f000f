//go:build !purego

#include "textflag.h"

// Every slice here has a length that is a multiple of sixteen.

// HORNER takes a step of two polynomials at once, which hides the time that each step takes.
#define HORNER(term) VBROADCASTSS ·geluTerms+(4*term)(SB), Y8; VFMADD213PS Y8, Y2, Y4; VFMADD213PS Y8, Y3, Y5

#define GELU_START(offset, bounded, u, p) \
	VMINPS       offset(DI), Y14, bounded; \
	VMAXPS       bounded, Y13, bounded;    \
	VMULPS       bounded, Y12, u;          \
	VFMSUB213PS  Y11, bounded, u;          \
	VBROADCASTSS ·geluTerms+12(SB), p

#define GELU_END(offset, bounded, p) \
	VFMADD213PS Y10, bounded, p;  \
	VMINPS      p, Y11, p;        \
	VMAXPS      p, Y9, p;         \
	VMULPS      offset(DI), p, p; \
	VMOVUPS     p, offset(DI)

// func geluAVX2(v []float32)
TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ         v_base+0(FP), DI
	MOVQ         v_len+8(FP), CX
	VBROADCASTSS ·geluTerms+0(SB), Y14
	VBROADCASTSS ·geluTerms+4(SB), Y13
	VBROADCASTSS ·geluTerms+8(SB), Y12
	VBROADCASTSS oneAndHalf<>+0(SB), Y11
	VBROADCASTSS oneAndHalf<>+4(SB), Y10
	VXORPS       Y9, Y9, Y9
	JMP          test

next:
	GELU_START(0, Y0, Y2, Y4)
	GELU_START(32, Y1, Y3, Y5)
	HORNER(4)
	HORNER(5)
	HORNER(6)
	HORNER(7)
	HORNER(8)
	HORNER(9)
	HORNER(10)
	HORNER(11)
	GELU_END(0, Y0, Y4)
	GELU_END(32, Y1, Y5)
	ADDQ $64, DI

test:
	SUBQ $16, CX
	JGE  next
	VZEROUPPER
	RET

DATA oneAndHalf<>+0(SB)/4, $1.0
DATA oneAndHalf<>+4(SB)/4, $0.5
GLOBL oneAndHalf<>(SB), RODATA|NOPTR, $8

// func affineAVX2(v, gain, bias []float32, scale float32)
TEXT ·affineAVX2(SB), NOSPLIT, $0-76
	MOVQ         v_base+0(FP), DI
	MOVQ         v_len+8(FP), CX
	MOVQ         gain_base+24(FP), SI
	MOVQ         bias_base+48(FP), BX
	VBROADCASTSS scale+72(FP), Y14
	JMP          test

next:
	VMULPS      (DI)(CX*4), Y14, Y0
	VMOVUPS     (BX)(CX*4), Y1
	VFMADD231PS (SI)(CX*4), Y0, Y1
	VMOVUPS     Y1, (DI)(CX*4)

test:
	SUBQ $8, CX
	JGE  next
	VZEROUPPER
	RET

// ACROSS leaves in every lane of x what an operation makes of all its lanes.
#define ACROSS(operation, x) \
	VPERM2F128 $1, x, x, Y2; operation Y2, x, x; \
	VPERMILPS  $0x4e, x, Y2; operation Y2, x, x; \
	VPERMILPS  $0xb1, x, Y2; operation Y2, x, x

// func softmaxAVX2(v []float32)
TEXT ·softmaxAVX2(SB), NOSPLIT, $0-24
	MOVQ         v_base+0(FP), DI
	MOVQ         v_len+8(FP), CX
	VBROADCASTSS ·exponentialTerms+0(SB), Y14
	VBROADCASTSS ·exponentialTerms+4(SB), Y13
	VBROADCASTSS ·exponentialTerms+8(SB), Y12
	VBROADCASTSS ·exponentialTerms+12(SB), Y11
	VBROADCASTSS ·exponentialTerms+16(SB), Y10
	VBROADCASTSS ·exponentialTerms+20(SB), Y9
	VBROADCASTSS ·exponentialTerms+24(SB), Y8
	VBROADCASTSS ·exponentialTerms+28(SB), Y7
	VMOVUPS      (DI), Y0
	MOVQ         CX, AX

top:
	VMAXPS -32(DI)(AX*4), Y0, Y0
	SUBQ   $8, AX
	JG     top
	ACROSS(VMAXPS, Y0)
	VXORPS Y1, Y1, Y1
	MOVQ   CX, AX

	// exp(x) = 2^n 2^f, where n is whole and is added to the exponent's bits.
exponential:
	VMOVUPS     -32(DI)(AX*4), Y2
	VSUBPS      Y0, Y2, Y2
	VMAXPS      Y2, Y14, Y2
	VMULPS      Y13, Y2, Y2
	VCVTPS2DQ   Y2, Y3
	VCVTDQ2PS   Y3, Y4
	VSUBPS      Y4, Y2, Y2
	VMOVAPS     Y12, Y4
	VFMADD213PS Y11, Y2, Y4
	VFMADD213PS Y10, Y2, Y4
	VFMADD213PS Y9, Y2, Y4
	VFMADD213PS Y8, Y2, Y4
	VFMADD213PS Y7, Y2, Y4
	VPSLLD      $23, Y3, Y3
	VPADDD      Y3, Y4, Y4
	VMOVUPS     Y4, -32(DI)(AX*4)
	VADDPS      Y4, Y1, Y1
	SUBQ        $8, AX
	JG          exponential
	ACROSS(VADDPS, Y1)
	VDIVPS      Y1, Y7, Y1

share:
	VMULPS  -32(DI)(CX*4), Y1, Y2
	VMOVUPS Y2, -32(DI)(CX*4)
	SUBQ    $8, CX
	JG      share
	VZEROUPPER
	RET
