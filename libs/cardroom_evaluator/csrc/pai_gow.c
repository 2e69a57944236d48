#include "pai_gow.h"

void pai_gow_list_splits(card_set hand, wheel_rule wheel,
                         pai_gow_split splits[PAI_GOW_SPLIT_COUNT]) {
    card_set cards[PAI_GOW_HAND_SIZE];
    list_cards(hand, cards);
    for (int first = 0; first < PAI_GOW_HAND_SIZE; first++) {
        for (int second = first + 1; second < PAI_GOW_HAND_SIZE; second++) {
            card_set low = cards[first] | cards[second], high = hand ^ low;
            *splits++ = (pai_gow_split){low, high, poker_rank_short(low), poker_rank5(high, wheel)};
        }
    }
}
