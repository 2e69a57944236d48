/* The house way, as in cardroom_games.pai_gow.house_way. */
#include "showdowns.h"

enum { SEVEN = 1 << 5, TEN = 1 << 8, JACK = 1 << 9 };

static rank_set top_rank(rank_set ranks) { return 1u << highest_index(ranks); }

static card_set one_of_rank(card_set hand, rank_set rank) {
    card_set cards = hand & ALL_TWOS * rank;
    return cards & -cards;
}

static card_set two_of_rank(card_set hand, rank_set rank) {
    card_set first = one_of_rank(hand, rank);
    return first | one_of_rank(hand ^ first, rank);
}

static card_set best_two(card_set hand, rank_set singles) {
    rank_set first = top_rank(singles);
    return hand & ALL_TWOS * (first | top_rank(singles ^ first));
}

static bool is_made(poker_key key) {
    poker_key tier = key >> 2 * RANK_COUNT;
    return tier == TIER_STRAIGHT || tier == TIER_FLUSH || tier == TIER_STRAIGHT_FLUSH;
}

/* The hand must hold a straight or a flush. */
static card_set best_low_beside_made_hand(card_set hand, wheel_rule wheel) {
    pai_gow_split splits[PAI_GOW_SPLIT_COUNT], best = {0};
    pai_gow_list_splits(hand, wheel, splits);
    for (int index = 0; index < PAI_GOW_SPLIT_COUNT; index++) {
        pai_gow_split each = splits[index];
        bool is_better = each.low_key > best.low_key ||
                         (each.low_key == best.low_key && each.high_key > best.high_key);
        if (is_better && is_made(each.high_key)) {
            best = each;
        }
    }
    return best.low;
}

static card_set house_low(card_set hand, wheel_rule wheel) {
    held_ranks held = ranks_held(hand);
    rank_set singles = held.once ^ held.twice, pairs = held.twice ^ held.thrice;
    rank_set threes = held.thrice ^ held.four_times, four = held.four_times;
    bool has_ace = singles & ACE, has_king_or_ace = singles & (KING | ACE);
    int pair_count = count_bits(pairs);

    if (four) {
        if (pairs | threes) {
            return two_of_rank(hand, pairs | threes);
        }
        bool is_split = four >= JACK || (four >= SEVEN && !has_king_or_ace);
        return is_split ? two_of_rank(hand, four) : best_two(hand, singles);
    }
    if (threes & (threes - 1)) {
        return two_of_rank(hand, top_rank(threes));
    }
    if ((threes && pairs) || pair_count == 3) {
        return two_of_rank(hand, top_rank(pairs));
    }
    if (pair_count == 2) {
        rank_set higher = top_rank(pairs);
        bool is_kept = (higher <= TEN && has_ace) || (higher < SEVEN && has_king_or_ace);
        return is_kept ? best_two(hand, singles) : two_of_rank(hand, pairs ^ higher);
    }
    if (is_made(poker_rank7(hand, wheel))) {
        card_set low = best_low_beside_made_hand(hand, wheel), broken = best_two(hand, singles);
        bool may_break = has_ace && pairs >= TEN;
        return may_break && poker_rank_short(broken) > poker_rank_short(low) ? broken : low;
    }
    if (threes == ACE) {
        return one_of_rank(hand, ACE) | one_of_rank(hand, top_rank(singles));
    }
    return best_two(hand, threes | pairs ? singles : singles ^ top_rank(singles));
}

void pai_gow_play(card_set unseen, wheel_rule wheel, pai_gow_trial *trials, int trial_count,
                  int playouts, dice rolls) {
    deck cards = deck_of(unseen);
    for (int playout = 0; playout < playouts; playout++) {
        gather(&cards);
        card_set hand = deal(&cards, PAI_GOW_HAND_SIZE, 0, &rolls), low = house_low(hand, wheel);
        poker_key low_key = poker_rank_short(low), high_key = poker_rank5(hand ^ low, wheel);
        for (pai_gow_trial *trial = trials; trial < trials + trial_count; trial++) {
            bool wins_low = trial->low_key > low_key, wins_high = trial->high_key > high_key;
            trial->low_wins += wins_low;
            trial->high_wins += wins_high;
            trial->double_wins += wins_low & wins_high;
        }
    }
}
