/* What the policy is told of a Big Two turn. A change here needs the weights learned again. */
#ifndef CARDROOM_BIG_TWO_FEATURES_H
#define CARDROOM_BIG_TWO_FEATURES_H

#include "game.h"

enum { KINDS = BIG_TWO_STRAIGHT_FLUSH + 1, GRADES = 14, COUNTS = HAND_SIZE + 1 };

/* Where each group starts. A grade says how much of what is unseen beats a play: 0 for nothing. */
enum {
    CARELESS_RIVALS = 0,
    RULES_IN_FORCE = CARELESS_RIVALS + SEATS,
    CARDS_HELD = RULES_IN_FORCE + 8,
    FEWEST_RIVAL_CARDS = CARDS_HELD + SEATS * COUNTS,
    KIND_TO_BEAT = FEWEST_RIVAL_CARDS + COUNTS,
    LAST_PLAYER_CARDS = KIND_TO_BEAT + KINDS * SEATS,
    RIVALS_PASSED = LAST_PLAYER_CARDS + COUNTS,
    PASS_ON = RIVALS_PASSED + 8,
    PLAY_GRADE = PASS_ON + KINDS * GRADES,
    RIVALS_ABLE = PLAY_GRADE + 2 * KINDS * GRADES,
    RIVALS_GOING_OUT = RIVALS_ABLE + 6 * 8,
    KEPT_SINGLE = RIVALS_GOING_OUT + 6 * 8,
    KEPT_PAIR = KEPT_SINGLE + GRADES,
    KEPT_TRIPLE = KEPT_PAIR + GRADES,
    KEPT_FIVE = KEPT_TRIPLE + GRADES,
    KEPT_BEST_SINGLE = KEPT_FIVE + KINDS,
    KEPT_CARDS = KEPT_BEST_SINGLE + GRADES,
    KEPT_PLAYS = KEPT_CARDS + COUNTS,
    KEPT_LOSERS = KEPT_PLAYS + COUNTS,
    COST_CHANGE = KEPT_LOSERS + 3 * 6 * 4,
    BIG_TWO_FEATURES = COST_CHANGE + 2 * 13,
};

void describe_big_two(const position *now, int careless_rivals, menu *choices);

#endif
