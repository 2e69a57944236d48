/* Showdowns and side pots, as in cardroom_games.osphe, but for a split pot's odd cents. */
#include "showdowns.h"

enum { MAX_SEATS = OSPHE_MAX_RIVALS + 1, MAX_REDRAWS = 16 };

/* One seat at the end. A strength of 0 is a fold. */
typedef struct {
    uint32_t strength;
    double paid;
} finish;

/* A rival's chances of staying in, summed card by card. */
typedef struct {
    double totals[CARD_INDEXES];
} ladder;

static uint32_t strength_of(card_set hand, bool suit_breaks_ties) {
    static const int SUITS_FALLING[SUIT_COUNT] = {3, 0, 1, 2};
    poker_key key = poker_rank5(hand, WHEEL_LOWEST);
    uint32_t place = 0;
    if (suit_breaks_ties) {
        card_set leaders = hand >> poker_leading_rank(key);
        while (!(leaders >> 16 * SUITS_FALLING[place] & 1)) {
            place++;
        }
    }
    return key * SUIT_COUNT + (SUIT_COUNT - 1 - place);
}

/* A face-down card that is not yet taken, or none for a fold. */
static card_set draw_face_down(const ladder *chances, card_set taken, deck *cards, dice *rolls) {
    for (int draw = 0; draw < MAX_REDRAWS; draw++) {
        double fraction = roll_fraction(rolls);
        if (fraction >= chances->totals[CARD_INDEXES - 1]) {
            return 0;
        }
        int index = 0;
        for (int step = CARD_INDEXES / 2; step; step /= 2) {
            index += chances->totals[index + step - 1] <= fraction ? step : 0;
        }
        if (!(taken >> index & 1)) {
            return UINT64_C(1) << index;
        }
    }
    /* The others hold all that this rival was thought to have. */
    return deal(cards, 1, taken, rolls);
}

/* What the first seat takes. */
static double settle(const finish *seats, int seat_count) {
    double takings = 0;
    for (double below = 0, level; below < seats[0].paid; below = level) {
        int winners = 0;
        bool is_beaten = false;
        level = seats[0].paid;
        for (const finish *seat = seats; seat < seats + seat_count; seat++) {
            if (seat->strength && seat->paid > below) {
                level = seat->paid < level ? seat->paid : level;
                winners += seat->strength == seats[0].strength;
                is_beaten |= seat->strength > seats[0].strength;
            }
        }
        for (const finish *seat = seats; !is_beaten && seat < seats + seat_count; seat++) {
            if (seat->paid > below) {
                takings += ((seat->paid < level ? seat->paid : level) - below) / winners;
            }
        }
    }
    return takings;
}

static double play_once(const osphe_table *table, const ladder *ladders, card_set face_down,
                        deck *cards, dice *rolls) {
    card_set hands[MAX_SEATS] = {table->face_up | face_down}, taken = face_down;
    finish seats[MAX_SEATS] = {{.paid = table->paid}};
    gather(cards);
    for (int index = 0; index < table->rival_count; index++) {
        const osphe_rival *rival = &table->rivals[index];
        card_set card = draw_face_down(&ladders[index], taken, cards, rolls);
        taken |= card;
        hands[index + 1] = card ? rival->face_up | card : 0;
        seats[index + 1].paid = card ? rival->paid_if_in : rival->paid_if_out;
    }
    for (int seat = 0; seat <= table->rival_count; seat++) {
        if (hands[seat]) {
            card_set rest = deal(cards, OSPHE_HAND_SIZE - count_bits(hands[seat]), taken, rolls);
            seats[seat].strength = strength_of(hands[seat] | rest, table->suit_breaks_ties);
        }
    }
    return settle(seats, table->rival_count + 1);
}

void osphe_play(const osphe_table *table, card_set face_downs, int playouts, dice rolls,
                double takings[CARD_INDEXES]) {
    ladder ladders[OSPHE_MAX_RIVALS];
    for (int rival = 0; rival < table->rival_count; rival++) {
        double total = 0;
        for (int card = 0; card < CARD_INDEXES; card++) {
            total += table->unseen >> card & 1 ? table->rivals[rival].stays[card] : 0;
            ladders[rival].totals[card] = total;
        }
    }
    deck cards = deck_of(table->unseen);
    for (card_set rest = face_downs; rest; rest &= rest - 1) {
        double total = 0;
        for (int playout = 0; playout < playouts; playout++) {
            total += play_once(table, ladders, rest & -rest, &cards, &rolls);
        }
        takings[lowest_index(rest)] = total / playouts;
    }
}
