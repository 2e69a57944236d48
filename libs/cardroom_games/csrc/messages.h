/* Cards in protobuf's encoding. Each function returns how many bytes it wrote. */
#ifndef CARDROOM_MESSAGES_H
#define CARDROOM_MESSAGES_H

#include "poker.h"

enum { CARD_FIELD_BYTES = 6, LAST_SHORT_FIELD = 15 };
enum { LONGEST_POKER_HAND_BYTES = 2 + 5 * CARD_FIELD_BYTES };

/* A repeated Card field, whose number is at most LAST_SHORT_FIELD. `order` lists the deck. */
size_t encode_cards(card_set cards, int field, const uint8_t order[DECK_SIZE],
                    uint8_t out[DECK_SIZE * CARD_FIELD_BYTES]);

/* One to five cards as a PokerHand. */
size_t encode_poker_hand(card_set cards, uint8_t out[LONGEST_POKER_HAND_BYTES]);

#endif
