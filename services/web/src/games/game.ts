import type { GameEvent } from "@proto/game_pb";
import type { HandResult } from "@proto/hand_pb";
import type { ComponentType } from "react";
import type { Language } from "../i18n";

/** What it takes to put a hand into words. */
export interface Voice {
  language: Language;
  name: (seat: number) => string;
}

/** Chips that changed hands. A party is a seat, or a name such as the house or a pot. */
export interface Payment {
  from: number | string;
  to: number | string;
  cents: bigint;
  why: string;
  /** It concerns everyone, as who took a pot does. */
  forAll?: boolean;
}

/** All that the client needs to offer a game. */
export interface Game {
  /** Draws a `Stage` from `useScene`. */
  Table: ComponentType;
  /** What one seat finished with. */
  Outcome: ComponentType<{ result: HandResult; seat: number }>;
  /** What the house finished with, where it plays. */
  House?: ComponentType<{ result: HandResult }>;
  payments: (result: HandResult, voice: Voice) => Payment[];
  /** A line for the log, which screen readers speak. */
  narrate?: (event: GameEvent, voice: Voice) => string | undefined;
  /** Each player bets from a stack, which they may top up and which no bot bets for them. */
  hasStack?: boolean;
  /** How long the table takes to turn its cards up, on top of the time that a result stays. */
  revealMs?: number;
}

type Arms = { case: string | undefined; value?: unknown };

/** One game's arm of a message that has one for each game. */
export function armOf<Game extends Arms, Case extends NonNullable<Game["case"]>>(
  message: { game: Game } | undefined,
  wanted: Case,
) {
  const value = message?.game.case === wanted ? message.game.value : undefined;
  return value as Extract<Game, { case: Case }>["value"] | undefined;
}
