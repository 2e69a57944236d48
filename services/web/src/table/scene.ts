import type { Move, PrivateView, PublicView, TextView } from "@proto/game_pb";
import type { HandResult } from "@proto/hand_pb";
import type { Profile } from "@proto/profile_pb";
import type { TableConfig } from "@proto/table_pb";
import { createContext, useContext, useState } from "react";
import type { Action, MoveInit, TableState } from "cardroom-sdk";
import type { Wording } from "../i18n";
import type { LiveTournament } from "./tournament";

export type Dialog =
  | "profile"
  | "disconnect"
  | "rules"
  | "result"
  | "invite"
  | "leave"
  | "topUp"
  | "tournament"
  | "totals"
  | "settings";

/** What lies on the table: the hand under way, or for a while the one that has just ended. */
export interface Scene extends Wording {
  /** The table as the server has it, which may be a hand ahead of the rest. */
  state: TableState;
  config: TableConfig;
  /** The tournament that runs this table, if one does. */
  live?: LiveTournament;
  /** See `Game.hasStack`. */
  hasStack: boolean;
  handId: string;
  /** The chair of each seat. */
  chairs: number[];
  mySeat?: number;
  view?: PublicView;
  mine?: PrivateView;
  /** Present while a finished hand is shown. */
  result?: HandResult;
  /** Differs for each of your decisions, and is empty when you have none. */
  turn: string;
  /** Takes a message, or a move as a record writes it. */
  act: (move: MoveInit | string) => void;
  askTextView: () => Promise<TextView | undefined>;
  /** Absent where the table gives no hints. */
  askHint?: (use: (move: Move) => void) => void;
  send: (action: Action) => void;
  /** Takes the result off the table, as one that the viewer has read. */
  clearResult: () => void;
  /** Asks to be dealt in, where the player must, and clears the result. */
  nextHand: () => void;
  asksForNextHand: boolean;
  /** A profile opens the dialog about that player. */
  open: (dialog: Dialog | Profile) => void;
}

export const SceneContext = createContext<Scene | undefined>(undefined);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("There is no table above this component.");
  return scene;
}

/** State that goes back to `initial` when `key` changes, as a selection does with each turn. */
export function useStateFor<T>(key: string, initial: T): [T, (value: T) => void] {
  const [held, hold] = useState({ key, value: initial });
  return [held.key === key ? held.value : initial, (value) => hold({ key, value })];
}
