//go:build !purego

#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// Every slice here has a length that is a multiple of sixteen, and is not empty.

// d = n ^ m, and the byte int8Zero in every place
#define VXOR(m, n, d) ENCODE(0x6e201c00, m, n, d)
#define VINT8_ZERO(d) ENCODE(0x4f04e400, 0, 0, d)

// d = the values of m and n in half their width, with those of m first
#define NARROW_TO_16(m, n, d) ENCODE(0x0e614800, 0, m, d); ENCODE(0x4e614800, 0, n, d)
#define NARROW_TO_8(m, n, d)  ENCODE(0x0e214800, 0, m, d); ENCODE(0x4e214800, 0, n, d)

// Each lane of d gains the dot product of its four signed bytes in n with those in lane i of m.
#define VSDOT_LANE(m, i, n, d) ENCODE(0x4f80e000 | LANE(i), m, n, d)

// func butterfliesNEON(v []float32, half int)
TEXT ·butterfliesNEON(SB), NOSPLIT, $0-32
	MOVD v_base+0(FP), R0
	MOVD v_len+8(FP), R1
	MOVD half+24(FP), R2
	ADD  R1<<2, R0, R1

stretch:
	ADD  R2<<2, R0, R3
	MOVD R3, R4

next:
	FMOVQ   (R0), F0
	FMOVQ   (R3), F1
	VFADD(1, 0, 2)
	VFSUB(1, 0, 3)
	FMOVQ.P F2, 16(R0)
	FMOVQ.P F3, 16(R3)
	CMP     R4, R0
	BLO     next

	MOVD R3, R0
	CMP  R1, R0
	BLO  stretch
	RET

#define KEEP_LARGER(x, best) VFABS(x, x); VFMAX(x, best, best)

// func largestNEON(v []float32) float32
TEXT ·largestNEON(SB), NOSPLIT, $0-28
	MOVD v_base+0(FP), R0
	MOVD v_len+8(FP), R1
	VZERO(0)
	VZERO(1)

next:
	LOAD_LINE(0, R0, 4, 5, 6, 7)
	KEEP_LARGER(4, 0)
	KEEP_LARGER(5, 1)
	KEEP_LARGER(6, 0)
	KEEP_LARGER(7, 1)
	ADD  $64, R0
	SUBS $16, R1
	BGT  next

	VFMAX(1, 0, 0)
	VFMAX_ACROSS(0, 0)
	FMOVS F0, ret+24(FP)
	RET

#define ROUND(x) VFMUL(16, x, x); VTO_INTEGERS(x, x)

// func toBytesNEON(dst []uint8, v []float32, factor float32)
TEXT ·toBytesNEON(SB), NOSPLIT, $0-52
	MOVD dst_base+0(FP), R0
	MOVD v_base+24(FP), R1
	MOVD v_len+32(FP), R2
	SPLAT(factor+48(FP), 16)
	VINT8_ZERO(17)

next:
	LOAD_LINE(0, R1, 0, 1, 2, 3)
	ROUND(0)
	ROUND(1)
	ROUND(2)
	ROUND(3)
	NARROW_TO_16(0, 1, 4)
	NARROW_TO_16(2, 3, 5)
	NARROW_TO_8(4, 5, 6)
	VXOR(17, 6, 6)
	FMOVQ.P F6, 16(R0)
	ADD     $64, R1
	SUBS    $16, R2
	BGT     next
	RET

// The inputs are made signed as they are loaded, so the sums start from 0 and not from the strip's start.
#define LOAD_INPUTS(row, d) FMOVQ.P 16(row), F(d); VXOR(24, d, d)

#define ADD_ROW(inputs, i, p, q, r, s) \
	VSDOT_LANE(inputs, i, 20, p); VSDOT_LANE(inputs, i, 21, q); VSDOT_LANE(inputs, i, 22, r); VSDOT_LANE(inputs, i, 23, s)

// ADD_FOUR adds the products of a line of weights with lane i of the inputs, which are in V16-V19.
#define ADD_FOUR(i) \
	LOAD_LINE(64*i, R7, 20, 21, 22, 23); \
	ADD_ROW(16, i, 0, 1, 2, 3);          \
	ADD_ROW(17, i, 4, 5, 6, 7);          \
	ADD_ROW(18, i, 8, 9, 10, 11);        \
	ADD_ROW(19, i, 12, 13, 14, 15)

#define FINISH(sums, scale, bias) VTO_FLOATS(sums, sums); VFMUL(25, scale, 26); VFMUL(26, sums, sums); VFADD(bias, sums, sums)

#define FINISH_ROW(row, p, q, r, s) \
	SPLAT((4*row)(R4), 25);        \
	FINISH(p, 16, 20);             \
	FINISH(q, 17, 21);             \
	FINISH(r, 18, 22);             \
	FINISH(s, 19, 23);             \
	STORE_LINE(p, q, r, s, 0, R0); \
	ADD R1, R0

// R0: the tile of dst, and R1 its stride. R8-R11: the rows of the input, which are R3 apart. R4: their scales.
// R5: the strip's weights, and R7 their present line. R6: its int8Strip. R2: the tiles left. V0-V15: the tile.

// func oneStripNEON(p *int8Product)
TEXT ·oneStripNEON(SB), NOSPLIT, $0-8
	MOVD p+0(FP), R7
	MOVD int8Product_dst(R7), R0
	MOVD int8Product_dstStrideBytes(R7), R1
	MOVD int8Product_tiles(R7), R2
	MOVD int8Product_depth(R7), R3
	MOVD int8Product_scales(R7), R4
	MOVD int8Product_weights(R7), R5
	MOVD int8Product_strip(R7), R6
	MOVD int8Product_input(R7), R11
	VINT8_ZERO(24)

tile:
	MOVD R11, R8
	ADD  R3, R8, R9
	ADD  R3, R9, R10
	ADD  R3, R10, R11
	MOVD R5, R7
	MOVD R3, R12
	ZERO_FOUR(0, 1, 2, 3)
	ZERO_FOUR(4, 5, 6, 7)
	ZERO_FOUR(8, 9, 10, 11)
	ZERO_FOUR(12, 13, 14, 15)

sweep:
	LOAD_INPUTS(R8, 16)
	LOAD_INPUTS(R9, 17)
	LOAD_INPUTS(R10, 18)
	LOAD_INPUTS(R11, 19)
	ADD_FOUR(0)
	ADD_FOUR(1)
	ADD_FOUR(2)
	ADD_FOUR(3)
	ADD  $256, R7
	SUBS $16, R12
	BGT  sweep

	LOAD_LINE(int8Strip_scale, R6, 16, 17, 18, 19)
	LOAD_LINE(int8Strip_bias, R6, 20, 21, 22, 23)
	FINISH_ROW(0, 0, 1, 2, 3)
	FINISH_ROW(1, 4, 5, 6, 7)
	FINISH_ROW(2, 8, 9, 10, 11)
	FINISH_ROW(3, 12, 13, 14, 15)
	ADD  $16, R4
	SUBS $1, R2
	BNE  tile
	RET
