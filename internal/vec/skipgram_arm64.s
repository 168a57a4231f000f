//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// skipGramGo defines the result. The frame holds the gradients, six to a context.
//
// R8-R13 are the step's target rows. R19-R24 are those of the step after next, and R25 is an input row:
// these are prefetched. R14 and R15 are scratch.
#define IN        R0
#define OUT       R1
#define STEP      R2
#define NEXT_STEP R3
#define STEPS_END R4
#define ROW_BYTES R5
#define COLUMN    R6
#define CONTEXT   R7
#define GRADIENT  R16
#define IN_COLUMN R17

// The places in a step, in bytes.
#define FLAGS       4
#define TARGETS     8
#define PREFETCH_AT 32
#define CONTEXTS    36

// The first pass takes two contexts at a time, whose twelve dot products fill three vectors.
// Each vector has its own signs, and its own halves of the rate, which are 0 for a target that is off.
#define SIGNS0    19
#define SIGNS1    20
#define SIGNS2    21
#define RATES0    22
#define RATES1    23
#define RATES2    24
#define HALF      25
#define LIMIT     26
#define NEG_LIMIT 27
#define C15       28
#define C105      29
#define C420      30
#define C945      31

// For each of the twelve lanes, the flag that switches it on; then for the first eight, the flag that makes it positive.
DATA laneFlags<>+0(SB)/8, $0x0000000200000001
DATA laneFlags<>+8(SB)/8, $0x0000000800000004
DATA laneFlags<>+16(SB)/8, $0x0000002000000010
DATA laneFlags<>+24(SB)/8, $0x0000000200000001
DATA laneFlags<>+32(SB)/8, $0x0000000800000004
DATA laneFlags<>+40(SB)/8, $0x0000002000000010
DATA laneFlags<>+48(SB)/8, $0x0000000000000040
DATA laneFlags<>+56(SB)/8, $0
DATA laneFlags<>+64(SB)/8, $0
DATA laneFlags<>+72(SB)/8, $0x0000000000000040
GLOBL laneFlags<>(SB), RODATA|NOPTR, $80

// IF_FLAG sets d to value in the lanes whose flag, from a vector of the table at R14, is set in V0, and to 0 in the others.
#define IF_FLAG(vector, value, d) FMOVQ (16*vector)(R14), F(d); VCMTST(0, d, d); VAND(value, d, d)

// FIND reads a count of four-byte values from memory, and gives the address that far into base.
#define FIND(count, base, address) MOVWU count, address; ADD address<<2, base, address

#define FIND_TARGETS(step, a, b, c, d, e, f) \
	FIND((TARGETS+0)(step), OUT, a); FIND((TARGETS+4)(step), OUT, b); FIND((TARGETS+8)(step), OUT, c); \
	FIND((TARGETS+12)(step), OUT, d); FIND((TARGETS+16)(step), OUT, e); FIND((TARGETS+20)(step), OUT, f)

// DOTS adds eight columns of a target times one context, in V12-V13, to first, and times the other, in V14-V15, to second.
#define DOTS(row, first, second) \
	FLDPQ.P 32(row), (F16, F17);                 \
	VFMLA(12, 16, first); VFMLA(14, 16, second); \
	VFMLA(13, 17, first); VFMLA(15, 17, second)

// STORE_GRADIENTS turns four dot products into rate (sign - tanh(dot/2)) / 2, as the function gradient does.
#define STORE_GRADIENTS(t, signs, rates) \
	VFMUL(HALF, t, t);               \
	CLAMP(NEG_LIMIT, LIMIT, t);      \
	VFMUL(t, t, 12);                 \
	VFADD(C105, 12, 13);             \
	MULTIPLY_ADD(12, 13, C945, 14);  \
	MULTIPLY_ADD(12, C15, C420, 15); \
	MULTIPLY_ADD(12, 15, C945, 16);  \
	VFMUL(14, t, t);                 \
	VFDIV(16, t, t);                 \
	VFSUB(t, signs, t);              \
	VFMUL(rates, t, t);              \
	FMOVQ.P F(t), 16(GRADIENT)

#define PREFETCH(row) PRFM (row), PSTL1KEEP; ADD $64, row

// ADD_PAIR adds the gradient g[lane] times eight columns, in x0 and x1, to d0 and d1.
#define ADD_PAIR(g, lane, x0, x1, d0, d1) VFMLA_LANE(g, lane, x0, d0); VFMLA_LANE(g, lane, x1, d1)

// A target may stand twice in a step, so its update is added to what memory holds now.
#define COMMIT(row, d0, d1) \
	FLDPQ (row), (F24, F25);              \
	VFADD(d0, 24, 24); VFADD(d1, 25, 25); \
	FSTPQ.P (F24, F25), 32(row)

// func skipGramNEON(in, out []float32, steps []uint32, rowBytes int, rate float32)
TEXT ·skipGramNEON(SB), 0, $384-84
	MOVD in_base+0(FP), IN
	MOVD out_base+24(FP), OUT
	MOVD steps_base+48(FP), STEP
	MOVD steps_len+56(FP), R14
	MOVD rowBytes+72(FP), ROW_BYTES
	ADD  R14<<2, STEP, STEPS_END

	// The second pass overwrites the other constants.
	SPLAT($15.0, C15)
	SPLAT($105.0, C105)
	SPLAT($420.0, C420)
	SPLAT($945.0, C945)

