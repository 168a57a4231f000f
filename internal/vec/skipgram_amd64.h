// What the AVX2 and AVX-512 skip-gram kernels share. skipGramGo defines the result.
//
// Registers: SI the step, R8-R13 its six target rows, DI the input matrix, AX the column in bytes.
// The frame holds four values that found no register, and then the gradients, six to a context.

#define STEPS_END  0(SP)
#define NEXT_STEP  8(SP)
#define LATER_STEP 16(SP)
#define NEXT_INPUT 24(SP)
#define GRADIENTS  32(SP)

// The places in a step, in bytes.
#define PREFETCH_AT 32
#define CONTEXTS    36

#define HALF      tanhConstants<>+0(SB)
#define LIMIT     tanhConstants<>+4(SB)
#define NEG_LIMIT tanhConstants<>+8(SB)
#define C15       tanhConstants<>+12(SB)
#define C105      tanhConstants<>+16(SB)
#define C420      tanhConstants<>+20(SB)
#define C945      tanhConstants<>+24(SB)
#define MINUS_ONE tanhConstants<>+28(SB)

DATA tanhConstants<>+0(SB)/4, $0.5
DATA tanhConstants<>+4(SB)/4, $3.64
DATA tanhConstants<>+8(SB)/4, $-3.64
DATA tanhConstants<>+12(SB)/4, $15.0
DATA tanhConstants<>+16(SB)/4, $105.0
DATA tanhConstants<>+20(SB)/4, $420.0
DATA tanhConstants<>+24(SB)/4, $945.0
DATA tanhConstants<>+28(SB)/4, $-1.0
GLOBL tanhConstants<>(SB), RODATA|NOPTR, $32

// Shifting the flags left by these counts puts each lane's bit into the sign.
// Lanes 0-5 are one context's targets and 6-11 the next one's; a count of 32 clears a lane.
DATA liveShifts<>+0(SB)/8, $0x0000001e0000001f
DATA liveShifts<>+8(SB)/8, $0x0000001c0000001d
DATA liveShifts<>+16(SB)/8, $0x0000001a0000001b
DATA liveShifts<>+24(SB)/8, $0x0000001e0000001f
DATA liveShifts<>+32(SB)/8, $0x0000001c0000001d
DATA liveShifts<>+40(SB)/8, $0x0000001a0000001b
DATA liveShifts<>+48(SB)/8, $0x0000002000000020
DATA liveShifts<>+56(SB)/8, $0x0000002000000020
GLOBL liveShifts<>(SB), RODATA|NOPTR, $64

DATA positiveShifts<>+0(SB)/8, $0x0000002000000019
DATA positiveShifts<>+8(SB)/8, $0x0000002000000020
DATA positiveShifts<>+16(SB)/8, $0x0000002000000020
DATA positiveShifts<>+24(SB)/8, $0x0000002000000019
DATA positiveShifts<>+32(SB)/8, $0x0000002000000020
DATA positiveShifts<>+40(SB)/8, $0x0000002000000020
DATA positiveShifts<>+48(SB)/8, $0x0000002000000020
DATA positiveShifts<>+56(SB)/8, $0x0000002000000020
GLOBL positiveShifts<>(SB), RODATA|NOPTR, $64

#define TARGET(j, row) \
	MOVL (8+4*j)(SI), row; \
	LEAQ (BX)(row*4), row

// BEGIN_STEP takes the output matrix in BX. It finds the targets, the next two steps, and the input row to prefetch.
#define BEGIN_STEP \
	TARGET(0, R8); TARGET(1, R9); TARGET(2, R10); TARGET(3, R11); TARGET(4, R12); TARGET(5, R13); \
	MOVL (SI), CX;                 \
	LEAQ CONTEXTS(SI)(CX*4), CX;   \
	MOVQ CX, NEXT_STEP;            \
	MOVL (CX), DX;                 \
	LEAQ CONTEXTS(CX)(DX*4), DX;   \
	MOVQ DX, LATER_STEP;           \
	MOVL PREFETCH_AT(SI), DX;      \
	LEAQ (DI)(DX*4), DX;           \
	MOVQ DX, NEXT_INPUT

#define PREFETCH_TARGET(j) \
	MOVL       (8+4*j)(CX), DX; \
	PREFETCHT0 (BX)(DX*4)

// PREFETCH_NEXT takes the output matrix in BX and fetches column AX of the input row and of the targets two steps on.
// The next step's would come too late, since it needs all their columns at once. It leaves NEXT_STEP in CX.
#define PREFETCH_NEXT \
	ADDQ AX, BX;         \
	MOVQ LATER_STEP, CX; \
	PREFETCH_TARGET(0); PREFETCH_TARGET(1); PREFETCH_TARGET(2); \
	PREFETCH_TARGET(3); PREFETCH_TARGET(4); PREFETCH_TARGET(5); \
	MOVQ       NEXT_INPUT, DX; \
	PREFETCHT0 (DX)(AX*1);     \
	MOVQ       NEXT_STEP, CX

// SUM_PAIRS and SUM_QUADS are the first two rounds of a transposing sum: after both,
// each 128-bit lane holds the partial sums of four accumulators side by side.
#define SUM_PAIRS(a, b, tmp) \
	VUNPCKLPS b, a, tmp; \
	VUNPCKHPS b, a, a;   \
	VADDPS    tmp, a, a

#define SUM_QUADS(a, b, tmp) \
	VUNPCKLPD b, a, tmp; \
	VUNPCKHPD b, a, a;   \
	VADDPS    tmp, a, a

// UPDATE adds gradient j, found at DX, times the context x into delta, and times the target y into sum.
#define UPDATE(j, g, x, sum, y, delta) \
	VBROADCASTSS (4*j)(DX), g; \
	VFMADD231PS  g, x, delta;  \
	VFMADD231PS  g, y, sum

// A target may stand twice in a step, so its update is added to what memory holds now.
#define COMMIT(row, delta) \
	VADDPS  (row)(AX*1), delta, delta; \
	VMOVUPS delta, (row)(AX*1)

#define LOAD_TARGETS(a, b, c, d, e, f) \
	VMOVUPS (R8)(AX*1), a; VMOVUPS (R9)(AX*1), b; VMOVUPS (R10)(AX*1), c; \
	VMOVUPS (R11)(AX*1), d; VMOVUPS (R12)(AX*1), e; VMOVUPS (R13)(AX*1), f

#define COMMIT_TARGETS(a, b, c, d, e, f) \
	COMMIT(R8, a); COMMIT(R9, b); COMMIT(R10, c); COMMIT(R11, d); COMMIT(R12, e); COMMIT(R13, f)
