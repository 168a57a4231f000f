//go:build !purego

#include "textflag.h"

// These kernels take slices whose length is a multiple of four.

#define SUM_LANES(wide, narrow, result) \
	VEXTRACTF128 $1, wide, X7;           \
	VADDPD       X7, narrow, narrow;     \
	VHADDPD      narrow, narrow, narrow; \
	VMOVSD       narrow, result

// func productsAVX2(a, b []float32) (ab, aa, bb float64)
TEXT ·productsAVX2(SB), NOSPLIT, $0-72
	MOVQ   a_base+0(FP), DI
	MOVQ   b_base+24(FP), SI
	VXORPD Y0, Y0, Y0; VXORPD Y1, Y1, Y1; VXORPD Y2, Y2, Y2
	XORQ   AX, AX
	JMP    test

four:
	VCVTPS2PD   (DI)(AX*4), Y3
	VCVTPS2PD   (SI)(AX*4), Y4
	VFMADD231PD Y3, Y4, Y0
	VFMADD231PD Y3, Y3, Y1
	VFMADD231PD Y4, Y4, Y2
	ADDQ        $4, AX

test:
	CMPQ AX, a_len+8(FP)
	JB   four
	SUM_LANES(Y0, X0, ab+48(FP))
	SUM_LANES(Y1, X1, aa+56(FP))
	SUM_LANES(Y2, X2, bb+64(FP))
	VZEROUPPER
	RET

// func relativeGapsAVX2(a, b []float32) float64
TEXT ·relativeGapsAVX2(SB), NOSPLIT, $0-56
	MOVQ     a_base+0(FP), DI
	MOVQ     b_base+24(FP), SI
	VXORPD   Y0, Y0, Y0
	VPCMPEQQ Y1, Y1, Y1
	VPSRLQ   $63, Y1, Y6
	VPSLLQ   $52, Y6, Y6 // the least normal float64: far below any float32, so it changes only a divisor of 0
	VPSRLQ   $1, Y1, Y1  // all bits but the sign
	XORQ     AX, AX
	JMP      test

four:
	VCVTPS2PD (DI)(AX*4), Y2
	VCVTPS2PD (SI)(AX*4), Y3
	VSUBPD    Y3, Y2, Y4
	VANDPD    Y1, Y2, Y2
	VANDPD    Y1, Y3, Y3
	VANDPD    Y1, Y4, Y4
	VADDPD    Y3, Y2, Y2
	VADDPD    Y6, Y2, Y2
	VDIVPD    Y2, Y4, Y4
	VADDPD    Y4, Y0, Y0
	ADDQ      $4, AX

test:
	CMPQ AX, a_len+8(FP)
	JB   four
	SUM_LANES(Y0, X0, ret+48(FP))
	VZEROUPPER
	RET

// func addWideAVX2(sums []float64, v []float32)
TEXT ·addWideAVX2(SB), NOSPLIT, $0-48
	MOVQ sums_base+0(FP), DI
	MOVQ v_base+24(FP), SI
	MOVQ v_len+32(FP), CX
	XORQ AX, AX
	JMP  test

four:
	VCVTPS2PD (SI)(AX*4), Y0
	VADDPD    (DI)(AX*8), Y0, Y0
	VMOVUPD   Y0, (DI)(AX*8)
	ADDQ      $4, AX

test:
	CMPQ AX, CX
	JB   four
	VZEROUPPER
	RET

// func scaleWideAVX2(v []float32, scale float64)
TEXT ·scaleWideAVX2(SB), NOSPLIT, $0-32
	MOVQ         v_base+0(FP), SI
	MOVQ         v_len+8(FP), CX
	VBROADCASTSD scale+24(FP), Y1
	XORQ         AX, AX
	JMP          test

four:
	VCVTPS2PD  (SI)(AX*4), Y0
	VMULPD     Y1, Y0, Y0
	VCVTPD2PSY Y0, X0
	VMOVUPS    X0, (SI)(AX*4)
	ADDQ       $4, AX

test:
	CMPQ AX, CX
	JB   four
	VZEROUPPER
	RET
