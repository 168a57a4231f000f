//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// Every slice here has a length that is a multiple of sixteen, and is not empty.

// func butterfliesAVX2(v []float32, half int)
TEXT ·butterfliesAVX2(SB), NOSPLIT, $0-32
	MOVQ v_base+0(FP), DI
	MOVQ v_len+8(FP), CX
	MOVQ half+24(FP), BX
	LEAQ (DI)(CX*4), CX

stretch:
	LEAQ (DI)(BX*4), DX

next:
	VMOVUPS (DI), Y0
	VMOVUPS (DI)(BX*4), Y1
	VADDPS  Y1, Y0, Y2
	VSUBPS  Y1, Y0, Y3
	VMOVUPS Y2, (DI)
	VMOVUPS Y3, (DI)(BX*4)
	ADDQ    $32, DI
	CMPQ    DI, DX
	JB      next

	LEAQ (DI)(BX*4), DI
	CMPQ DI, CX
	JB   stretch
	VZEROUPPER
	RET

// func largestAVX2(v []float32) float32
TEXT ·largestAVX2(SB), NOSPLIT, $0-28
	MOVQ     v_base+0(FP), DI
	MOVQ     v_len+8(FP), CX
	VPCMPEQD Y14, Y14, Y14
	VPSRLD   $1, Y14, Y14  // all bits but the sign
	VXORPS   Y0, Y0, Y0
	VXORPS   Y1, Y1, Y1

next:
	VANDPS (DI), Y14, Y2
	VANDPS 32(DI), Y14, Y3
	VMAXPS Y2, Y0, Y0
	VMAXPS Y3, Y1, Y1
	ADDQ   $64, DI
	SUBQ   $16, CX
	JG     next

	VMAXPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VMAXPS       X1, X0, X0
	VPERMILPS    $0x4e, X0, X1
	VMAXPS       X1, X0, X0
	VPERMILPS    $0xb1, X0, X1
	VMAXPS       X1, X0, X0
	VMOVSS       X0, ret+24(FP)
	VZEROUPPER
	RET

// func toBytesAVX2(dst []uint8, v []float32, factor float32)
TEXT ·toBytesAVX2(SB), NOSPLIT, $0-52
	MOVQ         dst_base+0(FP), DI
	MOVQ         v_base+24(FP), SI
	MOVQ         v_len+32(FP), CX
	VBROADCASTSS factor+48(FP), Y14
	MOVL         $const_int8Zero, AX
	VMOVD        AX, X13
	VPBROADCASTB X13, X13

next:
	VMULPS       (SI), Y14, Y0
	VMULPS       32(SI), Y14, Y1
	VCVTPS2DQ    Y0, Y0
	VCVTPS2DQ    Y1, Y1
	VPACKSSDW    Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKSSWB    X1, X0, X0
	VPSHUFD      $0xd8, X0, X0 // packing left the groups of four in the order 0, 2, 1, 3
	VPXOR        X13, X0, X0
	VMOVDQU      X0, (DI)
	ADDQ         $64, SI
	ADDQ         $16, DI
	SUBQ         $16, CX
	JG           next
	VZEROUPPER
	RET

// In both products: DI is the tile of dst, and DX its stride. SI is the input, whose rows are CX apart, and R11 is 3 CX.
// R8 is the rows' scales, R9 the first strip's weights and BX their present line, R10 its int8Strip, and R12 the tiles left.
#define PRODUCT_ARGUMENTS \
	MOVQ int8Product_dst(AX), DI;            \
	MOVQ int8Product_dstStrideBytes(AX), DX; \
	MOVQ int8Product_input(AX), SI;          \
	MOVQ int8Product_depth(AX), CX;          \
	MOVQ int8Product_scales(AX), R8;         \
	MOVQ int8Product_weights(AX), R9;        \
	MOVQ int8Product_strip(AX), R10;         \
	MOVQ int8Product_tiles(AX), R12;         \
	LEAQ (CX)(CX*2), R11

// FINISH turns sums into outputs, and stores them. It takes the offsets of the columns in the strips and in dst.
#define FINISH(sums, rowScale, scratch, inStrips, inDst) \
	VCVTDQ2PS sums, sums;                                       \
	VMULPS    (int8Strip_scale+inStrips)(R10), rowScale, scratch; \
	VMULPS    scratch, sums, sums;                              \
	VADDPS    (int8Strip_bias+inStrips)(R10), sums, sums;       \
	VMOVUPS   sums, (inDst)(DI)

#define START2(p, q) VMOVDQU int8Strip_start(R10), p; VMOVDQU (int8Strip_start+32)(R10), q

// ADD_EIGHT adds the products of eight inputs with two lines of weights, which are in Y8-Y11. Y15 has ones of 16 bits.
// It adds two results in 16 bits before it widens them, which weightScale makes safe, and so saves a quarter of the multiplications.
#define ADD_EIGHT(first, second, p, q) \
	VPBROADCASTD first, Y12;    \
	VPMADDUBSW   Y8, Y12, Y13;  \
	VPMADDUBSW   Y9, Y12, Y12;  \
	VPBROADCASTD second, Y14;   \
	VPMADDUBSW   Y10, Y14, Y14; \
	VPADDW       Y14, Y13, Y13; \
	VPBROADCASTD second, Y14;   \
	VPMADDUBSW   Y11, Y14, Y14; \
	VPADDW       Y14, Y12, Y12; \
	VPMADDWD     Y15, Y13, Y13; \
	VPMADDWD     Y15, Y12, Y12; \
	VPADDD       Y13, p, p;     \
	VPADDD       Y12, q, q

