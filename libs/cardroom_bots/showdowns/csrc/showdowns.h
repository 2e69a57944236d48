/* Playouts for the three games that end by comparing poker hands. Callers check the arguments. */
#ifndef CARDROOM_BOTS_SHOWDOWNS_H
#define CARDROOM_BOTS_SHOWDOWNS_H

#include "dealing.h"
#include "pai_gow.h"
#include "thirteen.h"

/* Pai Gow Poker */

typedef struct {
    poker_key low_key, high_key;
    uint64_t low_wins, high_wins, double_wins;
} pai_gow_trial;

/* Deals the dealer `playouts` hands from `unseen`, and counts each trial's wins against them. */
void pai_gow_play(card_set unseen, wheel_rule wheel, pai_gow_trial *trials, int trial_count,
                  int playouts, dice rolls);

/* Thirteen Cards */

enum { ROW_COUNT = 3, CATEGORY_COUNT = 9, QUANTILE_COUNT = 256 };

typedef struct {
    poker_key quantiles[ROW_COUNT][QUANTILE_COUNT]; /* of the rows that players set, rising */
    uint32_t bonuses[ROW_COUNT][CATEGORY_COUNT];
    uint32_t shoot_points;
} thirteen_model;

/* About what rows with these keys win from one other seat. */
double thirteen_promise(const thirteen_model *model, const poker_key keys[ROW_COUNT]);

/* Deals `rivals` hands from `unseen` for each playout, and writes the keys of each hand's most
 * promising rows. Returns false if memory runs out. */
bool thirteen_play(card_set unseen, wheel_rule wheel, const thirteen_model *model, int rivals,
                   int playouts, dice rolls, poker_key (*keys)[ROW_COUNT]);

/* Osphe */

enum { OSPHE_HAND_SIZE = 5, OSPHE_MAX_RIVALS = 4, CARD_INDEXES = 64 };

typedef struct {
    card_set face_up;
    /* By card: the chance that the rival has it face down and stays in. Otherwise it folds. */
    double stays[CARD_INDEXES];
    double paid_if_in, paid_if_out;
} osphe_rival;

typedef struct {
    card_set face_up, unseen;
    double paid;
    bool suit_breaks_ties;
    int rival_count;
    osphe_rival rivals[OSPHE_MAX_RIVALS];
} osphe_table;

/* For each card in `face_downs`, writes at its index what a seat that held it would take from the
 * pots on average, if the cards to come were dealt with no more betting. */
void osphe_play(const osphe_table *table, card_set face_downs, int playouts, dice rolls,
                double takings[CARD_INDEXES]);

#endif
