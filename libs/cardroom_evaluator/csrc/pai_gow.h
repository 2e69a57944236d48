#ifndef CARDROOM_PAI_GOW_H
#define CARDROOM_PAI_GOW_H

#include "poker.h"

enum { PAI_GOW_HAND_SIZE = 7, PAI_GOW_SPLIT_COUNT = 21 };

typedef struct {
    card_set low, high;
    poker_key low_key, high_key;
} pai_gow_split;

/* Every split of seven cards, fouls included, in order of the low hand's lower card and then its
 * higher one. */
void pai_gow_list_splits(card_set hand, wheel_rule wheel,
                         pai_gow_split splits[PAI_GOW_SPLIT_COUNT]);

#endif
