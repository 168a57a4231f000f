//go:build !purego

#include "textflag.h"

// func squashAVX2(v []float32, scale, shift float32)
TEXT ·squashAVX2(SB), NOSPLIT, $0-32
	MOVQ v_base+0(FP), DI
	MOVQ v_len+8(FP), CX
	VBROADCASTSS scale+24(FP), Y14
	VBROADCASTSS shift+28(FP), Y13
	VBROADCASTSS fraction<>+0(SB), Y12
	VBROADCASTSS fraction<>+4(SB), Y11
	VBROADCASTSS fraction<>+8(SB), Y10
	VBROADCASTSS fraction<>+12(SB), Y9
	VBROADCASTSS fraction<>+16(SB), Y8
	VBROADCASTSS fraction<>+20(SB), Y7
	VBROADCASTSS fraction<>+24(SB), Y6
	VBROADCASTSS fraction<>+28(SB), Y5
	JMP  test

next:
	VMULPS      (DI), Y14, Y0
	VMINPS      Y0, Y12, Y0   // in this order a NaN stays one
	VMAXPS      Y0, Y11, Y0
	VMULPS      Y0, Y0, Y1
	VADDPS      Y1, Y8, Y2
	VFMADD213PS Y9, Y1, Y2
	VFMADD213PS Y10, Y1, Y2
	VMULPS      Y0, Y2, Y2
	VMOVAPS     Y5, Y3
	VFMADD213PS Y6, Y1, Y3
	VFMADD213PS Y7, Y1, Y3
	VFMADD213PS Y10, Y1, Y3
	VDIVPS      Y3, Y2, Y2
	VFMADD213PS Y13, Y14, Y2
	VMOVUPS     Y2, (DI)
	ADDQ        $32, DI

test:
	SUBQ $8, CX
	JGE  next
	VZEROUPPER
	RET

DATA fraction<>+0(SB)/4, $4.97
DATA fraction<>+4(SB)/4, $-4.97
DATA fraction<>+8(SB)/4, $135135.0
DATA fraction<>+12(SB)/4, $17325.0
DATA fraction<>+16(SB)/4, $378.0
DATA fraction<>+20(SB)/4, $62370.0
DATA fraction<>+24(SB)/4, $3150.0
DATA fraction<>+28(SB)/4, $28.0
GLOBL fraction<>(SB), RODATA|NOPTR, $32

// func adamAVX2(weights, gradients, means, squares []float32, scale, rate float32)
TEXT ·adamAVX2(SB), NOSPLIT, $0-104
	MOVQ         weights_base+0(FP), DI
	MOVQ         weights_len+8(FP), CX
	MOVQ         gradients_base+24(FP), SI
	MOVQ         means_base+48(FP), R8
	MOVQ         squares_base+72(FP), R9
	VBROADCASTSS scale+96(FP), Y14
	VBROADCASTSS rate+100(FP), Y13
	VBROADCASTSS decay<>+0(SB), Y12
	VBROADCASTSS decay<>+4(SB), Y11
	VBROADCASTSS decay<>+8(SB), Y10
	VXORPS       Y9, Y9, Y9
	XORQ         AX, AX
	JMP          test

next:
	VMULPS       (SI)(AX*4), Y14, Y0
	VMOVUPS      (R8)(AX*4), Y1
	VMOVUPS      (R9)(AX*4), Y2
	VSUBPS       Y1, Y0, Y3
	VFMADD231PS  Y3, Y12, Y1
	VFMSUB213PS  Y2, Y0, Y0
	VFMADD231PS  Y0, Y11, Y2
	VMOVUPS      Y1, (R8)(AX*4)
	VMOVUPS      Y2, (R9)(AX*4)
	VADDPS       Y10, Y2, Y2
	VSQRTPS      Y2, Y2
	VDIVPS       Y2, Y1, Y1
	VFNMADD213PS (DI)(AX*4), Y13, Y1
	VMOVUPS      Y1, (DI)(AX*4)
	VMOVUPS      Y9, (SI)(AX*4)
	ADDQ         $8, AX

test:
	CMPQ AX, CX
	JB   next
	VZEROUPPER
	RET

DATA decay<>+0(SB)/4, $0.1
DATA decay<>+4(SB)/4, $0.01
DATA decay<>+8(SB)/4, $1e-16
GLOBL decay<>(SB), RODATA|NOPTR, $12

// func keepLargerAVX2(best []float32, rows []int32, values []float32, row int32)
TEXT ·keepLargerAVX2(SB), NOSPLIT, $0-76
	MOVQ         best_base+0(FP), DI
	MOVQ         best_len+8(FP), CX
	MOVQ         rows_base+24(FP), R8
	MOVQ         values_base+48(FP), SI
	VBROADCASTSS row+72(FP), Y14
	XORQ         AX, AX
	JMP          test

next:
	VMOVUPS   (SI)(AX*4), Y0
	VMOVUPS   (R8)(AX*4), Y2
	VCMPPS    $0x1e, (DI)(AX*4), Y0, Y1 // greater
	VMAXPS    (DI)(AX*4), Y0, Y0
	VBLENDVPS Y1, Y14, Y2, Y2
	VMOVUPS   Y0, (DI)(AX*4)
	VMOVUPS   Y2, (R8)(AX*4)
	ADDQ      $8, AX

test:
	CMPQ AX, CX
	JB   next
	VZEROUPPER
	RET
