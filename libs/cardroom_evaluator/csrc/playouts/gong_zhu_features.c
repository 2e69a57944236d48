#include "gong_zhu_features.h"

#include "gong_zhu_cards.h"

#define NOTE(index) (*next++ = (feature)(index))

typedef struct {
    rank_set held, unseen, prize;
    int held_count, unseen_count;
    int prize_place;
    int voids_to_come; /* among the seats that play after this one */
} suit_outlook;

/* What is the same for every move of a turn. */
typedef struct {
    suit_outlook suits[SUIT_COUNT];
    card_set exposed;
    int chaser;
} outlook;

static int place_of(const position *now, card_set prize) {
    const gong_zhu_table *table = &now->gong_zhu;
    if (prize & now->played) {
        return prize & table->trick              ? ON_TABLE
               : prize & table->taken[now->turn] ? TAKEN_BY_SELF
                                                 : TAKEN_BY_RIVAL;
    }
    if (prize & now->hands[now->turn]) {
        return IN_HAND;
    }
    for (int steps = 1; steps < SEATS - table->trick_size; steps++) {
        int seat = seat_after(now->turn, steps);
        if (prize & table->shown[seat]) {
            return YET_TO_PLAY;
        }
    }
    return !table->answers_due && prize & table->exposed ? PLAYED_ALREADY : HIDDEN;
}

static int chaser_of(const position *now) {
    const gong_zhu_table *table = &now->gong_zhu;
    card_set hearts = now->played & ~table->trick & ALL_HEARTS;
    if (!hearts) {
        return ANYONE;
    }
    for (int seat = 0; seat < SEATS; seat++) {
        if ((table->taken[seat] & ALL_HEARTS) == hearts) {
            bool taking = table->trick_size && seat == table->taker;
            return seat == now->turn ? SELF : taking ? TRICK_TAKER : OTHER_RIVAL;
        }
    }
    return NOBODY;
}

static void survey(const position *now, outlook *view) {
    const gong_zhu_table *table = &now->gong_zhu;
    card_set hand = now->hands[now->turn], unseen = FULL_DECK ^ hand ^ now->played;
    uint64_t voids = 0;
    for (int steps = 1; steps < SEATS - table->trick_size; steps++) {
        voids += now->lacks[seat_after(now->turn, steps)] & ALL_TWOS;
    }
    for (int suit = 0; suit < SUIT_COUNT; suit++) {
        rank_set held = ranks_in_suit(hand, suit), out = ranks_in_suit(unseen, suit);
        view->suits[suit] = (suit_outlook){
            .held = held,
            .unseen = out,
            .prize = ranks_in_suit(EXPOSABLE, suit),
            .held_count = count_ranks(held),
            .unseen_count = count_ranks(out),
            .prize_place = place_of(now, EXPOSABLE & whole_suit(suit)),
            .voids_to_come = (int)(voids >> 16 * suit & 3),
        };
    }
    view->exposed = table->answers_due ? 0 : table->exposed;
    view->chaser = chaser_of(now);
}

/* How many of the four highest hearts still to be played the seat holds. */
static int top_hearts(const suit_outlook *hearts) {
    rank_set live = hearts->held | hearts->unseen;
    int held = 0;
    for (int seen = 0; seen < 4 && live; seen++) {
        int rank = highest_index(live);
        held += (int)(hearts->held >> rank & 1);
        live ^= 1u << rank;
    }
    return held;
}

/* The cards that no unseen card of their suit beats. */
static int winners_in(const suit_outlook *in) {
    return count_ranks(in->unseen ? in->held >> highest_index(in->unseen) : in->held);
}

static feature *describe_turn(const position *now, const outlook *view, int careless_rivals,
                              feature *next) {
    const gong_zhu_table *table = &now->gong_zhu;
    int exits = 0; /* suits in which the seat can expect to lose the lead */
    for (int suit = 0; suit < SUIT_COUNT; suit++) {
        const suit_outlook *in = &view->suits[suit];
        bool exposed = view->exposed & whole_suit(suit);
        int height = in->held > in->unseen ? 2 : in->held >= (suit == HEARTS ? 1u << 9 : in->prize);
        NOTE(PRIZE_PLACE + (suit * PLACES + in->prize_place) * 2 + exposed);
        NOTE(SUIT_HELD + (suit * 6 + at_most(in->held_count, 5)) * 3 + height);
        rank_set above_lowest = in->unseen & (in->unseen - 1);
        exits += in->held && (in->held & -in->held) < (above_lowest & -above_lowest);
    }
    const suit_outlook *hearts = &view->suits[HEARTS];
    NOTE(CARELESS_RIVALS + careless_rivals);
    NOTE(TRICK_SO_FAR + (table->trick_size ? table->top_card / 16 * SEATS + table->trick_size
                                           : (table->answers_due > 0) * SEATS));
    NOTE(TRICKS_LEFT + now->counts[now->turn]);
    NOTE(HEART_CHASE + (view->chaser * 5 + top_hearts(hearts)) * 2 + (hearts->unseen_count < 6));
    NOTE(HEARTS_OUT + (heart_tens((card_set)hearts->unseen << 16 * HEARTS) + 3) / 4);
    NOTE(HEARTS_TAKEN + (heart_tens(table->taken[now->turn]) + 3) / 4);
    NOTE(EXITS + exits);
    if (view->chaser == ANYONE || view->chaser == SELF) {
        const suit_outlook *suits = view->suits;
        int side =
            winners_in(&suits[CLUBS]) + winners_in(&suits[DIAMONDS]) + winners_in(&suits[SPADES]);
        NOTE(HEART_CONTROL + at_most(winners_in(hearts), 5) * 8 + at_most(hearts->held_count, 7));
        NOTE(SIDE_WINNERS + at_most(side, 6));
    }
    if (table->trick_size == 1 || table->trick_size == 2) {
        int above = count_ranks(view->suits[table->top_card / 16].unseen >> table->top_card % 16);
        NOTE(TOP_CARD_SAFETY + (table->trick_size - 1) * 4 + at_most(above, 3));
    }
    return next;
}

