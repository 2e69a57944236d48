#ifndef CARDROOM_SUGGESTIONS_H
#define CARDROOM_SUGGESTIONS_H

#include "thirteen.h"

enum { ROW_COUNT = 3, CATEGORY_COUNT = 9, MOST_SUGGESTIONS = 8 };

typedef struct {
    double chance; /* that the row beats another player's */
    double worth;  /* of winning it rather than losing it */
} outlook;

/* thirteen/suggestions.py fills this in. */
typedef struct {
    outlook rows[ROW_COUNT][CATEGORY_COUNT][RANK_COUNT]; /* by the leading rank */
    double shoot_points;
} outlooks;

/* The most promising arrangement of each mix of categories, best first. Returns how many. */
size_t pick_suggestions(const thirteen_list *found, const outlooks *prospects,
                        thirteen_arrangement best[MOST_SUGGESTIONS]);

#endif
