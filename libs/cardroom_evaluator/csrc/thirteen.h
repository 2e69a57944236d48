#ifndef CARDROOM_THIRTEEN_H
#define CARDROOM_THIRTEEN_H

#include "poker.h"

enum { THIRTEEN_HAND_SIZE = 13 };

typedef struct {
    card_set front, middle, back;
    poker_key front_key, middle_key, back_key;
} thirteen_arrangement;

/* Starts zeroed, and can serve many searches. Its owner frees `items`. */
typedef struct {
    thirteen_arrangement *items;
    size_t count, capacity;
} thirteen_list;

/* Fills `found` with the legal arrangements that no other equals or beats in all three rows, one
 * for each distinct triple of keys: strongest back first, then strongest middle.
 * Returns false if memory runs out. */
bool thirteen_search(card_set hand, wheel_rule wheel, thirteen_list *found);

#endif