#define FINISH2(row, p, q) \
	VBROADCASTSS (4*row)(R8), Y12; \
	FINISH(p, Y12, Y13, 0, 0);     \
	FINISH(q, Y12, Y13, 32, 32);   \
	ADDQ DX, DI

// func oneStripAVX2(p *int8Product)
TEXT ·oneStripAVX2(SB), NOSPLIT, $0-8
	MOVQ p+0(FP), AX
	PRODUCT_ARGUMENTS
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $15, Y15, Y15

tile:
	START2(Y0, Y1)
	START2(Y2, Y3)
	START2(Y4, Y5)
	START2(Y6, Y7)
	MOVQ R9, BX
	LEAQ (SI)(CX*1), R13
	PCALIGN $32

sweep:
	VMOVDQU (BX), Y8
	VMOVDQU 32(BX), Y9
	VMOVDQU 64(BX), Y10
	VMOVDQU 96(BX), Y11
	ADD_EIGHT((SI), 4(SI), Y0, Y1)
	ADD_EIGHT((SI)(CX*1), 4(SI)(CX*1), Y2, Y3)
	ADD_EIGHT((SI)(CX*2), 4(SI)(CX*2), Y4, Y5)
	ADD_EIGHT((SI)(R11*1), 4(SI)(R11*1), Y6, Y7)
	ADDQ $128, BX
	ADDQ $8, SI
	CMPQ SI, R13
	JB   sweep

	FINISH2(0, Y0, Y1)
	FINISH2(1, Y2, Y3)
	FINISH2(2, Y4, Y5)
	FINISH2(3, Y6, Y7)
	ADDQ R11, SI
	ADDQ $16, R8
	DECQ R12
	JNZ  tile
	VZEROUPPER
	RET

#define START4(p, q, r, s) \
	VMOVDQU32 (int8Strip_start)(R10), p;                   \
	VMOVDQU32 (int8Strip_start+int8Strip__size)(R10), q;   \
	VMOVDQU32 (int8Strip_start+2*int8Strip__size)(R10), r; \
	VMOVDQU32 (int8Strip_start+3*int8Strip__size)(R10), s

// ADD_FOUR adds the products of four inputs with a line of each of four strips, which are in Z16-Z19.
#define ADD_FOUR(inputs, p, q, r, s) \
	VPBROADCASTD inputs, Z20; \
	VPDPBUSD     Z16, Z20, p; \
	VPDPBUSD     Z17, Z20, q; \
	VPDPBUSD     Z18, Z20, r; \
	VPDPBUSD     Z19, Z20, s

#define FINISH4(row, p, q, r, s) \
	VBROADCASTSS (4*row)(R8), Z20;               \
	FINISH(p, Z20, Z21, 0, 0);                   \
	FINISH(q, Z20, Z21, int8Strip__size, 64);    \
	FINISH(r, Z20, Z21, 2*int8Strip__size, 128); \
	FINISH(s, Z20, Z21, 3*int8Strip__size, 192); \
	ADDQ DX, DI

// func fourStripsAVX512(p *int8Product)
TEXT ·fourStripsAVX512(SB), NOSPLIT, $0-8
	MOVQ p+0(FP), AX
	PRODUCT_ARGUMENTS

	// The strips are AX apart, and R15 is 3 AX.
	MOVQ CX, AX
	SHLQ $4, AX
	LEAQ (AX)(AX*2), R15

tile:
	START4(Z0, Z1, Z2, Z3)
	START4(Z4, Z5, Z6, Z7)
	START4(Z8, Z9, Z10, Z11)
	START4(Z12, Z13, Z14, Z15)
	MOVQ R9, BX
	LEAQ (SI)(CX*1), R13

sweep:
	VMOVDQU32 (BX), Z16
	VMOVDQU32 (BX)(AX*1), Z17
	VMOVDQU32 (BX)(AX*2), Z18
	VMOVDQU32 (BX)(R15*1), Z19
	ADD_FOUR((SI), Z0, Z1, Z2, Z3)
	ADD_FOUR((SI)(CX*1), Z4, Z5, Z6, Z7)
	ADD_FOUR((SI)(CX*2), Z8, Z9, Z10, Z11)
	ADD_FOUR((SI)(R11*1), Z12, Z13, Z14, Z15)
	ADDQ $64, BX
	ADDQ $4, SI
	CMPQ SI, R13
	JB   sweep

	FINISH4(0, Z0, Z1, Z2, Z3)
	FINISH4(1, Z4, Z5, Z6, Z7)
	FINISH4(2, Z8, Z9, Z10, Z11)
	FINISH4(3, Z12, Z13, Z14, Z15)
	ADDQ R11, SI
	ADDQ $16, R8
	DECQ R12
	JNZ  tile
	VZEROUPPER
	RET
