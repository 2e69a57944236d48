// The game that Colyseus hosts: four seats, 13 hidden cards each, one card a turn, and a fresh
// deal after the 52nd card. It has no other rules, and no clocks, chips or storage.
import { randomInt } from "node:crypto";

export const HOST = "127.0.0.1";
export const SEATS = [0, 1, 2, 3];
export const DECK = 52;

export function deal() {
  const deck = [...Array(DECK).keys()];
  for (let i = DECK - 1; i > 0; i--) {
    const j = randomInt(i + 1);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return SEATS.map((seat) => deck.slice(seat * 13, seat * 13 + 13));
}

/** Takes `card` out of `hand`; false if the hand does not hold it. */
export function take(hand, card) {
  const at = hand.indexOf(card);
  if (at >= 0) hand.splice(at, 1);
  return at >= 0;
}
