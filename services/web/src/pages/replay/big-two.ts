import { BigTwoKind } from "@proto/big_two_pb";
import { without, type Code } from "../record/cards";
import { dealtTo } from "../record/record";
import { seatsOf, type Frame, type Script } from "./frames";

const RANKS = "3456789TJQKA2";

/** The kind of a legal play. */
export function kindOf(cards: Code[]): BigTwoKind {
  const small = [BigTwoKind.SINGLE, BigTwoKind.PAIR, BigTwoKind.TRIPLE][cards.length - 1];
  if (small) return small;
  const ranks = cards.map((card) => RANKS.indexOf(card.charAt(0)));
  const alike = ranks.filter((rank) => rank === ranks[0]).length;
  if (new Set(ranks).size === 2) {
    return alike === 2 || alike === 3 ? BigTwoKind.FULL_HOUSE : BigTwoKind.FOUR_OF_A_KIND;
  }
  if (new Set(cards.map((card) => card.charAt(1))).size > 1) return BigTwoKind.STRAIGHT;
  const inARow = Math.max(...ranks) - Math.min(...ranks) === 4;
  return inARow ? BigTwoKind.STRAIGHT_FLUSH : BigTwoKind.FLUSH;
}

export function* bigTwo({ record, name, t, words }: Script): Iterable<Frame> {
  const suits = record.options.suits ?? "dchs";
  const height = (card: Code) => 4 * RANKS.indexOf(card.charAt(0)) + suits.indexOf(card.charAt(1));
  const sorted = (cards: Code[]) => cards.toSorted((a, b) => height(a) - height(b));
  const hands = seatsOf(record).map((seat) => sorted(dealtTo(record, seat)));
  const passed = new Set<number>();
  let toBeat = { seat: -1, cards: [] as Code[] };

  const places = () =>
    hands.map((cards, seat) => {
      const played = seat === toBeat.seat ? toBeat.cards : [];
      return {
        groups: [{ cards }, { cards: played, lit: played, label: words.bigTwo(kindOf(played)) }],
        note: passed.has(seat) ? t.passed : t.cardsLeft(cards.length),
      };
    });

  yield { caption: t.dealt, places: places() };
  for (const { seat, verb, cards } of record.moves) {
    if (verb === "pass") {
      passed.add(seat);
      yield { caption: t.passes(name(seat)), actor: seat, places: places() };
      continue;
    }
    // The turn comes back to whoever played last only when all the others have passed.
    const leads = toBeat.seat === -1 || toBeat.seat === seat;
    if (leads) passed.clear();
    passed.delete(seat);
    toBeat = { seat, cards: sorted(cards) };
    hands[seat] = without(hands[seat]!, cards);
    const play = t.combination(words.bigTwo(kindOf(cards)), t.cards(toBeat.cards));
    const caption = (leads ? t.leads : t.plays)(name(seat), play);
    yield { caption, actor: seat, places: places() };
  }
}
