/* Choosing a move by playing out guessed deals. */
#ifndef CARDROOM_SEARCH_H
#define CARDROOM_SEARCH_H

#include "guess.h"

/* The seat to act must have a legal move. With no playouts, this is the policy's favourite. */
card_set best_move(guesser *guesses, int playouts);

#endif
