/* The batch rankers, written once for every vector width: one hand in each 16-bit lane, with no
 * tables of hands and no branches. A path defines these, then includes this file:
 *
 *     LANE_COUNT, lanes     the vector type
 *     TARGET                the attribute that lets a function use the path's instructions
 *     load_suits            reads LANE_COUNT hands as four vectors, one for each suit
 *     store_keys            writes high << 13 | low, undoing any reordering by load_suits
 *     count_lane_bits, larger
 *
 * A condition is a vector whose lanes are all ones where it holds and zero elsewhere.
 */
#include <string.h>

#define INLINE TARGET static inline __attribute__((always_inline))
#define TIER(tier) ((uint16_t)((tier) << RANK_COUNT))

typedef struct {
    lanes once, twice, thrice, four_times;
} held_lanes;

/* A key's tier and major, its minor, and something other than zero for a bad mask. */
typedef struct {
    lanes high, low, faults;
} ranked_lanes;

INLINE lanes is_zero(lanes value) { return (lanes)(value == 0); }
INLINE lanes pick(lanes condition, lanes yes, lanes no) { return no ^ (condition & (yes ^ no)); }
INLINE lanes drop_lowest(lanes ranks) { return ranks & (ranks - 1); }

INLINE lanes drop_lowest_unless_alone(lanes ranks) {
    lanes rest = drop_lowest(ranks);
    return rest | (is_zero(rest) & ranks);
}

INLINE held_lanes lanes_held(const lanes suits[SUIT_COUNT]) {
    lanes either_low = suits[0] | suits[1], both_low = suits[0] & suits[1];
    lanes either_high = suits[2] | suits[3], both_high = suits[2] & suits[3];
    lanes across = either_low & either_high, within = both_low | both_high;
    return (held_lanes){
        .once = either_low | either_high,
        .twice = across | within,
        .thrice = across & within,
        .four_times = both_low & both_high,
    };
}

INLINE lanes bits_outside_deck(held_lanes held) { return held.once & (uint16_t)~ALL_RANKS; }

/* The tier that pairs, threes and fours make. A full house is 1 | 4 and four of a kind 2 | 4. */
INLINE lanes tier_of_groups(lanes one_group_at_most, lanes no_three, lanes no_four) {
    lanes of_threes = pick(one_group_at_most, TIER(TIER_THREE_OF_A_KIND) + (lanes){0},
                           TIER(TIER_FULL_HOUSE) + (lanes){0});
    return (~one_group_at_most & TIER(TIER_TWO_PAIR)) | (~no_three & of_threes) |
           (~no_four & TIER(TIER_FOUR_OF_A_KIND));
}

INLINE ranked_lanes rank5_lanes(const lanes suits[SUIT_COUNT], uint16_t wheel_top) {
    held_lanes held = lanes_held(suits);
    lanes later_groups = drop_lowest(held.twice);
    lanes no_group = is_zero(held.twice), one_group_at_most = is_zero(later_groups);
    lanes no_three = is_zero(held.thrice), no_four = is_zero(held.four_times);

    /* Five cards are the ranks held an odd number of times, and two more for each of the three
     * conditions that fails. A condition that holds is -1. */
    lanes odd = held.once ^ held.twice ^ held.thrice ^ held.four_times;
    lanes twos = 3 + no_group + one_group_at_most + no_four;
    lanes miscount = (count_lane_bits(odd) + twos + twos - 5) | drop_lowest(later_groups);

    lanes lowest = held.once & -held.once;
    lanes run = (lanes)(held.once == lowest * 31), wheel = (lanes)(held.once == WHEEL_RANKS);
    lanes straight = (run & (lowest << 4 | TIER(TIER_STRAIGHT))) |
                     (wheel & (uint16_t)(wheel_top | TIER(TIER_STRAIGHT)));
    lanes largest_suit = larger(larger(suits[0], suits[1]), larger(suits[2], suits[3]));
    lanes flush = (lanes)(largest_suit == held.once) & no_group;

    lanes major = held.thrice | (no_three & held.twice);
    lanes groups = tier_of_groups(one_group_at_most, no_three, no_four) | major;
    return (ranked_lanes){
        /* The tiers of a straight and a flush together are that of a straight flush. */
        .high = groups | straight | (flush & TIER(TIER_FLUSH)),
        .low = ~(run | wheel) & (held.once ^ major),
        .faults = miscount | bits_outside_deck(held),
    };
}

