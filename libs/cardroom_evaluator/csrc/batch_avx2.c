#include "batch.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
#define LANE_COUNT 16
typedef uint16_t lanes __attribute__((vector_size(2 * LANE_COUNT)));

/* A transpose within each 128 bits, which leaves the hands out of order until store_keys. */
TARGET static inline void load_suits(const card_set *hands, lanes suits[SUIT_COUNT]) {
    __m256i low_suits[2], high_suits[2];
    for (int half = 0; half < 2; half++) {
        __m256i first = _mm256_loadu_si256((const void *)(hands + 8 * half));
        __m256i second = _mm256_loadu_si256((const void *)(hands + 8 * half + 4));
        __m256i even = _mm256_unpacklo_epi16(first, second);
        __m256i odd = _mm256_unpackhi_epi16(first, second);
        low_suits[half] = _mm256_unpacklo_epi16(even, odd);
        high_suits[half] = _mm256_unpackhi_epi16(even, odd);
    }
    suits[0] = (lanes)_mm256_unpacklo_epi64(low_suits[0], low_suits[1]);
    suits[1] = (lanes)_mm256_unpackhi_epi64(low_suits[0], low_suits[1]);
    suits[2] = (lanes)_mm256_unpacklo_epi64(high_suits[0], high_suits[1]);
    suits[3] = (lanes)_mm256_unpackhi_epi64(high_suits[0], high_suits[1]);
}

TARGET static inline void store_keys(lanes high, lanes low, poker_key *keys) {
    __m256i bottom = (__m256i)(high << RANK_COUNT | low);
    __m256i top = (__m256i)(high >> (16 - RANK_COUNT));
    __m256i first = _mm256_unpacklo_epi16(bottom, top), second = _mm256_unpackhi_epi16(bottom, top);
    enum { IN_ORDER = _MM_SHUFFLE(3, 1, 2, 0) };
    _mm256_storeu_si256((void *)keys, _mm256_permute4x64_epi64(first, IN_ORDER));
    _mm256_storeu_si256((void *)(keys + 8), _mm256_permute4x64_epi64(second, IN_ORDER));
}

TARGET static inline lanes count_lane_bits(lanes bits) {
    __m256i of_nibble = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1, 1, 2,
                                         1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    lanes of_bytes = (lanes)_mm256_shuffle_epi8(of_nibble, (__m256i)(bits & 0x0F0F)) +
                     (lanes)_mm256_shuffle_epi8(of_nibble, (__m256i)(bits >> 4 & 0x0F0F));
    return (lanes)_mm256_maddubs_epi16((__m256i)of_bytes, _mm256_set1_epi8(1));
}

TARGET static inline lanes larger(lanes a, lanes b) {
    return (lanes)_mm256_max_epu16((__m256i)a, (__m256i)b);
}

#include "batch_kernel.h"

static bool is_usable(void) { return __builtin_cpu_supports("avx2"); }

const batch_path batch_avx2 = {"avx2", is_usable, rank5_all, rank7_all};
#endif
