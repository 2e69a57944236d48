import type { PlayingCard } from "../../art";

/** A card as a record writes it, such as "Th". */
export type Code = string;

const RANKS = "23456789TJQKA";
const SUITS = "cdhs";

/** Rising by rank, then by suit. */
export const NEW_DECK: readonly Code[] = [...RANKS].flatMap((rank) =>
  [...SUITS].map((suit) => rank + suit),
);

export function isCode(word: string): boolean {
  return NEW_DECK.includes(word);
}

export function faceOf(code: Code): PlayingCard {
  return { rank: RANKS.indexOf(code.charAt(0)) + 2, suit: SUITS.indexOf(code.charAt(1)) + 1 };
}

export function codeOf({ rank, suit }: PlayingCard): Code {
  return RANKS.charAt(rank - 2) + SUITS.charAt(suit - 1);
}

export function highestFirst(cards: readonly Code[]): Code[] {
  return cards.toSorted((a, b) => NEW_DECK.indexOf(b) - NEW_DECK.indexOf(a));
}

export function without(cards: readonly Code[], gone: readonly Code[]): Code[] {
  return cards.filter((card) => !gone.includes(card));
}
