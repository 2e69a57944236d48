#ifndef CARDROOM_POKER_HAND_H
#define CARDROOM_POKER_HAND_H

#include "poker.h"

enum { LONGEST_POKER_HAND_BYTES = 2 + 5 * 6 };

/* Encodes one to five cards as the PokerHand of poker.proto. Returns how many bytes that took. */
size_t encode_poker_hand(card_set cards, uint8_t out[LONGEST_POKER_HAND_BYTES]);

#endif