static feature *describe_exposure(const outlook *view, card_set chosen, feature *next) {
    for (; chosen; chosen &= chosen - 1) {
        int suit = lowest_index(chosen) / 16;
        const suit_outlook *in = &view->suits[suit];
        NOTE(EXPOSES_LENGTH + suit * 8 + at_most(in->held_count - 1, 7));
        NOTE(EXPOSES_HONOURS + suit * 16 + (int)(in->held >> 9));
        NOTE(EXPOSES_LOW_CARDS + suit * 5 + at_most(count_ranks(in->held & 31), 4));
    }
    return next;
}

/* One of ten steps, from a trick with the sheep to one with an exposed pig. */
static int worth_of(card_set trick, card_set exposed) {
    if (!(trick & SCORING_CARDS)) {
        return 2;
    }
    int tens = heart_tens(trick) * (exposed & ACE_OF_HEARTS ? 2 : 1);
    tens += trick & PIG ? (exposed & PIG ? 20 : 10) : 0;
    tens -= trick & SHEEP ? (exposed & SHEEP ? 20 : 10) : 0;
    return (tens > -10) + (tens >= 0) * 2 + (tens > 0) + (tens > 2) + (tens > 4) + (tens > 8) +
           (tens > 13) + (tens > 19);
}

static int role_of(const gong_zhu_table *table, int card) {
    return !table->trick_size                  ? LEADS
           : card / 16 != table->top_card / 16 ? DISCARDS
           : card < table->top_card            ? DUCKS
           : table->trick_size < SEATS - 1     ? OVERTAKES
                                               : TAKES;
}

static feature *describe_card(const position *now, const outlook *view, card_set played,
                              feature *next) {
    const gong_zhu_table *table = &now->gong_zhu;
    int card = lowest_index(played), suit = card / 16, rank = card % 16;
    const suit_outlook *in = &view->suits[suit];
    int role = role_of(table, card), suit_role = suit * ROLES + role;
    int way = role == LEADS ? 0 : role == DISCARDS ? 1 : 2;
    int above = count_ranks(in->unseen >> rank), held_above = count_ranks(in->held >> rank) - 1;
    int held_below = in->held_count - held_above - 1;
    int against_prize = (1u << rank >= in->prize) + (1u << rank > in->prize);
    int taker = role == DUCKS || role == DISCARDS ? table->taker : now->turn;
    card_set trick = table->trick | played;
    bool multiplied = (table->taken[taker] | trick) & TRANSFORMER;
    bool opened = table->opened & played;
    NOTE(CARD_PLAYED + way * DECK_SIZE + suit * RANK_COUNT + rank);
    NOTE(UNSEEN_ABOVE + suit_role * 6 + at_most(above, 5));
    NOTE(UNSEEN_BELOW + suit_role * 7 + at_most(in->unseen_count - above, 6));
    NOTE(HELD_AROUND + ((way * SUIT_COUNT + suit) * 5 + at_most(held_below, 4)) * 3 +
         at_most(held_above, 2));
    NOTE(AGAINST_PRIZE + (suit_role * PLACES + in->prize_place) * 3 + against_prize);
    NOTE(VOIDS_TO_COME + (suit_role * 3 + at_most(in->voids_to_come, 2)) * 2 + opened);
    NOTE(UNSEEN_IN_SUIT + role * 10 + at_most(in->unseen_count, 9));
    NOTE(TRICK_WORTH + (role * 10 + worth_of(trick, view->exposed)) * 2 + multiplied);
    NOTE(TRICK_HEARTS + (role * CHASERS + view->chaser) * 2 + ((trick & ALL_HEARTS) != 0));
    return next;
}

void describe_gong_zhu(const position *now, int careless_rivals, menu *choices) {
    outlook view;
    survey(now, &view);
    feature *next = describe_turn(now, &view, careless_rivals, choices->features);
    choices->ends[0] = (int)(next - choices->features);
    for (int index = 0; index < choices->count; index++) {
        card_set cards = choices->moves[index].cards;
        next = now->gong_zhu.answers_due ? describe_exposure(&view, cards, next)
                                         : describe_card(now, &view, cards, next);
        choices->ends[index + 1] = (int)(next - choices->features);
    }
}
