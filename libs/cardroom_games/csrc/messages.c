#include "messages.h"

/* From poker.proto and card.proto. */
enum { CATEGORY_TAG = 1 << 3, CARDS_FIELD = 2, RANK_TAG = 1 << 3, SUIT_TAG = 2 << 3 };
enum { CATEGORY_HIGH_CARD = 1, CATEGORY_ROYAL_FLUSH = 10, RANK_TWO = 2, SUIT_CLUBS = 1 };
enum { LENGTH_DELIMITED = 2 };

static uint8_t *put_card(uint8_t *out, int field, int card) {
    *out++ = (uint8_t)(field << 3 | LENGTH_DELIMITED);
    *out++ = CARD_FIELD_BYTES - 2;
    *out++ = RANK_TAG;
    *out++ = (uint8_t)(RANK_TWO + card % 16);
    *out++ = SUIT_TAG;
    *out++ = (uint8_t)(SUIT_CLUBS + card / 16);
    return out;
}

size_t encode_cards(card_set cards, int field, const uint8_t order[DECK_SIZE],
                    uint8_t out[DECK_SIZE * CARD_FIELD_BYTES]) {
    uint8_t *end = out;
    for (int place = 0; place < DECK_SIZE; place++) {
        if (order[place] < 64 && cards >> order[place] & 1) {
            end = put_card(end, field, order[place]);
        }
    }
    return (size_t)(end - out);
}

/* The cards of these ranks, highest first. */
static uint8_t *put_ranks(uint8_t *out, card_set cards, rank_set ranks) {
    for (; ranks; ranks ^= 1u << highest_index(ranks)) {
        card_set rest = cards & ALL_TWOS << highest_index(ranks);
        for (; rest; rest ^= UINT64_C(1) << highest_index(rest)) {
            out = put_card(out, CARDS_FIELD, highest_index(rest));
        }
    }
    return out;
}

size_t encode_poker_hand(card_set cards, uint8_t out[LONGEST_POKER_HAND_BYTES]) {
    poker_key key =
        count_bits(cards) == 5 ? poker_rank5(cards, WHEEL_LOWEST) : poker_rank_short(cards);
    bool is_royal = key == make_key(TIER_STRAIGHT_FLUSH, ACE, 0);
    held_ranks held = ranks_held(cards);
    rank_set low_ace = held.once == WHEEL_RANKS ? ACE : 0;
    uint8_t *end = out;
    *end++ = CATEGORY_TAG;
    *end++ = (uint8_t)(is_royal ? CATEGORY_ROYAL_FLUSH : CATEGORY_HIGH_CARD + poker_category(key));
    end = put_ranks(end, cards, held.thrice);
    end = put_ranks(end, cards, held.twice ^ held.thrice);
    end = put_ranks(end, cards, held.once ^ held.twice ^ low_ace);
    end = put_ranks(end, cards, low_ace);
    return (size_t)(end - out);
}
