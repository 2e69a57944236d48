import type { GameEvent } from "../gen/cardroom/v1/game_pb.js";
import type { Hand, HandResult, Turn } from "../gen/cardroom/v1/hand_pb.js";
import {
  ChairStatus,
  TableKind,
  type Table,
  type TableConfig,
} from "../gen/cardroom/v1/table_pb.js";
import type { TableEvent, TableUpdate, You } from "../gen/cardroom/v1/update_pb.js";

/** What one viewer knows of a table. It is never changed in place. */
export interface TableState {
  sequence: bigint;
  table: Table;
  /** The hand under way. */
  hand?: Hand;
  /** Absent for a spectator. */
  you?: You;
  /** The last finished hand. */
  result?: HandResult;
  /** Between hands, the chairs whose `Ready` the next deal waits for. */
  awaitingReady: Turn[];
  /** The game's events in the hand under way, or between hands in the one just ended. */
  events: GameEvent[];
  eventsHandId: string;
  /** What the last update brought. Empty after a snapshot, whose events are not news. */
  news: TableEvent[];
  /** The operator's notice, present while the room is in maintenance. */
  maintenanceNotice?: string;
}

/** The state after a snapshot, or after the update that follows `before`. */
export function applyUpdate(before: TableState | undefined, update: TableUpdate): TableState {
  const kept = update.snapshot ? undefined : before;
  const table = update.table ?? kept?.table;
  if (!table) throw new Error("A table's first update must be a snapshot.");
  const newHand = update.hand !== undefined && update.hand.id !== kept?.eventsHandId;
  let events = newHand ? [] : [...(kept?.events ?? [])];
  for (const { event } of update.events) {
    if (event.case === "game") events.push(event.value);
    // One update both ended a hand and began the next.
    else if (event.case === "ended" && newHand) events = [];
  }
  return {
    sequence: update.sequence,
    table,
    hand: update.hand,
    you: update.you,
    result: update.result ?? kept?.result,
    awaitingReady: update.awaitingReady,
    events,
    eventsHandId: update.hand?.id ?? kept?.eventsHandId ?? "",
    news: update.snapshot ? [] : update.events,
    maintenanceNotice: update.maintenanceNotice,
  };
}

/** Whether the table's hands leave every balance as it is. */
export function usesDemoChips({ kind, noChips }: Pick<TableConfig, "kind" | "noChips">): boolean {
  return kind === TableKind.PRACTICE || noChips;
}

/** Undefined for a spectator. */
export function ownStatus(state: TableState | undefined): ChairStatus | undefined {
  return state?.table.chairs[state.you?.chair ?? -1]?.status;
}

/** Sitting out by choice or for not being ready, and not for want of chips. */
export function isSittingOut(state: TableState): boolean {
  const { you } = state;
  return ownStatus(state) === ChairStatus.SITTING_OUT && !hasStake(you) && !you?.shortfallCents;
}

/** Has missed a turn in a tournament, so that their moves are made for them until they come back. */
export function isAbsent(state: TableState | undefined): boolean {
  return ownStatus(state) === ChairStatus.ABSENT && !state?.you?.disqualified;
}

/** The next deal waits for the viewer's `Ready`. */
export function owesReady({ awaitingReady, you }: TableState): boolean {
  return awaitingReady.some(({ chair }) => chair === you?.chair);
}

/** A bet counts from when it is placed, which is before its player has a seat in the hand. */
export function hasStake(you: You | undefined): boolean {
  return you !== undefined && (you.seat !== undefined || you.betCents > 0n);
}
