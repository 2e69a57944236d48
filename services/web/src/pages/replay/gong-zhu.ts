import { cardId, faceOf } from "../../games/cards";
import { highestFirst, without, type Code } from "../record/cards";
import { dealtTo } from "../record/record";
import { seatsOf, type Frame, type Script } from "./frames";

const SUITS = "cdsh";

const scores = (card: Code) => card.endsWith("h") || ["Qs", "Jd", "Tc"].includes(card);

function bySuit(cards: Code[]): Code[] {
  const suit = (card: Code) => SUITS.indexOf(card.charAt(1));
  return highestFirst(cards)
    .reverse()
    .sort((a, b) => suit(a) - suit(b));
}

/** `trick` is by seat, the lead first. */
function taker(trick: Map<number, Code>): number {
  return [...trick].reduce((best, play) => {
    const [high, card] = [faceOf(best[1]), faceOf(play[1])];
    return card.suit === high.suit && card.rank > high.rank ? play : best;
  })[0];
}

export function* gongZhu({ hand, record, name, t }: Script): Iterable<Frame> {
  const seats = seatsOf(record).map((seat) => ({
    held: bySuit(dealtTo(record, seat)),
    taken: [] as Code[],
  }));
  const trick = new Map<number, Code>();
  let exposed: Code[] = [];

  const places = () =>
    seats.map(({ held, taken }, seat) => {
      const played = trick.has(seat) ? [trick.get(seat)!] : [];
      return {
        groups: [
          { cards: held, lit: exposed },
          { cards: taken, lit: exposed, label: t.taken },
          { cards: played, lit: played, label: t.trick },
        ],
      };
    });

  yield { caption: t.dealt, places: places() };
  for (const { seat, cards } of record.moves.filter((move) => move.verb === "expose")) {
    exposed = [...exposed, ...cards];
    const who = name(seat);
    const caption = cards.length ? t.exposes(who, t.cards(cards)) : t.exposesNothing(who);
    yield { caption, actor: seat, places: places() };
  }

  const explained = hand.explanation?.game;
  const automatic = (explained?.case === "gongZhu" ? explained.value.exposures : []).flatMap(
    ({ automatic, card }) => (automatic && card ? [cardId(card)] : []),
  );
  if (automatic.length) {
    exposed = [...exposed, ...automatic];
    yield { caption: t.exposedByRule(t.cards(automatic)), places: places() };
  }

  for (const { seat, cards } of record.moves.filter((move) => move.verb === "play")) {
    const caption = (trick.size ? t.plays : t.leads)(name(seat), t.cards(cards));
    seats[seat]!.held = without(seats[seat]!.held, cards);
    for (const card of cards) trick.set(seat, card);
    yield { caption, actor: seat, places: places() };
    if (trick.size < seats.length) continue;

    const [actor, won] = [taker(trick), [...trick.values()].filter(scores)];
    seats[actor]!.taken = bySuit([...seats[actor]!.taken, ...won]);
    trick.clear();
    yield { caption: t.takesTrick(name(actor), t.cards(won)), actor, places: places() };
  }
}
