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

#define TILE_ROW(row, low, high) \
	VBROADCASTSS (row)(AX*4), Y14; \
	VFMADD231PS  Y12, Y14, low;    \
	VFMADD231PS  Y13, Y14, high

#define STORE_ROW(i, low, high) \
	MOVQ    (8*i)(DI), BX;   \
	VMOVUPS low, (BX)(DX*1); \
	VMOVUPS high, 32(BX)(DX*1)

// func tileAVX2(dst, a *[6]*float32, b *float32, depth, strideBytes, offsetBytes int)
TEXT ·tileAVX2(SB), NOSPLIT, $0-48
	MOVQ a+8(FP), DI
	MOVQ 0(DI), R8
	MOVQ 8(DI), R9
	MOVQ 16(DI), R10
	MOVQ 24(DI), R11
	MOVQ 32(DI), R12
	MOVQ 40(DI), R13
	MOVQ b+16(FP), SI
	MOVQ depth+24(FP), CX
	MOVQ strideBytes+32(FP), DX
	VXORPS Y0, Y0, Y0; VXORPS Y1, Y1, Y1; VXORPS Y2, Y2, Y2; VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4; VXORPS Y5, Y5, Y5; VXORPS Y6, Y6, Y6; VXORPS Y7, Y7, Y7
	VXORPS Y8, Y8, Y8; VXORPS Y9, Y9, Y9; VXORPS Y10, Y10, Y10; VXORPS Y11, Y11, Y11
	XORQ AX, AX

sweep:
	VMOVUPS (SI), Y12
	VMOVUPS 32(SI), Y13
	TILE_ROW(R8, Y0, Y1)
	TILE_ROW(R9, Y2, Y3)
	TILE_ROW(R10, Y4, Y5)
	TILE_ROW(R11, Y6, Y7)
	TILE_ROW(R12, Y8, Y9)
	TILE_ROW(R13, Y10, Y11)
	ADDQ    DX, SI
	INCQ    AX
	CMPQ    AX, CX
	JB      sweep

	MOVQ dst+0(FP), DI
	MOVQ offsetBytes+40(FP), DX
	STORE_ROW(0, Y0, Y1)
	STORE_ROW(1, Y2, Y3)
	STORE_ROW(2, Y4, Y5)
	STORE_ROW(3, Y6, Y7)
	STORE_ROW(4, Y8, Y9)
	STORE_ROW(5, Y10, Y11)
	VZEROUPPER
	RET
