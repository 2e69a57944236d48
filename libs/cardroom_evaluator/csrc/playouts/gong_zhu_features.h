/* What the policy is told of a Gong Zhu turn. A change here needs the weights learned again. */
#ifndef CARDROOM_GONG_ZHU_FEATURES_H
#define CARDROOM_GONG_ZHU_FEATURES_H

#include "game.h"

/* What playing a card does. */
enum { LEADS, DUCKS, OVERTAKES, TAKES, DISCARDS, ROLES };

/* Where a suit's prize, which is its exposable card, is. */
enum {
    IN_HAND,
    HIDDEN,
    YET_TO_PLAY,
    PLAYED_ALREADY,
    ON_TABLE,
    TAKEN_BY_SELF,
    TAKEN_BY_RIVAL,
    PLACES
};

/* Who may yet take all the hearts. */
enum { ANYONE, SELF, TRICK_TAKER, OTHER_RIVAL, NOBODY, CHASERS };

enum { SUIT_ROLES = SUIT_COUNT * ROLES };

/* Where each group starts. */
enum {
    CARELESS_RIVALS = 0,
    TRICK_SO_FAR = CARELESS_RIVALS + SEATS,
    TRICKS_LEFT = TRICK_SO_FAR + SUIT_COUNT * SEATS,
    PRIZE_PLACE = TRICKS_LEFT + HAND_SIZE + 1,
    SUIT_HELD = PRIZE_PLACE + SUIT_COUNT * PLACES * 2,
    HEART_CHASE = SUIT_HELD + SUIT_COUNT * 6 * 3,
    HEARTS_OUT = HEART_CHASE + CHASERS * 5 * 2,
    HEARTS_TAKEN = HEARTS_OUT + 6,
    EXITS = HEARTS_TAKEN + 6,
    HEART_CONTROL = EXITS + 5,
    SIDE_WINNERS = HEART_CONTROL + 6 * 8,
    TOP_CARD_SAFETY = SIDE_WINNERS + 7,
    CARD_PLAYED = TOP_CARD_SAFETY + 2 * 4,
    UNSEEN_ABOVE = CARD_PLAYED + 3 * DECK_SIZE,
    UNSEEN_BELOW = UNSEEN_ABOVE + SUIT_ROLES * 6,
    HELD_AROUND = UNSEEN_BELOW + SUIT_ROLES * 7,
    AGAINST_PRIZE = HELD_AROUND + 3 * SUIT_COUNT * 5 * 3,
    VOIDS_TO_COME = AGAINST_PRIZE + SUIT_ROLES * PLACES * 3,
    UNSEEN_IN_SUIT = VOIDS_TO_COME + SUIT_ROLES * 3 * 2,
    TRICK_WORTH = UNSEEN_IN_SUIT + ROLES * 10,
    TRICK_HEARTS = TRICK_WORTH + ROLES * 10 * 2,
    EXPOSES_LENGTH = TRICK_HEARTS + ROLES * CHASERS * 2,
    EXPOSES_HONOURS = EXPOSES_LENGTH + SUIT_COUNT * 8,
    EXPOSES_LOW_CARDS = EXPOSES_HONOURS + SUIT_COUNT * 16,
    GONG_ZHU_FEATURES = EXPOSES_LOW_CARDS + SUIT_COUNT * 5,
};

void describe_gong_zhu(const position *now, int careless_rivals, menu *choices);

#endif
