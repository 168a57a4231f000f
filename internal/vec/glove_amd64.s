//go:build !purego

#include "textflag.h"

// DI, SI: the two vectors. R8, R9: their squares. CX: the bytes of a vector. R10, R11: the rows to prefetch.
#define ARGUMENTS \
	MOVQ w_base+0(FP), DI;  \
	MOVQ w_len+8(FP), CX;   \
	MOVQ c_base+24(FP), SI; \
	MOVQ nextW+48(FP), R10; \
	MOVQ nextC+56(FP), R11; \
	SHLQ $1, CX;            \
	LEAQ (DI)(CX*1), R8;    \
	LEAQ (SI)(CX*1), R9;    \
	XORQ AX, AX

#define PREFETCH \
	PREFETCHT0 (R10)(AX*2);   \
	PREFETCHT0 64(R10)(AX*2); \
	PREFETCHT0 (R11)(AX*2);   \
	PREFETCHT0 64(R11)(AX*2)

// From the partial sums in Y0: X9 = d, X0 = weight d, X2 = gradientLimit, X3 = -gradientLimit.
#define RESIDUAL \
	VEXTRACTF128 $1, Y0, X1;            \
	VADDPS       X1, X0, X0;            \
	VHADDPS      X0, X0, X0;            \
	VHADDPS      X0, X0, X0;            \
	VADDSS       offset+64(FP), X0, X0; \
	VMOVAPS      X0, X9;                \
	VMULSS       weight+68(FP), X0, X0; \
	MOVL         $0x42c80000, AX;       \
	VMOVD        AX, X2;                \
	MOVL         $0xc2c80000, AX;       \
	VMOVD        AX, X3;                \
	XORQ         AX, AX

// The reciprocal root of AVX2 differs between makers, so this kernel divides.
#define STEP_AVX2(own, other, vector, squares) \
	VMULPS      other, Y0, Y6;       \
	VMINPS      Y6, Y2, Y6;          \
	VMAXPS      Y6, Y3, Y6;          \
	VMULPS      Y1, Y6, Y6;          \
	VMOVUPS     (squares)(AX*1), Y7; \
	VSQRTPS     Y7, Y8;              \
	VDIVPS      Y8, Y6, Y8;          \
	VFMADD231PS Y6, Y6, Y7;          \
	VSUBPS      Y8, own, Y8;         \
	VMOVUPS     Y7, (squares)(AX*1); \
	VMOVUPS     Y8, (vector)(AX*1)

// func gloveStepAVX2(w, c []float32, nextW, nextC *float32, offset, weight, rate float32) float32
TEXT ·gloveStepAVX2(SB), NOSPLIT, $0-84
	ARGUMENTS
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

dot:
	PREFETCH
	VMOVUPS     (DI)(AX*1), Y4
	VMOVUPS     32(DI)(AX*1), Y5
	VFMADD231PS (SI)(AX*1), Y4, Y0
	VFMADD231PS 32(SI)(AX*1), Y5, Y1
	ADDQ        $64, AX
	CMPQ        AX, CX
	JB          dot
	VADDPS      Y1, Y0, Y0
	RESIDUAL
	VBROADCASTSS X0, Y0
	VBROADCASTSS rate+72(FP), Y1
	VBROADCASTSS X2, Y2
	VBROADCASTSS X3, Y3

update:
	VMOVUPS (DI)(AX*1), Y4
	VMOVUPS (SI)(AX*1), Y5
	STEP_AVX2(Y4, Y5, DI, R8)
	STEP_AVX2(Y5, Y4, SI, R9)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      update
	VMOVSS  X9, ret+80(FP)
	VZEROUPPER
	RET

#define STEP_AVX512(own, other, vector, squares) \
	VMULPS       other, Z0, Z6;       \
	VMINPS       Z6, Z2, Z6;          \
	VMAXPS       Z6, Z3, Z6;          \
	VMULPS       Z1, Z6, Z6;          \
	VMOVUPS      (squares)(AX*1), Z7; \
	VRSQRT14PS   Z7, Z8;              \
	VFMADD231PS  Z6, Z6, Z7;          \
	VFNMADD213PS own, Z6, Z8;         \
	VMOVUPS      Z7, (squares)(AX*1); \
	VMOVUPS      Z8, (vector)(AX*1)

// func gloveStepAVX512(w, c []float32, nextW, nextC *float32, offset, weight, rate float32) float32
TEXT ·gloveStepAVX512(SB), NOSPLIT, $0-84
	ARGUMENTS
	VPXORD Z0, Z0, Z0

dot:
	PREFETCH
	VMOVUPS       (DI)(AX*1), Z4
	VFMADD231PS   (SI)(AX*1), Z4, Z0
	ADDQ          $64, AX
	CMPQ          AX, CX
	JB            dot
	VEXTRACTF64X4 $1, Z0, Y1
	VADDPS        Y1, Y0, Y0
	RESIDUAL
	VBROADCASTSS X0, Z0
	VBROADCASTSS rate+72(FP), Z1
	VBROADCASTSS X2, Z2
	VBROADCASTSS X3, Z3

update:
	VMOVUPS (DI)(AX*1), Z4
	VMOVUPS (SI)(AX*1), Z5
	STEP_AVX512(Z4, Z5, DI, R8)
	STEP_AVX512(Z5, Z4, SI, R9)
	ADDQ    $64, AX
	CMPQ    AX, CX
	JB      update
	VMOVSS  X9, ret+80(FP)
	VZEROUPPER
	RET
