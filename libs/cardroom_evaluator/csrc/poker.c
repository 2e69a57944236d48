#include "poker.h"

static rank_set highest_of(rank_set ranks) { return 1u << highest_index(ranks); }
static rank_set drop_lowest(rank_set ranks) { return ranks & (ranks - 1); }
static rank_set drop_two_lowest(rank_set ranks) { return drop_lowest(drop_lowest(ranks)); }

/* The major of the best straight among these ranks, or 0. */
static rank_set best_straight(rank_set ranks, wheel_rule wheel) {
    rank_set tops = ranks & ranks << 1 & ranks << 2 & ranks << 3 & ranks << 4;
    rank_set plain = tops ? highest_of(tops) : 0;
    rank_set by_wheel = (ranks & WHEEL_RANKS) == WHEEL_RANKS ? wheel_major(wheel) : 0;
    return plain > by_wheel ? plain : by_wheel;
}

static poker_key rank_suited(rank_set ranks, wheel_rule wheel) {
    rank_set top = best_straight(ranks, wheel);
    if (top) {
        return make_key(TIER_STRAIGHT_FLUSH, top, 0);
    }
    for (int count = count_bits(ranks); count > 5; count--) {
        ranks = drop_lowest(ranks);
    }
    return make_key(TIER_FLUSH, 0, ranks);
}

poker_key poker_rank7(card_set cards, wheel_rule wheel) {
    /* Seven cards that hold a flush can't also hold a full house or four of a kind. */
    for (int suit = 0; suit < SUIT_COUNT; suit++) {
        rank_set ranks = ranks_in_suit(cards, suit);
        if (drop_two_lowest(drop_two_lowest(ranks))) {
            return rank_suited(ranks, wheel);
        }
    }
    held_ranks held = ranks_held(cards);
    if (held.four_times) {
        rank_set kicker = highest_of(held.once ^ held.four_times);
        return make_key(TIER_FOUR_OF_A_KIND, held.four_times, kicker);
    }
    if (held.thrice && drop_lowest(held.twice)) {
        rank_set three = highest_of(held.thrice);
        return make_key(TIER_FULL_HOUSE, three, highest_of(held.twice ^ three));
    }
    rank_set top = best_straight(held.once, wheel);
    if (top) {
        return make_key(TIER_STRAIGHT, top, 0);
    }
    if (drop_two_lowest(held.twice)) {
        rank_set pairs = drop_lowest(held.twice);
        return make_key(TIER_TWO_PAIR, pairs, highest_of(held.once ^ pairs));
    }
    held.once = held.twice | drop_two_lowest(held.once ^ held.twice);
    return key_of_groups(held);
}

static uint32_t tier_of(poker_key key) { return key >> 2 * RANK_COUNT; }
static rank_set major_of(poker_key key) { return key >> RANK_COUNT & ALL_RANKS; }
static rank_set minor_of(poker_key key) { return key & ALL_RANKS; }

bool poker_is_key(uint64_t number) {
    if (number >> POKER_KEY_BITS) {
        return false;
    }
    poker_key key = (poker_key)number;
    rank_set major = major_of(key), minor = minor_of(key);
    int majors = count_bits(major), minors = count_bits(minor);
    if (major & minor || best_straight(minor, WHEEL_LOWEST)) {
        return false;
    }
    switch (tier_of(key)) {
    case TIER_PAIR_OR_LESS:
        return key && majors <= 1 && 2 * majors + minors <= 5;
    case TIER_TWO_PAIR:
        return majors == 2 && minors <= 1;
    case TIER_THREE_OF_A_KIND:
        return majors == 1 && minors <= 2;
    case TIER_FLUSH:
        return majors == 0 && minors == 5;
    case TIER_FULL_HOUSE:
        return majors == 1 && minors == 1;
    case TIER_FOUR_OF_A_KIND:
        return majors == 1 && minors <= 1;
    default:
        return !minor && ((majors == 1 && major >= FIVE) || major == wheel_major(WHEEL_SECOND));
    }
}

int poker_category(poker_key key) { return key <= ALL_RANKS ? 0 : (int)tier_of(key) + 1; }

int poker_leading_rank(poker_key key) {
    if (tier_of(key) == TIER_STRAIGHT || tier_of(key) == TIER_STRAIGHT_FLUSH) {
        return lowest_index(major_of(key));
    }
    return highest_index(major_of(key) ? major_of(key) : minor_of(key));
}
