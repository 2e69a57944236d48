import { kindOf } from "../../games/big-two/kinds";
import { faceOf } from "../../games/cards";
import { without, type Code } from "../record/cards";
import { dealtTo } from "../record/record";
import { seatsOf, type Frame, type Script } from "./frames";

const RANKS = "3456789TJQKA2";

export function* bigTwo({ record, name, t, words }: Script): Iterable<Frame> {
  const suits = record.options.suits ?? "dchs";
  const height = (card: Code) => 4 * RANKS.indexOf(card.charAt(0)) + suits.indexOf(card.charAt(1));
  const sorted = (cards: Code[]) => cards.toSorted((a, b) => height(a) - height(b));
  const kindName = (cards: Code[]) => words.bigTwo(kindOf(cards.map(faceOf)) ?? "");
  const hands = seatsOf(record).map((seat) => sorted(dealtTo(record, seat)));
  const passed = new Set<number>();
  let toBeat = { seat: -1, cards: [] as Code[] };

  const places = () =>
    hands.map((cards, seat) => {
      const played = seat === toBeat.seat ? toBeat.cards : [];
      return {
        groups: [{ cards }, { cards: played, lit: played, label: kindName(played) }],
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
    const play = t.combination(kindName(cards), t.cards(toBeat.cards));
    const caption = (leads ? t.leads : t.plays)(name(seat), play);
    yield { caption, actor: seat, places: places() };
  }
}
