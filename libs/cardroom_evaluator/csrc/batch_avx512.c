#include "batch.h"

#ifdef __x86_64__
/* The tests can put plain C in place of the instructions, to check this file on any x86 CPU. */
#ifdef CARDROOM_AVX512_STAND_IN
#include CARDROOM_AVX512_STAND_IN
#else
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw")))

static bool is_usable(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
}
#endif

#define LANE_COUNT 32
typedef uint16_t lanes __attribute__((vector_size(2 * LANE_COUNT)));

/* A transpose within each 128 bits, which leaves the hands out of order until store_keys. */
TARGET static inline void load_suits(const card_set *hands, lanes suits[SUIT_COUNT]) {
    __m512i low_suits[2], high_suits[2];
    for (int half = 0; half < 2; half++) {
        __m512i first = _mm512_loadu_si512(hands + 16 * half);
        __m512i second = _mm512_loadu_si512(hands + 16 * half + 8);
        __m512i even = _mm512_unpacklo_epi16(first, second);
        __m512i odd = _mm512_unpackhi_epi16(first, second);
        low_suits[half] = _mm512_unpacklo_epi16(even, odd);
        high_suits[half] = _mm512_unpackhi_epi16(even, odd);
    }
    suits[0] = (lanes)_mm512_unpacklo_epi64(low_suits[0], low_suits[1]);
    suits[1] = (lanes)_mm512_unpackhi_epi64(low_suits[0], low_suits[1]);
    suits[2] = (lanes)_mm512_unpacklo_epi64(high_suits[0], high_suits[1]);
    suits[3] = (lanes)_mm512_unpackhi_epi64(high_suits[0], high_suits[1]);
}

TARGET static inline void store_keys(lanes high, lanes low, poker_key *keys) {
    __m512i bottom = (__m512i)(high << RANK_COUNT | low);
    __m512i top = (__m512i)(high >> (16 - RANK_COUNT));
    __m512i first = _mm512_unpacklo_epi16(bottom, top), second = _mm512_unpackhi_epi16(bottom, top);
    __m512i in_order = {0, 2, 4, 6, 1, 3, 5, 7};
    _mm512_storeu_si512(keys, _mm512_permutexvar_epi64(in_order, first));
    _mm512_storeu_si512(keys + 16, _mm512_permutexvar_epi64(in_order, second));
}

TARGET static inline lanes count_lane_bits(lanes bits) {
    const long long to_7 = 0x0302020102010100, to_15 = 0x0403030203020201;
    __m512i of_nibble = {to_7, to_15, to_7, to_15, to_7, to_15, to_7, to_15};
    lanes of_bytes = (lanes)_mm512_shuffle_epi8(of_nibble, (__m512i)(bits & 0x0F0F)) +
                     (lanes)_mm512_shuffle_epi8(of_nibble, (__m512i)(bits >> 4 & 0x0F0F));
    return (lanes)_mm512_maddubs_epi16((__m512i)of_bytes, (__m512i)((lanes){0} + 0x0101));
}

TARGET static inline lanes larger(lanes a, lanes b) {
    return (lanes)_mm512_max_epu16((__m512i)a, (__m512i)b);
}

#include "batch_kernel.h"

const batch_path batch_avx512 = {"avx512", is_usable, rank5_all, rank7_all};
#endif
