/* No intrinsics: the compiler makes this SSE2, NEON or scalar code. */
#include "batch.h"

#define TARGET
#define LANE_COUNT 8
typedef uint16_t lanes __attribute__((vector_size(2 * LANE_COUNT)));

static inline void load_suits(const card_set *hands, lanes suits[SUIT_COUNT]) {
    /* Byte order only changes which suit is which, and suits never count. */
    uint16_t words[LANE_COUNT][SUIT_COUNT], by_suit[SUIT_COUNT][LANE_COUNT];
    __builtin_memcpy(words, hands, sizeof words);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        for (int suit = 0; suit < SUIT_COUNT; suit++) {
            by_suit[suit][lane] = words[lane][suit];
        }
    }
    __builtin_memcpy(suits, by_suit, sizeof by_suit);
}

static inline void store_keys(lanes high, lanes low, poker_key *keys) {
    typedef poker_key wide_lanes __attribute__((vector_size(4 * LANE_COUNT)));
    wide_lanes joined = __builtin_convertvector(high, wide_lanes) << RANK_COUNT |
                        __builtin_convertvector(low, wide_lanes);
    __builtin_memcpy(keys, &joined, sizeof joined);
}

static inline lanes count_lane_bits(lanes bits) {
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    return ((bits + (bits >> 4)) & 0x0F0F) * 0x0101 >> 8;
}

static inline lanes larger(lanes a, lanes b) { return a + ((b - a) & (lanes)(b > a)); }

#include "batch_kernel.h"

static bool is_usable(void) { return true; }

const batch_path batch_portable = {"portable", is_usable, rank5_all, rank7_all};
