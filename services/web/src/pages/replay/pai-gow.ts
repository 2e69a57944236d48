import type { PaiGowSplit } from "@proto/pai_gow_pb";
import { cardId } from "../../games/cards";
import { chips } from "../../i18n/chips";
import { highestFirst, without } from "../record/cards";
import { dealtTo } from "../record/record";
import { seatsOf, type Frame, type Group, type Place, type Script } from "./frames";

const FACE_DOWN: Group = { cards: Array.from({ length: 7 }, () => undefined) };

export function* paiGow({ hand, record, name, t, words }: Script): Iterable<Frame> {
  const explained = hand.explanation?.game.case === "paiGow" ? hand.explanation.game.value : null;
  const dealer = record.seats;
  const places = [...seatsOf(record), dealer].map((): Place => ({ groups: [FACE_DOWN] }));
  const change = (seat: number, part: Partial<Place>) => {
    places[seat] = { ...places[seat]!, ...part };
  };
  const frame = (caption: string, actor?: number) => ({ caption, actor, places: [...places] });
  const named = ({ low, high }: PaiGowSplit) =>
    [low, high].flatMap((made) =>
      made ? [{ cards: made.cards.map(cardId), label: words.poker(made.category) }] : [],
    );

  for (const { seat, cents } of record.moves.filter((move) => move.verb === "bet")) {
    change(seat, { note: t.bet(chips(cents)) });
    yield frame(t.bets(name(seat), chips(cents)), seat);
  }
  const hands = seatsOf(record).map((seat) => highestFirst(dealtTo(record, seat)));
  hands.forEach((cards, seat) => change(seat, { groups: [{ cards }] }));
  yield frame(t.dealt);

  for (const { seat, cards } of record.moves.filter((move) => move.verb === "low")) {
    const split = explained?.seats[seat]?.split;
    const groups = split ? named(split) : [{ cards }, { cards: without(hands[seat]!, cards) }];
    change(seat, { groups });
    yield frame(t.setsLow(name(seat), t.cards(cards)), seat);
  }
  if (!explained?.dealer) return;

  change(dealer, { groups: named(explained.dealer) });
  yield frame(t.dealerSets, dealer);
  for (const [seat, { low, high }] of explained.seats.entries()) {
    yield frame(t.againstDealer(name(seat), low, high), seat);
  }
}
