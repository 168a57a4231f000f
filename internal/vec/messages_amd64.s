//go:build !purego

#include "textflag.h"

// Y15 is damping, Y14 is 1 - damping, and Y12 is 0.
#define DAMPING \
	VBROADCASTSS damping+72(FP), Y15 \
	VBROADCASTSS one<>(SB), Y14      \
	VSUBPS       Y15, Y14, Y14       \
	VXORPS       Y12, Y12, Y12       \
	XORQ         AX, AX

DATA one<>(SB)/4, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $4

// func availabilitiesAVX2(a, r, support []float32, damping, ceiling float32)
TEXT ·availabilitiesAVX2(SB), NOSPLIT, $0-80
	MOVQ         a_base+0(FP), DI
	MOVQ         a_len+8(FP), CX
	MOVQ         r_base+24(FP), SI
	MOVQ         support_base+48(FP), DX
	VBROADCASTSS ceiling+76(FP), Y13
	DAMPING
	JMP          test

next:
	VMAXPS      (SI)(AX*4), Y12, Y0
	VMOVUPS     (DX)(AX*4), Y1
	VSUBPS      Y0, Y1, Y1
	VMINPS      Y13, Y1, Y1
	VMULPS      Y14, Y1, Y1
	VFMADD231PS (DI)(AX*4), Y15, Y1
	VMOVUPS     Y1, (DI)(AX*4)
	ADDQ        $8, AX

test:
	CMPQ AX, CX
	JLT  next
	VZEROUPPER
	RET

// func responsibilitiesAVX2(r, s, support []float32, damping, rival float32)
TEXT ·responsibilitiesAVX2(SB), NOSPLIT, $0-80
	MOVQ         r_base+0(FP), DI
	MOVQ         r_len+8(FP), CX
	MOVQ         s_base+24(FP), SI
	MOVQ         support_base+48(FP), DX
	VBROADCASTSS rival+76(FP), Y13
	DAMPING
	JMP          test

next:
	VMOVUPS     (SI)(AX*4), Y0
	VSUBPS      Y13, Y0, Y0
	VMULPS      Y14, Y0, Y0
	VFMADD231PS (DI)(AX*4), Y15, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	VMAXPS      Y12, Y0, Y0
	VADDPS      (DX)(AX*4), Y0, Y0
	VMOVUPS     Y0, (DX)(AX*4)
	ADDQ        $8, AX

test:
	CMPQ AX, CX
	JLT  next
	VZEROUPPER
	RET