/* The major of the best straight among at most seven ranks, or 0. */
INLINE lanes best_straight(lanes ranks, uint16_t wheel_top) {
    lanes twos = ranks & ranks << 1;
    lanes tops = twos & twos << 2 & ranks << 4;
    /* Seven ranks have room for only one run, so the tops are neighbours. */
    lanes plain = tops & ~(tops >> 1);
    return larger(plain, (lanes)((ranks & WHEEL_RANKS) == WHEEL_RANKS) & wheel_top);
}

/* The best five of seven cards, were there no straights or flushes. */
INLINE ranked_lanes rank7_groups(held_lanes held) {
    lanes later_groups = drop_lowest(held.twice);
    lanes no_three = is_zero(held.thrice), no_four = is_zero(held.four_times);
    lanes one_group_at_most = is_zero(later_groups);
    lanes two_groups_at_most = is_zero(drop_lowest(later_groups));

    lanes pairs = pick(two_groups_at_most, held.twice, later_groups);
    lanes three = drop_lowest_unless_alone(held.thrice);
    lanes major = pick(no_four, three | (no_three & pairs), held.four_times);
    lanes full_house = ~no_three & ~one_group_at_most & no_four;
    /* Wherever fewer than three ranks are left over, the highest alone plays. */
    lanes others = pick(full_house, held.twice, held.once) ^ major;
    return (ranked_lanes){
        .high = tier_of_groups(one_group_at_most | ~no_four, no_three, no_four) | major,
        .low = drop_lowest_unless_alone(drop_lowest_unless_alone(others)),
    };
}

INLINE ranked_lanes rank7_lanes(const lanes suits[SUIT_COUNT], uint16_t wheel_top) {
    lanes card_count = {0}, longest = {0};
#pragma GCC unroll 4
    for (int suit = 0; suit < SUIT_COUNT; suit++) {
        lanes length = count_lane_bits(suits[suit]);
        card_count += length;
        longest = larger(longest, length << RANK_COUNT | suits[suit]);
    }
    lanes flush_length = longest >> RANK_COUNT, suited = longest & ALL_RANKS;
    lanes flush = (lanes)(flush_length > 4);
    /* Adding a condition subtracts one where it holds, so each line drops a card there. */
    lanes best_suited = suited & (suited + (lanes)(flush_length > 5));
    best_suited &= best_suited + (lanes)(flush_length > 6);

    /* Seven cards with a straight or a flush hold no full house or four of a kind. */
    held_lanes held = lanes_held(suits);
    ranked_lanes groups = rank7_groups(held);
    lanes top = best_straight(pick(flush, suited, held.once), wheel_top);
    lanes no_straight = is_zero(top);
    lanes high = pick(no_straight, ~flush & groups.high, top | TIER(TIER_STRAIGHT));
    return (ranked_lanes){
        .high = high | (flush & TIER(TIER_FLUSH)),
        .low = no_straight & pick(flush, best_suited, groups.low),
        .faults = (card_count - 7) | bits_outside_deck(held),
    };
}

INLINE lanes rank_block(const card_set *hands, poker_key *keys, int hand_size, uint16_t wheel_top) {
    lanes suits[SUIT_COUNT];
    load_suits(hands, suits);
    ranked_lanes ranked =
        hand_size == 5 ? rank5_lanes(suits, wheel_top) : rank7_lanes(suits, wheel_top);
    store_keys(ranked.high, ranked.low, keys);
    return ranked.faults;
}

INLINE bool rank_all(const card_set *hands, poker_key *keys, size_t count, int hand_size,
                     wheel_rule wheel) {
    uint16_t wheel_top = (uint16_t)wheel_major(wheel);
    lanes faults = {0};
    size_t done = 0;
    for (; count - done >= LANE_COUNT; done += LANE_COUNT) {
        faults |= rank_block(hands + done, keys + done, hand_size, wheel_top);
    }
    if (done < count) {
        card_set last_hands[LANE_COUNT];
        poker_key last_keys[LANE_COUNT];
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            last_hands[lane] = hands[done + lane < count ? done + lane : done];
        }
        faults |= rank_block(last_hands, last_keys, hand_size, wheel_top);
        memcpy(keys + done, last_keys, (count - done) * sizeof *keys);
    }
    return memcmp(&faults, &(lanes){0}, sizeof faults) == 0;
}

TARGET static bool rank5_all(const card_set *hands, poker_key *keys, size_t count,
                             wheel_rule wheel) {
    return rank_all(hands, keys, count, 5, wheel);
}

TARGET static bool rank7_all(const card_set *hands, poker_key *keys, size_t count,
                             wheel_rule wheel) {
    return rank_all(hands, keys, count, 7, wheel);
}
