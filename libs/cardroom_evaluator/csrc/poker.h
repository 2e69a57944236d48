/* Poker order, as keys that compare as integers.
 *
 *     key = tier << 26 | major << 13 | minor
 *
 * `major` and `minor` are sets of ranks. Sets compare as integers just as kickers do, highest
 * first and a missing one lowest, so keys compare across hand sizes.
 *
 *     tier  hand                  major         minor
 *     0     high card, pair       none, pair    the other ranks
 *     1     two pair              both pairs    kicker
 *     2     three of a kind       the three     kickers
 *     3     straight              top card      none
 *     4     flush                 none          all five
 *     5     full house            the three     the pair
 *     6     four of a kind        the four      kicker
 *     7     straight flush        top card      none
 *
 * Eight tiers let tier and major share one 16-bit SIMD lane.
 *
 * Nothing here checks its cards: callers do.
 */
#ifndef CARDROOM_POKER_H
#define CARDROOM_POKER_H

#include "cards.h"

typedef uint32_t poker_key;

typedef enum { WHEEL_LOWEST, WHEEL_SECOND } wheel_rule;

enum {
    TIER_PAIR_OR_LESS,
    TIER_TWO_PAIR,
    TIER_THREE_OF_A_KIND,
    TIER_STRAIGHT,
    TIER_FLUSH,
    TIER_FULL_HOUSE,
    TIER_FOUR_OF_A_KIND,
    TIER_STRAIGHT_FLUSH,
};

enum { POKER_KEY_BITS = 29, WHEEL_RANKS = ACE | 0xF };

static inline poker_key make_key(uint32_t tier, rank_set major, rank_set minor) {
    return tier << 2 * RANK_COUNT | major << RANK_COUNT | minor;
}

/* King and five together fall between a king-high and an ace-high straight. */
static inline rank_set wheel_major(wheel_rule wheel) {
    return wheel == WHEEL_SECOND ? KING | FIVE : FIVE;
}

static inline poker_key key_of_groups(held_ranks held) {
    if (__builtin_expect(held.thrice != 0, 0)) {
        uint32_t tier = held.four_times             ? TIER_FOUR_OF_A_KIND
                        : held.twice != held.thrice ? TIER_FULL_HOUSE
                                                    : TIER_THREE_OF_A_KIND;
        return make_key(tier, held.thrice, held.once ^ held.thrice);
    }
    /* No branch between high card and pair: it would be mispredicted half the time. */
    uint32_t tier = held.twice & (held.twice - 1) ? TIER_TWO_PAIR : TIER_PAIR_OR_LESS;
    return make_key(tier, held.twice, held.once ^ held.twice);
}

/* One to four cards. */
static inline poker_key poker_rank_short(card_set cards) {
    return key_of_groups(ranks_held(cards));
}

static inline poker_key poker_rank5(card_set cards, wheel_rule wheel) {
    held_ranks held = ranks_held(cards);
    rank_set lowest = held.once & -held.once;
    bool flush = is_one_suit(cards);
    if (__builtin_expect(held.once == 31 * lowest || held.once == WHEEL_RANKS, 0)) {
        rank_set top = held.once == WHEEL_RANKS ? wheel_major(wheel) : lowest << 4;
        return make_key(flush ? TIER_STRAIGHT_FLUSH : TIER_STRAIGHT, top, 0);
    }
    if (__builtin_expect(flush, 0)) {
        return make_key(TIER_FLUSH, 0, held.once);
    }
    return key_of_groups(held);
}

/* The best five of seven cards. */
poker_key poker_rank7(card_set cards, wheel_rule wheel);

/* Whether some hand has this key. The next two need that. */
bool poker_is_key(uint64_t key);

/* From 0, high card, to 8, straight flush. */
int poker_category(poker_key key);

/* The rank that is compared first; the five in a wheel. */
int poker_leading_rank(poker_key key);

#endif