step:
	FIND_TARGETS(STEP, R8, R9, R10, R11, R12, R13)
	FIND((STEP), STEP, NEXT_STEP)
	ADD $CONTEXTS, NEXT_STEP
	FIND((NEXT_STEP), NEXT_STEP, R25)
	ADD $CONTEXTS, R25
	FIND_TARGETS(R25, R19, R20, R21, R22, R23, R24)
	FIND(PREFETCH_AT(STEP), IN, R25)

	SPLAT($0.5, HALF)
	SPLAT($3.64, LIMIT)
	SPLAT($-3.64, NEG_LIMIT)
	SPLAT(FLAGS(STEP), 0)
	SPLAT(rate+80(FP), 1)
	VFMUL(HALF, 1, 1)
	MOVD $laneFlags<>(SB), R14
	IF_FLAG(0, 1, RATES0)
	IF_FLAG(1, 1, RATES1)
	IF_FLAG(2, 1, RATES2)

	// A sign is -1, plus 2 in a positive lane.
	SPLAT($-1.0, SIGNS2)
	SPLAT($2.0, 2)
	IF_FLAG(3, 2, SIGNS0)
	IF_FLAG(4, 2, SIGNS1)
	VFADD(SIGNS2, SIGNS0, SIGNS0)
	VFADD(SIGNS2, SIGNS1, SIGNS1)

	// First pass: the dot products and their sigmoids. An odd context out is paired with itself.
	ADD  $CONTEXTS, STEP, CONTEXT
	MOVD $gradients-384(SP), GRADIENT

dots:
	ADD  $4, CONTEXT, R15
	CMP  NEXT_STEP, R15
	CSEL LO, R15, CONTEXT, R15
	FIND((CONTEXT), IN, R14)
	FIND((R15), IN, R15)
	ZERO_FOUR(0, 1, 2, 3)
	ZERO_FOUR(4, 5, 6, 7)
	ZERO_FOUR(8, 9, 10, 11)
	MOVD ZR, COLUMN

dotColumn:
	FLDPQ.P 32(R14), (F12, F13)
	FLDPQ.P 32(R15), (F14, F15)
	DOTS(R8, 0, 6)
	DOTS(R9, 1, 7)
	DOTS(R10, 2, 8)
	DOTS(R11, 3, 9)
	DOTS(R12, 4, 10)
	DOTS(R13, 5, 11)
	ADD     $32, COLUMN
	CMP     ROW_BYTES, COLUMN
	BLO     dotColumn

	SUB ROW_BYTES, R8; SUB ROW_BYTES, R9; SUB ROW_BYTES, R10
	SUB ROW_BYTES, R11; SUB ROW_BYTES, R12; SUB ROW_BYTES, R13
	SUM_FOUR(0, 1, 2, 3)
	SUM_FOUR(4, 5, 6, 7)
	SUM_FOUR(8, 9, 10, 11)
	STORE_GRADIENTS(0, SIGNS0, RATES0)
	STORE_GRADIENTS(4, SIGNS1, RATES1)
	STORE_GRADIENTS(8, SIGNS2, RATES2)
	ADD $8, CONTEXT
	CMP NEXT_STEP, CONTEXT
	BLO dots

	// Second pass: for every eight columns, hold the targets in V0-V11 and their updates in V12-V23 while sweeping the contexts.
	MOVD ZR, COLUMN

column:
	TBNZ $5, COLUMN, fetched // a line is two rounds
	PREFETCH(R19); PREFETCH(R20); PREFETCH(R21); PREFETCH(R22); PREFETCH(R23); PREFETCH(R24); PREFETCH(R25)

fetched:
	FLDPQ (R8), (F0, F1)
	FLDPQ (R9), (F2, F3)
	FLDPQ (R10), (F4, F5)
	FLDPQ (R11), (F6, F7)
	FLDPQ (R12), (F8, F9)
	FLDPQ (R13), (F10, F11)
	ZERO_FOUR(12, 13, 14, 15)
	ZERO_FOUR(16, 17, 18, 19)
	ZERO_FOUR(20, 21, 22, 23)
	ADD   COLUMN, IN, IN_COLUMN
	ADD   $CONTEXTS, STEP, CONTEXT
	MOVD  $gradients-384(SP), GRADIENT

sweep:
	FIND((CONTEXT), IN_COLUMN, R14)
	FLDPQ (R14), (F24, F25)
	FMOVQ (GRADIENT), F26
	FMOVD 16(GRADIENT), F27

	// The context goes into the targets' updates before the targets go into it.
	ADD_PAIR(26, 0, 24, 25, 12, 13)
	ADD_PAIR(26, 1, 24, 25, 14, 15)
	ADD_PAIR(26, 2, 24, 25, 16, 17)
	ADD_PAIR(26, 3, 24, 25, 18, 19)
	ADD_PAIR(27, 0, 24, 25, 20, 21)
	ADD_PAIR(27, 1, 24, 25, 22, 23)
	ADD_PAIR(26, 0, 0, 1, 24, 25)
	ADD_PAIR(26, 1, 2, 3, 24, 25)
	ADD_PAIR(26, 2, 4, 5, 24, 25)
	ADD_PAIR(26, 3, 6, 7, 24, 25)
	ADD_PAIR(27, 0, 8, 9, 24, 25)
	ADD_PAIR(27, 1, 10, 11, 24, 25)
	FSTPQ (F24, F25), (R14)
	ADD   $24, GRADIENT
	ADD   $4, CONTEXT
	CMP   NEXT_STEP, CONTEXT
	BLO   sweep

	COMMIT(R8, 12, 13)
	COMMIT(R9, 14, 15)
	COMMIT(R10, 16, 17)
	COMMIT(R11, 18, 19)
	COMMIT(R12, 20, 21)
	COMMIT(R13, 22, 23)
	ADD $32, COLUMN
	CMP ROW_BYTES, COLUMN
	BLO column

	MOVD NEXT_STEP, STEP
	CMP  STEPS_END, STEP
	BLO  step
	RET
