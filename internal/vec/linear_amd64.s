//go:build !purego

#include "textflag.h"

// func addScaledAVX2(dst []float32, scale float32, v []float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         v_base+32(FP), SI
	VBROADCASTSS scale+24(FP), Y0
	XORQ         AX, AX
	MOVQ         CX, DX
	ANDQ         $-8, DX
	JZ           tail

wide:
	VMOVUPS     (DI)(AX*4), Y1
	VFMADD231PS (SI)(AX*4), Y0, Y1
	VMOVUPS     Y1, (DI)(AX*4)
	ADDQ        $8, AX
	CMPQ        AX, DX
	JB          wide

tail:
	CMPQ        AX, CX
	JAE         done
	VMOVSS      (DI)(AX*4), X1
	VFMADD231SS (SI)(AX*4), X0, X1
	VMOVSS      X1, (DI)(AX*4)
	INCQ        AX
	JMP         tail

done:
	VZEROUPPER
	RET

// func dotAVX2(a, b []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ   a_base+0(FP), DI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), SI
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	XORQ   AX, AX
	MOVQ   CX, DX
	ANDQ   $-16, DX
	JZ     reduce

wide:
	VMOVUPS     (DI)(AX*4), Y2
	VMOVUPS     32(DI)(AX*4), Y3
	VFMADD231PS (SI)(AX*4), Y2, Y0
	VFMADD231PS 32(SI)(AX*4), Y3, Y1
	ADDQ        $16, AX
	CMPQ        AX, DX
	JB          wide

reduce:
	VADDPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0

tail:
	CMPQ        AX, CX
	JAE         done
	VMOVSS      (DI)(AX*4), X2
	VFMADD231SS (SI)(AX*4), X2, X0
	INCQ        AX
	JMP         tail

done:
	VMOVSS X0, ret+48(FP)
	VZEROUPPER
	RET

// func weightedSumAVX2(dst, data []float32, offsets []uint32, weights []float32)
TEXT ·weightedSumAVX2(SB), NOSPLIT, $0-96
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ data_base+24(FP), SI
	MOVQ offsets_base+48(FP), R8
	MOVQ offsets_len+56(FP), R9
	MOVQ weights_base+72(FP), R10

column:
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	XORQ   AX, AX
	JMP    test

row:
	MOVL         (R8)(AX*4), BX
	VBROADCASTSS (R10)(AX*4), Y2
	VFMADD231PS  (SI)(BX*4), Y2, Y0
	VFMADD231PS  32(SI)(BX*4), Y2, Y1
	INCQ         AX

test:
	CMPQ    AX, R9
	JB      row
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	ADDQ    $64, DI
	ADDQ    $64, SI
	SUBQ    $16, CX
	JG      column
	VZEROUPPER
	RET
