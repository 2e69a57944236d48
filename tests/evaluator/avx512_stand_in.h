/* The AVX-512 intrinsics that the evaluator uses, in plain C, so that any x86 CPU can check that
 * path's logic: its transposes, its 32 lanes and its remainders. */
#include <string.h>

#define TARGET

static bool is_usable(void) { return true; }

typedef long long __m512i __attribute__((vector_size(64)));

typedef union {
    __m512i whole;
    uint8_t bytes[64];
    uint16_t words[32];
    uint64_t quads[8];
} parts;

static __m512i _mm512_loadu_si512(const void *from) {
    __m512i value;
    memcpy(&value, from, sizeof value);
    return value;
}

static void _mm512_storeu_si512(void *to, __m512i value) { memcpy(to, &value, sizeof value); }

/* Within each 16 bytes, alternates the items of `a` and `b` from their low or high halves. */
static __m512i interleave(__m512i a, __m512i b, int item_bytes, int half) {
    parts from[2] = {{a}, {b}}, result;
    for (int index = 0; index < 64; index++) {
        int item = index % 16 / item_bytes;
        int source = index / 16 * 16 + 8 * half + item / 2 * item_bytes + index % item_bytes;
        result.bytes[index] = from[item % 2].bytes[source];
    }
    return result.whole;
}

#define _mm512_unpacklo_epi16(a, b) interleave(a, b, 2, 0)
#define _mm512_unpackhi_epi16(a, b) interleave(a, b, 2, 1)
#define _mm512_unpacklo_epi64(a, b) interleave(a, b, 8, 0)
#define _mm512_unpackhi_epi64(a, b) interleave(a, b, 8, 1)

/* Defines an intrinsic by each item of its result, in terms of `a`, `b` and the index `i`. */
#define ITEM_BY_ITEM(name, items, expression)                                                      \
    static __m512i name(__m512i first, __m512i second) {                                           \
        parts a = {first}, b = {second}, result;                                                   \
        for (size_t i = 0; i < sizeof result.items / sizeof *result.items; i++) {                  \
            result.items[i] = (expression);                                                        \
        }                                                                                          \
        return result.whole;                                                                       \
    }

static uint16_t saturated(int sum) {
    return (uint16_t)(sum > INT16_MAX ? INT16_MAX : sum < INT16_MIN ? INT16_MIN : sum);
}

ITEM_BY_ITEM(_mm512_permutexvar_epi64, quads, b.quads[a.quads[i] % 8])
ITEM_BY_ITEM(_mm512_max_epu16, words, a.words[i] > b.words[i] ? a.words[i] : b.words[i])
ITEM_BY_ITEM(_mm512_shuffle_epi8, bytes,
             b.bytes[i] & 0x80 ? 0 : a.bytes[i / 16 * 16 + b.bytes[i] % 16])
ITEM_BY_ITEM(_mm512_maddubs_epi16, words,
             saturated(a.bytes[2 * i] * (int8_t)b.bytes[2 * i] +
                       a.bytes[2 * i + 1] * (int8_t)b.bytes[2 * i + 1]))
