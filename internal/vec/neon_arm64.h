// NEON instructions on four float32 lanes. Go's assembler lacks most of them, and can name the rest only by a literal register.
//
// A vector register is a number n, which loads and stores write as F(n). Operands are in Go's order, with the result last.

#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))
#define LANE(i) (((i)&1)<<21 | ((i)>>1)<<11)

// d = n + m, n - m, n m, n / m, sqrt(n)
#define VFADD(m, n, d) ENCODE(0x4e20d400, m, n, d)
#define VFSUB(m, n, d) ENCODE(0x4ea0d400, m, n, d)
#define VFMUL(m, n, d) ENCODE(0x6e20dc00, m, n, d)
#define VFDIV(m, n, d) ENCODE(0x6e20fc00, m, n, d)
#define VFSQRT(n, d)   ENCODE(0x6ea1f800, 0, n, d)

// As with Go's min and max, a NaN stays one.
#define VFMIN(m, n, d) ENCODE(0x4ea0f400, m, n, d)
#define VFMAX(m, n, d) ENCODE(0x4e20f400, m, n, d)

// d = |n|, and d[0] = the greatest lane of n
#define VFABS(n, d)        ENCODE(0x4ea0f800, 0, n, d)
#define VFMAX_ACROSS(n, d) ENCODE(0x6e30f800, 0, n, d)

// d = the nearest integers to n, and d = the integers n as floats
#define VTO_INTEGERS(n, d) ENCODE(0x4e21a800, 0, n, d)
#define VTO_FLOATS(n, d)   ENCODE(0x4e21d800, 0, n, d)

// d += n m, d -= n m, d += n m[i], each rounded once
#define VFMLA(m, n, d)         ENCODE(0x4e20cc00, m, n, d)
#define VFMLS(m, n, d)         ENCODE(0x4ea0cc00, m, n, d)
#define VFMLA_LANE(m, i, n, d) ENCODE(0x4f801000 | LANE(i), m, n, d)

// d = {n[0] + n[1], n[2] + n[3], m[0] + m[1], m[2] + m[3]}
#define VFADDP(m, n, d) ENCODE(0x6e20d400, m, n, d)

// d = n & m, and all ones in the lanes where n & m != 0
#define VAND(m, n, d)   ENCODE(0x4e201c00, m, n, d)
#define VCMTST(m, n, d) ENCODE(0x4ea08c00, m, n, d)

// d = n, 0, and n[0] in every lane
#define VCOPY(n, d)      ENCODE(0x4ea01c00, n, n, d)
#define VZERO(d)         ENCODE(0x4f000400, 0, 0, d)
#define VBROADCAST(n, d) ENCODE(0x4e040400, 0, n, d)

// SPLAT fills d with a constant, or with a value from memory.
#define SPLAT(value, d) FMOVS value, F(d); VBROADCAST(d, d)

// d = n m + addend, where d is neither m nor n
#define MULTIPLY_ADD(m, n, addend, d) VCOPY(addend, d); VFMLA(m, n, d)

#define CLAMP(low, high, x) VFMIN(high, x, x); VFMAX(low, x, x)

#define ZERO_FOUR(a, b, c, d) VZERO(a); VZERO(b); VZERO(c); VZERO(d)

// SUM_FOUR leaves the sums of the lanes of a, b, c and d side by side in a.
#define SUM_FOUR(a, b, c, d) VFADDP(b, a, a); VFADDP(d, c, c); VFADDP(c, a, a)

// SUM_ALL leaves the sum of all sixteen lanes in every lane of a.
#define SUM_ALL(a, b, c, d) SUM_FOUR(a, b, c, d); VFADDP(a, a, a); VFADDP(a, a, a)

// A line is sixteen floats, at a byte offset from an address.
#define LOAD_LINE(offset, from, a, b, c, d) \
	FMOVQ (offset)(from), F(a); FMOVQ (offset+16)(from), F(b); FMOVQ (offset+32)(from), F(c); FMOVQ (offset+48)(from), F(d)
#define STORE_LINE(a, b, c, d, offset, to) \
	FMOVQ F(a), (offset)(to); FMOVQ F(b), (offset+16)(to); FMOVQ F(c), (offset+32)(to); FMOVQ F(d), (offset+48)(to)

// DOT_LINE adds the products of the lines at p and q to V0-V3, by way of V4-V11.
#define DOT_LINE(p, q) \
	LOAD_LINE(0, p, 4, 5, 6, 7);   \
	LOAD_LINE(0, q, 8, 9, 10, 11); \
	VFMLA(4, 8, 0); VFMLA(5, 9, 1); VFMLA(6, 10, 2); VFMLA(7, 11, 3)

// ADD_LINE adds scale[0] times the line in V28-V31 to a, b, c and d.
#define ADD_LINE(scale, a, b, c, d) \
	VFMLA_LANE(scale, 0, 28, a); VFMLA_LANE(scale, 0, 29, b); VFMLA_LANE(scale, 0, 30, c); VFMLA_LANE(scale, 0, 31, d)
